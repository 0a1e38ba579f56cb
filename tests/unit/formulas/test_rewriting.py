import pytest

from pacnotes.formulas.tex.rewriting import standard


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        (r"{a \over b}", r"\frac{a}{b}"),
        (r"a + 1 \over {b \over c}", r"\frac{a + 1}{\frac{b}{c}}"),
        (r"e^{1 \over 2}", r"e^{\frac{1}{2}}"),
        (r"\frac{1}{a \over b}", r"\frac{1}{\frac{a}{b}}"),
        (r"\left(a \over b\right)^2", r"\left(\frac{a}{b}\right)^2"),
        (r"{\bf a \over b}", r"\frac{\mathbf{a}}{\mathbf{b}}"),
        (r"{n \choose k}", r"\binom{n}{k}"),
        (r"h \in {\cal H}, x_{\rm max}", r"h \in \mathcal{H}, x_{\mathrm{max}}"),
        (r"\matrix{\bf a&b\cr c}", r"\begin{matrix}\mathbf{a}&b\\ c\end{matrix}"),
        (r"\cases{1&if $x$\cr}", r"\begin{cases}1& \text{if $x$}\\\end{cases}"),
        (r"\begin{array}{c}1\over2\end{array}", r"\begin{array}{c}\frac{1}{2}\end{array}"),
        (r"\mbox{if $a \over b$ \bf or}", r"\text{if $\frac{a}{b}$ \textbf{or}}"),
        (r"\bm x \dotsb \left<y\right>", r"\boldsymbol x \cdots \left\langle y\right\rangle"),
        (r"a \buildrel d \over = b", r"a \overset{d}{=} b"),
        (r"\root n \of x \eqno(2a)", r"\sqrt[n] x \tag{$2a$}"),
        (r"\text{\ensuremath{a} or $\ensuremath{b}$}", r"\text{$a$ or $b$}"),
        ("a\n% b\n+ c % the rest\n", "a\n\n+ c \n"),
        ("{a\n\\over\nb}\n", "\\frac{a\n}{\nb}\n"),
    ],
)
def test_other_spellings_become_standard(tex, expected):
    assert standard(tex) == expected
    assert standard(expected) == expected


@pytest.mark.parametrize(
    "tex",
    [
        r"\frac {a}{b} \overline{x} \text {a  b} \\[2pt] \left. x \right|",
        r"\val{a_b} \const{5%} \unchecked{\over 5% {x}} \label{a:b} \tag*{1} \eqref{x} \ref{y}",
        "p = 5%\n",
        "p = 5 % of all\n",
        "\\val{p}%\n",
        "a % b = c\n",
        "a % comment",
        r"a \over b \over c",
        r"{a \over b",
    ],
)
def test_what_is_standard_or_doubtful_is_untouched(tex):
    assert standard(tex) == tex
