"""TeX is read as a mathematician would read it, or refused."""

import math
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pacnotes.formulas.checking import misprints, plain
from pacnotes.formulas.checking.book import Book
from pacnotes.formulas.checking.formula import Formula
from pacnotes.formulas.checking.testing import FalseFormula
from pacnotes.formulas.reading.errors import Ambiguous, Undefined, Unreadable
from pacnotes.formulas.reading.tokens import shape, tokenise

VALUES = {"a": Fraction(2), "b": Fraction(-3, 7), "epsilon": Fraction(1, 5), "x_i": Fraction(4)}


def formula(tex):
    return Formula(tokenise(tex), Book())


@pytest.mark.parametrize(
    ("tex", "value"),
    [
        (r"1 - a - 3", -4),
        (r"-a^2", -4),
        (r"a^{a} 2^{-1}", 2),
        (r"2^{2^a}", 16),
        (r"\varepsilon a/4", Fraction(1, 10)),
        (r"1/2 \cdot 6", 3),
        (r"a(1 - a)^2", 2),
        (r"\frac12 + \tfrac{a}4", 1),
        (r"x_{i}^2 - x_i", 12),
        (r"2{,}120 + 1\,000 + 1,000", 4120),
        (r"5\% + .5", Fraction(11, 20)),
        (r"\const{4.5 × 10⁻⁶} \cdot 10^{6}", Fraction(9, 2)),
        (r"\log_2 8 + \ln e^3", 6),
        (r"\ln(e^4)/a", 2),
        (r"3 \ln e + 1", 4),
        (r"\sqrt{a}\sqrt[2]{8}", 4),
        (r"\lceil \log_2 8 \rceil + \lfloor -1/2 \rfloor", 2),
        (r"2|b| + \left\lvert 1 - a \right\rvert", Fraction(13, 7)),
        (r"\binom{4}{a} + \binom{a}{4} + 3!", 12),
        (r"\sum_{k=1}^{4} (-1)^{k+1} k + 10", 8),
        (r"\prod_{k=1}^3 \sum_{j=1}^k j", 18),
        (r"\max\{a, 3\} \min(a, 3)", 6),
        (r"\mathbf{1}[a > 1] + \sin(\pi/2)", 2),
        (r"\begin{aligned} &a \\ &\quad + 1. \end{aligned}", 3),
        (r"\Bigl( \frac{e a}{e} \Bigr)^{a} \unchecked{a reason} \label{eq:x}", 4),
    ],
)
def test_values(tex, value):
    assert formula(tex)(**VALUES) == value


@pytest.mark.parametrize(
    "tex",
    [
        "1/2a",
        "a/b/a",
        "1/a(b + 1)",
        r"2\frac{1}{2}",
        r"2\frac12",
        "2^10",
        "a^b^a",
        "a2",
        "1 2",
        "3!!",
        r"\max(1,100)",
        "{a + b}a",
        "{2a}^2",
        "a^{(2)}",
        r"\ln 2a",
        r"\ln a/2",
        r"\ln a \cdot 2",
        r"\ln(a)^2",
        r"\ln^2 a",
    ],
)
def test_what_can_be_read_in_two_ways_is_refused(tex):
    with pytest.raises(Ambiguous, match="two ways: "):
        formula(tex)(**VALUES)


@pytest.mark.parametrize(
    ("tex", "advice"),
    [
        (r"a + \dots + b", "Bind each term"),
        (r"\int_0^1 a", "Bind each term"),
        (r"a \pm b", "Bind each term"),
        (r"a \text{ if } b", "Bind each term"),
        (r"\log a", "has no base"),
        ("(a]", "not closed"),
        ("a +", "at the end"),
        ("c", "c=…"),
        ("R(h_S)", r'{r"R(h_S)": …}'),
        (r"\Pr[M_j]", r'{r"\Pr[M_j]": …}'),
        (r"\sum_k k", "has no limits"),
    ],
)
def test_what_is_beyond_the_reader_is_refused_with_advice(tex, advice):
    with pytest.raises(Unreadable) as caught:
        formula(tex)(**VALUES)
    assert advice in str(caught.value)


@pytest.mark.parametrize("tex", ["1/0", r"\ln 0", r"\sqrt{-1}", "0^{-1}", "9^{9^{9^9}}", "(1/2)!"])
def test_what_has_no_value_says_so(tex):
    with pytest.raises(Undefined):
        formula(tex)()


def test_two_equations_are_never_run_together():
    for gap in [r"\\", r"\quad", r", \qquad", r"\quad \text{and} \quad"]:
        assert formula(rf"a = 2 {gap} 3 = a + 1")(a=2)
    assert formula(r"a &= 2 && \text{(a note)} \\ &< 3")(a=2)


# Each random expression is its TeX, how tightly that binds, and its value, found in Python.
SUM, QUOTIENT, PRODUCT, POWER, ATOM = range(5)
BRACKETS = ["({})", r"\left( {} \right)", r"\bigl[{}\bigr]"]
NAMES = {"a": "a", "b": "b", r"\varepsilon": "epsilon", "x_{i}": "x_i"}
LEAVES = st.one_of(
    st.integers(0, 120).map(lambda n: (str(n), ATOM, Fraction(n))),
    st.sampled_from([(tex, ATOM, VALUES[name]) for tex, name in NAMES.items()]),
)


@st.composite
def combined(draw, parts):
    def at_least(level, part):
        return part[0] if part[1] >= level else draw(st.sampled_from(BRACKETS)).format(part[0])

    first, second, n = draw(parts), draw(parts), draw(st.integers(0, 3))
    x, y = first[2], second[2]
    factor = at_least(POWER, second)
    joint = r" \cdot " if factor[0].isdigit() or factor.startswith(r"\frac") else r"\, "
    ways = [
        (f"{first[0]} + {at_least(QUOTIENT, second)}", SUM, x + y),
        (f"{first[0]} - {at_least(QUOTIENT, second)}", SUM, x - y),
        (f"-{at_least(QUOTIENT, first)}", SUM, -x),
        (f"{at_least(PRODUCT, first)}{joint}{factor}", PRODUCT, x * y),
        (f"{at_least(ATOM, first)}^{{{n}}}", POWER, x**n),
        (rf"\lvert {first[0]} \rvert", ATOM, abs(x)),
        (rf"\lceil {first[0]} \rceil", ATOM, Fraction(math.ceil(x))),
        (rf"\max({first[0]}, {second[0]})", POWER, max(x, y)),
        (rf"\ln(e^{{{n}}}) \cdot {factor}", PRODUCT, n * y),
    ]
    if y:
        ways.append((rf"\frac{{{first[0]}}}{{{second[0]}}}", POWER, x / y))
        ways.append((f"{at_least(PRODUCT, first)}/{factor}", QUOTIENT, x / y))
    return draw(st.sampled_from(ways))


@settings(max_examples=400)
@given(st.recursive(LEAVES, combined, max_leaves=8))
def test_a_random_expression_has_the_value_that_python_gives_it(expression):
    tex, _, value = expression
    assert formula(tex)(**VALUES) == pytest.approx(value, rel=1e-13, abs=1e-40)


PIECES = st.sampled_from(
    [
        *"{}()[]|^_+-/=<,.!' &ab129e*",
        *[
            r"\frac",
            r"\sum",
            r"\ln",
            r"\log",
            r"\sqrt",
            r"\binom",
            r"\Pr",
            r"\mathbb",
            "E",
            r"\hat",
        ],
        *[
            r"\le",
            r"\iff",
            r"\approx",
            r"\\",
            r"\lvert",
            r"\rvert",
            r"\infty",
            r"\max",
            r"\%",
            "\\",
        ],
        *[r"\text{and}", r"\text{}", r"\const{2%}", r"\const{x}", r"\left", r"\lceil", r"\rceil"],
    ]
)


@settings(max_examples=1500)
@given(st.lists(PIECES, max_size=12).map(" ".join) | st.lists(PIECES, max_size=12).map("".join))
@example("(" * 2000 + "1" + ")" * 2000)
@example("1+" * 240 + "1")
@example("9" * 5000)
def test_any_text_is_read_or_refused_and_never_crashes(tex):
    tokens = tokenise(tex)
    with suppress(Unreadable, Undefined):
        Formula(tokens, Book())(**VALUES)
    with suppress(Ambiguous, FalseFormula):
        plain.test_numbers(tokens)
    assert plain.has_arithmetic(tokens) in (True, False)
    assert all(each.tex != tex for each in misprints.of(tex))


def test_a_misprint_changes_one_constant_or_inequality_and_never_the_shape():
    tex = r"R_0 \le \frac{4}{\varepsilon} \log_2 \const{32} + 0.5^9 \mathbf{1}[x]"
    found = list(misprints.of(tex))
    assert [each.wrong for each in found] == [
        *[r"\ge", "5", "3", "3", "1", r"\const{33}", r"\const{31}", "0.6", "0.4", "{10}", "8"]
    ]
    short = r"\Pr[B \le 2d - 1] > 1/4"
    assert all(shape(tokenise(each.tex)) == shape(tokenise(short)) for each in misprints.of(short))
