"""The oldest libraries that `pyproject.toml` allows, on the oldest Python. Needs `uv`."""

import json
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from tests.course.building import build, copy_course
from tests.course.student import python_in
from tests.release.commands import run

TEST_TOOLS = [
    "beautifulsoup4",
    "filelock",
    "hypothesis",
    "brotli",
    "import-linter",
    "pytest",
    "pytest-xdist",
]


@pytest.fixture(scope="module")
def project(clone):
    return tomllib.loads((clone / "pyproject.toml").read_text(encoding="utf-8"))["project"]


@pytest.fixture(scope="module")
def python(clone, project, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lowest")
    run("uv", "venv", "--python", project["requires-python"].removeprefix(">="), folder, cwd=folder)
    install = ["uv", "pip", "install", "--python", python_in(folder), "--compile-bytecode"]
    run(*install, "--resolution", "lowest-direct", ".[site]", cwd=clone)
    run(*install, *TEST_TOOLS, cwd=clone)
    return python_in(folder)


def test_each_lower_bound_is_the_version_installed(python, project):
    """The resolver quietly passes over a version that is withdrawn, or in conflict with another."""
    listed = json.loads(run("uv", "pip", "list", "--python", python, "--format", "json"))
    installed = {canonicalize_name(each["name"]): Version(each["version"]) for each in listed}
    declared = {}
    for line in project["dependencies"] + project["optional-dependencies"]["site"]:
        requirement = Requirement(line)
        [lowest] = [each.version for each in requirement.specifier if each.operator == ">="]
        declared[canonicalize_name(requirement.name)] = Version(lowest)
    assert {name: installed[name] for name in declared} == declared


def test_the_course_builds(python, clone, tmp_path):
    site = build(copy_course(tmp_path, clone), tmp_path / "site", python)
    assert list(site.glob("labs/runner/*.svg"))


def test_the_unit_tests_pass(python, clone):
    run(python, "-m", "pytest", "-q", "-n", "0", "tests/unit", cwd=clone)
