"""The index of passages, and when the theme's own search stays."""

import json

import pytest

from pacnotes.formulas.drawing.mathml import mathml
from pacnotes.formulas.drawing.text import plain_text
from tests.engine.snippets import drawing, result, statement

LECTURE = (
    "# Sums\n\nA polynomial in $1/\\varepsilon$ and $n$.\n\n## Parts\n\nBefore.\n\n"
    "A \\term[summand]{part} is added.\n\n"
    + result("sums")
    + statement("figure | line", drawing() + "Caption.")
    + "After.\n\n```python\nshown = 1\n```\n\n"
    + "## Secret { data-search-exclude }\n\nUnlisted.\n"
)
PAGES = {
    "lectures/sums.md": LECTURE,
    "guide.md": "---\ntags: [tagged]\n---\n# Guide\n\nAbout `<b>` & sums.",
    "names.md": (
        "# Names\n\n| Elsewhere | In this course |\n|--|--|\n| total, *Σ* | sum |\n\n"
        "Not these:\n\n| Left | Right |\n|--|--|\n| a | b |\n"
    ),
    "boosted.md": "---\nsearch: {boost: 3}\n---\nNo heading.",
    "hidden.md": "---\nsearch: {exclude: true}\n---\n# Hidden",
}
EXTENSIONS = ["attr_list", "pymdownx.superfences", {"pacnotes": {"lectures": "lectures/*"}}]


def index_of(built):
    return json.loads(built.read("search/search_index.json"))["docs"]


@pytest.fixture(scope="module")
def built(site):
    return site(PAGES, markdown_extensions=EXTENSIONS).build()


@pytest.fixture(scope="module")
def entries(built):
    """The first entry at each address."""
    return {each["location"].removeprefix("lectures/"): each for each in index_of(built)[::-1]}


def test_each_passage_has_its_own_address_and_label(entries):
    labels = {place: each["label"] for place, each in entries.items() if "label" in each}
    assert labels == {
        "sums/": "Lecture 1",
        "sums/#sums": "Theorem 1.1",
        "sums/#proof-sums": "Proof of Theorem 1.1",
        "sums/#check-sums": "Check of Theorem 1.1",
        "sums/#line": "Figure 1.1",
    }
    assert entries["sums/#parts"]["text"] == "Before. After."
    assert entries["sums/#term-summand"]["terms"] == ["summand"]


def test_only_a_table_of_other_names_gives_aliases(entries):
    assert entries["names/"]["aliases"] == {"total": "sum", "Σ": "sum"}


def test_the_text_has_formulas_but_no_drawing_or_folded_code(entries):
    assert entries["sums/"]["text"] == "A polynomial in 1/ε and n."
    assert entries["sums/#line"]["text"] == "Caption."
    assert entries["guide/"]["text"] == "About <b> & sums. tagged"


def test_what_teaches_outweighs_what_supports(built, entries):
    [code] = [each for each in index_of(built) if "shown" in each["text"]]
    weight = {place: each["weight"] for place, each in entries.items()}
    supporting = weight["sums/#check-sums"], weight["guide/"], code["weight"]
    assert weight["sums/#sums"] > weight["sums/#parts"] > weight["sums/#line"] > max(supporting)


def test_the_themes_boosts_and_exclusions_are_obeyed(built, entries):
    assert entries["boosted/"]["weight"] == pytest.approx(3 * entries["sums/"]["weight"])
    assert "hidden/" not in entries
    assert "Unlisted" not in str(index_of(built))
    assert "data-search-exclude" not in built.read("lectures/sums/index.html")


@pytest.mark.parametrize(
    "settings",
    [
        {"theme": {"language": "de"}},
        {"theme": {"features": ["search.suggest"]}},
        {"plugins": [{"search": {"lang": "fr"}}, "markdown-exec", "pacnotes"]},
    ],
    ids=["language", "suggestions", "stemmer"],
)
def test_a_project_that_needs_the_themes_own_search_keeps_it(site, settings):
    built = site({"index.md": "# Home\n\nAnts."}, **settings).build()
    index = json.loads(built.read("search/search_index.json"))
    assert "Ants" in index["docs"][0]["text"]
    assert index["config"]["separator"]
    assert 'data-md-component="search" role="dialog" aria-label=' in built.read("index.html")
    assert "dialog.js" not in built.read("index.html")


def test_a_project_without_the_search_plugin_has_no_search(site):
    built = site({}, plugins=["markdown-exec", "pacnotes"]).build()
    assert not (built.output / "search").exists()
    assert "dialog.js" not in built.read("index.html")


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"m \ge \frac{4}{\varepsilon} \ln \frac{4}{\delta}", "m ≥ (4/ε) ln(4/δ)"),
        (r"\hat R_S(h) - R(h) < -1", "R̂_S(h) − R(h) < −1"),
        (r"\sum_{i=0}^v \binom{m}{i}", "∑_(i=0)^v (m choose i)"),
        (r"\sum_j w_j", "∑_j w_j"),
        (r"\Pr[S'] \le e^{-x+1}", "Pr[S′] ≤ e^(−x+1)"),
        (r"k \ln m + \frac{a+b}{2}", "k ln m + (a + b)/2"),
    ],
)
@pytest.mark.parametrize("display", [False, True])
def test_a_formula_reads_as_it_is_drawn(tex, text, display):
    assert plain_text(mathml(tex, str, display=display, reference=str)) == text
