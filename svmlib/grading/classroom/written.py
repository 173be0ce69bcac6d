"""The file for the written questions, and finding their answers there or anywhere else."""

import re
from dataclasses import dataclass

from svmlib.exercises import stubs, text
from svmlib.exercises.assignment import Assignment, Written

FILE = "written.md"
IN_CODE = " (comments)"  # follows the name of the file that they are in
# "## W1", "**W1**", "W1:" or "W1" alone opens an answer. "W1 = 3" does not.
LABEL = re.compile(
    r"^ {0,3}(?=#|\*\*|W\d+(?:[:.)]| *$))#* *\**(W\d+)\b(?![.,]\d| *=)[:.)*]*",
    re.MULTILINE,
)


def blank(assignment: Assignment) -> str:
    opening = f"# {assignment.title}\n\nWrite each answer below its question. Keep the headings.\n"
    return "\n".join([opening, *map(_section, assignment.written)])


def _section(question: Written) -> str:
    lines = text.wrapped(question.question, stubs.WIDTH - 2)
    quoted = "".join(f"> {line}".rstrip() + "\n" for line in lines)
    return f"## {question.number} {question.title} ({text.points(question.points)})\n\n{quoted}\n\n"


@dataclass(frozen=True)
class Passage:
    """Some of a student's words, and the file or text box that they are in."""

    source: str
    text: str
    is_labelled: bool = False  # as the answer to the question at hand


def answer_to(question: Written, writings: list[Passage]) -> list[Passage]:
    """What stands under the question's number, and then whatever else may be the answer."""
    found = []
    for writing in writings:
        opening, *pieces = LABEL.split(writing.text)
        sections = list(zip(pieces[::2], pieces[1::2], strict=True))
        title = re.compile(rf" *{re.escape(question.title)}( \(.*\))?\**$", re.MULTILINE)
        under = [body for number, body in sections if number == question.number]
        answer = "\n".join(b[m.end() :] if (m := title.match(b)) else b for b in under).strip()
        found.append(Passage(writing.source, answer, is_labelled=True))
        found.append(
            Passage(writing.source, opening.strip() if answer else _unless_bare(writing.text))
        )
    return sorted((p for p in found if p.text), key=lambda passage: not passage.is_labelled)


def left_out(earlier: str, later: list[Passage], assignment: Assignment) -> str:
    """The earlier answers to the questions that have no later one."""
    return "\n\n".join(
        f"## {question.number}\n{passage.text}"
        for question in assignment.written
        if not any(answer.is_labelled for answer in answer_to(question, later))
        for passage in answer_to(question, [Passage("", earlier)])
        if passage.is_labelled
    )


def own_words(words: str, assignment: Assignment) -> str:
    """Without the questions and instructions. The questions' numbers stay."""
    given = {line for line in blank(assignment).splitlines() if line}
    numbers, lines = {question.number for question in assignment.written}, []
    for line in words.replace("\N{NO-BREAK SPACE}", " ").splitlines():
        label = LABEL.match(line)
        if line.rstrip() in given:
            lines += [label[0]] if label else []
        elif label and label[1] not in numbers:  # or what follows it would be under no question
            lines.append(f"\N{NO-BREAK SPACE}{line}")
        else:
            lines.append(line)
    return _unless_bare(re.sub(r"\n{3,}", "\n\n", "\n".join(lines)))


def _unless_bare(words: str) -> str:
    """Nothing, if there are only labels."""
    return words.strip() if LABEL.sub("", words).strip() else ""
