"""A page says once what its symbols mean, and every formula on it is accounted for."""

import json
from contextlib import nullcontext

import pytest
from markdown import Markdown

from pacnotes.engine.misprints import plant
from pacnotes.engine.outputs import notebook
from pacnotes.engine.run import process
from pacnotes.engine.survey import Survey, report
from pacnotes.formulas.checking.book import book
from tests.engine.reading import page_of
from tests.engine.snippets import calling, lines_of, statement

STATEMENT = (
    r"If $m \ge \ln(1/\delta)/\varepsilon \name{size}$, then $m$ draws all miss "
    r"with probability at most $\delta \name{rare}$."
)
PROOF = (
    "Put $u = \\varepsilon m$. Then\n"
    "$$(1 - \\varepsilon)^m \\le e^{-u}\n\\le \\delta. \\name{chain}$$"
)
CHECK = """let(given=printed.size)
assert printed.size.iff(printed.rare.said_of(printed.chain[1]))"""
RANGES = calling('let(epsilon="(0, 1)", delta="(0, 1)", m="1, 2, ...")')
PAGE = (
    RANGES
    + statement("lemma | a", STATEMENT)
    + statement("proof | a", PROOF)
    + statement("check | a", calling(CHECK))
)
QUESTION = "Which?\n\n- [x] ${}$\n    > Since ${}$.\n- [ ] ${}$\n    > No."


def line_of(text, page):
    return page.count("\n", 0, page.index(text)) + 1


def test_steps_that_no_code_reads_are_tested(convert):
    html = convert(PAGE, rigorous=True)
    assert html.select_one(".status").text.endswith("checked numerically, as printed")
    assert "2 other steps were tested as printed, and hold." in html.text
    assert "size" not in html.select_one("#a").text


@pytest.mark.parametrize(
    ("right", "wrong", "at"),
    [
        (r"(1 - \varepsilon)^m \le", r"(1 - \varepsilon/2)^m \le", "$$(1"),
        (r"\le \delta.", r"\le \delta/2.", r"\le \delta/2"),
        ("let(given=printed.size)", "pass", r"\le \delta."),
    ],
)
def test_a_false_step_fails_at_its_line(refusal, right, wrong, at):
    page = PAGE.replace(right, wrong)
    message = refusal(page)
    assert lines_of(message) == [line_of(at, page)]
    assert "false formula" in message


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("at most", "at least"),
        ("at most", "more than"),
        ("at most", "about"),
        (r"$\delta \name", r"$\varepsilon \name"),
        (r"If $m \ge \ln(1/\delta)/\varepsilon \name{size}$, then", "Then"),
        (r"u = \varepsilon m", r"u = 2\varepsilon m"),
    ],
)
def test_wrong_words_symbols_hypotheses_and_definitions_fail(refusal, right, wrong):
    assert lines_of(refusal(PAGE.replace(right, wrong)))


def test_words_that_no_check_reads_are_refused_and_not_labelled_as_printed(refusal, convert):
    page = PAGE.replace(
        "printed.rare.said_of(printed.chain[1])", "printed.chain[1] <= printed.rare"
    )
    assert r"no check reads the words “at most” before $\delta$" in refusal(page, rigorous=True)
    assert "partly as printed" in convert(page).select_one(".status").text


@pytest.mark.parametrize(
    "code", ["f.left(m=3) == 6", "f.left(m=3) > f.right(m=3)", "f.sides(m=3)[0] == 6"]
)
def test_evaluating_the_sides_does_not_test_the_relation(refusal, code):
    page = r"$m + m \le m/9$" + "\n\n" + calling(f"f = prose('m')\nassert {code}")
    assert "page.md:1: no check reads" in refusal(page, rigorous=True)


def test_the_step_that_is_left_is_named(refusal):
    page = r"$m < 2m \le m/9$" + "\n\n" + calling("assert prose('m')[:2].holds(m=3)")
    assert r"no check reads 2m \le m/9, in the formula" in refusal(page, rigorous=True)


def test_a_check_that_only_gives_meanings_can_fail_and_one_that_tests_nothing_cannot(render):
    def problems(code):
        result = statement("lemma | a", "$m + 1 > m$") + statement("proof | a")
        return str(render(result + statement("check | a", calling(code)))[1].problems)

    assert problems("let(m='1, 2, ...')") == "[]"
    assert "cannot fail" in problems("let(k='1, 2, ...')\nprint('Fine.')")
    assert "cannot fail" in problems("n = 5\nassert n\nprint('Fine.')")


@pytest.mark.parametrize(
    "place",
    [
        "So ${}$.",
        "| a |\n|--|\n| ${}$ |",
        statement("definition | d", "Here ${}$."),
        statement("algorithm | d", "1. Note that ${}$."),
        statement("exercise | e", "Show that ${}$."),
        statement("exercise | e") + statement("hint | e", "Use ${}$."),
        statement("table | t", "| a |\n|--|\n| 1 |\n\nIn each row ${}$."),
        statement("question | q", QUESTION.format("{}", "x", "x")),
        statement("question | q", QUESTION.format("x", "{}", "x")),
    ],
)
def test_a_relation_with_arithmetic_is_owed_anywhere(convert, refusal, place):
    assert "no check reads" in refusal(place.format("2m > m"), rigorous=True)
    assert convert(RANGES + place.format("2m > m"), rigorous=True).math
    assert "false formula" in refusal(RANGES + place.format("2m < m"), rigorous=True)


@pytest.mark.parametrize(
    "claim",
    [r"ab \le c", r"\|u\| \le B", r"\max(a, b) \ge a", r"\det A = d", r"\langle u, v \rangle > c"],
)
def test_whatever_has_to_be_worked_out_counts_as_arithmetic(refusal, claim):
    assert "no check reads" in refusal(f"So ${claim}$.", rigorous=True)


def test_a_list_of_laws_is_tried_one_by_one(convert):
    page = calling("let(Y=[{0: 0.5, 2: 0.5}, {1: 1}])") + r"$\mathbb{E}[2Y] = 2$"
    assert convert(page, rigorous=True).math


def test_a_wrong_choice_may_be_false(convert):
    question = statement("question | q", QUESTION.format("x", "x", "2m < m$ or $2 + 2 = 5"))
    assert convert(RANGES + question, rigorous=True).math


def test_a_hypothesis_may_be_repeated_but_not_misquoted(convert, refusal):
    summary = r"So take $m \ge \ln(1/\delta)/\varepsilon$."
    assert convert(PAGE + summary, rigorous=True).math
    assert "false formula" in refusal(PAGE + summary.replace("(1/", "(2/"), rigorous=True)


def test_a_proof_may_not_pass_off_another_results_hypothesis(refusal):
    other = statement("lemma | b") + statement(
        "proof | b", r"So $m \ge \ln(1/\delta)/\varepsilon$."
    )
    page = PAGE + other + statement("check | b", calling("assert 2 > 1\nprint('Fine.')"))
    assert lines_of(refusal(page)) == [line_of("So $m", page)]


def test_a_summary_has_the_words_of_its_result(convert, refusal):
    options = (
        "    assumes: Draws.\n    gives: The chance is at most $\\delta$ if\n\n$$m \\name{n}$$\n"
    )
    page = PAGE.replace("/// lemma | a\n", f"/// lemma | a\n{options}")
    assert convert(page, rigorous=True).math
    wrong = page.replace("is at most", "is at least")
    assert "this summary has “at least” before" in refusal(wrong, rigorous=True)


def test_what_one_result_is_given_does_not_reach_the_text_after_it(refusal):
    page = PAGE + r"So $\varepsilon m + 1 \ge \ln(1/\delta)$."
    assert lines_of(refusal(page)) == [line_of("So $", page)]


def test_a_block_speaks_for_the_text_up_to_the_next(refusal):
    page = RANGES + calling("let(m=3)") + "So $m + 1 = 4$.\n\n" + calling("pass") + "$m + 2 = 5$"
    assert lines_of(refusal(page)) == [line_of("$m + 2", page)]


def test_a_step_waits_for_its_values(convert, refusal):
    page = RANGES + "$m + \\val{k} > m$\n\n" + calling("publish(k=1)")
    assert convert(page, rigorous=True).math
    assert "false formula" in refusal(page.replace("k=1", "k=-1"))


def test_a_step_is_tested_on_each_instance_and_over_the_ranges(convert, refusal):
    page = RANGES + calling("for n in range(3):\n    instance(m=n + 5, k=n)")
    assert convert(page + "$k + 5 = m$", rigorous=True).math
    assert "k = 2" in refusal(page + "$k + 1 < 3$")
    assert "m = 1" in refusal(page + "$m + 1 > 3$")


def test_a_number_that_is_named_in_passing_defines_nothing(refusal):
    message = refusal(RANGES + r"With $k = 2$, we have $k^2 \le 2k$.", rigorous=True)
    assert "k has no value" in message


def test_a_symbol_with_a_meaning_is_not_redefined_by_a_false_equation(refusal):
    assert "false formula" in refusal(RANGES + r"So $m = 2\varepsilon < 2$.")


def test_an_error_in_a_meaning_is_reported_at_the_step(refusal):
    page = RANGES + calling("let({'R(h)': lambda m: 1 / (m - m)})") + "$R(h) + 1 > 0$"
    assert lines_of(refusal(page)) == [line_of("$R(h)", page)]


def test_a_function_that_fails_is_not_excused_by_another_instance(refusal):
    code = """def law(m):
    return {int('one'): 1} if m > 1 else {0: 1}
let({'B': law})
instance(m=1)
instance(m=2)"""
    assert "the function for B fails" in refusal(calling(code) + r"$\Pr[B \le m] + 1 > 1$")


def test_a_meaning_that_a_failed_block_never_gave_is_no_second_error(refusal):
    page = calling("assert 1 > 2\nlet(k=1)") + calling("assert printed.f.holds()")
    assert lines_of(refusal(page + r"$k > 0 \name{f}$")) == [3]


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (calling("printed.sise"), "Did you mean size?"),
        (calling("printed['b'].size"), "no formula of b is named size"),
        ("$x \\name{x}$ $y \\name{x}$\n\n" + calling("printed.x"), "2 formulas are named x"),
        (r"$x \name{two words}$", "a Python name"),
        (calling("printed.size.said_of('m')"), "no words such as"),
        (calling("printed['lost.md'].size"), "Give the file as a link would"),
    ],
)
def test_a_bad_name_is_explained(refusal, more, cause):
    assert cause in refusal(PAGE + more)


def test_a_theorem_evaluates_a_definition_on_another_page(convert, refusal, tmp_path):
    definition = statement("definition | d", r"$\Pr[X \le 1] \ge 1 - \delta \name{promise}$")
    secret = statement("solution | e", r"$x = 2 \name{answer}$")
    page = calling('assert printed["other.md"].promise.holds(X={0: 0.5, 2: 0.5}, delta=0.75)')
    (tmp_path / "other.md").write_text(definition + secret)
    assert not convert(page).text.strip()
    assert "is named answer" in refusal(page.replace("promise", "answer"))
    (tmp_path / "other.md").write_text(definition.replace("1 - ", ""))
    assert "page.md:3: false formula" in refusal(page)


def test_a_notebook_tests_the_same_steps(render, monkeypatch):
    monkeypatch.setattr(book, "__dict__", dict(vars(book)))
    monkeypatch.setattr("pacnotes.pages.notebook.themed", nullcontext)
    cells = json.loads(notebook.content(render(PAGE, notebooks=True)[1], ""))["cells"]
    code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    script = "\n".join(each for each in code if "pip" not in each)
    # Outside IPython, a check is not run softly.
    script = script.replace("%%check a", "notebook.within('a')")
    exec(script, {})
    with pytest.raises(AssertionError, match="fails at"):
        exec(script.replace(r"(1 - \varepsilon)^m", r"(1 + \varepsilon)^m"), {})


def test_planted_misprints_meet_the_fates_that_typed_ones_do(render, tmp_path):
    page = PAGE + r"So take $m \ge \ln(1/\delta)/\varepsilon$. Also $m + 3 > 2\varepsilon$."
    planted = plant(page_of(page, tmp_path), Markdown(extensions=["pacnotes"]), process.run)
    assert {each.place for each in planted if not each.caught} == {"the rest"}
    for each in planted:
        change, lines = each.misprint, page.split("\n")
        after = change.tex[change.offset :].removeprefix(change.wrong)
        after = after.removeprefix(" ") if change.wrong in {"<", ">", r"\le", r"\ge"} else after
        right = change.tex[: change.offset] + change.right + after
        right, wrong = (right, change.tex) if change.end else ("at most", "at least")
        start = page.index(right, len("\n".join(lines[: each.line - 1 - right.count("\n")])))
        typed = page[:start] + wrong + page[start + len(right) :]
        assert bool(render(typed, rigorous=True)[1].problems) == each.caught, each


def test_the_report_gives_each_share_and_lists_the_rest(tmp_path):
    more = "$m \\ge \\ln(1/\\delta)/\\varepsilon$\n$k < 2n \\unchecked{a case}$\n$a + b = c$\n$n/2$"
    survey = Survey.of(
        page_of(PAGE + more, tmp_path), Markdown(extensions=["pacnotes"]), process.run
    )
    line = line_of("$k <", PAGE + more)
    assert [" ".join(each.split()) for each in report([survey], with_expressions=False)] == [
        f"page.md:{line}: marked (a case): k < 2n",
        f"page.md:{line + 1}: untested: a + b = c",
        "claims tested repeated marked untested",
        "page.md 7 4 (57%) 1 (14%) 1 (14%) 1 (14%)",
        "Expressions with arithmetic that no check reads: 1. --all lists them.",
    ]
    assert f"page.md:{line + 2}: untested: n/2" in report([survey], with_expressions=True)
