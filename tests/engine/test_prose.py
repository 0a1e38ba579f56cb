import pytest

from tests.engine.snippets import block, lines_of


def test_formulas_become_mathml_that_search_skips(convert):
    inline, display = convert("So $a<b$ and\n\n$$\\frac{1}{2}$$").select("math")
    assert inline.text == "a<b"
    assert display["display"] == "block"
    assert display.mfrac
    assert all(formula.has_attr("data-search-exclude") for formula in (inline, display))


def test_markdown_does_not_reach_into_a_formula(convert):
    page = convert("$a*b*c_1 + d_2$\n\n$$\\begin{aligned} a &lt \\\\ b &= c \\end{aligned}$$")
    assert not page.em
    assert [cell.text for cell in page.select("mtd")] == ["a", "lt", "b", "=c"]


def test_punctuation_stays_with_its_formula(convert):
    page = convert("The $x$-axis, and $y$.")
    assert [part.text for part in page.select(".math")] == ["x-axis,", "y."]


def test_printed_formulas_are_converted(convert):
    assert convert(block("print('$x^2$')")).msup


def test_dollars_can_be_escaped_or_in_code(convert):
    assert convert(r"\$5 and `$6`").text == "$5 and $6"


def test_a_constant_is_shown_as_typed(convert):
    page = convert(r"In \const{1984}, $x = \const{0.5}$")
    assert page.select_one(".const").text == "1984"
    assert page.math.text == "x=0.5"


def test_bars_in_a_table_are_written_as_commands(convert):
    assert convert("| a |\n|--|\n| $\\lvert C \\rvert$ |").td.text == "|C|"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (r"$\varepsilom$", r"cannot read the formula \varepsilom"),
        (r"$\frac{1}{2$", "cannot read the formula"),
        ("$5% + x$", "bare %"),
        ("So $x + 1 is odd.", "not closed: $x + 1 is odd."),
        ("$a$ and\n\n$$x\n\ny", "not closed: $$x"),
        (r"So \alpha is small.", r"\alpha would appear raw"),
        ("| a | b |\n|--|--|\n| P(a|b) | 1 |", "more cells than its table has columns"),
        ("Words.\n| a | b |\n|--|--|\n| 1 | 2 |", "blank line above it"),
        (r"## After \ref{a}", "cannot stand in a heading"),
    ],
)
def test_markup_that_would_be_misread_is_refused(refusal, text, cause):
    message = refusal(f"Before.\n\n{text}")
    assert cause in message
    assert lines_of(message)[0] >= 3
