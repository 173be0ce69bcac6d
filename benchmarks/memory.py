"""Peak memory at a large size, and the size of saved models: `python -m benchmarks.memory`."""

import io
import pickle
import resource
import sys
from functools import partial
from typing import Any

import joblib
import numpy as np
from scipy import sparse
from sklearn import datasets, svm

import svmlib
from benchmarks.races import seconds
from benchmarks.speed import table
from benchmarks.tasks import clusters

TRAINING_ROWS, TEST_ROWS, COLUMNS = 100_000, 1_000_000, 20


def peak_megabytes() -> float:
    """The most memory that this process has held so far: interpreter, libraries and data."""
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def saved_sizes() -> list[list[str]]:
    blobs = partial(datasets.make_blobs, cluster_std=5, random_state=0)
    words = sparse.random_array((200, 100_000), density=5e-4, rng=0).tocsr(), np.arange(200) % 20
    X, y = clusters(2000, 10)
    apart, weights = X + 20 * y[:, None], np.linspace(0.5, 2, len(y))
    hashed = sparse.random_array((20, 1 << 20), density=2e-5, rng=0).tocsr(), np.arange(20) % 2
    many, three = (blobs(100_000, 2, centers=count, center_box=(-500, 500)) for count in (2, 3))
    linear = {"kernel": "linear"}
    fits: dict[str, tuple[str, dict[str, Any], Any]] = {
        "2 classes, 20 rows, `probability=True`": (
            "SVC",
            {"probability": True},
            (apart[:20], y[:20]),
        ),
        "2 classes, 2,000 rows": ("SVC", {}, (X, y)),
        "2 classes far apart, 100,000 rows, linear": ("SVC", linear, many),
        "2 classes, linear, a million sparse columns": ("SVC", linear, hashed),
        "Regression on one column, with weights": ("SVR", {}, (X[:, :1], X[:, 1], weights)),
        "One class, ν = 0.01": ("OneClassSVM", {"nu": 0.01}, (X,)),
        "26 classes": ("SVC", {}, blobs(5000, 16, centers=26)),
        "100 classes": ("SVC", {}, blobs(1000, 10, centers=100)),
        "20 classes, linear, 100,000 sparse columns": ("SVC", linear, words),
        "3 classes far apart, 100,000 rows, linear": ("SVC", linear, three),
        "Regression, precomputed, with weights": (
            "SVR",
            {"kernel": "precomputed"},
            (svmlib.Gaussian(0.1)(X, X), y + X[:, 1] ** 3, weights),
        ),
        "Wine, cubic, with w written out": (
            "SVC",
            {"kernel": "poly", "gamma": 1, "coef0": 1, "solver": "primal"},
            datasets.load_wine(return_X_y=True),
        ),
    }
    lines = []
    for name, (kind, parameters, data) in fits.items():
        ours = getattr(svmlib, kind)(**parameters).fit(*data)
        shared = {key: value for key, value in parameters.items() if key != "solver"}
        theirs = getattr(svm, kind)(**shared).fit(*data)
        ratios = (f"{size(ours) / size(theirs):.2f}×" for size in (pickled_size, joblib_size))
        lines.append([name, f"{pickled_size(ours) / 1e3:,.1f} kB", *ratios])
    return lines


def pickled_size(model: Any) -> int:
    return len(pickle.dumps(model))


def joblib_size(model: Any) -> int:
    joblib.dump(model, file := io.BytesIO())
    return file.tell()


def main() -> None:
    X, y = clusters(TRAINING_ROWS, COLUMNS)
    model = svmlib.SVC().fit(X[:3000], y[:3000])  # compiles, if that is still to do
    fit = seconds(lambda: model.fit(X, y))
    rows = [[f"fit, {TRAINING_ROWS:,} × {COLUMNS}", f"{fit:.1f} s", f"{peak_megabytes():.0f} MB"]]
    many = X.repeat(TEST_ROWS // TRAINING_ROWS, axis=0)
    predict = seconds(lambda: model.predict(many))
    step = f"predict, {TEST_ROWS:,} rows from {len(model.support_):,} support vectors"
    rows.append([step, f"{predict:.1f} s", f"{peak_megabytes():.0f} MB"])
    print(table(["Step", "time", "peak memory of the process"], rows))
    head = ["Saved model", "pickle", "against scikit-learn's", "the same by `joblib.dump`"]
    print("", table(head, saved_sizes()), sep="\n")


if __name__ == "__main__":
    main()
