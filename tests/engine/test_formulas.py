"""The formula that is printed is the formula that is tested."""

import re

import pytest
from bs4 import BeautifulSoup
from markdown import Markdown

from pacnotes.engine.misprints import plant
from pacnotes.engine.run import process
from pacnotes.formulas.drawing.mathml import mathml
from tests.engine.reading import page_of
from tests.engine.snippets import block, calling, lines_of, statement

CHECK = """size = statement("m")
chain = proof("(1")
assert chain.holds(given=size, epsilon="(0, 1)", delta="(0, 1)", m="1, 2, ...")
assert size.iff(chain[1:], epsilon="(0, 1)", delta="(0, 1)", m="1, 2, ...")
print("Each step holds.")"""
PAGE = (
    statement("theorem | a", r"Take $m \ge \ln(1/\delta)/\varepsilon$.")
    + statement(
        "proof | a",
        "$$\n\\begin{aligned}\n(1 - \\varepsilon)^m &\\le e^{-\\varepsilon m} \\\\\n"
        "&\\le \\delta\n\\end{aligned}\n$$",
    )
    + statement("check | a", calling(CHECK))
)


def test_a_page_whose_formulas_are_read_says_so(convert):
    status = convert(PAGE, rigorous=True).select_one(".status").text
    assert status == "proved here · checked numerically, as printed"


def test_a_wrong_constant_fails_at_the_line_of_its_step(refusal):
    message = refusal(PAGE.replace(r"&\le \delta", r"&\le \delta/2"))
    assert "page.md:9: false formula: step 2 of 2, " in message
    assert "fails at epsilon = " in message
    assert "called from line 19" in message


def test_formulas_fetched_together_are_each_read_and_each_fail_at_their_line(convert, refusal):
    page = PAGE.replace("$$\n///", "$$\nAlso\n$m + 1 > m$.\n///")
    page = page.replace("assert chain.holds", 'assert proof("(1", "m +").holds')
    assert convert(page, rigorous=True).select_one(".status").text.endswith(", as printed")
    assert "page.md:13: false formula: $m + 1 < m$" in refusal(page.replace("1 > m", "1 < m"))


def test_a_comparison_that_is_never_evaluated_is_refused(refusal):
    assert "always true" in refusal(PAGE.replace("print(", "assert size.right <= 0\nprint("))


def test_a_combined_formula_fails_at_its_printed_part(refusal):
    claim = "assert (1 - size.right >= 0).holds(epsilon=0.1, delta=0.1)\nprint("
    assert "page.md:2: false formula" in refusal(PAGE.replace("print(", claim))


def test_a_formula_that_no_check_reads_is_an_error_only_on_a_rigorous_page(convert, refusal):
    page = PAGE.replace("Take", "With $k = 4$, take").replace("$$\n///", "$$\nSo $2k = 8$.\n///")
    assert "partly as printed" in convert(page).select_one(".status").text
    message = refusal(page, rigorous=True)
    assert lines_of(message) == [2, 12]
    assert "no check reads the formula 2k = 8" in message


def test_a_check_that_reads_nothing_is_not_said_to(convert):
    page = PAGE.replace(CHECK, "statement('m')\nassert 2 > 1\nprint('Fine.')")
    assert "but not as printed" in convert(page).select_one(".status").text


def test_a_formula_that_was_only_found_false_is_not_confirmed(refusal):
    code = "seen = [statement('m')(m=1, epsilon=0.1, delta=0.1)]\nassert len(seen) == 1\nprint(1)"
    assert "page.md:2: no check reads" in refusal(PAGE.replace(CHECK, code), rigorous=True)


def test_a_formula_may_be_marked_with_a_reason(convert, refusal):
    page = PAGE.replace("$$\n///", "$$\nSo $1 + 1 = 0 \\unchecked{modulo two}$.\n///")
    assert convert(page, rigorous=True).select("#proof-a math")[-1].text == "1+1=0"
    assert "needs a reason" in refusal(page.replace("modulo two", " "))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("statement('n')", r"$m \ge \ln(1/\delta)/\varepsilon$"),
        ("statement('m', nth=2)", "no such formula"),
        ("statement('m', 'm', nth=1)", "fetch that one alone"),
        ("statement('m', 2)", "in a string"),
        ("solution('m')", "It has none"),
        ("prose('x')", "2 formulas in the prose start with x"),
        ("prose('y')", "before it is fetched"),
    ],
)
def test_a_formula_that_is_not_found_lists_those_that_are(refusal, call, cause):
    page = PAGE.replace(CHECK, f"{call}\npublish(n=1)") + r"$x < 1$, $x + 1$, $y = \val{n}$"
    assert cause in refusal(page)


def test_a_check_reads_formulas_through_macros_and_plain_tex(convert):
    text = (
        "$\\newcommand{\\half}[1]{{#1 \\over 2}}$\n\n"
        "\\begin{align}\ny &= \\half{x} \\label{eq:y} \\cr &< x\n\\end{align}\n\n"
    )
    assert (
        convert(text + calling("print(prose('y')[1](x=3))")).select(".block")[0].text.strip()
        == "3/2"
    )


def test_a_relation_between_numbers_is_tested_as_printed_with_no_code(refusal, convert):
    values = calling("from math import log\npublish(a=4 / 0.03, b=4 / 0.03 * log(40_000))")
    assert lines_of(refusal(values + r"$\val{a} \ln 40{,}000 \approx \val{b:,.1f}$")) == [7]
    assert convert(values + r"$\frac{4}{0.03} \ln 40{,}000 \approx \val{b:,.1f}$").math


@pytest.mark.parametrize(
    ("tex", "shown"),
    [
        (r"1/\val{p}", "1/(4.5 × 10⁻⁶)"),
        (r"\val{p}^2", "(4.5 × 10⁻⁶)2"),
        (r"\ln \val{p}", "ln(4.5 × 10⁻⁶)"),
        (r"x - \val{n}", "x−(−3)"),
        (r"\val{n}^2", "(−3)2"),
        (r"2\val{k}", "2(4)"),
        (r"\val{k}\val{k}", "4(4)"),
        (r"x = \val{p}", "x=4.5 × 10⁻⁶"),
        (r"\frac{1}{\val{p}}", "14.5 × 10⁻⁶"),
        (r"x = \val{n}", "x=−3"),
        (r"1/\val{k}", "1/4"),
        (r"\log_2 \val{k}", "log24"),
    ],
)
def test_a_value_is_bracketed_where_it_would_become_another_number(tex, shown):
    values = {"p": "4.5 × 10⁻⁶", "n": "−3", "k": "4"}
    drawn = mathml(tex, values.get, display=False, reference=None)
    assert BeautifulSoup(drawn, "html.parser").text.replace("\u2061", "") == shown


@pytest.mark.parametrize(
    "code",
    [
        "assert np.all(x > 9 for x in [1, 2])",
        "ok = np.any(map(bool, [0]))",
        "assert np.all({False})",
        "ok = [False, False]\nassert ok",
        "assert {'a': False}",
        "assert [False] and 2 > 1",
        "assert all([[False]])",
        "assert all({'a': False})",
        "assert all(x > 9 for x in [])",
        "assert (np.array([]) > 9).all()",
        "assert True",
        "ok = all((y > 9 for y in r) for r in [[1]])",
        "m = 3\nok = m == 1 or 2",
        "assert all(~(y > 1) for y in [3])",
        "assert np.all([(y > 9 for y in [1])])",
        "assert not any(x > 9 for x in [])",
        "assert 0 <= len([])",
        "assert bool([False])",
        "assert f'{1} is wrong'",
        "m = 3\nassert m == 4 or 5",
        "m = 3\nassert m == m",
        "m = 3\nassert np.isclose(m, m)",
        "m = 3\nassert m > 4 or m <= 4",
        "assert len([]) >= 0",
        "assert ~(2 > 1)",
        "assert Rate(1, 2)",
        "assert object()",
    ],
)
def test_an_assert_that_would_hold_whatever_the_facts_is_refused(refusal, code):
    message = refusal(block(f"import numpy as np\nfrom pacnotes import Rate\n{code}"))
    assert "false claim" not in message
    assert lines_of(message)[-1] == 4 + code.count("\n")


def test_asserts_that_could_fail_pass(convert):
    lines = [
        "re.search('a', 'a')",
        "np.all([True])",
        "not any([0])",
        "np.all(a=[True])",
        "not []",
        "np.ones(2).all()",
    ]
    code = "import re, numpy as np\n" + "".join(f"assert {line}\n" for line in lines)
    assert convert(block(f"{code}print(all([]))")).text.strip() == "True"


def test_a_check_with_too_few_trials_is_asked_for_more(refusal):
    code = "from pacnotes import Rate\nassert Rate(1, 50).could_be(0.02)\nprint('Fine.')"
    assert "trials" in refusal(PAGE.replace(CHECK, code))


@pytest.mark.parametrize(
    ("prose", "typed"),
    [
        ("It errs 0.07 of the time.", "0.07"),
        ("It fails 2% of the time.", "2%"),
        (r"So $p = 5\,\%$.", r"5\,\%"),
        ("About 7 per cent.", "7 per cent"),
        ("Take 906 days.", "906"),
        ("Take $m = 30$.", "30"),
        ("Take 2,001 days.", "2,001"),
        ("Take $2{,}001$ days.", "2{,}001"),
        ("A chance of $10^{-6}$.", "10^{-6}"),
        ("In 1984.", "1984"),
        ("/// definition | a-99 | Only 392 examples\nWords.\n///", "392"),
        ("[906 days](07-exact.md)", "906"),
        ("```python\nx = 1\n```\n\n0.5\n\n```python\ny = 2\n```", "0.5"),
    ],
)
def test_a_typed_result_stops_a_rigorous_page(refusal, convert, prose, typed):
    assert re.findall("the number (.*) is typed", refusal(prose, rigorous=True)) == [typed]
    assert convert(prose).text


def test_values_constants_code_and_small_numbers_are_not_typed_results(convert):
    prose = r"In \const{1984}, \val{m:.2f} of $4/\varepsilon$ `0.5` [day 12](b.md#v-1984)."
    assert convert(f"{prose}\n\n{calling('publish(m=906)')}", rigorous=True).text


def test_planted_misprints_meet_the_fates_that_typed_ones_do(render, tmp_path):
    loose = PAGE.replace("$$\n///", "$$\nAlso $x \\le x + 2$.\n///")
    loose = loose.replace("print(", "assert proof('x').holds(x='[0, 1]')\nprint(")
    planted = plant(page_of(loose, tmp_path), Markdown(extensions=["pacnotes"]), process.run)
    assert [each.misprint.wrong for each in planted if not each.caught] == ["3", "1"]
    assert len(planted) == 10
    for each in planted:
        change = each.misprint
        right = (
            change.tex[: change.offset]
            + change.right
            + change.tex[change.offset :]
            .removeprefix(change.wrong)
            .removeprefix(" " * (change.right[0] == "\\"))
        )
        assert right in loose
        assert bool(render(loose.replace(right, change.tex))[1].problems) == each.caught


def test_the_command_lists_the_survivors_and_fails_on_one_in_a_statement(site):
    done = site({"index.md": PAGE.replace("Take", "With $k > 4$, take")}).run(
        "pacnotes", "misprints"
    )
    assert done.returncode == 1
    assert done.stdout.splitlines() == [
        "docs/index.md:2: < for > survives: k < 4",
        "docs/index.md:2: 5 for 4 survives: k > 5",
        "docs/index.md:2: 3 for 4 survives: k > 3",
        "In statements, 3 of 6 misprints are caught.",
        "In proofs and solutions, 4 of 4 misprints are caught.",
        "In the rest, 0 of 0 misprints are caught.",
    ]
