"""A line that is only an expression: its value is shown, refused, or of no interest."""

import ast
import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from IPython.display import display

UNASSERTED = "this is tested and the answer is thrown away; put `assert` before it, or print it"
# Calls that are made for what they do, and happen to return something.
_ACTION = re.compile(
    r"set.*|write.*|pop.*|seek|truncate|send|next|system|run|(check_)?call|wait|acquire|cancel"
    r"|copy(2|file|tree)?|move|rename|execute.*|fit|dump|testmod|axis|[xy]lim|register"
)
_Scope = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


def calling(function: Callable[..., Any], *arguments: ast.expr) -> ast.expr:
    """A call that needs no name in the page's namespace, and so survives being pickled."""
    source = f"__import__({function.__module__!r}, fromlist=['_']).{function.__name__}"
    called = ast.parse(source, mode="eval").body
    call = ast.Call(called, list(arguments), [])
    for node in [call, *ast.walk(called), *arguments[1:]]:
        ast.copy_location(node, arguments[0])
    return call


def watch(tree: ast.Module, code: str, *, as_notebook: bool) -> None:
    """Pass each such line's value to `shown`, `answered` or `dropped`."""
    last = None if re.search(r";\s*(#.*)?\Z", code.strip()) else tree.body[-1:]
    for line in _lines(tree):
        call = line.value.value if isinstance(line.value, ast.Await) else line.value
        name = (
            re.sub(r".*\W(?=\w+$)", "", ast.unparse(call.func))
            if isinstance(call, ast.Call)
            else None
        )
        if [line] == last and as_notebook:
            handler = shown
        elif isinstance(call, ast.Constant) or _ACTION.fullmatch(name or ""):
            continue
        elif name is None:
            if line not in tree.body or (last is None and line is tree.body[-1]):
                continue
            handler = answered if isinstance(call, ast.ListComp) else shown
        else:
            handler = answered if [line] == last else dropped
        line.value = calling(handler, line.value)


def _lines(node: ast.AST) -> Iterator[ast.Expr]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Expr):
            yield child
        elif not isinstance(child, _Scope):
            yield from _lines(child)


def shown(value: object) -> None:
    if value is not None:
        display(value)


def answered(value: object) -> None:
    """The result of a block's last call, which is shown unless it is only a handle."""
    dropped(value)
    parts = value if isinstance(value, list | tuple) else [value]
    drawn = any(type(part).__module__.startswith("matplotlib") for part in parts)
    empty = len(parts) > 0 and all(part is None for part in parts)
    if not (drawn or empty or _is_figure(value) or " at 0x" in repr(value)):
        shown(value)


def dropped(value: Any) -> None:
    if isinstance(value, bool | np.bool_):
        raise ValueError(UNASSERTED)
    # pyplot keeps its own figures, which may yet be shown.
    if _is_figure(value) and value.canvas.manager is None:
        shown(value)


def _is_figure(value: object) -> bool:
    return hasattr(type(value), "savefig") and hasattr(value, "canvas")
