"""What the estimators share: reading their input, and the parameters of the kernel and solver."""

from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from svmlib.arrays import Indices, Matrix, Rows, Vector, is_sparse, read_only
from svmlib.estimator.parameters import is_precomputed, make_kernel
from svmlib.inputs import as_count, as_objects, as_rows, column_names, in_training_order, unmasked
from svmlib.kernels import Kernel, traits_of
from svmlib.kernels.models import Expansion
from svmlib.kernels.standard import takes_objects
from svmlib.solution import Trained
from svmlib.solution.saving import CopiesWhole, restored, shrunk

# svmlib's own check of X follows scikit-learn's, because it names the row at fault.
READING = {"accept_sparse": "csr", "dtype": np.float64, "ensure_all_finite": False}
NO_TARGET: Any = "no_validation"
AnySolution = TypeVar("AnySolution", bound=Trained)


class KernelMachine(BaseEstimator):
    """An estimator is fitted once it has `n_iter_`, which each `fit` sets last."""

    kernel: Any
    degree: int
    gamma: float | str
    coef0: float
    tol: float
    cache_size: float
    max_iter: int
    verbose: bool
    solver: str
    kernel_: Kernel
    n_iter_: Any
    column_names_: tuple[Any, ...] | None

    def __sklearn_is_fitted__(self) -> bool:
        return "n_iter_" in vars(self)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.input_tags.pairwise = is_precomputed(self.kernel)
        return tags

    def _keep(self, parameters: dict[str, Any]) -> None:
        """Store a constructor's `locals()` unchanged, as scikit-learn asks."""
        for name, value in parameters.items():
            if name != "self":
                setattr(self, name, value)

    def _training_data(self, X: Any, y: Any = NO_TARGET) -> tuple[Rows, Any]:
        """X checked, and y as scikit-learn reads it."""
        # A fit that fails must not leave the last fit's model under this data's column names.
        for name in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, name)
        if self.solver == "exact":
            raise ValueError(
                'The estimators work in floats. For solver="exact", call svmlib.solve.'
            )
        X, y, self.column_names_ = unmasked(X), unmasked(y), column_names(X)
        objects = as_objects(X) if takes_objects(self.kernel) else None
        if objects is not None:
            return objects, y if y is NO_TARGET else validate_data(self, y=y)
        if _is_table(X) and (y is NO_TARGET or _is_column(y, len(X))):
            self.n_features_in_ = X.shape[1]
        elif y is NO_TARGET:
            X = validate_data(self, X, **READING)
        else:
            X, y = validate_data(self, X, y, **READING)
        return as_rows(X), y

    def _choose_kernel(self, X: Rows, weights: Vector) -> Kernel:
        self.kernel_ = make_kernel(self.kernel, self.degree, self.gamma, self.coef0, X, weights)
        return self.kernel_

    @property
    def _max_steps(self) -> int | None:
        return None if self.max_iter == -1 else as_count(self.max_iter, "max_iter", least=0)

    def _finish(self, X: Rows, steps: Any, solutions: Any) -> None:
        """`solutions` is a function, since listing those of many classes takes time."""
        self.fit_status_, self.shape_fit_, self.n_iter_ = 0, X.shape, steps
        if self.verbose:
            print(*solutions(), sep="\n")

    def _new_data(self, X: Any) -> Rows:
        if not self.__sklearn_is_fitted__():
            check_is_fitted(self)
        if "feature_names_in_" not in vars(self):  # scikit-learn has no eye on these columns
            X = in_training_order(X, self.column_names_)
        if "n_features_in_" not in vars(self):
            objects = as_objects(X)
            return as_rows(X) if objects is None else objects
        plain = _is_table(X) and X.shape[1] == self.n_features_in_
        if plain and "feature_names_in_" not in vars(self):
            return as_rows(X)
        return as_rows(validate_data(self, unmasked(X), reset=False, **READING))

    def _named(self, solution: AnySolution) -> AnySolution:
        """A solution that, used by itself, matches a frame's columns as `solve`'s would."""
        if self.column_names_ is None or solution.n_features != len(self.column_names_):
            return solution
        return replace(solution, feature_names=self.column_names_)

    def _require_linear(self) -> None:
        check_is_fitted(self)
        if not traits_of(self.kernel_).linear:
            raise AttributeError("coef_ is only available when using a linear kernel")


class SingleMachine(CopiesWhole, KernelMachine):
    """An estimator that is one function, `solution_`."""

    solution_: Any
    support_vectors_: Rows

    @property
    def support_(self) -> Indices:
        """The rows of the support vectors."""
        check_is_fitted(self)
        return self.solution_.support

    @property
    def n_support_(self) -> Indices:
        """Their number."""
        return np.array([len(self.support_)])

    @property
    def dual_coef_(self) -> Matrix:
        """Their βₙ."""
        support = self.support_
        return coefficients(self.solution_.beta[None, support], self.support_vectors_)

    @property
    def intercept_(self) -> Vector:
        """b."""
        check_is_fitted(self)
        return np.array([self.solution_.b])

    @property
    def coef_(self) -> Matrix:
        """w, with the linear kernel."""
        self._require_linear()
        return read_only(coefficients(self.solution_.w[None].copy(), self.support_vectors_))

    @property
    def _options(self) -> dict[str, Any]:
        return {
            "solver": self.solver,
            "tol": self.tol,
            "cache_size": self.cache_size,
            "max_steps": self._max_steps,
        }

    def _adopt(self, solution: Trained, X: Rows) -> None:
        self.solution_, model = self._named(solution.without_data()), solution.model
        held = model.centres if isinstance(model, Expansion) else X[solution.support]
        self.support_vectors_ = np.empty((0, 0)) if held is None else held
        self._finish(X, solution.steps, lambda: [solution])

    def _scores(self, X: Any) -> Vector:
        points = self._new_data(X)
        return self.solution_.scores_of_checked(points)

    def __getstate__(self) -> dict[str, Any]:
        state = dict(super().__getstate__())
        if "solution_" in state:
            state["solution_"] = shrunk(self.solution_, self.support_vectors_)
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Format 2 held a whole solution, and beside it what are now properties.
        super().__setstate__({k: v for k, v in state.items() if k not in vars(SingleMachine)})
        if isinstance(state.get("solution_"), tuple):
            self.solution_ = restored(self.solution_, lambda _: self.support_vectors_)


class DenseCoefficients(np.ndarray):
    """An array that also answers the call which scikit-learn's sparse coefficients need."""

    def toarray(self) -> Matrix:
        return np.array(self)

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        """What is computed from it is an ordinary array or number."""
        return array[()] if return_scalar else np.asarray(array)


def coefficients(values: Matrix, support_vectors: Rows) -> Matrix:
    """`coef_` and `dual_coef_` are dense, even after a sparse fit."""
    return values.view(DenseCoefficients) if is_sparse(support_vectors) else values


def _is_table(X: Any) -> bool:
    """Whether scikit-learn's checks, which take longer than a small fit, would change nothing."""
    return type(X) is np.ndarray and X.ndim == 2 and X.dtype == np.float64 and X.size > 0


def _is_column(y: Any, length: int) -> bool:
    plain = type(y) is np.ndarray and y.shape == (length,) and y.dtype.kind in "biufU"
    return plain and (y.dtype.kind != "f" or bool(np.isfinite(y).all()))
