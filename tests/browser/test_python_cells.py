"""Editing and running a chapter's cells, on the front page's derivation."""

import json
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.python_helpers import editor, press, run, settled, write

pytestmark = pytest.mark.usefixtures("python_in_the_page")


@pytest.fixture
def front(open_url, site_url):
    return open_url(f"{site_url}/book/index.html", reduced_motion="reduce")


def derivation(page):
    return page.locator("[data-runnable]:has(.derivation)").first


def test_a_flipped_sign_is_refused_and_what_is_printed_stays_text(front):
    cell = derivation(front)
    source = cell.get_attribute("data-source")
    start, _, end = source.rpartition(" - ")
    status = run(cell, f"{start} + {end}")
    expect(status).to_contain_text(re.compile("refuses.*is false.*remainder.*fails at", re.S))
    expect(status.locator("p:has(mjx-math)")).to_have_count(3)
    expect(cell.locator(".derivation:visible")).to_have_count(0)
    for theme in ("light", "dark"):
        front.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        found = Axe().run(front, "[data-runnable]", options={"preload": False})
        assert found.response["violations"] == []

    press(cell, "Reset")
    expect(cell.locator(".derivation:visible")).to_have_count(1)
    run(cell)
    expect(cell.locator(".python-result mjx-container").first).to_be_visible()
    expect(cell.locator(".python-result .derivation-proved").first).to_be_visible()

    markup = r"<img src=x onerror=alert(1)> \(a\) $b$"
    run(cell, f"class A:\n    def _repr_html_(self): return '<img>'\nprint({markup!r})\nA()")
    expect(cell.locator(".python-result")).to_contain_text(markup)
    expect(cell.locator(".python-result :is(img, mjx-container)")).to_have_count(0)

    # These names come from the figure's cell above, which the page cannot run whole.
    run(cell, "np.sqrt = None\nlen(X), len(widest.alpha)")
    expect(cell.locator(".python-result")).to_have_text("(12, 12)")
    run(cell, "print(np.sqrt(4))")
    expect(cell.locator(".python-result")).to_have_text("2.0")
    expect(run(cell, "fig")).to_contain_text("needs matplotlib")
    expect(run(cell, "x = 1\n1 / 0")).to_contain_text(re.compile("ZeroDivision.*Line 2", re.S))


def test_runaway_code_is_stopped_and_loses_no_work(front):
    front.clock.install()
    cell = derivation(front)
    expect(run(cell, "while True: print('flood ' * 20)")).to_contain_text("more than 1 MB")
    hog = "hoard = []\nwhile True: hoard.append(bytes(10**8))"
    expect(run(cell, hog)).to_contain_text("too much memory")

    write(cell, "while True: pass")
    press(cell, "Run")
    status = cell.get_by_role("status")
    while status.get_attribute("data-state") == "busy":
        front.clock.fast_forward(30_000)
        front.wait_for_timeout(100)
    expect(status).to_contain_text("endless loop")
    button = cell.get_by_role("button", name="Run")
    left = button.bounding_box()["x"]
    button.click()
    assert button.bounding_box()["x"] == left  # or a second click would press its neighbour
    press(cell, "Stop")
    expect(settled(cell)).to_have_text("Stopped.")
    expect(cell.get_by_role("button", name="Edit")).to_be_focused()
    expect(editor(cell)).to_have_text("while True: pass")
    expect(run(cell, "6 * 7")).to_contain_text("Ran")


def test_reading_fetches_neither_python_nor_the_editor(front):
    front.wait_for_load_state("networkidle")
    fetched = front.evaluate("performance.getEntriesByType('resource').map(each => each.name)")
    own = {re.search(r"([^/?]+)(\?.*)?$", url)[1] for url in fetched if "/python/" in url}
    assert own == {"page.js", "page.css"}
    assert front.workers == []


def test_an_edit_outlasts_a_reload_a_reset_and_its_cell(front):
    cell = derivation(front)
    press(cell, "Edit")
    write(cell, "mine = 1")
    front.reload()
    expect(editor(cell)).to_have_text("mine = 1")
    press(cell, "Reset")
    expect(editor(cell)).to_contain_text("derive")
    press(cell, "Undo")
    expect(editor(cell)).to_have_text("mine = 1")

    record = json.dumps({"version": 1, "value": "from_before = 2"})
    front.evaluate("record => localStorage['svmbook:cell:book/index:gone'] = record", record)
    front.reload()
    expect(front.locator(".python-old-edits")).to_contain_text("from_before = 2")


def test_tab_indents_only_while_writing(front):
    cell = derivation(front)
    press(cell, "Edit")
    write(cell, "a")
    front.keyboard.press("Tab")
    assert editor(cell).inner_text() == "    a"
    for key in ("Escape", "Tab", "Shift+Tab", "Tab"):
        front.keyboard.press(key)
    expect(cell.get_by_role("button", name="Edit")).to_be_focused()
    assert editor(cell).inner_text() == "    a"


def test_from_disk_the_page_says_how_to_serve_it(open_page):
    expect(run(derivation(open_page("index")), "1")).to_contain_text("python -m http.server")


def test_a_failed_download_is_reported_and_can_be_tried_again(browser, site_url):
    with browser.new_context() as context:
        context.route("**/numpy.zip", lambda route: route.fulfill(status=503), times=1)
        page = context.new_page()
        page.goto(f"{site_url}/book/index.html")
        expect(run(derivation(page))).to_contain_text("could not be loaded")
        expect(run(derivation(page))).to_contain_text("Ran")


def test_a_refusal_typesets_its_formulas_and_not_the_reader_s_line(front):
    line = r'verify(x, 2 * x, r"\(x\) <b>$x$</b>")'
    status = run(derivation(front), f"from svmlib.symbolic import *\nx = scalars('x_1')\n{line}")
    expect(status.locator("p:has(mjx-msub)")).to_have_count(3)
    expect(status.locator("mjx-merror")).to_have_count(0)
    expect(status.locator("pre")).to_have_text(f"Line 3: {line}")
