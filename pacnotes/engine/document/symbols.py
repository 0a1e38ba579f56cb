"""Which of a module's names a statement of Python reads, sets and changes."""

import ast
import re
from collections.abc import Iterator
from functools import lru_cache
from symtable import SymbolTable, symtable

_MAGIC = re.compile(r"(?m)^([ \t]*)[%!].*")


# Under `mkdocs serve`, nearly every block is as it was.
@lru_cache(maxsize=512)
def statements_of(code: str) -> list[ast.stmt]:
    """Each on its own lines, with IPython's magics passed over."""
    for text in code, _MAGIC.sub(r"\1pass", code):
        try:
            return ast.parse(text).body
        except (SyntaxError, ValueError):
            # It is reported when the code runs.
            continue
    return []


def taken_by(code: str, already_set: set[str]) -> set[str]:
    """The names that it reads before it gives them a value. `already_set` is brought up to date."""
    in_magics = {name for magic in _MAGIC.finditer(code) for name in re.findall(r"\w+", magic[0])}
    return in_magics | taken(statements_of(code), already_set)


def taken(statements: list[ast.stmt], already_set: set[str]) -> set[str]:
    names: set[str] = set()
    for statement in statements:
        if isinstance(statement, ast.For):
            turn = ast.Assign([statement.target], statement.iter, lineno=0)
            names |= taken([turn, *statement.body], set(already_set))
            names |= taken(statement.orelse, set(already_set))
        else:
            names |= read_by(statement) - already_set
        if isinstance(statement, ast.ImportFrom):
            already_set -= set_by(statement)
        elif isinstance(statement, ast.Assign | ast.FunctionDef | ast.ClassDef):
            already_set |= set_by(statement)
    return names


@lru_cache(maxsize=4096)
def read_by(statement: ast.stmt) -> set[str]:
    """A function's own variables are none of the module's."""
    symbols = (each for scope in _scopes(statement) for each in scope.get_symbols())
    read = {each.get_name() for each in symbols if each.is_global() and each.is_referenced()}
    increased = (each.target for each in ast.walk(statement) if isinstance(each, ast.AugAssign))
    return read | ({root(each) for each in increased} & set_by(statement))


def set_by(statement: ast.stmt) -> set[str]:
    symbols = (each for scope in _scopes(statement)[:1] for each in scope.get_symbols())
    return {each.get_name() for each in symbols if each.is_assigned() or each.is_imported()}


def imports_all(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.ImportFrom) and statement.names[0].name == "*"


def changed_by(statement: ast.stmt, functions: dict[str, ast.FunctionDef]) -> set[str]:
    """As by `a[0] = 1`, `a.append(1)`, `shuffle(a)`, or one of the functions if it does so."""
    changed: set[str] = set()
    for node in _run(statement):
        match node:
            case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                changed.add(root(node))
            case ast.Global(names):
                changed.update(names)
            case ast.Expr(ast.Call(ast.Name(name), arguments)) if name in functions:
                others = {it: each for it, each in functions.items() if it != name}
                inner = {it for each in functions[name].body for it in changed_by(each, others)}
                parameters = (each.arg for each in functions[name].args.args)
                given = dict(zip(parameters, map(root, arguments), strict=False))
                changed |= {given.get(each, each) for each in inner}
            case ast.Expr(ast.Call(called, arguments)) if root(called) != "print":
                changed.update(map(root, [called, *arguments[:1]]))
    return changed


def _run(node: ast.AST) -> Iterator[ast.AST]:
    """Its parts, but for those that it only defines."""
    if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        yield node
        for part in ast.iter_child_nodes(node):
            yield from _run(part)


def root(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


@lru_cache(maxsize=4096)
def _scopes(statement: ast.stmt) -> list[SymbolTable]:
    try:
        scopes = [symtable(ast.unparse(statement), "", "exec")]
    except SyntaxError:
        return []
    for scope in scopes:
        scopes += scope.get_children()
    return scopes
