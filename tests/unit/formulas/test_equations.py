import re
from itertools import count

import pytest

from pacnotes.formulas.drawing.equations import numbered


def number(tex):
    numbers = count(1)
    return numbered(tex, lambda: str(next(numbers)))


def within(name, body):
    return rf"\begin{{{name}}}{body}\end{{{name}}}"


@pytest.mark.parametrize(
    "expected",
    [
        r"a \\ b",
        within("equation", r"a\tag{1} "),
        within("equation*", "a"),
        within("multline", r"a \\ b\tag{1}"),
        within("align", r"a\tag{1} \\ b \nonumber \\ \notag c \\[2pt] d\tag{2} \\ "),
        within("align*", r"a \\ b\label{x}\tag{1}"),
        within("gather", within("matrix", r"a \\ b") + r"\tag{1} \\ c\tag{2}"),
        within("eqnarray", r"a &=& b\tag{1} \\ &=& c\tag{2}") + ".",
        within("alignat", r"{2} a\tag{1} \\ b\tag{2}"),
        within("equation", within("split", r"a \label{x} \\ b") + r"\tag{1}"),
        within("equation", within("aligned", r"a \label{x} \\ b") + r"\tag{1}"),
        within("aligned", r"a\label{x}\tag{1} \\ b \\ c\label{y}\tag{2}"),
        r"\label{x}" + within("aligned", r"a \\ b") + r"\tag{1}",
    ],
)
def test_numbers_go_where_latex_puts_them(expected):
    assert number(re.sub(r"\\tag\{\d\}", "", expected))[0] == expected
    assert number(expected)[0] == expected


def test_labels_get_their_number_or_their_tag():
    rows = r"a\label{a} \\ b\tag{$\star$ <}\label{b} \\ \label{c}\label{d} c"
    assert number(within("align", rows))[1] == [("a", "1"), ("b", "⋆ <"), ("c", "2"), ("d", "2")]


def test_the_same_display_takes_new_numbers_each_time():
    tex, numbers = r"a \label{x}", iter("78")
    assert [numbered(tex, numbers.__next__) for _ in range(2)] == [
        (tex + r"\tag{7}", [("x", "7")]),
        (tex + r"\tag{8}", [("x", "8")]),
    ]


def test_a_tag_keeps_its_subscript_and_may_hold_its_label():
    assert number(r"a \tag{$P_1$\label{x}}")[1] == [("x", "P_1")]


@pytest.mark.parametrize(
    ("tex", "message"),
    [
        (r"a\tag{1}\tag{2}", "two"),
        (r"a\label{}", "needs a name"),
        (within("equation", "a") * 2, "display of its own"),
        (r"\begin{align}a\end{gather}", "needs its"),
    ],
)
def test_refusals(tex, message):
    with pytest.raises(ValueError, match=message):
        number(tex)
