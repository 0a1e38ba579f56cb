"""The package as people install it, in clean environments outside the checkout.

These tests download packages and build the course four times, so they run only when named:
`uv run pytest tests/release`. They test the last commit, on the Python that runs them.
"""

import subprocess
import sys
import tarfile

import pytest

from tests.course.building import build, differences
from tests.course.sources import ROOT

INSTALLED = """
import importlib.resources, sys, pacnotes
from pacnotes import datasets
assert pacnotes.__file__.startswith(sys.prefix), pacnotes.__file__
assert importlib.resources.files(pacnotes).joinpath("py.typed").is_file()
print(len(datasets.seattle().points), len(datasets.spambase().labels))
datasets.penguins()
"""


def run(*command, cwd=None):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def environment(folder):
    run(sys.executable, "-m", "venv", folder)
    return folder / ("Scripts" if sys.platform == "win32" else "bin") / "python"


def install(python, requirement):
    run(python, "-m", "pip", "install", "--quiet", requirement)


@pytest.fixture(scope="module", autouse=True)
def _nothing_inherited():
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONPATH", raising=False)
        yield


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    run("git", "clone", "--quiet", ROOT, folder)
    return folder


@pytest.fixture(scope="module")
def dist(clone, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder, clone)
    return folder


@pytest.fixture(scope="module")
def expected(clone, tmp_path_factory):
    """The site by the README's route for pip."""
    folder = tmp_path_factory.mktemp("expected")
    python = environment(folder / "env")
    install(python, f"{clone}[site]")
    return build(clone, folder / "site", python)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_package_works_and_builds_the_site(source, clone, dist, expected, tmp_path):
    # The pip that comes with Python 3.11 refuses a git URL without a host.
    repository = clone.as_uri().replace("file://", "git+file://localhost")
    url = next(dist.glob("*.whl")).as_uri() if source == "wheel" else repository
    python = environment(tmp_path / "env")
    install(python, f"pacnotes @ {url}")
    assert run(python, "-c", INSTALLED, cwd=tmp_path).split() == ["1461", "4207"]
    (tmp_path / "README.md").write_bytes((clone / "README.md").read_bytes())
    assert "Test passed" in run(python, "-m", "doctest", "-v", "README.md", cwd=tmp_path)

    install(python, f"pacnotes[site] @ {url}")
    run(
        "git",
        "archive",
        "--output",
        tmp_path / "course.tar",
        "HEAD",
        "docs",
        "mkdocs.yml",
        cwd=clone,
    )
    with tarfile.open(tmp_path / "course.tar") as archive:
        archive.extractall(tmp_path / "course", filter="data")
    assert differences(expected, build(tmp_path / "course", tmp_path / "site", python)) == []


def test_the_sdist_builds_the_site(dist, expected, tmp_path):
    with tarfile.open(next(dist.glob("*.tar.gz"))) as archive:
        archive.extractall(tmp_path, filter="data")
    (project,) = tmp_path.iterdir()
    python = environment(tmp_path / "env")
    install(python, f"{project}[site]")
    assert differences(expected, build(project, tmp_path / "site", python)) == []
