"""A bound is printed on the side that keeps its claim true."""

import pytest

from pacnotes.engine.document import rounding
from pacnotes.engine.document.fstrings import unsafe_bounds
from tests.engine.snippets import calling, lines_of, statement

THIRDS = calling("publish(a=1 / 3, b=2 / 3, text=percent(1 / 3))")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (r"It is \val{a}.", "0.333"),
        (r"It is at most \val{a}.", "0.334"),
        ("It is at\nmost **\\val{a:%}**.", "33.4%"),
        (r"It *never* exceeds \val{a:.1f}.", "0.4"),
        (r"It is not below \val{b:.0%}.", "66%"),
        (r"It is at least $\val{b}$.", "0.666"),
        (r"So $R \le \val{a}$.", "0.334"),
        (r"The bound is \val{a:% up}.", "33.4%"),
        (r"It is at most \val{a:up}.", "0.334"),
    ],
)
def test_a_value_is_rounded_as_its_words_ask(convert, text, shown):
    assert shown in convert(THIRDS + text).text


@pytest.mark.parametrize(
    ("formula", "directed"),
    [
        (r"\val{a} < x \leq \val{b:%}.", r"\val{a:down} < x \leq \val{b:% up}."),
        (r"x \ge \val{a}\%, \quad y > \val{a}", r"x \ge \val{a:down}\%, \quad y > \val{a:down}"),
        (r"x &= y \\ &\le \val{a}", r"x &= y \\ &\le \val{a:up}"),
        (r"\val{a} \ge x", r"\val{a:up} \ge x"),
    ],
)
def test_a_whole_side_of_an_inequality_is_rounded_outward(formula, directed):
    assert rounding.in_formula(formula, "") == directed


@pytest.mark.parametrize(
    "formula",
    [
        r"x \le 1 - \val{a}",
        r"x \le \val{a} \le y",
        r"x \approx \val{a} < y",
        r"\val{a} < \val{b}",
        r"\val{a} \le 1",
        r"\Pr[x > \val{a}]",
        r"\val{a} / m",
    ],
)
def test_any_other_value_in_a_formula_is_left_alone(formula):
    assert rounding.in_formula(formula, "at most ") == formula


def test_a_check_reads_the_number_that_is_printed(convert):
    claim = statement("theorem | a", r"So $x \le \val{a}$.") + statement("proof")
    code = "assert float(statement('x').right()) == 0.334\nprint('It is.')"
    assert "0.334" in convert(THIRDS + claim + statement("check", calling(code))).text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (r"It is at most \val{a:down}.", "is rounded down, which `at most` could make false"),
        (r"So $x \ge \val{a:% up}$.", r"is rounded up, which `\ge` could make false"),
        (r"It is at most \val{text}.", "'33.3%' is already text"),
    ],
)
def test_the_unsafe_direction_is_refused(refusal, text, cause):
    assert cause in refusal(THIRDS + text)


@pytest.mark.parametrize(
    ("field", "remedy"),
    [
        ("at most {x:.1%}", "written(x, '.1% up')"),
        ("at least {percent(x)}", "percent(x, 'down')"),
        ("below **{percent(x, 'down')}**", "percent(x, 'up')"),
        ("at most {written(x, '.2f')}", "written(x, '.2f up')"),
    ],
)
def test_an_f_string_is_told_how_to_round_and_the_advice_works(field, remedy):
    ((_, message),) = unsafe_bounds(f'print(f"{field}")')
    assert remedy in message
    words = field.partition("{")[0]
    assert not unsafe_bounds(f'print(f"{words}{{{remedy}}}")')


@pytest.mark.parametrize("field", ["at most {m:,}", "is {x:.1%}", "at most {percent(x, way)}"])
def test_an_f_string_that_shows_no_fault_passes(field):
    assert not unsafe_bounds(f'print(f"{field}")')


def test_only_a_rigorous_page_has_its_f_strings_read(convert, refusal):
    text = calling('print(f"at most {1 / 3:.2f}")')
    assert lines_of(refusal(text, rigorous=True)) == [3]
    assert "0.33" in convert(text).text
