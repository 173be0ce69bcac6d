"""Follow the plan for a dual, and return only what the certificate accepts."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from svmlib.certificate import Certificate, Findings, assess, examine, model_of
from svmlib.errors import ConvergenceError
from svmlib.formulations.optimum import Optimum
from svmlib.inputs import as_count, as_number
from svmlib.kernels import compiling
from svmlib.kernels.models import Expansion
from svmlib.kernels.sums import SMALL_ROWS
from svmlib.problem import MERCER_ROWS, Dual
from svmlib.solvers.exact import exact_kernel, fractions, solve_exact
from svmlib.solvers.limits import require_suitable
from svmlib.solvers.lookout import LostInRounding
from svmlib.solvers.plan import plan
from svmlib.solvers.progress import OutOfSteps, Progress
from svmlib.solvers.search import Answers, Search
from svmlib.solvers.separability import refuse_contradictions

# The most that mending a rounded Gram matrix may move a score, in units.
MOST_KERNEL_DOUBT = 0.05


def for_solver(solver: str, checked: Any, given: Any = None) -> Any:
    """The checked floats or, for the exact solver, the caller's own numbers as fractions."""
    if solver != "exact" or np.isinf(checked).any():
        return checked
    return fractions(checked if given is None else given).reshape(np.shape(checked))[()]


def checked_limits(tol: float, max_steps: int | None) -> float:
    """The most steps allowed, once both arguments are known to be sound."""
    if not as_number(tol, "tol") < 1:
        raise ValueError(f"tol must be below 1, the size of the margin itself, not {tol!r}.")
    return math.inf if max_steps is None else as_count(max_steps, "max_steps", least=0)


def optimise(
    dual: Dual, solver: str, tol: float, max_steps: int | None = None, X: Any = None
) -> Optimum:
    """The certified optimum. The exact solver reads the points from X, as the caller gave it."""
    kept = dual.weighted_rows
    active = dual if len(kept) == len(dual.sample) else dual.take(kept)
    progress = Progress(checked_limits(tol, max_steps))
    require_suitable(solver, active.sample)
    _ = active.sample.diagonal, active.sample.indefiniteness  # each raises if it is no kernel
    if solver == "exact":
        return _in_fractions(dual, active, X, progress)
    if active.is_hard:
        refuse_contradictions(active)
    compiling.note(compiling.seconds_in_numpy(min(len(active.sample), SMALL_ROWS)))
    search, failed = Search(active, tol, progress), []
    with np.errstate(all="ignore"):  # whatever overflows fails the certificate
        for answer in _answers(search, solver):
            findings = examine(active, *answer, tol)
            if findings.certificate.holds(tol):
                _require_convexity(active, findings)
                findings = _without_noise(active, findings, tol)
                findings = findings if active is dual else _on_all_rows(dual, findings)
                return Optimum(dual, findings, search.name, progress.steps)
            failed.append(findings.certificate)
    raise ConvergenceError(_explain(active, solver, tol, failed))


def _answers(search: Search, solver: str) -> Answers:
    try:
        yield from plan(search, solver)
    except LostInRounding as lost:
        yield from search.offer()  # a small problem may yet be polished from where SMO stalled
        raise ConvergenceError(_explain(search.dual, solver, search.tol, [], lost.doubt)) from None
    except OutOfSteps:
        # The steps may have run out only in refining an α that is already good enough.
        yield from search.offer(polish=False)
        raise


def _in_fractions(dual: Dual, active: Dual, X: Any, progress: Progress) -> Optimum:
    sample, kept = dual.sample, dual.weighted_rows
    points = fractions(X) if sample.width else sample.X
    gram = fractions(exact_kernel(sample.kernel, points, points))
    alpha = fractions(np.zeros(len(dual)))
    alpha[dual.upper > 0] = solve_exact(active, gram[np.ix_(kept, kept)], progress)
    beta = dual.by_row(dual.signs * alpha)
    values = gram @ beta
    certificate, intervals, _ = assess(dual, alpha, dual.by_variable(values), beta @ values)
    if certificate.violation or certificate.gap:
        raise ConvergenceError(f'The exact answer failed its {certificate}. Use solver="auto".')
    model = model_of(sample, beta.astype(float))
    findings = Findings(alpha, model, values, intervals, beta @ values, certificate)
    return Optimum(dual, findings, "exact", progress.steps, points)


def _require_convexity(dual: Dual, findings: Findings) -> None:
    """A KKT point is the optimum only if the kernel is valid, or too nearly so to matter."""
    sample = dual.sample
    if sample.traits.valid:
        return
    defect, sizes = sample.indefiniteness, abs(dual.by_row(dual.signs * findings.alpha))
    if len(sample) > MERCER_ROWS and sizes.any():  # blocks were tested; now the rows that matter
        largest = np.argsort(-sizes)[: min(MERCER_ROWS, np.count_nonzero(sizes))]
        defect = max(defect, sample.take(largest).indefiniteness)
    doubt = defect * float((sizes * sample.diagonal).max()) / findings.certificate.unit
    if doubt > MOST_KERNEL_DOUBT:
        raise ConvergenceError(
            f"The Gram matrix is slightly indefinite (by about {defect:.0e} of its diagonal), "
            f"which here could move a score by {doubt:.2g} margins. Compute the kernel in float64 "
            f"from scaled features, or {dual.remedy}."
        )


def _without_noise(dual: Dual, findings: Findings, tol: float) -> Findings:
    """Where the terms of w cancel to rounding, report w = 0 and not a vast margin."""
    noise = (findings.certificate.rounding + 1e-12) * findings.certificate.unit
    if np.ptp(findings.values) > noise:
        return findings
    size = findings.alpha @ np.sqrt(np.abs(dual.diagonal))
    if findings.norm_squared > 1e-15 * size**2:
        return findings
    if isinstance(findings.model, Expansion):
        return replace(findings, norm_squared=0.0)
    flat = examine(dual, findings.alpha, np.zeros_like(findings.model.w))
    return flat if flat.certificate.holds(tol) else findings


def _on_all_rows(dual: Dual, findings: Findings) -> Findings:
    """Put the findings on the weighted rows back among all the caller's rows."""
    kept, model = dual.weighted_rows, findings.model
    if isinstance(model, Expansion):
        model = replace(model, columns=kept[model.columns])
    weightless = np.flatnonzero(dual.upper[: len(dual.sample)] == 0)
    alpha, values = np.zeros(len(dual)), np.zeros(len(dual.sample))
    alpha[dual.upper > 0], values[kept] = findings.alpha, findings.values
    values[weightless] = model.evaluate(dual.X[weightless])[0]
    return replace(findings, alpha=alpha, model=model, values=values)


def _explain(
    dual: Dual, solver: str, tol: float, failed: list[Certificate], doubt: float = 0.0
) -> str:
    remedy = f"Scale the features to about unit size, or {dual.remedy}"
    if dual.sample.traits.separating:
        remedy = f"Raise gamma, or {dual.remedy}"
    if solver != "auto":
        remedy = f'Use solver="auto". {remedy}'
    finite = [c for c in failed if np.isfinite(c.violation + c.rounding + c.drift)]
    best = min(finite, key=lambda c: c.violation + c.rounding, default=None)
    if best and best.violation + best.rounding < 1 and best.drift <= tol:
        remedy += f"; or accept tol={min(2 * (best.violation + best.rounding), 0.9):.1g}"
    if 0 < doubt < 0.05:
        remedy += f"; or accept tol={10 * doubt:.1g}"
    if best and max(best.rounding, best.drift) > tol / 4:
        doubt = max(best.violation + best.rounding, best.drift)
    if doubt:
        return (
            f"float64 cannot certify this problem to tol={tol:g}: its scores are small differences "
            f"of huge terms, and rounding leaves a doubt of {doubt:.1e}. {remedy}."
        )
    if best is None:
        return f"The solver found no answer: the problem is too ill-conditioned for it. {remedy}."
    return (
        f"The solver stalled at a KKT violation of {best.violation:.2g}, above tol={tol:g}: "
        f"the problem is too ill-conditioned for its size. {remedy}."
    )
