"""Find the formulas on a page that must be tied, hold them, and mark each with its standing."""

from collections import defaultdict
from dataclasses import dataclass
from html import escape

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging

from svmlib.symbolic.equations import MEDIA_TYPE

from ..execution import executed_notebook
from .clauses import claims_in
from .evidence import Evidence, Record
from .holding import Finding, hold
from .latex import Mismatch

logger = logging.getLogger(__name__)

BOXES = {"definition", "theorem", "lemma", "proposition", "corollary"}
MEANINGS = {
    "proved": "Proved by the checker, under the hypotheses of the derivation that this links to",
    "checked": "Checked at a stated size, in the derivation that this links to",
    "derived": "The text derives this. The algebra is checked in the derivation that it links to",
    "definition": "Held against the object that the derivations use. This links to the first",
}


@dataclass
class Typed:
    """A displayed formula, or a list in a box with the relations that its entries state."""

    node: nodes.Element
    parts: list[str]


def _box_label(node: nodes.Element | None) -> str:
    """The label of the definition or theorem that the node is in, if any."""
    if node is None:
        return ""
    return node["label"] if node.get("realtype") in BOXES else _box_label(node.parent)


def _relations_in(listing: nodes.Element) -> list[str]:
    inline = [node.astext() for node in listing.findall(nodes.math)]
    return [latex for latex in inline if any(claim.relation for claim in claims_in(latex))]


def typed_formulas(doctree: nodes.document) -> dict[str, list[Typed]]:
    """By label: each numbered equation under its own, and the rest of a box under the box's."""
    found = defaultdict(list)
    for node in doctree.findall(nodes.Element):
        if isinstance(node, nodes.math_block):
            if label := node.get("label") or _box_label(node):
                found[label].append(Typed(node, [node.astext()]))
        elif isinstance(node, nodes.Sequential) and (label := _box_label(node)):
            found[label] += [Typed(node, parts)] if (parts := _relations_in(node)) else []
    return {label: formulas for label, formulas in found.items() if formulas}


def ties_of(app: Sphinx, page: str) -> Record:
    """What the page's calls of `tie` put out."""
    found: Record = {"ties": {}, "ranges": []}
    cells = executed_notebook(app, page).cells if "kernelspec" in app.env.metadata[page] else []
    for output in (output for cell in cells for output in cell.get("outputs", [])):
        if said := output.get("data", {}).get(MEDIA_TYPE):
            found["ties"] |= said["ties"]
            found["ranges"] += said["ranges"]
    return found


def mark(typed: Typed, finding: Finding) -> None:
    meaning = escape(MEANINGS.get(finding.standing) or f"Not checked: {finding.source}")
    link = f'href="#{finding.anchor}"' if finding.anchor else 'tabindex="0"'
    opening = f'<div class="equation" data-standing="{finding.standing}">'
    word = "argued" if finding.argued else finding.standing
    sign = f'<a class="standing" {link} title="{meaning}">{word}</a></div>'
    parent, at = typed.node.parent, typed.node.parent.index(typed.node)
    parent.insert(at + 1, nodes.raw("", sign, format="html"))
    parent.insert(at, nodes.raw("", opening, format="html"))


def hold_page(app: Sphinx, doctree: nodes.document) -> None:
    page = app.env.docname
    found, record = typed_formulas(doctree), ties_of(app, page)
    record |= {"derivations": app.env.metadata[page]["derivations"], "formulas": {}, "held": []}
    evidence = Evidence(record["derivations"], record["ranges"])
    for label in record["ties"].keys() - found.keys():
        logger.warning(f"{label} is tied, but labels no formula on this page", location=page)
    for label, formulas in found.items():
        parts = [typed.parts for typed in formulas]
        try:
            if label not in record["ties"]:
                raise Mismatch("it is tied to nothing. See docs/equations.md")
            findings = hold(parts, record["ties"][label], evidence)
        except Mismatch as fault:
            logger.warning(f"{label} is not held: {fault}", location=formulas[0].node)
            continue
        record["formulas"][label] = parts
        for typed, finding in zip(formulas, findings, strict=True):
            mark(typed, finding)
            numbered = bool(typed.node.get("label"))
            record["held"].append({"label": label, "numbered": numbered, **vars(finding)})
    app.env.metadata[page]["equations"] = record
