"""The list of the class: a platform's export, or any sheet with names and IDs."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

from svmlib.exercises.issued import canonical
from svmlib.grading.classroom.incoming import sheets
from svmlib.grading.classroom.incoming.download import HandIn
from svmlib.grading.classroom.incoming.platforms import PLAIN, PLATFORMS, Platform
from svmlib.grading.errors import UsageError
from svmlib.terminal import printable

WHOLE_NAME = ("student", "name", "student name", "full name")
NAME_PARTS = ("first name", "given name", "firstname", "last name", "surname", "lastname")
# Brightspace writes #101, and a spreadsheet may write '101 or 101.0.
DECORATION = re.compile(r"^[#']+|^(\d+)\.0$")
SUMMARY = re.compile(r"((overall|class|course|group|grand) )?(totals?|averages?|mean|median)")
ROUNDED_BY_A_SPREADSHEET = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)


@dataclass(frozen=True)
class RosterLine:
    row: int
    name: str
    id: str  # for the gradebook
    ids: tuple[str, ...]  # all that are this student's alone
    issued: tuple[str, ...]  # those of them that may give the numbers
    key: str = ""  # as in the platform's download
    time: str = ""

    def has(self, student_id: str) -> bool:
        return any(is_same_id(student_id, own) for own in self.ids)


@dataclass(frozen=True)
class Roster:
    path: Path
    sheet: sheets.Sheet
    heading_row: int
    platform: Platform
    entries: list[RosterLine]

    @cached_property
    def _by_id(self) -> dict[str, list[RosterLine]]:
        return {canonical(student_id): [e] for e in self.entries for student_id in e.ids}

    def with_id(self, student_id: str) -> list[RosterLine]:
        typed = canonical(student_id)
        unpadded = typed.lstrip("0") if typed.isdecimal() else typed
        return self._by_id.get(typed) or self._by_id.get(unpadded, [])

    def candidates(self, attempt: HandIn) -> list[RosterLine]:
        """Whose attempt it may be. Only the platform's part of its name is believed."""
        if self.platform.key_column and attempt.platform == self.platform.name:
            keys = map(canonical, attempt.logins or [attempt.key])
            by_key = ([entry for entry in self.entries if entry.key == key] for key in keys)
            return next(filter(None, by_key), [])
        if by_login := next(filter(None, map(self.with_id, attempt.logins)), []):
            return by_login
        letters = _letters(attempt.name)
        if by_name := [entry for entry in self.entries if letters in _spellings(entry.name)]:
            return by_name
        # As in b1234567_homework. A word without a digit could be anybody's name.
        words = re.findall(r"[^\W_]*\d[^\W_]*", attempt.name if attempt.platform == "" else "")
        return [e for e in self.entries if {*map(canonical, words)} & {*map(canonical, e.ids)}]


def is_same_id(typed: str, listed: str) -> bool:
    """A spreadsheet saves the ID 00123 as 123."""
    typed, listed = canonical(typed), canonical(listed)
    return typed == listed or (typed.isdecimal() and typed.lstrip("0") == listed)


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


@cache
def _spellings(name: str) -> set[str]:
    """With the family name first or last, as platforms variously write it."""
    words = [_letters(word) for word in re.split(r"[\s,]+", name)]
    return {"".join(words[n:] + words[:n]) for n in range(len(words))} - {""}


def read(path: Path, id_column: str = "") -> Roster:
    wanted = sheets.heading(id_column)
    for sheet in sheets.readings(path):
        for place, row in enumerate(sheet.rows):
            headings = [sheets.heading(cell) for cell in row]
            platform = next((p for p in PLATFORMS if {*p.signature} <= {*headings}), PLAIN)
            has_ids = {wanted, *platform.id_columns} & {*headings} - {""}
            if platform is PLAIN and not (has_ids and {*WHOLE_NAME, *NAME_PARTS} & {*headings}):
                continue
            try:
                if wanted and wanted not in headings:
                    raise UsageError(f"it has no column {id_column}, which holds the issued IDs.")
                entries = _entries(sheet.rows, place, platform, wanted)
            except UsageError as error:
                raise UsageError(f"{path}: {error}") from None
            return Roster(path, sheet, place, platform, entries)
    raise UsageError(
        f"{path}: no row has the headings student and id, or those of a platform's export in "
        "English."
    )


def _entries(
    rows: list[list[str]], place: int, platform: Platform, wanted: str
) -> list[RosterLine]:
    headings = [sheets.heading(cell) for cell in rows[place]]
    if twice := [
        name for name in (wanted, *platform.id_columns) if name and headings.count(name) > 1
    ]:
        raise UsageError(f"two columns are headed {twice[0]}. Keep only one.")
    by_id: dict[str, RosterLine] = {}
    for number, row in enumerate(rows[place + 1 :], start=place + 1):
        if not "".join(row).strip() or row == rows[place]:
            continue
        if "".join(row[len(headings) :]).strip():
            raise UsageError(f"line {number + 1} has too many cells. Quote a name with a comma.")
        cells = {
            name: printable(" ".join(x.split())) for name, x in zip(headings, row, strict=False)
        }
        if entry := _entry(number, cells, platform, wanted):
            first = by_id.setdefault(canonical(entry.id), entry)
            if (first.name, first.key) != (entry.name, entry.key):
                raise UsageError(f"line {number + 1} repeats the ID {entry.id} of {first.name}.")
    if not by_id:
        raise UsageError("it lists no student.")
    return _without_shared_ids(list(by_id.values()))


def _entry(row: int, cells: dict[str, str], platform: Platform, wanted: str) -> RosterLine | None:
    def column(heading: str) -> str:
        return DECORATION.sub(r"\1", cells.get(heading, "")) if heading else ""

    name = next(filter(None, map(column, WHOLE_NAME)), "")
    name = name or " ".join(filter(None, map(column, NAME_PARTS)))
    key = canonical(column(platform.key_column)).rpartition(" ")[2]  # "Participant 701"
    key = key if re.fullmatch(platform.key_form, key) else ""
    ids = [*filter(None, map(column, (wanted, *platform.id_columns)))] or [*filter(None, [key])]
    if _is_summary(name, ids):
        return None
    if platform is PLAIN and not (name and ids):
        raise UsageError(f"line {row + 1} needs both a student and an id.")
    if not ids:  # such as the row of points in Canvas's export
        return None
    if rounded := [*filter(ROUNDED_BY_A_SPREADSHEET.fullmatch, ids)]:
        raise UsageError(f"line {row + 1} has the ID {rounded[0]}. Save that column as text.")
    issued = [*filter(None, [column(wanted)])] if wanted else ids
    time = column(platform.time_column).strip("-")
    return RosterLine(row, name or ids[0], ids[0], every_form(ids), every_form(issued), key, time)


def _is_summary(name: str, ids: list[str]) -> bool:
    """A row such as "Overall average". Mean is also a name, so with an ID it is a student's."""
    label = sheets.heading(name or "".join(ids[:1]))
    return bool(SUMMARY.fullmatch(label)) and not (label == "mean" and name and ids)


def every_form(ids: list[str]) -> tuple[str, ...]:
    """An address also stands for the login before its @."""
    return tuple(dict.fromkeys([*ids, *(student_id.partition("@")[0] for student_id in ids)]))


def _without_shared_ids(entries: list[RosterLine]) -> list[RosterLine]:
    """One student's number on the platform may be another's ID."""
    holders = Counter(x for entry in entries for x in set(map(canonical, entry.ids)))

    def own(entry: RosterLine, ids: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(x for x in ids if x == entry.id or holders[canonical(x)] == 1)

    return [replace(e, ids=own(e, e.ids), issued=own(e, e.issued)) for e in entries]
