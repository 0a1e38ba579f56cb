"""The site under Zensical, by the commands on the hosting page."""

import json

import pytest
from markdown import Markdown

from pacnotes.engine.problems import PageError
from pacnotes.engine.site import zensical
from tests.course.searching import holders, texts
from tests.engine.snippets import block, calling, code_cell, drawing, result, statement, text_cell

PAGES = {
    "index.md": "# Home\n\nBy \\ref{sums} in \\ref{lec:a}, $\\varepsilon = \\val{e}$. "
    "Try [the lab](labs/b.py#first).\n\n" + calling("publish(e=0.1)"),
    "lectures/a.md": "# Sums & more\n\n## On $a_i$\n\n"
    + result("sums", title="Sums")
    + statement("figure | line", drawing() + "Caption.")
    + statement("exercise | add")
    + statement("solution", "Zqanswer.\n\n## Zqheading"),
    "labs/b.py": text_cell("# Lab\n\n## First")
    + code_cell("print(6 * 7)")
    + text_cell("## Solutions\n\nZqlab."),
    "results.md": "# Results\n\n<!-- index of results -->\n",
}


@pytest.fixture(scope="module")
def pair(site):
    """The same course under Zensical and under MkDocs."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SOLUTIONS", "none")
        patch.setenv("SOURCE_DATE_EPOCH", "1700000000")
        course = site(PAGES)
        done = course.run("pacnotes", "zensical")
        assert (done.returncode, done.stdout) == (0, "Wrote site\n")
        return course, site(PAGES).build()


@pytest.mark.parametrize("url", ["", "lectures/a", "labs/b", "results"])
def test_a_page_says_and_links_what_it_does_under_mkdocs(pair, url):
    course, _ = pair
    assert '<meta name="generator" content="zensical' in course.read(f"{url or '.'}/index.html")
    ours, theirs = (str(each.article(url)).partition("<h1")[2].split() for each in pair)
    assert ours == theirs != []


def test_the_notebooks_the_pdfs_and_the_wheel_are_the_same_files(pair):
    ours, theirs = (
        {
            path.relative_to(each.output).as_posix(): content
            for path, content in each.files().items()
            if path.suffix in {".ipynb", ".pdf", ".whl"} or path.name == "line.svg"
        }
        for each in pair
    )
    assert ours == theirs
    assert {"course.pdf", "labs/b/b.ipynb", "lectures/a/a.ipynb", "lectures/a/notes.pdf"} < {*ours}


def test_the_theme_has_the_styles_the_contents_and_the_passages(pair):
    course, _ = pair
    page = course.read("lectures/a/index.html")
    assert '"../../assets/pacnotes/course.css"' in page
    assert 'href="#on-a_i"' in page.partition("<article")[0]
    assert 'href="#sums"' not in page.partition("<article")[0]
    places = [each["location"] for each in json.loads(course.read("search.json"))["items"]]
    assert {"lectures/a/#sums", "labs/b/#first"} <= set(places)


def test_a_withheld_solution_is_in_no_file(pair):
    found = texts(pair[0].output)
    assert "labs/b/b.ipynb" in holders(found, "not published yet")
    assert [word for word in ["Zqanswer", "Zqheading", "Zqlab"] if holders(found, word)] == []


def test_any_error_fails_the_command_and_leaves_the_site(site, capsys):
    course = site({"index.md": "# Home\n\n\\ref{lost}\n\n" + block("assert 1 > 2")})
    course.output.mkdir()
    (course.output / "index.html").write_text("Last week's.")
    with pytest.raises(SystemExit):
        zensical.build(course.config_file)
    report = capsys.readouterr().err
    assert "index.md:3: \\ref{lost} names no" in report
    assert "index.md:6: false claim" in report
    assert list(course.files().values()) == [b"Last week's."]


def test_zensicals_own_command_runs_each_page_by_itself(site):
    extensions = ["pymdownx.superfences", {"pacnotes": {"lectures": "lectures/*"}}]
    course = site({"lectures/a.md": PAGES["lectures/a.md"] + "By \\ref{sums}."})
    course.config_file.write_text(json.dumps({"site_name": "A", "markdown_extensions": extensions}))
    done = course.run("zensical", "build", "--clean", SOLUTIONS="none")
    assert done.returncode == 0, done.stdout
    assert course.article("lectures/a").select_one("a.reference").text == "Theorem\xa01.1"
    assert "zq" not in course.read("lectures/a/index.html").lower()


def test_with_no_site_at_all_a_false_claim_is_raised():
    with pytest.raises(PageError, match="page:2: false claim"):
        Markdown(extensions=["pacnotes"]).convert(block("assert 1 > 2"))
