"""A notebook's first cell installs the package from the site that it came from."""

from importlib.metadata import requires

import nbformat
import pytest

from tests.browser.visiting import serving
from tests.course.building import build
from tests.course.notebooks import download
from tests.course.student import command, environment, in_jupyter, python_in

SETTINGS = """
site_name: Mine
site_url: !ENV [ADDRESS, null]
theme: { name: material, font: false }
markdown_extensions: [pymdownx.superfences, pacnotes: { notebooks: true }]
plugins: [markdown-exec, pacnotes]
"""
PAGE = '# Coins\n\n```python exec="on"\nfrom pacnotes import Box\nprint(Box([0], [1]).d)\n```\n'


def test_with_and_without_the_sites_address(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs" / "index.md").write_text("# Home\n")
    (tmp_path / "docs" / "coins.md").write_text(PAGE)
    (tmp_path / "mkdocs.yml").write_text(SETTINGS)
    # The libraries are there already only to save time.
    libraries = [each for each in requires("pacnotes") if "extra" not in each]
    environment(tmp_path / "env", "pip", *libraries)
    python = python_in(tmp_path / "env")
    site = tmp_path / "host" / "course"
    with serving(site) as (address, _):
        for known in [{"ADDRESS": address}, {}]:
            with pytest.raises(AssertionError, match="No module named 'pacnotes'"):
                command(python, "-c", "import pacnotes", cwd=tmp_path)
            notebook = download(build(tmp_path, site, **known), "coins/")
            if not known:
                typing = f"input = lambda prompt: ' {address}coins/#a-theorem'"
                notebook.cells.insert(0, nbformat.v4.new_code_cell(typing))
            assert in_jupyter(python, notebook, tmp_path).cells[-1].outputs[0].text == "1\n"
            command(python, "-m", "pip", "uninstall", "--yes", "pacnotes")
