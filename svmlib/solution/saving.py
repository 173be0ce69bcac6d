"""What a saved estimator holds of a solution: its support vectors, and no other row.

These functions are part of the saved format. A change to one, or to `middle`, needs a new FORMAT.
"""

import zlib
from collections.abc import Callable
from copy import deepcopy
from dataclasses import astuple, fields
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from svmlib.arrays import Indices, Rows, Vector
from svmlib.certificate import Certificate
from svmlib.kernels import Precomputed, traits_of
from svmlib.kernels.centring import middle
from svmlib.kernels.embedding import Embedding
from svmlib.kernels.models import Expansion, Hyperplane, Model
from svmlib.solution.classifier import Solution
from svmlib.solution.one_class import OneClassSolution
from svmlib.solution.regression import RegressionSolution
from svmlib.solution.trained import Trained, require_known_format

BY_ROW = ("alpha", "alpha_star", "upper", "y", "scores")


class CopiesWhole:
    """Saving leaves things out, but `copy` and `deepcopy` do not."""

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = object.__new__(type(self))
        vars(twin).update(deepcopy(vars(self), memo))
        return twin


def shrunk(solution: Trained, vectors: Rows) -> tuple[Any, ...]:
    """The solution as it is saved. Its support vectors, `vectors`, are the caller's to save."""
    support, N = solution.support, len(solution.scores)
    beta = solution.beta[support]
    gaps, room = np.diff(support, prepend=0), _flipped(solution.upper[support], abs(beta))
    table = squeezed([gaps, beta, room, *_worth_saving(solution)])
    rest = {f.name: getattr(solution, f.name) for f in fields(solution) if f.name not in BY_ROW}
    rest["certificate"] = astuple(solution.certificate)
    rest["model"] = _shrunk_model(solution.model, beta, vectors)
    return type(solution), N, table, rest


def restored(saved: tuple[Any, ...], vectors_of: Callable[[Indices], Rows]) -> Any:
    """The solution again, given how to find its support vectors from their rows.

    The other rows have α = 0, and NaN for their `y`, `upper` and `scores`.
    """
    kind, N, table, rest = saved
    require_known_format(rest["format"])
    gaps, beta, room, y, scores = unsqueezed(table, lines=5)
    support, by_row = gaps.cumsum().astype(np.intp), np.zeros((len(BY_ROW), N))
    alpha = np.maximum(beta, 0) if kind is RegressionSolution else abs(beta)
    by_row[2:] = np.nan
    by_row[:, support] = alpha, alpha - beta, _flipped(room, abs(beta)), y, scores
    model = _restored_model(rest["model"], rest["kernel"], support, beta, vectors_of(support))
    facts = rest | dict(zip(BY_ROW, by_row, strict=True))
    facts |= {"certificate": Certificate(*rest["certificate"]), "model": model}
    return kind(**{f.name: facts[f.name] for f in fields(kind)})


def squeezed(lines: ArrayLike, dtype: DTypeLike = "<f8") -> bytes:
    """Lines of numbers, compressed without loss."""
    table = np.ascontiguousarray(lines, dtype)
    # Like bytes go together: all the exponents of a line, say. One pass of zlib shrinks a run of
    # zeros only a thousandfold, so there are two.
    planes = table[..., None].view(np.uint8).swapaxes(-1, -2)
    return zlib.compress(zlib.compress(planes.tobytes()))


def unsqueezed(data: bytes, dtype: DTypeLike = "<f8", lines: int = 1) -> NDArray[Any]:
    """The table that was squeezed, which had so many lines."""
    flat, size = (
        np.frombuffer(zlib.decompress(zlib.decompress(data)), np.uint8),
        np.dtype(dtype).itemsize,
    )
    return flat.reshape(lines, size, -1).swapaxes(1, 2).copy().view(dtype)[..., 0]


def _worth_saving(solution: Trained) -> tuple[Vector, Vector]:
    """The support vectors' `y` and `scores`, or NaN. All of them would double a narrow model."""
    support = solution.support
    scores, unsaved = solution.scores[support], np.full(len(support), np.nan)
    if isinstance(solution, Solution):
        return solution.y[support], scores
    if isinstance(solution, OneClassSolution):
        return unsaved, np.where(scores < 0, scores, unsaved)  # these name the outliers
    return unsaved, unsaved


def _shrunk_model(model: Model, beta: Vector, vectors: Rows) -> Any:
    """w and its origin are as long as a row, but all or nearly all their bits can be guessed."""
    if isinstance(model, Expansion):
        return model.large
    origin, moved = model.embedding.origin, bool(model.embedding.origin.any())
    w = _flipped(model.w, _guess_w(model.embedding, beta, vectors))
    return (
        moved,
        squeezed(_flipped(origin, middle(vectors) if moved else 0.0)),
        squeezed(w),
        model.constant,
    )


def _restored_model(
    saved: Any, kernel: Any, support: Indices, beta: Vector, vectors: Rows
) -> Model:
    if not isinstance(saved, tuple):
        centres = None if isinstance(kernel, Precomputed) else vectors
        return Expansion(kernel, centres, support, beta, saved)
    moved, origin, w, constant = saved
    embedding = Embedding(
        kernel, _flipped(unsqueezed(origin)[0], middle(vectors) if moved else 0.0)
    )
    return Hyperplane(
        embedding, _flipped(unsqueezed(w)[0], _guess_w(embedding, beta, vectors)), constant
    )


def _guess_w(embedding: Embedding, beta: Vector, vectors: Rows) -> ArrayLike:
    """Σ βₙzₙ for the linear kernel, added in order so that every machine gets the same bits."""
    if not traits_of(embedding.kernel).linear:
        return 0.0
    from scipy.sparse import coo_array

    Z = coo_array(embedding(vectors))
    return np.bincount(Z.col, Z.data * beta[Z.row], minlength=Z.shape[1])


def _flipped(values: Vector, guess: ArrayLike) -> Vector:
    """Zero bits wherever the guess is right. Flipping again gives the values back exactly."""
    bits, guessed = (np.asarray(each, np.float64).view(np.uint64) for each in (values, guess))
    return (bits ^ guessed).view(np.float64)
