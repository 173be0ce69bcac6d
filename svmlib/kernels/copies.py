"""Finding repeated rows. Counts and categories repeat often, and a copy needs no kernel values."""

import numpy as np

from svmlib.arrays import Indices, Rows, batches, is_sparse

FEW_COPIES = 0.04  # a smaller share of the rows saves less than it costs to find them


def first_copies(X: Rows) -> Indices:
    """For each row, an equal one that stands for it: itself, unless an earlier copy was found."""
    first = np.arange(X.shape[0])
    with np.errstate(all="ignore"):
        # Rows with equal fingerprints are compared in full below.
        weights = np.cos(np.arange(X.shape[1]))
        fingerprints = X @ weights if is_sparse(X) else np.einsum("nd,d->n", X, weights)
    ranked = np.sort(fingerprints)
    starts = np.flatnonzero(np.concatenate([[True], ranked[1:] != ranked[:-1]]))
    if len(starts) > (1 - FEW_COPIES) * len(first):
        return first
    order = np.argsort(fingerprints)
    first[order] = np.minimum.reduceat(order, starts).repeat(np.diff(starts, append=len(order)))
    copies = np.flatnonzero(first != np.arange(len(first)))
    for run in batches(len(copies), 1 if is_sparse(X) else X.shape[1]):
        rows = copies[run]
        unequal = rows[(X[rows] != X[first[rows]]).nonzero()[0]]
        first[unequal] = unequal
    return first
