"""Under `mkdocs serve`, an edit writes only what it changes, and leaves what a build would."""

import shutil

import pytest

from tests.engine.snippets import block, calling, code_cell, drawing, statement, text_cell

FIGURE = statement("figure | line", drawing() + "Caption.")
PAGES = {
    "index.md": "# Home\n\nBy \\ref{b}, [a box][pacnotes.Box].\n\n<!-- map of lectures -->\n",
    "lectures/a.md": "# A\n\nA \\term{run} is so.\n\n" + statement("definition | b") + FIGURE,
    "lectures/c.md": "# C\n\nAlone.\n",
    "labs/lab.py": text_cell("# Lab\n\nSee \\ref{b}.") + code_cell("x = 1"),
    "terms.md": "# Terms\n\n<!-- glossary -->\n",
    "api.md": "# API\n\n::: pacnotes.Box\n",
}
A, C, HOME = "lectures/a/index.html", "lectures/c/index.html", "index.html"
LAB, TERMS = "labs/lab/index.html", "terms/index.html"
# The page, what is changed in it, and the pages that then differ.
EDITS = [
    ("lectures/c.md", "Alone.", "Still alone.\n\n## Part", [C]),
    ("index.md", "By", "From [there][part] and", [HOME]),
    ("lectures/a.md", "is so", "is thus", [A, TERMS]),
    ("lectures/a.md", "/// definition", statement("remark") + "/// definition", [A, HOME, LAB]),
    ("lectures/a.md", "figure | line", "figure | slope", [A]),
    ("labs/lab.py", "See", "Read", [LAB]),
    # The second lecture has no reference to the first, and yet what it needs changes.
    ("lectures/c.md", "Still alone.", statement("definition | d", "A walk."), [C]),
    ("lectures/a.md", "| b\nWords.", "| b\nA \\term{walk}.", [A, HOME, TERMS, C]),
]


def edit(course, name, old, new):
    course.write(name, (course.root / "docs" / name).read_text("utf-8").replace(old, new))


def updated(plugin):
    """The pages that changed, or None if a whole build is needed."""
    changed = []
    is_done = plugin.session.update(
        lambda path, before, now: changed.extend([path] * (before != now))
    )
    return changed if is_done else None


def test_a_run_of_edits_leaves_the_bytes_of_a_fresh_build(site, monkeypatch, caplog):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")
    # The second start has each page from the cache.
    course = site(PAGES).build("serve")
    with course.building("serve") as plugin:
        assert updated(plugin) == []
        for name, old, new, pages in EDITS:
            edit(course, name, old, new)
            assert updated(plugin) == pages
    after_edits = course.files()
    with caplog.at_level("INFO", "mkdocs"):
        caplog.clear()
        course.build("serve")
    assert [each for each in caplog.messages if "Reading" in each] == ["Reading docs/api.md"]
    assert b"build-errors" not in after_edits[course.output / HOME]
    shutil.rmtree(course.root / ".cache")
    fresh = course.build("serve").files()
    assert [path for path in fresh | after_edits if fresh.get(path) != after_edits.get(path)] == []


def test_an_error_comes_and_goes_on_every_page(site):
    course = site({"index.md": "\\ref{b}", "a.md": statement("definition | b")})
    with course.building("serve") as plugin:
        for name, is_wrong in [("c", True), ("d", True), ("b", False)]:
            course.write("a.md", statement(f"definition | {name}"))
            assert updated(plugin) is not None
            for page in HOME, "a/index.html":
                assert course.read(page).count("docs/index.md:1: \\ref{b} names no") == is_wrong


def test_a_page_follows_its_data_though_nothing_watches_that(site):
    course = site({"index.md": block("print(open('n.txt').read())"), "a.md": "One."})
    (course.root / "n.txt").write_text("1")
    with course.building("serve") as plugin:
        (course.root / "n.txt").write_text("2")
        course.write("a.md", "Two.")
        assert updated(plugin) == ["a/index.html", HOME]
        assert course.article().select_one(".block").text == "2"


def test_a_page_follows_a_formula_that_it_borrows(site):
    reading = calling("print(printed['a.md'].bound(m=3))")
    course = site({"index.md": reading, "a.md": statement("definition | d", r"$2m \name{bound}$")})
    with course.building("serve") as plugin:
        edit(course, "a.md", "2m", "5m")
        assert updated(plugin) == ["a/index.html", HOME]
        assert course.article().select_one(".block").text == "15"


def test_what_is_added_to_a_withheld_solution_stays_out(site):
    exercise = statement("exercise | a", "    solution: withheld\n\nAsk.")
    course = site({"index.md": exercise + statement("solution", "So.")})
    with course.building("serve") as plugin:
        edit(course, "index.md", "So.", "## Zq\n\nZq.")
        assert updated(plugin) == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("lectures/c.md", "# Another title"),
        ("lectures/c.md", "---\ntags: [a]\n---\n# C"),
        ("lectures/c.md", "# C\n\n" + statement("exercise | with-a-sheet")),
        ("lectures/c.md", "# C\n\n::: pacnotes.Rate"),
        ("lectures/c.slides", "Why?"),
        ("assets/logo.svg", "<svg/>"),
    ],
)
def test_what_reaches_further_takes_a_whole_build(site, name, text):
    course = site({"lectures/c.md": "# C"}).build("serve")
    with course.building("serve") as plugin:
        course.write(name, text)
        assert updated(plugin) is None


def test_so_does_any_edit_beside_a_plugin_that_is_not_known(site):
    course = site({}, plugins=["search", "tags", "pacnotes"])
    with course.building("serve") as plugin:
        course.write("index.md", "# Home\n\nMore.")
        assert updated(plugin) is None
