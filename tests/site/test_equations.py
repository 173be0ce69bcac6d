"""Holding typed equations against the checker, without building a site."""

import json
from html import unescape

import pytest
from svmbook.derivations import OPENING
from svmbook.equations.evidence import Evidence
from svmbook.equations.holding import hold
from svmbook.equations.latex import Mismatch, read
from svmbook.equations.mutation import mutants

from svmlib.symbolic import (
    Sum,
    argued,
    arrays,
    define,
    derive,
    derived,
    dot,
    half,
    indices,
    minimise,
    quoted,
    scalars,
    sizes,
    tie,
    verify,
)
from svmlib.symbolic.equations import MEDIA_TYPE

N, d = sizes("N d")
n, k = indices("n", N), indices("k", N, particular=True)
b, C, s, t = scalars("b C s t")
w, z = arrays("w", d), arrays("z", N, d)
alpha, y = arrays("alpha y", N)
u = arrays("u", sizes("M", 2))
margin = y[n] * (dot(w, z[n]) + b)
P = define("P", half * dot(w, w))
L = define(r"\mathcal{L}", half * dot(w, w) + Sum(alpha[n] * (1 - margin), n))
feasible = [margin >= 1, alpha[n] >= 0, alpha[n] <= C]

SHOWN = [
    derive(L, "Weak", given=feasible).at_most(half * dot(w, w)).equals(P),
    verify(dot(u, u), u[1] ** 2 + u[2] ** 2, title="Small"),
    verify((s + t) * (s - t), s**2 - t**2, title="Squares"),
    verify(s >= 1, title="Assumed", given=s >= 1),
    argued(s <= t, "see the text", title="Crux"),
    verify(2 * s <= 2 * t, title="Downstream", given=s <= t),
    verify(alpha[k] ** 2 > 0, title="One point", given=alpha[k] > 0),
    verify(s - t + b, b + s - t, title="Reordered"),
]
RECORDS = [
    json.loads(unescape(OPENING.match(each._repr_html_())[1])) | {"anchor": each.title}
    for each in SHOWN
]
PRIMAL = minimise(half * dot(w, w), over=[w, b], subject_to=[margin >= 1, alpha[n] >= 0])
PROBLEM = r"""\begin{aligned} \min_{b,\,w} \quad & \tfrac12 w^{\mathsf{T}}w \\
\text{subject to} \quad & y_n(w^{\mathsf T} z_n + b) \geq 1, \\
& \alpha_n \ge 0, \qquad n = 1, \dots, N . \end{aligned}"""
LAGRANGIAN = r"""\begin{aligned} \mathcal{L} = {} & \tfrac12 w^{\mathsf{T}} w \\
& + \sum_n \alpha_n \bigl(1 - y_n (w^{\mathsf{T}} z_n + b)\bigr). \end{aligned}"""

RIGHT = [
    (PROBLEM, PRIMAL, "definition"),
    (PROBLEM, derived(PRIMAL, by="Weak"), "derived"),
    (r"s \le t", derived(s <= t, by="Downstream"), "quoted"),
    (LAGRANGIAN, L, "definition"),
    (r"0 \le \alpha_n \le C \text{ for all } n", feasible[1:], "definition"),
    (r"\mathcal{L} \le P", "Weak", "proved"),
    (r"P \ge \mathcal{L} \quad \text{if } \alpha_n \ge 0", "Weak", "proved"),
    (r"\mathcal{L} \le \frac{1}{2} w^{\mathsf{T}} w = P.", "Weak", "proved"),
    (r"u^{\mathsf{T}} u = u_1^2 + u^2_2", "Small", "checked"),
    ("s^2 - t^2", "Squares", "proved"),
    (r"s \le t", "Crux", "quoted"),
    (r"2s \le 2t", "Downstream", "quoted"),
    (r"s \le t", s <= t, "quoted"),
    (r"\alpha_k^2 > 0 \text{ for all } k \text{ if } \alpha_k > 0", "One point", "proved"),
    ("anything", quoted("a book"), "quoted"),
]
WRONG = [
    (PROBLEM, derived(PRIMAL, by="Squares"), "does not use"),
    (r"P = \tfrac12 w^{\mathsf{T}} w", define("P", b), "no derivation displayed"),
    (r"s \ge 1", "Assumed", "does not state"),
    (PROBLEM.replace(r"\min", r"\max"), PRIMAL, "min over"),
    (PROBLEM.replace(r"b,\,w", "w"), PRIMAL, "min over"),
    (PROBLEM.replace("dots, N", "dots, d"), PRIMAL, "not the range"),
    (PROBLEM.replace(r"\alpha_n \ge 0,", ""), PRIMAL, "does not state"),
    (LAGRANGIAN.replace(r"\sum_n", r"\sum_{n=0}^N"), L, "the nearest are"),
    (LAGRANGIAN.replace(r"\bigl(", "").replace(r"\bigr)", ""), L, "the nearest are"),
    (r"\mathcal{L} = P", "Weak", "the nearest are"),
    (r"\mathcal{L} < P", "Weak", "the nearest are"),
    (r"\mathcal{L} \le P, \quad b = 0", "Weak", "the nearest are"),
    (r"\mathcal{L} \le P \text{ unless } \alpha_n \ge 0", "Weak", "the nearest are"),
    (r"\alpha_n \ge 0", "Weak", "does not state"),
    (r"\alpha_n \ge 0 \text{ for all } m", alpha[n] >= 0, "has no m"),
    (r"\alpha_n \ge 1", alpha[n] >= 1, "no derivation displayed"),
    (r"w^{\mathsf{T}} w", dot(w, w), "no derivation displayed"),
    (r"\mathcal{L} \le P", "Strong", "0 derivations"),
    (r"\alpha_n \ge 0 \text{ if } \mathcal{L} \le P", "Weak", "no derivation tied to it shows"),
    (r"\text{if } \mathcal{L} \le P, \alpha_n \ge 0", "Weak", "must follow"),
    (r"\alpha_k^2 > 0 \text{ if } \alpha_n \ge 0", ["One point", "Weak"], "no derivation tied"),
    (r"\alpha_k^2 > 0 \text{ for all } k", "One point", "but assumes"),
    (r"\alpha_k^2 > 0, \quad k = 1, \dots, N", ["One point", alpha[k] > 0], "but assumes"),
    ("t + b", t + b, "no derivation displayed"),
    (r"(\mathcal{L} \le P", "Weak", "not closed"),
]


def page_with(latex, item):
    said = json.loads(json.dumps(tie({"eq": item})._repr_mimebundle_()[MEDIA_TYPE]))
    return said | {"derivations": RECORDS, "formulas": {"eq": [[latex]]}}


def finding(latex, item):
    page = page_with(latex, item)
    return hold([[latex]], page["ties"]["eq"], Evidence(RECORDS, page["ranges"]))[0]


@pytest.mark.parametrize(("latex", "item", "standing"), RIGHT)
def test_right_formula_has_its_standing(latex, item, standing):
    assert finding(latex, item).standing == standing


@pytest.mark.parametrize(("latex", "item", "cause"), WRONG)
def test_wrong_formula_is_refused_with_the_cause(latex, item, cause):
    with pytest.raises(Mismatch, match=cause):
        finding(latex, item)


@pytest.mark.parametrize(("latex", "item"), [case[:2] for case in RIGHT if case[2] != "quoted"])
def test_every_mutant_is_refused(latex, item):
    tried = list(mutants(page_with(latex, item)))
    assert {"sign", "factor"} <= {mutant.kind for mutant in tried}
    assert [mutant.latex for mutant in tried if not mutant.refused] == []


def test_mutation_reports_a_change_that_the_check_lets_through(monkeypatch):
    monkeypatch.setattr("svmbook.equations.clauses.same", lambda typed, checked: True)
    assert not all(mutant.refused for mutant in mutants(page_with("s^2 - t^2", "Squares")))


@pytest.mark.parametrize(
    ("first", "second", "alike"),
    [
        (r"e^{-x}", r"\operatorname{exp}\left( -x \right)", True),
        (r"\log x - 1", r"\log(x) - 1", True),
        (r"{w'}^{\mathsf{T}} x'_n", r"w'^{\mathsf T} x_{n}'", True),
        (r"\log 2x", r"\log(2) x", False),
        ("x^{12}", "x^12", False),
        ("x_{nm}", "x_n m", False),
        ("{x^a}^b", "x^{ab}", False),
        (r"\frac{a}{b} c", r"\frac{a}{b c}", False),
        (r"\lVert w \rVert", r"\lvert w \rvert", False),
        (r"\begin{bmatrix} a & b \end{bmatrix}", r"\begin{bmatrix} a b \end{bmatrix}", False),
    ],
)
def test_formulas_are_alike_only_when_they_read_alike(first, second, alike):
    assert (read(first) == read(second)) == alike


def test_a_proof_in_words_is_told_apart_from_a_source():
    assert finding("anything", quoted("the proof below", argued=True)).argued
    assert finding(r"s \le t", "Crux").argued
    assert not finding("anything", quoted("a book")).argued
