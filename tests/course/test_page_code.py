"""The pages' code is linted like any other. `ruff format` reads Markdown by itself."""

import re
import subprocess
import sys
from textwrap import dedent

import pytest

from pacnotes.engine.document import fences
from tests.course.sources import DOCS, ROOT

PAGES = sorted([*DOCS.glob("*.md"), *DOCS.glob("lectures/*.md"), *DOCS.glob("reference/*.md")])


def script_of(page):
    """Its blocks, each on the lines where the page has it."""
    source = page.read_text(encoding="utf-8").split("\n")
    lines = ["pass"] * len(source)
    for fence in fences.find(source)[0]:
        if fence.runs:
            lines[fence.start + 1 : fence.end + 1] = [*dedent(fence.code).split("\n"), ""]
    return "\n".join(lines) + "\n"


def findings(page):
    name = page.with_suffix(".py").relative_to(ROOT)
    options = ["--quiet", "--output-format=concise", "--stdin-filename", name]
    done = subprocess.run(
        [sys.executable, "-m", "ruff", "check", *options],
        input=script_of(page),
        cwd=ROOT,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    return (done.stdout + done.stderr).replace(".py:", ".md:")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_a_page_passes_the_linter(page):
    found = findings(page)
    assert not found, found


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_a_formula_is_fetched_by_its_name(page):
    assert not re.findall(r"(?<![.\w])(?:statement|proof|solution|prose)\(.*", script_of(page))
