"""The package's layers, read from its source."""

import subprocess
import sys
from pathlib import Path

import pytest

import pacnotes
from tests.unit.import_graph import COMPUTED, imported, reachable, read_package, under

PACKAGE = Path(pacnotes.__file__).parent
IMPORTS = read_package(PACKAGE)
SITE_BUILDERS = ["pacnotes.engine", "pacnotes.pages"]
PRESENTATION = ["pacnotes.figures", "pacnotes.formulas", *SITE_BUILDERS]
# These put theory beside experiment, as a page does.
TEACHING = ["pacnotes.explorers", "pacnotes.tasks"]
MATHEMATICS = sorted(
    module
    for module in IMPORTS.keys() - {"pacnotes"}
    if not under(module, *PRESENTATION, *TEACHING)
)


def uses(*packages, outside):
    """The (module, name) pairs that import from these packages outside the given layers."""
    return {
        (module, name)
        for module, names in IMPORTS.items()
        for name in names
        if under(name, *packages) and not under(module, *outside)
    }


def test_the_reader_finds_every_import_statement_that_runs():
    source = """
import a.b as c
from . import d
from ..e import f
if TYPE_CHECKING:
    import g
if not TYPE_CHECKING:
    import j
def later():
    from h import i
"""
    assert imported(source, "p.q") == {"a.b", "p.q.d", "p.e.f", "h.i", "j"}


@pytest.fixture
def reached_by_a_bound(tmp_path):
    """What `p.bounds` reaches in a small package, when a function in it runs the given line."""

    def reached(line):
        sources = {
            "__init__": "from p.core import simulate",
            "_arguments": "",
            "bounds/__init__": "",
            "bounds/boxes": f"def size():\n    {line}",
            "core/__init__": "from .simulation import simulate",
            "core/boxes": "",
            "core/simulation": "def simulate(): ...",
            "figures/__init__": "",
            "topic/__init__": "from p import simulate as run",
        }
        for name, source in sources.items():
            path = tmp_path / "p" / f"{name}.py"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(source, encoding="utf-8")
        return reachable(read_package(tmp_path / "p"), "p.bounds")

    return reached


@pytest.mark.parametrize(
    "line",
    [
        "from p.core.simulation import simulate",
        "from p import simulate",
        "from p import *",
        "from .. import simulate as run",
        "from p.core import simulate",
        "from p.core.boxes import Box",
        "from p.topic import run",
        "import p; p.simulate()",
        "import p as q; getattr(q, 'simulate')()",
        "import p._arguments; p.simulate()",
        "import importlib; importlib.import_module('p').simulate()",
        "import importlib as i; i.import_module(name='p.core.simulation')",
        "from importlib import import_module as load; load('..core', __package__)",
        "from importlib import import_module; import_module('.core', package='p')",
        "__import__('p._arguments').simulate()",
        "import pkgutil; pkgutil.resolve_name('p:simulate')",
        "import sys; sys.modules['p'].simulate()",
        "from sys import modules; modules.get('p').simulate()",
    ],
)
def test_the_reader_sees_a_simulation_however_it_is_reached(reached_by_a_bound, line):
    assert "p.core.simulation" in reached_by_a_bound(line)


def test_the_reader_sees_a_package_that_is_only_an_attribute(reached_by_a_bound):
    assert "p.figures" in reached_by_a_bound("import p as q; q.figures.canvas()")


@pytest.mark.parametrize("line", ["from p._arguments import count", "from p import _arguments"])
def test_the_reader_does_not_blame_a_shared_helper(reached_by_a_bound, line):
    assert reached_by_a_bound(line) == {"p._arguments"}


@pytest.mark.parametrize(
    "call",
    [
        "import_module(name)",
        "import_module(f'p.{name}')",
        "import_module('.core', anchor)",
        "__import__('p', fromlist=['figures'])",
    ],
)
def test_the_reader_owns_up_to_a_name_that_it_cannot_read(call):
    assert COMPUTED in imported(f"from importlib import import_module; {call}", "p")


def test_only_the_site_builders_compute_what_they_import():
    assert uses(COMPUTED, outside=SITE_BUILDERS) == set()


def test_importing_the_mathematics_stays_light():
    script = f"import sys, pacnotes, {', '.join(MATHEMATICS)}; print(*sys.modules)"
    command = [sys.executable, "-c", script]
    loaded = subprocess.check_output(command, cwd=PACKAGE.parent, text=True).split()
    heavy = ("matplotlib", "sklearn", "mkdocs", "markdown", *PRESENTATION, *TEACHING)
    assert {"pacnotes.bounds", "pacnotes.spam"} <= set(loaded)
    assert [name for name in loaded if under(name, *heavy)] == []


def test_the_bounds_use_nothing_but_the_shared_helpers():
    found = reachable(IMPORTS, "pacnotes.bounds")
    others = {module for module in found if not under(module, "pacnotes.bounds")}
    assert others == {"pacnotes._arguments", "pacnotes._binomial", "pacnotes._exact"}


def test_no_simulation_uses_a_bound():
    simulations = ["pacnotes.core", "pacnotes.conjunctions", "pacnotes.enumeration"]
    found = reachable(IMPORTS, *simulations)
    assert "pacnotes._arguments" in found
    assert "pacnotes.bounds" not in found


def test_nothing_mathematical_imports_figures_pages_or_the_engine():
    assert uses(*PRESENTATION, outside=PRESENTATION) == set()


def test_figures_need_no_site():
    assert uses(*SITE_BUILDERS, outside=SITE_BUILDERS) == set()


def test_only_figures_use_matplotlib():
    # A site builder may ask whether a value is a Figure.
    type_checks = {
        (module, "matplotlib.figure.Figure") for module in IMPORTS if under(module, *SITE_BUILDERS)
    }
    assert uses("matplotlib", "mpl_toolkits", outside=["pacnotes.figures"]) - type_checks == set()


def test_only_the_engine_uses_markdown_and_mkdocs():
    site = ("markdown", "markdown_exec", "pymdownx", "mkdocs", "mkdocs_jupyter", "material")
    assert uses(*site, outside=["pacnotes.engine"]) == set()


def test_a_notebook_needs_nothing_that_only_a_site_does():
    script = "import sys, pacnotes.pages; print(*sys.modules)"
    command = [sys.executable, "-c", script]
    loaded = subprocess.check_output(command, cwd=PACKAGE.parent, text=True).split()
    extras = ("markdown", "mkdocs", "click", "math_core", "IPython", "lxml", "psutil")
    assert [name for name in loaded if under(name, *extras)] == []
