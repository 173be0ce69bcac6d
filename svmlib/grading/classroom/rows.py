"""A student's row of marks: the verdicts, the instructor's own marks and the late penalty."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime

import dateutil.parser

from svmlib.exercises import catalogue
from svmlib.exercises.assignment import Assignment, Points, Written, tidy, untagged
from svmlib.exercises.issued import canonical
from svmlib.exercises.model import Exercise, Kind
from svmlib.exercises.verdict import Status, Verdict, nothing_earned
from svmlib.grading.classroom.hand_marks import FILE, MARK_AS, RECHECK, Decisions
from svmlib.grading.classroom.incoming.platforms import BY_NAME
from svmlib.grading.classroom.incoming.submissions import Submission
from svmlib.grading.classroom.issuing import Numbers, Rule
from svmlib.grading.classroom.marks import Result, Task

UNDECIDED = "Not marked: it is not known which numbers were issued to you."


@dataclass(frozen=True)
class Mark:
    question: Exercise | Written
    earned: Points | None  # None while it cannot be decided
    verdict: Verdict | None = None
    reason: str = ""  # why there is no verdict
    by_instructor: bool = False


@dataclass(eq=False)
class Row:
    submission: Submission
    decisions: Decisions
    numbers: dict[int, Numbers]  # by chapter
    marks: list[Mark] = field(default_factory=list)
    total: Points | None = None
    notes: list[str] = field(default_factory=list)
    private_notes: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, submission: Submission, rule: Rule, decisions: Decisions) -> "Row":
        numbers = {
            chapter: rule.numbers(submission, answers.file, decisions.marked_as)
            for chapter, answers in submission.answers.items()
            if any(e.kind is Kind.BY_HAND for e in rule.assignment.by_chapter[chapter])
        }
        return cls(submission, decisions, numbers, notes=list(submission.notes))

    @property
    def student_id(self) -> str:
        if self.submission.entry:
            return self.submission.entry.id
        decided = [n.student for n in self.numbers.values() if n.student and not n.doubt]
        logins = self.submission.attempts[0].logins
        return untagged(decided[0]) if decided else logins[-1] if logins else ""

    @property
    def all_notes(self) -> list[str]:
        return list(dict.fromkeys(self.notes + self.private_notes))

    def tasks(self, exercise: Exercise) -> list[Task]:
        """The one that counts, and then one on the file's own numbers if those are others."""
        if not (answers := self.submission.answers.get(exercise.chapter)):
            return []
        if exercise.kind is not Kind.BY_HAND:
            return [Task(exercise.number, answers, None)]
        numbers = self.numbers[exercise.chapter]
        students = [numbers.student, *[answers.file.student] * bool(numbers.note or numbers.doubt)]
        return [Task(exercise.number, answers, student) for student in students]

    def mark(self, exercise: Exercise, verdict: Result | None) -> Mark:
        """What a verdict on the first of the tasks is worth."""
        if reason := self.submission.unreadable.get(exercise.chapter):
            return Mark(exercise, None, reason=reason)
        if isinstance(verdict, str):
            self.notes.append(verdict)
            return Mark(exercise, None, reason=verdict)
        if verdict is None:
            missing = f"No {catalogue.file_name(exercise.chapter)} was found."
            return Mark(exercise, 0, nothing_earned(exercise, Status.NOT_ATTEMPTED, missing))
        if exercise.kind is Kind.BY_HAND and (numbers := self.numbers[exercise.chapter]).doubt:
            is_own_and_right = verdict.status is Status.PASSED and numbers.student is not None
            if not (is_own_and_right or verdict.status is Status.NOT_ATTEMPTED):
                return Mark(exercise, None, reason=f"{UNDECIDED} {numbers.doubt}")
        return Mark(exercise, verdict.earned, verdict)

    def fill(self, assignment: Assignment, verdict_on: Callable[[Task], Result]) -> None:
        if self.decisions.recheck:
            self.private_notes.append(
                f"New work came after your entries under {self.decisions.recheck}, which still "
                f'count. Look again, then clear "{RECHECK}" in {FILE}.'
            )
        on_printed_numbers: Points = 0
        for exercise in assignment.exercises:
            verdicts = [verdict_on(task) for task in self.tasks(exercise)]
            mark = self._overridden(self.mark(exercise, verdicts[0] if verdicts else None))
            self.marks.append(mark)
            if verdicts and isinstance(verdicts[-1], Verdict) and not mark.by_instructor:
                on_printed_numbers += max(0, verdicts[-1].earned - (mark.earned or 0))
        if self.submission.answers and all(map(_is_untouched, self.marks)):
            self.notes.append("No exercise is attempted. Is this the right file?")
        waiting = "Your instructor marks this one." if self.submission.attempts else ""
        self.marks += [self._overridden(Mark(q, None, reason=waiting)) for q in assignment.written]
        unmarked = [
            mark.question.number for mark in self.marks if waiting and mark.reason == waiting
        ]
        if unmarked and self.decisions.total is None:
            self.private_notes.append(f"Still to be marked by hand: {', '.join(unmarked)}.")
        self._note_numbers(on_printed_numbers)
        self._add_up(assignment)

    def _overridden(self, mark: Mark) -> Mark:
        given = self.decisions.points.get(mark.question.number)
        return mark if given is None else Mark(mark.question, given, mark.verdict, "", True)

    def _note_numbers(self, on_printed_numbers: Points) -> None:
        self.notes += [numbers.note for numbers in self.numbers.values() if numbers.note]
        undecided = [mark for mark in self.marks if mark.reason.startswith(UNDECIDED)]
        if undecided:
            left = " and ".join(mark.question.number for mark in undecided)
            doubt = undecided[0].reason.removeprefix(UNDECIDED).strip()
            self.notes.append(f"{doubt} So the mark for {left} is left empty.")
        elif self.submission.unlisted and self.submission.attempts:
            self.private_notes.append(f"It is not in the upload: {self.submission.unlisted}.")
        if on_printed_numbers:
            self.private_notes.append(
                f"On the numbers printed in its files, it would earn {on_printed_numbers} more."
            )
        if undecided or (self.submission.unlisted and self.submission.attempts):
            advice = "the student's ID" + ", or the word file," * bool(on_printed_numbers)
            self.private_notes.append(f'Write {advice} under "{MARK_AS}" in {FILE}.')

    def _add_up(self, assignment: Assignment) -> None:
        if self.decisions.total is not None:
            self.total = self.decisions.total
            self.notes.append("The total was set by the instructor.")
            return
        days = self._days_late(assignment) if self.submission.attempts else 0
        earned = [mark.earned for mark in self.marks if mark.earned is not None]
        if days is None or len(earned) < len(self.marks):
            return
        before = tidy(sum(earned))
        self.total = assignment.after_penalty(before, days)
        if days:
            self.notes.append(lateness(days, before, self.total))

    def _days_late(self, assignment: Assignment) -> Points | None:
        """None if the work was, or may have been, late by an unknown time that would cost."""
        if self.decisions.days_late is not None or assignment.due is None:
            return self.decisions.days_late or 0
        attempt = (self.submission.counted or self.submission.attempts)[0]
        stamp = attempt.time or (self.submission.listed_time if attempt.platform else "")
        if handed_in := attempt.handed_in or (None if attempt.time else _as_time(stamp)):
            return assignment.days_late(handed_in)
        remedy = f'Fill in "days late" in {FILE}.' if assignment.late_penalty else ""
        if attempt.late or stamp:
            known = "late, but not by how much" if attempt.late else f"handed in on {stamp}"
            self.private_notes.append(
                f"{attempt.platform} says that it was {known}. {remedy}".strip()
            )
            return None if assignment.late_penalty else 0
        if BY_NAME[attempt.platform].time_column and assignment.late_penalty:
            self.private_notes.append(
                "The roster has no time for this attempt. Give a fresh grading worksheet as "
                f'--roster, or fill in "days late" in {FILE}.'
            )
            return None
        if attempt.late is None and assignment.late_penalty:
            self.private_notes.append(
                "Nothing shows when it was handed in, so it is not penalised."
            )
        return 0


def _is_untouched(mark: Mark) -> bool:
    return mark.verdict is not None and mark.verdict.status is Status.NOT_ATTEMPTED


def note_shared_ids(rows: list[Row]) -> None:
    """Where students choose their IDs, two may have chosen one. Neither mark is changed."""
    holders: dict[str, dict[str, Row]] = defaultdict(dict)
    for row in rows:
        for numbers in row.numbers.values():
            if numbers.student and not numbers.doubt:
                holders[canonical(numbers.student)][row.submission.name] = row
    for sharing in holders.values():
        for name, row in sharing.items():
            if others := [other for other in sharing if other != name]:
                row.private_notes.append(f"It has the same student ID as {others[0]}.")


def lateness(days: Points, before: Points, after: Points) -> str:
    cost = f", so {before} points become {after}" if after != before else ""
    return f"It was {days} day{'s' * (days != 1)} late{cost}."


def _as_time(text: str) -> datetime | None:
    """Only if day and month cannot be confused, as in "Friday, 2 October 2026, 11:59 PM"."""
    try:
        times = {
            dateutil.parser.parse(text, dayfirst=first, ignoretz=True) for first in (False, True)
        }
    except (ValueError, OverflowError):
        return None
    return times.pop() if len(times) == 1 else None
