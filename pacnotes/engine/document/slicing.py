"""Cuts a page's code down to what some of its blocks need.

Any statement that can reach an object is taken to change it, under whatever name. Only what a
library keeps for itself is out of sight, so the caller must still see that the result is the same.
"""

import ast
import builtins
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from itertools import chain

from pacnotes.engine.document import symbols

_SHOWING = {"print", "publish", "show", "display"}
# What these say holds for each formula that is evaluated later in their scope.
_SAYING = {"let", "instance"}
# With these, code can use a name that it does not spell out.
_INDIRECT = {"eval", "exec", "globals", "locals", "vars", "get_ipython"}
# Stands for all that the project's own modules hold, which any of their names may reach.
_MODULES = "own modules"
_DEFERRING = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.GeneratorExp)
_SURE_TO_SET = (ast.Assign, ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)


def needed(
    blocks: Sequence[str],
    scopes: Sequence[str],
    whole: Collection[int],
    values: Collection[str],
    is_own: Callable[[str], bool],
) -> list[str]:
    """Blank but for the `whole` blocks, and the statements that they or the `values` rest on.

    `is_own` says whether a module is the project's own.
    """
    try:
        parsed = [ast.parse(each).body for each in blocks]
    except SyntaxError:
        # It has one of IPython's magics.
        return list(blocks)
    if any(symbols.read_by(it) & _INDIRECT or symbols.imports_all(it) for it in chain(*parsed)):
        return list(blocks)
    # Here a call might give a library a student's number.
    between = range(min({*whole} - {0}, default=0), max(whole, default=0))
    flow, kept = _Flow(is_own), set[ast.stmt]()
    for index, statements in enumerate(parsed):
        for each in statements:
            needs = flow.follow(each, scopes[index])
            may_matter = index in between and _is_for_effect(each)
            if index in whole or may_matter or not _published(each).isdisjoint(values):
                kept |= needs
    return [
        code if index in whole else _only(kept.intersection(parsed[index]), code)
        for index, code in enumerate(blocks)
    ]


class _Flow:
    """Is shown a page's statements in order."""

    def __init__(self, is_own: Callable[[str], bool]) -> None:
        self._is_own = is_own
        # For each name, the statements behind its value. Names that may share objects share it.
        self._behind: dict[str, set[ast.stmt]] = defaultdict(set)
        # The names that are not changed by being read: constants, functions and libraries.
        self._plain = set(vars(builtins))
        # For each statement that leaves code to be run later, the names that this code may use.
        self._deferred: dict[ast.stmt, set[str]] = {}
        # After a loop or a branch, a name may still have its old value. That is given a new name.
        self._older: dict[str, set[str]] = {}
        # The names that some function changes, which may be plain ones.
        self._at_risk: set[str] = set()
        # For each scope, the statements behind the meanings of its symbols.
        self._said: dict[str, set[ast.stmt]] = {}

    def follow(self, statement: ast.stmt, scope: str) -> set[ast.stmt]:
        """Returns it with all the earlier statements that it needs."""
        nodes, given = list(ast.walk(statement)), symbols.set_by(statement)
        named, exposed = symbols.taken([statement], set()), _exposed(nodes)
        if any(isinstance(each, _DEFERRING) for each in nodes):
            self._deferred[statement] = symbols.read_by(statement) | _declared_global(nodes)
            self._at_risk |= exposed
            named |= self._deferred[statement] - given
        if any(map(self._is_own, _imported(nodes))):
            named = named | {_MODULES}

        read = self._reached(named)
        needs = {statement}.union(*(self._behind[name] for name in read))
        is_plain = _MODULES not in named and _is_plain(statement)
        if not is_plain:
            needs |= self._said.get(scope, set())
            if read & _SAYING:
                self._said[scope] = needs
        changed = set() if is_plain else read - (self._plain - exposed - self._at_risk)
        for shared in [self._behind[name] for name in changed]:
            self._behind |= {name: needs for name, it in self._behind.items() if it is shared}
        for name in given:
            older = self._older.pop(name, set())
            if not isinstance(statement, _SURE_TO_SET):
                self._behind[old := f"{name} {len(self._behind)}"] = self._behind[name]
                self._older[name] = {*older, old}
            self._behind[name] = set(needs) if is_plain else needs
        self._plain = self._plain | given if is_plain else self._plain - given
        return needs

    def _reached(self, names: set[str]) -> set[str]:
        """With those of their older values, and those that their functions use."""
        behind = {each for name in names for each in self._behind[name]}
        more = names.union(*(self._deferred.get(each, ()) for each in behind))
        more = more.union(*(self._older.get(name, ()) for name in names))
        return names if more == names else self._reached(more)


def _is_plain(statement: ast.stmt) -> bool:
    """Whether it runs none of the page's code, and makes nothing that can change."""
    match statement:
        case ast.Assign(targets, value):
            return all(map(_is_bare, [*targets, value])) and not symbols.read_by(statement)
        case ast.FunctionDef(args=parameters, decorator_list=[]):
            return all(map(_is_bare, filter(None, parameters.defaults + parameters.kw_defaults)))
    return isinstance(statement, ast.Import | ast.ImportFrom)


def _is_bare(node: ast.expr) -> bool:
    if isinstance(node, ast.Tuple):
        return all(map(_is_bare, node.elts))
    return isinstance(node, ast.Constant) or isinstance(getattr(node, "ctx", None), ast.Store)


def _exposed(nodes: list[ast.AST]) -> set[str]:
    """As by `np.random.seed(0)`, `mp.dps = 50` or `settings = plt.rcParams`."""
    exposed = _declared_global(nodes)
    for node in nodes:
        match node:
            case (
                ast.Expr(ast.Call(ast.Attribute(owner)))
                | ast.Attribute(owner, ctx=ast.Store() | ast.Del())
                | ast.Subscript(owner, ctx=ast.Store() | ast.Del())
                | ast.Assign(value=owner)
            ):
                exposed.add(symbols.root(owner))
    # No code can change the page's formulas.
    return exposed - {"printed"}


def _declared_global(nodes: list[ast.AST]) -> set[str]:
    return {name for each in nodes if isinstance(each, ast.Global) for name in each.names}


def _imported(nodes: list[ast.AST]) -> list[str]:
    plain = [alias.name for each in nodes if isinstance(each, ast.Import) for alias in each.names]
    return plain + [each.module or "" for each in nodes if isinstance(each, ast.ImportFrom)]


def _is_for_effect(statement: ast.stmt) -> bool:
    """Whether it calls a function, and neither keeps nor shows the result."""
    values = (each.value for each in ast.walk(statement) if isinstance(each, ast.Expr))
    return any(isinstance(it, ast.Call) and ast.unparse(it.func) not in _SHOWING for it in values)


def _published(statement: ast.stmt) -> set[str | None]:
    calls = (each for each in ast.walk(statement) if isinstance(each, ast.Call))
    return {it.arg for each in calls if ast.unparse(each.func) == "publish" for it in each.keywords}


def _only(statements: set[ast.stmt], code: str) -> str:
    """With blank lines in the place of the others."""
    kept: set[int] = set()
    for statement in statements:
        first = min(each.lineno for each in ast.walk(statement) if hasattr(each, "lineno"))
        kept.update(range(first, (statement.end_lineno or first) + 1))
    lines = enumerate(code.split("\n"), 1)
    return "\n".join(line if number in kept else "" for number, line in lines)
