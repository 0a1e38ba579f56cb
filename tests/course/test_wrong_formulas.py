"""A wrong formula in the package stops `mkdocs build`, with no help from the unit tests."""

import os
import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from click.testing import CliRunner
from nbclient.exceptions import CellExecutionError

from pacnotes import bounds
from pacnotes.engine.command import main
from tests.course import mistakes
from tests.course.abridging import outline
from tests.course.building import copy_course
from tests.course.mistakes import MISTAKES
from tests.course.notebooks import download, unfolded
from tests.course.sources import ROOT
from tests.sampling import sampled

STATED_IN = {
    "holdout_size": "04-model.md",
    "holdout_error": "04-model.md",
    "threshold": "05-pac.md",
    "four_strips": "06-rectangles.md",
    "box_failure": "07-exact.md",
    "box_exact": "07-exact.md",
    "finite_realizable": "08-finite.md",
    "finite_agnostic": "09-noise.md",
    "vc_upper": "12-how-many.md",
    "vc_lower": "12-how-many.md",
    "two_point_lower": "12-how-many.md",
    "vc_deviation": "13-rademacher.md",
    "online_to_batch": "15-mistakes.md",
    "experts_regret": "15-mistakes.md",
    "boosting_rounds": "16-boosting.md",
    "margin_deviation": "17-margins.md",
    "compression_size": "18-certificates.md",
    "pac_bayes": "18-certificates.md",
    "regression_deviation": "19-regression.md",
    "conformal_rank": "19-regression.md",
    "tolerance_rank": "19-regression.md",
    "auc_deviation": "20-other-tasks.md",
    "descent_excess": "21-descent.md",
    "stability": "22-stability.md",
    "finite_noisy": "24-teachers.md",
}
# The student's environment has no `tests` to import from.
FETCH = f"import runpy\nplant = runpy.run_path({mistakes.__file__!r})['plant']"


def notebook(name, code, site):
    """The code of the lecture that states a bound, after this code. It draws nothing."""
    lecture = unfolded(download(site, f"lectures/{STATED_IN[name].removesuffix('.md')}"))
    undrawn = "import pacnotes.pages\npacnotes.pages.show = lambda figure, **options: None"
    lecture.cells.insert(0, nbformat.v4.new_code_cell(f"{undrawn}\n{FETCH}\n{code}"))
    return lecture


def check(name, code, folder):
    """`pacnotes check` of the lecture that states a bound, with this code before its own."""
    lecture = copy_course(folder) / "docs" / "lectures" / STATED_IN[name]
    opening, text = '```python exec="on"\n', lecture.read_text(encoding="utf-8")
    lecture.write_text(text.replace(opening, f"{opening}{FETCH}\n{code}\n", 1), encoding="utf-8")
    return CliRunner().invoke(main, ["check", str(lecture)], catch_exceptions=False)


@pytest.mark.parametrize("mistake", sampled(MISTAKES, 8))
def test_the_lecture_that_states_a_bound_rejects_a_wrong_one(mistake, site, run):
    name, _ = MISTAKES[mistake]
    with pytest.raises(CellExecutionError) as caught:
        run(notebook(name, f"plant({mistake!r})", site))
    assert caught.value.ename in {"AssertionError", "FalseFormula"}, caught.value


@pytest.mark.parametrize("mistake", sampled(MISTAKES, 1))
def test_the_check_of_that_lecture_reports_the_fault(mistake, tmp_path):
    name, _ = MISTAKES[mistake]
    result = check(name, f"plant({mistake!r})", tmp_path)
    assert result.exit_code == 1
    assert re.search(rf"{STATED_IN[name]}:\d+: false (claim|formula)", result.output), result.output


def test_the_added_code_is_no_fault_in_itself(site, run, tmp_path):
    run(notebook("threshold", "", site))
    result = check("threshold", "", tmp_path)
    assert result.exit_code == 0, result.output


def test_every_bound_has_a_mistake_to_be_caught():
    public = {name for name in bounds.__all__ if callable(getattr(bounds, name))}
    assert {name for name, _ in MISTAKES.values()} == public


def test_an_edit_to_the_source_fails_the_whole_build(tmp_path):
    shutil.copytree(ROOT / "pacnotes", tmp_path / "pacnotes")
    # A build goes on past an error, so all code but the home page's is taken out to save time.
    copy_course(tmp_path)
    for page in (tmp_path / "docs").glob("*/*.*"):
        if page.suffix == ".md":
            page.write_text(outline(page.read_text(encoding="utf-8")), encoding="utf-8")
        elif page.suffix == ".py":
            page.write_text("# %% [markdown]\n# # A lab\n")
        elif page.suffix == ".slides":
            page.unlink()
    source = tmp_path / "pacnotes" / "bounds" / "boxes.py"
    right, wrong = "sides / eps * (sides / delta).log()", "(1 / delta).log() / eps"
    assert right in source.read_text(encoding="utf-8")
    source.write_text(source.read_text(encoding="utf-8").replace(right, wrong), encoding="utf-8")

    result = subprocess.run(
        [sys.executable, "-m", "mkdocs", "build"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert result.returncode != 0
    home = (tmp_path / "docs" / "index.md").read_text(encoding="utf-8").splitlines()
    line = home.index("assert right.failure_rate(epsilon).could_be_at_most(delta)") + 1
    assert f"docs/index.md:{line}: false claim" in result.stderr
    assert set(re.findall(r"(?m)^\S+:\d+: (\w+ \w+)", result.stderr)) == {"false claim"}, (
        result.stderr
    )
    assert not list(tmp_path.glob("site/*"))
