"""Bind the site's pages into one HTML document, with a title page and contents."""

import copy
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

from bs4 import BeautifulSoup, Tag

# The first is no use on paper, and the second repeats every derivation.
LEFT_OUT = {"playground", "checked-steps"}
KEPT_SCRIPTS = ("mathjax", "site.js")
ON_SCREEN_ONLY = "script, .headerlink, .toctree-wrapper, .live, details.hide, img.on-dark"
EXERCISES_ON_PAPER = (
    "<p>Hints are at the back. To have your answers checked, see the "
    '<a href="for-students.html">guide for students</a>.</p>'
)
ADDRESS_ON_PAPER = "<p>For <code>THIS-SITE</code>, write the address of the book's site.</p>"


def parse(html: str | bytes) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


def one(parent: Tag, selector: str) -> Tag:
    (found,) = parent.select(selector, limit=1)
    return found


def parts(front: Tag) -> Iterator[tuple[str, list[str]]]:
    """Each part's caption and the names of its pages, from the site's menu."""
    for caption in front.select("nav.bd-links p.caption"):
        (menu,) = caption.find_next_siblings("ul", limit=1)
        names = [Path(str(link["href"])).stem for link in menu.select("li.toctree-l1 > a")]
        yield caption.get_text(strip=True), [name for name in names if name not in LEFT_OUT]


def article(page: Tag, name: str, bound: set[str]) -> Tag:
    """A page's text, with anchors and links that hold within the one document."""
    text = one(page, "article.bd-article")
    text.name, text.attrs = "div", {"class": "chapter", "id": name}
    for element in text.select(ON_SCREEN_ONLY):
        element.decompose()
    for panel in text.select("section > p + [data-your-work]"):
        (invitation,) = panel.find_previous_siblings("p", limit=1)
        invitation.replace_with(parse(EXERCISES_ON_PAPER))
    for line in text.select(".install-line"):
        if "THIS-SITE" in line.get_text():
            line.insert_after(parse(ADDRESS_ON_PAPER))
    for element in text.select("[id]"):
        element["id"] = f"{name}--{element['id']}"
    for fold in text.select("details"):
        fold["open"] = ""
    for link in text.select("a[href]"):
        address = urlsplit(str(link["href"]))
        target = Path(address.path).stem or name
        if address.scheme:
            continue
        if target in bound:
            link["href"] = "#" + "--".join(filter(None, [target, address.fragment]))
        else:
            del link["href"]
    return text


def answers(chapters: list[Tag]) -> list[Tag]:
    """Take hints and worked solutions to the back, where they spoil nothing."""
    back = one(parse('<div class="chapter" id="answers"><h1>Hints and solutions</h1></div>'), "div")
    for card in [card for chapter in chapters for card in chapter.select(".exercise-card")]:
        entry = one(parse('<div class="exercise-card"></div>'), "div")
        entry.append(copy.copy(one(card, ".exercise-title")))
        entry.extend(card.select(":scope > details"))
        entry.select(".exercise-title")[0].attrs.pop("id", None)
        back.append(entry)
    if not back.select(".exercise-worked"):
        one(back, "h1").string = "Hints"
    return [back] if back.select("details") else []


def contents_line(heading: Tag, anchor: str) -> str:
    words = heading.decode_contents()
    return f'<a class="{heading.name}" href="#{anchor}"><span>{words}</span><b></b></a>'


def contents(book: dict[str, list[Tag]]) -> str:
    lines = ["<h1>Contents</h1>"]
    for caption, chapters in book.items():
        lines += [f"<p>{caption}</p>"] if chapters else []
        for chapter in chapters:
            lines.append(contents_line(one(chapter, "h1"), str(chapter["id"])))
            for heading in chapter.select("section > h2:has(.section-number)"):
                lines.append(contents_line(heading, str(heading.find_parents(limit=1)[0]["id"])))
    return f'<nav class="chapter listing">{"".join(lines)}</nav>'


def bind(site: Path) -> str:
    """The document, whose addresses are relative to the site's book/ folder."""
    front = parse((site / "book" / "index.html").read_bytes())
    names = dict(parts(front))
    pages = {
        name: parse((site / "book" / f"{name}.html").read_bytes())
        for part in names.values()
        for name in part
    }
    book = {
        caption: [article(pages[name], name, set(pages)) for name in part]
        for caption, part in names.items()
    }
    *_, back_matter = book.values()
    back_matter += answers([each for part in book.values() for each in part])

    head = [one(front, "title"), *front.select("head > style")]
    for page in pages.values():
        head += page.select("head > link[rel=stylesheet]")
        head += [s for s in page.select("script") if any(k in str(s).lower() for k in KEPT_SCRIPTS)]
    sheet = Path(__file__).with_name("paper.css").read_text(encoding="utf-8")
    title = one(front, "title").decode_contents()
    lead = "".join(paragraph.decode_contents() for paragraph in front.select(".lead p"))
    chapters = "".join(str(chapter) for part in book.values() for chapter in part)
    return (
        '<!doctype html><html lang="en" data-theme="light"><meta charset="utf-8">'
        f"{''.join(dict.fromkeys(map(str, head)))}"
        f"<style>{sheet}</style>"
        f'<article class="bd-article bd-content"><header><img src="../_static/logo.svg" alt="">'
        f"<p>{title}</p><p>{lead}</p></header>{contents(book)}{chapters}</article>"
    )
