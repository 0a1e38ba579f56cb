"""Formulas on paper, judged by where Typst puts their signs."""

import unicodedata

import pytest
from lxml import html

from pacnotes.engine.formulas.drawing.mathml import mathml
from pacnotes.engine.paper import press
from pacnotes.engine.paper.documents import Manuscript
from pacnotes.engine.paper.formulas import typeset
from tests.engine.pdfs import opened


def places(tex):
    """Each sign's place, to the right and up."""
    drawn = typeset(html.fromstring(mathml(tex, str, display=True)))
    body = f"#let gap = 0pt\n$ {drawn} $"
    pdf = press.printed(Manuscript("book", "pages.with(none)", body, []), "test", "")
    found = {}

    def note(text, placing, own, *_):
        if sign := unicodedata.normalize("NFKC", text).strip():
            found[sign] = placing[4] + own[4] * placing[0], placing[5] + own[5] * placing[3]

    opened(pdf).pages[0].extract_text(visitor_text=note)
    return found


@pytest.mark.parametrize(
    "tex",
    [
        r"\frac{a}{b}",
        r"\binom{a}{b}",
        r"x^a_b",
        r"\sum^a_b x",
        r"\overset{a}{b}",
        r"\underbrace{a}_{b}",
        r"\begin{aligned} x &= a \\ &= b \end{aligned}",
        r"\begin{cases} a & x \\ b & y \end{cases}",
        r"\begin{pmatrix} a \\ b \end{pmatrix}",
        r"\begin{gather} a \tag{1} \\ b \tag{2} \end{gather}",
        r"\sum_{\substack{a \\ b}}",
        r"\sqrt[a]{b}",
    ],
)
def test_a_stands_above_b(tex):
    found = places(tex)
    [a], [b] = ([found[each] for each in found if letter in each] for letter in "ab")
    assert a[1] > b[1] + 2


@pytest.mark.parametrize(
    ("tex", "part"),
    [
        (r"\overline{AB}", "overline("),
        (r"\underline{AB}", "underline("),
        (r"\hat R", "accent("),
        (r"\left( x \right)", "lr("),
        (r"\ln x", '"ln"#h('),
    ],
)
def test_marks_keep_their_meaning(tex, part):
    assert part in typeset(html.fromstring(mathml(tex, str, display=True)))
    assert places(tex)


def test_no_sign_is_read_as_typsts_own_syntax():
    signs = "".join(places(r"a/b \# \$ \& \_ \text{x;} -> \backslash"))
    assert set("a/b#$&_x;>") <= set(signs)
