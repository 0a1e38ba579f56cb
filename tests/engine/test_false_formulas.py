"""On a real page, each false formula stops the build, and its true twin passes."""

import re
from typing import NamedTuple

import pytest

from tests.engine.snippets import calling, lines_of, statement

SETUP = """import numpy as np
from scipy import stats

u, v = np.array([1, 2]), np.array([3, -1])
A, B = np.array([[2, 1], [0, 3]]), np.array([[1, 4], [2, 1]])"""


class Twins(NamedTuple):
    """Text in which each `«false¦true»` marks a choice, and what its symbols mean."""

    text: str
    symbols: str = ""

    def printed(self, *, is_true):
        return re.sub("«(.*?)¦(.*?)»", r"\2" if is_true else r"\1", self.text)


POSITIVE, REAL = 'x="(0, inf)"', 'x="(-inf, inf)"'
FORMULAS = [
    Twins(r"m + m \le «m/9¦9m»", "m=3"),
    Twins(r"1 + e^{-m} «<¦>» 1", "m=[200]"),
    Twins(r"x^2 \ge 10x - \const{«21¦25»}", 'x="[0, inf)"'),
    Twins(r"(x - \const{0.78})^2 \ge «\const{0.01}¦0»", 'x="[0, 1]"'),
    Twins(r"x + \ln(1/x) «\le 16¦\ge 1»", 'x="(0, 1)"'),
    Twins(r"m \ge «10¦2» \ln m", 'm="1, 2, ..."'),
    Twins(r"(u \cdot v)^2 «=¦\le» (u \cdot u)(v \cdot v)", "u=u, v=v"),
    Twins(r"\frac{d}{dx} x^3 = «¦3»x^2", f"d=1, {REAL}"),
    Twins(r"2x > 2 \quad\text{or}\quad 2x «<¦\le» 2", REAL),
    Twins(r"«2e-3¦\const{2e-3}» > x/2", "x=0.001"),
    Twins(r"2 «\mathcal H¦H» = H + H", "H=1, H_cal=2"),
    Twins(r"\|u + v\| «\ge¦\le» \|u\| + \|v\|", "u=u, v=v"),
    Twins(r"\langle Au, v \rangle = u^\top A«¦^\top» v", "A=A, u=u, v=v"),
    Twins(r"(AB)^{-1} = «A^{-1} B^{-1}¦B^{-1} A^{-1}»", "A=A, B=B"),
    Twins(r"\det \begin{pmatrix} x & 1 \\ 2 & x \end{pmatrix} = x^2 «+¦-» 2", REAL),
    Twins(r"(AB)_{ij} = \sum_{k=1}^2 A_{ik} B_{«jk¦kj»}", "A=A, B=B, i=[1, 2], j=[1, 2]"),
    Twins(r"f_t(w_t) = «2¦t» w_t", "f=lambda t, w: t * w, w=[3, 5], t=[1, 2]"),
    Twins(r"\nabla_u \|u\|^2 = «¦2»u", "u=u"),
    Twins(r"\int_0^1 x^n \, dx = 1/«n¦(n + 1)»", "n=[1, 2, 7]"),
    Twins(r"\sum_{k=«1¦0»}^\infty x^k = 1/(1 - x)", "x=[0.5, -0.25]"),
    Twins(r"\sum_{k=0}^\infty (1 - p)^k «= \infty¦\ge 1»", "p=«1e-40¦0.5»"),
    Twins(r"2x «\leqq¦\geqq» x", POSITIVE),
    Twins(r"\tanh x «\ge¦\le» x", 'x="(0, 9)"'),
    Twins(r"\Pr[X = k] = «¦e^{-3}» 3^k/k!", "X=stats.poisson(3), k=[0, 30]"),
    Twins(r"\mathbb{E}[X^2] «=¦>» \mathbb{E}[X]^2", "X=«[0, 1]¦{0: 0.5, 1: 0.5}»"),
    Twins(r"x^2 = «7¦4» \iff «x^2 = 11¦|x| = 2»", REAL),
    Twins(r"x > 1 \implies x^2 > «4¦1»", "x=«0¦2»"),
    Twins(r"|x| = \begin{cases} x & \text{if } x > 0, \\ «+¦-»x & \text{else.} \end{cases}", REAL),
    Twins(r"|x| = \begin{cases} x, & x \ge 0 \\ -x, & x \le «1¦0» \end{cases}", REAL),
    Twins(r"k^2 \le «1¦n^2»", r'k=range(9), n=4, given=r"k = 1, \dots, n"'),
    Twins(r"k^2 \le «n¦n^2»", 'k=range(9), n=4, given="k <= n"'),
]
PLAIN = [
    Twins(r"$2 + 2 = «5¦4» \text{ days}$"),
    Twins(r"$«5¦1/5» \in (0, 1)$"),
    Twins(r"$«2¦4» \nleq 3$"),
    Twins(r"$3/-4 = «1¦-3/4»$"),
    Twins(r"$1/«0¦(1/5)» = 5$"),
]
# Each is a statement, its proof and its check.
RESULTS = [
    (r"$m + m \le m«/9¦ \cdot 9»$", "", "assert statement('m').left(m=3) == 6\n«¦let(m=3)»"),
    (r"$m \ge 10 \ln m$", "", "assert statement('m').least('m') == «1¦36»"),
    (r"$1 \ge \Pi(«3¦2»m)$", "", r"assert statement('1').holds({r'\Pi(2m)': 1}, m=1)"),
    (r"$1 \ge \Pi(«3¦2»m)$", "", r"let({r'\Pi(2m)': 1}, m=1)"),
    ("", "", "assert «5¦len('ab') == 2»"),
    (r"$u = x + «1¦4»$, and $2u \ge 1$", "", f"let({POSITIVE})\ninstance(x=1, u=5)"),
    (
        "",
        r"Put $u = 2x$. Then $u + 1 > 1$. So $u = x + «2¦x»$, and $2u > 0$.",
        f"let({POSITIVE})",
    ),
    (
        "",
        r"Put $u = 2x$. Then $u + 1 > 1$. «So¦Now take» $u = x + 2$, and $2u > 0 \name{last}$.",
        f"let({POSITIVE})\nassert printed.last.holds()",
    ),
    (
        r"$x + x \le x«/9¦^2» \name{a}$ just if $x + 1 «< 0¦\ge 3» \name{b}$",
        "",
        f"assert printed.a.iff(printed.b, {POSITIVE})",
    ),
    (r"For $k = 0, 1, \dots, n$, $2k \le «¦2»n$", "", "let(k=range(5), n=4)"),
    (
        r"It is at most $«x/9¦x» \le 2x \name{b}$",
        "",
        f"let({POSITIVE})\nassert printed.b«.right¦».said_of('x').holds()",
    ),
    *(
        (
            f"It is {words}.".replace("…", r"$x \name{b}$"),
            "",
            f"let({POSITIVE})\n«assert len('ab') == 2¦assert printed.b.said_of('2x').holds()»",
        )
        for words in ["… or more", "at least a fraction …", "greater than or equal to …"]
    ),
]


def result(number, parts, *, is_true):
    stated, proved, code = (Twins(each).printed(is_true=is_true) for each in parts)
    return (
        statement(f"lemma | r{number}", stated or "Words.")
        + statement(f"proof | r{number}", proved or "Words.")
        + statement(f"check | r{number}", calling(f"{code}\nprint('It holds.')"))
    )


def by_let(twins):
    return "", f"${twins.text}$", f"let({twins.symbols})"


def by_code(twins):
    return rf"${twins.text} \name{{f}}$", "", f"assert printed.f.holds({twins.symbols})"


def going_on(parts):
    """A block that raises would end the page. Its formula is still refused, as untested."""
    stated, proved, code = parts
    lines = "".join(f"    {line}\n" for line in code.split("\n"))
    return stated, proved, f"try:\n{lines}except (AssertionError, ValueError):\n    pass"


def parts_of_page(cases, *, is_true):
    setup = calling(SETUP)
    return [setup, *(result(n, each, is_true=is_true) for n, each in enumerate(cases))]


def unrefused(parts, report):
    lines, first = lines_of(report), 1
    for part in parts:
        last = first + part.count("\n")
        if not any(first <= line < last for line in lines):
            yield part
        first = last


@pytest.mark.parametrize("cases", [[*map(by_let, FORMULAS)], [*map(by_code, FORMULAS)], RESULTS])
def test_the_true_twins_pass(convert, cases):
    convert("".join(parts_of_page(cases, is_true=True)), rigorous=True)


@pytest.mark.parametrize("check", [by_let, by_code])
def test_each_false_formula_is_refused(refusal, check):
    parts = parts_of_page([going_on(check(each)) for each in FORMULAS], is_true=False)
    report = refusal("".join(parts), rigorous=True)
    # That a check tests nothing is reported too, but the formula itself must be.
    about_formulas = "\n".join(re.findall(r"(?m)^.*(?:formula|two ways).*$", report))
    assert list(unrefused(parts, about_formulas)) == parts[:1]


@pytest.mark.parametrize("parts", RESULTS)
def test_each_false_result_is_refused(refusal, parts):
    refusal(result(0, parts, is_true=False), rigorous=True)


def test_plain_numbers_need_no_check(convert, refusal):
    convert("\n\n".join(each.printed(is_true=True) for each in PLAIN))
    parts = [f"{each.printed(is_true=False)}\n\n" for each in PLAIN]
    assert list(unrefused(parts, refusal("".join(parts)))) == []


@pytest.mark.parametrize("meaning", ['"x > 0"', '"(0, 1/0)"'])
def test_a_bad_range_does_not_make_a_formula_false(refusal, meaning):
    report = refusal(calling(f"let(x={meaning})") + "$2x > x$")
    assert "cannot be tested" in report
    assert "a range is written like" in report


@pytest.mark.parametrize(
    ("text", "symbols", "advice", "mended"),
    [
        (
            r"\mathbb{E}[X + Y] = 2",
            "X={0: 0.5, 1: 0.5}, Y={1: 0.5, 2: 0.5}",
            r'{r"\mathbb E[X + Y]": …}',
            r'{r"\mathbb E[X + Y]": 2}',
        ),
        (r"\mathbb{E}[X^2] = 1", "X=stats.norm()", "whole term", r'{r"\mathbb{E}[X^2]": 1}'),
        (r"3x = 7 \implies x > 2", "x=1", "left side is true at none", "x=7 / 3"),
        (
            r"\int_0^2 \mathbf{1}[x < a] \, dx = a",
            "a=1",
            "whole integral",
            r'{r"\int_0^2 \mathbf{1}[x < a] \, dx": 1}, a=1',
        ),
    ],
)
def test_the_advice_works_when_followed(convert, refusal, text, symbols, advice, mended):
    assert advice in refusal(calling(f"{SETUP}\nlet({symbols})") + f"${text}$", rigorous=True)
    convert(calling(f"let({mended})") + f"${text}$", rigorous=True)
