"""What the derivations displayed on one page establish, and what they rest on."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from ..derivations import Record
from .clauses import Claim, Range, claims_in, clauses_of, split
from .latex import RELATIONS, SIGNS, Mark, Mismatch, Row, read, rows_within, same

STRONGEST_FIRST = ["proved", "checked", "derived", "definition", "quoted"]


def weakest(standings: list[str]) -> str:
    return max(standings, key=STRONGEST_FIRST.index)


@dataclass
class Shown:
    """One derivation. A result is any stretch of its chain, with that stretch's standing."""

    title: str
    anchor: str
    definitions: list[Claim]
    hypotheses: list[Claim]
    results: list[tuple[Claim, str]]
    sides: list[Row]
    ranges: list[Range]
    restrictions: list[tuple[Claim, set[Mark]]]  # each hypothesis, and the letters it singles out

    @property
    def premises(self) -> list[Claim]:
        return self.definitions + self.hypotheses

    def rows(self) -> Iterator[Row]:
        for side in [*self.sides, *(s for each in self.premises for s in (each.left, each.right))]:
            yield from rows_within(side)

    def uses(self, claim: Claim) -> bool:
        """A relation is assumed or reached here; an expression is a whole run of terms."""
        if claim.relation:
            return any(map(claim.says, self.premises + [result for result, _ in self.results]))
        return any(same(claim.left, run) for row in self.rows() for run in _runs_of_terms(row))


def _runs_of_terms(row: Row) -> Iterator[Row]:
    cuts = [at for at, mark in enumerate(row) if mark.symbol in SIGNS | {","}]
    for start, end in combinations([-1, *cuts, len(row)], 2):
        subtracted = start >= 0 and row[start].symbol == "-"
        if subtracted:
            yield row[start:end]
        if not (subtracted and any(start < cut < end for cut in cuts)):  # a − b + c has no b + c
            yield row[start + 1 : end]


def _between_ends(relations: list[str]) -> str:
    return min((each for each in relations if each != "="), key=len, default="=")


def _shown(record: Record, argued: list[Claim]) -> Shown:
    preamble = {
        word: [clauses_of(read(" ".join(pieces))) for pieces in formulas]
        for word, formulas in record["preamble"].items()
    }
    definitions = [claim for each in preamble.pop("With", []) for claim in each.claims]
    conditions = [each for formulas in preamble.values() for each in formulas]
    hypotheses = [claim for each in conditions for claim in each.claims]
    chain = " ".join(piece for step in record["steps"] for piece in step["pieces"])
    sides, relations = split(read(chain), RELATIONS)
    kinds = [step["standing"].split()[0].replace("argued", "quoted") for step in record["steps"]]
    # What follows from a statement that was only argued is no firmer than that statement.
    borrowed = ["quoted" for each in hypotheses if any(map(each.says, argued))]
    results = []
    for start, end in combinations(range(len(sides)), 2):
        claim = Claim(sides[start], _between_ends(relations[start:end]), sides[end])
        if not any(map(claim.says, definitions + hypotheses)):  # to repeat a premise proves nothing
            results.append((claim, weakest(kinds[start:end] + borrowed)))
    ranges = [span for each in conditions for span in each.ranges]
    restrictions = [
        (claim, claim.letters - claim.bound - set(each.quantified))
        for each in conditions
        for claim in each.claims
    ]
    title, anchor = record["title"], record["anchor"]
    return Shown(title, anchor, definitions, hypotheses, results, sides, ranges, restrictions)


class Evidence:
    def __init__(self, derivations: list[Record], ranges: list[list[str]]) -> None:
        self.shown: list[Shown] = []
        for record in derivations:
            results = [result for each in self.shown for result in each.results]
            self.shown.append(_shown(record, [c for c, kind in results if kind == "quoted"]))
        self.ranges = {(read(index), read(first), read(last)) for index, first, last in ranges}
        for each in self.shown:
            self.ranges.update(each.ranges)
            for mark in (mark for row in each.rows() for mark in row if mark.symbol == r"\sum"):
                index, *first = split(mark.below, {"="})[0]
                self.ranges.update((index, start, mark.above) for start in first)

    def titled(self, title: str) -> Shown:
        found = [each for each in self.shown if each.title == title]
        if len(found) != 1:
            raise Mismatch(f"{len(found)} derivations on this page have the title {title!r}")
        return found[0]

    def user_of(self, latex: str) -> tuple[Claim, Shown]:
        """An object, and the first derivation to use it."""
        (claim,) = claims_in(latex)
        for each in self.shown:
            if each.uses(claim):
                return claim, each
        raise Mismatch(f"no derivation displayed on this page uses\n    {claim}")
