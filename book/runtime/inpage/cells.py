"""Running one cell of a chapter as its notebook would, after the cells above it."""

import ast
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from inpage import libraries
from inpage.earlier import Statement, needed_by
from inpage.outputs import Flood, Outputs, shortened
from svmlib.symbolic import DerivationError

FILE = "<cell>"


def run(source: str, earlier: list[str], started: Callable[[], None]) -> dict[str, Any]:
    """The cell's outputs, its `fault` if it had one, and the earlier cells that it `used`."""
    outputs, fault = Outputs(), None
    namespace: dict[str, Any] = {"__name__": "__main__", "display": lambda *values: None}
    needed: list[Statement] = []
    lost: dict[str, BaseException] = {}
    try:
        compile(source, FILE, "exec")  # reports what the parser alone lets pass
        cell = ast.parse(source, FILE)
        needed = needed_by(cell, earlier)
        lost = _prepare(needed, namespace)
        namespace["display"] = outputs.display
        started()
        with redirect_stdout(outputs), redirect_stderr(outputs):
            value = _execute(cell, namespace)
            if value is not None and not source.rstrip().endswith(";"):
                outputs.display(value)
    except BaseException as error:
        fault = _describe(_cause(error, lost)) | _place(error, source)
    used = sorted({statement.cell for statement in needed})
    return {"outputs": outputs.shown(), "fault": fault, "used": used}


def _prepare(statements: list[Statement], namespace: dict[str, Any]) -> dict[str, BaseException]:
    """Run them in silence. Return the names that could not be made, each with the reason."""
    lost: dict[str, BaseException] = {}
    for statement in statements:
        try:
            with redirect_stdout(Outputs()), redirect_stderr(Outputs()):
                exec(compile(ast.Module([statement.node], []), "<earlier>", "exec"), namespace)
        except Exception as error:
            lost |= dict.fromkeys(statement.affects, _cause(error, lost))
            for name in statement.affects:  # a half-made value would give wrong results
                namespace.pop(name, None)
    return lost


def _execute(cell: ast.Module, namespace: dict[str, Any]) -> Any:
    """Return the value of the last line, if that is an expression."""
    match cell.body:
        case [*body, ast.Expr(last)]:
            exec(compile(ast.Module(body, []), FILE, "exec"), namespace)
            return eval(compile(ast.Expression(last), FILE, "eval"), namespace)
    return exec(compile(cell, FILE, "exec"), namespace)


def _cause(error: BaseException, lost: dict[str, BaseException]) -> BaseException:
    return lost.get(error.name or "", error) if isinstance(error, NameError) else error


def _describe(error: BaseException) -> dict[str, Any]:
    match error:
        case DerivationError():
            parts = [part if isinstance(part, str) else part.pieces for part in error.parts]
            return {"kind": "refused", "message": str(error), "parts": parts}
        case Flood():
            return {"kind": "stopped", "message": str(error)}
        case MemoryError():
            return {"kind": "stopped", "message": "Stopped for asking for too much memory."}
        case SyntaxError():
            return {"kind": "error", "message": f"{type(error).__name__}: {error.msg}"}
    message = shortened("".join(traceback.format_exception_only(error)).strip())
    if library := libraries.missed_in(message):
        return {"kind": "missing", "message": library}
    return {"kind": "error", "message": message}


def _place(error: BaseException, source: str) -> dict[str, Any]:
    """The cell's own line that led to the error."""
    calls = traceback.walk_tb(error.__traceback__)
    numbers = [number for frame, number in calls if frame.f_code.co_filename == FILE]
    if isinstance(error, SyntaxError) and error.filename == FILE and error.lineno:
        numbers.append(error.lineno)
    if not numbers:
        return {}
    line = "".join(source.split("\n")[numbers[-1] - 1 : numbers[-1]])
    return {"line": numbers[-1], "code": line.strip()[:200]}
