"""A notebook's cells as Python, without the lines that only IPython understands."""

import re
from dataclasses import dataclass

# After these the rest of the cell is Python, whose definitions the notebook keeps.
RUNS_PYTHON = re.compile(r"%%(time|capture|prun|writefile|file)\b")
TIMED = re.compile(r"^(\s*(?:\w+ *= *)?)%time +")
MAGIC = re.compile(
    r"^(\s*)(?:(?:[\w, ]+= *)?(?:%[a-z]|![^=]).*|\?.*|[\w.]+\?+ *|(?:pip|conda|cd|ls) +[^=(].*)$"
)


@dataclass(frozen=True)
class Cell:
    number: int  # its place on the page, from 1
    lines: list[str]
    run: int  # the count that the notebook shows beside it; 0 if it was never run


@dataclass(frozen=True)
class Prose:
    text: str  # of the text cells, and of any code cell with a label in it
    other_code: str
    pictures: str  # those pasted into text cells, as they are stored


def code_cells(text: str) -> list[Cell]:
    """Raises `ValueError` if this is no notebook."""
    return [
        Cell(number, source.split("\n"), run)
        for number, (kind, source, run, _) in enumerate(_cells(text), start=1)
        if kind == "code"
    ]


def prose(text: str, label: re.Pattern[str]) -> Prose:
    """Raises as `code_cells` does."""
    words, code, pictures = [], [], ""
    for kind, source, _, pasted in _cells(text):
        if kind != "code" or label.search(source):
            words.append(source)
        else:
            code.append(source)
        pictures += pasted
    return Prose("\n\n".join(words), "\n\n".join(code), pictures)


def _cells(text: str) -> list[tuple[str, str, int, str]]:
    import nbformat  # slow to load, and not to be had in the page

    try:
        return [
            (
                cell.cell_type,
                re.sub(r"\r\n?", "\n", cell.get("source", "")),
                int(cell.get("execution_count") or 0),
                ascii(cell.attachments) if cell.get("attachments") else "",
            )
            for cell in nbformat.convert(nbformat.reader.reads(text), 4).cells
        ]
    except Exception as error:  # nbformat raises whatever a malformed file happens to cause
        raise ValueError from error


def without_magics(lines: list[str]) -> list[str]:
    """Each line keeps its place, so that a message can give its number."""
    first = next((line.strip() for line in lines if line.strip()), "")
    if first.startswith("%%") and not RUNS_PYTHON.match(first):
        return [""] * len(lines)
    lines = ["" if line.strip().startswith("%%") else line for line in lines]
    return [MAGIC.sub(r"\1pass", TIMED.sub(r"\1", line)) for line in lines]
