"""Models saved in any format must open in every release. The stored files are never rewritten."""

import copy
import io
import pickle
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import joblib
import numpy as np
import pytest
from scipy import sparse
from sklearn import svm
from sklearn.base import clone

import svmlib
from svmlib import SVC, SVR, NuSVC, NuSVR, OneClassSVM, solve
from svmlib.arrays import dense

FILES = sorted(Path(__file__).parent.glob("format_1*.pickle"))
SAVED = {name: entry for file in FILES for name, entry in pickle.loads(file.read_bytes()).items()}


@pytest.mark.parametrize("name", SAVED)
@pytest.mark.parametrize("saved_again", [False, True])
def test_a_format_1_model_gives_the_scores_it_gave(name, saved_again):
    model, X, scores, labels = (
        pickle.loads(pickle.dumps(SAVED[name])) if saved_again else SAVED[name]
    )
    assert model.decision_function(X) == pytest.approx(np.array(scores), abs=1e-12)
    assert model.predict(X).tolist() == labels
    for solution in getattr(model, "solutions_", [model]):
        assert f"{len(solution.support)} of {len(solution.alpha)}" in repr(solution)
        assert solution.certificate.holds()


@pytest.mark.parametrize("name", [name for name in SAVED if name.startswith("SVC")])
def test_an_estimator_s_attributes_are_those_that_were_saved(name):
    class Plain:
        """Takes a saved SVC's attributes as they stand in the file."""

    class Reader(pickle.Unpickler):
        def find_class(self, module, name):
            return Plain if name == "SVC" else super().find_class(module, name)

    stored = {}
    for file in FILES:
        stored |= Reader(io.BytesIO(file.read_bytes())).load()
    old, new = stored[name][0], SAVED[name][0]
    for attribute in ("support_", "n_support_", "support_vectors_", "dual_coef_", "intercept_"):
        assert np.array_equal(dense(getattr(new, attribute)), dense(getattr(old, attribute)))
    assert all(map(np.array_equal, new.pair_rows_, old.pair_rows_))
    assert all(
        np.array_equal(a.scores, b.scores)
        for a, b in zip(new.solutions_, old.solutions_, strict=True)
    )
    assert clone(new).get_params()["max_iter"] == -1


def solutions_of(model):
    return model.solutions_ if hasattr(model, "solutions_") else [model.solution_]


def scored_rows(solution):
    """The rows whose scores are saved with an estimator."""
    if isinstance(solution, svmlib.Solution):
        return solution.support
    return getattr(solution, "outliers", [])


@pytest.mark.parametrize("number", [2, 3])
@pytest.mark.parametrize("saved_again", [False, True])
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")
def test_estimators_of_later_formats_open_whole(number, saved_again):
    stored = pickle.loads((Path(__file__).parent / f"format_{number}.pickle").read_bytes())
    for model, X, facts, solutions in stored.values():
        loaded = pickle.loads(pickle.dumps(model)) if saved_again else model
        for name, expected in facts.items():
            found = getattr(loaded, name)
            found = dense(found(X) if callable(found) else found)
            np.testing.assert_allclose(found, expected, rtol=1e-12, atol=1e-12)
        for found, (text, scores, upper) in zip(solutions_of(loaded), solutions, strict=True):
            rows = found.support if saved_again else slice(None)
            assert repr(found) == text
            scored = scored_rows(found) if saved_again else slice(None)
            np.testing.assert_allclose(found.scores[scored], scores[scored], atol=1e-12)
            np.testing.assert_array_equal(found.upper[rows], upper[rows])


def test_the_training_data_come_back_too():
    solution = SAVED["weighted"][0]
    problem = solution.problem
    again = solve(problem.X, problem.y, problem.kernel, problem.C, sample_weight=problem.upper / 2)
    assert again.scores == pytest.approx(solution.scores, abs=1e-9)


@pytest.mark.parametrize("path", ["models.Expansion", "exact_solution.ExactSolution"])
def test_a_moved_class_is_found_by_a_process_that_has_not_imported_svmlib(path):
    module, name = path.split(".")
    script = f"import pickle; print(pickle.loads(b'csvmlib.{module}\\n{name}\\n.').__name__)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == name


def test_a_later_format_is_refused_by_name():
    later = replace(solve(np.eye(2), [0, 1]), format=99)
    with pytest.raises(ValueError, match="later svmlib"):
        pickle.loads(pickle.dumps(later))


@pytest.mark.parametrize("estimator", [SVC, NuSVC, SVR, NuSVR, OneClassSVM])
@pytest.mark.parametrize("kernel", ["rbf", "linear", "poly"])
@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_a_saved_model_loses_no_bit_of_its_support_vectors_and_a_copy_none_at_all(
    estimator, kernel, form
):
    rng = np.random.default_rng(0)
    y, weights = rng.integers(0, 2, 120), np.arange(120) % 3
    X = form(rng.normal(size=(120, 6)) + y[:, None] + 1)
    model = estimator(kernel=kernel).fit(X, y, weights)
    saved = pickle.dumps(model)
    assert saved.count(dense(model.support_vectors_)[0].tobytes()) == 1
    loaded = pickle.loads(saved)
    for name in ("support_", "support_vectors_", "dual_coef_", "intercept_", "coef_"):
        assert np.array_equal(dense(getattr(loaded, name, 0)), dense(getattr(model, name, 0)))
    before, after = model.solution_, loaded.solution_
    assert repr(after) == repr(before)
    assert after.certificate == before.certificate
    assert np.array_equal(after.decision_function(X), before.decision_function(X))
    for name in ("alpha", "beta", "free", "bounded", "outliers", "margin_errors"):
        assert np.array_equal(getattr(after, name, 0), getattr(before, name, 0))
    for name in {"upper", "scores", "y"} & set(vars(before)):
        rows = before.support if name == "upper" else scored_rows(before)
        assert np.array_equal(np.flatnonzero(~np.isnan(getattr(after, name))), rows)
        assert np.array_equal(getattr(after, name)[rows], getattr(before, name)[rows])
    if estimator in (SVC, NuSVC):
        assert np.array_equal(after.slack, before.slack)
    with pytest.raises(AttributeError, match="not saved with an estimator"):
        getattr(after, "on_margin" if estimator in (SVC, NuSVC) else "slack")
    for twin in (copy.copy(model), copy.deepcopy(model)):
        assert np.array_equal(twin.solution_.scores, before.scores)


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("weights", [None, np.arange(120) % 3], ids=["plain", "weighted"])
@pytest.mark.parametrize("kernel", ["rbf", "linear", "precomputed"])
@pytest.mark.parametrize("scale", [1, 1e9], ids=["shared", "apart"])
def test_a_reloaded_classifier_is_right_about_its_rows_or_raises(classes, weights, kernel, scale):
    rng = np.random.default_rng(0)
    y = rng.integers(0, classes, 120)
    X = (rng.normal(size=(120, 2)) + 2 * y[:, None]) * [scale if kernel == "linear" else 1, 1]
    X = svmlib.Gaussian(0.1)(X, X) if kernel == "precomputed" else X
    model = SVC(kernel=kernel, C=1 if kernel == "linear" else scale).fit(X, y, weights)
    once = pickle.loads(pickle.dumps(model))
    for loaded in (once, pickle.loads(pickle.dumps(once))):
        assert np.array_equal(loaded.decision_function(X), model.decision_function(X))
        assert np.array_equal(loaded.dual_coef_, model.dual_coef_)
        pairs = model.solutions_, loaded.solutions_, model.pair_rows_
        for before, after, rows in zip(*pairs, strict=True):
            assert np.array_equal(after.beta, before.beta)
            labelled = np.where(before.alpha > 0, before.y, np.nan)
            assert np.array_equal(after.y, labelled, equal_nan=True)
            advised = np.isin(y, after.classes) & (weights is None or weights > 0)
            assert np.array_equal(np.flatnonzero(advised), rows)
        if classes == 2 and weights is None:
            assert np.array_equal(loaded.pair_rows_, [range(120)])
        else:
            with pytest.raises(AttributeError, match="pair_rows_ is not saved"):
                _ = loaded.pair_rows_
    assert all(map(np.array_equal, copy.deepcopy(model).pair_rows_, model.pair_rows_))


def test_slack_is_refused_where_the_scores_cannot_be_worked_out_again():
    model = NuSVC(kernel="precomputed", nu=0.6).fit(np.diag(range(1, 10)), np.arange(9) % 3)
    assert len(model.solutions_[0].bounded)
    for name in ("slack", "margin_errors"):
        with pytest.raises(AttributeError, match="not saved with an estimator"):
            getattr(pickle.loads(pickle.dumps(model)).solutions_[0], name)


@pytest.mark.parametrize("kernel", ["rbf", "linear", "precomputed"])
def test_a_model_without_support_vectors_is_saved(kernel):
    model = pickle.loads(pickle.dumps(SVR(kernel=kernel, epsilon=5).fit(np.eye(3), [0, 1, 4])))
    assert model.predict(np.eye(3)).tolist() == [2, 2, 2]


def joblib_dumps(model):
    joblib.dump(model, file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        ("SVC", {}),
        ("SVC", {"probability": True}),
        ("NuSVC", {"nu": 0.1}),
        ("SVR", {"epsilon": 0.3}),
        ("OneClassSVM", {"nu": 0.05}),
    ],
)
@pytest.mark.parametrize("shape", [(20, 2), (600, 2), (8, 3000), (20, 1 << 18)])
@pytest.mark.filterwarnings("ignore:.*probability.*deprecated")
def test_few_support_vectors_and_wide_rows_cost_little_more_than_in_scikit_learn(
    name, parameters, shape
):
    rng, y = np.random.default_rng(0), np.arange(shape[0]) % 2
    if shape[1] > 3000:
        X = sparse.random_array(shape, density=1e-4, rng=0).tocsr()
    else:
        X = rng.normal(size=shape) + 10 * y[:, None] + 10
    ours, theirs = (
        getattr(library, name)(kernel="linear", **parameters).fit(
            X, y, 1 + np.cos(range(len(y))) / 2
        )
        for library in (svmlib, svm)
    )
    for dumps in (pickle.dumps, joblib_dumps):
        assert len(dumps(ours)) <= 1.5 * len(dumps(theirs))


@pytest.mark.parametrize("classes", [2, 3, 8])
def test_many_rows_with_few_support_vectors_cost_little(classes):
    rng = np.random.default_rng(0)
    y, weights = rng.integers(0, classes, 20_000), rng.integers(0, 3, 20_000)
    X = rng.normal(size=(len(y), 2)) + 20 * y[:, None]
    ours, theirs = (each(kernel="linear").fit(X, y, weights) for each in (SVC, svm.SVC))
    assert len(pickle.dumps(ours)) <= 1.5 * len(pickle.dumps(theirs))


@pytest.mark.parametrize("name", ["SVC", "NuSVC", "SVR", "NuSVR", "OneClassSVM"])
def test_a_model_that_holds_no_points_costs_little(name):
    rng = np.random.default_rng(0)
    X, weights = rng.normal(size=(400, 8)), rng.uniform(1, 2, 400)
    y = X[:, 0] > 0 if name.endswith("C") else X[:, 0]
    ours, theirs = (
        getattr(library, name)(kernel="precomputed").fit(svmlib.Gaussian(1)(X, X), y, weights)
        for library in (svmlib, svm)
    )
    assert len(pickle.dumps(ours)) <= 1.5 * len(pickle.dumps(theirs))
