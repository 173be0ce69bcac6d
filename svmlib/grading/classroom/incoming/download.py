"""Dividing a download into attempts: what one student handed in at one time."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path, PurePosixPath

from svmlib.exercises.issued import canonical
from svmlib.grading.classroom.incoming import brightspace, containers
from svmlib.grading.classroom.incoming.containers import PackedFile
from svmlib.grading.classroom.incoming.platforms import BY_NAME, PLAIN, PLATFORMS, Platform
from svmlib.grading.errors import UsageError
from svmlib.grading.reading import source

IN_A_STUDENTS_FOLDER = re.compile(r"ch\d\d\.py|extra\.py|pytest\.ini", re.IGNORECASE)
RENAMED_BY_CANVAS = re.compile(r"-\d+(?=\.py$)")
COMMENT = "the comment on the platform"


@dataclass
class HandIn:
    origin: str  # the entry, as the instructor sees it
    platform: str = ""
    name: str = ""
    key: str = ""  # the platform's number for the student, or else their login
    logins: list[str] = field(default_factory=list)  # what the login may be, longest first
    time: str = ""  # in ISO form if it could be read, else as it stands
    late: bool | None = None  # where the platform says only that
    copy: int = 0  # the 2 in "ann (2).zip"
    feedback_name: str = ""
    download: str = ""
    run: int = 0  # which marking of this class first saw it
    files: dict[PurePosixPath, bytes] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)
    unread: dict[str, str] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    stray_comments: str = ""  # a file in its download with comments that reached nobody

    @property
    def owner(self) -> str:
        """The same for all attempts of one student, whatever the roster says."""
        return self.key if self.logins == [self.key] else f"{self.platform}-{self.key}"

    @property
    def handed_in(self) -> datetime | None:
        with suppress(ValueError):
            return datetime.fromisoformat(self.time)
        return None


def read(path: Path, ignoring: Iterable[Path] = ()) -> list[HandIn]:
    """`path` is a folder or zip of the whole class, or what one student handed in."""
    if not path.exists():
        raise UsageError(f"There is no folder or file {path}.")
    path = path.resolve()
    name, parent = (containers.decoded(os.fsencode(p.name)) for p in (path, path.parent))
    if path.is_file() and (_recognise(parent, name)[0] is not PLAIN or not containers.is_zip(path)):
        attempts = _divide(parent, [containers.on_disk(path, path.parent)])
    else:
        with containers.opened(path, ignoring) as members:
            attempts = _divide(*_at_the_class_level(parent, name, members))
    if not any(attempt.files or attempt.problems or attempt.platform for attempt in attempts):
        raise UsageError(f"{path} holds no submission: there is no Python file or notebook in it.")
    return [replace(attempt, download=str(path)) for attempt in attempts]


def _at_the_class_level(
    parent: str, name: str, members: list[PackedFile]
) -> tuple[str, list[PackedFile]]:
    """The folder that has an entry for each student, which may be one level down, or up."""
    is_zip, stem = name.lower().endswith(".zip"), re.sub(r"(?i)\.zip$", "", name)
    entries = {member.path.parts[0] for member in members}
    if _recognise(parent, stem)[0] is not PLAIN or any(
        map(IN_A_STUDENTS_FOLDER.fullmatch, entries)
    ):
        return parent, [replace(member, path=stem / member.path) for member in members]
    if len(entries) == 1 and _recognise(stem, only := min(entries))[0] is PLAIN:
        below = [member.below(1) for member in members if len(member.path.parts) > 1]
        inner = {member.path.parts[0] for member in below}
        is_wrapper = is_zip and len(inner) > 1 and not any(map(IN_A_STUDENTS_FOLDER.match, inner))
        if is_wrapper or any(_recognise(only, entry)[0] is not PLAIN for entry in inner):
            return only, below
    return stem, members


def _recognise(folder: str, entry: str) -> tuple[Platform, re.Match[str]]:
    """A student chooses the end of the name, so the pattern that is complete soonest counts."""
    path = f"{folder}/{entry}"
    matches = [(p, found) for p in (*PLATFORMS, PLAIN) if (found := re.search(f"{p.entry}$", path))]
    return max(matches, key=lambda match: len(match[1].groupdict().get("file") or ""))


def _divide(folder: str, members: list[PackedFile]) -> list[HandIn]:
    by_entry: dict[str, list[PackedFile]] = defaultdict(list)
    for member in members:
        by_entry[member.path.parts[0]].append(member)
    recognised = {entry: _recognise(folder, entry) for entry in sorted(by_entry)}
    shared = {platform.comments for platform, _ in recognised.values()}
    attempts: dict[tuple[str, str], HandIn] = {}
    theirs: dict[tuple[str, str], list[PackedFile]] = defaultdict(list)
    for entry, (platform, found) in recognised.items():
        if entry in shared:
            continue
        attempt = _described(entry, platform, found)
        which = (canonical(attempt.owner), entry if platform is PLAIN else attempt.time)
        # A receipt or a text box may come first, but feedback goes back beside a file.
        if which not in attempts or found.groupdict().get("file"):
            attempts[which] = attempt
        theirs[which] += _as_handed_in(by_entry[entry], found.groupdict().get("file"))
    for which, attempt in attempts.items():
        contents = containers.Contents()
        contents.add(_with_original_names(theirs[which], attempt))
        attempt.files, attempt.problems = contents.files, contents.problems
        attempt.texts, attempt.unread = contents.texts, contents.unread
    for entry in shared & by_entry.keys():
        commenting = [a for a in attempts.values() if BY_NAME[a.platform].comments == entry]
        if not _share_out(by_entry[entry][0], commenting):
            for attempt in commenting:
                attempt.stray_comments = entry
    return list(attempts.values())


def _share_out(page: PackedFile, attempts: list[HandIn]) -> bool:
    """Give each comment to the one attempt that has its name and time. Says if none is left."""
    if page.read is None or page.size > containers.MAX_TOTAL_BYTES:
        return False
    try:
        comments = brightspace.comments(source.decode(page.read()))
    except containers.FAULTS:
        return False
    by_sender = defaultdict(list)
    for attempt in attempts:
        by_sender[_words_of(attempt.name), attempt.time].append(attempt)
    platform, is_complete = BY_NAME[attempts[0].platform], True
    for comment in dict.fromkeys(comment for comment in comments if comment.text):
        match by_sender[_words_of(comment.name), _in_iso_form(comment.time, platform)]:
            case [attempt]:
                attempt.texts[COMMENT] = f"{attempt.texts.get(COMMENT, '')}\n{comment.text}".strip()
            case _:
                is_complete = False
    return is_complete


def _words_of(name: str) -> frozenset[str]:
    """The same for "Ann Lee" and "Lee, Ann"."""
    return frozenset(re.findall(r"\w+", canonical(name)))


def _in_iso_form(time: str, platform: Platform) -> str:
    padded = re.sub(r" (?=\d{3} )", " 0", time)  # or 105 PM would be read as 10:05
    with suppress(ValueError):
        return datetime.strptime(padded, platform.time_format).isoformat() if time else ""
    return time


def _described(entry: str, platform: Platform, found: re.Match[str]) -> HandIn:
    groups = {name: text or "" for name, text in found.groupdict().items()}
    login, time = groups.get("login", ""), groups.get("time", "")
    # Blackboard puts the assignment's title before the login, and either may hold underscores.
    words = login.split("_") if "time" in groups else [login]
    logins = ["_".join(words[n:]) for n in range(len(words) > 1, len(words)) if login]
    prefix = entry.removesuffix(groups.get("file", "")).removesuffix(" - ")
    return HandIn(
        origin=entry,
        platform=platform.name,
        name=groups.get("name") or words[-1] or groups["key"],
        key=groups.get("key", login),
        logins=logins,
        time=_in_iso_form(time, platform),
        late=bool(groups["late"]) if "late" in groups else None,
        copy=int(groups.get("copy") or 0),
        feedback_name=platform.feedback.format(prefix=prefix, **groups),
    )


def _as_handed_in(members: list[PackedFile], file: str | None) -> list[PackedFile]:
    """Without the folder or the words that the platform has added."""
    if file:
        return [replace(m, path=PurePosixPath(file, *m.path.parts[1:])) for m in members]
    return [member.below(1) if len(member.path.parts) > 1 else member for member in members]


def _with_original_names(members: list[PackedFile], attempt: HandIn) -> list[PackedFile]:
    """Canvas calls a second upload of tools.py tools-1.py, under which it cannot be imported."""
    originals = [RENAMED_BY_CANVAS.sub("", str(member.path)) for member in members]
    return [
        replace(member, path=PurePosixPath(original))
        if attempt.platform == "Canvas" and originals.count(original) == 1
        else member
        for member, original in zip(members, originals, strict=True)
    ]
