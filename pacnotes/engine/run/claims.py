"""Counts the asserts that are reached, and refuses those that would hold whatever the facts."""

import ast
import builtins
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, MappingView, Set, Sized
from numbers import Number
from typing import Any

import numpy as np

from pacnotes.engine.run.expressions import UNASSERTED, calling, statements

passed = 0
_OPPOSITE = {ast.Lt: ast.GtE, ast.Gt: ast.LtE, ast.Eq: ast.NotEq, ast.In: ast.NotIn}
_CATCH_ALL = {"AssertionError", "Exception", "BaseException"}


def guard(tree: ast.Module) -> ast.Module:
    """Pass each assert's test through `holds`, and each `all` and `any` through `careful`."""
    nodes = list(statements(tree.body))
    caught = {inner for node in nodes if _swallows(node) for inner in statements(node.body)}  # type: ignore[attr-defined]
    asserts = [node for node in nodes if isinstance(node, ast.Assert)]
    asserted = {inner for node in asserts for inner in ast.walk(node.test)}
    for node in list(ast.walk(tree)):
        match node:
            case ast.Call(ast.Name("all" | "any") | ast.Attribute(attr="all" | "any")):
                is_asserted = ast.copy_location(ast.Constant(node in asserted), node)
                node.func = calling(careful, node.func, is_asserted)
            case ast.UnaryOp(ast.Invert()) if node in asserted:
                node.operand = calling(inverted, node.operand)
    for node in asserts:
        if not _always_true(node.test):
            node.test = _checked(node.test)
            node.test = node.test if node in caught else calling(counted, node.test)
    return tree


def _checked(test: ast.expr) -> ast.expr:
    if isinstance(test, ast.BoolOp):
        test.values = list(map(_checked, test.values))
        return test
    if isinstance(test, ast.Call) and getattr(test.func, "id", "") == "bool" and test.args:
        return _checked(test.args[0])
    return calling(holds, test)


def counted(verdict: object) -> bool:
    """A number that is merely not zero claims nothing."""
    global passed
    passed += verdict is True
    return bool(verdict)


def holds(claim: Any) -> object:
    kind = type(claim).__name__
    if isinstance(claim, Number) and not isinstance(claim, bool):
        return claim
    if callable(claim) or isinstance(claim, Iterator):
        raise TypeError(f"a {kind} is always true; call it, or use all()")
    if hasattr(type(claim), "__bool__") or isinstance(claim, re.Match) or not claim:
        return bool(claim)
    if isinstance(claim, Sized):
        raise TypeError(f"a {kind} is true whatever it holds; use all(), or compare its len()")
    raise TypeError(f"a {kind} is always true; say what must hold of it, or add `is not None`")


def inverted(value: object) -> object:
    if isinstance(value, bool):
        raise TypeError("`~` of True or False is a number that is always true; write `not`")
    return value


def careful(function: Callable[..., Any], is_asserted: bool) -> Callable[..., Any]:
    """`all` or `any`, refusing what it would find true without looking."""

    def built_in(claims: Iterable[object]) -> bool:
        if is_asserted and isinstance(claims, Mapping):
            raise TypeError("all() and any() look at a dictionary's keys; give its .values()")
        looked = False

        def each() -> Iterator[bool]:
            nonlocal looked
            for claim in claims:
                looked = True
                yield bool(holds(claim) if is_asserted or isinstance(claim, Iterator) else claim)

        verdict: bool = function(each())
        if is_asserted and not looked:
            raise ValueError(f"{function.__name__}() was given nothing, so it tests nothing")
        return verdict

    def numpys(*arguments: Any, **options: Any) -> Any:
        owner = getattr(function, "__self__", None)
        values: Any = owner if isinstance(owner, np.ndarray) else [*arguments, options.get("a")][0]
        if isinstance(values, list | tuple):
            values = next((each for each in values if isinstance(each, Iterator)), values)
        if isinstance(values, Iterator | Set | Mapping | MappingView):
            kind = type(values).__name__
            raise TypeError(
                f"NumPy takes a {kind} for one true thing; use all() or any(), or a list"
            )
        if is_asserted and function.__name__ == "all" and not np.size(values):
            raise ValueError("all() was given nothing, so it is true whatever the facts")
        return function(*arguments, **options)

    if function in (builtins.all, builtins.any):
        return built_in
    is_numpys = function in (np.all, np.any) or isinstance(
        getattr(function, "__self__", 0), np.ndarray
    )
    return numpys if is_numpys else function


def mistakes(tree: ast.Module, *, last_is_shown: bool) -> Iterator[tuple[int, str]]:
    """The lines that look like claims and test nothing."""
    nodes = list(statements(tree.body))
    # A comparison may be tried just to see whether it raises.
    allowed = [each for node in nodes if isinstance(node, ast.Try) for each in node.body]
    allowed += tree.body[-1:] if last_is_shown else []
    for node in nodes:
        if isinstance(node, ast.Assert) and _always_true(node.test):
            yield node.lineno, f"this is always true, so it tests nothing\n{ast.unparse(node)}"
        elif isinstance(node, ast.Assign) and _is_comparison_or_true(node.value):
            yield node.lineno, f"this is always true\n{ast.unparse(node)}"
        elif isinstance(node, ast.Expr) and _is_comparison(node.value) and node not in allowed:
            yield node.lineno, f"{UNASSERTED}\n{ast.unparse(node)}"


def _always_true(test: ast.expr) -> bool:
    match test:
        case ast.Constant(value=value):
            return bool(value)
        case ast.Tuple(elts=[_, *_]) | ast.JoinedStr():
            return True
        case ast.BoolOp(op=ast.And(), values=parts):
            return all(map(_always_true, parts))
        case ast.BoolOp(values=parts):
            said = {ast.dump(part) for part in parts}
            return any(_always_true(part) or ast.dump(_denial(part)) in said for part in parts)
        case ast.Compare(ast.Call(ast.Name("len" | "abs")), [ast.GtE()], [ast.Constant(0)]):
            return True
        case ast.Compare(ast.Constant(0), [ast.LtE()], [ast.Call(ast.Name("len" | "abs"))]):
            return True
        case ast.Compare(a, [ast.Eq() | ast.LtE() | ast.GtE() | ast.Is()], [b]):
            return _are_same(a, b)
        case ast.Call(called, [a, b]) if re.search("close$|equal$", ast.unparse(called)):
            return _are_same(a, b)
    return False


def _is_comparison_or_true(value: ast.expr) -> bool:
    """As in `ok = x == 1 or 2`."""
    return isinstance(value, ast.BoolOp) and _is_comparison(value.values[0]) and _always_true(value)


def _are_same(a: ast.expr, b: ast.expr) -> bool:
    # Two calls may well differ, if they draw at random.
    return not any(isinstance(n, ast.Call) for n in ast.walk(a)) and ast.dump(a) == ast.dump(b)


def _denial(test: ast.expr) -> ast.expr:
    match test:
        case ast.Compare(left, [sign], right) if type(sign) in _OPPOSITE:
            return ast.Compare(left, [_OPPOSITE[type(sign)]()], right)
    return ast.UnaryOp(ast.Not(), test)


def _swallows(node: ast.AST) -> bool:
    """Whether a false assert in its body would go unnoticed."""
    if isinstance(node, ast.With):
        return any(re.search(r"suppress\(|raises\(", ast.unparse(item)) for item in node.items)
    return isinstance(node, ast.Try) and any(
        (not handler.type or _CATCH_ALL & set(re.findall(r"\w+", ast.unparse(handler.type))))
        and not any(isinstance(inner, ast.Raise) for inner in statements(handler.body))
        for handler in node.handlers
    )


def _is_comparison(node: ast.expr) -> bool:
    match node:
        case ast.BoolOp(values=[*_, part]) | ast.Tuple(elts=[part, *_]):
            return _is_comparison(part)
        case ast.BinOp(op=ast.BitAnd() | ast.BitOr(), right=part):
            return _is_comparison(part)
    return isinstance(node, ast.Compare) or isinstance(getattr(node, "op", None), ast.Not)
