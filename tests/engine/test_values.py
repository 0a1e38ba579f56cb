import pytest

from tests.engine.snippets import calling, statement

AWKWARD = [
    "<b>bold</b> & <script>x</script>",
    "*a* _b_ `c` [d](e.md) &amp;",
    "$5 or $x$",
    r"\val{n} \ref{a} \const{1} \\",
    "a | b",
    "a\n\n# b\n\n- c",
    '"it\'s" -- so... {: .wide }',
    "/// check | a",
    "<!-- index of results -->",
    "```",
]


def test_a_value_can_be_used_above_and_below_its_block(convert):
    page = convert("Above \\val{m}.\n\n" + calling("publish(m=906)") + r"Below \val{m}.")
    assert [p.text for p in page.select("p")] == ["Above 906.", "Below 906."]


@pytest.mark.parametrize(
    "text",
    [
        r"**\val{m}**",
        r"[\val{m}](#top)",
        "| a |\n|--|\n| \\val{m} |",
        '!!! note "\\val{m}"\n    Words.',
        "<div markdown>\n\\val{m}\n</div>",
        r"<div>\val{m}</div>",
        statement(r"definition | a | \val{m}"),
        calling(r"print(r'\val{m}')"),
    ],
)
def test_a_value_can_stand_anywhere_in_prose(convert, text):
    assert convert(calling("publish(m=906)") + text).select_one(".val").text == "906"


def test_a_value_in_math_is_one_unit(convert):
    page = convert(r"$2^\val{m} \ge \val{p:%}$" + "\n\n" + calling("publish(m=2120, p=0.5)"))
    assert [part.text for part in page.msup.children] == ["2", "2,120"]
    assert page.math.text.endswith("50%")


def test_code_and_escaped_commands_are_left_alone(convert):
    assert convert(r"`\val{m}` and \\val{m}").text == r"\val{m} and \val{m}"


@pytest.mark.parametrize(
    ("value", "use", "expected"),
    [
        ("2120", "x", "2,120"),
        ("-3", "x", "−3"),
        ("3**50", "x", "717,897,987,691,852,588,770,249"),
        ("np.int64(7)", "x", "7"),
        ("0.04463", "x", "0.0446"),
        ("np.float32(0.25)", "x", "0.25"),
        ("Fraction(1, 3)", "x", "0.333"),
        ("0.04463", "x:%", "4.46%"),
        ("0.04463", "x:.2f", "0.04"),
        ("-0.5", "x:.2f", "−0.50"),
        ("Fraction(1, 3)", "x:.1%", "33.3%"),
        ("Rate(446, 1000)", "x", "44.6% (95% interval 41.4% to 47.8%; 1,000 trials)"),
        ("Rate(446, 1000)", "x.trials", "1,000"),
        ("Rate(446, 1000)", "x.value:%", "44.6%"),
    ],
)
def test_formats(convert, value, use, expected):
    imports = "import numpy as np\nfrom fractions import Fraction\nfrom pacnotes import Rate\n"
    page = convert(calling(f"{imports}publish(x={value})") + rf"\val{{{use}}}")
    assert page.p.text == expected


def test_a_name_is_published_once(refusal):
    message = refusal(calling("publish(m=1)") * 2)
    assert message.startswith("page.md:8:")
    assert "'m' is already published" in message


def test_a_value_does_not_follow_its_variable(convert):
    assert convert(calling("m = 1\npublish(m=m)\nm = 2") + r"\val{m}").p.text == "1"


def test_a_value_belongs_to_its_page(convert, refusal):
    convert(calling("publish(m=1)"))
    assert "no block on this page publishes" in refusal(r"\val{m}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (r"\val{epsilom}", "Did you mean epsilon?"),
        (r"$\val{delta}$", r"\val{delta}: no block"),
        (r"\val{}", "no block"),
        (r"\val{epsilon.low}", "no attribute 'low'"),
        (r"\val{epsilon:d}", "format code 'd'"),
        (r"\val{word:%}", "only a number"),
        (r"\val{word.upper}", "no attribute 'upper'"),
        (r"\val{huge:.2f}", "too large"),
        (r"\val {epsilon}", r"Write \val{name}"),
        (r"\val(epsilon)", r"Write \val{name}"),
        (r"\val{epsilon", r"Write \val{name}"),
        (r"\Val{epsilon}", r"Write \val{name}"),
        ("/val{epsilon}", r"Write \val{name}"),
        ("$x = val{epsilon}$", "lacks its backslash"),
    ],
)
def test_a_mistyped_use_is_refused(refusal, text, cause):
    assert cause in refusal(calling("publish(epsilon=0.1, word='a', huge=10**400)") + text)


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("float('nan')", "finite"),
        ("np.inf", "finite"),
        ("Fraction(1, 10**400)", "too small"),
        ("None", "must be a number"),
        ("True", "must be a number"),
        ("np.array([1.0])", "must be a number"),
    ],
)
def test_what_cannot_be_shown_cannot_be_published(refusal, value, cause):
    imports = "import numpy as np\nfrom fractions import Fraction\n"
    message = refusal(calling(f"{imports}publish(x={value})"))
    assert "cannot publish 'x'" in message
    assert cause in message


@pytest.mark.parametrize("text", AWKWARD)
def test_a_published_string_stays_text(convert, text):
    uses = "\\val{s} $\\val{s}$\n\n" + calling(r"print(r'\val{s}')")
    page = convert(calling(f"publish(n=1, s={text!r})") + uses)
    assert [list(part.children) for part in page.select(".val, mtext")] == [[text]] * 3


@pytest.mark.parametrize("text", AWKWARD)
def test_a_table_cell_stays_text(convert, text):
    page = convert(calling(f"publish(n=1)\ntable(['a', 'b'], [[{text!r}, 1]])"))
    assert [list(cell.children) for cell in page.select("td")] == [[" ".join(text.split())], ["1"]]
