"""Calculus and linear algebra, as textbooks print them. Each formula has a false twin."""

import math
import re
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pacnotes.formulas.checking.book import Book
from pacnotes.formulas.checking.formula import Formula
from pacnotes.formulas.checking.testing import FalseFormula
from pacnotes.formulas.reading.errors import Undecided, Undefined, Unreadable
from pacnotes.formulas.reading.tokens import tokenise

DRAWS = np.random.default_rng(0)
ARRAYS = {name: DRAWS.normal(size=3) for name in "uvwx"}
ARRAYS |= {name: DRAWS.normal(size=(3, 3)) for name in "AB"} | {"I": np.eye(3), "n": 3}


def formula(tex):
    return Formula(tokenise(tex), Book())


def assert_only_true_twin_holds(twins, *terms, **values):
    """`«a¦b»` is `a` in the true formula, and `b` in the false one."""
    true, false = (re.sub("«(.*?)¦(.*?)»", group, twins) for group in (r"\1", r"\2"))
    assert formula(true).holds(*terms, **values)
    with pytest.raises(FalseFormula, match="fails"):
        formula(false).holds(*terms, **values)


@pytest.mark.parametrize(
    "twins",
    [
        r"(u \cdot v)^2 «\le¦=» (u \cdot u)(v \cdot v)",
        r"\lvert \langle u, v \rangle \rvert «\le¦\ge» \|u\| \, \|v\|",
        r"\lVert w + x \rVert^2 = \lVert w \rVert^2 + «2¦3» \, w \cdot x + \lVert x \rVert^2",
        r"\|x\|_\infty \le \|x\|_2 \le \|x\|_1 \le «\sqrt{n}¦1» \|x\|_2",
        r"\|x\|^2_2 = x^\top x = \sum_{i=«1¦2»}^n x_i^2 = \sum_i x_i^2",
        r"\|x\|_\infty = «\max¦\min»_{1 \le i \le n} |x_i|",
        r"(AB)^\top = «B^\top A^\top¦A^\top B^\top»",
        r"(AB)^{-1} = «B^{-1} A^{-1}¦A^{-1} B^{-1}»",
        r"A A^{-1} = «¦2»I",
        r"\det(AB) = \det(A) «¦+» \det(B)",
        r"\operatorname{tr}(A^T A) = \|A\|_F^2 = \sum_{i=1}^n \sum_{j=1}^n A_{«ij¦ii»}^2",
        r"x^\top A x = \sum_{i \le n} \sum_{j \in [n]} A_{i,j} x_i x_«j¦i»",
        r"(Ax)_2 = \sum_j A_{«2,j¦j,2»} x_j",
        r"\det(I + u v^\top) = 1 «+¦-» v^\top u",
        r"\begin{pmatrix} 1 & -2 \\ -3 & 4 \end{pmatrix} (1, 1) = (-1, «1¦2»)",
        r"\det \begin{bmatrix} n & 1 \\ 2 & n \end{bmatrix} = n^2 «-¦+» 2",
        r"\mathbf{u} - «¦2»\mathbf{u} = \mathbf{0}",
        r"\nabla_x (x^\top A x) = «(A + A^\top)¦2A» x",
        r"\nabla_w \|w\| = w/\|w\|«¦^2»",
        r"\frac{\partial}{\partial x_2} \|x\|^2 = 2x_«2¦1»",
    ],
)
def test_linear_algebra(twins):
    assert_only_true_twin_holds(twins, **ARRAYS)


@pytest.mark.parametrize(
    "twins",
    [
        r"\frac{d}{dx} x^3 = «3¦»x^2",
        r"\frac{\mathrm{d}}{\mathrm{d}x} (x \ln x) = \ln x + «1¦1 + 10^{-40}»",
        r"\frac{d^2}{dx^2} \sin x = «-¦»\sin x",
        r"\frac{\partial^2}{\partial x \partial y} e^{xy} = («1 + ¦»xy) e^{xy}",
        r"\frac{df}{dx} = f'(x) = «2¦3»x, f''(x) = 2",
        r"\nabla g(x, y) = (2xy, «x^2¦y^2»)",
        r"\nabla^2 g(x, y) = \begin{pmatrix} 2y & 2x \\ 2x & «0¦1» \end{pmatrix}",
        r"\int_0^x t^2 \, dt = x^3/«3¦2»",
        r"\int_1^x \frac{1}{t} \, \mathrm{d}t = \ln x«¦ + 10^{-20}»",
        r"\int_0^{2\pi} \sin t \, dt = «0¦10^{-9}»",
        r"\int_{-1}^2 |t| \, dt = «5¦3»/2",
        r"\int_0^1 t^{-1/2} \, dt = «2¦1»",
        r"\int_0^\infty t e^{-xt} \, dt = 1/x«^2¦»",
        r"\int_{-\infty}^\infty e^{-(t - 30)^2/2} \, dt = «\sqrt{2\pi}¦0»",
        r"\frac{d}{dx} \int_0^x e^{-t^2} dt = e^{-«¦2»x^2}",
        r"\sum_{k=1}^\infty \frac{1}{k^2} = «\pi^2/6¦1.644934066848226»",
        r"\sum_{k=0}^\infty \frac{x^k}{k!} = e^{«¦-»x}",
        r"\sum_{k \ge 1} \frac{(-1)^{k+1}}{k} = \ln «2¦3»",
        r"\sum_{k=1}^\infty \frac{1}{k(k+1)} «=¦<» 1",
        r"\sum_{k=«0¦1»}^\infty 0.99999^k = 10^5",
        r"\sum_{k=0}^\infty \frac{300^k e^{-300}}{k!} = «1¦0»",
        r"\sum_{k=1}^\infty 1/k «=¦<» \infty",
        r"\sum_{k=0}^\infty 2^k «>¦=» -1",
        r"\sum_{i \in S} i = «7¦8», \max_{i \in S} i = 4",
    ],
)
def test_calculus(twins):
    definitions = ["f(t) = t^2", "g(a, b) = a^2 b"]
    assert_only_true_twin_holds(twins, given=definitions, x=[0.5, 3], y=2, S=[1, 2, 4])


@pytest.mark.parametrize(
    "tex",
    [
        r"\sum_{k=0}^\infty (-1)^k = 1/2",
        r"\sum_{k=0}^\infty (-2)^k = 1/3",
        r"\sum_{k=2}^\infty \frac{1}{k \ln k} \le 100",
        r"\sum_{k=1}^\infty \frac{\mathbf{1}[k < 10^6]}{k^2} = \pi^2/6",
        r"\int_0^1 \frac{1}{t} \, dt \le 1000",
        r"\int_{-1}^1 t^{-2} \, dt = -2",
        r"\sum_{k=0}^\infty \frac{(-100)^k}{k!} = 0",
        r"\int_{-\infty}^\infty t \, dt = 0",
        r"\int_0^\infty \cos t \, dt = 0",
    ],
)
def test_what_diverges_or_cannot_be_followed_never_passes(tex):
    with suppress(Undecided):
        assert not formula(tex)()


def test_a_python_function_is_differentiated():
    assert_only_true_twin_holds(r"f'(x) = «¦-»\cos x", f=math.sin, x=[0, 1, 2.5])
    squared = {"f": lambda w: w @ w, "w": ARRAYS["w"]}
    assert_only_true_twin_holds(r"\nabla f(w) = «2¦2.000001»w", **squared)
    with pytest.raises(Undecided):
        formula("f'(0)")(f=abs)


STEPS = [
    r"f_t(w_t) - f_t(u) «\le¦\ge» \langle \nabla f_t(w_t), w_t - u \rangle",
    r"\|w_{t+1} - u\|^2 = \|w_t - u\|^2 - «2¦»\eta \langle g_t, w_t - u \rangle"
    r" + \eta^2 \|g_t\|^2",
    r"g_t^\top (w_t - u) = \frac{\|w_t - u\|^2 - \|w_{t+1} - u\|^2}{2\eta}"
    r" + \frac{\eta}{«2¦4»} \|g_t\|^2",
    r"\sum_{t=1}^T \bigl(\|w_t - u\|^2 - \|w_{t+1} - u\|^2\bigr)"
    r" = \|w_1 - u\|^2 - \|w_{«T+1¦T»} - u\|^2",
    r"\sum_{t=1}^T \bigl(f_t(w_t) - f_t(u)\bigr) «\le¦\ge» \frac{\|w_1 - u\|^2}{2\eta}"
    r" + \frac{\eta}{2} \sum_{t=1}^T \|g_t\|^2"
    r" \le \frac{\|u\|^2}{2\eta} + \frac{\eta T}{2} \max_{t \le T} \|g_t\|^2",
]
POINTS = DRAWS.normal(size=(6, 3))
ROUNDS = {"t": range(1, 7), "T": 6, "u": ARRAYS["u"]}


@pytest.mark.parametrize("step", STEPS)
def test_the_regret_of_gradient_descent_from_its_printed_definitions(step):
    definitions = [
        r"f_t(w) = \ln(1 + e^{-w \cdot x_t})",
        r"g_t = \nabla f_t(w_t)",
        r"w_{t+1} = w_t - \eta g_t",
    ]
    start = {"w_1": np.zeros(3), "x": POINTS, "eta": [0.1, 0.5]}
    assert_only_true_twin_holds(step, given=definitions, **start, **ROUNDS)


@pytest.mark.parametrize("step", [*STEPS, r"w_{t+1} = w_t «-¦+» \eta \nabla f_t(w_t)"])
def test_the_regret_of_gradient_descent_on_a_run(step):
    iterates, gradients = [np.zeros(3)], []
    for point in POINTS:
        gradients.append(2 * (iterates[-1] - point))
        iterates.append(iterates[-1] - 0.1 * gradients[-1])
    run = {"w": iterates, "g": gradients, "f": lambda t, w: np.sum((w - POINTS[t - 1]) ** 2)}
    assert_only_true_twin_holds(step, eta=0.1, **run, **ROUNDS)


def test_the_course_s_own_notation():
    update = r"\lVert w' \rVert^2 = \lVert w \rVert^2 + «2¦»y \, w \cdot x + \lVert x \rVert^2"
    assert_only_true_twin_holds(update, given="w' = w + yx", y=(-1, 1), w=[1, 2], x=[3, -1])
    walk = r"\lVert s \rVert^2 = \sum_{i=1}^m \sum_{j=1}^m \sigma_i \sigma_«j¦i» (x_i \cdot x_j)"
    signs = {"sigma": [1, -1, -1, 1, 1, -1], "x": POINTS, "m": 6}
    assert_only_true_twin_holds(walk, given=r"s = \sum_i \sigma_i x_i", **signs)


def test_an_equation_between_arrays_is_one_between_vectors():
    w, g = ARRAYS["w"], ARRAYS["u"]
    step = {"w_{t+1}": w - g / 10}
    assert_only_true_twin_holds(r"w_{t+1} = w_t «-¦+» \eta g_t", step, w_t=w, g_t=g, eta=0.1)


def test_a_squared_norm_has_a_gradient_at_zero():
    assert_only_true_twin_holds(r"\nabla_w \|w\|^2 «=¦\ne» 0", w=np.zeros(2))


def test_arrays_that_only_a_function_sees_are_taken_whole_as_advised():
    convex, u, v = formula(r"f((u + v)/2) \le (f(u) + f(v))/2"), ARRAYS["u"], ARRAYS["v"]
    with pytest.raises(Unreadable, match='"u": lambda: u'):
        convex.holds(f=lambda w: w @ w, u=u, v=v)
    assert convex.holds({"u": lambda: u, "v": lambda: v}, f=lambda w: w @ w)


def test_a_list_of_numbers_beside_vectors_is_still_tried_one_by_one():
    scaled = r"\|a u\| = «|a|¦a» \, \|u\|"
    assert_only_true_twin_holds(scaled, a=[1, 2, -3], u=[1, 2, 2])
    assert_only_true_twin_holds(r"m \cdot (m + 1) \le «12¦11»", m=[1, 2, 3])


@pytest.mark.parametrize(
    ("tex", "refused", "advice", "followed"),
    [
        (r"\sum_{i \le 2} 2^i = 7", {}, r'{r"\sum_i": range(5)}', {r"\sum_i": range(5)}),
        (r"\nabla f(x) = 2", {"x": 1}, r'{r"\nabla f(x)": …}', {r"\nabla f(x)": 2}),
        (r"\|A\| \ge 1", {"A": np.eye(2)}, "bind the whole term", {r"\|A\|": 1}),
        (r"w_0 = 1", {"w": [1, 2]}, "function of the subscript", {"w_0": 1}),
        (r"\int_0^1 f(t) dt = 1", {"f": abs}, "bind the whole term", {r"\int_0^1 f(t) dt": 1}),
        (r"\int f = 1", {}, "Bind each term", {r"\int f": 1}),
        (r"\frac{dy}{dx} = 1", {"x": 1, "y": 1}, "whole derivative", {r"\frac{dy}{dx}": 1}),
    ],
)
def test_advice_works_when_it_is_followed(tex, refused, advice, followed):
    with pytest.raises((Unreadable, FalseFormula)) as caught:
        formula(tex).holds(**refused)
    assert advice in str(caught.value)
    assert formula(tex).holds(followed, **refused)


PIECES = r"""u v A x n f f(u) f(n) g_n(u) w_n w_{n+1} A_{12} u_1 _n S + - / = < \in \cdot ^2
^{-1} ^T
^\top \|u\| \|A\|_1 \| ( ) , | \det \nabla \nabla_u \frac{d}{dn} \frac{d}{du} \sum_i \ln \approx 0 2
\max_{i\in{S}} \sum_{i\in{u}} \{u,n\} (u,n) \langle \rangle \infty ! f'(n) \mathbb{E}[u] [0,n]"""


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=6).map(" ".join))
def test_no_mixture_of_kinds_raises_a_python_error(tex):
    values = ARRAYS | {"n": 2, "w": POINTS, "S": {1, 2}, "f": np.sum, "g": lambda n, u: n * u}
    with suppress(Unreadable, Undefined):
        formula(tex)(**values)
    with suppress(Unreadable, FalseFormula):
        formula(tex).holds(**values)
