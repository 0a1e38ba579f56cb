"""What a rebuild under `mkdocs serve` reuses, and what it must not."""

import json
import os
import py_compile
import shutil

import pytest
from bs4 import BeautifulSoup

from tests.engine.snippets import block, calling, check, code_cell, drawing, statement, text_cell

# Prints something new on every real run.
STAMP = "import uuid\nprint(uuid.uuid4().hex)"


def served(course, url=""):
    return course.build("serve").article(url)


def outputs(course, url=""):
    parts = served(course, url).select(".block:not(:has(.cell-output)), .cell-output")
    return [part.text.strip() for part in parts]


def errors(course):
    page = BeautifulSoup(course.build("serve").read("index.html"), "html.parser")
    return page.select_one("#build-errors").text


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

    shutil.rmtree(course.root / ".cache")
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


def test_a_deleted_block_takes_its_value_with_it(site):
    course = site({"index.md": "\\val{m}\n\n" + block("x = 1") + calling("publish(m=2)")}).build(
        "serve"
    )
    course.write("index.md", "\\val{m}\n\n" + block("x = 1"))
    assert "no block on this page publishes" in errors(course)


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
def test_a_changed_data_file_is_noticed_though_its_size_and_date_are_not(site, code):
    course = site({"index.md": block(code)})
    data = course.root / "data" / "n.txt"
    data.parent.mkdir()
    data.write_text("1")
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
def test_a_new_file_is_noticed(site, found):
    course = site({"index.md": block(f"import os\nfrom pathlib import Path\nprint({found})")})
    assert outputs(course) == ["False"]
    (course.root / "new.csv").touch()
    assert outputs(course) == ["True"]


@pytest.mark.parametrize(
    "code", ["import yaml", "from sqlite3 import connect", "open('out.txt', 'w').close()"]
)
def test_code_that_cannot_be_followed_always_runs(site, code):
    course = site({"index.md": block(f"{code}\n{STAMP}")})
    assert outputs(course) != outputs(course)


def test_a_lab_is_reused_until_its_code_or_its_data_changes(site):
    cells = code_cell(STAMP) + code_cell("print(open('n.txt').read())")
    course = site({"labs/lab.py": text_cell("# Lab") + cells})
    (course.root / "n.txt").write_text("1")
    first = outputs(course, "labs/lab")
    assert first[1:] == ["1"]
    course.write("labs/lab.py", text_cell("# Lab\n\nEdited.") + cells)
    assert outputs(course, "labs/lab") == first
    assert "Edited." in course.read("labs/lab/lab.ipynb")
    (course.root / "n.txt").write_text("2")
    assert outputs(course, "labs/lab")[1:] == ["2"]
    course.write("labs/lab.py", text_cell("# Lab") + code_cell("print(3)"))
    assert outputs(course, "labs/lab") == ["3"]


def test_an_untouched_page_follows_a_renumbered_statement(site):
    course = site({"index.md": "\\ref{b}", "a.md": "# 1. A\n\n" + statement("definition | b")})
    assert served(course).p.text == "Definition\xa01.1"
    course.write("a.md", "# 2. A\n\n" + statement("definition | a") + statement("definition | b"))
    assert served(course).p.text == "Definition\xa02.2"


def test_an_untouched_page_follows_the_configuration(site):
    course = site({"index.md": "a -- b"})
    assert served(course).p.text == "a – b"
    with course.config_file.open("a") as config:
        config.write("markdown_extensions: [pymdownx.superfences, pacnotes]\n")
    assert served(course).p.text == "a -- b"


def test_an_untouched_page_follows_an_included_file(site):
    extensions = ["pymdownx.snippets", "pymdownx.superfences", "pacnotes"]
    course = site({"index.md": '--8<-- "part.txt"'}, markdown_extensions=extensions)
    (course.root / "part.txt").write_text("one")
    assert served(course).p.text == "one"
    (course.root / "part.txt").write_text("two")
    assert served(course).p.text == "two"


def test_a_link_to_an_untouched_api_page_survives(site):
    course = site({"index.md": "Home", "api.md": "::: pacnotes.Box"}).build("serve")
    course.write("index.md", "[A box][pacnotes.Box]")
    assert served(course).p.a["href"] == "api/#pacnotes.Box"


def test_a_warning_is_given_on_every_rebuild(site):
    course = site({"index.md": "[nowhere](missing.md)"})
    for _ in range(2):
        assert "leads nowhere" in errors(course)


def test_a_plain_build_reuses_nothing(site):
    course = site({"index.md": block(STAMP)})
    assert outputs(course) != [course.build().article().select_one(".block").text]


@pytest.mark.parametrize("inside", [True, False])
def test_an_edited_helper_is_fresh_wherever_it_is_and_an_untouched_one_reused(
    site, elsewhere, inside
):
    course = site({"index.md": block(f"from own_helper import WORD\nprint(WORD)\n{STAMP}")})
    helper = (course.root if inside else elsewhere) / "own_helper.py"
    helper.write_text("WORD = 'ant'")
    py_compile.compile(helper)
    first = outputs(course)
    assert outputs(course) == first
    before = helper.stat()
    helper.write_text("WORD = 'bee'")
    os.utime(helper, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert [first[0][:3], outputs(course)[0][:3]] == ["ant", "bee"]


@pytest.fixture
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    return tmp_path


def test_a_variable_of_the_environment_is_noticed(site, monkeypatch):
    course = site({"index.md": block("import os\nprint(os.environ['WORD'])")})
    for word in ["ant", "bee"]:
        monkeypatch.setenv("WORD", word)
        assert outputs(course) == [word]


def test_a_missing_file_that_was_done_without_is_noticed(site):
    code = "import numpy as np\ntry:\n    print(np.loadtxt('n.txt'))\nexcept OSError:\n    print(0)"
    course = site({"index.md": block(code)})
    assert outputs(course) == ["0"]
    (course.root / "n.txt").write_text("2")
    assert outputs(course) == ["2.0"]


def test_a_damaged_cache_is_passed_over(site):
    course = site({"index.md": block("print(7)")})
    assert outputs(course) == ["7"]
    for entry in (course.root / ".cache" / "pacnotes").iterdir():
        entry.write_bytes(entry.read_bytes()[:-9])
    assert outputs(course) == ["7"]


def test_search_is_the_same_as_in_a_plain_build(site):
    course = site({"index.md": "# Home\n\nAnts.\n\n## More\n\nBees.", "a.md": "# A\n\nCats."})
    course.build("serve").write("a.md", "# A\n\nDogs.")
    reused = json.loads(course.build("serve").read("search/search_index.json"))
    assert reused == json.loads(course.build().read("search/search_index.json"))
    assert "Bees" in str(reused)


def test_fitting_a_model_does_not_tie_a_lab_to_its_folder(site):
    code = "from pacnotes import datasets, spam\nrule = spam.train(datasets.spambase())\n"
    course = site({"labs/lab.py": text_cell("# Lab") + code_cell(code + STAMP)})
    first = outputs(course, "labs/lab")
    (course.root / "unrelated.txt").touch()
    assert outputs(course, "labs/lab") == first


def test_an_edit_to_a_formula_that_a_check_reads_runs_the_check_again(site):
    page = "Take $x < 2$.\n\n" + calling(f"assert prose('x').holds(x=1)\n{STAMP}")
    course = site({"index.md": page})
    first = outputs(course)
    course.write("index.md", f"Let $y$ be.\n\n{page}")
    assert outputs(course) == first
    course.write("index.md", page.replace("< 2", "< 1"))
    assert "false formula" in errors(course)


def test_a_new_module_that_takes_anothers_place_is_noticed(site):
    course = site({"sub/a.md": block("from inputs import m\nprint(m)")})
    for path, m in [("inputs.py", "1"), ("sub/inputs.py", "2")]:
        course.write(path, f"m = {m}")
        assert outputs(course, "sub/a") == [m]
