"""Hold typed formulas against what they are tied to, and say how firmly each then stands."""

from dataclasses import dataclass, field, replace
from difflib import get_close_matches

from .clauses import Claim, Clauses, claims_in, clauses_of, split
from .evidence import Evidence, Record, Shown, weakest
from .latex import Mark, Mismatch, Row, read, written

SENSES = {"min": "min", "minimise": "min", "max": "max", "maximise": "max"}


@dataclass(frozen=True)
class Finding:
    standing: str
    anchor: str = ""  # of the derivation that concludes the formula, or that first uses it
    source: str = ""  # of a quoted formula
    argued: bool = False  # a quoted formula whose source is the book's own argument in words


def _argued(shown: Shown) -> Finding:
    source = "a step of the derivation that this links to is argued in words"
    return Finding("quoted", shown.anchor, source, argued=True)


@dataclass(eq=False)
class Offer:
    """One thing that a formula may say. It must say something of each tied item."""

    claim: Claim
    finding: Finding | None  # None for a premise, which may stand beside a result as its condition
    item: str
    shown: Shown


@dataclass
class Tie:
    offers: list[Offer] = field(default_factory=list)
    program: Record | None = None

    def add_derivation(self, shown: Shown) -> None:
        item = f"the derivation {shown.title!r}"
        for claim, standing in shown.results:
            finding = _argued(shown) if standing == "quoted" else Finding(standing, shown.anchor)
            self.offers.append(Offer(claim, finding, item, shown))
            if claim == Claim(shown.sides[0], "=", shown.sides[-1]):  # a value that was worked out
                self.offers.append(Offer(Claim(claim.right), finding, item, shown))
        self.offers += [Offer(claim, None, item, shown) for claim in shown.premises]

    def add_object(self, latex: str, evidence: Evidence) -> None:
        claim, user = evidence.user_of(latex)
        argued = any(kind == "quoted" and claim.says(result) for result, kind in user.results)
        finding = _argued(user) if argued else Finding("definition", user.anchor)
        # Objects come first: they are what the author named, where a premise says the same.
        self.offers.insert(0, Offer(claim, finding, str(claim), user))

    def add_program(self, program: Record, evidence: Evidence) -> None:
        self.program = program
        for latex in [*program["subject_to"], program["objective"]]:
            self.add_object(latex, evidence)
        objective = self.offers[0]
        if objective.claim.relation:  # a defined name, which may also be given by its value alone
            self.offers.append(replace(objective, claim=Claim(objective.claim.right)))

    def add_derived(self, item: Record, evidence: Evidence) -> None:
        """Its derivation must use the objective, or else the first object, and argue nothing."""
        shown, first, own = evidence.titled(item["by"]), item["derived"][0], Tie()
        for each in item["derived"]:
            own.add(each, evidence)
        (subject,) = claims_in(first.get("objective") or first["object"])
        if not shown.uses(subject):
            raise Mismatch(f"the derivation {shown.title!r} does not use\n    {subject}")
        argued = any(standing == "quoted" for _, standing in shown.results)
        finding = _argued(shown) if argued else Finding("derived", shown.anchor)
        self.program = own.program or self.program
        for offer in own.offers:
            is_held = offer.finding and offer.finding.standing == "definition"
            self.offers.append(replace(offer, finding=finding) if is_held else offer)

    def add(self, item: Record, evidence: Evidence) -> None:
        if "derivation" in item:
            self.add_derivation(evidence.titled(item["derivation"]))
        elif "object" in item:
            self.add_object(item["object"], evidence)
        elif "derived" in item:
            self.add_derived(item, evidence)
        else:
            self.add_program(item, evidence)

    def offer_for(self, claim: Claim) -> Offer:
        matching = [offer for offer in self.offers if claim.says(offer.claim)]
        if not matching:
            nearest = get_close_matches(str(claim), [str(o.claim) for o in self.offers], cutoff=0)
            raise Mismatch(
                "\n    ".join([f"it says\n    {claim}\n  but the nearest are", *nearest])
            )
        return next((offer for offer in matching if offer.finding), matching[0])


def _without_sense(row: Row, program: Record) -> Row:
    """The problem after its "min over w, b", once that is found to be right."""
    head = row[0] if row else Mark("nothing")
    typed = set(split(head.below, {","})[0])
    if SENSES.get(head.word) != program["sense"] or typed != set(map(read, program["over"])):
        over = ", ".join(program["over"])
        raise Mismatch(f"it opens with {head}, but the problem is {program['sense']} over {over}")
    return row[1:]


def _check_indices(clauses: Clauses, evidence: Evidence) -> None:
    marks = [mark for claim in clauses.claims for mark in claim.marks]
    letters = [Mark(mark.symbol, mark.inside, primes=mark.primes) for mark in marks]
    summed = [mark.below[0] for mark in marks if mark.symbol == r"\sum" and mark.below]
    for name in clauses.quantified:
        if name not in letters or letters.count(name) == summed.count(name):
            raise Mismatch(f'it says "for all {name}", but has no {name}')
    for index, first, last in clauses.ranges:
        if (index, first, last) not in evidence.ranges or index[0] not in letters:
            span = f"{written(index)} from {written(first)} to {written(last)}"
            raise Mismatch(f"it runs {span}, which is not the range of one of its indices")


def _check_conditions(clauses: Clauses, tie: Tie) -> None:
    """Neither a converse nor a "for all" may claim more than the derivation did."""
    for claim, condition in clauses.conditional:
        offer = tie.offer_for(claim)
        proved = any(claim.says(result) for result, _ in offer.shown.results)
        if not (proved and any(map(condition.says, offer.shown.premises))):
            raise Mismatch(f"no derivation tied to it shows\n    {claim}\n  from\n    {condition}")
    every = {*clauses.quantified, *(index[0] for index, _, _ in clauses.ranges)}
    conditions = [condition for _, condition in clauses.conditional]
    for claim in (claim for claim in clauses.claims if claim not in conditions):
        stated = [condition for each, condition in clauses.conditional if each == claim]
        for hypothesis, singled_out in tie.offer_for(claim).shown.restrictions:
            letters = every & singled_out & (claim.letters - claim.bound)
            if letters and not any(each.says(hypothesis) for each in stated):
                name = min(map(str, letters))
                raise Mismatch(f'it says "for all {name}", but assumes\n    {hypothesis}')


def _offers_taken(latex: str, tie: Tie, evidence: Evidence) -> list[Offer]:
    row = read(latex)
    clauses = clauses_of(_without_sense(row, tie.program) if tie.program else row)
    _check_indices(clauses, evidence)
    _check_conditions(clauses, tie)
    return [tie.offer_for(claim) for claim in clauses.claims]


def _finding(taken: list[Offer]) -> Finding:
    findings = [offer.finding for offer in taken if offer.finding]
    if not findings:
        raise Mismatch("it repeats a derivation's premise: tie it to that term or statement")
    standing = weakest([finding.standing for finding in findings])
    return next(finding for finding in findings if finding.standing == standing)


def hold(formulas: list[list[str]], items: list[Record], evidence: Evidence) -> list[Finding]:
    """A finding for each formula under one label. A formula is one display, or a list's entries."""
    if sources := [item["quoted"] for item in items if "quoted" in item]:
        argued = all(item.get("argued", True) for item in items)
        return [Finding("quoted", source="; ".join(sources), argued=argued)] * len(formulas)
    tie = Tie()
    for item in items:
        tie.add(item, evidence)
    taken = [
        [offer for latex in parts for offer in _offers_taken(latex, tie, evidence)]
        for parts in formulas
    ]
    said = {offer.item for offers in taken for offer in offers if offer.finding}
    if unsaid := [offer.item for offer in tie.offers if offer.item not in said]:
        raise Mismatch(f"it is tied to something that it does not state:\n    {unsaid[0]}")
    return [_finding(offers) for offers in taken]
