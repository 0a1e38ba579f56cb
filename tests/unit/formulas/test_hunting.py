"""A claim that is false anywhere in its ranges fails, and its true twin passes."""

import math
import random
from fractions import Fraction

import pytest
from flint import fmpq

from pacnotes.formulas.checking.book import Book
from pacnotes.formulas.checking.formula import Formula
from pacnotes.formulas.checking.testing import FalseFormula
from pacnotes.formulas.evaluating.evaluation import Point
from pacnotes.formulas.hunting import lines
from pacnotes.formulas.reading.errors import Undecided, Undefined
from pacnotes.formulas.reading.tokens import tokenise

UNIT, OPEN, WHOLE = "[0, 1]", "(0, 1)", "1, 2, ..."
SQUARE, CUBE = dict.fromkeys("xy", UNIT), dict.fromkeys("xyz", UNIT)


def formula(tex):
    return Formula(tokenise(tex), Book())


def assert_told_apart(tex, wrong, right, where):
    """The `?` in the claim or its conditions makes it false as `wrong`, and true as `right`."""

    def holds(filling):
        given = [each.replace("?", filling) for each in where.get("given", [])]
        return formula(tex.replace("?", filling)).holds(**where | {"given": given})

    assert holds(right)
    with pytest.raises(FalseFormula):
        holds(wrong)


@pytest.mark.parametrize(
    ("tex", "wrong", "right", "where"),
    [
        (r"x^2 \ge 10x - ?", "21", "25", {"x": "[0, inf)"}),
        (r"(x - 39/50)^2 \ge ?", "1/100", "0", {"x": UNIT}),
        (r"x^2 - 1.56x + 0.6084 \ge ?", "10^{-12}", "0", {"x": UNIT}),
        (r"x \ge ? \ln x", "2.7183", "2.7182", {"x": "(0, inf)"}),
        (r"1 \ge ? e^{-10^8 (x - 0.37)^2}", "2", "1", {"x": UNIT}),
        (r"\sin(20x) + x/10 \ge -?", "0.97", "1", {"x": UNIT}),
        (r"0 \le x \le x^2 + ? \le 3", "0.249", "0.25", {"x": "[0, 1.3]"}),
        (r"x \ge 0, x^2 + ? \ge 14x", "48.9", "49", {"x": "[0, inf)"}),
        (r"x^2 + ? \ge 2kx", "48.9", "49", {"x": "[0, inf)", "k": range(8)}),
        # Ends.
        (r"x + \ln(1/x) \le ?", "16", "1/x", {"x": OPEN}),
        (r"\ln(1/(1 - x)) \le ?", "30", "1/(1 - x)", {"x": OPEN}),
        (r"\ln m \le ?", "30", "m", {"m": WHOLE}),
        (r"\ln(\ln(m + 2)) \le ?", "5", "m", {"m": WHOLE}),
        (r"\ln(1/x) \le ?", "200", "1/x", {"x": OPEN}),
        (r"\ln(-x) \le ?", "30", "-x", {"x": "(-inf, 0)"}),
        (r"x^2 \ge ?", "x/10^9", "x^3", {"x": UNIT}),
        (r"\ln(1/x) + \ln(1/y) \le ?", "60", "1/(xy)", dict.fromkeys("xy", OPEN)),
        # Whole numbers.
        (r"n^2 + ? \ge 1001n", "250499", "250500", {"n": WHOLE}),
        (r"n^2 - 154n + 5929 ? 0", ">", r"\ge", {"n": WHOLE}),
        (r"n^2 \ne ?", "1369", "1370", {"n": WHOLE}),
        # Single points.
        (r"(x - 1/3)^2 ? 0", ">", r"\ge", {"x": "[0, 2]"}),
        (r"49x^2 + 9 ? 42x", ">", r"\ge", {"x": UNIT}),
        (r"e^{7x - 3} ? 7x - 2", ">", r"\ge", {"x": UNIT}),
        (r"7x \ne ?", "3", "8", {"x": UNIT}),
        (r"1/(7x - ?)^2 > 0", "3", "8", {"x": UNIT}),
        (r"\frac{1}{|x - y - ?|} > 0", "0.137", "2", SQUARE),
        # Equations that are false on a part.
        (r"\max(x, ? - 9|x - 0.8|) = x", "0.81", "0.8", {"x": UNIT}),
        (r"|x^2 - 1.4x + ?| = x^2 - 1.4x + ?", "0.4899", "0.49", {"x": UNIT}),
        (r"\lceil ? \rceil = \lfloor ? \rfloor + 1", "x + 0.13", "x", {"x": OPEN}),
        (r"\min(x, ?) = x", "10^{12}", "2x", {"x": "[0, inf)"}),
        # Several symbols.
        (r"x^2 + y^2 + ? \ge 1.6x + 0.8y", "0.7999", "0.8", SQUARE),
        (r"50(x - y)^2 + x^2 + ? \ge 1.6x", "0.6399", "0.64", SQUARE),
        (r"x^2 + y^2 + z^2 + ? \ge 1.6x + 0.8y + 0.4z", "0.8399", "0.84", CUBE),
        (r"1 \ge ? e^{-10^6 ((x - 0.37)^2 + (y - 0.81)^2)}", "2", "1", SQUARE),
        # Logic and conditions.
        (r"x^2 + 0.6 < 1.55x \implies x > ?", "0.76", "0.75", {"x": UNIT}),
        (r"x^2 + 0.6 \le 1.55x \iff 0.75 \le x \le ?", "0.80001", "0.8", {"x": UNIT}),
        (r"x \le ?", "0.79", "0.8", {"x": UNIT, "given": [r"x^2 + 0.6 \le 1.55x"]}),
        (r"xy \le ?", "0.1799", "0.18", SQUARE | {"given": [r"x + 2y \le 1.2"]}),
        (r"xy \le ?", "0.1799", "0.18", SQUARE | {"given": ["x + 2y = 1.2"]}),
        (r"x \le ?", "0.8", "0.81", SQUARE | {"given": ["|x - 0.8| < 0.01", "|y - 0.4| < 0.01"]}),
        (
            r"y \le ?",
            "0.4",
            "0.41",
            SQUARE | {"given": ["1.2 < x + y < 1.21", "0.39 < x - y < 0.4"]},
        ),
        (r"x + 2y > 1.2", "0.1799", "0.18", SQUARE | {"given": ["xy > ?"]}),
        (r"x < 0.77 \text{ or } x ? 0.77", ">", r"\ge", {"x": UNIT}),
        (r"x^2 + 0.6 \ge 1.55x \text{ or } 0.75 < x < ?", "0.79", "0.8", {"x": UNIT}),
        (r"x > ?", "0.77", "0.7", {"x": UNIT, "given": [r"x > 0.76 \iff x < 0.78"]}),
        (r"\mathbf{1}[0.76 < x < ?] = 0", "0.77", "0.75", {"x": UNIT}),
        (r"m \ge ?", "10^{10}", "10^9", {"m": WHOLE, "given": [r"m \ge 10^9"]}),
    ],
)
def test_a_false_claim_is_told_from_its_true_twin(tex, wrong, right, where):
    assert_told_apart(tex, wrong, right, where)


def decimal(number):
    return f"({round(number * 10**10)}/10^{{10}})"


def parabola(draws):
    centre = Fraction(draws.randrange(1, 10**5), 100)
    tex = rf"x^2 + ? \ge {decimal(2 * centre)} x"
    return tex, decimal(centre**2 * Fraction(9999, 10**4)), decimal(centre**2), {"x": "[0, inf)"}


def tangent(draws):
    slope = draws.uniform(0.01, 500)
    least = slope * (math.log(slope) - 1)
    tex = rf"x + ? \ge {decimal(slope)} \ln x"
    return tex, decimal(least - 1e-4), decimal(least + 1e-4), {"x": "(0, inf)"}


def touch(draws):
    top, bottom = sorted(draws.sample(range(1, 200), 2))
    return f"{bottom**2}x^2 + {top**2} ? {2 * top * bottom}x", ">", r"\ge", {"x": UNIT}


def valley(draws):
    a, b, tilt = (Fraction(draws.randrange(5, 95), 100) for _ in range(3))
    across = rf"{draws.randrange(1, 30)}(x - {decimal(tilt)} y - {decimal(a - tilt * b)})^2"
    tex = rf"{across} + y^2 + {decimal(b**2)} \ge {decimal(2 * b)} y + ?"
    return tex, "10^{-5}", "0", SQUARE


def budget(draws):
    price, total = Fraction(draws.randrange(10, 30), 10), Fraction(draws.randrange(5, 19), 10)
    best = total**2 / (4 * price)
    given = [rf"x + {decimal(price)} y \le {decimal(total)}"]
    return r"xy \le ?", decimal(best - 1e-5), decimal(best + 1e-5), SQUARE | {"given": given}


@pytest.mark.parametrize("family", [parabola, tangent, touch, valley, budget])
def test_random_false_claims_are_told_from_their_true_twins(family):
    for seed in range(12):
        assert_told_apart(*family(random.Random(seed)))


def test_sides_that_cross_at_no_fraction_are_not_taken_to_differ():
    with pytest.raises(Undecided, match=r"near x = 1\.41421"):
        formula(r"x^2 \ne 2").holds(x="[0, 2]")
    assert formula(r"\lfloor x \rfloor \ne 1/2").holds(x="[0, 2]")


def test_the_simplest_fraction_has_the_least_denominator():
    draws = random.Random(0)
    for _ in range(300):
        low, high = sorted(fmpq(draws.randrange(-300, 300), 97) for _ in range(2))
        found = lines.simplest(low, high)
        assert low <= found <= high
        assert all(math.ceil(low * n) > high * n for n in range(1, found.denominator))


def test_a_function_of_the_check_is_not_taken_to_extremes():
    asked = []

    def f(x):
        asked.append(x)
        return math.log(1 + x)

    assert formula("0 < f(x) < x").holds(f=f, x="(0, inf)")
    assert (min(asked), max(asked)) == (Fraction(1, 10**6), 10**8)


def test_floats_are_not_followed_into_a_tie_where_they_cancel():
    def kl(p):
        return p * math.log(2 * p) + (1 - p) * math.log(2 - 2 * p)

    assert formula(r"f(p) \ge 2(p - 1/2)^2").holds(f=kl, p="[0.1, 0.83]")


def test_an_extreme_that_is_too_much_for_the_machine_fails_nothing():
    assert formula(r"2^m > m").holds(m=WHOLE)
    assert formula(r"e^{-1/x} < x").holds(x=OPEN)
    assert formula(r"\sum_{i=1}^{\lceil \ln m \rceil} i \le m").holds(m=WHOLE, given="m > 9")


def test_a_condition_with_no_answer_excuses_nothing():
    with pytest.raises(Undefined, match="neither true nor false at x = 0"):
        formula("x > 0").holds(x=UNIT, given="1/x > 1")
    with pytest.raises(Undefined, match="neither true nor false at x = 0"):
        formula("x > 0").holds(x=[1, 0], given=r"1/x \ge 1")
    assert formula("x > 0").holds(x=UNIT, given=["1/x > 1", r"x \ne 0"])
    assert formula("x < 1").holds(x=UNIT, given="1/x > 1")


def test_a_vector_is_one_value_and_not_a_list_to_try():
    where = {"t": UNIT, "u": [3, 4]}
    assert_told_apart(r"t (1 - t) \lVert u \rVert \le ?", "1.2", "1.25", where)


def test_nothing_is_built_on_an_undecided_comparison():
    def f(m):
        if m == 3:
            raise Undecided("too close")
        return m

    for use in [
        lambda: formula(r"f(m) \ge 4").least("m", f=f),
        lambda: formula(r"f(m) \le 2").most("m", f=f),
        lambda: formula(r"f(m) \ge 4").least_is("m", lambda: 4, {"f(m)": f}),
        lambda: formula("m > 3").holds(m=WHOLE, f=f, given=r"f(m) \ge 4"),
    ]:
        with pytest.raises(Undecided, match="m = 3"):
            use()


def test_only_the_symbols_of_a_claim_are_searched():
    asked = []
    assert formula("f(k) > 0").holds(f=lambda k: asked.append(k) or k, k=[1, 2], x=UNIT, n=range(9))
    assert asked == [1, 2]
    with pytest.raises(ValueError, match="untested"):
        formula(r"x \ge 0").holds(x=UNIT, n=[])


@pytest.mark.parametrize(
    ("tex", "where", "samples"),
    [
        (r"(1 - x)^m \le e^{-xm}", {"x": OPEN, "m": WHOLE}, 154),
        (r"2xy \le x^2 + y^2", SQUARE, 121),
        (r"(x + y)^2 = x^2 + 2xy + y^2", SQUARE, 121),
        (r"27xyz \le (x + y + z)^3", CUBE, 158),
    ],
)
def test_a_true_claim_costs_little_more_than_sampling_it(monkeypatch, tex, where, samples):
    points = []
    create = Point.__init__
    monkeypatch.setattr(Point, "__init__", lambda *given: points.append(create(*given)))
    assert formula(tex).holds(**where)
    assert len(points) <= 1.5 * samples


@pytest.mark.parametrize(
    ("tex", "least"),
    [
        (r"m \ge 10 \ln m", 36),
        (r"2^m \ge m^2", 4),
        (r"(m - 500)^2 > 9", 504),
        (r"1.001^m \ge m", 9124),
        (r"2 \lfloor m/2 \rfloor \ge 0.99m", 100),
        (r"1/m \le 2", 1),
        (r"m \ge 0", 0),
    ],
)
def test_the_least_number_is_the_one_from_which_a_relation_stays_true(tex, least):
    assert formula(tex).least("m") == least


@pytest.mark.parametrize("tex", [r"m \le 5", r"\ln m \le 30", r"2 \lfloor m/2 \rfloor = m"])
def test_there_is_no_least_number_if_a_relation_keeps_failing(tex):
    with pytest.raises(ValueError, match="stays true: it is false again at m ="):
        formula(tex).least("m")


def test_a_function_is_asked_only_a_little_beyond_the_answer_and_may_refuse():
    assert formula(r"m \ge f(m)").least("m", f=lambda m: 10 * math.log(m or 9)) == 36
    assert formula(r"f(m) \ge 2").least("m", f=[0, 1, 2, 3].__getitem__) == 2


def test_the_greatest_number_has_only_truth_before_it_and_none_after():
    assert formula(r"m^2 \le 1000").most("m") == 31
    assert formula(r"\ln(5 - m) \ge 0").most("m") == 4
    assert formula("m < 0").most("m") == 0
    for tex in [r"m \ge 10 \ln m", r"(m - 77)^2 (1000 - m) > 0", r"(m - 5)(m - 700)^2 \le 0"]:
        with pytest.raises(ValueError, match="true again"):
            formula(tex).most("m")
    with pytest.raises(ValueError, match=r"has no value|too large|no whole number"):
        formula(r"2^m \ge 1").most("m")


@pytest.mark.parametrize(
    ("tex", "size", "verdict"),
    [
        (r"m \ge 10 \ln m", 1, "false at"),
        (r"(m - 5)(900 - m) \ge 0", 5, "false at"),
        (r"|m - 90| \ge 10", 100, "true at"),
    ],
)
def test_a_least_size_is_tested_well_above_and_below(tex, size, verdict):
    with pytest.raises(FalseFormula, match=verdict):
        formula(tex).least_is("m", lambda: size)


def test_an_equivalence_is_not_refuted_by_the_rounding_of_a_float():
    where = {"s": "[-19, 19]", "c": 4.291481169217263, "given": "p = 1/(1 + e^{c - s})"}
    assert formula(r"s \ge c + \ln 9 \iff 9(1 - p) \le p").holds(**where)
    with pytest.raises(FalseFormula):
        formula(r"s \ge c + \ln 9.001 \iff 9(1 - p) \le p").holds(**where)
