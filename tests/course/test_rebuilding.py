"""No lecture runs again at every edit under `mkdocs serve`."""

import ast

import pytest

from pacnotes.engine.run.inputs import _UNSEEN
from tests.course.sources import DOCS
from tests.engine.reading import job_of, page_of


@pytest.mark.parametrize("path", sorted(DOCS.glob("lectures/*.md")), ids=lambda path: path.stem)
def test_no_name_in_a_lecture_passes_for_a_look_at_the_disk(path):
    code = "\n".join(block.text for block in job_of(page_of(path.read_text("utf-8"))).blocks)
    names = {getattr(node, "id", getattr(node, "attr", "")) for node in ast.walk(ast.parse(code))}
    assert set(filter(_UNSEEN.fullmatch, names)) == set()
