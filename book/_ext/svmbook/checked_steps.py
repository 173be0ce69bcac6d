"""One page that counts what is proved, defined, quoted and argued, and lists each by chapter."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxDirective

from svmlib.symbolic import display

from .derivations import Record
from .links import label_numbers

COLUMNS = {
    "Formulas": ["proved", "checked", "derived", "definition", "quoted"],
    "Steps": ["proved", "checked", "argued"],
    "Proofs": ["in words"],
}


class step_list(nodes.General, nodes.Element):
    """Stands for the list until every page has been read."""


class CheckedSteps(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        # Sphinx forgets a page's metadata when it reads the page again or the page is removed.
        self.env.metadata[self.env.docname]["lists_steps"] = True
        return [step_list()]


@dataclass
class Chapter:
    title: str
    address: str
    derivations: list[Record]
    formulas: list[Record]
    numbers: dict[str, str]
    proofs_in_words: int

    @property
    def anchor(self) -> str:
        return nodes.make_id(self.title)

    def counts(self) -> Counter[tuple[str, str]]:
        steps = [step for record in self.derivations for step in record["steps"]]
        return Counter(
            [("Formulas", formula["standing"]) for formula in self.formulas]
            + [("Steps", step["standing"].split()[0]) for step in steps]
            + [("Proofs", "in words")] * self.proofs_in_words
        )


def count_proofs(app: Sphinx, doctree: nodes.document) -> None:
    boxes = [node for node in doctree.findall(nodes.container) if "proof-body" in node["classes"]]
    app.env.metadata[app.env.docname]["proofs_in_words"] = len(boxes)


def pages_to_rewrite(app: Sphinx, env: BuildEnvironment) -> list[str]:
    return [page for page, metadata in env.metadata.items() if metadata.get("lists_steps")]


def reading_order(env: BuildEnvironment, page: str) -> Iterator[str]:
    yield page
    for child in env.toctree_includes.get(page, []):
        yield from reading_order(env, child)


def chapters(app: Sphinx, here: str) -> Iterator[Chapter]:
    for page in reading_order(app.env, app.config.root_doc):
        found = app.env.metadata[page]
        if found["derivations"] or found["equations"]["held"] or found["proofs_in_words"]:
            number = app.env.toc_secnumbers.get(page, {}).get("", ())
            title = "".join(f"{part}. " for part in number) + app.env.titles[page].astext()
            yield Chapter(
                "The front page" if page == app.config.root_doc else title,
                app.builder.get_relative_uri(here, page),
                found["derivations"],
                found["equations"]["held"],
                label_numbers(app, page),
                found["proofs_in_words"],
            )


def fill_list(app: Sphinx, doctree: nodes.document, here: str) -> None:
    for placeholder in list(doctree.findall(step_list)):
        listed = list(chapters(app, here))
        html = contents(listed) + "".join(map(section, listed))
        whole = f'<div class="derivation-list">{html}</div>'
        placeholder.replace_self(nodes.raw("", whole, format="html"))


def contents(listed: list[Chapter]) -> str:
    """A table of the counts, whose rows lead to the chapters' lists."""
    kinds = [(group, kind) for group, names in COLUMNS.items() for kind in names]

    def row(name: str, counts: Counter[tuple[str, str]]) -> str:
        cells = "".join(f"<td>{counts[kind]}</td>" for kind in kinds)
        return f'<tr><th scope="row">{name}</th>{cells}</tr>'

    groups = "".join(f'<th colspan="{len(names)}">{group}</th>' for group, names in COLUMNS.items())
    heads = "".join(f"<th>{kind}</th>" for _, kind in kinds)
    rows = [row(f'<a href="#{c.anchor}">{escape(c.title)}</a>', c.counts()) for c in listed]
    total = row("The whole book", sum((chapter.counts() for chapter in listed), Counter()))
    return (
        '<div class="pst-scrollable-table-container" tabindex="0"><table class="table standings">'
        f'<thead><tr><th rowspan="2">Chapter</th>{groups}</tr><tr>{heads}</tr></thead>'
        f"<tbody>{''.join(rows)}</tbody><tfoot>{total}</tfoot></table></div>"
    )


def section(chapter: Chapter) -> str:
    return (
        f'<section id="{chapter.anchor}"><h2>{escape(chapter.title)}</h2>{formula_list(chapter)}'
        f"{''.join(entry(record, chapter.address) for record in chapter.derivations)}</section>"
    )


def formula_list(chapter: Chapter) -> str:
    """The chapter's formulas under their standings, with the source of each quoted one."""
    links: dict[str, list[str]] = {standing: [] for standing in COLUMNS["Formulas"]}
    for formula in chapter.formulas:
        anchor = nodes.make_id(formula["label"])
        name = chapter.numbers.get(anchor, anchor)
        if formula["numbered"]:
            name, anchor = f"({name})", f"equation-{anchor}"
        source = f" ({display.prose(formula['source'])})" if formula["source"] else ""
        links[formula["standing"]].append(
            f'<a href="{chapter.address}#{anchor}">{name}</a>{source}'
        )
    items = [
        f"<li>{standing.title()}: {', '.join(dict.fromkeys(found))}</li>"
        for standing, found in links.items()
        if found
    ]
    return f"<ul>{''.join(items)}</ul>" if items else ""


def entry(record: Record, address: str) -> str:
    """The steps by their reasons: to typeset the whole book's formulas would freeze the page."""
    link = escape(f"{address}#{record['anchor']}")
    title = display.prose(record["title"] or record["steps"][0]["reason"] or "A derivation")
    rows = "".join(
        f'<div class="derivation-step"><a class="derivation-number" href="{link}-{number}">'
        f'Step {number}</a><div class="derivation-claim">{display.prose(step["reason"])}</div>'
        f"{display.badge(step['standing'])}</div>"
        for number, step in enumerate(record["steps"], start=1)
    )
    heading = f'<div class="derivation-title"><a href="{link}">{title}</a></div>'
    return f'<div class="derivation">{heading}{rows}</div>'


def setup(app: Sphinx) -> None:
    app.add_directive("checked-steps", CheckedSteps)
    app.connect("doctree-read", count_proofs)
    app.connect("env-updated", pages_to_rewrite)
    app.connect("doctree-resolved", fill_list)
