"""The package's layers, which `pyproject.toml` sets out, and what importing each one loads."""

import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pacnotes

PACKAGE = Path(pacnotes.__file__).parent
ABOVE_MATHEMATICS = ["engine", "pages", "formulas", "figures", "explorers", "tasks"]


def loaded_by(*modules):
    script = f"import sys, {', '.join(modules)}; print(*sys.modules)"
    command = [sys.executable, "-c", script]
    return set(subprocess.check_output(command, cwd=PACKAGE.parent, text=True).split())


def test_the_layers_hold():
    command = [Path(sys.executable).with_name("lint-imports"), "--no-cache"]
    assert subprocess.run(command, cwd=PACKAGE.parent).returncode == 0


def test_no_import_outside_the_engine_is_hidden_from_the_linter():
    hiding = re.compile(r"import_module|__import__|pkgutil|sys\.modules.*pacnotes")
    sources = set(PACKAGE.rglob("*.py")) - set(PACKAGE.glob("engine/**/*.py"))
    assert sources
    assert [path for path in sources if hiding.search(path.read_text(encoding="utf-8"))] == []


def test_importing_the_mathematics_stays_light():
    above = {f"pacnotes.{name}" for name in ABOVE_MATHEMATICS}
    parts = {module.name for module in pkgutil.iter_modules([PACKAGE], "pacnotes.")}
    loaded = loaded_by(*sorted(parts - above))
    assert {"pacnotes.bounds", "pacnotes.spam"} <= loaded
    assert loaded & {"matplotlib", "sklearn", "mkdocs", "markdown", *above} == set()


def test_the_package_offers_its_names_and_imports_none_until_it_is_used():
    assert "numpy" not in loaded_by("pacnotes", "pacnotes.engine.__main__")
    names = [
        getattr(pacnotes, name).__name__.removeprefix("pacnotes.") for name in pacnotes.__all__
    ]
    assert names == pacnotes.__all__
    assert set(names) <= set(dir(pacnotes))
    assert not hasattr(pacnotes, "Boxes")


def test_a_notebook_needs_nothing_that_only_a_site_does():
    extras = {"markdown", "mkdocs", "click", "math_core", "IPython", "lxml", "psutil"}
    assert loaded_by("pacnotes.pages") & extras == set()
