import re
from importlib.resources import files
from unittest.mock import Mock

import pytest
from bs4 import BeautifulSoup
from fontTools.ttLib import TTFont

from pacnotes.formulas.drawing import mathml as drawing
from pacnotes.formulas.drawing.mathml import mathml
from pacnotes.formulas.drawing.portable import portable
from pacnotes.formulas.drawing.text import plain_text
from pacnotes.formulas.tex.rewriting import standard

THEME = files("pacnotes.engine.site") / "theme"


def draw(tex, *, display=True):
    drawn = mathml(
        standard(tex),
        {"n": "12", "s": "<b>"}.__getitem__,
        display=display,
        reference=lambda command, name: f'<a href="#{name}">{command}</a>',
    )
    return BeautifulSoup(drawn, "html.parser").math


def seen(element):
    return re.sub(r"[\s\u2061-\u2064]", "", element.text)


def rows(tex):
    return [seen(row) for row in draw(tex).select("mtr")]


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        (r"p = 1 \\ q = 2", ["p=1", "q=2"]),
        (r"a &= 1 \cr b &= 2 \cr", ["a=1", "b=2"]),
        (r"\begin{aligned}[t] a \\[2pt] [b] \\* c \end{aligned}", ["a", "[b]", "c"]),
        (r"\begin{align} a && \text{(x--y)} \\ b \end{align}", ["a(x–y)", "b"]),
        (r"\begin{alignat}{2} a\tag{1} \\ b \\ c\tag*{A} \end{alignat}", ["a(1)", "b", "cA"]),
        (r"\begin{align} \log a\tag{1} \\ \end{align}.", ["loga.(1)"]),
        (r"\begin{multline} a\tag{1} \\ b \end{multline}", ["a", "b(1)"]),
        (r"\begin{eqnarray} a &=& b \end{eqnarray}", ["a=b"]),
        (r"\begin{split} a \\ b \end{split}", ["a", "b"]),
        (r"\begin{array}{@{}*{2}{c}} a & b \\ \hline \end{array}", ["ab"]),
        (r"\begin{bsmallmatrix} a \\ b \end{bsmallmatrix}", ["a", "b"]),
        (r"\sum_{\substack{i \\ j}}", ["i", "j"]),
    ],
)
def test_lines(tex, expected):
    assert rows(tex) == expected


def test_tags_share_the_last_column():
    first, second = draw(r"a \tag{1} \\ b & c && d \tag{2}").select("mtr")
    assert len(first) == len(second)
    assert [row.select("mtd")[-1]["class"] for row in (first, second)] == [["margin", "tag"]] * 2


@pytest.mark.parametrize("display", [True, False])
def test_every_label_is_a_target(display):
    drawn = draw(r'a \label{eq:a_1} \frac{1}{2\label{"<}}', display=display)
    assert {each["id"] for each in drawn.select("[id]")} == {"eq:a_1", '"<'}


def test_references_are_links():
    drawn = draw(r"\overset{\eqref{a}}{=} \text{by \ref{b}} \tag{\ref{c}}")
    links = [(link["href"], link.text) for link in drawn.select("mtext a")]
    assert links == [("#a", "eqref"), ("#b", "ref"), ("#c", "ref")]


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        (r"\text{a $x^2$ \textbf{b $y$} c_d}", "ax2byc_d"),
        (r"\text{a--b---c ``d'' `e'}", "a–b—c“d”‘e’"),
        (r"\omega*v", "ω∗v"),
        ("a\\\nb", "ab"),
        (r"\operatorname{VC-dim}", "VC-dim"),
        (r"\mathop{E}\limits_{x}", "Ex"),
        (r"\not{=}", "≠"),
        (r"2\val{n} \unchecked{why}", "2(12)"),
        (r"a \\\val{n}", "a12"),
        (r"\val{s}, \const{5%} \tag{<i>}", "<b>,5%(<i>)"),
    ],
)
def test_what_is_seen(tex, expected):
    assert seen(draw(tex)) == expected


@pytest.mark.parametrize(
    "command", ["widehat", "widetilde", "overline", "underline", "underbrace", "overrightarrow"]
)
def test_wide_signs_have_a_shape_in_the_theme(command):
    shape = draw(rf"\{command}{{xy}}").select_one("mo.wide")["class"][1]
    assert re.search(rf"mo\.wide[^{{]*\.{shape}\b", (THEME / "math.css").read_text("utf-8"))


@pytest.mark.parametrize(
    ("tex", "display", "message"),
    [
        (r"a \\ b", False, "make it a display"),
        (r"a \tag{1}", False, "needs a display"),
        (r"\boxed{a \\ b}", True, "cannot break"),
        (r"\text{a \\ b}", True, "cannot break"),
        (r"a \over b \over c", True, "once"),
        (r"\text{a $x}", True, "not closed"),
        (r"\text{é \alpha}", True, r"\\alpha: Not valid"),
        (r"\begin{align} a^ \end{align}", True, "lacks its argument"),
        (r"\left( a", True, r"lacks its \\right"),
        (r"\sgn x", True, "newcommand"),
        ("5%", True, "bare %"),
        ("val{n}", True, "backslash"),
        ("\ue000", True, "private-use"),
        ("{" * 500 + "}" * 500, True, "nested"),
    ],
)
def test_refusals(tex, display, message):
    with pytest.raises(ValueError, match=message):
        draw(tex, display=display)


def test_the_fonts_have_everyday_symbols():
    drawn = draw(
        r"\mathbb{PNZ} \mathfrak{R} \bm{\theta w} \mathsf{T} \mathtt{a} \nabla \preceq \lesssim"
        r"\otimes \bigoplus \iint \square \dagger \leadsto \triangleq \vartheta \aleph \models"
        r"\llbracket \rrbracket \leqslant \subsetneq \checkmark \star \odot \text{é ``a''}"
    )
    fonts = [font for font in (THEME / "fonts").iterdir() if font.name.endswith(".woff2")]
    covered = {chr(code) for font in fonts for code in TTFont(font).getBestCmap()}
    assert set(seen(drawn)) <= covered


@pytest.mark.parametrize("name", ["aligned", "align", "align*", "split"])
def test_a_sign_after_an_ampersand_joins_two_terms(name):
    drawn = draw(rf"\begin{{{name}}} -a &+ b \\ &- c \\ &= -d \end{{{name}}}")
    assert [sign.text for sign in drawn.select("mo[form=infix]")] == ["+", "−"]
    assert not draw(r"\begin{matrix} a & -b \end{matrix}").select("mo[form=infix]")


@pytest.mark.parametrize(
    ("tex", "text"), [("m = 2", "m=2"), (r"k \ln m, x \, y", "klnm,xy"), (r"\frac1n", "1/n")]
)
def test_the_text_for_an_address_has_no_spaces(tex, text):
    assert plain_text(mathml(tex, str, display=False), spaced=False) == text


def test_a_formula_is_drawn_once_and_filled_each_time(monkeypatch):
    tex = r"q_{once} = 1 - \val{p} \tag{\ref{a}}"
    first = mathml(tex, lambda _: "2", display=True, reference=lambda *_: "A")
    monkeypatch.setattr(drawing, "_converter", converter := Mock())
    second = mathml(tex, lambda _: "−3", display=True, reference=lambda *_: "B")
    assert not converter.mock_calls
    assert second == first.replace(">2<", ">(−3)<").replace(">A<", ">B<") != first


@pytest.mark.parametrize("tex", [r"x \ref{a}", r"x \\ y \tag{\ref{a}}", r"\textbf{\eqref{a}}"])
def test_a_reference_comes_through_unchanged(tex):
    link = "\ufdd07\ufdd1\ufdd2 <mo>′</mo> & \ue000"
    assert link in mathml(tex, str, display=True, reference=lambda *_: link)


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        ("a\n  = b \\label{x}\\unchecked{why {so}}", "a = b"),
        (r"1 - \val{n} = \const{5%}", r"1 - \text{(−3)} = {\text{5}\%}"),
        (r"\overset{\eqref{ a }}{=} \tag{1}", r"\overset{\text{eqref a}}{=} \tag{1}"),
        (r"\le\label{x}y", r"\le y"),
    ],
)
def test_jupyter_gets_only_what_mathjax_knows(tex, expected):
    assert portable(tex, {"n": "−3"}.get, lambda *words: " ".join(words)) == expected


def test_for_jupyter_a_value_inside_text_starts_mathematics_again():
    tex = r"\text{of \val{s}, $\val{s}$} + \val{s}"
    assert portable(tex, lambda _: "a", str) == r"\text{of \(\text{a}\), $\text{a}$} + \text{a}"


@pytest.mark.parametrize("sign", "%&_#${}")
def test_a_sign_in_text_keeps_the_space_after_it(sign):
    assert plain_text(mathml(rf"\text{{5\{sign} of}}", str, display=False)) == f"5{sign} of"
