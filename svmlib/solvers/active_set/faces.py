"""The linear algebra of the active-set method, from kernel values or from feature vectors.

A face is the set of β that hold a basis on its margins, while every other variable stays put.
"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from svmlib.arrays import EPSILON, Indices, Matrix, Vector, dense
from svmlib.problem import Dual
from svmlib.solvers.active_set.basis import Basis
from svmlib.solvers.linear_algebra import pivoted_cholesky, plainly_independent, positive_solver

REFINEMENTS = 3


@dataclass(frozen=True, eq=False)
class Values:
    """wᵀzᵥ for every variable, its rounding error, and w itself where it is written out."""

    values: Vector
    errors: Vector
    w: Vector | None = None


class Face(Protocol):
    def settle(self, beta: Vector) -> Vector:
        """The members' β that puts them all on their margins, ignoring the box."""

    def values(self, beta: Vector) -> Values:
        """The scores, without b, once β has settled."""

    def express(self, variable: int) -> tuple[Vector, float]:
        """The combination of members that best stands in for a variable, and the squared miss."""


class Space(Protocol):
    def face(self, basis: Basis) -> Face:
        """The face on which this basis is held."""

    def independent(self, candidates: Basis) -> Basis:
        """The anchors, and as many of the rest as are safely independent."""

    def cancels(self, beta: Vector) -> bool:
        """Whether Σ βᵥzᵥ is zero to within rounding."""

    def cost(self, size: int) -> float:
        """Roughly how many arithmetic operations a step takes with a basis of this size."""


def shortfalls(dual: Dual, beta: Vector) -> Vector:
    """What each group's sum lacks of its total."""
    return np.array(
        [total - beta[m].sum() for m, total in zip(dual.members, dual.totals, strict=True)]
    )


def edge_products(basis: Basis, K: Matrix) -> Matrix:
    """The inner products of the edges, given those of the members."""
    return basis.edges(basis.edges(K).T)


class KernelSpace:
    """Feature space, known through kernel values. `stored` keeps the Gram matrix."""

    def __init__(self, dual: Dual, stored: bool) -> None:
        self.dual, self.gram = dual, dual.sample.gram if stored else None

    def sums(self, variables: Indices, beta: Vector) -> tuple[Vector, Vector]:
        """wᵀzᵥ for these variables, with its rounding error."""
        return self.dual.sample.sums(self.dual.row_of[variables], self.dual.by_row(beta))

    def face(self, basis: Basis) -> Face:
        return KernelFace(self, basis)

    def independent(self, candidates: Basis) -> Basis:
        members = candidates.members
        products = edge_products(candidates, self.dual.block(members, members))
        floor = 256 * EPSILON * self.dual.diagonal[members].max()
        if plainly_independent(products, floor):
            return candidates
        _, pivots = pivoted_cholesky(products.__getitem__, products.diagonal(), floor, len(members))
        return candidates.of(np.r_[candidates.anchors, candidates.rest[pivots]])

    def cancels(self, beta: Vector) -> bool:
        support = np.flatnonzero(beta)
        terms = np.abs(beta) * np.sqrt(np.abs(self.dual.diagonal))
        noise = 32 * EPSILON * terms.sum() ** 2 + self.dual.sample.indefiniteness * (terms @ terms)
        return bool(beta[support] @ self.sums(support, beta)[0] <= noise)

    def cost(self, size: int) -> float:
        return size**3 + (30 if self.gram is not None else 150) * len(self.dual.sample) ** 2


class KernelFace:
    def __init__(self, space: KernelSpace, basis: Basis) -> None:
        self.space, self.basis, self.dual = space, basis, space.dual
        K = self.dual.block(basis.members, basis.members)
        self.solve = positive_solver(edge_products(basis, K))

    def settle(self, beta: Vector) -> Vector:
        beta, basis, members = beta.copy(), self.basis, self.basis.members
        beta[basis.anchors] += shortfalls(self.dual, beta)
        for _ in range(REFINEMENTS - 1):
            gradient = self.dual.target[members] - self.space.sums(members, beta)[0]
            beta[members] += basis.with_anchors(
                self.solve(basis.edges(gradient)), [0] * basis.count
            )
        return beta[members]

    def values(self, beta: Vector) -> Values:
        rows = np.arange(len(self.dual.sample))
        return Values(*map(self.dual.by_variable, self.space.sums(rows, beta)))

    def express(self, variable: int) -> tuple[Vector, float]:
        basis = self.basis
        larger = basis.of(np.append(basis.members, variable))
        K = self.dual.block(np.array([basis.anchors[larger.groups[-1]], variable]), larger.members)
        products = larger.edges(K[1] - K[0])
        weights = self.solve(products[:-1])
        miss = float(products[-1] - weights @ products[:-1])
        return basis.with_anchors(weights, basis.one_for(variable)), miss


class FeatureSpace:
    """Feature space with its vectors written out, which tolerates columns of any size."""

    def __init__(self, dual: Dual) -> None:
        self.dual, self.Z, self.sizes = dual, dual.features, abs(dual.features)

    def face(self, basis: Basis) -> Face:
        return FeatureFace(self, basis)

    def independent(self, candidates: Basis) -> Basis:
        candidates = candidates.of(candidates.members[: max(2**24 // self.Z.shape[1], 2)])
        points = dense(self.Z[candidates.members])
        # Independence does not depend on the columns' units, so judge it with all of them equal.
        edges = candidates.edges(points) / (np.abs(points).max(axis=0) + np.finfo(float).tiny)
        lengths = (edges**2).sum(axis=1)
        floor = 1e-13 * lengths.max(initial=0)
        if len(edges) <= edges.shape[1] and plainly_independent(edges @ edges.T, floor):
            return candidates
        _, pivots = pivoted_cholesky(lambda n: edges[n] @ edges.T, lengths, floor, edges.shape[1])
        return candidates.of(np.r_[candidates.anchors, candidates.rest[pivots]])

    def cancels(self, beta: Vector) -> bool:
        reach = dense(self.sizes[np.flatnonzero(beta)].max(axis=0)).ravel()
        noise = 8 * EPSILON * np.abs(beta).sum() * reach
        if self.dual.is_homogeneous:  # thousands of terms, and copies all round the same way
            noise += np.count_nonzero(beta) * EPSILON * (self.sizes.T @ np.abs(beta))
        return bool((np.abs(self.Z.T @ beta) <= noise).all())

    def cost(self, size: int) -> float:
        return 12 * self.Z.shape[1] * size**2 + 100 * (self.Z.size + 10 * len(self.dual))


class FeatureFace:
    def __init__(self, space: FeatureSpace, basis: Basis) -> None:
        self.space, self.basis, self.dual = space, basis, space.dual
        points = dense(space.Z[basis.members])
        self.anchors, self.edges = points[: basis.count], basis.edges(points)
        # With the largest features first, Householder QR is accurate in each feature's own units.
        order = np.argsort(-np.abs(self.edges).max(axis=0, initial=0))
        Q, R = np.linalg.qr(self.edges.T[order])
        self.Q, self.R_inverse = Q[np.argsort(order)], np.linalg.inv(R)

    def settle(self, beta: Vector) -> Vector:
        """The members' β, with w as a by-product.

        w = Σ βᵥzᵥ may cancel to far below its terms. So its part along the edges is taken from
        the margin equations alone, and only the part across them from the other variables' β.
        """
        fixed = beta.copy()
        fixed[self.basis.members] = 0
        totals = shortfalls(self.dual, fixed)
        weights, w = self._split(self.space.Z.T @ fixed + totals @ self.anchors)
        if len(self.edges) == len(w):
            w = np.zeros_like(w)
        rises = self.basis.edges(self.dual.target[self.basis.members])
        for _ in range(REFINEMENTS):
            along = self.R_inverse.T @ (rises - self.edges @ w)
            weights, w = weights - self.R_inverse @ along, w + self.Q @ along
        self.w = w
        return self.basis.with_anchors(-weights, totals)

    def values(self, beta: Vector) -> Values:
        w = self.w
        return Values(self.space.Z @ w, 2 * EPSILON * (self.space.sizes @ np.abs(w)), w)

    def express(self, variable: int) -> tuple[Vector, float]:
        edge = dense(self.space.Z[[variable]])[0] - self.anchors[self.dual.groups[variable]]
        weights, remainder = self._split(edge)
        noise = 4 * EPSILON * (np.abs(edge) + np.abs(weights) @ np.abs(self.edges))
        spanned = len(self.edges) == len(edge) or (np.abs(remainder) <= noise).all()
        miss = 0.0 if spanned else float(remainder @ remainder)
        return self.basis.with_anchors(weights, self.basis.one_for(variable)), miss

    def _split(self, vector: Vector) -> tuple[Vector, Vector]:
        """A vector as a combination of the edges plus a remainder perpendicular to them."""
        weights = np.zeros(len(self.edges))
        for _ in range(REFINEMENTS):
            along = self.Q.T @ vector
            weights, vector = weights + self.R_inverse @ along, vector - self.Q @ along
        return weights, vector
