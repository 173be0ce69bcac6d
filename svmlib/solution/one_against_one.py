"""The classifiers of all pairs of classes, sharing their support vectors and kernel values."""

from dataclasses import dataclass, fields
from functools import cached_property, partial
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmlib.arrays import EPSILON, Indices, Matrix, Rows, Vector, batches, dense, is_sparse
from svmlib.certificate import Certificate
from svmlib.kernels import Gaussian, Kernel, Linear, Precomputed, traits_of
from svmlib.kernels.centring import middle, shifted
from svmlib.kernels.embedding import Embedding
from svmlib.kernels.models import DOUBT, Expansion, Hyperplane, Model
from svmlib.kernels.packing import Packs
from svmlib.kernels.sums import Centres
from svmlib.problem import upper_bounds
from svmlib.problem.class_pairs import ClassPairs
from svmlib.solution.classifier import NuSolution, Solution
from svmlib.solution.saving import CopiesWhole, restored, shrunk, squeezed, unsqueezed
from svmlib.solution.trained import FORMAT, require_known_format

# Scores that agree to this many decimals are a tie, whichever solver found them.
TIE_DECIMALS = 10
FEW_VALUES = 4000  # below this, a call for each class would take longer than its arithmetic
SAVED_AS_IT_IS = ("kernel", "classes", "vectors", "width", "compiled", "nu")
CERTIFICATE = [field.name for field in fields(Certificate)]
# What is kept of each pair beside its multipliers. `spread` is the range of its training scores.
RECORD = np.dtype(
    [
        *((name, "f8") for name in ("least_b", "greatest_b", "norm_squared", "C")),
        # These three grow with the data, and can leave float32's range. The rest are shares.
        *((name, "f8" if name in ("primal", "dual", "unit") else "f4") for name in CERTIFICATE),
        ("spread", "f4"),
        ("steps", "i4"),
        ("solver", "S8"),
    ]
).newbyteorder("<")


def record_of(solution: Solution, shift: float = 0.0) -> tuple[Any, ...]:
    """A solution's entry in a table of RECORD, with `shift` added to its intercepts."""
    certificate = [getattr(solution.certificate, name) for name in CERTIFICATE]
    low, high = solution.intercepts
    own = low + shift, high + shift, solution.norm_squared, solution.C
    return *own, *certificate, np.ptp(solution.scores), solution.steps, solution.solver


@dataclass(eq=False, repr=False)
class OneAgainstOne(CopiesWhole, Packs):
    """Tables here have a line for each class, and say what holds against that class.

    A pair in `apart` is too ill-conditioned for shared sums, and predicts by its own solution.
    """

    kernel: Kernel
    classes: NDArray[Any]
    labels: NDArray[Any]  # of the training rows, as places in `classes`; −1 for weight zero
    weights: Vector | None  # of the training rows; None if all are 1
    support: Indices  # the training rows that are support vectors of any pair, class by class
    vectors: Rows  # those rows themselves; None for a precomputed kernel
    alpha: Matrix  # a column for each support vector
    records: NDArray[Any]
    apart: dict[int, Solution]
    width: int
    compiled: bool = False
    nu: float | None = None
    favours: Matrix | None = None  # yₙ f(xₙ) of each training row; too large to be saved
    kept: list[Solution] | None = None  # where the solutions were at hand anyway
    knows_rows: bool = True  # False once saving has reordered `labels`

    @cached_property
    def pairs(self) -> ClassPairs:
        return ClassPairs(self.labels.astype(np.intp), len(self.classes))

    @cached_property
    def counts(self) -> Indices:
        """How many support vectors each class has."""
        return np.bincount(self.labels[self.support], minlength=len(self.classes))

    @cached_property
    def origin(self) -> Vector:
        """Where the linear kernel measures from."""
        return middle(self.vectors)

    @property
    def b(self) -> Vector:
        """Each pair's intercept, for its second class."""
        b = self._intercepts[self.pairs.second, self.pairs.first, 0]
        if self._is_linear and len(self.apart) < len(b):
            b = b + self.sums(np.zeros((1, self.width)))[self.pairs.second, self.pairs.first, 0]
        for pair, solution in self.apart.items():
            b[pair] = solution.b
        return b

    def sums(self, X: Rows) -> Matrix:
        """Entry [i, j, n] is how far the kernel sum at row n favours class i over class j."""
        return self._sums(X)[0]

    def pair_scores(self, X: Rows) -> Matrix:
        """A column for each pair, positive where it favours the pair's first class."""
        pairs = self.pairs.first, self.pairs.second
        return np.vstack([self._scores(part)[0][pairs].T for part in self._batches(X)])

    def class_scores(self, X: Rows) -> Matrix:
        """Each class's votes, plus under a third of a vote for the sum of its pairwise scores."""
        parts = [self._tally(part).T for part in self._batches(X)]
        return parts[0] if len(parts) == 1 else np.vstack(parts)

    def winners(self, X: Rows) -> Indices:
        """The place in `classes` of the class that each row is given. A tie goes to the smaller."""
        return self.class_scores(X).argmax(axis=1)

    @cached_property
    def solutions(self) -> list[Solution]:
        """Each pair's classifier as `solve` would give it, without the training data."""
        return self.kept or [self.apart.get(p) or self._solution(p) for p in range(len(self.pairs))]

    def _batches(self, X: Rows) -> list[Rows]:
        runs = list(batches(X.shape[0], max(len(self.support), len(self.classes) ** 2), 1 << 19))
        return [X] if len(runs) == 1 else [X[run] for run in runs]

    def _tally(self, X: Rows) -> Matrix:
        """A line for each class. A row whose label rounding could decide is scored by itself."""
        (scores, largest), alone = self._scores(X), X.shape[0] == 1
        doubt = 0.0 if alone else largest * self._doubts
        votes, sums = (scores >= self._thresholds + doubt).sum(axis=1), scores.sum(axis=1)
        tally = votes + (sums / (3 * (np.abs(sums) + 1))).round(TIE_DECIMALS)
        if not alone:
            reach = 2 * 10.0**-TIE_DECIMALS + len(self.classes) * np.max(doubt)
            leaders = (tally >= tally.max(axis=0) - reach).sum(axis=0)
            for row in np.flatnonzero((votes.sum(axis=0) < len(self.pairs)) | (leaders > 1)):
                tally[:, [row]] = self._tally(X[[row]])
        return tally

    def _sums(self, X: Rows) -> tuple[Matrix, float]:
        """`sums`, and for several rows a bound on the size of their kernel values."""
        count, X = len(self.classes), shifted(X, self.origin) if self._is_linear else X
        if self._class_weights is not None:
            table, factor = dense(X).T, self._longest_vector
            pulls = (self._class_weights @ table).reshape(count, count, -1)
        else:
            precomputed, factor = isinstance(self.kernel, Precomputed), 1.0
            table = dense(X[:, self.support]).T if precomputed else self._centres.table(X)
            if X.shape[0] <= count and count * self._most_vectors * X.shape[0] < FEW_VALUES:
                alpha, columns = self._stacked
                pulls = alpha @ table[columns]
            else:
                pulls = np.empty((count, count, table.shape[1]))
                for own, (first, end) in enumerate(pairwise(self._bounds)):
                    np.matmul(self.alpha[:, first:end], table[first:end], out=pulls[own])
        if X.shape[0] > 1 and type(self.kernel) is not Gaussian:
            factor *= max(table.max(), -table.min())
        return pulls - pulls.transpose(1, 0, 2), factor

    def _scores(self, X: Rows) -> tuple[Matrix, float]:
        if len(self.apart) < len(self.pairs):
            scores, largest = self._sums(X)
            scores += self._intercepts
        else:
            scores, largest = np.zeros((len(self.classes), len(self.classes), X.shape[0])), 0.0
        for pair, solution in self.apart.items():
            points = X[:, self.pairs.rows(pair)] if isinstance(self.kernel, Precomputed) else X
            first, second = self.pairs.first[pair], self.pairs.second[pair]
            scores[second, first] = solution.scores_of_checked(points)
            scores[first, second] = -scores[second, first]
        return scores, largest

    @property
    def _is_linear(self) -> bool:
        return traits_of(self.kernel).linear

    @cached_property
    def _bounds(self) -> list[int]:
        return [0, *np.cumsum(self.counts).tolist()]

    @cached_property
    def _most_vectors(self) -> int:
        return int(self.counts.max())

    @cached_property
    def _stacked(self) -> tuple[Matrix, Indices]:
        """Each class's multipliers and their columns, padded with zeros to one length."""
        places = np.arange(self._most_vectors)
        own = places < self.counts[:, None]
        columns = (np.array(self._bounds[:-1])[:, None] + places) * own
        return np.ascontiguousarray((self.alpha[:, columns] * own).transpose(1, 0, 2)), columns

    @cached_property
    def _centres(self) -> Centres:
        points = shifted(self.vectors, self.origin) if self._is_linear else self.vectors
        return Centres(self.kernel, points, self.compiled)

    @cached_property
    def _class_weights(self) -> Matrix | None:
        """For the linear kernel, each class's part of w against each other, if that is smaller."""
        if (
            not self._is_linear
            or is_sparse(self.vectors)
            or len(self.classes) ** 2 > 4 * len(self.support)
        ):
            return None
        points = self._centres.points
        return np.vstack([self.alpha[:, a:z] @ points[a:z] for a, z in pairwise(self._bounds)])

    @cached_property
    def _longest_vector(self) -> float:
        return float(abs(self._centres.points).sum(axis=1).max())

    @cached_property
    def _doubts(self) -> Matrix:
        """How far a batch can move each score, for kernel values of size 1."""
        halves = np.add.reduceat(self.alpha, self._bounds[:-1], axis=1)  # Σα is alike on both sides
        for pair in self.apart:  # its own solution sees to it
            first, second = self.pairs.first[pair], self.pairs.second[pair]
            halves[first, second] = halves[second, first] = 0
        return 2 * DOUBT * EPSILON * halves[:, :, None]

    def _by_class(self, for_second: Vector, for_first: Vector, own: float) -> Matrix:
        table = np.full((len(self.classes), len(self.classes), 1), own)
        table[self.pairs.second, self.pairs.first, 0] = for_second
        table[self.pairs.first, self.pairs.second, 0] = for_first
        return table

    @cached_property
    def _intercepts(self) -> Matrix:
        b = (self.records["least_b"] + self.records["greatest_b"]) / 2
        return self._by_class(b, -b, own=0.0)

    @cached_property
    def _thresholds(self) -> Matrix:
        """The score that wins a vote. One that is zero but for rounding goes to the first class."""
        zero = 10.0**-TIE_DECIMALS * np.minimum(self.records["spread"], 1, dtype=np.float64)
        return self._by_class(np.nextafter(zero, 1), -zero, own=np.inf)

    @cached_property
    def _places(self) -> Indices:
        """Where each training row is among the support vectors; −1 if it is none."""
        places = np.full(len(self.labels), -1)
        places[self.support] = np.arange(len(self.support))
        return places

    def _vectors_of(self, pair: int, support: Indices) -> Rows:
        """The points of these support vectors, which are counted among the pair's rows."""
        places = self._places[self.pairs.rows(pair)[support]]
        return None if self.vectors is None else self.vectors[places]

    def _solution(self, pair: int) -> Solution:
        record, rows = self.records[pair], self.pairs.rows(pair)
        against, y = (
            self.pairs.against(pair, rows),
            np.where(self.labels[rows] == self.pairs.second[pair], 1.0, -1.0),
        )
        place = self._places
        alpha = np.where(place[rows] < 0, 0, self.alpha[against, place[rows]])
        columns = np.flatnonzero(alpha)
        beta, chosen = (alpha * y)[columns], place[rows[columns]]
        centres = None if self.vectors is None else self.vectors[chosen]
        model: Model = Expansion(self.kernel, centres, columns, beta, self.compiled)
        if self._is_linear:
            model = Hyperplane(
                Embedding(Linear(), self.origin), self._centres.points[chosen].T @ beta
            )
        intercepts, C = (float(record["least_b"]), float(record["greatest_b"])), float(record["C"])
        scores = (
            np.full(len(rows), np.nan) if self.favours is None else y * self.favours[against, rows]
        )
        if self.favours is None and centres is not None:
            scores[columns] = model.evaluate(centres)[0] + sum(intercepts) / 2
        if not self.knows_rows:
            y[alpha == 0] = np.nan
        weights = np.ones(len(rows)) if self.weights is None else self.weights[rows]
        facts: dict[str, Any] = {
            "alpha": alpha,
            "y": y,
            "upper": upper_bounds(C, weights),
            "scores": scores,
            "classes": self.classes[[self.pairs.first[pair], self.pairs.second[pair]]],
            "kernel": self.kernel,
            "C": C,
            "certificate": Certificate(*(float(record[name]) for name in CERTIFICATE)),
            "solver": record["solver"].decode(),
            "steps": int(record["steps"]),
            "n_features": len(rows) if self.vectors is None else self.width,
            "model": model,
            "intercepts": intercepts,
            "norm_squared": float(record["norm_squared"]),
            "training": None,
        }
        return Solution(**facts) if self.nu is None else NuSolution(**facts, nu=self.nu, rho=1 / C)

    def _sorted_labels(self) -> NDArray[Any]:
        """`labels`, sorted between each support vector and the next, so that only counts are left.

        They shrink to little, and each support vector keeps its place among the rows of any pair.
        """
        labels, is_support = self.labels, self._places >= 0
        if len(self.classes) == 2:  # every row of any weight is in the one pair
            labels = np.where(is_support, labels, np.minimum(labels, 0))
        stretches = 2 * is_support.cumsum() - is_support
        return labels[np.lexsort((labels, stretches))]

    def __getstate__(self) -> dict[str, Any]:
        """Most multipliers are zero, and most rows are no support vectors."""
        used, whole = self.alpha != 0, dict(enumerate(self.kept or ())) | self.apart
        return {name: getattr(self, name) for name in SAVED_AS_IT_IS} | {
            "format": FORMAT,
            "labels": squeezed(self._sorted_labels(), np.min_scalar_type(-len(self.classes))),
            "support": squeezed(np.diff(self.support, prepend=0), "<i8"),
            "weights": None if self.weights is None else squeezed(self.weights[self.support]),
            "alpha": (squeezed(np.packbits(used), "u1"), squeezed(self.alpha[used])),
            "records": squeezed(self.records, RECORD),
            "whole": {p: shrunk(s, self._vectors_of(p, s.support)) for p, s in whole.items()},
            "apart": list(self.apart),
            "kept": bool(self.kept),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        require_known_format(state["format"])
        if state["format"] == 2:
            self._open_format_2(state)
            return
        vars(self).update({name: state[name] for name in SAVED_AS_IT_IS})
        (self.labels,) = unsqueezed(state["labels"], np.min_scalar_type(-len(self.classes)))
        self.knows_rows = len(self.classes) == 2 and bool(self.labels.min() >= 0)
        self.support = unsqueezed(state["support"], "<i8").cumsum().astype(np.intp)
        self.weights = None
        if state["weights"] is not None:
            self.weights = np.full(len(self.labels), np.nan)
            self.weights[self.support] = unsqueezed(state["weights"])[0]
        self._unpack_alpha(unsqueezed(state["alpha"][0], "u1"), unsqueezed(state["alpha"][1])[0])
        (self.records,) = unsqueezed(state["records"], RECORD)
        whole = {p: restored(s, partial(self._vectors_of, p)) for p, s in state["whole"].items()}
        self.apart = {pair: whole[pair] for pair in state["apart"]}
        self.kept = list(whole.values()) if state["kept"] else None

    def _unpack_alpha(self, bits: NDArray[np.uint8], values: Vector) -> None:
        self.alpha = np.zeros((len(self.classes), len(self.support)))
        self.alpha.flat[np.flatnonzero(np.unpackbits(bits))] = values

    def _open_format_2(self, state: dict[str, Any]) -> None:
        """With two classes, only the solution's expansion held the support vectors."""
        super().__setstate__(state)
        self._unpack_alpha(*state["alpha"])
        centres = getattr(self.kept[0].model, "centres", None) if self.kept else None
        if self.vectors is None and centres is not None:
            self.vectors = centres[np.sort(self.support).searchsorted(self.support)]
