"""Formulas on paper, judged by where Typst puts their signs."""

import unicodedata

import pytest

from pacnotes.engine.outputs.paper import press
from pacnotes.engine.outputs.paper.documents import Manuscript
from pacnotes.engine.outputs.paper.formulas import read
from pacnotes.formulas.drawing.mathml import mathml
from tests.engine.pdfs import opened


def places(tex):
    """Each sign's place, to the right and up."""
    drawn = read(mathml(tex, str, display=True)).whole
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
    assert part in read(mathml(tex, str, display=True)).whole
    assert places(tex)


def test_no_sign_is_read_as_typsts_own_syntax():
    signs = "".join(places(r"a/b \# \$ \& \_ \text{x;} -> \backslash"))
    assert set("a/b#$&_x;>") <= set(signs)


def lines(tex, width):
    """The lines of a narrow page on which the formula follows a word."""
    drawn = read(mathml(tex, str, display=False)).in_text
    body = f"#set page(width: {width}pt, margin: 0pt)\nwwwww {drawn}"
    pdf = press.printed(Manuscript("book", "pages.with(none)", body, []), "test", "")
    text = unicodedata.normalize("NFKC", opened(pdf).pages[0].extract_text())
    return text.replace(" ", "").splitlines()


@pytest.mark.parametrize("width", [70, 80, 90])
def test_a_short_formula_stays_on_one_line(width):
    assert lines("a + b = c + d", width) == ["wwwww", "a+b=c+d"]


@pytest.mark.parametrize("width", [100, 110, 120])
def test_a_long_formula_is_broken_only_at_a_relation_outside_its_brackets(width):
    assert lines("a + b = f(c + d < e + g)", width) == ["wwwwwa+b=", "f(c+d<e+g)"]


def across(tex):
    found = [x for x, _ in places(tex).values()]
    return max(found) - min(found)


def test_a_bar_does_not_touch_the_name_of_a_function():
    spaced, touching = (rf"{name} \lvert H \rvert^z" for name in (r"\ln", r"\text{ln}"))
    assert across(spaced) > across(touching) + 1


def test_a_relation_keeps_its_space_before_the_power_of_a_bracket():
    bracket = r"a < \left(\frac{1}{z}\right)"
    [plain, raised] = (places(each) for each in (bracket, f"{bracket}^2"))
    gaps = [each["z"][0] - min(x for x, _ in each.values()) for each in (plain, raised)]
    assert gaps[1] == pytest.approx(gaps[0], abs=0.1)
