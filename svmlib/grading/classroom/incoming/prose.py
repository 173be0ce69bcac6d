"""A student's words as plain text, from a file or from a platform's text box."""

import re
from html.parser import HTMLParser

from svmlib.grading.reading import source

FILE = re.compile(r".*\.(md|txt|html?)", re.IGNORECASE)
BREAKS = {"p", "div", "br", "li", "tr", "pre", "h1", "h2", "h3", "h4", "h5", "h6"}
SCRIPTS = {"sub": "_(", "sup": "^("}
IMAGE = "[image: "
UNSEEN = {"title", "style", "script"}
# Blackboard puts the text box, as HTML, and the student's comments in its receipt.
RECEIPT = re.compile(r"Name: .*?\nSubmission Field:\n(.*)\nComments:\n(.*)\nFiles:\n.*", re.DOTALL)
LEFT_EMPTY = re.compile(r"There (is|are) no student [a-z ]+ for this assignment\.")


def read(name: str, content: bytes) -> str:
    text = re.sub(r"\r\n?", "\n", source.decode(content))
    if receipt := RECEIPT.fullmatch(text):
        return LEFT_EMPTY.sub("", f"{shown(receipt[1])}\n\n{receipt[2]}").strip()
    return shown(text) if name.lower().endswith(("html", "htm")) else text.strip()


def shown(html: str) -> str:
    page = _Page()
    page.feed(html.replace("<![", "<! ["))  # the parser raises at a section that it does not know
    page.close()
    return re.sub(r"\n\s*\n", "\n\n", "".join(page.pieces)).strip()


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.is_unseen = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.is_unseen = tag in UNSEEN
        self.pieces.append("\n" if tag in BREAKS else " " if tag == "td" else SCRIPTS.get(tag, ""))
        given = dict(attrs)
        if tag == "img":  # Canvas keeps a formula's LaTeX as its image's description
            self.pieces.append(f"{IMAGE}{given.get('alt') or 'see the platform'}]")
        elif tag == "a" and given.get("href"):
            self.pieces.append(f"[{given['href']}] ")

    def handle_endtag(self, tag: str) -> None:
        self.is_unseen = False
        self.pieces.append("\n" if tag in BREAKS else ")" * (tag in SCRIPTS))

    def handle_data(self, data: str) -> None:
        if not self.is_unseen:
            self.pieces.append(data.replace("\N{NO-BREAK SPACE}", " "))
