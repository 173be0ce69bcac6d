"""Which methods are tried, in which order, until an answer is certified."""

from svmlib.kernels.sums import SMALL_ROWS
from svmlib.problem import Dual
from svmlib.solvers import sturdy
from svmlib.solvers.search import Answers, Search

FEW_FEATURES = 100
FEW_COLUMNS = 500  # with more, an easy linear problem takes SMO a tenth of the time
INTERIOR_FIRST = 700  # variables, beyond which it beats the compiled SMO on few features


def plan(search: Search, solver: str) -> Answers:
    """The answers to try. Each line runs only if the certificate has rejected all before it."""
    dual = search.dual
    if dual.is_twinned:
        yield from search.flat()
    if solver == "auto":
        yield from _quickest_first(search)
    elif solver in ("primal", "dual"):
        yield from search.clarabel(solver)
    else:
        if (dual.is_hard or dual.is_homogeneous) and has_few_features(dual):
            # SMO cannot tell a problem with no answer from slow progress. This raises if so.
            sturdy.from_scratch(dual, search.tol, search.progress)
        if solver == "smo":
            yield from search.plain_smo(patient=True)
            yield from search.active_set()
        else:
            yield from search.working_sets(effort=1)
            yield from search.offer()
            yield from search.persist()
    yield from search.offer()  # wherever SMO stalled


def _quickest_first(search: Search) -> Answers:
    """SMO is quick on easy problems and stalls on hard ones. The interior point is steady."""
    dual = search.dual
    few, compiled = has_few_features(dual), dual.sample.is_compiled
    large = compiled and len(dual) > (INTERIOR_FIRST if few else SMALL_ROWS)
    smo = search.working_sets if large else search.whole_smo if compiled else search.plain_smo

    if few and (large or dual.is_hard or not compiled):
        yield from search.interior()
        yield from smo()
    else:
        yield from smo()
        if sturdy.is_costly(dual):
            sturdy.rehearse(dual, search.tol)
            yield from search.working_sets(effort=1) if search.stalled else ()
            yield from search.persist()
        yield from search.interior()
    yield from search.persist()


def has_few_features(dual: Dual) -> bool:
    """Whether the features can be written out, and a Newton step on them is cheap."""
    sample = dual.sample
    if sample.embedding is None or not sturdy.has_features(sample):
        return False
    D = sample.embedding.dimension
    tall = sample.traits.linear and len(sample) >= 8 * D
    return D <= FEW_FEATURES or (tall and (D <= FEW_COLUMNS or dual.is_hard))
