import pytest

from pacnotes.formulas.tex.macros import DEFINITION_START, Macros, definition_end


@pytest.mark.parametrize(
    ("definitions", "use", "expected"),
    [
        (r"\newcommand{\R}{\mathbb{R}}", r"\R^d \Rightarrow", r"\mathbb{R}^d \Rightarrow"),
        (r"\renewcommand*\P{\Pr}", r"\P[A]", r"\Pr[A]"),
        (r"\newcommand{\ip}[2]{\langle#1,#2\rangle}", r"\ip w{x_1}y", r"\langle w,x_1\rangle y"),
        (r"\newcommand{\n}[2][2]{|#2|_#1}", r"\n{x}\n[1]{y}", "|x|_2|y|_1"),
        (r"\newcommand{\n}[1][]{E_{#1}}", r"\n+\n[{[a]}]", "E_{}+E_{{[a]}}"),
        (r"\def\f#1#2{#2#1}", r"\f a\beta", r"\beta a"),
        (r"\def\1{\mathbf 1}", r"\1", r"\mathbf 1"),
        (r"\DeclareMathOperator{\sgn}{sgn}", r"\sgn", r"\operatorname{sgn}"),
        (r"\DeclareMathOperator*\am{arg\,min}", r"\am", r"\operatorname*{arg\,min}"),
        (r"\def\a{1}\providecommand{\a}{2}\providecommand{\b}{3}", r"\a\b", "13"),
        (r"\def\a{\b}\def\b{c}", r"\le\a", r"\le c"),
        (r"\def\a{b}", r"x\\a", r"x\\a"),
        (r"\newcommand{\v}[1]{\val{#1}\#}", r"\v{m}", r"\val{m}\#"),
        (r"\def\n{12}", r"\const{\n} \label{eq:\n}", r"\const{12} \label{eq:12}"),
        (r"\renewcommand{\eqref}[1]{[\ref{#1}]}", r"\eqref{a}", r"[\ref{a}]"),
        (r"\def\sq#1{{#1}^2}", r"\sq\val{m}", r"{\val{m}}^2"),
        (r"\def\rows#1{a\\#1}", r"\rows b", r"a\\b"),
        (r"\def\a{b}", "x % the note\n+ y", "x \n+ y"),
        ("% \\def\\b{no}\n\\def\\a{% {\n 1} % one\n\\def\\c{2}% two", r"\a\b\c", r" 1\b2"),
    ],
)
def test_a_definition_leaves_nothing_and_lasts(definitions, use, expected):
    macros = Macros()
    assert not macros.expand(definitions).strip()
    assert macros.expand(use) == expected


def test_lines_stay_where_they_were():
    expanded = Macros().expand("\\newcommand{\\f}[1]{\n#1\n#1}\n\\f\n{a\nb}\nz")
    assert expanded.split("\n").index("z") == 6


@pytest.mark.parametrize(
    ("tex", "message"),
    [
        (r"\def\a{\a}\a", "without end"),
        (r"\def\a#1{\a{#1#1}}\a x", "without end"),
        (r"\def\a{\a\a}\a", "without end"),
        (r"\def\a#1{#1}{\a}", r"argument of \\a is missing"),
        (r"\newcommand{\a}{#1}", "declares 0"),
        (r"\newcommand{\a}{x", "closing }"),
        (r"\newcommand{\a}", "lacks its body"),
        (r"\newcommand{a}{x}", "needs a name"),
        (r"\def\a#1,#2{x}", "can take only"),
        (r"\def\val{x}", "cannot be redefined"),
    ],
)
def test_refusals(tex, message):
    with pytest.raises(ValueError, match=message):
        Macros().expand(tex)


def test_a_definition_is_found_in_prose():
    text = r"By \default, \newcommand{\a}[1][x]{{#1}\}} and {more}"
    start = DEFINITION_START.search(text).start()
    assert text[start : definition_end(text, start)] == r"\newcommand{\a}[1][x]{{#1}\}}"
