"""Every page of the built site, as a reader's browser meets it."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.browser.accessibility import serious_violations

TOC = (Path(__file__).parents[2] / "_toc.yml").read_text(encoding="utf-8")
PAGES = re.findall(r"book/([\w-]+)", TOC)
CHAPTERS = [name for name in PAGES if name[0].isdigit()]
PHONE = {"width": 375, "height": 700}

SETTLE = """async () => {
    document.querySelectorAll("article details").forEach((fold) => (fold.open = true));
    await window.MathJax?.startup.promise;
    await document.fonts.ready;
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
}"""

BROKEN_FORMULAS = r"""() => [
    ...[...document.querySelectorAll("mjx-merror")].map((error) => error.dataset.mjxError),
    ...[...document.querySelectorAll(".math:not(:has(mjx-container))")].map((m) => m.textContent),
    ...[...document.querySelectorAll("article :is(p, td, th, dt, summary, h1, h2, h3)")]
        .flatMap((block) => [...block.childNodes])
        .filter((node) => node.nodeType === Node.TEXT_NODE && /\$|\\[a-z(]/.test(node.data))
        .map((node) => node.data),
]"""

# Whatever passes the screen's edge without a box of its own to scroll in.
PAST_THE_EDGE = """() => {
    const boxed = (element) => element.tagName !== "ARTICLE" &&
        (getComputedStyle(element).overflowX !== "visible" || boxed(element.parentElement));
    return [...document.querySelectorAll("article *:not(mjx-container *, svg *)")]
        .filter((element) => element.getBoundingClientRect().right > innerWidth + 1)
        .filter((element) => !boxed(element.parentElement))
        .map((element) => element.outerHTML.slice(0, 100));
}"""


# Formulas that are cut off with no sign of it, and equation numbers that are off the screen.
HIDDEN_ENDS = """() => [...document.querySelectorAll("div.math > :is(mjx-container, .eqno)")]
    .filter((part) => part.getBoundingClientRect().right > innerWidth ||
        (part.scrollWidth > part.clientWidth + 1 && !part.matches(".scrolls")))
    .map((part) => part.parentElement.outerHTML.slice(0, 100))"""


def switch_to_dark(page):
    page.add_style_tag(content="* { transition: none !important; }")
    page.emulate_media(color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


@pytest.mark.parametrize("name", PAGES)
def test_page_is_sound_wide_and_light_then_narrow_and_dark(open_page, name):
    page = open_page(name)
    page.evaluate(SETTLE)
    assert page.evaluate(BROKEN_FORMULAS) == []
    assert page.evaluate("[...document.images].filter((i) => !i.naturalWidth).length") == 0
    assert serious_violations(page) == []

    switch_to_dark(page)
    page.set_viewport_size(PHONE)
    page.evaluate(SETTLE)
    assert page.evaluate(PAST_THE_EDGE) == []
    assert page.evaluate(HIDDEN_ENDS) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert serious_violations(page) == []


@pytest.fixture(scope="module")
def documents(site):
    paths = [*site.glob("*.html"), *site.glob("book/*.html")]
    return {path: BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser") for path in paths}


def test_every_internal_link_and_anchor_leads_somewhere(documents):
    anchors = {path: {tag["id"] for tag in soup.select("[id]")} for path, soup in documents.items()}
    dead = []
    for path, soup in documents.items():
        for tag in soup.select("[href], [src]"):
            link = urlsplit(tag.get("href") or tag.get("src") or "")
            if link.scheme:
                continue
            target = (path.parent / unquote(link.path)).resolve() if link.path else path
            anchor = unquote(link.fragment)
            is_state = "=" in anchor  # a link into the playground
            if not target.is_file() or (anchor and not is_state and anchor not in anchors[target]):
                dead.append(f"{path.name}: {link.geturl()}")
    assert len(documents) > len(PAGES)
    assert dead == []


def test_no_page_imports_a_sheet_in_its_own_text(documents):
    """Chromium asks for half of such an address if the page arrives in pieces."""
    styles = {path.name: str(soup.select("style")) for path, soup in documents.items()}
    assert [name for name, text in styles.items() if "@import" in text] == []


@pytest.mark.parametrize(
    ("script", "used_by"),
    [
        ("mathjax", ".math, #search-results"),
        ("copybutton", ".highlight"),
        ("live/", "[data-live-figure]"),
        ("searchindex", "#search-results"),
        ("thebe", ".thebe-launch-button"),
    ],
)
def test_a_script_loads_exactly_where_it_is_used(documents, script, used_by):
    loading = {path.name for path, soup in documents.items() if soup.select(f'[src*="{script}"]')}
    using = {path.name for path, soup in documents.items() if soup.select(used_by)}
    assert loading == using


@pytest.mark.parametrize("name", CHAPTERS)
def test_chapter_downloads_as_a_notebook_with_its_figures_and_no_myst(site, documents, name):
    soup = documents[site / "book" / f"{name}.html"]
    notebook = nbformat.read(site / "book" / soup.select_one("a[download]")["href"], as_version=4)
    nbformat.validate(notebook)
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    drawings = [output for output in outputs if "image/png" in output.get("data", {})]
    assert len(drawings) == prose.count("**Figure") == len(soup.select("img.on-light")) > 0
    assert re.findall(r"^[> ]*:::.*|\{[\w:]+\}`.*", prose, re.MULTILINE) == []
    # Jupyter drops SVG and style sheets from a notebook that is not yet trusted.
    assert [each for each in outputs if re.search(r"svg\+xml|class=.derivation", str(each))] == []


def test_a_downloaded_notebook_installs_from_the_site_that_it_came_from(open_url, site_url):
    page = open_url(f"{site_url}/book/04-dual.html")
    with page.expect_download() as started:
        page.get_by_role("link", name="Notebook").click()
    assert started.value.suggested_filename == "04-dual.ipynb"
    wheel = nbformat.read(started.value.path(), as_version=4).cells[1].source.split('"')[1]
    assert wheel.startswith(f"{site_url}/wheels/")
    assert page.request.get(wheel).ok


def test_search_results_are_accessible_in_both_themes(open_url, site_url):
    page = open_url(f"{site_url}/search.html?q=margin")
    expect(page.locator(".search-summary")).to_contain_text("Found")
    assert serious_violations(page) == []
    switch_to_dark(page)
    assert serious_violations(page) == []


def test_a_chapter_asks_for_its_formulas_fonts_before_it_is_typeset(open_url, site_url):
    page = open_url(f"{site_url}/book/04-dual.html")
    page.evaluate("async () => { await MathJax.startup.promise; await document.fonts.ready }")
    askers = page.evaluate("""performance.getEntriesByType("resource")
        .filter(each => each.name.includes("/MathJax_")).map(each => each.initiatorType)""")
    assert set(askers) == {"link"}


def test_menu_opens_on_a_phone(open_page):
    page = open_page("index", viewport=PHONE)
    link = page.locator('nav.bd-links a[href="glossary.html"]')
    expect(link).to_be_hidden()
    page.get_by_role("button", name="Menu of chapters").click()
    link.click()
    page.wait_for_url("**/glossary.html")


def test_a_menu_closes_after_a_choice_and_gives_the_focus_back(open_page):
    page = open_page("notation", viewport=PHONE)
    for name in ["Menu of chapters", "On this page"]:
        toggle = page.get_by_role("button", name=name)
        toggle.press("Enter")
        page.keyboard.press("Escape")
        expect(toggle).to_be_focused()
        expect(toggle).to_have_css("outline-style", "solid")
    toggle.click()
    page.locator("dialog[open]").get_by_role("link", name="Kernels", exact=True).click()
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.locator("#kernels > h2")).to_be_in_viewport()


def test_the_copy_button_shows_when_the_keyboard_reaches_it(open_page):
    page = open_page("notation")
    button = page.locator("button.copybtn:visible").first
    button.press("Shift")
    expect(button).to_have_css("opacity", "1")
    expect(button).to_have_css("outline-style", "solid")


def test_a_wide_formula_breaks_on_a_phone_and_is_whole_again_on_a_wide_screen(open_page):
    page = open_page("04-dual", viewport=PHONE)
    page.evaluate(SETTLE)
    assert page.locator("div.math .line-break").count() > 0
    assert page.locator("div.math:has(.line-break) .scrolls").count() == 0
    page.set_viewport_size({"width": 1400, "height": 900})
    expect(page.locator("div.math .line-break")).to_have_count(0)


def test_a_broken_term_of_a_derivation_starts_below_what_precedes_it(open_page):
    page = open_page("16-scale", viewport=PHONE)
    page.evaluate(SETTLE)
    terms = page.locator(".derivation-math .math:not(:first-child):has(.line-break)")
    overlaps = terms.evaluate_all("""terms => terms.map(term =>
        term.parentElement.firstChild.getBoundingClientRect().bottom
        - term.getBoundingClientRect().top)""")
    assert overlaps and max(overlaps) <= 0


def test_figures_follow_the_theme_but_print_light(open_page):
    page = open_page(CHAPTERS[0], color_scheme="dark")
    figure = page.locator("figure:not(:has([data-live-figure]))").first
    expect(figure.locator("img:visible")).to_have_class(re.compile("on-dark"))
    page.emulate_media(media="print")
    expect(figure.locator("img:visible")).to_have_class(re.compile("on-light"))
    expect(page.locator("article")).to_have_css("color", "rgb(31, 41, 51)")


def test_a_shrunken_figure_enlarges_on_a_phone(open_page):
    page = open_page(CHAPTERS[0], viewport=PHONE)
    page.get_by_role("button", name="Enlarge").first.click()
    assert page.locator("dialog.enlarged img:visible").bounding_box()["width"] > PHONE["width"]
    page.get_by_role("button", name="Close").click()
    expect(page.locator("dialog.enlarged")).to_have_count(0)
