"""Mathematics as it is typed in LaTeX."""

import json
import re

import pytest

from pacnotes.engine.document.nodes import Reference
from tests.engine.snippets import calling, check, code_cell, lines_of, statement, text_cell


@pytest.mark.parametrize(
    "text",
    [
        "So\n$$p^2$$\nis odd.",
        "So $$ p^2 $$ is odd.",
        "So\n$$\n\np^2\n\n$$\nis odd.",
        "- So\n  $$\n  p^2\n  $$\n- and",
        "> So\n> $$\n> p^2\n> $$",
        r"So \[ p^2 \] is odd.",
        "So\n\\[p^2\\]\nis odd.",
        "So\n\\begin{equation*}\np^2\n\\end{equation*}\nis odd.",
        "<div>$$p^2$$</div>",
    ],
)
def test_a_display_needs_no_blank_lines(convert, text):
    page = convert(text)
    assert [formula.text for formula in page.select(".display > math[display=block]")] == ["p2"]
    assert "$" not in page.text


def test_markdown_does_not_reach_into_a_displays_lines(convert):
    assert convert("$$\na\n- b\n+ c\n=\nd\n$$").math.text == "a−b+c=d"


@pytest.mark.parametrize(
    "text",
    [
        "So $ p^2 $ is.",
        r"So \(p^2\) is.",
        "So $p\n^2$ is.",
        "<details><summary>$p^2$</summary></details>",
        "<div>So $p^2$.</div>",
        "<table><tr><td>$p^2$</td></tr></table>",
        "| a |\n|--|\n| $p^2$ |",
        "## On $p^2$",
        "So[^a].\n\n[^a]: Since $p^2$.",
        "[So $p^2$](https://example.org/$a$)",
        "It costs $5, and $p^2$ more.",
    ],
)
def test_a_formula_is_drawn_wherever_text_can_stand(convert, text):
    assert [formula.text for formula in convert(text).select("span.math > math")] == ["p2"]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("$ p $", "p"),
        ("$2 + x $ so", "2+x"),
        ("$n$th", "n"),
        ("$ ab + cd $", "ab+cd"),
        (r"So \[a+b\] is", "a+b"),
    ],
)
def test_a_short_formula_may_have_spaces(convert, text, shown):
    assert convert(text).math.text == shown


def test_a_bar_in_a_formula_does_not_end_a_cell(convert):
    assert convert("| $|C|$ | b |\n|--|--|\n| $P(a|b)$ | 1 |").td.text == "P(a|b)"


@pytest.mark.parametrize(
    "text",
    [
        "$3-$4",
        "From $5 to $10.",
        "$1,000 or $2.50 or $3m",
        "$5/$6",
        "5$ and 6$",
        "US$ 5 and AU$ 6",
        "The $ sign, and $HOME.",
        "($5) or ($6)",
        "df$x and df$y",
        "$HOME/$USER",
    ],
)
def test_a_dollar_that_is_not_mathematics_stays_a_dollar(convert, text):
    assert convert(text).text == text


@pytest.mark.parametrize(
    "text", ["So $x is odd and $y$ even.", "So $2^n is large.", r"So $\alpha is."]
)
def test_a_forgotten_dollar_is_one_error_at_its_line(refusal, text):
    assert lines_of(refusal(f"Fine $x$.\n{text}\n\nFine $y$.")) == [2]


def test_code_and_escaped_brackets_are_left_alone(convert):
    assert convert("Text \\[sic\\].\n\n    $x$ <\\ref{a}>").text.split() == [
        "Text",
        "[sic].",
        "$x$",
        r"<\ref{a}>",
    ]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (r"50\% of A\&B, Dr.\ Erd\"os", "50% of A&B, Dr. Erdös"),
        ("``One $x$'' and ``two''.", "“One x” and “two”."),
        ("Code ``a''b`` and ``f''`` stays.", "Code a''b and f'' stays."),
        (r"size~$m$, \[see (a)\], y~x", "size\xa0m, [see (a)], y~x"),
        ("<kbd>$</kbd> and <kbd>$</kbd>", "$ and $"),
    ],
)
def test_the_habits_of_latex_in_running_text(convert, text, shown):
    assert convert(text).text == shown


def test_a_typo_in_a_display_is_reported_at_its_own_line(refusal):
    assert lines_of(refusal("$$\na\n+ \\alhpa\n$$")) == [3]


def test_a_heading_is_listed_as_plain_text(site):
    course = site({"index.md": "# On $x^2$\n\n## With $\\frac{1}{\\varepsilon}$\n"}).build()
    assert "With 1/ε" in course.read("index.html")
    assert course.article().h2.math


def test_a_macro_lasts_for_its_page_and_the_sites_for_all(convert, refusal):
    text = (
        "\\newcommand{\\R}{\\mathbb{Q}}\n$\\DeclareMathOperator{\\err}{err}$\n\n"
        "$\\err \\R \\half$\n\n" + calling(r"print(r'$\R$')")
    )
    page = convert(text, macros=r"\newcommand{\half}{1/2}")
    assert [each.text.replace("\u2061", "") for each in page.select("math")] == ["errℚ1/2", "ℚ"]
    assert all(paragraph.text.strip() for paragraph in page.select("p"))
    assert "cannot read" in refusal(r"$\err$")


def test_an_environment_of_text_is_refused_with_advice(refusal):
    assert "/// kind | id" in refusal("\\begin{theorem}\nWords.\n\\end{theorem}")


@pytest.mark.parametrize("before", ["## The theorem\n\n", "## A lemma\n", "See the figure\n\n"])
def test_a_reference_takes_no_word_from_the_heading_or_paragraph_above(render, before):
    html, page = render(before + "\\ref{a} says so.")
    assert [each.word for each in page.all(Reference)] == [""]
    assert before.split()[-1] in html.contents[0].text


def test_a_footnote_needs_its_text(refusal):
    assert refusal("Fine.\nSo[^lost].").startswith("page.md:2: the footnote [^lost] has no text")


def test_the_further_kinds_and_ids_that_are_left_out(convert):
    page = convert(
        statement("proposition | thm:Novikoff")
        + statement("remark")
        + statement("proof")
        + check("thm:Novikoff")
        + statement("example | | A title")
        + statement("algorithm | alg_1")
    )
    labels = [each["data-label"].replace("\xa0", " ") for each in page.select("[data-label]")]
    assert labels == ["Proposition 1", "Remark 2", "Example 3", "Algorithm 4"]
    assert page.find(id="proof-thm:Novikoff")
    assert page.select_one(".example .title").text == "A title"


BIB = r"""
@book{knuth84, author = {Knuth, Donald E.}, title = {The {\TeX}book <b>}, year = 1984,
  publisher = {Addison \& Wesley}}
@article{Erd:59, author = {Erd\H{o}s, P. and A. R{\'e}nyi}, title = {On $G(n, p)$ graphs},
  journal = {Publ. Math.}, volume = 6, pages = {290--297}, year = 1959}
""".replace(r"{\TeX}", "{TeX}")
EQUATIONS = r"""# Perceptron

\begin{equation} a = b \label{eq:a} \end{equation}

\begin{align}
c &= d \nonumber \\
  &= f \label{eq:b} \\
  &= g \tag{A} \label{eq:c}
\end{align}

$$h = k \quad \text{by \eqref{eq:a}}$$

""" + statement("definition | def:x")
SAID = {
    r"\eqref{eq:b}": "(2.2)",
    r"(\ref{eq:c})": "(A)",
    r"Equation~\ref{eq:a}": "Equation 2.1",
    r"Equations~\eqref{eq:a}": "Equations (2.1)",
    r"\ref{def:x}": "Definition 2.1",
    r"Definition \ref{def:x}": "Definition 2.1",
    r"by Def. \ref{def:x}": "by Def. 2.1",
    r"the theorem \ref{def:x} needs": "the theorem Definition 2.1 needs",
    r"\ref{lec:perceptron}": "Lecture 2",
    r"in lectures \ref{lec:first} and \ref{lec:perceptron}": "in lectures 1 and 2",
    r"[lecture \ref{lec:first}](../lectures/09-first.md#1-first)": "lecture 1",
    "[@knuth84, p. 3; @Erd:59]": "(Knuth 1984, p. 3; Erdős and Rényi 1959)",
    r"\citet{knuth84}": "Knuth 1984",
}
COURSE = {
    "lectures/09-first.md": "# First\n",
    "lectures/01-perceptron.md": EQUATIONS,
    "labs/lab.py": text_cell(
        "# Lab\n\n" + "\n\n".join(SAID) + "\n\n" + r"$\def\k{\val{n}} \k$ \val{n}"
    )
    + code_cell("from pacnotes.pages import publish\npublish(n=3)"),
    "more/uses.md": "\n\n".join(SAID),
    "sources.md": "# Sources\n\n<!-- bibliography: own.bib -->\n",
    "own.bib": BIB,
}


@pytest.fixture(scope="module")
def built(site):
    return site(COURSE).build()


def words(element):
    return " ".join(element.text.split())


def test_lectures_and_equations_are_numbered_in_the_order_of_the_navigation(built):
    page = built.article("lectures/01-perceptron")
    assert page.h1["id"] == "2-perceptron"
    assert re.findall(r"\([\d.A]+\)", page.text) == [
        "(2.1)",
        "(2.2)",
        "(A)",
        "(2.1)",
    ]
    assert page.select_one("math a")["href"] == "#eq:a"


@pytest.mark.parametrize("url", ["more/uses", "labs/lab"])
def test_a_reference_says_its_kind_once(built, url):
    paragraphs = [
        each for each in built.article(url).select("article > p") if not each.select("[download]")
    ]
    assert [words(each) for each in paragraphs][: len(SAID)] == list(SAID.values())
    assert all(each.a and not each.select("a a") for each in paragraphs[: len(SAID)])


def test_a_downloaded_lab_holds_only_what_jupyter_can_show(built):
    text = "".join(json.loads(built.read("labs/lab/lab.ipynb"))["cells"][0]["source"])
    assert text.replace("\xa0", " ").split("\n\n")[1:] == [*SAID.values(), r"$\text{3}$ 3"]


def test_the_bibliography_is_made_from_its_file(built):
    page = built.article("sources")
    assert [words(entry) for entry in page.select("dd")] == [
        "Donald E. Knuth. The TeXbook <b>. Addison & Wesley, 1984.",
        "P. Erdős and A. Rényi. On G(n,p) graphs. Publ. Math. 6, 290–297, 1959.",
    ]
    assert [entry["id"] for entry in page.select("dt")] == ["knuth84", "Erd:59"]


def test_every_bad_reference_is_listed_at_once(site, failure):
    wrong = [
        r"\eqref{eq:z}",
        "[@knuth85]",
        r"\ref{lec:gone}",
        r"Lemma \ref{def:x}",
        r"$$x \label{eq:a}$$",
    ]
    pages = {name: text for name, text in COURSE.items() if "lab" not in name}
    report = failure(site(pages | {"more/uses.md": "\n\n".join(wrong)}))
    assert lines_of(report) == [1, 3, 5, 7, 9]
    assert "Did you mean @knuth84?" in report


def test_a_broken_bibliography_names_its_own_line(site, failure):
    pages = {
        "sources.md": COURSE["sources.md"],
        "own.bib": BIB.replace("volume = 6,", "volume = 6"),
    }
    assert "docs/own.bib:5: " in failure(site(pages))


def test_a_lectures_number_may_not_be_typed(site, failure):
    assert "`lecture 7` is typed" in failure(site({"lectures/a.md": "# A\n\nSee lecture 7."}))
