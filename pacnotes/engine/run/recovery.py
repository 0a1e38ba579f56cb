"""Lets a page go on after an error, so that one run finds every error that does not follow from it.

The rest of the failed block is passed over, but for its imports and asserts. The names that it
would have set are spoiled, and a later block stops quietly where it would read one.
"""

import ast
import builtins
import re
from collections.abc import Iterator
from types import ModuleType
from typing import Any

from pacnotes.formulas.reading.errors import Unbound


class Recovery:
    def __init__(self, namespace: dict[str, Any]) -> None:
        self.needed = self.cut_short = False
        self._namespace = namespace
        self._spoiled: set[str] = set()

    def runnable(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        """A block's statements, up to the first that needs what a failed one would have made."""
        self.cut_short = False
        if not self._spoiled:
            return statements
        for index, statement in enumerate(statements):
            if _reads(statement) & self._spoiled:
                self.cut_short = True
                return statements[:index] + list(self._harmless(statements[index:]))
            self._spoiled -= _binds(statement)
        return statements

    def after_failure(self, statements: list[ast.stmt], *, line: int) -> list[BaseException]:
        """Run what can still be run of a block that failed at this line. Returns new errors."""
        self.needed = True
        left = [statement for statement in statements if (statement.end_lineno or 0) >= line]
        self._spoil(left[:1])
        errors: list[BaseException] = []
        for statement in self._harmless(left[1:]):
            try:
                exec(compile(ast.Module([statement], []), "<rest>", "exec"), self._namespace)
            except Exception as error:
                errors.append(error)
                self._spoil([statement])
        return errors

    def after_unread(self, code: str) -> None:
        """Spoil whatever a block with a syntax error may have meant to set."""
        self.needed = True
        set_here = re.findall(r"(?:^|,)[ \t(]*(\w+)(?=[\w, )]*=[^=]|[.\[])", code, re.MULTILINE)
        named = re.findall(r"\b(?:import|def|class|for) +(\([^)]*|.*)", code)
        self._spoiled |= self._variables(set(set_here)) | (
            set(re.findall(r"\w+", " ".join(named))) - self._namespace.keys() - set(dir(builtins))
        )

    def explains(self, error: BaseException) -> bool:
        """Whether the error only follows from an earlier one."""
        # A `let` that was passed over might have given the symbol its value.
        is_unbound = self.needed and isinstance(error, Unbound)
        return is_unbound or (isinstance(error, NameError) and error.name in self._spoiled)

    def _harmless(self, statements: list[ast.stmt]) -> Iterator[ast.stmt]:
        for statement in statements:
            harmless = isinstance(statement, ast.Assert | ast.Import | ast.ImportFrom)
            if harmless and not _reads(statement) & self._spoiled:
                yield statement
            else:
                self._spoil([statement])

    def _spoil(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            self._spoiled |= _binds(statement) | self._variables(_changes(statement))

    def _variables(self, names: set[str]) -> set[str]:
        return {name for name in names if not isinstance(self._namespace.get(name), ModuleType)}


def _reads(statement: ast.stmt) -> set[str]:
    nodes = list(ast.walk(statement))
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    if isinstance(statement, ast.AugAssign):
        return names
    if isinstance(statement, ast.Assign):
        return _reads(ast.Expr(statement.value)) | _changes(statement)
    return names - _binds(statement) - {node.arg for node in nodes if isinstance(node, ast.arg)}


def _binds(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return {statement.name}
    names = set()
    for node in ast.walk(statement):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            names.add(node.id)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
    return names


def _changes(statement: ast.stmt) -> set[str]:
    """The names of what is changed in place, as by `rows.append(row)` or `counts[k] = 1`."""
    names = set()
    for node in ast.walk(statement):
        target: ast.AST | None = None
        if isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
            target = node.value
        elif isinstance(node, ast.Expr):
            called = (call.func for call in ast.walk(node) if isinstance(call, ast.Call))
            names |= {_root(each) for each in called if isinstance(each, ast.Attribute)}
        names |= {_root(target)} if target else set()
    return names - {"", "__import__"}


def _root(node: ast.AST) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""
