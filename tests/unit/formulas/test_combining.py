"""Formulas that a check builds from printed ones, and the tests that take several steps at once."""

from fractions import Fraction
from math import cos, exp

import numpy as np
import pytest

from pacnotes import bounds
from pacnotes.formulas.checking.book import Book, Printed
from pacnotes.formulas.checking.formula import Formula
from pacnotes.formulas.checking.testing import FalseFormula
from pacnotes.formulas.reading.errors import Unbound
from pacnotes.formulas.reading.tokens import tokenise


def formula(tex):
    return Formula(tokenise(tex), Book())


def test_each_operand_stays_whole():
    a, b = formula("x + 1"), formula("x - 2")
    built = [a + b, a - b, a * b, a / b, 1 - a, 0.1 * a, 3 / b, -2 + a, a - "x/5", np.int64(2) * a]
    assert [each(x=5) for each in built] == [9, 3, 18, 2, -5, Fraction(3, 5), 1, 4, 5, 12]


def test_each_inequality_keeps_its_direction_and_strictness():
    x = formula("x")
    built = [x < 1, x <= 1, x > 1, x >= 1, np.float64(1) < x, "1" >= x]  # noqa: SIM300
    assert [each(x=1) for each in built] == [False, True, False, True, False, True]
    assert [each(x=2) for each in built] == [False, False, True, True, True, False]


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda x: formula("x < 1") + x, "take one of its sides"),
        (lambda x: x <= "x < 1", "take one of its sides"),
        (lambda x: formula("x < 1").mean, "take one of its sides"),
        (lambda x: x <= formula("x"), "against itself"),
        (lambda x: x + None, "a number or TeX"),
        (lambda x: x + np.inf, "finite"),
        (lambda x: 0 <= x <= 1, "not true or false"),
        (lambda x: formula("x < 1").is_tight(x=1), "can be tight"),
        (lambda x: x.is_tight(x=1), "can be tight"),
        (lambda x: (x >= "y").least_is("x", lambda y: y, y=[]), "untested"),
    ],
)
def test_what_means_nothing_is_refused(build, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        build(formula("x"))


def test_an_event_has_a_chance_and_an_expression_a_mean():
    event, die = formula(r"2X \ge 9"), dict.fromkeys(range(1, 7), Fraction(1, 6))
    assert (event.chance(X=die), event.left.mean(X=die)) == (Fraction(1, 3), 7)


def test_formulas_together_are_all_tested_and_all_given():
    book = Book([Printed("prose", "", "x > 0"), Printed("prose", "", "1x < 2")])
    both = book.find_all("prose", ["x", "1x"], None, None)
    assert both.holds(x="(0, 2)")
    with pytest.raises(FalseFormula, match="x < 2"):
        both.holds(x=[1, 2])
    assert formula("x^2 < 4").holds(given=both, x="(-inf, inf)")


def test_sides_are_listed_in_order():
    assert formula(r"x \le 2x < 7").sides(x=3) == [3, 6, 7]
    assert formula("[0, x)").sides(x=3) == [0, 3]


def test_a_chain_is_tight_only_where_every_link_is():
    chain = formula(r"1 - x \le e^{-x} \le 1")
    assert chain.is_tight(x=0)
    with pytest.raises(FalseFormula, match="x = 1"):
        chain.is_tight(x=[0, 1])
    with pytest.raises(FalseFormula, match="step 2 of 2"):
        formula(r"x \le x^2 \le 2").is_tight(x=1)


@pytest.mark.parametrize(("off", "verdict"), [(-1, "is false at"), (1, "is true at")])
def test_a_least_size_must_be_right_to_the_unit(off, verdict):
    safe = formula(r"e^{-\varepsilon m} \le \delta")
    goals = {"epsilon": "(0, 1)", "delta": (0.5, 0.01)}
    assert safe.least_is("m", bounds.threshold, **goals)
    with pytest.raises(FalseFormula, match=verdict):
        safe.least_is("m", lambda **goal: bounds.threshold(**goal) + off, **goals)


def test_a_defined_function_has_derivatives():
    g = r"g(x) = e^{2x} + \sin x"
    assert formula("g'(x)")(given=g, x=1) == pytest.approx(2 * exp(2) + cos(1), rel=1e-14)
    assert formula(r"g''(x) = 4e^{2x} - \sin x").holds(given=g, x="[-30, 30]")
    with pytest.raises(FalseFormula):
        formula(r"g''(x) = 4e^{2x}").holds(given=g, x="[-1, 1]")


def test_a_derivative_is_zero_only_where_it_is_zero():
    assert formula("g'(0) = g''(0) = 0").holds(given="g(x) = x^3 + x^4")
    assert formula("g'(x)")(given="g(x) = e^{-x}", x=100) == pytest.approx(-exp(-100), abs=0)


def test_a_prime_with_a_meaning_of_its_own_is_no_derivative():
    assert formula("g'(3)")(given="g(x) = x^2", g_prime=lambda x: 0) == 0
    assert formula("g'(3)")(given=["g(x) = x^2", "g'(x) = -x"]) == -3
    with pytest.raises(Unbound):
        formula("b'_j")(given="b_j = j^2", j=3)


def test_a_python_name_means_the_same_in_a_dictionary():
    assert formula(r"\bar Y + R^*")({"Y_bar": lambda n: n, "R_star": 2}, n=1) == 3


@pytest.mark.parametrize("power", [-1000, -310, 0, 310, 1000])
def test_sizes_beyond_floats_are_still_compared_and_added(power):
    size = Fraction(10) ** power
    for larger in (2 * size, size * (1 + Fraction(1, 10**30))):
        assert formula(r"x \ln e < y")(x=size, y=larger)
        assert formula(r"-x > -y \ln e")(x=size, y=larger)
    assert formula(r"x \sqrt{2} \cdot \sqrt{2} - 2x")(x=size) == 0
