"""How a reader of paper finds the way about the book."""

import re

import pytest

from tests.course.searching import pdf_pages
from tests.engine.pdfs import RIGHT, printed, signs_of, start_of, text_of
from tests.engine.snippets import statement

SITE = "https://example.org/c/"
PAGES = {
    "lectures/coins.md": "# Coins\n\nA 3-term rule needs [rolling](dice.md#rolls) "
    + "and [more](../other.md).\n\n## Exercises\n\n"
    + statement("exercise | add | Adding", "Add them.\n")
    + statement("hint", "Carry one.\n")
    + statement("solution", "It is seven.\n"),
    "lectures/dice.md": "# Dice\n\n## Rolls\n\nRoll it.\n",
    "other.md": "# Not printed\n",
}


@pytest.fixture(scope="module")
def output(site):
    return site(PAGES, site_url=SITE).build().output


def folio(output, words):
    [page] = [each for each in pdf_pages(output / "course.pdf") if words in each]
    return page.split()[-1]


def test_an_exercise_gives_the_pages_of_its_answers_only_in_the_book(output):
    hint, solution = folio(output, "Carry one."), folio(output, "It is seven.")
    pointers = rf"hint\sp\.\s{hint} · solution\sp\.\s{solution}\b"
    assert re.search(pointers, text_of(output / "course.pdf"))
    assert "hint" not in text_of(output / "lectures/coins/exercises.pdf")


def test_a_link_in_its_own_words_gives_a_page_or_an_address(output):
    text = text_of(output / "course.pdf")
    assert re.search(rf"rolling \(p\.\s{folio(output, 'Roll it.')}\)", text)
    assert f"{SITE}other/" in text


def test_a_word_that_is_never_broken_can_be_searched_for(output):
    assert "3-term" in text_of(output / "course.pdf")


@pytest.mark.parametrize(("terms", "lines"), [(2, 1), (14, 2)])
def test_a_line_that_was_broken_for_a_phone_is_whole_if_it_fits(terms, lines, render):
    half = " + ".join(["x"] * terms)
    formula = rf"$$\begin{{aligned}} p &= {half} \\ &\quad + {half} + q \end{{aligned}}$$"
    signs = signs_of(printed(render(f"# Sums\n\n{formula}\n", paper=True)[1]))
    ends = [each for each in signs if each.text in {"p", "q"}]
    assert len(ends) == 2
    assert len({round(each.y) for each in ends}) == lines


@pytest.mark.parametrize(
    ("tex", "lines"),
    [
        (r"\begin{align*} p &= a \\ &= b \\ &\le c \\ &< q \end{align*}", 1),
        (r"$$\begin{aligned} p &= a \\ &= q \tag{7} \end{aligned}$$", 1),
        (r"\begin{align} p &= a \tag{6} \\ &= q \tag{7} \end{align}", 2),
        (r"\begin{align*} p &= a \\ b &= c \\ &\quad + q \tag{7} \end{align*}", 2),
    ],
)
def test_a_chain_is_whole_and_keeps_its_number_unless_its_lines_are_apart(tex, lines, render):
    signs = signs_of(printed(render(f"# Sums\n\n{tex}\n", paper=True)[1]))
    assert len({round(each.y) for each in signs if each.text in set("pabcq")}) == lines
    if "7" in tex:
        number = start_of("7", signs)
        assert number.y == pytest.approx(start_of("q", signs).y, abs=0.1)
        assert RIGHT - 15 < number.right < RIGHT
