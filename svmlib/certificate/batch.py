"""The certificates of many small classifiers at once, such as all pairs of some classes."""

import numpy as np

from svmlib.arrays import EPSILON, Vector
from svmlib.kernels.sums import value_roundings
from svmlib.problem import Sample
from svmlib.problem.batch import Batch


def examine_batch(sample: Sample, batch: Batch, beta: Vector) -> tuple[dict[str, Vector], Vector]:
    """What `examine` finds for each soft-margin classifier, and each variable's score."""
    values, mass, roundings = _kernel_sums(sample, batch, beta)
    gradient, alpha = batch.target - values, abs(beta)
    least = batch.each(np.maximum, np.where(beta < batch.high, gradient, -np.inf))
    greatest = batch.each(np.minimum, np.where(beta > batch.low, gradient, np.inf))
    b = (least + greatest) / 2
    intercepts = b.repeat(batch.sizes)
    outside = batch.each(np.maximum, np.maximum(batch.low - beta, beta - batch.high))
    total, norm_squared = batch.each(np.add, alpha), batch.each(np.add, beta * values)
    stray = np.maximum(abs(batch.each(np.add, beta)), outside) / total
    slack = np.maximum(batch.target * (gradient - intercepts), 0)
    found = {
        "least_b": np.minimum(least, b),
        "greatest_b": np.maximum(greatest, b),
        "norm_squared": norm_squared,
        "spread": batch.each(np.maximum, values) - batch.each(np.minimum, values),
        "primal": norm_squared / 2 + batch.each(np.add, (batch.high - batch.low) * slack),
        "dual": total - norm_squared / 2,
        "violation": np.maximum(least - greatest, stray),
        "rounding": 2 * EPSILON * (roundings + batch.sizes) * mass,
        "infeasibility": stray,
        "noise": EPSILON * mass,  # the likely rounding, where the above is the worst case
    }
    return found, values + intercepts


def _kernel_sums(sample: Sample, batch: Batch, beta: Vector) -> tuple[Vector, Vector, float]:
    """Each variable's kernel sum, each problem's bound on Σ|βK|, and the roundings in one K."""
    from svmlib.kernels.compiled.batch_sums import from_points, from_table
    from svmlib.kernels.compiled.layout import formula_of

    terms, formula = (batch.starts, batch.rows, beta), formula_of(sample.kernel, sample.width)
    if formula is None:
        K = sample.kernel_matrix.T
        mass = batch.each(np.add, abs(beta) * abs(K).max(axis=1)[batch.rows])
        return from_table(K, *terms), mass, 0
    values = (
        from_table(sample.gram, *terms)
        if sample.has_gram
        else from_points(formula, sample.points, *terms)
    )
    sizes = np.sqrt(sample.diagonal)[batch.rows]
    mass = batch.each(np.add, abs(beta) * sizes) * batch.each(np.maximum, sizes)
    return values, mass, value_roundings(sample.kernel, sample.points)
