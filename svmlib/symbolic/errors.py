"""What the checker raises."""

from collections.abc import Sequence
from typing import Literal

import sympy as sp

from svmlib.symbolic.typeset import Formula
from svmlib.terminal import legible

Verdict = Literal["false", "undecided"]
Part = str | Formula


class DerivationError(Exception):
    """A step was not proved.

    `verdict` is "false" when `counterexample` holds values that meet every hypothesis and break
    the step, and "undecided" otherwise. `remainder` is what is left of lhs − rhs. `parts`
    are the message's words and formulas, for a page to typeset.
    """

    def __init__(
        self,
        message: str | Sequence[Part],
        verdict: Verdict = "undecided",
        remainder: sp.Expr | None = None,
    ) -> None:
        self.parts = (message,) if isinstance(message, str) else tuple(message)
        super().__init__(legible("".join(p if isinstance(p, str) else p.text for p in self.parts)))
        self.verdict = verdict
        self.remainder = remainder
        self.counterexample: dict[str, sp.Expr] | None = None


class OutOfReach(DerivationError):
    """The checker has no rule for an expression, or has used up its allowance of work."""
