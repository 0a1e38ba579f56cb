"""What each module of a package depends on, read from its source.

The reading errs on the side of too much: to take any name from a package is to depend on all
that its `__init__` does, so no re-export can hide anything.
"""

import ast
from importlib.util import resolve_name

# Stands for a module whose name is only known when the program runs.
COMPUTED = "<computed>"
IMPORTERS = {
    "__import__",
    "importlib.__import__",
    "importlib.import_module",
    "pkgutil.resolve_name",
    "sys.modules.get",
}


def under(name, *packages):
    return any(f"{name}.".startswith(f"{package}.") for package in packages)


def imported(source, package):
    """Every dotted name that the source takes from elsewhere when it runs, in functions too."""
    nodes = list(_executed(ast.parse(source)))
    bindings = [pair for node in nodes for pair in _bindings(node, package)]
    names = {origin for _, origin in bindings}
    for node in nodes:
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.Attribute):
            names |= _meanings(node, bindings)
        elif isinstance(node, ast.Subscript) and "sys.modules" in _meanings(node.value, bindings):
            names.add(_text(node.slice))
        elif isinstance(node, ast.Call):
            for importer in IMPORTERS & {ast.unparse(node.func), *_meanings(node.func, bindings)}:
                names |= _requested(importer, node, package)
    return names


def read_package(folder):
    """From the dotted name of each module in the folder to the names that it imports."""
    graph = {}
    for path in folder.rglob("*.py"):
        package = ".".join(path.parent.relative_to(folder.parent).parts)
        module = package if path.stem == "__init__" else f"{package}.{path.stem}"
        graph[module] = imported(path.read_text(encoding="utf-8"), package)
    return graph


def reachable(graph, *packages):
    """The modules that these packages depend on, by any chain of imports."""
    found, pending = set(), [module for module in graph if under(module, *packages)]
    while pending:
        for name in graph[pending.pop()]:
            enclosing = sorted(module for module in graph if under(name, module))
            # Every import runs the top `__init__`, so that counts only as the name's own module.
            new = set(enclosing[1:] or enclosing) - found
            found |= new
            pending += new
    return found


def _executed(node):
    yield node
    for_types = isinstance(node, ast.If) and ast.unparse(node.test) in (
        "TYPE_CHECKING",
        "typing.TYPE_CHECKING",
    )
    for child in node.orelse if for_types else ast.iter_child_nodes(node):
        yield from _executed(child)


def _bindings(node, package):
    """The (local name, dotted name) pairs that an import statement makes."""
    if isinstance(node, ast.Import):
        for alias in node.names:
            top = alias.name.partition(".")[0]
            yield (alias.asname, alias.name) if alias.asname else (top, top)
    elif isinstance(node, ast.ImportFrom):
        module = resolve_name("." * node.level + (node.module or ""), package)
        for alias in node.names:
            yield alias.asname or alias.name, f"{module}.{alias.name}"


def _meanings(node, bindings):
    """The dotted names that `a.b.c` may stand for, if `a` was imported."""
    if isinstance(node, ast.Attribute):
        return {f"{name}.{node.attr}" for name in _meanings(node.value, bindings)}
    return {origin for local, origin in bindings if isinstance(node, ast.Name) and local == node.id}


def _text(node):
    return node.value if isinstance(node, ast.Constant) else COMPUTED


def _requested(importer, call, package):
    given = dict(zip(["name", "package"], call.args, strict=False))
    given |= {keyword.arg: keyword.value for keyword in call.keywords}
    name = _text(given.get("name"))
    if importer.endswith("__import__"):
        # It gives the top package, and its further arguments can fetch other modules.
        return {name, name.partition(".")[0]} if len(given) == 1 else {COMPUTED}
    if name.startswith("."):
        anchor = given["package"]
        anchor = package if ast.unparse(anchor) == "__package__" else _text(anchor)
        return {COMPUTED if anchor == COMPUTED else resolve_name(name, anchor)}
    return {name.replace(":", ".")}
