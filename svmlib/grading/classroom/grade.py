"""`svmlib grade`, from the download to the reports."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from svmlib.exercises import assignment as assignments
from svmlib.exercises import catalogue
from svmlib.exercises.assignment import Assignment, Ids
from svmlib.grading.classroom import hand_marks, issuing, marks, replaced, same_work, written
from svmlib.grading.classroom.incoming import download, roster, submissions
from svmlib.grading.classroom.outgoing import feedback, gradebook, pages, tables, upload
from svmlib.grading.classroom.outgoing.summary import Summary
from svmlib.grading.classroom.records import Records, replace_file
from svmlib.grading.classroom.rows import Row, note_shared_ids
from svmlib.grading.errors import UsageError
from svmlib.grading.sandbox import confinement
from svmlib.terminal import printable


@dataclass
class Options:
    """The folder of marks remembers each of these until it is given again."""

    assignment: Path | None = None
    chapters: list[int] | None = None
    roster: Path | None = None
    numbers: str | None = None
    column: str | None = None
    scale: bool | None = None

    def with_those_of(self, records: Records) -> "Options":
        kept: dict[str, Any] = {name: records.options.get(name) for name in vars(self)}
        for name in filter(kept.get, ("assignment", "roster")):
            kept[name] = (records.folder.resolve() / kept[name]).resolve()
        if self.assignment or self.chapters:
            kept |= {"assignment": None, "chapters": None}
        return Options(**kept | {name: x for name, x in vars(self).items() if x is not None})

    def to_keep_in(self, folder: Path) -> dict[str, Any]:
        return {
            name: _from(folder, x) if isinstance(x, Path) else x for name, x in vars(self).items()
        }


def _from(folder: Path, path: Path) -> str:
    """Relative where it can be, so that a course's folder may be moved."""
    path, folder = path.resolve(), folder.resolve()
    return Path(os.path.relpath(path, folder) if path.drive == folder.drive else path).as_posix()


def grade(
    source: Path | None, out: Path, given: Options, jobs: int | None, say: Callable[[str], None]
) -> str:
    """`say` gets what is worth knowing before the wait. The rest is returned."""
    records = Records.of(out)
    if source is None and not records.attempts:
        raise UsageError(f"Name the submissions: nothing has been marked into {out} yet.")
    options = given.with_those_of(records)
    assignment = _assignment(options, records)
    listed = roster.read(options.roster, assignment.id_column) if options.roster else None
    rule = issuing.Rule(
        assignment, Ids(options.numbers) if options.numbers else assignment.ids, listed
    )
    ours = [path for path in (out, options.roster, options.assignment) if path]
    arrived = download.read(source, ignoring=ours) if source else []
    _stop_if_nameless(arrived, listed)
    before = records.attempts
    records.receive(arrived)

    by_hand = hand_marks.HandMarks(out / hand_marks.FILE, assignment)
    received = submissions.gather(records.attempts, assignment, listed, by_hand.marked_as)
    for submission in received:
        if submission.attempts and submission.entry and submission.entry.time:
            submission.listed_time = records.time_of(submission.attempts[0], submission.entry.time)
    remarks = by_hand.enrol(received) + _adopt_edits(records, received, by_hand)
    for submission in received if before else ():
        by_hand.ask_to_recheck(submission, replaced.columns(submission, before, assignment))
    decisions = by_hand.decisions(listed)
    rows = [Row.of(submission, rule, decisions[submission]) for submission in received]
    owners = {attempt.owner for attempt in arrived}
    fresh = [row for row in rows if any(a.owner in owners for a in row.submission.attempts)]
    _stop_if_undecided(rule, fresh)
    _suggest_chapters(options, assignment, rows, say)
    say(str(rule))
    # Before the wait, during which the instructor may write in it.
    if (content := by_hand.content()) is not None:
        replace_file(by_hand.path, content)

    _mark(rows, fresh, assignment, records, jobs)
    exercises = [exercise.number for exercise in assignment.exercises]
    records.options = options.to_keep_in(out) | {"tag": assignment.tag, "exercises": exercises}
    records.save()
    return "\n".join(_report(rows, rule, options, records, remarks))


def _assignment(options: Options, records: Records) -> Assignment:
    if options.assignment:
        assignment = assignments.read(options.assignment)
    else:
        assignment = assignments.of_chapters(options.chapters or catalogue.chapter_numbers())
    if assignment.is_handout:
        raise UsageError(f"{options.assignment} is the students' copy. Mark with your own file.")
    if records.options:
        earlier, now = {*records.options["exercises"]}, {e.number for e in assignment.exercises}
        if records.options["tag"] != assignment.tag or (earlier and earlier.isdisjoint(now)):
            raise UsageError(
                f"{records.folder} holds the marks of another assignment, or of another seed. "
                "Choose another --out."
            )
    return assignment


def _stop_if_nameless(arrived: list[download.HandIn], listed: roster.Roster | None) -> None:
    """Work that comes by mail is often called week4.zip, and the next such would replace it."""
    match arrived:
        case [attempt] if listed and not attempt.platform and not listed.candidates(attempt):
            raise UsageError(
                f"Nothing was marked, because {attempt.origin!r} is nobody's name or ID in the "
                "roster. Name the student's zip, file or folder by their ID, put it in a folder "
                "for late work, and mark that folder."
            )


def _adopt_edits(
    records: Records, received: list[submissions.Submission], by_hand: hand_marks.HandMarks
) -> list[str]:
    """A mark that was changed in the gradebook must not be changed back."""
    if not (records.gradebook and records.is_edited(gradebook.FILE)):
        return []
    by_name = {tables.as_text(s.name).removeprefix("'"): s for s in received}
    adopted = sum(
        by_hand.adopt(by_name[student], *edit)
        for student, *edit in gradebook.edits(records.folder / gradebook.FILE, records.gradebook)
        if student in by_name
    )
    remark = f"The marks that you changed in {gradebook.FILE} are now in {hand_marks.FILE}."
    return [remark] if adopted else []


def _stop_if_undecided(rule: issuing.Rule, rows: list[Row]) -> None:
    numbers = [(row, numbers) for row in rows for numbers in row.numbers.values()]
    if rule.is_assumed and numbers and all(n.doubt for _, n in numbers):
        row, first = numbers[0]
        raise UsageError(
            "Nothing was marked, because it is not known whose numbers apply.\n"
            f"{row.submission.name}: {first.doubt}\n{issuing.CHOICES}"
        )


def _suggest_chapters(
    options: Options, assignment: Assignment, rows: list[Row], say: Callable[[str], None]
) -> None:
    handed_in = sorted({chapter for row in rows for chapter in row.submission.answers})
    if not (options.assignment or options.chapters) and handed_in not in (
        [],
        [*assignment.by_chapter],
    ):
        only = ",".join(map(str, handed_in))
        say(f"All chapters count. To count only those handed in, add --chapters {only}.")


def _mark(
    rows: list[Row], fresh: list[Row], assignment: Assignment, records: Records, jobs: int | None
) -> None:
    """Those in the download are marked anew. The others keep their verdicts while these apply."""
    results: dict[str, marks.Result] = {}
    batches = []
    for row in rows:
        tasks = {t.digest(assignment): t for e in assignment.exercises for t in row.tasks(e)}
        if row not in fresh:
            results |= {d: records.verdicts[d] for d in tasks if d in records.verdicts}
        batches.append([task for digest, task in tasks.items() if digest not in results])
    for task, result in marks.run_all([*filter(None, batches)], assignment, jobs):
        results[task.digest(assignment)] = result
    records.verdicts = {digest: r for digest, r in results.items() if not isinstance(r, str)}
    for row in rows:
        row.fill(assignment, lambda task: results[task.digest(assignment)])
    note_shared_ids(rows)


def _stray_comments(attempts: list[download.HandIn]) -> list[str]:
    places = sorted({(a.stray_comments, a.download) for a in attempts if a.stray_comments})
    return [
        printable(f"Open {file} in {Path(where).name}: it may hold comments that are not shown.")
        for file, where in places
    ]


def _report(
    rows: list[Row], rule: issuing.Rule, options: Options, records: Records, remarks: list[str]
) -> list[str]:
    assignment = rule.assignment
    summary = Summary(assignment, rows, same_work.groups([r.submission for r in rows], assignment))
    links = feedback.names(rows)
    for_students = {name: feedback.page(r, assignment) for name, r in zip(links, rows, strict=True)}
    table = gradebook.table(rows, assignment)
    reports = {
        gradebook.FILE: tables.as_csv(table),
        "feedback.zip": feedback.zipped(rows, for_students),
    }
    if assignment.written:
        answering = [row for row in rows if row.submission.attempts]
        strays = _stray_comments(records.attempts)
        values = {"assignment": assignment, "rows": answering, "answer_to": written.answer_to}
        reports["written.html"] = pages.render("written.html", strays=strays, **values)
        remarks += strays
    if rule.roster:
        name = f"upload{rule.roster.path.suffix}"
        try:
            reports[name], about = upload.filled(
                rule.roster, rows, assignment, options.column, bool(options.scale)
            )
            remarks.append(f"{name} {about}.")
        except UsageError as error:
            remarks.append(f"There is no {name} yet. {error}")
    about_the_run = [*remarks, str(rule), confinement.in_force()]
    reports["summary.html"] = summary.page(links, about_the_run)
    records.publish(reports | for_students)
    records.gradebook = table
    records.save()
    wrote = (
        f"Wrote {', '.join(sorted([*reports, hand_marks.FILE]))} and feedback/ in {records.folder}."
    )
    return [*summary.digest(), about_the_run[-1], wrote, *remarks, *records.set_aside]
