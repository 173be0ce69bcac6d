"""The words that a student has put into Python code, as comments and strings."""

import inspect
import re
from collections.abc import Iterator

from svmlib.exercises import catalogue, stubs
from svmlib.exercises.assignment import Assignment
from svmlib.grading.classroom.written import LABEL

# The quote in 'It's' is taken for an apostrophe.
STRING = re.compile(
    r"""[rf]?(?!'{3}|"{3})(?:"((?:\\.|[^"\n])*+)"?|'((?:\\.|[^'\n]|\b'\b)*+)'?)""",
)
JOINT = r"[ \t+\\]*+(?:\n[ \t+]++|(?<=\\)\n)?"  # between the pieces of one string
# Python's own tokenizer gives up at a mistake, and the answer may stand below one.
TOKEN = re.compile(
    rf"""
    \#(?P<comment>.*)
    | (?:^[Ww](?P<number>\d++)\w*+ (?::\ *+str)? \ *+=\ *+ (?:\(\s*+)?)? (?:
        [rf]? (?P<quotes>'{{3}}|"{{3}}) (?P<long>(?s:.*?)) (?:(?P=quotes)|\Z)
        | (?P<pieces>{STRING.pattern} (?:{JOINT}{STRING.pattern})*+)
    )""",
    re.MULTILINE | re.VERBOSE,
)
SENTENCE = re.compile(r"\w\w \w+ \w\w|[^\W\x00-\x7f]{6}")  # or words without spaces, but no formula
STUDENT = re.compile(r"^STUDENT = (['\"])(.*)\1", re.MULTILINE)
CHAPTER = re.compile(r"answers to chapter (\d\d?)\.")


def read(code: str, assignment: Assignment) -> str:
    """Without those that were issued. An answer under a question's number ends where code begins,
    so all other words are put first."""
    remarks, answers = [], []
    for block in _blocks(code, _issued(code, assignment)):
        start = label.start() if (label := LABEL.search(block)) else len(block)
        remarks.append(block[:start].strip())
        answers.append(block[start:].strip())
    return "\n\n".join(filter(None, remarks + answers))


def _issued(code: str, assignment: Assignment) -> set[str]:
    """The lines of the files that this one may have started as."""
    student = found[2] if (found := STUDENT.search(code)) else None
    files = [stubs.answer_file(c, student, only) for c, only in assignment.by_chapter.items()]
    if (found := CHAPTER.search(code)) and int(found[1]) in catalogue.chapter_numbers():
        files.append(stubs.answer_file(int(found[1]), student))
    return {line for file in files for line in file.splitlines()} - {"#"}


def _blocks(code: str, issued: set[str]) -> Iterator[str]:
    """Each run of words with no code among them."""
    lines: list[str] = []
    end = 0
    for token in TOKEN.finditer(code):
        is_issued = token[0].rstrip() in issued
        if is_issued or code[end : token.start()].strip():
            yield "\n".join(lines)
            lines = []
        end = token.end()
        if not is_issued:
            lines += _words(token)
    yield "\n".join(lines)


def _words(token: re.Match[str]) -> list[str]:
    if token["comment"] is not None:
        return [token[0] if LABEL.match(token[0]) else token["comment"].removeprefix(" ")]
    pieces = ("".join(found).strip() for found in STRING.findall(token["pieces"] or ""))
    text = inspect.cleandoc((token["long"] or " ".join(pieces)).strip())
    if token["number"]:
        return [f"W{token['number']}: {text}"]
    starts_a_line = token.string[token.start() - 1 : token.start()] in ("", "\n")
    is_prose = token["quotes"] or starts_a_line or LABEL.match(text) or SENTENCE.search(text)
    return [text] if is_prose else []
