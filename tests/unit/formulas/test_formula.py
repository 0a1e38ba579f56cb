"""What a check can do with a printed formula."""

from fractions import Fraction
from math import comb, exp, log

import numpy as np
import pytest
from scipy.stats import beta, binom

from pacnotes import Trials, bounds
from pacnotes.formulas.checking import plain
from pacnotes.formulas.checking.book import Book
from pacnotes.formulas.checking.formula import Formula
from pacnotes.formulas.checking.testing import FalseFormula
from pacnotes.formulas.reading.errors import Ambiguous, Unreadable
from pacnotes.formulas.reading.tokens import tokenise

RANGES = {"epsilon": "(0, 1)", "delta": "(0, 1)", "m": "1, 2, ..."}


def formula(tex):
    return Formula(tokenise(tex), Book())


def test_a_sample_size_is_solved_for():
    size = formula(r"m \ge \frac{4}{\varepsilon} \ln \frac{4}{\delta}")
    goal = {"epsilon": 0.01, "delta": 0.02}
    assert size.least("m", **goal) == bounds.four_strips(**goal) == 2120
    assert size.right(**goal) == pytest.approx(400 * log(200))
    assert formula(r"m < 1/\varepsilon").most("m", epsilon=1 / 3) == 2
    with pytest.raises(ValueError, match="no whole number"):
        formula("m < 0").least("m")


def test_a_failure_names_the_step_and_a_counterexample():
    chain = formula(r"(1 - x)^2 \le 1 - x \le e^{-2x}")
    assert chain[:2].holds(x="[0, 1]")
    with pytest.raises(FalseFormula) as caught:
        chain.holds(x="[0, 1]")
    assert str(caught.value).splitlines() == [
        r"step 2 of 2, $1 - x \le e^{- 2 x}$, fails at x = 1/1000",
        "The left side is 999/1000, and the right side is 0.9980019987.",
    ]


@pytest.mark.parametrize(
    ("tex", "ranges"),
    [
        ("x < 1", {"x": "[0, 1]"}),
        ("(n - 7)^2 > 0", {"n": "0, 1, ..."}),
        (r"\ln x \le 10", {"x": "[1, inf)"}),
        (r"p \le 0", {"p": 1.234567890123456e-15}),
        ("x > 0", {"x": "[0, 1)"}),
        (r"x \ge 10^{-5}", {"x": "(0, 1)"}),
        (r"1/x > 0", {"x": "[0, inf)"}),
        (r"x^2 \ge x", {"x": "(-inf, inf)"}),
        (r"2^n \ge n^2", {"n": "0, 1, ..."}),
        (r"1 + 10^{-40} \le \ln e", {}),
        (r"e^{-2000} \le e^{-2001}", {}),
    ],
)
def test_edges_and_tiny_differences_are_seen(tex, ranges):
    with pytest.raises(FalseFormula):
        formula(tex).holds(**ranges)


@pytest.mark.parametrize("wrong", ["4.1", "3.9"])
def test_an_equivalence_is_tested_where_it_turns(wrong):
    tex = r"4e^{-\varepsilon m/4} \le \delta \iff m \ge \frac{4}{\varepsilon} \ln \frac{4}{\delta}"
    assert formula(tex).holds(**RANGES)
    with pytest.raises(FalseFormula):
        formula(tex.replace(r"4}{\delta", rf"{wrong}}}{{\delta")).holds(**RANGES)


def test_a_claim_is_tested_at_the_boundary_of_its_condition():
    claim = formula(r"e^{-\varepsilon m} \le \delta")
    assert claim.holds(given=r"m \ge \ln(1/\delta)/\varepsilon", **RANGES)
    with pytest.raises(FalseFormula):
        claim.holds(given=r"m \ge 0.99 \ln(1/\delta)/\varepsilon", **RANGES)


def test_a_given_equation_defines_a_symbol_a_function_or_a_term():
    given = [r"q = x/2", r"f(p) = p + q", r"b_j = 4^j", r"\lvert H \rvert = 3"]
    assert formula(r"f(1) + b_{x-1} + \lvert H \rvert")(given=given, x=2) == 9


def test_terms_are_bound_by_value_by_function_or_by_argument():
    terms = {r"\Pr[M_j]": lambda j: Fraction(1, j), r"w \cdot v": 5, r"\sum_i": range(3)}
    tex = r"\sum_{j=1}^{2} \Pr\bigl[M_{j}\bigr] + \Pi_H(2m) + w \cdot v + \sum_i \lambda y_i"
    assert formula(tex)(terms, Pi_H=lambda n: 2**n, m=2, lambda_=2, y=abs) == Fraction(57, 2)


def test_a_printed_interval_is_a_range_and_has_ends():
    assert formula("x < 1").holds(x=formula("[0, 1)"))
    assert formula(r"(0, 1/2]").points[-1] == Fraction(1, 2)
    assert formula("[0, 2a]").right(a=3) == 6


def test_a_set_is_built_from_its_printed_condition():
    mass = formula(r"D\bigl(\{x \in A : f(x) \le t\}\bigr)")
    assert mass(A=set(range(9)), f=lambda x: 2 * x, t=4, D=len) == 3
    later = formula(r"G_j = \{z \in G_{j-1} : z > j\}")
    assert later.holds(G=lambda j: set(range(j + 1, 9)), j=range(1, 5))


def test_a_term_is_not_found_inside_another():
    with pytest.raises(Unreadable):
        formula("2a + b")({"a + b": 1})
    with pytest.raises(Unreadable):
        formula(r"\hat R(h)")({"R(h)": 1})


@pytest.mark.parametrize("sign", ["<", r"\le", "=", r"\ge", ">", r"\ne"])
@pytest.mark.parametrize("event", ["B {} 2", "B {} 5/2", "2 {} B", "B - 1 {} 1"])
def test_a_printed_event_has_one_chance_under_each_form_of_a_law(sign, event):
    listed = {k: Fraction(comb(5, k) * 2 ** (5 - k), 3**5) for k in range(6)}
    event = event.format(sign)
    exact = sum(p for k, p in listed.items() if formula(event)(B=k))
    assert formula(rf"\Pr[{event}]")(B=listed) == exact
    assert formula(rf"\Pr[{event}]")(B=binom(5, 1 / 3)) == pytest.approx(exact)


def test_an_inner_mean_is_over_the_whole_law():
    coin = {0: Fraction(1, 2), 2: Fraction(1, 2)}
    assert formula(r"\mathbb{E}[(X - \mathbb{E}[X])^2]")(X=coin) == 1
    assert formula(r"\Pr[|X - \mu| \ge 1]")(X=coin, given=r"\mu = \mathbb{E}[X]") == 1
    assert formula(r"\mathbb{E}[Y]")(X=coin, given="Y = X^2") == 2


def test_a_difference_too_small_to_see_is_still_decided():
    assert formula("1 - e^{-m} < 1").holds(m="1, 2, ...")
    assert not formula("1 - e^{-m} > 1")(m=1000)


def test_a_row_with_its_own_relation_is_not_joined_to_the_one_above():
    rows = formula(r"a + b &\le c \\ -a &\le b")
    assert rows(a=1, b=1, c=2)
    assert not rows(a=-5, b=1, c=-4)
    with pytest.raises(Unreadable):
        formula(r"&a + b \le c \\ &-a \le b")(a=1, b=1, c=2)


def test_means_and_continuous_laws():
    assert formula(r"\mathbb{E}[e^{Y}]")(Y={0: 0.5, 1: 0.5}) == pytest.approx((1 + exp(1)) / 2)
    least = {"V": lambda m: beta(1, m)}
    assert formula(r"\Pr[V > x] = (1 - x)^m").holds(least, x="[0, 1]", m=range(1, 4))


def test_a_simulation_is_compared_with_allowance_for_chance():
    runs = {"R(h_S)": Trials(1, np.linspace(0, 1, 10_001))}
    assert formula(r"\Pr[R(h_S) > 1/4] \le 0.74").holds(runs)
    assert formula(r"1/2 = \mathbb{E}[R(h_S)]").holds(runs)
    assert not formula(r"\Pr[R(h_S) > 1/4] \le 0.7")(runs)


@pytest.mark.parametrize(
    ("use", "cause"),
    [
        (lambda f: bool(f), "until it is evaluated"),
        (lambda f: f.holds(x="(0, 1)", given="x > 2"), "untested"),
        (lambda f: f.holds(x=[]), "untested"),
        (lambda f: f.left.holds(x=1), "not a relation"),
        (lambda f: f.left.equals(f.left, x=1), "against itself"),
        (lambda f: f.holds(x="0 to 1"), "a range is written like"),
        (lambda f: f(x={0: 0.5, 1: 0.5}), "is random"),
        (lambda f: f(x=None), "must be a number"),
        (lambda f: f(x=float("nan")), "not a number"),
        (lambda f: formula(r"\Pr[X = Y]")(X={0: 1}, Y={0: 1}), "is random"),
        (lambda f: formula(r"\Pr[X = 0]")(X={0: 0.5}), "add up to 1"),
    ],
)
def test_a_use_that_would_test_nothing_is_refused(use, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        use(formula("x < 2"))


def as_printed(tex, **values):
    return plain.test_numbers(plain.filled(tokenise(tex), values))


@pytest.mark.parametrize(
    "tex",
    [
        r"\frac{1/4 - 1/8}{1 - 1/8} = \frac{1}{7}.",
        r"2 \ln 4 - 3 \ln 2 = \ln 2",
        r"8e \approx 21.7",
        r"2^{10} \approx 1,000",
        r"1/3 \approx 33\%",
        r"e^{-12} \approx 6.1 \times 10^{-6}",
        r"(2/e)^4 < 1/2",
        "e^{-200} > 0",
        r"\ln 6 - \ln 2 - \ln 3 = 0 = \sin \pi",
        r"\sin^2(1) + \cos^2(1) = 1",
        r"1 + 2 = 3 \qquad -1 + 1 = 0",
        "1 + 1 &= 2 & 2 + 2 &= 4",
        r"3 &= 1 \\ &\quad + 2 = 3",
        r"1 = 2 \implies 2 = 4",
        r"2^{10} > 1000 \iff 10 \ln 2 > 3 \ln 10",
    ],
)
def test_a_true_relation_between_numbers_holds(tex):
    assert as_printed(tex)


@pytest.mark.parametrize(
    "tex",
    [
        r"m \ge \val{factor} \ln \val{ratio} \approx \val{product:,.1f}",
        r"1/3 = \val{third}",
        r"8e \approx 21.8",
        r"x \le 2 \le 1",
        "1 + 1 = 2, 2 + 2 = 5",
        r"2 + 2 = \boxed{5}",
        r"\boxed{2 + 2 = 5}",
        r"\boxed{1 + 1} \cdot 2 = 3",
        r"2 + 2 = \mathbf{5}",
        r"2 + 2 \overset{(a)}{=} \color{red}{5}",
        r"\underbrace{2 + 2}_{a} \hspace{1em} = 5",
        r"2 \cdot -3 = 7",
        r"5 \not= 5",
        r"\sum^{3}_{i=1} i = 7",
        "2 + 2 = 5; 1 = 1",
        "e^{-200} = 0",
        r"2^{10} > 1000 \implies 2^{20} > 10^7",
        r"1 > 2 \iff 2 > 1",
        r"x > 0 \implies 1 < 2 \implies 2 < 1",
    ],
)
def test_a_false_one_is_found_as_it_is_printed(tex):
    factor = 4 / 0.03
    with pytest.raises(FalseFormula):
        as_printed(tex, factor=factor, ratio=40_000, product=factor * log(40_000), third=1 / 3)


@pytest.mark.parametrize(
    "tex",
    [
        "x = 1",
        "e = 0.1",
        "1 - e = 0.9",
        r"7 + 8 = 3 \quad (\text{mod } 12)",
        r"0 < x < 1",
        r"5 \equiv 1 \pmod 2",
        r"0 = 1 \implies x",
        r"x < x \implies 0 = 1",
        r"1 < 2 \implies e = 0.1",
        r"2 < 1, 1 < 2 \implies 0 = 1",
    ],
)
def test_a_formula_with_more_than_numbers_is_left_to_a_check(tex):
    assert not as_printed(tex)


def test_unclear_numbers_are_refused():
    with pytest.raises(Ambiguous):
        as_printed("1/2(3) = 1.5")


def test_a_computed_float_is_not_taken_for_an_exact_number_by_accident():
    root = formula(r"y = \sqrt{k}")
    assert [k for k in range(5000) if not root(y=k**0.5, k=k)] == []
    assert not formula("3y > 1")(y=1 / 3)
    assert formula("y > 1/10")(y=0.100000001)


def test_a_name_binds_the_same_symbol_by_keyword_and_in_a_dictionary():
    size = formula(r"2 m_{\text{test}}")
    assert size({"m_test": 5}) == size(m_test=5) == size({r"m_{\text{test}}": 5}) == 10


@pytest.mark.parametrize("term", ["", r"\,"])
def test_a_term_with_nothing_in_it_is_refused(term):
    with pytest.raises(ValueError, match="has nothing to be bound"):
        formula("x > 0").holds({term: 1}, x=1)
