"""The site's style sheets, and the figures' palette as CSS custom properties."""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from svmlib.plotting.palette import DARK, LIGHT

THEME_SHEETS = ["basic.css", "styles/pydata-sphinx-theme.css", "styles/sphinx-book-theme.css"]
BOOK_SHEETS = ["frame.css", "text.css", "boxes.css", "equations.css", "code.css", "figures.css"]
PAGE_SHEETS = {"search": "search.css", "book/index": "front.css", "book/api": "api.css"}

# The theme's sheet is imported into a layer instead; code.css does the work of the others.
REPLACED = ("styles/sphinx-book-theme", "pygments", "mystnb", "proof")


def properties(palette: dict[str, str]) -> str:
    return " ".join(f"--svm-{name}: {colour};" for name, colour in palette.items())


def palette_css() -> str:
    """Paper is white whatever the screen's theme, so the dark palette is for screens only."""
    return (
        f":root {{ {properties(LIGHT)} }}\n"
        f'@media screen {{ html[data-theme="dark"] {{ {properties(DARK)} }} }}'
    )


def imports(sheets: list[str], layer: str) -> str:
    return "".join(f'@import url("{sheet}") layer({layer});\n' for sheet in sheets)


def write_layers(app: Sphinx) -> None:
    """A later layer wins whatever the selectors, and a feature's own sheet wins over both.

    Only an import can put a sheet in a layer. The imports get files of their own because Chromium
    reads those in a page as they arrive, and asks for half an address if a packet ends there.
    """
    static = Path(app.outdir, "_static")
    static.mkdir(exist_ok=True)
    shared = imports(THEME_SHEETS, "theme") + imports(BOOK_SHEETS, "book")
    (static / "layers.css").write_text(f"@layer theme, book;\n{shared}", "utf-8")
    for sheet in PAGE_SHEETS.values():
        (static / f"layer-{sheet}").write_text(imports([sheet], "book"), "utf-8")


def choose_sheets(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    own = [PAGE_SHEETS[page]] if page in PAGE_SHEETS else []
    context["layer_sheets"] = ["layers.css", *(f"layer-{sheet}" for sheet in own)]
    context["imported_sheets"] = THEME_SHEETS + BOOK_SHEETS + own
    context["palette_css"] = palette_css()
    context["css_files"] = [
        sheet
        for sheet in context["css_files"]
        if not str(sheet.filename).removeprefix("_static/").startswith(REPLACED)
    ]


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", write_layers)
    app.connect("html-page-context", choose_sheets, priority=900)
