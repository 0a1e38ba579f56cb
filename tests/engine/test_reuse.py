"""What a rebuild under `mkdocs serve` reuses, and what it must not. See also test_records.py."""

import json
import shutil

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


def test_an_edit_to_code_runs_its_page_and_no_other(site):
    course = site({"index.md": block("x = 1") + block("print(x)"), "other.md": block(STAMP)})
    stamp = outputs(course, "other")
    for blocks, printed in [
        (["x = 5", "print(x)"], ["5"]),
        (["x = 1", "print(x + 1)"], ["2"]),
        (["x = 1", "print(x)", "print(x + 2)"], ["1", "3"]),
        (["x = 1", "x = 7", "print(x)"], ["7"]),
        (["x = 1"], []),
    ]:
        course.write("index.md", "".join(map(block, blocks)))
        assert outputs(course) == printed
        assert course.article("other").select_one(".block").text.strip() == stamp[0]


def test_a_deleted_block_takes_its_value_with_it(site):
    course = site({"index.md": "\\val{m}\n\n" + block("x = 1") + calling("publish(m=2)")}).build(
        "serve"
    )
    course.write("index.md", "\\val{m}\n\n" + block("x = 1"))
    assert "no block on this page publishes" in errors(course)


def test_a_page_answers_for_the_inputs_of_a_record_that_it_only_reused(site):
    code = block("print(open('n.txt').read())")
    course = site({"index.md": code})
    (course.root / "n.txt").write_text("1")
    assert outputs(course) == ["1"]
    course.write("index.md", f"Replayed, and so not read again.\n\n{code}")
    assert outputs(course) == ["1"]
    (course.root / "n.txt").write_text("2")
    assert outputs(course) == ["2"]


def test_a_page_whose_code_cannot_be_followed_is_never_kept(site):
    course = site({"index.md": block(f"import yaml\n{STAMP}")})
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


def test_so_does_one_to_any_anchor_of_an_untouched_page(site):
    course = site({"index.md": "Home", "a.md": "# A\n\n### Deep\n\nSo [](){#spot}."}).build("serve")
    course.write("index.md", "[One][deep] and [two][spot]")
    assert [link["href"] for link in served(course).p.select("a")] == ["a/#deep", "a/#spot"]


def test_a_warning_is_given_on_every_rebuild(site):
    course = site({"index.md": "[nowhere](missing.md)"})
    for _ in range(2):
        assert "leads nowhere" in errors(course)


def test_a_plain_build_reuses_nothing(site):
    course = site({"index.md": block(STAMP)})
    assert outputs(course) != [course.build().article().select_one(".block").text]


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


def test_an_edit_to_a_formula_that_a_check_reads_runs_the_check_again(site):
    page = "Take $x < 2$.\n\n" + calling(f"assert prose('x').holds(x=1)\n{STAMP}")
    course = site({"index.md": page})
    first = outputs(course)
    course.write("index.md", f"Let $y$ be.\n\n{page}")
    assert outputs(course) == first
    course.write("index.md", page.replace("< 2", "< 1"))
    assert "false formula" in errors(course)
