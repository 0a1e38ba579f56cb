"""GitHub's workflows, which nothing else here runs."""

import re

from tests.course.sources import ROOT


def test_each_file_that_a_workflow_names_exists():
    text = "\n".join(path.read_text("utf-8") for path in ROOT.glob(".github/workflows/*.yml"))
    named = re.findall(r"(?:tests|docs|\.ci)/[\w/.-]+", text)
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []
