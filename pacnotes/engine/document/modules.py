"""Makes a page's code stand alone, for a reader who has none of the course's own modules."""

import ast
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from pacnotes.engine.document import symbols
from pacnotes.engine.document.nodes import Answer, Block, Element, Node, notes_of, text_of, walk
from pacnotes.engine.document.page import Document

# A statement takes along only the comments that stand right above it.
_DETACHED_COMMENTS = re.compile(r"\A(\n*)(?:(?:#.*)?\n)*#.*\n(?:[ \t]*\n)+")


def code_of(block: Block, document: Document) -> str:
    """What a page imports only for a solution is shown in that solution, and so goes with it."""
    return document.derived(_shown).get(block, block.fence.code)


def _shown(document: Document) -> dict[Block, str]:
    where = document.page.path, document.page.project
    imports = {it: list(_own_imports(it.fence.code, *where)) for it in document.all(Block)}
    if not any(imports.values()):
        return {}
    answers = (each for each in document.all(Answer) if each.kind == "solution")
    solutions = [walk([each, *notes_of([each])]) for each in answers]
    inside = {node for each in solutions for node in each}
    parts = [[each for each in document.all(Node) if each not in inside], *solutions]
    lines = (node for each in imports.values() for node, _ in each)
    brought = {alias.asname or alias.name for node in lines for alias in node.names}
    uses = [_used(part, brought) for part in parts]
    # By the name that it gives, each import that was taken out of its place.
    moved: dict[str, str] = {}
    shown = {}
    for part, used in zip(parts, uses, strict=True):
        unwanted = set().union(*uses) - used
        lacking = [line for name, line in moved.items() if name in used]
        for block in (each for each in part if isinstance(each, Block)):
            code, lacking = "\n".join([*lacking, block.fence.code]), []
            shown[block] = self_contained(code, *where, used=used, unwanted=unwanted)
            for node, module in imports[block]:
                for alias in _aliases(node, module, unwanted):
                    if (name := alias.asname or alias.name) in unwanted:
                        moved[name] = f"from {node.module} import {ast.unparse(alias)}"
    return shown


def _used(part: list[Node], brought: set[str]) -> set[str]:
    """The names that its code takes from elsewhere, or that its text offers to the reader.

    Only those that imports have `brought` are sure to be among them.
    """
    used: set[str] = set()
    already_set: set[str] = set()
    for node in part:
        if isinstance(node, Block):
            if "*" in brought or any(name in node.fence.code for name in brought):
                used |= symbols.taken_by(node.fence.code, already_set)
        elif isinstance(node, Element) and node.tag == "code":
            used.update(re.findall(r"\w+", text_of([node])))
    return used


def self_contained(
    code: str, page: Path, project: Path, *, used: set[str], unwanted: set[str]
) -> str:
    """Each `from module import …` of the project's own gives way to the code that it needs.

    A `*` stands for the names that are `used`, and none that is `unwanted` is brought in.
    """
    lines = code.split("\n")
    for node, path in reversed(list(_own_imports(code, page, project))):
        aliases = [
            it for it in _aliases(node, path, used) if (it.asname or it.name) not in unwanted
        ]
        needed, names = _needed(path.read_text(encoding="utf-8-sig"), aliases)
        spare = _imported(needed) - names
        copied = self_contained(needed, path, project, used=names, unwanted=spare)
        # Whatever shares a line with the import is kept.
        first, last = node.lineno - 1, node.end_lineno or node.lineno
        before = lines[first].encode()[: node.col_offset].decode().rstrip("; ")
        after = lines[last - 1].encode()[node.end_col_offset :].decode().lstrip("; ")
        gap = "\n" * any(lines[last : last + 1])
        lines[first:last] = filter(None, [before, copied and copied + gap, after])
    return "\n".join(lines)


def is_own(module: str, page: Path, project: Path) -> bool:
    """Whether the page would import it from the project, and not from a library."""
    name = module.partition(".")[0]
    paths = (folder / each for folder in _folders(page, project) for each in (name, f"{name}.py"))
    return name != "pacnotes" and any(each.exists() for each in paths)


@lru_cache(maxsize=256)
def _folders(page: Path, project: Path) -> list[Path]:
    return [folder for folder in page.parents if folder.is_relative_to(project)]


def _own_imports(code: str, page: Path, project: Path) -> Iterator[tuple[ast.ImportFrom, Path]]:
    for node in symbols.statements_of(code) if "import" in code else ():
        if isinstance(node, ast.ImportFrom) and not node.level:
            paths = (folder / f"{node.module}.py" for folder in _folders(page, project))
            if path := next((each for each in paths if each.is_file() and each != page), None):
                yield node, path


def _aliases(node: ast.ImportFrom, module: Path, used: set[str]) -> list[ast.alias]:
    if node.names[0].name != "*":
        return node.names
    statements = symbols.statements_of(module.read_text(encoding="utf-8-sig"))
    offered = {name for each in statements for name in symbols.set_by(each)}
    has_more = any(map(symbols.imports_all, statements))
    return [ast.alias(name) for name in sorted(used) if name in offered or has_more]


def _imported(code: str) -> set[str]:
    imports = (each for each in symbols.statements_of(code) if isinstance(each, ast.ImportFrom))
    return {name for each in imports for name in symbols.set_by(each)}


def _needed(module: str, wanted: list[ast.alias]) -> tuple[str, set[str]]:
    """The statements that make the wanted names, and all the names that they use."""
    names, lines = {alias.name for alias in wanted}, module.split("\n")
    statements = symbols.statements_of(module)
    effects = _effects(statements)
    kept: set[ast.stmt] = set()
    while names and (more := {it for it in effects if effects[it] & {*names, "*"}} - kept):
        kept |= more
        names |= {name for each in more for name in symbols.read_by(each)}
    ends = [0, *(each.end_lineno or 0 for each in statements)]
    parts = [lines[ends[n] : ends[n + 1]] for n, each in enumerate(statements) if each in kept]
    renamed = [f"{alias.asname} = {alias.name}" for alias in wanted if alias.asname]
    texts = (_DETACHED_COMMENTS.sub(r"\1", "\n".join(part)) for part in parts if part)
    return "\n".join([*texts, *renamed]).strip("\n"), names


def _effects(statements: list[ast.stmt]) -> dict[ast.stmt, set[str]]:
    """The names that each sets or changes. `*` stands for any."""
    functions = {each.name: each for each in statements if isinstance(each, ast.FunctionDef)}
    defining = (each for each in statements if not isinstance(each, ast.Import | ast.ImportFrom))
    own = {name for each in defining for name in symbols.set_by(each)}
    effects = {}
    for each in statements:
        read, changed = symbols.read_by(each), symbols.changed_by(each, functions)
        # As in `np.random.seed(0)`.
        sets_up_library = isinstance(each, ast.Expr) and changed and not read & own
        if symbols.imports_all(each) or sets_up_library:
            effects[each] = {"*"}
        elif not _is_self_test(each):
            effects[each] = symbols.set_by(each) | changed
    return effects


def _is_self_test(statement: ast.stmt) -> bool:
    match statement:
        case ast.If(test):
            return "__main__" in ast.unparse(test)
        case ast.Expr(ast.Call(called)):
            return "assert" in ast.unparse(called)
    return False
