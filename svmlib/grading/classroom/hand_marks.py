"""The one file that the instructor writes in. Marking adds to it, and changes no mark."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path

from svmlib.exercises.assignment import Assignment, Points, tidy
from svmlib.exercises.issued import canonical
from svmlib.grading.classroom.incoming import sheets
from svmlib.grading.classroom.incoming.roster import Roster
from svmlib.grading.classroom.incoming.submissions import Submission
from svmlib.grading.classroom.issuing import AS_IN_THE_FILE
from svmlib.grading.classroom.outgoing import tables
from svmlib.grading.errors import UsageError

FILE = "hand-marks.csv"
STUDENT, ID = "student", "id"
COMMENT, DAYS_LATE, MARK_AS, TOTAL = "comment", "days late", "mark as", "total"
RECHECK, NEW_WORK = "recheck", "new work: "  # the words keep a spreadsheet from reading a number
NUMBER = re.compile(r"\d{1,9}([.,]\d*)?|[.,]\d+")
OF_A_QUESTION = re.compile(r"(\d+\.\d+|w\d+)(?: .*)?")


@dataclass
class Decisions:
    """What the instructor has written about one student."""

    points: dict[str, Points] = field(default_factory=dict)  # by the question's number
    total: Points | None = None
    days_late: Points | None = None
    marked_as: str = ""
    comment: str = ""
    recheck: str = ""  # which of these were written before the work was replaced


class HandMarks:
    def __init__(self, path: Path, assignment: Assignment) -> None:
        self.path, self.assignment = path, assignment
        if (workbook := path.with_suffix(".xlsx")).exists():
            raise UsageError(
                f"Only {FILE} is read. Save {workbook} under that name, and remove it."
            )
        self.rows, self.top, self._dialect = [[STUDENT, ID]], 0, (",", "utf-8-sig")
        if path.exists():
            sheet, self.top = table_in(path)
            self.rows = [list(row) for row in sheet.rows]
            if isinstance(sheet, sheets.Text):
                self._dialect = sheet.delimiter, sheet.encoding
        self._as_read = [list(row) for row in self.rows]
        self._owners: dict[int, Submission] = {}
        written, exercises = tables.question_headings(assignment)
        self._refuse_renumbered(written)
        for heading in (*written, COMMENT, DAYS_LATE, MARK_AS, RECHECK, TOTAL, *exercises):
            if key_of(heading) not in self._keys:
                self.rows[self.top].append(heading)

    def _refuse_renumbered(self, written: list[str]) -> None:
        """Written questions are numbered by their place, so taking one out moves the others."""
        titles = {key_of(heading): _title_of(heading) for heading in written}
        for heading in self.rows[self.top]:
            key, title = key_of(heading), _title_of(heading)
            has_moved = key not in titles or (title != titles[key] and title in titles.values())
            if re.fullmatch(r"w\d+", key) and has_moved:
                raise UsageError(
                    f'{self.path} has a column "{heading}", but the written questions have '
                    f"changed to: {'; '.join(written) or 'none'}. Make the columns match."
                )

    @property
    def _keys(self) -> list[str]:
        return [key_of(heading) for heading in self.rows[self.top]]

    def _lines(self) -> Iterator[tuple[int, dict[str, str]]]:
        """The cells that are filled in, by their column."""
        keys = self._keys
        for place, row in enumerate(self.rows[self.top + 1 :], start=self.top + 1):
            cells = {
                key: cell.strip() for key, cell in zip(keys, row, strict=False) if cell.strip()
            }
            if cells and row != self.rows[self.top]:
                yield place, cells

    def _lines_of(self, submission: Submission) -> list[tuple[int, dict[str, str]]]:
        return [(p, cells) for p, cells in self._lines() if self._owners.get(p) is submission]

    def marked_as(self, owner: str) -> str:
        theirs = (c for _, c in self._lines() if _plain(c.get(ID, "")) == canonical(owner))
        return next((cells[MARK_AS] for cells in theirs if MARK_AS in cells), "")

    def enrol(self, submissions: list[Submission]) -> list[str]:
        """Give everybody a line, and report the lines with marks that are nobody's."""
        strays, ours = [], {*self._limits(), COMMENT, MARK_AS}
        for place, cells in self._lines():
            if owner := _owner(cells, submissions, f"{self.path}, line {place + 1}"):
                self._owners[place] = owner
            elif cells.keys() & ours:
                who = cells.get(STUDENT) or cells.get(ID, "")
                strays.append(f"Line {place + 1} of {FILE} ({who}) fits no single student.")
        listed = set(self._owners.values())
        for submission in (s for s in submissions if s not in listed):
            self._owners[len(self.rows)] = submission
            self.rows.append([])
            self._write(len(self.rows) - 1, STUDENT, tables.as_text(submission.name))
            self._write(len(self.rows) - 1, ID, tables.as_text(submission.id))
        return strays

    def adopt(self, submission: Submission, key: str, before: str, edited: str) -> bool:
        """Take over a cell edited in the gradebook, unless this file has been changed there too."""
        lines = self._lines_of(submission)
        place, cells = next((line for line in lines if key in line[1]), lines[0])
        is_free = key not in cells or as_number(cells[key]) == as_number(before)
        if is_free:
            self._write(place, key, edited)
        return is_free

    def ask_to_recheck(self, submission: Submission, changed: list[str]) -> None:
        """Name the entries in those columns. The request stands until the instructor clears it."""
        for place, cells in self._lines_of(submission):
            if stale := [column for column in changed if key_of(column) in cells]:
                asked = filter(None, cells.get(RECHECK, "").removeprefix(NEW_WORK).split(", "))
                self._write(place, RECHECK, NEW_WORK + ", ".join(dict.fromkeys([*asked, *stale])))

    def _write(self, place: int, key: str, value: str) -> None:
        self.rows[place] += [""] * (len(self._keys) - len(self.rows[place]))
        self.rows[place][self._keys.index(key)] = value

    def _limits(self) -> dict[str, Points]:
        limits: dict[str, Points] = {
            canonical(q.number): q.points for q in self.assignment.questions
        }
        return limits | {TOTAL: 2 * self.assignment.points, DAYS_LATE: 1000}  # room for a bonus

    def decisions(self, roster: Roster | None) -> dict[Submission, Decisions]:
        written: dict[Submission, dict[str, str]] = {s: {} for s in self._owners.values()}
        limits = self._limits()
        for place, cells in (line for line in self._lines() if line[0] in self._owners):
            where = f"{self.path}, line {place + 1}"
            if "".join(self.rows[place][len(self._keys) :]).strip():
                raise UsageError(f"{where} has too many cells. Quote a comment with a comma.")
            whose = cells.get(MARK_AS, AS_IN_THE_FILE)
            if roster and canonical(whose) != AS_IN_THE_FILE and not roster.with_id(whose):
                raise UsageError(
                    f"{where}: {whose!r} is neither an ID in the roster nor the word file."
                )
            theirs = written[self._owners[place]]
            if cells.get(RECHECK, "").startswith(NEW_WORK):
                asked = [theirs.get(RECHECK), cells[RECHECK].removeprefix(NEW_WORK)]
                theirs[RECHECK] = ", ".join(filter(None, asked))
            for key in cells.keys() & {*limits, COMMENT, MARK_AS}:
                number = as_number(cells[key])
                if key in limits and (number is None or number > limits[key]):
                    raise UsageError(
                        f"{where}: {cells[key]!r} under {key.upper() if key[0] == 'w' else key} "
                        f"is not a number from 0 to {limits[key]}."
                    )
                if theirs.setdefault(key, cells[key]) != cells[key]:
                    raise UsageError(f"{where} contradicts an earlier line for the same student.")
        return {submission: _decided(cells) for submission, cells in written.items()}

    def content(self) -> bytes | None:
        """None if nothing has been added."""
        return None if self.rows == self._as_read else tables.as_csv(self.rows, *self._dialect)


def table_in(path: Path) -> tuple[sheets.Sheet, int]:
    """One of our tables, however it has been saved since, and the row of its headings."""
    for sheet in sheets.readings(path):
        for top, row in enumerate(sheet.rows):
            keys = [key for key in map(key_of, row) if key]
            if {STUDENT, ID} <= set(keys):
                if twice := [key for key in keys if keys.count(key) > 1]:
                    raise UsageError(f"{path} has two columns for {twice[0]}. Keep only one.")
                return sheet, top
    raise UsageError(f"{path} has lost its headings student and id. Put them back.")


def key_of(heading: str) -> str:
    """A question's column is known by its number alone."""
    found = OF_A_QUESTION.fullmatch(sheets.heading(heading))
    return found[1] if found else sheets.heading(heading)


def _title_of(heading: str) -> str:
    return sheets.heading(heading).partition(" ")[2]


def as_number(cell: str) -> Points | None:
    return tidy(Decimal(cell.replace(",", "."))) if NUMBER.fullmatch(cell.strip()) else None


def _plain(cell: str) -> str:
    return canonical(cell).removeprefix("'")


def _owner(cells: dict[str, str], submissions: list[Submission], where: str) -> Submission | None:
    """By the ID, or if a spreadsheet has altered that or it was left out, by the name."""
    student_id, name = (_plain(cells.get(key, "")) for key in (ID, STUDENT))
    by_id = [s for s in submissions if student_id in s.known_as]
    by_name = [s for s in submissions if _plain(tables.as_text(s.name)) == name]
    if by_id and by_name and not {*by_id} & {*by_name}:
        raise UsageError(f"{where} has the name {by_name[0].name} and the ID of {by_id[0].name}.")
    found = by_id or by_name
    return found[0] if len(found) == 1 else None


def _decided(cells: dict[str, str]) -> Decisions:
    numbers = {key: as_number(cell) for key, cell in cells.items()}
    points = {
        k.upper(): n for k, n in numbers.items() if OF_A_QUESTION.fullmatch(k) and n is not None
    }
    words = (cells.get(key, "") for key in (MARK_AS, COMMENT, RECHECK))
    return Decisions(points, numbers.get(TOTAL), numbers.get(DAYS_LATE), *words)
