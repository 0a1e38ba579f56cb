"""Each lab as a student gets it: downloaded. `test_student.py` runs each as it comes."""

import ast
import re

import pytest

from tests.course.notebooks import code, download, halves, unfolded
from tests.course.sources import PAGES

LABS = [url for url in PAGES if url.startswith("labs/")]
OWN_DATA = {
    "lists": """
from sklearn.tree import DecisionTreeClassifier

birds = datasets.penguins()
points = np.column_stack([birds.bill_length, birds.body_mass]).tolist()
labels = birds.species.tolist()
model = DecisionTreeClassifier(max_depth=3)
""",
    "a short file with gaps": """
from pathlib import Path
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline

lines = [f"{n * n % 11 if n % 7 else ''},{n % 4},{'abc'[n % 3]}" for n in range(41)]
Path("mine.csv").write_text("\\n".join(["Length,Mass,Species", *lines]))
points, labels, names = datasets.labelled("mine.csv", label="Species", gaps=True)
model = make_pipeline(SimpleImputer(keep_empty_features=True), LinearSVC(dual=False))
""",
    "texts": """
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import make_pipeline

labels = ["red", "green", "blue"] * 10
points = [f"It is {label}" for label in labels]
model = make_pipeline(CountVectorizer(), LinearSVC(dual=False))
""",
}


def assigned(cells):
    """The names that these cells bind at the top level."""
    pending, names = (
        [ast.parse(cell.source) for cell in code(cells) if "%pip" not in cell.source],
        set(),
    )
    while pending:
        node = pending.pop()
        if isinstance(node, ast.FunctionDef):
            names.add(node.name)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif not isinstance(node, ast.comprehension):
            pending += ast.iter_child_nodes(node)
    return names


@pytest.mark.parametrize("source", OWN_DATA.values(), ids=OWN_DATA)
def test_one_cell_swaps_in_other_data_and_another_model(source, site, run):
    notebook = unfolded(download(site, "labs/your-classifier/"))
    [cell] = [cell for cell in code(notebook.cells) if "datasets.digits()" in cell.source]
    cell.source = source
    ran = run(notebook)
    assert "the VC bound does not apply" in str([cell.outputs for cell in code(ran.cells)])


@pytest.mark.parametrize("url", LABS)
def test_solutions_leave_the_students_names_alone(url, site):
    lab, solutions = map(assigned, halves(unfolded(download(site, url))))
    assert "verdict" in solutions
    assert lab & solutions == set()


@pytest.mark.parametrize("url", LABS)
def test_every_task_has_a_folded_hint_in_both_forms(url, site):
    notebook = download(site, url)
    tasks = [cell.source for cell in notebook.cells if re.search("^#+ Task", cell.source, re.M)]
    assert tasks
    assert all("<summary>Hint</summary>" in task for task in tasks)
    page = (site / url / "index.html").read_text(encoding="utf-8")
    assert page.count('<details class="hint">') == len(tasks)


@pytest.mark.parametrize("url", LABS)
def test_running_a_download_gives_no_solution_away(url, site):
    lab, solutions = halves(download(site, url))
    assert code(solutions) == []
    assert "".join(cell.source for cell in solutions).count("<summary>Task ") >= 4
    assert "%pip" in lab[1].source
    assert "solved_" not in "".join(cell.source for cell in lab)
