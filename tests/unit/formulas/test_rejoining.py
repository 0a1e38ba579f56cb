"""Which broken displays get a second form on one line."""

import pytest

from pacnotes.formulas.drawing.mathml import mathml
from pacnotes.formulas.drawing.rejoining import with_one_line
from pacnotes.formulas.drawing.text import plain_text


def aligned(rows):
    return rf"\begin{{aligned}} {rows} \end{{aligned}}"


def forms(tex):
    return with_one_line(mathml(tex, str, display=True))


@pytest.mark.parametrize(
    ("rows", "line"),
    [
        (r"a &\le b \\ &\quad + c.", "a ≤ b + c."),
        (r"&a + b \\ &\quad = c", "a + b = c"),
        (r"a &= b \\ &< c", "a = b < c"),
        (r"a &= b \\ &\quad + c \\ &\quad - d", "a = b + c − d"),
        (r"a &= \text{<b> \& c} \\ &\quad + d", "a = <b> & c + d"),
    ],
)
def test_a_line_that_only_goes_on_is_joined(rows, line):
    broken = mathml(aligned(rows), str, display=True)
    both = with_one_line(broken).mathml
    assert both.startswith(broken)
    joined = both.removeprefix(broken)
    assert joined.count("<mtr") == 1
    assert 'width="1em"' not in joined
    assert plain_text(joined) == line


@pytest.mark.parametrize(
    "tex",
    [
        "a = b",
        aligned(r"a &= b \\ &= c \\ &= d"),
        aligned(r"&a \\ &\quad = b \\ &\quad = c \\ &\quad = d"),
        aligned(r"a &= b, \\ c &= d"),
        aligned(r"&a = b \\ &c = d"),
        aligned(r"&a = b \\ &-c = d"),
        aligned(r"a &= b && \text{why} \\ &= c && \text{why}"),
        aligned(rf"a &= {'x + ' * 12} x \\ &\quad {'+ y' * 12}"),
        r"\begin{align} a &= b \tag{1} \\ &= c \tag{2} \end{align}",
        r"\begin{matrix} a & b \\ & -c \end{matrix}",
        r"f = \begin{cases} a & b \\ & = c \end{cases}",
    ],
)
def test_steps_lists_numbered_lines_and_long_lines_stay_broken(tex):
    assert forms(tex) is None


def test_a_longer_line_asks_for_more_room():
    short, long = (forms(aligned(rf"a &= b \\ &\quad {'+ y' * terms}")) for terms in (1, 13))
    assert short.room < long.room
