import re

import nbformat
import pytest

from tests.engine.snippets import code_cell, statement, text_cell

FOREIGN_KERNEL = (
    "# ---\n# jupyter:\n#   kernelspec:\n#     display_name: Mine\n"
    "#     language: python\n#     name: my-own-kernel\n# ---\n\n"
)
LAB = (
    text_cell(
        "# A lab\n\nTake $\\varepsilon$ from [the lecture](../boxes.md#1-boxes) and \\ref{box}, "
        "as in \\const{1984}. Type `\\ref{id}`."
    )
    + code_cell("")
    + code_cell("x = 6\nassert x > 5")
    + text_cell("## Second part")
    + '# %% tags=["skip-execution"]\n'
    + "print('<b> $é$', end='', flush=True)\nprint(' *a*', flush=True)\nx * 7\n\n"
    + code_cell(
        "from pacnotes.figures import canvas, captioned\nfigure, axes = canvas()\n"
        "axes.plot([1, 2])\ncaptioned(figure, caption='Rising.', alt='A line.')"
    )
)
BOXES = {"boxes.md": "# 1. Boxes\n\n" + statement("definition | box")}


@pytest.fixture(scope="module")
def built(site):
    return site(BOXES | {"labs/lab.py": FOREIGN_KERNEL + LAB}).build()


@pytest.fixture(scope="module")
def hosted(site):
    """The same lab, saved as some Windows editors do, on a site that has an address."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SITE_URL", "https://example.org/course")
        return site(BOXES | {"labs/lab.py": "\ufeff" + LAB.replace("\n", "\r\n")}).build()


@pytest.fixture
def lab(built):
    return built.article("labs/lab")


def download(site):
    notebook = nbformat.reads(site.read("labs/lab/lab.ipynb"), nbformat.NO_CONVERT)
    nbformat.validate(notebook)
    return notebook


def test_every_cell_runs_and_its_output_follows_it_as_text(lab):
    printed, _ = lab.select(".cell-output")
    assert [part.text for part in printed.select("*")] == ["<b> $é$ *a*\n42"]
    assert "x * 7" in printed.find_previous_sibling().text


def test_an_empty_cell_is_dropped(lab):
    assert len(lab.select(".block .highlight")) == 3


def test_text_cells_have_math_links_and_references(lab):
    assert lab.math.text == "ε"
    assert [link["href"] for link in lab.math.find_parent("p").select("a")] == [
        "../../boxes/#1-boxes",
        "../../boxes/#box",
    ]


def test_headings_reach_the_navigation(built):
    assert "<title>A lab - " in built.read("labs/lab/index.html")
    assert '<a href="#second-part" class="md-nav__link">' in built.read("labs/lab/index.html")


def test_a_figure_is_themed_svg(built, lab):
    assert lab.figure.svg["aria-label"] == "A line."
    assert "var(--pac-blue" in str(lab.svg)
    assert lab.figcaption.text == "Rising."
    assert "<title>A line.</title>" in built.read(f"labs/lab/{lab.figure.a['href']}")
    assert re.search(r'<svg[^>]* viewBox=[^>]* class="plot"', built.read("labs/lab/index.html"))


def test_the_page_is_stripped(built, lab):
    html = built.read("labs/lab/index.html")
    assert len(html) < 50_000
    assert not lab.select("script, style, img")
    assert not re.search(r"cdn|mathjax|jp-", html + built.read("index.html"), re.IGNORECASE)


def test_the_page_is_the_same_on_every_build_however_it_is_saved(lab, hosted):
    here = str(lab).replace("https://THIS-SITE/", "https://example.org/course/")
    assert str(hosted.article("labs/lab")) == here


def test_the_download_is_a_notebook_for_the_default_kernel(built, lab):
    assert lab.select_one("a[download]")["href"] == "lab.ipynb"
    notebook = download(built)
    assert notebook.metadata.kernelspec.name == "python3"
    assert [cell.id for cell in notebook.cells] == [f"cell-{n}" for n in range(1, 7)]
    assert notebook.cells[2].source == "x = 6\nassert x > 5"


def test_links_in_the_download_are_plain_without_an_address(built):
    assert download(built).cells[0].source == (
        "# A lab\n\nTake $\\varepsilon$ from the lecture and Definition\xa01.1, "
        "as in 1984. Type `\\ref{id}`."
    )


def test_links_in_the_download_lead_to_the_site(built, hosted):
    text, installing, *rest = download(hosted).cells
    assert "[the lecture](https://example.org/course/boxes/#1-boxes)" in text.source
    assert "[Definition\xa01.1](https://example.org/course/boxes/#box)" in text.source
    assert "https://example.org/course/install/requirements.txt" in installing.source
    assert rest == download(built).cells[2:]


def test_every_failing_cell_is_named_by_its_line(site, failure, monkeypatch):
    monkeypatch.setenv("PYTHONOPTIMIZE", "1")
    monkeypatch.setenv("PYTHONWARNINGS", "ignore")
    causes = {
        "assert x > 2": "false claim",
        "sys.exit(0)": "SystemExit",
        "y = np.log(-1.0)": "RuntimeWarning",
        "warnings.warn('old', FutureWarning)": "FutureWarning",
        "canvas()[0]": "this figure would not reach the page",
        "plt.plot([1]); plt.show()": "this figure would not reach the page",
        "x == 2; print(x)": "this is tested and the answer is thrown away",
    }
    start = (
        "import sys, warnings, numpy as np, matplotlib.pyplot as plt\n"
        "from pacnotes.figures import canvas\nx = 1"
    )
    text = text_cell("# Lab\n\nWords.") + "".join(map(code_cell, [start, *causes]))
    text += "# %% timeout=0.5\nwhile True: pass\n"
    causes["# %% timeout=0.5"] = "this block was stopped at its time limit"
    report = failure(site({"labs/lab.py": text}))
    assert report.startswith(f"{len(causes)} errors")
    for code, cause in causes.items():
        assert f"docs/labs/lab.py:{text.splitlines().index(code) + 1}: {cause}" in report


def test_a_lab_runs_in_a_jupyter_kernel_and_loses_no_output(site):
    code = (
        "import os, sys\nfrom pacnotes.pages import table\nprint(type(get_ipython()).__name__)\n"
        "print(1, file=sys.stderr)\nos.system('echo 2')\ntable(['n'], [[3]])\n4 > 3"
    )
    lab = site({"labs/lab.py": text_cell("# Lab") + code_cell(code)}).build().article("labs/lab")
    shown = lab.select_one(".cell-output").text.split()
    assert shown == ["ZMQInteractiveShell", "1", "2", "n", "3", "True"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (text_cell("# Lab") + "assert 1 > 2\n", "lab.py:4: this line is in a text cell"),
        (text_cell("# Lab") + "# %\nassert 1 > 2\n", "lab.py:5: this line is in a text cell"),
        ("# %% [markdwon]\n# # Lab\n", "lab.py:1: a text cell starts with"),
        ("# %% markdown\n# # Lab\n", "lab.py:1: a text cell starts with"),
    ],
)
def test_a_mistyped_cell_marker_is_refused(site, failure, text, cause):
    assert cause in failure(site({"labs/lab.py": text}))


def test_the_section_of_solutions_is_folded_with_its_outputs(site):
    cells = [text_cell("# Lab"), code_cell("print(1)"), text_cell("## Solutions")]
    cells += [code_cell("print(2)"), text_cell("## Further reading"), code_cell("print(3)")]
    built = site({"labs/lab.py": "".join(cells)}).build()
    lab = built.article("labs/lab")
    assert [part.text.strip() for part in lab.select("details:not([open]) .cell-output")] == ["2"]
    _, _, *cells = download(built).cells
    assert [cell.source for cell in cells if cell.cell_type == "code"] == ["print(1)", "print(3)"]
    assert re.search(r"(?s)<summary>Solutions</summary>.*print\(2\).*</details>", cells[1].source)


def test_a_download_brings_the_courses_own_module_with_it(site):
    lab = text_cell("# Lab") + code_cell("from inputs import m\nprint(m)")
    course = site({"labs/lab.py": lab})
    course.write("inputs.py", '"""Shared."""\n\nm = 30\n')
    assert course.build().article("labs/lab").select_one(".cell-output").text.strip() == "30"
    assert [cell.source for cell in download(course).cells[2:]] == ["m = 30\n\nprint(m)"]


def test_a_kernel_that_dies_is_named_with_its_cell(site, failure):
    report = failure(
        site({"labs/lab.py": text_cell("# Lab") + code_cell("import os\nos._exit(3)")})
    )
    assert "lab.py:4: the page's process ended in this block: exit status 3" in report
