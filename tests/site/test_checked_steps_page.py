"""The page that lists every step, on a small site that is built and then changed."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from svmlib.symbolic import derive, scalars, verify

pytest.importorskip("sphinx")

EXTENSIONS = Path(__file__).parents[2] / "book" / "_ext"
a, b = scalars("a b")


def write_chapter(path, *derivations):
    outputs = "".join(
        f".. raw:: html\n\n   {d._repr_html_().replace(chr(10), ' ')}\n\n" for d in derivations
    )
    path.write_text(f"{path.stem}\n=====\n\n{outputs}", encoding="utf-8")


def build(folder):
    command = [sys.executable, "-m", "sphinx", "-q", "-W", folder, folder / "site"]
    subprocess.run(command, check=True, env=os.environ | {"PYTHONPATH": str(EXTENSIONS)})
    page = (folder / "site" / "steps.html").read_text(encoding="utf-8")
    return page, re.findall(r'class="derivation-number" href="([^"]+)"', page)


def test_the_list_follows_the_chapters_through_incremental_builds(tmp_path):
    extensions = ["svmbook.derivations", "svmbook.equations", "svmbook.checked_steps"]
    (tmp_path / "conf.py").write_text(f"{extensions = }")
    (tmp_path / "index.rst").write_text("Book\n====\n\n.. toctree::\n   :glob:\n\n   *\n")
    (tmp_path / "steps.rst").write_text("Steps\n=====\n\n.. checked-steps::\n")
    chain = derive(a + a, "Doubling").equals(2 * a).argued("<=", b, "by assumption")
    write_chapter(tmp_path / "one.rst", chain)
    write_chapter(tmp_path / "two.rst", verify(a * b, b * a, title="Swapping"))
    page, links = build(tmp_path)
    assert links == [
        "one.html#derivation-1-1",
        "one.html#derivation-1-2",
        "two.html#derivation-1-1",
    ]
    totals = re.findall(r"<td>(\d+)</td>", page.partition("<tfoot>")[2])
    assert totals == ["0", "0", "0", "0", "0", "2", "0", "1", "0"]
    assert '<a href="#two">' in page and '<section id="two">' in page
    chapter = (tmp_path / "site" / "one.html").read_text(encoding="utf-8")
    assert 'id="derivation-1-2"' in chapter
    assert "derivation.css" in chapter and "--derivation-ink" not in chapter

    write_chapter(tmp_path / "one.rst", verify(a - a, 0, title="Cancelling"))
    (tmp_path / "two.rst").unlink()
    page, links = build(tmp_path)
    assert links == ["one.html#derivation-1-1"]
    assert "Cancelling" in page and "Doubling" not in page and "Swapping" not in page
