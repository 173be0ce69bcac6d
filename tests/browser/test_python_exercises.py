"""Answering exercises in the page: marks, own numbers, stored work and the folder to hand in."""

import csv
import io
import json
import re
import subprocess
import sys
import urllib.request
import zipfile

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from svmlib.exercises import catalogue, issued
from tests.browser.python_helpers import (
    card,
    check,
    editor,
    page_of,
    panel,
    press,
    settled,
    use_id,
    write,
)

pytestmark = pytest.mark.usefixtures("python_in_the_page")

STUDENT = "b1234567"
# Each has its own `helper` and its own `sqrt`, and both go into one file.
UNITS = """from sympy import sqrt
def helper(a, b): return sqrt(a**2 + b**2)
def change_of_units(w1, w2, b, k, t):
    return [w1 / k, w2, b - w1 * t / k], helper(w1, w2) / helper(w1 / k, w2)"""
NOISE = """from math import sqrt
def helper(a, b): return abs(a) + abs(b)
def noise_of_other_shapes(w1, w2, s, a1, a2):
    return {"square": s / helper(w1, w2), "ellipse": sqrt(4)}"""


@pytest.fixture
def chapter(open_url, site_url):
    return open_url(f"{site_url}/book/{page_of(1)}.html", reduced_motion="reduce")


def test_own_numbers_are_marked_downloaded_graded_and_loaded(chapter, open_url, site_url, tmp_path):
    by_hand = card(chapter, "1.1")
    expect(check(by_hand, {"score": "−7", "distance": "7/5"})).to_contain_text("Passed: 2/2")
    use_id(chapter, STUDENT)
    expect(panel(chapter)).to_contain_text(" 0/")
    (given,) = issued.cases_for(catalogue.find("1.1"), STUDENT)
    statement = by_hand.locator(".python-own mjx-assistive-mml").first
    expect(statement).to_have_text(f"w=({given.w[0]},{given.w[1]})".replace("-", "−"))
    expect(by_hand.locator(".exercise-task")).to_be_hidden()
    expect(check(by_hand)).to_contain_text("the book's numbers")
    own = {"score": str(given.score), "distance": str(given.distance)}
    expect(check(by_hand, own)).to_contain_text("Passed")

    units, noise = (
        card(chapter, catalogue.find(name).number)
        for name in ("change_of_units", "noise_of_other_shapes")
    )
    slip = UNITS.replace("a**2", "c**2")
    expect(check(units, slip)).to_contain_text(re.compile(r"NameError.* line 2:", re.S))
    expect(check(units, UNITS)).to_contain_text("Passed: 3/3")
    expect(check(noise, NOISE)).to_contain_text("Partly right: 2/5")
    expect(panel(chapter)).to_contain_text(" 7/")
    for theme in ("light", "dark"):
        chapter.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        found = Axe().run(chapter, ".python-answer, .python-panel", options={"preload": False})
        assert found.response["violations"] == []

    with chapter.expect_download() as download:
        press(panel(chapter), "Download your work")
    handed_in = tmp_path / "class" / download.value.suggested_filename
    download.value.save_as(handed_in)
    grade = [sys.executable, "-m", "svmlib", "grade", "class", "--chapters", "1", "--out", "marks"]
    subprocess.run(grade, cwd=tmp_path, check=True, capture_output=True)
    with (tmp_path / "marks" / "gradebook.csv").open(encoding="utf-8-sig") as gradebook:
        (row,) = csv.DictReader(gradebook)
    assert STUDENT in row.values()
    assert float(row["total"]) == 7

    zipfile.ZipFile(handed_in).extractall(tmp_path)
    guide = open_url(f"{site_url}/book/for-students.html")
    guide.locator("input[webkitdirectory]").set_input_files(tmp_path / STUDENT)
    expect(guide.locator("[data-score='1']")).to_contain_text(" 7/", timeout=120_000)
    expect(settled(panel(guide))).to_have_text("Loaded 3 answers.")
    expect(guide.get_by_label("Student ID")).to_have_value(STUDENT)

    check(by_hand, {"score": "123"})
    panel(chapter).locator("input[multiple]").set_input_files(handed_in)
    expect(by_hand.get_by_label("score")).to_have_value(own["score"])
    settled(panel(chapter))
    press(panel(chapter), "Swap back the work that loading replaced")
    expect(by_hand.get_by_label("score")).to_have_value("123")


def test_work_survives_reloading_going_back_and_a_second_tab(chapter):
    write(card(chapter, "1.3"), "first = 1")
    other = chapter.context.new_page()
    other.goto(chapter.url)
    card(other, "1.1").get_by_label("score").fill("5")
    write(card(chapter, "1.2"), "second = 2")
    expect(editor(card(other, "1.2"))).to_have_text("second = 2")
    other.close()
    chapter.goto(chapter.url.replace(page_of(1), "for-students"))
    chapter.go_back()
    chapter.reload()
    expect(card(chapter, "1.1").get_by_label("score")).to_have_value("5")
    expect(editor(card(chapter, "1.2"))).to_have_text("second = 2")
    press(card(chapter, "1.3"), "Reset")
    press(card(chapter, "1.3"), "Undo")
    expect(editor(card(chapter, "1.3"))).to_have_text("first = 1")


def test_records_of_version_1_open_and_newer_ones_are_left_alone(chapter):
    records = {
        "svmbook:answer:score_and_distance": {"version": 1, "value": {"fields": {"score": "-7"}}},
        "svmbook:answer:change_of_units": {"version": 1, "value": {"code": "kept = 1"}},
        "svmbook:answer:margin_of": {"version": 99, "value": "from the future"},
    }
    stored = {key: json.dumps(record) for key, record in records.items()}
    chapter.evaluate("stored => { Object.assign(localStorage, stored); }", stored)
    chapter.reload()
    expect(card(chapter, "1.1").get_by_label("score")).to_have_value("-7")
    expect(editor(card(chapter, "1.2"))).to_have_text("kept = 1")
    write(card(chapter, "1.3"), "x = 1")
    expect(card(chapter, "1.3")).to_contain_text("newer edition")
    assert "future" in chapter.evaluate("localStorage['svmbook:answer:margin_of']")


def test_refused_storage_is_told_and_marking_goes_on_at_phone_width(open_url, site_url):
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
    page = open_url(f"{site_url}/book/{page_of(1)}.html", **phone)
    page.evaluate("""() => { Storage.prototype.setItem = () => { throw new Error("full"); }; }""")
    status = check(card(page, "1.1"), {"score": "-7"})
    expect(status).to_contain_text("Partly right: 1/2")
    expect(card(page, "1.1")).to_contain_text("refuses to store")
    silent = check(card(page, "1.3"), "def margin_of(X, y, w, b): pass")
    expect(silent).to_contain_text("Is return missing?")
    misnamed = check(card(page, "1.3"), "def margin(X, y, w, b): return 1")
    expect(misnamed).to_contain_text("Your answer has no function margin_of")
    flood = "def margin_of(X, y, w, b):\n    while True: print('flood ' * 20)"
    expect(check(card(page, "1.3"), flood)).to_contain_text("printing more than")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_install_line_names_the_wheel_on_this_host(open_url, site_url):
    page = open_url(f"{site_url}/book/for-students.html")
    address = re.fullmatch(r'python -m pip install "(.*)"', page.inner_text(".install-line pre"))[1]
    assert address.startswith(f"{site_url}/wheels/svmlib-")
    with urllib.request.urlopen(address) as wheel:
        assert "svmlib/__init__.py" in zipfile.ZipFile(io.BytesIO(wheel.read())).namelist()
