"""A line that is only an expression: its value is shown, refused, or of no interest."""

import ast
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
from IPython.display import display

UNASSERTED = "this is tested and the answer is thrown away; put `assert` before it, or print it"
# Methods that are called for what they do, and happen to return something.
_ACTION = re.compile(
    r"\.(set(_\w+|default|err)?|write(_\w+|rows?)?|pop(left|item)?|seek|truncate|send|system|run"
    r"|(check_)?call|wait|acquire|cancel|copy(2|file|tree)|move|rename|execute\w*|fit|dump|testmod"
    r"|axis|[xy]lim|register)"
)
# Calls that ask a question.
_PREDICATE = re.compile(
    r"\.?(all|any|is\w*|has_\w+|\w*close|\w*equals?|could_be\w*|holds|iff|contains|\w+swith)"
)
_Scope = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


def calling(function: Callable[..., Any], *arguments: ast.expr) -> ast.expr:
    """A call that needs no name in the page's namespace, and so survives being pickled."""
    at: dict[str, Any] = {name: getattr(arguments[0], name) for name in ast.expr._attributes}
    module = ast.Call(
        ast.Name("__import__", ast.Load(), **at),
        [ast.Constant(function.__module__, **at)],
        [ast.keyword("fromlist", ast.Constant("_", **at), **at)],
        **at,
    )
    called = ast.Attribute(module, function.__name__, ast.Load(), **at)
    return ast.Call(called, list(arguments), [], **at)


def statements(nodes: Iterable[ast.AST], *, in_functions: bool = True) -> Iterator[ast.AST]:
    """Those at any depth. It is far quicker than a walk through their expressions too."""
    for node in nodes:
        if isinstance(node, ast.stmt | ast.ExceptHandler | ast.match_case):
            yield node
            if in_functions or not isinstance(node, _Scope):
                yield from statements(ast.iter_child_nodes(node), in_functions=in_functions)


def watch(tree: ast.Module, code: str, *, as_notebook: bool) -> None:
    """Pass each such line's value to one of the functions below."""
    last = None if re.search(r";\s*(#.*)?\Z", code.strip()) else tree.body[-1:]
    outer = statements(tree.body, in_functions=False)
    for line in [each for each in outer if isinstance(each, ast.Expr)]:
        call = line.value.value if isinstance(line.value, ast.Await) else line.value
        name = _name(call.func) if isinstance(call, ast.Call) else None
        is_quiet = line not in tree.body or (last is None and line is tree.body[-1])
        if [line] == last and as_notebook:
            handler = ended_cell
        elif isinstance(call, ast.Constant) or _ACTION.fullmatch(name or ""):
            continue
        elif _PREDICATE.fullmatch(name or ""):
            handler = tested
        elif is_quiet:
            handler = dropped
        elif name is None:
            handler = answered if isinstance(call, ast.ListComp) else shown
        else:
            handler = answered if [line] == last else shown_if_truth
        line.value = calling(handler, line.value)


def _name(called: ast.expr) -> str:
    """With a dot before it, if it is a method's."""
    # `all` and `any` have been wrapped in a call by now.
    called = called.args[0] if isinstance(called, ast.Call) and called.args else called
    return f".{called.attr}" if isinstance(called, ast.Attribute) else getattr(called, "id", "")


def shown(value: object) -> None:
    if value is not None:
        display(value)


def ended_cell(value: object) -> None:
    if _is_figure(value) or not _is_drawn(value):
        shown(value)


def answered(value: object) -> None:
    """The result of a block's last call, which is shown unless it is only a handle."""
    dropped(value)
    parts = value if isinstance(value, list | tuple) else [value]
    empty = len(parts) > 0 and all(part is None for part in parts)
    if not (_is_drawn(value) or empty or _is_figure(value) or " at 0x" in repr(value)):
        shown(value)


def tested(value: object) -> None:
    if isinstance(value, bool | np.bool_):
        raise ValueError(UNASSERTED)
    answered(value)


def shown_if_truth(value: object) -> None:
    """It may be a claim that lacks its assert, or a step that reports on itself."""
    (shown if isinstance(value, bool | np.bool_) else dropped)(value)


def dropped(value: Any) -> None:
    # pyplot keeps its own figures, which may yet be shown.
    if _is_figure(value) and value.canvas.manager is None:
        shown(value)


def _is_drawn(value: object) -> bool:
    """Whether it is what a call to matplotlib returns."""
    if isinstance(value, list | tuple):
        return any(map(_is_drawn, value))
    return type(value).__module__.startswith("matplotlib")


def _is_figure(value: object) -> bool:
    return hasattr(type(value), "savefig") and hasattr(value, "canvas")
