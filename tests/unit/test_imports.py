"""The package's layers, read from its source."""

import ast
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

import pacnotes

ROOT = Path(pacnotes.__file__).parent.parent


def imported(source, package):
    """Every dotted name that the source imports when it runs, inside functions too."""
    pending, names = [ast.parse(source)], set()
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            names |= {f"{module}.{alias.name}" for alias in node.names}
        elif isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING"):
            pending += node.orelse
        else:
            pending += ast.iter_child_nodes(node)
    return names


def dotted(path):
    return ".".join(path.relative_to(ROOT).parts).removesuffix(".py")


IMPORTS = {
    dotted(path): imported(path.read_text(encoding="utf-8"), dotted(path.parent))
    for path in (ROOT / "pacnotes").rglob("*.py")
}


def under(name, *packages):
    return any(f"{name}.".startswith(f"{package}.") for package in packages)


def uses(*packages, outside):
    """The (module, name) pairs that import from these packages outside the given layers."""
    return {
        (module, name)
        for module, names in IMPORTS.items()
        for name in names
        if under(name, *packages) and not under(module, *outside)
    }


def reachable(module):
    found, pending = set(), [module]
    while pending:
        names = IMPORTS[pending.pop()]
        new = {other for other in IMPORTS if any(under(name, other) for name in names)} - found
        found |= new
        pending += new
    return found


def test_the_reader_of_imports_misses_no_form():
    source = """
import a.b as c
from . import d
from ..e import f
if TYPE_CHECKING:
    import g
def later():
    from h import i
"""
    assert imported(source, "p.q") == {"a.b", "p.q.d", "p.e.f", "h.i"}


def test_importing_the_package_stays_light():
    script = "import sys, pacnotes; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    heavy = ("matplotlib", "sklearn", "mkdocs", "markdown", "pacnotes.figures", "pacnotes.pages")
    assert "pacnotes.bounds" in loaded
    assert [name for name in loaded if under(name, *heavy)] == []


@pytest.mark.parametrize(("one", "other"), [("bounds", "simulation"), ("simulation", "bounds")])
def test_theory_and_experiment_stay_apart(one, other):
    found = reachable(f"pacnotes.{one}")
    assert "pacnotes._arguments" in found
    assert f"pacnotes.{other}" not in found


def test_nothing_mathematical_imports_figures_or_pages():
    layers = ["pacnotes.figures", "pacnotes.pages"]
    assert uses(*layers, outside=layers) == set()


def test_only_figures_use_matplotlib():
    # Pages may ask whether a value is a Figure.
    type_checks = {
        (module, "matplotlib.figure.Figure")
        for module in IMPORTS
        if under(module, "pacnotes.pages")
    }
    assert uses("matplotlib", "mpl_toolkits", outside=["pacnotes.figures"]) - type_checks == set()


def test_only_pages_use_markdown_and_mkdocs():
    site = ("markdown", "markdown_exec", "pymdownx", "mkdocs", "mkdocs_jupyter", "material")
    assert uses(*site, outside=["pacnotes.pages"]) == set()
