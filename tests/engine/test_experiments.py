"""A block's experiment is what a student sees and changes, and the page's own part follows it."""

import nbformat
import pytest
from nbclient import NotebookClient

from pacnotes.engine.outputs import notebook
from tests.engine.snippets import block, calling, lines_of, statement

EXPERIMENT = """# Try more days.
days = 4  # try 50
table(["days"], [[days]])

# For the page:
assert days < 10, "A few days are enough."
wet = [1, 2, 3, 4, 5][days]
publish(days=days, share=1 / days, name="a*b")
publish(wet=wet)"""
CAPTION = r"In \val{name}, each of \val{days} days is $p = \val{share:%}$, and \val{wet} are wet."
PAGE = (
    calling("# For the page:\nlet(m='1, 2, ...')")
    + statement("table | t", calling(EXPERIMENT) + CAPTION)
    + "This stays. So \\val{days} days will do. The name is \\val{name}.\n\n"
    + statement("lemma | a", "$m + 1 > m$")
    + statement("proof")
    + statement("check", block("assert days == 4\nlater = 1\nprint('Fine.')"))
    + block("# For the page:\nassert later == 1, 'The answer is (b).'")
    + statement("exercise | e\n    level: standard · proof and code")
    + statement("exercise | f\n    level: standard · proof")
)


def test_the_page_shows_only_the_experiment(convert):
    html = convert(PAGE, notebooks=True)
    folds = [each.text for each in html.select("details.code")]
    assert len(folds) == 3
    assert "days = 4  # try 50" in folds[1]
    assert not any(word in html.text for word in ["For the page", "publish", "(b)", "let("])


def test_a_false_sentence_stops_the_build(refusal):
    message = refusal(PAGE.replace("days < 10", "days < 3"), notebooks=True)
    assert lines_of(message) == [15]
    assert "false claim: A few days are enough." in message


@pytest.fixture
def cells(render):
    made = nbformat.reads(notebook.content(render(PAGE, notebooks=True)[1], ""), 4)
    return [cell for cell in made.cells if cell.cell_type == "code"]


def test_a_cell_is_the_experiment_and_only_a_code_exercise_has_an_empty_one(cells):
    shown = [cell.source for cell in cells if not cell.metadata]
    assert shown[2].endswith('table(["days"], [[days]])\n\nnotebook.remarks(2)')
    assert "(b)" not in "".join(shown)
    assert shown.count("") == 1


def test_the_caption_and_the_results_follow_a_change_and_the_notebook_runs_on(cells):
    def again(days):
        sources = [cell.source.replace("days = 4 ", f"days = {days} ") for cell in cells[3:6]]
        return list(map(nbformat.v4.new_code_cell, sources))

    ran = nbformat.v4.new_notebook(cells=[*cells[:6], *again(2), *again(50), *again(4)])
    NotebookClient(ran).execute()
    said = [
        "\n".join(out.get("text") or out.data["text/plain"] for out in cell.outputs)
        for cell in ran.cells
    ]
    same, fewer, many, restored = (said[start : start + 3] for start in (3, 6, 9, 12))

    caption = r"**Table 1.** In a\*b, each of 4 days is $p = {\text{25}\%}$, and 5 are wet."
    assert same[0].replace("\xa0", " ").endswith(caption)
    assert same[1:] == ["Fine.\n", ""]
    assert restored == same

    assert r"each of 2 days is $p = {\text{50}\%}$, and 3 are wet." in fewer[0]
    assert fewer[0].endswith("become:*\n\n> So 2 days will do.")
    assert "this check no longer passes" in fewer[1]
    assert "assert days == 4" in fewer[1]

    assert "and ? are wet" in many[0]
    assert many[0].endswith("this is no longer true:\n    A few days are enough.")
    assert many[2] == ""
