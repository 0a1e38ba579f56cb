"""What a rebuild under `mkdocs serve` reuses, and what it must not."""

import os
import sys

import pytest

from pacnotes.pages import reuse, serving
from tests.engine.snippets import block, calling, check, code_cell, drawing, statement, text_cell

# Prints something new on every real run.
STAMP = "import uuid\nprint(uuid.uuid4().hex)"


@pytest.fixture(autouse=True)
def _serving(monkeypatch, tmp_path):
    monkeypatch.setattr(serving, "is_serving", lambda: True)
    monkeypatch.setattr(reuse, "_results", {})
    monkeypatch.chdir(tmp_path)


def outputs(course, url=""):
    return [
        part.text.strip() for part in course.build().article(url).select(".block, .cell-output")
    ]


def test_an_edit_to_prose_keeps_the_results_and_gives_what_a_fresh_build_would(site):
    page = (
        calling("publish(m=906)")
        + statement("figure | line", drawing() + "Caption.")
        + statement("theorem | a", "    cited: Valiant\n\nWords.")
        + check("a")
    )
    course = site({"index.md": block(STAMP) + page})
    stamp = outputs(course)[0]
    course.write("index.md", "Take \\val{m}.\n\n" + block(STAMP) + page)
    assert outputs(course)[0] == stamp
    reused = course.read("index.html")
    assert course.article().select_one(".val").text == "906"

    reuse._results.clear()
    fresh_stamp = outputs(course)[0]
    assert fresh_stamp != stamp
    assert course.read("index.html") == reused.replace(stamp, fresh_stamp)


@pytest.mark.parametrize(
    ("blocks", "printed"),
    [
        (["x = 5", "print(x)"], ["5"]),
        (["x = 1", "print(x + 1)"], ["2"]),
        (["x = 1", "print(x)", "print(x + 2)"], ["1", "3"]),
        (["x = 1", "x = 7", "print(x)"], ["7"]),
        (["x = 1"], []),
    ],
)
def test_an_edit_to_code_runs_its_page_and_no_other(site, blocks, printed):
    course = site({"index.md": block("x = 1") + block("print(x)"), "other.md": block(STAMP)})
    stamp = outputs(course, "other")
    course.write("index.md", "".join(map(block, blocks)))
    assert outputs(course) == printed
    assert outputs(course, "other") == stamp


def test_a_deleted_block_takes_its_value_with_it(site, failure):
    course = site({"index.md": "\\val{m}\n\n" + block("x = 1") + calling("publish(m=2)")}).build()
    course.write("index.md", "\\val{m}\n\n" + block("x = 1"))
    assert "no block on this page publishes" in failure(course)


READERS = {
    "open": "print(open('data/n.txt').read())",
    "numpy": "import numpy as np\nprint(int(np.loadtxt('data/n.txt')))",
    "compiled": "import numpy as np\nprint(int(np.fromfile('data/n.txt', sep=' ')[0]))",
    "another folder": "import os\nos.chdir('data')\nprint(open('n.txt').read())",
    "a program": (
        "import subprocess, sys\ncode = 'print(open(\"data/n.txt\").read())'\n"
        "print(subprocess.check_output([sys.executable, '-c', code], text=True))"
    ),
    "a thread": (
        "from concurrent.futures import ThreadPoolExecutor as Pool\n"
        "print(Pool().submit(lambda: open('data/n.txt').read()).result())"
    ),
}


@pytest.mark.parametrize("code", READERS.values(), ids=READERS)
def test_a_changed_data_file_is_noticed_though_its_size_and_date_are_not(site, tmp_path, code):
    data = tmp_path / "data" / "n.txt"
    data.parent.mkdir()
    data.write_text("1")
    course = site({"index.md": block(code)})
    assert outputs(course) == ["1"]
    course.write("index.md", "Replayed, and so not read again.\n\n" + block(code))
    assert outputs(course) == ["1"]
    before = data.stat()
    data.write_text("2")
    os.utime(data, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert outputs(course) == ["2"]


@pytest.mark.parametrize(
    "found",
    [
        "Path('new.csv').exists()",
        "any(Path().glob('*.csv'))",
        "'new.csv' in os.listdir()",
        "os.access('new.csv', os.R_OK)",
        "os.path.lexists('new.csv')",
    ],
)
def test_a_new_file_is_noticed(site, tmp_path, found):
    course = site({"index.md": block(f"import os\nfrom pathlib import Path\nprint({found})")})
    assert outputs(course) == ["False"]
    (tmp_path / "new.csv").touch()
    assert outputs(course) == ["True"]


@pytest.mark.parametrize(
    "code", ["import yaml", "from sqlite3 import connect", "open('out.txt', 'w').close()"]
)
def test_code_that_cannot_be_followed_always_runs(site, code):
    course = site({"index.md": block(f"{code}\n{STAMP}")})
    assert outputs(course) != outputs(course)


def test_a_lab_is_reused_until_its_code_or_its_data_changes(site, tmp_path):
    (tmp_path / "n.txt").write_text("1")
    cells = code_cell(STAMP) + code_cell("print(open('n.txt').read())")
    course = site({"labs/lab.py": text_cell("# Lab") + cells})
    first = outputs(course, "labs/lab")
    assert first[1:] == ["1"]
    course.write("labs/lab.py", text_cell("# Lab\n\nEdited.") + cells)
    assert outputs(course, "labs/lab") == first
    assert "Edited." in course.read("labs/lab/lab.ipynb")
    (tmp_path / "n.txt").write_text("2")
    assert outputs(course, "labs/lab")[1:] == ["2"]
    course.write("labs/lab.py", text_cell("# Lab") + code_cell("print(3)"))
    assert outputs(course, "labs/lab") == ["3"]


def test_an_untouched_page_follows_a_renumbered_statement(site):
    course = site({"index.md": "\\ref{b}", "a.md": "# 1. A\n\n" + statement("definition | b")})
    assert course.build().article().p.text == "Definition\xa01.1"
    course.write("a.md", "# 2. A\n\n" + statement("definition | a") + statement("definition | b"))
    assert course.build().article().p.text == "Definition\xa02.2"


def test_an_untouched_page_follows_the_configuration(site):
    course = site({"index.md": "a -- b"})
    assert course.build().article().p.text == "a – b"
    with course.config_file.open("a") as config:
        config.write("markdown_extensions: [pymdownx.superfences, pacnotes]\n")
    assert course.build().article().p.text == "a -- b"


def test_an_untouched_page_follows_an_included_file(site, tmp_path):
    (tmp_path / "part.txt").write_text("one")
    extensions = ["pymdownx.snippets", "pymdownx.superfences", "pacnotes"]
    course = site({"index.md": '--8<-- "part.txt"'}, markdown_extensions=extensions)
    assert course.build().article().p.text == "one"
    (tmp_path / "part.txt").write_text("two")
    assert course.build().article().p.text == "two"


def test_a_link_to_an_untouched_api_page_survives(site):
    course = site({"index.md": "Home", "api.md": "::: pacnotes.Box"}).build()
    course.write("index.md", "[A box][pacnotes.Box]")
    assert course.build().article().p.a["href"] == "api/#pacnotes.Box"


def test_a_warning_is_given_on_every_rebuild(site, failure, caplog):
    course = site({"index.md": "[nowhere](missing.md)"})
    for _ in range(2):
        caplog.clear()
        assert "target is not found" in failure(course)


def test_a_plain_build_reuses_nothing(site, monkeypatch):
    course = site({"index.md": block(STAMP)})
    first = outputs(course)
    monkeypatch.undo()
    assert outputs(course) != first


def test_a_rebuild_forgets_the_projects_own_modules_and_keeps_the_package(tmp_path, monkeypatch):
    (tmp_path / "own_helper.py").write_text("WORD = 'aardvark'")
    monkeypatch.syspath_prepend(tmp_path)
    __import__("own_helper")
    serving.with_fresh_modules(lambda: None, serving.installed(), tmp_path)()
    assert "own_helper" not in sys.modules
    assert sys.modules["pacnotes.pages.reuse"] is reuse


def test_fitting_a_model_does_not_tie_a_lab_to_its_folder(site, tmp_path):
    code = "from pacnotes import datasets, spam\nrule = spam.train(datasets.spambase())\n"
    course = site({"labs/lab.py": text_cell("# Lab") + code_cell(code + STAMP)})
    first = outputs(course, "labs/lab")
    (tmp_path / "unrelated.txt").touch()
    assert outputs(course, "labs/lab") == first
