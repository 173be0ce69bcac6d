"""The class at a glance: a page, and a digest for the terminal."""

from collections import Counter
from dataclasses import dataclass
from statistics import mean, median

from svmlib.exercises.assignment import Assignment
from svmlib.exercises.verdict import Status, Verdict
from svmlib.grading.classroom.hand_marks import FILE as HAND_MARKS
from svmlib.grading.classroom.outgoing import pages
from svmlib.grading.classroom.rows import Row
from svmlib.grading.classroom.same_work import Group

LINES_IN_TERMINAL = 20


@dataclass(frozen=True)
class Tally:
    """How the class did on one exercise."""

    verdicts: list[Verdict]

    @property
    def label(self) -> str:
        return f"{self.verdicts[0].number} {self.verdicts[0].title}"

    @property
    def share_earned(self) -> float:
        return mean(float(verdict.earned / verdict.possible) for verdict in self.verdicts)

    @property
    def counts(self) -> dict[Status, int]:
        return {status: sum(v.status is status for v in self.verdicts) for status in Status}

    @property
    def missed(self) -> int:
        return len(self.verdicts) - self.counts[Status.PASSED]

    @property
    def commonest_feedback(self) -> list[tuple[str, int]]:
        messages = Counter(
            message.partition("\n")[0]
            for verdict in self.verdicts
            for message in sorted({p.message for p in verdict.parts if p.status is Status.WRONG})
        )
        return messages.most_common(3)


@dataclass(frozen=True)
class Summary:
    assignment: Assignment
    rows: list[Row]
    same_work: list[Group]

    @property
    def tallies(self) -> list[Tally]:
        """For the chapters that anybody handed in, the most missed first."""
        handed_in = {chapter for row in self.rows for chapter in row.submission.answers}
        tallies = [
            Tally(
                [verdict for row in self.rows if (verdict := row.marks[place].verdict) is not None]
            )
            for place, exercise in enumerate(self.assignment.exercises)
            if exercise.chapter in handed_in
        ]
        return sorted((t for t in tallies if t.verdicts), key=lambda tally: tally.share_earned)

    @property
    def overview(self) -> str:
        received = [row for row in self.rows if row.submission.attempts]
        totals = [float(row.total) for row in self.rows if row.total is not None]
        sentences = [f"{len(received)} handed in"]
        sentences[0] += f", of {len(self.rows)}." if len(received) < len(self.rows) else "."
        if totals:
            sentences.append(
                f"Out of {self.assignment.points} points, the mean is {mean(totals):.1f} and the "
                f"median {median(totals):g}."
            )
        if undecided := sum(row.total is None for row in received):
            have = "has" if undecided == 1 else "have"
            sentences.append(
                f"Of those handed in, {undecided} {have} no total yet: see {HAND_MARKS}."
            )
        return " ".join(sentences)

    def page(self, links: list[str], about: list[str]) -> bytes:
        linked = sorted(zip(self.rows, links, strict=True), key=lambda pair: _urgency(pair[0]))
        return pages.render(
            "summary.html", summary=self, assignment=self.assignment, linked=linked, about=about
        )

    def digest(self) -> list[str]:
        missed = [
            f"{t.label}: {t.missed} of {len(t.verdicts)}" for t in self.tallies[:3] if t.missed
        ]
        same = [
            f"{', '.join(group.exercises)}: {'; '.join(s.name for s in group.submissions[:5])}"
            + f" and {len(group.submissions) - 5} more" * (len(group.submissions) > 5)
            for group in self.same_work
        ]
        return [
            self.overview,
            *_listed("Most missed:", missed),
            *_listed("To look at:", self._notes()),
            *_listed("The same work, for you to judge:", same),
        ]

    def _notes(self) -> list[str]:
        """A note that many students have is given once."""
        counts = Counter(note for row in self.rows for note in row.all_notes)
        common = [note for note, students in counts.items() if students > 3]
        lines = [f"{counts[note]} students: {note}" for note in common]
        for row in sorted(self.rows, key=_urgency):
            if own := [note for note in row.all_notes if note not in common]:
                lines.append(f"{row.submission.name}: {' '.join(own)}")
        return lines


def _urgency(row: Row) -> tuple[bool, ...]:
    is_settled = row.total is not None and not row.decisions.recheck
    return not row.submission.attempts, is_settled, not row.all_notes


def _listed(title: str, lines: list[str]) -> list[str]:
    if (more := len(lines) - LINES_IN_TERMINAL) > 0:
        lines = [*lines[:LINES_IN_TERMINAL], f"and {more} more in the summary."]
    return [title, *(f"  {line}" for line in lines)] if lines else []
