"""The package as people install it, in clean environments outside the checkout."""

import sys
import tarfile
import zipfile

import pytest

from tests.course.building import build, differences
from tests.course.student import python_in
from tests.release.commands import run

INSTALLED = """
import importlib.resources, sys, pacnotes
from pacnotes import datasets
assert pacnotes.__file__.startswith(sys.prefix), pacnotes.__file__
assert importlib.resources.files(pacnotes).joinpath("py.typed").is_file()
print(len(datasets.seattle().points), len(datasets.spambase().labels))
datasets.penguins()
"""


def environment(folder):
    run(sys.executable, "-m", "venv", folder)
    return python_in(folder)


def install(python, requirement):
    run(python, "-m", "pip", "install", "--quiet", requirement)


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


def test_both_archives_carry_the_styles_scripts_font_and_its_licence(clone, dist):
    tracked = set(run("git", "ls-files", "pacnotes", cwd=clone).splitlines())
    names = {name.rpartition("/")[2] for name in tracked}
    assert {"course.css", "print.css", "load.js", "stix-two-math.woff2", "OFL.txt"} <= names
    with zipfile.ZipFile(next(dist.glob("*.whl"))) as wheel:
        assert tracked - set(wheel.namelist()) == set()
    with tarfile.open(next(dist.glob("*.tar.gz"))) as sdist:
        assert tracked - {name.partition("/")[2] for name in sdist.getnames()} == set()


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
