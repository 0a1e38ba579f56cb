"""The site's wheel and notebooks, beside the versions that Colab ships. Needs `uv`."""

import json

import nbformat
import pytest

from tests.course import colab
from tests.course.notebooks import download, unfolded
from tests.course.student import in_jupyter, python_in
from tests.course.test_student import NOTEBOOKS
from tests.release.commands import run


def versions(python):
    listed = json.loads(run("uv", "pip", "list", "--python", python, "--format", "json"))
    return {each["name"]: each["version"] for each in listed}


@pytest.fixture(scope="module")
def installed(site, tmp_path_factory):
    """Colab's Python once pip has installed the package, and the versions that it had before."""
    folder = tmp_path_factory.mktemp("colab")
    python = python_in(folder)
    run("uv", "venv", "--no-project", "--python", colab.PYTHON, folder, cwd=folder)
    pins = [f"{name}=={version}" for name, version in colab.LIBRARIES.items()]
    run("uv", "pip", "install", "--python", python, "pip", "nbclient", *pins, cwd=folder)
    before = versions(python)
    wheel = site / "install" / (site / "install/wheel.txt").read_text()
    run(python, "-m", "pip", "install", "--quiet", wheel)
    return python, before


def test_installing_upgrades_nothing(installed):
    python, before = installed
    changed = {name for name, _ in versions(python).items() ^ before.items()}
    assert changed == {"pacnotes", *colab.LACKING}


@pytest.mark.parametrize("url", NOTEBOOKS)
def test_a_notebook_runs_in_a_kernel_that_has_loaded_matplotlib(url, installed, site, tmp_path):
    notebook = unfolded(download(site, url))
    loading = "import matplotlib.pyplot\nprint(matplotlib.__version__)"
    notebook.cells.insert(0, nbformat.v4.new_code_cell(loading))
    ran = in_jupyter(installed[0], notebook, tmp_path)
    assert ran.cells[0].outputs[0].text.strip() == colab.LIBRARIES["matplotlib"]
