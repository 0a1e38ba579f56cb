"""Links and notebooks that people saved from a released site keep working.

The first links and four labs are from commit 6813106, the lecture from release 0.3.0, the names in
the reference from 0.6.0, and the rest from 0.4.0. Never update `stored/` to make these pass. Links
to an explorer's settings are in the browser tests.
"""

import json
from pathlib import Path

import nbformat
import pytest

from tests.course.notebooks import check_verdicts, unfolded

STORED = Path(__file__).with_name("stored")
# Each page's statements, proofs, hints, solutions, figures and tables, or its documented names.
ANCHORS = {path.stem: json.loads(path.read_bytes()) for path in sorted(STORED.glob("anchors*"))}
LABS = ["break-a-proof", "runner", "spam", "your-classifier", "boosting", "certify"]


@pytest.mark.parametrize(
    ("saved", "url"), [(each, url) for each in ANCHORS for url in ANCHORS[each]]
)
def test_a_saved_link_still_leads_to_its_place(saved, url, articles):
    assert url in articles
    present = {element["id"] for element in articles[url].find_all(id=True)}
    assert [anchor for anchor in ANCHORS[saved][url] if anchor not in present] == []


@pytest.mark.parametrize("lab", LABS)
def test_a_saved_link_to_a_notebook_still_downloads_it(lab, site):
    assert (site / "labs" / lab / f"{lab}.ipynb").is_file()


@pytest.mark.parametrize("lab", LABS)
def test_a_saved_notebook_still_runs_and_its_solutions_are_accepted(lab, run):
    check_verdicts(run(unfolded(nbformat.read(STORED / f"{lab}.ipynb", 4))))


def test_a_saved_lecture_still_runs_with_its_checks_and_solutions(run):
    run(unfolded(nbformat.read(STORED / "06-rectangles.ipynb", 4)))
