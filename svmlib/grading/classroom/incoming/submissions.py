"""One submission for each student: whose the attempts are, and which of them counts."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from svmlib.exercises import catalogue
from svmlib.exercises.assignment import Assignment
from svmlib.exercises.issued import canonical
from svmlib.exercises.model import Exercise
from svmlib.grading.classroom import written
from svmlib.grading.classroom.incoming import comments, containers
from svmlib.grading.classroom.incoming.download import HandIn
from svmlib.grading.classroom.incoming.roster import Roster, RosterLine
from svmlib.grading.classroom.written import Passage
from svmlib.grading.reading import choosing, notebooks, source
from svmlib.terminal import printable


@dataclass(frozen=True)
class Answers:
    """One chapter's file, and the modules that it may import."""

    file: source.AnswerFile
    neighbours: dict[str, bytes]


@dataclass(eq=False)
class Submission:
    name: str
    attempts: list[HandIn]  # the latest first
    entry: RosterLine | None = None
    unlisted: str = ""  # why the roster does not say whose it is
    answers: dict[int, Answers] = field(default_factory=dict)  # by chapter
    unreadable: dict[int, str] = field(default_factory=dict)  # chapter → reason
    written: list[Passage] = field(default_factory=list)
    unread: dict[str, str] = field(default_factory=dict)  # other files, and their digests
    listed_time: str = ""  # when the roster says that the latest attempt was handed in
    received: list[HandIn] = field(default_factory=list)  # with those that only repeat another
    counted: list[HandIn] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    private_notes: list[str] = field(default_factory=list)  # for the instructor alone

    @property
    def id(self) -> str:
        return self.entry.id if self.entry else self.attempts[0].owner

    @cached_property
    def known_as(self) -> set[str]:
        """Every value that `id` can have had, with this roster or without."""
        names = [*(self.entry.ids if self.entry else ()), *(a.owner for a in self.attempts)]
        return set(map(canonical, names))


def gather(
    attempts: list[HandIn],
    assignment: Assignment,
    roster: Roster | None,
    said_to_be: Callable[[str], str],
) -> list[Submission]:
    """`said_to_be` gives the ID that the instructor has written for an attempt's owner, or ""."""
    by_owner: dict[str, list[HandIn]] = defaultdict(list)
    for attempt in attempts:
        by_owner[canonical(attempt.owner)].append(attempt)
    submissions = [Submission(sent[0].name, sent) for _, sent in sorted(by_owner.items())]
    if roster:
        submissions = _by_roster(submissions, roster, said_to_be)
    namesakes = Counter(canonical(submission.name) for submission in submissions)
    for submission in submissions:
        if namesakes[canonical(submission.name)] > 1:
            submission.name += f" ({submission.id})"
        read(submission, assignment)
    return submissions


def _by_roster(
    submissions: list[Submission], roster: Roster, said_to_be: Callable[[str], str]
) -> list[Submission]:
    claims: dict[RosterLine, list[Submission]] = defaultdict(list)
    doubted: set[RosterLine] = set()
    for submission in submissions:
        attempt = submission.attempts[0]
        if len(candidates := roster.candidates(attempt)) != 1:
            candidates = roster.with_id(said_to_be(attempt.owner)) or candidates
        if len(candidates) == 1:
            claims[candidates[0]].append(submission)
        elif candidates:
            doubted.update(candidates)
            ids = " and ".join(entry.id for entry in candidates)
            submission.unlisted = f"its name fits more than one line of the roster ({ids})"
        else:
            submission.unlisted = "its name is on no line of the roster"
    listed = []
    for entry in roster.entries:
        accounts = Counter(s.attempts[0].platform for s in claims[entry] if s.attempts[0].platform)
        if max(accounts.values(), default=0) > 1:
            doubted.add(entry)
            for submission in claims.pop(entry):
                submission.unlisted = "two accounts have this name, and the roster has it once"
        listed.append(Submission(entry.name, [a for s in claims[entry] for a in s.attempts], entry))
        if entry in doubted and not claims[entry]:
            listed[-1].unlisted = "a submission under this name may be theirs"
    return listed + [submission for submission in submissions if submission.unlisted]


def read(submission: Submission, assignment: Assignment) -> None:
    """Each chapter is taken from the latest attempt that has it."""
    every = sorted(submission.attempts, key=lambda attempt: _age(attempt, submission.attempts))
    submission.received = every[::-1]
    attempts = submission.attempts = _distinct(every)[::-1]
    for chapter, exercises in assignment.by_chapter.items():
        try:
            _read_chapter(submission, chapter, exercises)
        except source.UnreadableFile as error:
            submission.unreadable[chapter] = printable(str(error))
    for attempt in every:
        submission.unread |= attempt.unread
    if assignment.written:
        _read_written(submission, assignment)
    submission.counted = [a for a in attempts if any(a is used for used in submission.counted)]
    _note_what_is_missing(submission, assignment)
    if len(attempts) > 1 and submission.counted:
        latest, *earlier = (_label(attempt) for attempt in submission.counted)
        which = "the latest" if submission.counted[0] is attempts[0] else "the latest with answers"
        rest = f" What it lacks is from {' and '.join(earlier)}." if earlier else ""
        submission.notes.append(f"Of {len(attempts)} attempts {which} counts: {latest}.{rest}")
    submission.notes = [*dict.fromkeys(map(printable, submission.notes))]


def _distinct(attempts: list[HandIn]) -> list[HandIn]:
    """Work that is only sent again counts once."""
    return [
        attempt
        for before, attempt in zip([None, *attempts], attempts, strict=False)
        if not before or (_work(before), before.problems) != (_work(attempt), attempt.problems)
    ]


def _age(attempt: HandIn, among: list[HandIn]) -> tuple[datetime, int, int]:
    """By the platform's clock if it dates them all."""
    time = attempt.handed_in if all(other.handed_in for other in among) else None
    return time or datetime.min, attempt.run, attempt.copy


def _work(attempt: HandIn) -> list[bytes]:
    answers = [text.encode() for text in attempt.texts.values() if written.LABEL.search(text)]
    return sorted([*attempt.files.values(), *answers])


def _label(attempt: HandIn) -> str:
    return f"{attempt.handed_in:%Y-%m-%d %H:%M}" if attempt.handed_in else attempt.origin


def _read_written(submission: Submission, assignment: Assignment) -> None:
    """Each file or text box is taken from its latest attempt, and what that lacks from others."""
    taken: set[str] = set()
    for attempt in submission.received:
        texts, unread = _prose_in(attempt, assignment)
        submission.unread = unread | submission.unread
        earlier, when = set(taken), f", {_label(attempt)}" * (len(submission.received) > 1)
        for path, text in texts.items():
            is_ours = bool(containers.WRITTEN.fullmatch(name := path.rpartition("/")[2]))
            kind, words = written.FILE if is_ours else name, written.own_words(text, assignment)
            if kind in earlier:
                words = written.left_out(words, submission.written, assignment)
            if not words:
                continue
            taken.add(kind)
            if len(words) > source.MAX_BYTES:
                submission.unread.setdefault(path, containers.digest(ascii(words).encode()))
            words = printable(words[: source.MAX_BYTES])
            if all(words != passage.text for passage in submission.written):
                submission.written.append(Passage(printable(name + when), words))
                if is_ours or written.LABEL.search(words):  # a mere remark makes no work late
                    submission.counted.append(_first_like(attempt, submission.attempts))


def _first_like(attempt: HandIn, distinct: list[HandIn]) -> HandIn:
    return next(other for other in distinct if _work(other) == _work(attempt))


def _prose_in(attempt: HandIn, assignment: Assignment) -> tuple[dict[str, str], dict[str, str]]:
    """The words of each file, and a digest of each thing that cannot be shown."""
    texts, unread = {}, {}
    for path, content in attempt.files.items():
        if containers.WRITTEN.fullmatch(path.name):
            texts[str(path)] = source.decode(content)
        elif source.is_notebook(path.name):
            try:
                prose = notebooks.prose(source.decode(content), written.LABEL)
            except ValueError:
                unread[str(path)] = containers.digest(content)
                continue
            texts[str(path)] = prose.text
            if prose.pictures:
                unread[f"pictures in {path}"] = containers.digest(prose.pictures.encode())
            code = prose.other_code[: source.MAX_BYTES]
            texts[f"{path}{written.IN_CODE}"] = comments.read(code, assignment)
        elif len(content) > source.MAX_BYTES:
            unread[str(path)] = containers.digest(content)
        else:
            texts[f"{path}{written.IN_CODE}"] = comments.read(source.decode(content), assignment)
    return texts | attempt.texts, unread


def _read_chapter(submission: Submission, chapter: int, exercises: list[Exercise]) -> None:
    attempts = submission.attempts
    for place, attempt in enumerate(attempts):
        answers = _answers_in(attempt, chapter, exercises, submission.notes)
        if answers is None and attempt.problems:
            raise source.UnreadableFile(attempt.problems[0])
        if answers is None:
            continue
        for rival in attempts[place + 1 :]:
            if _age(rival, attempts) == _age(attempt, attempts):
                other = _answers_in(rival, chapter, exercises, [])
                if other and other.file.text != answers.file.text:
                    raise source.UnreadableFile(
                        f"{attempt.origin} and {rival.origin} differ, and nothing shows which is "
                        "the later. Remove the other one."
                    )
        submission.answers[chapter] = answers
        submission.counted.append(attempt)
        return


def _answers_in(
    attempt: HandIn, chapter: int, exercises: list[Exercise], notes: list[str]
) -> Answers | None:
    files = {p: data for p, data in attempt.files.items() if containers.CODE.fullmatch(p.name)}
    chosen = choosing.choose(catalogue.file_name(chapter), exercises, files, notes)
    return Answers(*chosen) if chosen else None


def _note_what_is_missing(submission: Submission, assignment: Assignment) -> None:
    found = submission.answers.keys() | submission.unreadable.keys()
    missing = [chapter for chapter in assignment.by_chapter if chapter not in found]
    names = ", ".join(map(catalogue.file_name, missing))
    if not submission.attempts:
        reason = "Nothing was handed in under this name."
        if submission.unlisted:
            reason = f"Nothing was matched, but {submission.unlisted}."
        submission.unreadable = dict.fromkeys(missing, reason)
        submission.notes.append(reason)
    elif missing and not found:
        # It may be a scan, or another week's work: that is for a person to see.
        reason = f"No answers to {names} were found in {submission.attempts[0].origin}."
        submission.unreadable = dict.fromkeys(missing, reason)
    elif missing:
        submission.notes.append(f"Missing: {names}.")
    submission.notes += [*submission.unreadable.values()]
    submission.notes += [problem for attempt in submission.counted for problem in attempt.problems]
