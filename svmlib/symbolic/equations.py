"""Say which checked objects a page's typed equations stand for. See docs/equations.md."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from svmlib.symbolic.notes import NoteKind
from svmlib.symbolic.terms import Statement, Term, statement, term

MEDIA_TYPE = "application/vnd.svmlib.ties+json"


@dataclass(frozen=True, eq=False)
class Program:
    """An optimisation problem. `sense` is "min" or "max"."""

    sense: str
    objective: Term
    over: list[Term]
    subject_to: list[Statement]


@dataclass(frozen=True)
class Quotation:
    source: str
    argued: bool


@dataclass(frozen=True, eq=False)
class Derived:
    objects: list[Term | Statement | Program]
    by: str


Item = str | Term | Statement | Program | Quotation | Derived


def _listed(things: Any) -> list[Any]:
    return list(things) if isinstance(things, (list, tuple)) else [things]


def _program(sense: str, objective: Any, over: Any, subject_to: Any) -> Program:
    constraints = [statement(each) for each in _listed(subject_to)]
    return Program(sense, term(objective), [term(each) for each in _listed(over)], constraints)


def minimise(objective: Any, over: Any, subject_to: Any = ()) -> Program:
    return _program("min", objective, over, subject_to)


def maximise(objective: Any, over: Any, subject_to: Any = ()) -> Program:
    return _program("max", objective, over, subject_to)


def quoted(source: str, *, argued: bool = False) -> Quotation:
    """An equation that the checker does not touch: name its source, or where it is `argued`."""
    if not source.strip():
        raise ValueError("A quoted equation needs its source.")
    return Quotation(source, argued)


def derived(objects: Any, by: str) -> Derived:
    """What the text arrives at, such as a dual problem, with the title of its checked part."""
    return Derived(_listed(objects), by)


def _spelt_out(item: Term | Statement) -> str:
    """The item's formula. A defined name stands for its whole definition."""
    name = item.formula.latex
    definitions = (note.formula.latex for note in item.notes if note.kind is NoteKind.DEFINITION)
    return next((each for each in definitions if each.startswith(f"{name} = ")), name)


def _record(item: Item) -> dict[str, Any]:
    match item:
        case str():
            return {"derivation": item}
        case Quotation():
            return {"quoted": item.source, "argued": item.argued}
        case Derived():
            return {"derived": [_record(each) for each in item.objects], "by": item.by}
        case Program():
            return {
                "sense": item.sense,
                "over": [variable.formula.latex for variable in item.over],
                "objective": _spelt_out(item.objective),
                "subject_to": [constraint.formula.latex for constraint in item.subject_to],
            }
        case Term() | Statement():
            return {"object": _spelt_out(item)}
    raise TypeError(
        "An equation is tied to a derivation's title, a term, a statement, minimise(…), "
        f"maximise(…), derived(…) or quoted(…), not to {item!r}."
    )


def _parts(item: Item) -> list[Term | Statement]:
    if isinstance(item, Derived):
        return [part for each in item.objects for part in _parts(each)]
    if isinstance(item, Program):
        return [item.objective, *item.subject_to]
    return [item] if isinstance(item, (Term, Statement)) else []


class Ties:
    """As a cell's output, this tells the build what to hold each equation against."""

    def __init__(self, ties: Mapping[str, Item | list[Item]]) -> None:
        items = {label: _listed(tied) for label, tied in ties.items()}
        self.records = {label: [_record(item) for item in tied] for label, tied in items.items()}
        parts = [part for tied in items.values() for item in tied for part in _parts(item)]
        self.ranges = sorted(
            {
                (note.formula.latex, *(end.latex for end in note.meaning))
                for part in parts
                for note in part.notes
                if note.kind is NoteKind.LIMITS
            }
        )

    def __repr__(self) -> str:
        return f"The book's build holds {len(self.records)} formulas against these objects."

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return {MEDIA_TYPE: {"ties": self.records, "ranges": self.ranges}}


def tie(ties: Mapping[str, Item | list[Item]]) -> Ties:
    """Tie each label, of an equation or of a theorem's box, to one item or to a list of them."""
    return Ties(ties)
