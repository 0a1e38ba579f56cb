"""A lecture's deck, which takes its statements, figures, values and formulas from the lecture."""

import pytest

from tests.engine.pdfs import opened, pages_of
from tests.engine.snippets import calling, drawing, lines_of, statement

LECTURE = (
    "# Coins\n\n\\newcommand{\\err}{R}\n\nSo $$\\err \\le 1 - p \\le e^{-p}. \\label{eq:a}$$\n\n"
    + calling("publish(m=2120)")
    + statement("definition | run | A run", "Heads in a row.\n")
    + statement("figure | line", drawing() + "The caption.\n")
    + statement("table | sizes", calling("table(['size'], [[906]])") + "Its caption.\n")
)
DECK = r"""How many tosses?

<!-- ask the back row -->

## The idea

\ref{run}
---
It takes \val{m}, by \ref{run}: $\err \le 1-p$, where $m = \val{m}$ and $1 + 1 = 2$.

## A picture

\ref{line}

See it rise.

## Numbers

\ref{sizes}

\eqref{eq:a}
"""


def course(site, slides):
    made = site({"lectures/coins.md": LECTURE})
    made.write("lectures/coins.slides", slides)
    return made


@pytest.mark.parametrize("saved", [DECK, "\ufeff" + DECK.replace("\n", "\r\n")])
def test_a_deck_reuses_the_lecture(site, saved):
    built = course(site, saved).build()
    deck = built.output / "lectures/coins/slides.pdf"
    cover, first, second, picture, numbers = pages_of(deck)
    assert "Coins How many tosses?" in cover
    assert "Definition 1.1 A run Heads in a row." in first
    assert "2,120" not in first
    assert "It takes 2,120, by Definition 1.1" in second
    assert "Figure 1.1" in picture
    assert "caption" not in picture + numbers
    assert "906" in numbers
    assert "(1.1)" in numbers
    box = opened(deck).pages[0].mediabox
    assert box.width / box.height == pytest.approx(16 / 9, rel=1e-3)
    assert built.article("lectures/coins").select_one('.paper a[href="slides.pdf"]')
    assert not list(built.output.rglob("*.slides"))
    assert "back row" not in cover


@pytest.mark.parametrize(
    ("text", "cause", "line"),
    [
        ("Words, words.\n\n" * 14, "this slide is overfull", 3),
        ("\\ref{line}\n\n" + "Words, words.\n\n" * 14, "this slide is overfull", 3),
        ("$\\err \\le 1 - 2p$", "the lecture does not print the formula", 5),
        ("$p \\le e^{-p}$", "the lecture does not print the formula", 5),
        ("$\\err \\ge 1 - p$", "the lecture does not print the formula", 5),
        ("$1 + 1 = 3$", "false as printed", 5),
        ("It takes 2,120.", "the number 2,120 is typed", 5),
        ("\\val{n}", "n", 5),
        ("Words.\n\n# Big", "a slide starts with two marks", 7),
        ("The plan:\n- one\n- two", "this list would run on as text", 6),
        ("\\ref{walk}", "names no statement", 5),
        (statement("definition | own"), "no statement of its own", 5),
        (calling("print(1)"), "a slide has no code", 5),
    ],
)
def test_a_wrong_slide_fails_the_build_at_its_line(site, failure, text, cause, line):
    report = failure(course(site, f"Why?\n\n## Title\n\n{text}\n"))
    assert cause in report.partition("coins.slides:")[2]
    assert lines_of(report) == [line]


def test_check_takes_a_deck(site):
    done = course(site, "## A\n\n$x = 2y$\n").run("pacnotes", "check", "docs/lectures/coins.slides")
    assert done.returncode == 1
    assert "coins.slides:3: the lecture does not print" in done.stdout


def test_a_deck_that_is_not_utf_8_is_refused(site, failure):
    report = failure(course(site, "## A\n\nThe runner’s.\n".encode("cp1252")))
    assert "coins.slides:3: this file is not saved as UTF-8" in report
