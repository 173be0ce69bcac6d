"""From a squared distance or an inner product to a kernel value, many at a time."""

import math
from typing import NamedTuple

from svmlib.kernels.compiled.lanes import (
    Lanes,
    if_greater,
    inlined,
    is_double,
    shift_bits_left,
    spread,
)


class CompiledKernel(NamedTuple):
    """exp(−γ‖x − z‖²) if `gaussian`, and otherwise (ζ + γ xᵀz)^degree."""

    gaussian: bool
    gamma: float
    zeta: float = 0.0
    degree: int = 1


_LOG2_E = math.log2(math.e)
# Polynomials for 2ʳ on |r| ≤ ½, highest power first, from Chebyshev fits to (2ʳ − 1)/r.
# Their relative errors are under 3·10⁻⁷ and 2·10⁻¹⁷.
_SHORT_FIT = (
    0.0013381302537320797,
    0.009666368515385448,
    0.05550381013796457,
    0.2402234903802036,
    0.6931471805599453,
    1.0,
)
_LONG_FIT = (
    4.4549605981865186e-10,
    7.072585949269223e-09,
    1.0178062445845774e-07,
    1.321544258792169e-06,
    1.525273382983612e-05,
    0.0001540353044173605,
    0.0013333558146416936,
    0.009618129107606888,
    0.0555041086648216,
    0.24022650695910097,
    0.6931471805599453,
    1.0,
)


@inlined
def kernel_value(formula: CompiledKernel, measure: Lanes) -> Lanes:
    """K, given ‖x − z‖² for a Gaussian kernel or xᵀz for a polynomial one."""
    if formula.gaussian:
        t = measure * (-formula.gamma * _LOG2_E)
        if is_double(t):
            return _power_of_two(t, _LONG_FIT, 52, 1023.0)
        return _power_of_two(t, _SHORT_FIT, 23, 127.0)
    base = measure * formula.gamma + formula.zeta
    value = base
    for _ in range(formula.degree - 1):
        value = value * base
    return value


@inlined
def _power_of_two(t: Lanes, fit: tuple[float, ...], mantissa_bits: int, bias: float) -> Lanes:
    """2ᵗ for t ≤ 0, as 2ⁿ · 2ʳ with n whole and |r| ≤ ½. NaN gives zero."""
    # Adding this rounds t to n and leaves n + bias, the exponent field of 2ⁿ, in the lowest bits.
    rounder = 1.5 * (1 << mantissa_bits) + bias
    # An empty exponent field reads as zero. Going there early avoids slow subnormal numbers.
    t = if_greater(t, 30 - bias, t, -bias)
    rounded = t + rounder
    r = t - (rounded - rounder)
    value = spread(fit[0], t)
    for k in range(1, len(fit)):
        value = value * r + fit[k]
    return value * shift_bits_left(rounded, mantissa_bits)
