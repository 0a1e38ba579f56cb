"""A comparison is true, false or undecided, and only a true one passes."""

import random
from fractions import Fraction
from math import exp, log, sqrt

import pytest

from pacnotes.formulas.checking import plain
from pacnotes.formulas.checking.book import Book
from pacnotes.formulas.checking.formula import Formula
from pacnotes.formulas.checking.testing import FalseFormula
from pacnotes.formulas.reading.errors import Ambiguous, Unbound, Undecided
from pacnotes.formulas.reading.tokens import tokenise


def formula(tex):
    return Formula(tokenise(tex), Book())


@pytest.mark.parametrize("m", [200, 5000, 10**6, 10**12])
@pytest.mark.parametrize(
    ("larger", "smaller"),
    [
        ("1 + e^{-m}", "1"),
        ("1", "1 - e^{-m}"),
        (r"\ln 2 + 2^{-m}", r"\ln 2"),
        ("1 - e^{-2m}", "1 - e^{-m}"),
        ("1", "(1 - e^{-m})^{7}"),
        (r"\ln(1 + e^{-m})", "0"),
        ("e^{e^{-m}}", "1"),
        ("1", r"\tanh m"),
        (r"\frac{1}{1 + e^{-m}}", "1 - e^{-m}"),
        ("e^m + 1", "e^m"),
    ],
)
def test_a_difference_of_any_size_is_seen(larger, smaller, m):
    assert formula(f"{larger} > {smaller}")(m=m)
    for sign in ["<", r"\le", "="]:
        assert not formula(f"{larger} {sign} {smaller}")(m=m)


@pytest.mark.parametrize(
    "tex",
    [
        "1 + e^{-m} > 1",
        "1 - e^{-m} < 1",
        r"\ln(am) = \ln a + \ln m",
        r"\frac{1}{1 + e^{-m}} = \frac{e^m}{1 + e^m}",
        "(1 - e^{-m})(1 + e^{-m}) = 1 - e^{-2m}",
        r"\lceil 1 + e^{-m} \rceil = 2",
        r"\sin^2(am) + \cos^2(am) = 1",
    ],
)
def test_what_is_true_holds_over_whole_ranges(tex):
    assert formula(tex).holds(m="1, 2, ...", a="(0, 1)")


def test_what_cannot_be_decided_never_passes():
    close = formula(r"\cos(e^{-m}) \ge 1")
    assert not close(m=1000)
    with pytest.raises(Undecided, match="Narrow the range"):
        close(m=10**6)
    with pytest.raises(FalseFormula, match="undecided at m = 1000000"):
        close.holds(m=[10**6])


def test_a_float_excuses_only_what_its_rounding_could_explain():
    p = log(2)
    assert formula(r"p = \ln 2, p \le \ln 2, p \ge \ln 2")(p=p)
    assert formula(r"\sqrt{q^2 - 2} = 0")(q=sqrt(2))
    for false in [r"p < \ln 2", r"p > \ln 2", r"p + 10^{-12} \le p", r"2p + e^{-99} = p + p"]:
        assert not formula(false)(p=p)
    assert not formula(r"1 + p \le 1")(p=exp(-40))
    assert not formula(r"1 + 10^{-12} \le 1 + 0p")(p=p)


IDENTITIES = [
    r"\ln(XY) = \ln(X) + \ln(Y)",
    r"e^{X + Y} = e^{X} e^{Y}",
    r"\sqrt{XY} = \sqrt{X} \sqrt{Y}",
    r"(X + Y)^2 = X^2 + 2XY + Y^2",
    r"\frac{1}{X} + \frac{1}{Y} = \frac{X + Y}{XY}",
    r"\sin(X + Y) = \sin(X) \cos(Y) + \cos(X) \sin(Y)",
    r"\max(X, Y) + \min(X, Y) = X + Y",
]
POSITIVE = ["a", "b", r"\sqrt{a}", r"\ln(1 + b)", "e^{-a}", r"\pi b", "a^{b}", "a/3 + b"]
MARGINS = ["10^{-3}", "10^{-17}", "10^{-90}", "e^{-700}", "2^{-30000}", "e^{-10^{7}}"]


@pytest.mark.parametrize("seed", range(60))
def test_a_random_identity_holds_and_fails_by_any_margin(seed):
    draws = random.Random(seed)
    tex = draws.choice(IDENTITIES)
    for name in "XY":
        tex = tex.replace(name, f"({draws.choice(POSITIVE)})")
    left, right = tex.split(" = ")
    values = {name: Fraction(draws.randint(1, 500), draws.randint(50, 99)) for name in "ab"}
    margin = draws.choice(MARGINS)
    for sign, holds in [("=", True), (r"\le", True), ("<", False), (r"\ne", False)]:
        assert formula(f"{left} {sign} {right}")(**values) == holds
    for sign, holds in [("=", False), (r"\le", False), ("<", False), (">", True)]:
        assert formula(f"{left} + {margin} {sign} {right}")(**values) == holds


@pytest.mark.parametrize(
    ("true", "false"),
    [
        (r"2 + 2 = 4 \text{ days}", r"2 + 2 = 5 \text{ days}"),
        (r"1\,\text{day} + 2\,\text{days} = 3\,\text{days}", r"1\ \text{cm} > 2\ \text{cm}"),
        (r"1/2 \in (0, 1)", r"5 \in (0, 1)"),
        (r"1 \in (0, 1]", r"1 \in [0, 1)"),
        (r"1 \notin (0, 1)", r"1 \not\in [0, \infty)"),
        (r"2 \in \{1, 2\}", r"3 \in \{1, 2\}"),
        (r"\sqrt{8} \in \{1, 2\sqrt{2}\}", r"\sqrt{8} + 10^{-30} \in \{1, 2\sqrt{2}\}"),
        (r"7 \in \{1, \dots, 9\}", r"7/2 \in \{1, 2, \dots\}"),
        (r"1, 2 \in [0, 2]", r"3, 2 \in [0, 2]"),
        (r"-2 \in \mathbb{Z}", r"-2 \in \mathbb{N}"),
        (r"3 \nleq 2", r"2 \nleq 3"),
        (r"2 \ngeq 3", r"3 \not\ge 3"),
        (r"3 \nless 3", r"4 \ngtr 3"),
        (r"1/3 \not\approx 0.35", r"1/3 \not\approx 0.33"),
        ("3/-4 = -0.75", "3/-4 = 1"),
        (r"1 > 2 \quad\text{or}\quad 2 > 1", r"1 > 2 \quad\text{or}\quad 2 > 3"),
        (r"\sum_{k=0}^\infty 2^{-k} = 2", r"\sum_{k=0}^\infty 2^{-k} < 2"),
    ],
)
def test_plain_numbers_need_no_check(true, false):
    assert plain.test_numbers(tokenise(true))
    with pytest.raises(FalseFormula):
        plain.test_numbers(tokenise(false))


@pytest.mark.parametrize(
    "tex",
    [
        "1/0 = 5",
        r"0 \ln 0 = 0",
        "(1, 2) = 3",
        r"1 + \dots + 4 = 11",
        r"\log 8 = 3",
        r"1 \text{ week} = 7 \text{ days}",
        r"2 \text{ million} < 5",
    ],
)
def test_plain_numbers_that_cannot_be_worked_out_are_refused(tex):
    with pytest.raises(Ambiguous, match=r"\\unchecked"):
        plain.test_numbers(tokenise(tex))


def test_membership_is_a_condition():
    claim, ranges = formula(r"\varepsilon \delta < 1"), {"epsilon": "[0, 2]", "delta": "[0, 2]"}
    assert claim.holds(given=r"\varepsilon, \delta \in (0, 1)", **ranges)
    with pytest.raises(FalseFormula):
        claim.holds(given=r"\varepsilon, \delta \in (0, 1]", **ranges)
    with pytest.raises(FalseFormula, match=r"\\epsilon \\in"):
        formula(r"\varepsilon, \delta \in (0, 1)").holds(epsilon=1, delta=0.5)


def test_or_needs_only_one_side():
    assert formula(r"x \le 1 \quad\text{or}\quad x^2 > x").holds(x="[0, 3]")
    with pytest.raises(FalseFormula):
        formula(r"x < 1, \text{ or } x^2 > x").holds(x=[0, 1, 2])


def test_a_term_is_bound_with_its_numbers():
    assert formula(r"1 \ge \Pi(2m)")({r"\Pi(2m)": 1})
    with pytest.raises(Unbound):
        formula(r"1 \ge \Pi(3m)")({r"\Pi(2m)": 1})


def test_a_computer_s_power_of_ten_is_refused():
    with pytest.raises(Ambiguous, match="10"):
        formula("x < 2e-3")(x=1)
    assert formula("x < 2e - 3")(x=1)


def test_a_font_makes_another_letter():
    both = formula(r"\mathcal{H} - H")
    assert both(H_cal=5, H=3) == both({r"\mathcal H": 5}, H=3) == 2
    assert formula("H")(given=r"\mathcal{H} = 2H", H=3) == 3
    with pytest.raises(Unbound, match="H_cal="):
        both(H=3)
    assert formula(r"\mathcal H + \hat{\mathbf x} + \mathbf{x}_i")(H=1, x_hat=2, x_i=4) == 7
