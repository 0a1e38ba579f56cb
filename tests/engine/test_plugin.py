import json

import pytest

from tests.engine.snippets import block, calling, drawing, result, statement

LECTURE = (
    "---\ntitle: Sums\n---\n\n# 1. Sums\n\nFindable: $\\text{formulaic} = \\val{m}$.\n\n"
    + calling("publish(m=2)\ntable(['a'], [['''two\nlines''']])")
    + "$$\nx^2\n$$\n\n"
    + result("sums")
    + statement("theorem | hard", "    cited: Valiant\n    untestable: it is general.\n\nWords.")
    + statement("figure | line", drawing() + "Caption.")
)
FALSE = "---\ntitle: Sums\n---\n\n# 1. Sums\n\n" + block("x = 1") + block("assert x > 2")


@pytest.fixture(scope="module")
def built(site):
    return site({"sums.md": LECTURE}).build()


@pytest.mark.parametrize(
    "saved", [LECTURE, LECTURE.replace("\n", "\r\n"), f"\ufeff{LECTURE}"], ids=["LF", "CRLF", "BOM"]
)
def test_a_page_gives_the_same_bytes_however_it_is_saved(site, built, saved):
    assert site({"sums.md": saved}).build().read("sums/index.html") == built.read("sums/index.html")


def test_search_skips_formulas_figures_and_folded_code(built):
    index = json.loads(built.read("search/search_index.json"))
    text = " ".join(entry["text"] for entry in index["docs"])
    assert "Findable" in text
    assert "Caption" in text
    assert "formulaic" not in text
    assert "canvas" not in text


@pytest.mark.parametrize("name", ["index.html", "404.html"])
def test_the_search_dialog_has_a_name(built, name):
    assert 'role="dialog" aria-label="Search"' in built.read(name)


@pytest.mark.parametrize(
    ("text", "causes"),
    [
        (FALSE, ["'sums.md'", "block 2 (line 11) found a false claim", "assert x > 2"]),
        (block("print('[Next](next.md)')"), ["sums/index.html: 'next.md' leads nowhere"]),
        ("[Home](index.md#nowhere)", ["'sums.md'", "does not contain an anchor '#nowhere'"]),
    ],
    ids=["false claim", "printed link", "anchor"],
)
def test_a_failure_is_named_and_removes_the_previous_site(site, failure, text, causes):
    course = site({"sums.md": "# Sums"}).build()
    assert not course.is_empty()
    course.write("sums.md", text)
    log = failure(course)
    assert [cause for cause in causes if cause not in log] == []


def test_a_quiet_build_fails_on_a_warning(site):
    course = site({})
    course.write("forgotten.md", "# Not in the navigation")
    done = course.command("-q")
    assert done.returncode == 1
    assert "forgotten.md" in done.stdout
    assert course.is_empty()


def test_no_option_lets_a_false_claim_through(site):
    course = site({"sums.md": "# Sums"}).build()
    course.write("sums.md", FALSE)
    # A newer output is one that `--dirty` would keep.
    (course.output / "sums" / "index.html").touch()
    done = course.command("-q", "--dirty", "--no-strict", python=["-O"])
    assert done.returncode == 1
    assert "'sums.md'" in done.stdout
    assert "block 2 (line 11) found a false claim" in done.stdout
    assert course.is_empty()
