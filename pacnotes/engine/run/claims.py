"""Counts the asserts that are reached, and refuses claims that could never fail."""

import ast
from collections.abc import Iterator

from pacnotes.engine.run.expressions import UNASSERTED, calling

passed = 0


def guard(tree: ast.Module) -> ast.Module:
    """Pass each assert's test through `holds`."""
    for node in ast.walk(tree):
        # A tuple is left for Python's own warning about `assert (claim, "message")`.
        if isinstance(node, ast.Assert) and not isinstance(node.test, ast.Constant | ast.Tuple):
            node.test = calling(holds, node.test)
    return tree


def holds(claim: object) -> bool:
    global passed
    if callable(claim) or isinstance(claim, Iterator):
        raise TypeError(f"a {type(claim).__name__} is always true; call it, or use all()")
    verdict = bool(claim)
    passed += verdict
    return verdict


def mistakes(tree: ast.Module, *, last_is_shown: bool) -> Iterator[tuple[int, str]]:
    """The lines that look like claims and test nothing."""
    # A comparison may be tried just to see whether it raises.
    allowed = [each for node in ast.walk(tree) if isinstance(node, ast.Try) for each in node.body]
    allowed += tree.body[-1:] if last_is_shown else []
    for node in ast.walk(tree):
        if isinstance(node, ast.Assert) and isinstance(node.test, ast.ListComp | ast.List):
            yield node.lineno, "a list is true whatever it holds; use all()"
        elif isinstance(node, ast.Expr) and _is_comparison(node.value) and node not in allowed:
            yield node.lineno, f"{UNASSERTED}\n{ast.unparse(node)}"


def _is_comparison(node: ast.expr) -> bool:
    match node:
        case ast.BoolOp(values=[*_, part]) | ast.Tuple(elts=[part, *_]):
            return _is_comparison(part)
        case ast.BinOp(op=ast.BitAnd() | ast.BitOr(), right=part):
            return _is_comparison(part)
    return isinstance(node, ast.Compare) or isinstance(getattr(node, "op", None), ast.Not)
