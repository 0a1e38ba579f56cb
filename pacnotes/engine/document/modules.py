"""Makes a page's code stand alone, for a reader who has none of the course's own modules."""

import ast
from collections.abc import Iterator
from pathlib import Path


def self_contained(code: str, page: Path, project: Path) -> str:
    """Each `from module import …` of the project's own gives way to the code that it needs."""
    try:
        statements = ast.parse(code).body
    except SyntaxError:
        # It has one of IPython's magics, or an error that is reported when it runs.
        return code
    lines = code.split("\n")
    folders = [folder for folder in page.parents if folder.is_relative_to(project)]
    for node in reversed(statements):
        if not isinstance(node, ast.ImportFrom) or node.level:
            continue
        paths = (folder / f"{node.module}.py" for folder in folders)
        if path := next((each for each in paths if each.is_file() and each != page), None):
            needed = _needed(path.read_text(encoding="utf-8-sig"), node)
            copied = self_contained(needed, path, project)
            # Whatever shares a line with the import is kept.
            first, last = node.lineno - 1, node.end_lineno or node.lineno
            before = lines[first].encode()[: node.col_offset].decode().rstrip("; ")
            after = lines[last - 1].encode()[node.end_col_offset :].decode().lstrip("; ")
            gap = "\n" * any(lines[last : last + 1])
            lines[first:last] = filter(None, [before, copied + gap, after])
    return "\n".join(lines)


def _needed(module: str, wanted: ast.ImportFrom) -> str:
    """The module without its docstring, and without the definitions that nothing here uses."""
    try:
        tree = ast.parse(module)
    except SyntaxError:
        return module
    names, lines = {alias.name for alias in wanted.names}, module.split("\n")
    statements = tree.body[ast.get_docstring(tree) is not None :]
    kept: set[ast.stmt] = set()
    while more := {each for each in statements if _is_needed(each, names)} - kept:
        kept |= more
        names |= {n.id for each in more for n in ast.walk(each) if isinstance(n, ast.Name)}
    # A statement takes the comments above it along.
    ends = [0, *(each.end_lineno or 0 for each in tree.body)]
    parts = [lines[ends[n] : ends[n + 1]] for n, each in enumerate(tree.body) if each in kept]
    renamed = [f"{alias.asname} = {alias.name}" for alias in wanted.names if alias.asname]
    return "\n".join([*(line for part in parts for line in part), *renamed]).strip("\n")


def _is_needed(statement: ast.stmt, names: set[str]) -> bool:
    """One that does more than define a name may matter to any other, and is kept."""
    defined = set(_defined(statement))
    return not defined or bool(defined & names) or "*" in defined | names


def _defined(statement: ast.stmt) -> Iterator[str]:
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            yield name
        case ast.Import(names=aliases) | ast.ImportFrom(names=aliases):
            yield from ((each.asname or each.name).partition(".")[0] for each in aliases)
        case ast.Assign(targets=targets):
            yield from (n.id for each in targets for n in ast.walk(each) if isinstance(n, ast.Name))
