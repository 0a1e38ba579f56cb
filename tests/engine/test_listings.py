"""The glossary and the table of bounds."""

from urllib.parse import unquote

import pytest

from tests.engine.snippets import check, statement

WORDS = r"""# 1. Words

Start here. A \term{run} is, e.g. for $p = 0.5$, what *Smith et al. Found. Then* said.[^a] End.

The \term[mean (of a list)]{mean} of [a list](other.md) is

$$\frac{1}{n} \label{eq:mean}$$

where $n$ is its length. Not this.

- Nor this. An \term[ε (epsilon)]{allowance} is small
- Nor that.

/// definition | pair
Let $x$ be given. A \term{left} is

$$x.$$

It is first. A \term[a <b> & c]{right} is second.
///

After it.

[^a]: A note.
"""
BOUND = r"""theorem | small | Small sets
    assumes: A *finite* $H$, as in \ref{pair}.
    gives: Enough"""


@pytest.fixture(scope="module")
def built(site):
    bound = statement(BOUND, "If\n\n$$a$$\n\nthen\n\n$$m,$$\n")
    pages = {
        "words.md": WORDS,
        "other.md": "# Other\n\nA \\term{Run} is also a jog.\n\n"
        + (bound + statement("proof") + check("small")),
        "deep/lists.md": "# Lists\n\n<!-- glossary -->\n\n<!-- table of bounds -->\n",
    }
    return site(pages).build()


def test_each_term_has_the_sentences_that_define_it(built):
    glossary = built.article("deep/lists").dl
    for source in glossary.select(".status"):
        source.extract()
    assert [part.text.strip() for part in glossary.children] == [
        "a <b> & c",
        "A right is second.",
        "ε (epsilon)",
        "An allowance is small",
        "left",
        "Let x be given. A left is x. It is first.",
        "mean (of a list)",
        "The mean of a list is 1n(1.1) where n is its length.",
        "run",
        "A run is, e.g. for p=0.5, what Smith et al. Found. Then said.",
        "A Run is also a jog.",
    ]


def test_each_letter_of_the_alphabet_leads_to_its_first_term(built):
    bar = built.article("deep/lists").select_one("nav.alphabet")
    assert bar.text == "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    assert {link.text: unquote(link["href"]) for link in bar.select("a")} == {
        "A": "#term-a-b-c",
        "E": "#term-ε-epsilon",
        "L": "#term-left",
        "M": "#term-mean-of-a-list",
        "R": "#term-run",
    }


def test_an_entry_leads_to_its_term_and_keeps_its_links(built):
    entry = built.article("deep/lists").find(id="term-mean-of-a-list").find_next("dd")
    assert [link["href"] for link in entry.select("a")] == [
        "../../other/",
        "../../words/#term-mean-of-a-list",
    ]
    assert not entry.select("[id]")
    assert built.article("words").select_one("dfn#term-mean-of-a-list").text == "mean"


def test_a_bound_may_choose_another_of_its_formulas(convert):
    body = "If\n\n$$m \\ge 2,$$\n\nthen\n\n$$x.$$\n"
    bound = statement("definition | a\n    assumes: A.\n    gives: So $$m \\ge 2$$", body)
    page = convert(f"{bound}<!-- table of bounds -->")
    assert page.select(".bounds td")[-1].text == "So m≥2"


def test_the_page_itself_gains_nothing(built):
    assert built.article("words").text.count("is second") == 1


def test_a_bound_has_its_assumptions_and_the_last_formula_that_it_prints(built):
    [row] = built.article("deep/lists").select(".bounds tr:has(td)")
    assert [cell.text for cell in row.children] == [
        "Theorem\xa01 Small sets",
        "A finite H, as in Definition\xa01.1.",
        "Enough m",
    ]
    assert [link["href"] for link in row.select("a")] == ["../../other/#small", "../../words/#pair"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A \\term{run}.\n\nA \\term{Run}.", "page.md:3: this page defines 'Run' twice"),
        ("A \\term{$k$-run}.", "\\term{plain words}"),
        ("A \\term{}.", "\\term{plain words}"),
        ("## A \\term{run}", "cannot stand in a heading"),
        (statement("definition | a\n    assumes: Little.\n    gives: Much"), "a displayed formula"),
        (
            statement("definition | a\n    assumes: $v \\ge 1$\n    gives: So", "$$v \\ge 2$$\n"),
            "page.md:2: `/// definition | a` does not itself print $v \\ge 1$",
        ),
        (statement("definition | a\n    gives: Much", "$$x$$\n"), "needs `assumes`"),
    ],
)
def test_a_mistake_is_refused(refusal, text, cause):
    assert cause in refusal(text)
