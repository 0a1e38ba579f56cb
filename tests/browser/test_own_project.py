"""Each explorer in a project that copies nothing, and has none of the course's statements."""

import re

import pytest
from playwright.sync_api import expect

from pacnotes import bounds
from tests.browser.reading import barriers
from tests.browser.visiting import serving
from tests.course.building import build

SETTINGS = """
site_name: Another course
theme: {name: material, font: false}
markdown_extensions: [pymdownx.superfences, pacnotes]
plugins: [search, markdown-exec, pacnotes]
"""
PAGE = """# An explorer

/// figure | try-{number}
```python exec="on"
from pacnotes.explorers.{name} import {name}
from pacnotes.figures import canvas
from pacnotes.pages import show

figure, axes = canvas()
axes.plot([0, 1])
show(figure, alt="A rising line.", explorer={name}({arguments}))
```
Try it.
///
"""
EXPLORERS = {
    # A point in each corner of the target hits all four strips, which cites a lemma in the course.
    "rectangles": '"uniform", [[0.16, 0.21], [0.84, 0.79]], epsilon=0.2',
    "sample_sizes": "epsilon=0.01, delta=0.01",
    "shattering": '[[1], [4], [7]], "intervals"',
    "boosting": "[[1, 1], [4, 1], [7, 1]], [0, 1, 0]",
}


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    """Sends `visit` to this project."""
    project = tmp_path_factory.mktemp("project")
    (project / "mkdocs.yml").write_text(SETTINGS)
    (project / "docs").mkdir()
    (project / "docs" / "index.md").write_text("# Home\n")
    for number, (name, arguments) in enumerate(EXPLORERS.items()):
        page = PAGE.format(number=number, name=name, arguments=arguments)
        (project / "docs" / f"{name}.md").write_text(page)
    with serving(build(project, project / "site")) as (address, _):
        yield address


@pytest.fixture
def explore(visit):
    """Opens an explorer, which must be styled and leave no trace of a missing statement."""

    def open_explorer(name):
        explorer = visit(f"{name}/").locator(".explorer")
        expect(explorer).to_be_visible()
        expect(explorer.page.locator("svg.plot")).to_be_hidden()
        assert explorer.evaluate("e => getComputedStyle(e).getPropertyValue('--pac-blue')")
        assert explorer.locator("a:not(.share)").count() == 0
        assert not re.findall(r"NaN|undefined|null|·\s*$", explorer.inner_text(), re.MULTILINE)
        assert barriers(explorer.page, ".explorer") == []
        return explorer

    return open_explorer


def test_rectangles_runs_its_trials(explore):
    explorer = explore("rectangles")
    expect(explorer.locator(".reasoning")).to_contain_text("All four")
    expect(explorer.locator(".readout")).not_to_contain_text("See")
    explorer.get_by_role("button", name="Run 1,000 times").click()
    expect(explorer.locator(".progress")).to_contain_text("runs failed")
    expect(explorer.locator(".histogram svg")).to_be_visible()


def test_sample_sizes_answers_a_new_question(explore):
    explorer = explore("sample_sizes")
    explorer.get_by_role("textbox", name="ε").fill("0.05")
    size = bounds.box_exact(epsilon=0.05, delta=0.01)
    expect(explorer.locator("li[data-bound=box_exact] .value")).to_have_text(f"m = {size:,}")


def test_shattering_counts_for_another_class(explore):
    explorer = explore("shattering")
    expect(explorer.locator(".verdict")).to_contain_text("7 of 8")
    explorer.get_by_label("Class", exact=True).select_option("thresholds")
    expect(explorer.locator(".verdict")).to_contain_text("4 of 8")


def test_boosting_takes_a_round(explore):
    explorer = explore("boosting")
    explorer.get_by_role("button", name="Next round").click()
    expect(explorer.locator(".verdict")).to_have_text("Round 1: the vote gets 1 of 3 wrong.")


def test_search_finds_a_passage(visit):
    page = visit("")
    page.get_by_role("textbox", name="Search").fill("try it")
    expect(page.locator(".md-search-result__link").first).to_contain_text("Figure")
