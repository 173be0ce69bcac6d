"""An exercise's words: Markdown with LaTeX for pages, plain Unicode for files and terminals."""

import re
import textwrap
import unicodedata
from decimal import Decimal
from fractions import Fraction

from svmlib.exercises.equivalence import ROUNDING_RULE
from svmlib.exercises.issued import cases_for
from svmlib.exercises.model import Exercise, Kind

PLACEHOLDER = re.compile(r"<<(\w+)>>")
MATHS = re.compile(r"\$\$(.+?)\$\$|\$(.+?)\$", re.DOTALL)
BOLD = re.compile(r"(?<!\S)\*\*(\w[^*`\n]*)\*\*")
TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|.", re.DOTALL)

GREEK = "alpha beta gamma delta epsilon zeta eta theta kappa mu nu xi pi rho sigma tau phi psi"
SIGNS = (
    {name: unicodedata.lookup(f"GREEK SMALL LETTER {name}") for name in GREEK.split()}
    | {name: f"{name} " for name in ("min", "max", "lim", "ln", "log", "det")}
    | {name: name for name in ("exp", "sin", "cos", "tanh", "{", "}", "%", "#", "_")}
    | dict.fromkeys(("left", "right", "big", "bigl", "bigr", "Big", "Bigl", "Bigr", "!"), "")
    | dict.fromkeys((",", ";", " ", "quad", "qquad"), " ")
    | dict.fromkeys(("|", "lVert", "rVert", "Vert"), "‖")
    | dict.fromkeys(("lvert", "rvert", "mid"), "|")
    | dict.fromkeys(("dots", "ldots", "cdots"), "…")
    | {"lambda": "λ", "varepsilon": "ε", "Phi": "Φ", "Delta": "Δ", "ell": "ℓ", "top": "T"}
    | {"le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "ne": "≠", "neq": "≠", "approx": "≈"}
    | {"pm": "±", "times": "×", "cdot": "·", "to": "→", "in": "∈", "infty": "∞", "star": "*"}
    | {"sum": "Σ", "prod": "Π", "partial": "∂", "nabla": "∇", "prime": "′", "\\": "; "}
    | {"lceil": "⌈", "rceil": "⌉", "lfloor": "⌊", "rfloor": "⌋", "langle": "⟨", "rangle": "⟩"}
)
FONTS = {"mathbf", "mathrm", "mathsf", "mathbb", "mathcal", "boldsymbol", "text", "operatorname"}
ACCENTS = {"hat": "\u0302", "bar": "\u0304", "tilde": "\u0303"}
SCRIPTS = {
    "^": dict(zip("0123456789+-Tnkd′*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵀⁿᵏᵈ′*", strict=True)),
    "_": dict(zip("0123456789+-=nmijkst", "₀₁₂₃₄₅₆₇₈₉₊₋₌ₙₘᵢⱼₖₛₜ", strict=True)),
}


def heading(exercise: Exercise) -> str:
    return f"Exercise {exercise.number}: {exercise.title}"


def points(count: int | Decimal) -> str:
    return f"{count} point{'s' * (count != 1)}"


def facts(exercise: Exercise) -> tuple[str, str, str]:
    return exercise.kind, exercise.difficulty, points(exercise.points)


def task(exercise: Exercise, student: str | None = None) -> str:
    """The author's words in Markdown, with this student's numbers."""
    words = textwrap.dedent(exercise.statement).strip()
    return PLACEHOLDER.sub(
        lambda found: latex(getattr(cases_for(exercise, student)[0], found[1])), words
    )


def statement(exercise: Exercise, student: str | None = None) -> str:
    return f"{task(exercise, student)}\n\n{rules(exercise)}".strip()


def hints(exercise: Exercise) -> list[str]:
    return [textwrap.dedent(hint).strip() for hint in exercise.hints]


def rules(exercise: Exercise) -> str:
    allowed, barred = (
        [f"`{module}`" for module in modules]
        for modules in (exercise.may_use, exercise.may_not_use)
    )
    if exercise.kind is Kind.BY_HAND:
        return ROUNDING_RULE
    without = f"Do this without {_listed(barred)}." if barred else ""
    if exercise.kind is Kind.DERIVATION:
        return f"{_in_sympy(exercise)} {without}".strip()
    if exercise.kind is not Kind.CODE:
        return without
    if allowed:
        exception = f", but not {_listed(barred)}" if barred else ""
        return f"You may use {_listed(['NumPy', *allowed])}{exception}."
    return "Write it yourself with NumPy: `svmlib`, scikit-learn and ready solvers earn nothing."


def _in_sympy(exercise: Exercise) -> str:
    """Kept apart from the task, which an exam prints too."""
    given = exercise.all_cases[0]
    tuples = [f"`{a}`" for a in exercise.arguments if isinstance(getattr(given, a, None), tuple)]
    several = f", or for {_listed(tuples)} a tuple of them" if tuples else ""
    return (
        f"Each argument is a sympy symbol{several}. "
        "Return expressions in them, with sympy's functions, such as `sp.sqrt`."
    )


def _listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def latex(value: object) -> str:
    """A number, or a tuple of them as a point. Text stands as it is."""
    if isinstance(value, tuple | list):
        return "(" + ", ".join(map(latex, value)) + ")"
    if isinstance(value, Fraction) and value.denominator != 1:
        return "-" * (value < 0) + rf"\tfrac{{{abs(value.numerator)}}}{{{value.denominator}}}"
    return str(value)


def plain(markdown: str) -> str:
    """The same words with each formula in Unicode: `$\\|w\\|^2$` becomes ‖w‖²."""

    def convert(found: re.Match[str]) -> str:
        tokens = TOKEN.findall("{" + (found[1] or found[2]) + "}")[::-1]
        formula = " ".join(_next_item(tokens).split()).replace("± ", "±").replace("'", "′")
        return f"    {formula}" if found[1] else formula.replace(" ", "\N{NO-BREAK SPACE}")

    return MATHS.sub(convert, BOLD.sub(r"\1", markdown))


def _next_item(tokens: list[str]) -> str:
    """Take one symbol or braced group from the end of `tokens`, with its arguments."""
    token = tokens.pop()
    command = token[1:] if token.startswith("\\") else None
    if token == "{":
        items = []
        while tokens[-1] != "}":
            items.append(_next_item(tokens))
        tokens.pop()
        return "".join(items)
    if token in SCRIPTS:
        script = _argument(tokens)
        if set(script) <= SCRIPTS[token].keys():
            return "".join(SCRIPTS[token][letter] for letter in script)
        return token + _bracketed(script)
    if command in ("frac", "tfrac", "dfrac"):
        fraction = f"{_bracketed(_argument(tokens))}/{_bracketed(_argument(tokens))}"
        following = next((t for t in reversed(tokens) if not t.isspace()), "}")
        stands_alone = following in (*"}),.=+-<>", r"\le", r"\ge", r"\right", r"\quad", r"\qquad")
        return fraction if stands_alone else f"({fraction})"
    if command == "sqrt":
        return "√" + _bracketed(_argument(tokens))
    if command in FONTS:
        return _argument(tokens)
    if command in ACCENTS:
        return _argument(tokens) + ACCENTS[command]
    return SIGNS.get(command, token) if command else token


def _argument(tokens: list[str]) -> str:
    while tokens[-1].isspace():
        tokens.pop()
    return _next_item(tokens).strip()


def _bracketed(term: str) -> str:
    single = re.fullmatch(r"\d+|max|min|in|out|cv|loocv|VC|\w[₀-ₜ²³]*|‖\w‖²?|∞", term)
    return term if single else f"({term})"


def wrapped(markdown: str, width: int) -> list[str]:
    """Plain lines, with paragraphs and list items refilled and displays and tables kept."""
    lines: list[str] = []
    for paragraph in re.split(r"\n\s*\n", plain(markdown)):
        if paragraph.startswith(("    ", "|", "```")):
            lines += paragraph.splitlines()
        else:
            for item in re.split(r"\n(?=- |\d+\. )", paragraph):
                indent = "  " * item.startswith("- ")
                lines += textwrap.wrap(
                    re.sub(r"\n *", " ", item),
                    width,
                    subsequent_indent=indent,
                    break_on_hyphens=False,
                )
        lines.append("")
    return [line.replace("\N{NO-BREAK SPACE}", " ") for line in lines[:-1]]
