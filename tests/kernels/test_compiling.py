"""When a process turns to compiled code, and what it does where it cannot."""

import os
import shutil
import subprocess
import sys

from svmlib.kernels.compiling import PACKAGE

PRELUDE = """
import sys, numpy, svmlib
X = numpy.random.default_rng(0).normal(size=(2100, 2))
y = X[:, 0] * X[:, 1] > 0
"""


def run(script, **environment):
    inherited = {name: value for name, value in os.environ.items() if name != "SVMLIB_SMALL_FITS"}
    subprocess.run([sys.executable, "-c", script], check=True, env=inherited | environment)


def test_one_fit_of_book_size_never_loads_numba_and_many_fits_do():
    run(
        PRELUDE
        + """
svmlib.solve(X[:2000], y[:2000], svmlib.Gaussian(2.0)).predict(numpy.zeros((300 * 300, 2)))
assert "numba" not in sys.modules
used = [svmlib.solve(X[:100], y[:100], svmlib.Gaussian(2.0)).solver for _ in range(900)]
assert (used[0], used[-1]) == ("smo", "fast")
"""
    )


def test_numpy_alone_does_everything_that_a_page_asks_for():
    absent = ["numba", "scipy", "sklearn", "joblib", "tqdm", "threadpoolctl", "cvxpy", "sympy"]
    run(
        f"import sys; sys.modules.update(dict.fromkeys({absent}))"
        + PRELUDE
        + """
kernel = svmlib.Gaussian(2.0)
svmlib.solve(X, y, kernel)
svmlib.solve_regression(X[:400], X[:400, 0], svmlib.Gaussian(30.0), epsilon=0)
svmlib.solve_nu(X[:200], y[:200], kernel), svmlib.solve_one_class(X[:200], kernel)
svmlib.grid_search(X[:60], numpy.arange(60) % 3, C=[1, 10], gamma=[1])
svmlib.cross_validate(X[:60], X[:60, 0], epsilon=0.1), svmlib.leave_one_out(X[:20], y[:20])
svmlib.shattering.count_dichotomies(X[:4], [0.1])
""",
        SVMLIB_SMALL_FITS="compiled",
    )


def test_compiled_code_runs_where_numba_can_keep_nothing(tmp_path):
    (tmp_path / "probe.py").write_text("def double(x):\n    return 2 * x\n")
    script = """
import probe
from numba.core import caching
from svmlib.kernels.compiled.lanes import compiled
def refuse(self):
    raise PermissionError
caching._CacheLocator.ensure_cache_path = refuse
assert compiled(probe.double)(21) == 42
"""
    run(script, PYTHONPATH=str(tmp_path))
    assert not list(tmp_path.rglob("*.nbi"))


def test_code_on_disk_is_not_used_once_a_helper_has_changed(tmp_path, monkeypatch):
    copy = tmp_path / "svmlib"
    shutil.copytree(PACKAGE, copy, ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.chdir(tmp_path)
    helper = copy / "kernels/compiled/helper.py"
    (tmp_path / "probe.py").write_text(
        "from svmlib.kernels.compiled import helper, lanes\n"
        "@lanes.compiled\ndef ask(): return helper.answer()"
    )
    for answer in (1, 22):
        helper.write_text(f"from .lanes import inlined\n@inlined\ndef answer(): return {answer}")
        run(f"import probe; assert probe.ask() == {answer}")
