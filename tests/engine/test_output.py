import json
import subprocess
import sys
import tempfile

import pytest

from pacnotes.engine.document.nodes import Drawing
from pacnotes.figures import canvas
from pacnotes.pages import publish, show, table
from tests.engine.snippets import calling, drawing, statement


def test_a_table_writes_numbers_as_values_and_aligns_them_right(convert):
    page = convert(calling("table(['name', '$m$'], [['a', 2120], ['b', -0.04463]])"))
    assert [cell.text for cell in page.select("td")] == ["a", "2,120", "b", "−0.0446"]
    assert [cell["style"] for cell in page.select("th")] == [
        "text-align: left;",
        "text-align: right;",
    ]
    assert page.select_one("th math")


def test_a_row_may_be_a_dictionary(convert):
    page = convert(calling("table(['n', 'm'], [{'m': 5, 'n': 71}])"))
    assert [cell.text for cell in page.select("td")] == ["71", "5"]


def test_a_table_is_printed_outside_a_page(capsys):
    table(["n"], [[0.5]])
    assert capsys.readouterr().out == "| n |\n| --: |\n| 0.5 |\n"


def test_jupyter_finds_no_formula_in_a_cell_of_text(monkeypatch):
    bundles = []
    monkeypatch.setattr("pacnotes.pages.tables.display", bundles.append)
    table(["$n$"], [["$5 and $6"]])
    heading, _, row = bundles[0]["text/markdown"].split("\n")
    assert heading == "| $n$ |"
    assert row == "| <span>&#36;</span>5 and <span>&#36;</span>6 |"


def test_each_plot_gets_its_own_file_and_a_table_gets_none(render):
    pair = statement("figure | pair", drawing(alt="left") + drawing(alt="</svg>") + "Caption.")
    single = statement("figure | pair-1", drawing(alt="single") + "Caption.")
    html, page = render(pair + single + statement("table | t", "| a |\n|--|\n| 1 |\n\nCaption."))
    files = {each.name: each.download for each in page.all(Drawing)}
    titles = {name: text.partition("<title>")[2].partition("<")[0] for name, text in files.items()}
    assert titles == {"pair.1.svg": "left", "pair.2.svg": "&lt;/svg&gt;", "pair-1.svg": "single"}
    assert [link["href"] for link in html.select(".downloads a")] == list(files)


def test_a_markup_cell_is_read_as_markdown(convert):
    page = convert(calling(r"table(['a'], [[Markup(r'*size* $\lvert C \rvert$')]])"))
    assert page.td.em.text == "size"
    assert page.td.math.text == "|C|"


def test_a_table_stands_apart_from_printed_text(convert):
    page = convert(calling("print('Before.')\ntable(['a'], [[1]])\nprint('After.')"))
    assert [part.name for part in page.select(".block > *")] == ["p", "table", "p"]


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("table(['a', 'b'], [[1]])", "lists of 2 cells"),
        ("table(['a', 'b'], ['xy'])", "lists of 2 cells"),
        ("table(['a', 'b'], [{1, 2}])", "lists of 2 cells"),
        ("table(['a'], [1])", "lists of 1 cells"),
        ("table(['a'], [{'b': 1}])", "must have the key 'a'"),
        ("table(['a'], {'a': [1]})", ".items()"),
        ("table('ab', [[1, 2]])", "list of headings"),
        ("table(['a'], [])", "one or more"),
        ("table(['a'], [[float('nan')]])", "finite"),
        ("table(['$|C|$'], [[1]])", r"\lvert"),
        ("table(['a'], [[Markup('P(a | b)')]])", r"\lvert"),
        (r"table(['a'], [[Markup('a\nb')]])", "one line"),
        ("table([1], [[1]])", "line of text"),
        ("show(None, alt='Nothing.')", "must be a matplotlib Figure"),
    ],
)
def test_bad_arguments_are_refused(refusal, code, cause):
    assert cause in refusal(calling(code))


def test_a_figure_is_inline_svg_with_its_description(convert):
    page = convert(statement("figure | line", drawing(alt='A "line" <up>.') + "Caption."))
    assert page.figure.svg["aria-label"] == 'A "line" <up>.'
    assert page.figure.svg.has_attr("data-search-exclude")


def test_a_figure_needs_a_description(refusal):
    assert "alt must describe" in refusal(drawing(alt=" "))


def test_a_figure_cannot_be_shown_as_text(refusal):
    assert "cannot have result" in refusal(drawing('exec="on" result="text"'))


def test_a_script_prints_its_values_and_saves_its_figures(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    publish(m=1)
    show(canvas()[0], alt="Blank.")
    [saved] = tmp_path.iterdir()
    assert capsys.readouterr().out == f"m = 1\nBlank.\nSaved as {saved}\n"
    assert "<title>Blank.</title>" in saved.read_text(encoding="utf-8")


def test_a_check_that_is_copied_out_of_its_page_says_where_it_runs():
    script = "from pacnotes.pages import proof; proof('m')"
    failed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "in the notebook that its page offers" in failed.stderr


def exploring(explorer):
    code = (
        "from pacnotes.explorers import Explorer\nfrom pacnotes.figures import canvas\n"
        f"show(canvas()[0], alt='Blank.', explorer={explorer})"
    )
    return statement("figure | a", calling(code) + "Caption.")


def test_an_explorer_waits_hidden_beside_its_figure_with_its_data_whole(convert):
    data = {"name": "</script><b>$x$ \\val{m}", "sizes": [1, 0.1]}
    page = convert(exploring(f"Explorer('boxes', {data!r}, ('a', 'elsewhere'))"))
    host = page.select_one("[data-explorer=boxes][hidden]:has(+ svg.plot)")
    assert json.loads(host.script.text) == data
    assert [link["href"] for link in host.template.find_all("a")] == ["#a"]


@pytest.mark.parametrize(
    ("explorer", "cause"),
    [("'boxes'", "must come from pacnotes.explorers"), ("Explorer('a', {'x': 1e999})", "JSON")],
)
def test_a_bad_explorer_is_refused(refusal, explorer, cause):
    assert cause in refusal(exploring(explorer))
