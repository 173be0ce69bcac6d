"""The comments of a whole class, which Brightspace lists in one page beside their files.

Its table has a row with each student's name, and below that a row for each of their files: the
file's name with the comment, and the time. A comment is HTML, and may hold tables of its own.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from svmlib.grading.classroom.incoming import prose

TAG = re.compile(r"<(/?)(table|tr|td)\b[^<>]*>", re.IGNORECASE)
BEFORE_THE_COMMENT = re.compile(r"[^<]*(?:<p\b[^<>]*><b>[^<]*</b><br ?/?>|$)", re.IGNORECASE)


@dataclass(frozen=True)
class Comment:
    name: str
    time: str  # as in the names of the entries, which can have no colon
    text: str


def comments(page: str) -> list[Comment]:
    """One for each file, even if it is empty. Raises `ValueError` at any other layout."""
    name, found = "", []
    for cells in _rows(page):
        if len(cells) == 1:
            name = prose.shown(cells[0])
        elif len(cells) == 2 and (opening := BEFORE_THE_COMMENT.match(cells[0])):
            time = prose.shown(cells[1]).rpartition("\n")[2].replace(":", "")
            found.append(Comment(name, time, prose.shown(cells[0][opening.end() :])))
        else:
            raise ValueError("a row is neither a name nor a file")
    if not found:
        raise ValueError("it lists no file")
    return found


def _rows(page: str) -> Iterator[list[str]]:
    """The cells' HTML, in the table where a cell first ends. Another table frames that one."""
    depth, ours, cells = 0, None, []
    starts: dict[int, int] = {}
    for tag in TAG.finditer(page):
        is_end, kind = bool(tag[1]), tag[2].lower()
        if kind == "table":
            depth += -1 if is_end else 1
        elif kind == "td" and not is_end:
            starts[depth] = tag.end()
        elif kind == "td" and depth in starts and ours in (None, depth):
            ours = depth
            cells.append(page[starts.pop(depth) : tag.start()])
        elif kind == "tr" and is_end and depth == ours:
            yield cells
            cells = []
    if depth:
        raise ValueError("a table does not end")
