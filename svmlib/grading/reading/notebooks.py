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


def code_cells(text: str) -> list[Cell]:
    """Raises `ValueError` if this is no notebook."""
    return [
        Cell(number, source.split("\n"), run)
        for number, (kind, source, run) in enumerate(_cells(text), start=1)
        if kind == "code"
    ]


def prose(text: str, label: re.Pattern[str]) -> str:
    """The text cells, and any code cell with a `label` in it. Raises as `code_cells` does."""
    cells = _cells(text)
    return "\n\n".join(words for kind, words, _ in cells if kind != "code" or label.search(words))


def _cells(text: str) -> list[tuple[str, str, int]]:
    import nbformat  # slow to load, and not to be had in the page

    try:
        return [
            (
                cell.cell_type,
                re.sub(r"\r\n?", "\n", cell.get("source", "")),
                int(cell.get("execution_count") or 0),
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
