"""What the solutions of all formulations have in common."""

from dataclasses import dataclass, replace
from html import escape
from typing import Any, Self

import numpy as np

from svmlib.arrays import Indices, Rows, Vector
from svmlib.certificate import Certificate
from svmlib.inputs import in_training_order
from svmlib.kernels import Kernel, Precomputed, traits_of
from svmlib.kernels.models import Hyperplane, Model, scores_of
from svmlib.kernels.packing import Packs
from svmlib.kernels.standard import as_arguments

FORMAT = 3  # of a pickled solution


def require_known_format(number: int) -> None:
    """A later release may have changed what the saved fields mean."""
    if number > FORMAT:
        raise ValueError("This model was saved by a later svmlib. Upgrade svmlib to load it.")


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Trained(Packs):
    """A function f(x) = Σ βₙ K(xₙ, x) + b, with the certificate that it passed.

    `beta`, `upper` (the bound on its size) and `scores` (f itself) have one entry for each training
    row. `norm_squared` is ‖w‖². `solver` names the method that found the answer, in `steps` steps.
    """

    upper: Vector
    scores: Vector
    kernel: Kernel
    certificate: Certificate
    solver: str
    n_features: int  # 0 if the points are not rows of numbers
    model: Model
    intercepts: tuple[float, float]  # the optimal constants to add to `model`
    norm_squared: float
    training: Any  # the dual that was solved, or None
    steps: int = 0
    feature_names: tuple[Any, ...] | None = None
    format: int = FORMAT

    @property
    def beta(self) -> Vector:
        """The coefficient of each training row."""
        raise NotImplementedError

    @property
    def problem(self) -> Any:
        """The problem that was solved. Its `X` holds the training points."""
        if self.training is None:
            raise AttributeError("This solution was kept without its training data.")
        return self.training

    def without_data(self) -> Self:
        """A copy that holds no training point but the support vectors that prediction needs."""
        return replace(self, training=None)

    @property
    def b_interval(self) -> tuple[float, float]:
        """All optimal values of b. It is a single point when some support vector is free."""
        shift = self.model.at_origin
        return self.intercepts[0] - shift, self.intercepts[1] - shift

    @property
    def b(self) -> float:
        """The intercept: the midpoint of `b_interval`."""
        return sum(self.b_interval) / 2

    @property
    def w(self) -> Vector:
        """The weight vector, for the linear kernel."""
        if not (traits_of(self.kernel).linear and isinstance(self.model, Hyperplane)):
            raise AttributeError(
                f"Only the linear kernel has w in the space of the inputs, not {self.kernel!r}. "
                "Use decision_function for scores and norm_squared for ‖w‖²."
            )
        return self.model.w

    @property
    def support(self) -> Indices:
        """The rows whose multiplier is not zero."""
        return np.flatnonzero(self.beta)

    @property
    def free(self) -> Indices:
        """The support vectors whose multiplier is below its bound. They lie on their margins."""
        return np.flatnonzero((self.beta != 0) & (abs(self.beta) < self.upper))

    @property
    def bounded(self) -> Indices:
        """The support vectors whose multiplier is at its bound. Only they can have slack."""
        return np.flatnonzero((self.beta != 0) & (abs(self.beta) == self.upper))

    def decision_function(self, X: Any) -> Vector:
        """The score f(x) of each row of X. A data frame's columns are matched by name."""
        return self.scores_of_checked(self._as_points(X))

    def scores_of_checked(self, points: Rows) -> Vector:
        return scores_of(self.model, points, float(sum(self.intercepts) / 2))

    def _as_points(self, X: Any) -> Rows:
        points = as_arguments(self.kernel, in_training_order(X, self.feature_names))
        if self.n_features and points.shape[1:] != (self.n_features,):
            each = "training row" if isinstance(self.kernel, Precomputed) else "feature"
            found = f"{points.shape[1]} columns" if points.ndim == 2 else f"shape {points.shape}"
            raise ValueError(
                f"X has {found}, but this model needs {self.n_features}: one for each {each}."
            )
        return points

    def _if_saved(self, values: Vector) -> Vector:
        """Values that follow from the training scores, which a saved estimator keeps few of."""
        if (values != values).any():  # NaN, among floats or exact numbers
            raise AttributeError(
                "This needs the scores of the training rows, which are not saved with an "
                "estimator. Call decision_function on those rows to get the scores again, or "
                "pickle the solution by itself after the fit, which keeps it whole."
            )
        return values

    def __setstate__(self, state: dict[str, Any]) -> None:
        require_known_format(state["format"])
        super().__setstate__(state | {"format": FORMAT})

    def _number(self, value: Any) -> str:
        return f"{value + 0.0:.6g}"

    def _description(self) -> tuple[str, dict[str, str]]:
        """What kind of machine this is, and the facts particular to that kind."""
        raise NotImplementedError

    def _intercept_text(self) -> str:
        low, high = map(self._number, self.b_interval)
        choice = f" (any value from {low} to {high} is optimal)" if low != high else ""
        return self._number(self.b) + choice

    def _summary(self) -> tuple[str, dict[str, str]]:
        number, certificate = self._number, self.certificate
        kind, facts = self._description()
        name = getattr(self.kernel, "__name__", None) or repr(self.kernel)
        counts = f"{len(self.support)} of {len(self.scores)}"
        if np.inf not in self.upper:
            counts += f" ({len(self.free)} free, {len(self.bounded)} bounded)"
        lines = {"support vectors": counts}
        if traits_of(self.kernel).linear and self.n_features <= 6:
            lines["w"] = f"({', '.join(map(number, self.w))})"
        lines |= facts
        lines["primal, dual"] = f"{number(certificate.primal)}, {number(certificate.dual)}"
        lines["KKT violation"] = f"{float(certificate.violation):.2g}"
        return f"{kind}, kernel {name}", lines

    def __repr__(self) -> str:
        title, lines = self._summary()
        return "\n".join([title, *(f"  {name:<17}{text}" for name, text in lines.items())])

    def _repr_html_(self) -> str:
        title, lines = self._summary()
        left = 'style="text-align: left"'
        rows = "".join(
            f'<tr><th scope="row" {left}>{name}</th><td {left}>{escape(text)}</td></tr>'
            for name, text in lines.items()
        )
        head = f'<thead><tr><th colspan="2" {left}>{escape(title)}</th></tr></thead>'
        return f'<table class="svm-solution table">{head}<tbody>{rows}</tbody></table>'
