"""A page's command, and a notebook's first cell, install the package from their own site."""

import re
import shutil
from importlib.metadata import distribution, requires

import lxml.html
import nbformat
import pytest
from packaging.requirements import Requirement

from tests.browser.visiting import serving
from tests.course import colab
from tests.course.building import build
from tests.course.notebooks import download
from tests.course.student import command, environment, in_jupyter, python_in
from tests.sampling import sampled

SETTINGS = """
site_name: Mine
site_url: !ENV [ADDRESS, null]
theme: { name: material, font: false }
markdown_extensions: [pymdownx.superfences, pacnotes: { notebooks: true }]
plugins: [markdown-exec, pacnotes]
"""
PAGE = '# Coins\n\n```python exec="on"\nfrom pacnotes import Box\nprint(Box([0], [1]).d)\n```\n'
LIBRARIES = [each for each in requires("pacnotes") if "extra" not in each]
LATER = "99.0.0"
# As releases 0.3.0 and 0.4.0 wrote it, for a site with no address. Never change it.
RELEASED_CELL = """\
try:
    import pacnotes
except ModuleNotFoundError:
    from urllib.parse import urljoin

    page = input("Paste the address of the page that this notebook came from: ")
    wheel = urljoin(page.strip(), "../install/pacnotes-VERSION-py3-none-any.whl")
    %pip install --quiet "{wheel}"
"""


@pytest.fixture
def project(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs" / "index.md").write_text("# Home\n")
    (tmp_path / "docs" / "coins.md").write_text(PAGE)
    (tmp_path / "mkdocs.yml").write_text(SETTINGS)
    return tmp_path


def raised(folder):
    """The variables under which a build finds a copy of the package's metadata, at `LATER`."""
    installed = distribution("pacnotes")
    [metadata] = [each.locate() for each in installed.files if each.name == "METADATA"]
    copy = shutil.copytree(metadata.parent, folder / "later" / f"pacnotes-{LATER}.dist-info")
    text = metadata.read_text("utf-8").replace(f"Version: {installed.version}", f"Version: {LATER}")
    (copy / "METADATA").write_text(text, "utf-8")
    return {"PYTHONPATH": str(copy.parent)}


def installs(python, notebook, address, folder):
    """Runs the notebook, and returns the version that is then installed."""
    typing = f"input = lambda prompt: ' {address}coins/#a-theorem'"
    asking = "from importlib.metadata import version\nprint(version('pacnotes'))"
    first, last = map(nbformat.v4.new_code_cell, [typing, asking])
    whole = nbformat.v4.new_notebook(cells=[first, *notebook.cells, last])
    *_, lecture, answer = in_jupyter(python, whole, folder).cells
    assert lecture.outputs[0].text == "1\n"
    return answer.outputs[0].text.strip()


@pytest.fixture
def student(tmp_path):
    # The libraries are there already only to save time.
    environment(tmp_path / "env", "pip", *LIBRARIES)
    python = python_in(tmp_path / "env")
    with pytest.raises(AssertionError, match="No module named 'pacnotes'"):
        command(python, "-c", "import pacnotes", cwd=tmp_path)
    return python


@pytest.mark.parametrize("has_address", sampled([True, False], 1))
def test_a_saved_notebook_installs_after_the_version_is_raised(has_address, project, student):
    site = project / "host" / "course"
    with serving(site) as (address, _):
        known = {"ADDRESS": address} if has_address else {}
        saved = download(build(project, site, **known), "coins/")
        build(project, site, **known, **raised(project))
        assert installs(student, saved, address, project) == LATER
    # Once it is installed, the notebook needs no site.
    assert installs(student, saved, address, project) == LATER


@pytest.mark.parametrize("release", sampled(["0.3.0", "0.4.0"], 1))
def test_a_released_notebook_installs_and_a_newer_one_upgrades(release, project, student):
    site = build(project, project / "host" / "course", **raised(project))
    fresh = download(site, "coins/")
    cell = nbformat.v4.new_code_cell(RELEASED_CELL.replace("VERSION", release))
    saved = nbformat.v4.new_notebook(cells=[cell, fresh.cells[-1]])
    with serving(site) as (address, _):
        assert installs(student, saved, address, project) == release
        assert installs(student, fresh, address, project) == LATER


def test_the_command_has_nothing_that_shells_read_differently(project):
    site = build(project, project / "site", ADDRESS="https://example.org/R&D/ml(1);$x/")
    [code] = lxml.html.parse(site / "coins/index.html").xpath("//*[@class='run']//code")
    text = code.text_content()
    assert re.findall(r"[^\w \n:/.%-]", text) == []
    assert re.findall(r"--with (\S+)", text) == ["jupyterlab", "pip", "pandas"]
    assert text.endswith(" https://example.org/R%26D/ml%281%29%3B%24x/coins/coins.ipynb")


def test_no_library_must_be_newer_than_colabs():
    for library in map(Requirement, LIBRARIES):
        if library.name not in colab.LACKING:
            assert colab.LIBRARIES[library.name] in library.specifier, library
