"""A real Chromium and the built site, for every test in this folder."""

import functools
import http.server
import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.live_helpers import LiveFigure

ROOT = Path(__file__).resolve().parents[2]
BROWSERS = [
    "chromium-headless-shell",  # the same engine, without a window to build for every test
    *["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"],
]
# Every test starts Python afresh, and is over before most optimising of its code would pay.
V8_FLAGS = "--js-flags=--wasm-tiering-budget=100000000 --no-wasm-inlining --min-semi-space-size=32"
SUB_PATH = "/courses/svm"
PATIENCE_MS = 180_000  # a busy machine must not fail a test

expect.set_options(timeout=PATIENCE_MS / 6)


@pytest.fixture(scope="session")
def browser():
    executable = next(filter(None, map(shutil.which, BROWSERS)), None)
    if executable is None:
        pytest.skip("the browser tests need Chromium or Chrome on PATH")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=executable, args=[V8_FLAGS])
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def site(browser, tmp_path_factory):
    """The folder of the built site: SVMBOOK_SITE if set, otherwise a build made now."""
    if "SVMBOOK_SITE" in os.environ:
        return Path(os.environ["SVMBOOK_SITE"]).resolve()
    output = tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, ROOT / "book" / "build.py", "--output", output], check=True)
    return output / "_build" / "html"


class SubPathHandler(http.server.SimpleHTTPRequestHandler):
    """Serves the site under SUB_PATH and nowhere else, as a project's Pages site is served."""

    def do_GET(self):
        if self.path.startswith(f"{SUB_PATH}/"):
            self.path = self.path.removeprefix(SUB_PATH)
            super().do_GET()
        else:
            self.send_error(404)

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="session")
def site_url(site):
    """The site's address on a loopback server, under a sub-path."""
    handler = functools.partial(SubPathHandler, directory=site)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        server.shutdown()


def watch(page):
    """Return a list that collects the page's errors, failed requests and outside requests."""
    faults = []

    def is_outside(url):
        address = urlsplit(url)
        return address.scheme in {"http", "https"} and address.hostname != "127.0.0.1"

    def refuse(route):
        faults.append(f"outside request: {route.request.url}")
        route.abort()

    def note_console(message):
        if message.type == "error":
            faults.append(f"console: {message.text} {message.location['url']}")

    page.route(is_outside, refuse)
    page.on("console", note_console)
    page.on("pageerror", lambda error: faults.append(f"script error: {error}"))
    return faults


@pytest.fixture
def open_url(browser):
    """`open_url(url, **context_options)` gives a loaded page; a fault on it fails the test."""
    opened = []

    def open_(url, **options):
        context = browser.new_context(**{"viewport": {"width": 1280, "height": 900}} | options)
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        opened.append((context, watch(page)))
        page.goto(url)
        return page

    yield open_
    for context, _ in opened:
        context.close()
    assert [fault for _, faults in opened for fault in faults] == []


@pytest.fixture
def open_page(site, open_url):
    """`open_page("02-primal", **context_options)` opens a page of the book from disk."""
    return lambda name, **options: open_url((site / "book" / f"{name}.html").as_uri(), **options)


@pytest.fixture
def playground(open_url, site):
    """`playground(link, **context_options)` opens the playground from disk."""

    def open_(link="", **options):
        address = (site / "book" / "playground.html").as_uri() + link
        return LiveFigure(open_url(address, **options), "playground")

    return open_


@pytest.fixture(scope="session")
def python_in_the_page(site):
    if not (site / "_static" / "python").is_dir():
        pytest.skip("this site was built without npm, so it has no Python in the page")
