"""Which of the instructor's entries were made for work that a student has since replaced."""

from svmlib.exercises.assignment import Assignment, Written
from svmlib.exercises.issued import canonical
from svmlib.grading.classroom import written
from svmlib.grading.classroom.hand_marks import COMMENT, DAYS_LATE, TOTAL
from svmlib.grading.classroom.incoming import submissions
from svmlib.grading.classroom.incoming.download import HandIn
from svmlib.grading.classroom.incoming.submissions import Submission

OF_THE_WHOLE = (TOTAL, DAYS_LATE, COMMENT)


def columns(now: Submission, before: list[HandIn], assignment: Assignment) -> list[str]:
    """Those that are about something that has changed. `before` is all that the last run had."""
    if all(attempt in before for attempt in now.received):
        return []
    owners = {canonical(attempt.owner) for attempt in now.received}
    then = Submission(now.name, [a for a in before if canonical(a.owner) in owners])
    submissions.read(then, assignment)
    if set(then.unread.values()) != set(now.unread.values()):  # a scan may answer any question
        return [*(question.number for question in assignment.questions), *OF_THE_WHOLE]
    changed = [
        exercise.number
        for chapter, exercises in assignment.by_chapter.items()
        if _chapter(then, chapter) != _chapter(now, chapter)
        for exercise in exercises
    ]
    changed += [q.number for q in assignment.written if _answer(then, q) != _answer(now, q)]
    return [*changed, *OF_THE_WHOLE] if changed else []


def _answer(submission: Submission, question: Written) -> set[str]:
    """Remarks in the code are taken for the answer only if none stands under its number."""
    passages = written.answer_to(question, submission.written)
    is_found = any(passage.is_labelled for passage in passages)
    return {
        p.text for p in passages if p.is_labelled or not is_found or written.IN_CODE not in p.source
    }


def _chapter(submission: Submission, chapter: int) -> object:
    """Where no answers could be read, the instructor has marked whatever else there was."""
    if answers := submission.answers.get(chapter):
        return answers.file.text, answers.neighbours
    latest = submission.received[:1] if chapter in submission.unreadable else []
    return [(attempt.files, attempt.texts) for attempt in latest]
