"""One tree holds all of a formula's text, and the reader's tokens point into it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacnotes.formulas.reading.tokens import tokenise
from pacnotes.formulas.tex.tree import parse_leniently, written

PIECES = r"x 7 { } ^ _ & \\ \left( \right) \begin{cases} \end{cases} \boxed \overset \underbrace"
TEX = st.lists(st.sampled_from([*PIECES.split(), r"\text", r"\val{n}", " ", "\n  "])).map(" ".join)


@given(TEX)
def test_any_text_is_written_back_from_its_tree(tex):
    nodes, _ = parse_leniently(tex)
    assert written(nodes) == tex
    assert sum(map(len, nodes)) == len(tex)


@given(TEX)
def test_a_number_is_where_its_token_says(tex):
    numbers = [token for token in tokenise(tex) if token.kind == "number"]
    assert all(tex[token.start : token.end] == token.text for token in numbers)


@pytest.mark.parametrize(
    ("tex", "texts"),
    [
        ("a\n    + b", "a + b"),
        (r"a \\* = b \\[-2pt] = c \quad2", "a = b = c , 2"),
        (r"40{,}000 \not= \left. x \right. := 1", r"40,000 \ne x = 1"),
        (r"\underbrace{a + b}_\text{sum} c", "( a + b ) c"),
        (r"\textcolor{red}{\boxed{\mathbf{25}}} \mathbf{1}", r"( ( 25 ) ) \mathbf 1"),
        (r"a = b \quad \eqref{eq:2-a}", "a = b"),
        (r"\frac{m_{\text{test}}", r"\frac { m _ test"),
        (r"a \overset{b}", "a"),
        (r"a \name{first-step} = b", "a = b"),
    ],
)
def test_what_a_reader_sees(tex, texts):
    assert [token.text for token in tokenise(tex)] == texts.split()
