import pytest

from tests.engine.snippets import block, check, drawing, result, statement

THEOREM, PROOF = statement("theorem | a"), statement("proof | a")
CITED, UNTESTABLE = "    cited: Valiant\n", "    untestable: it is general.\n"
TABLE = "| a |\n|--|\n| 1 |\n\n"


def theorem(options):
    return statement("theorem | a", f"{options}\nWords.")


@pytest.mark.parametrize("kind", ["theorem", "lemma", "corollary", "false-claim"])
def test_a_result_needs_a_proof_and_a_check(refusal, kind):
    claim = statement(f"{kind} | a")
    assert f"`/// {kind} | a` has no check" in refusal(claim + PROOF)
    assert "needs either `/// proof | a` or the option `cited`" in refusal(claim + check("a"))


BROKEN = {
    "unclosed": ("/// theorem | a\nWords.\n\n" + PROOF, "`/// theorem | a` is not closed"),
    "repeated id": (statement("definition | a") + statement("exercise | a"), "used twice"),
    "two checks": (result("a") + check("a"), "used twice"),
    "empty": (statement("definition | a", ""), "is empty"),
    "stray check": (result("a") + check("b"), "`/// check | b` belongs to nothing"),
    "stray proof": (statement("definition | a") + PROOF, "has no corollary or"),
    "mistyped owner": (result("a", "theorm"), "The kinds are algorithm, check"),
    "stray hint": (result("a") + statement("hint | a"), "has no exercise"),
    "stray solution": (statement("solution | a"), "has no exercise"),
    "proved and cited": (theorem(CITED) + PROOF + check("a"), "needs either"),
    "cited, unchecked": (theorem(CITED), "has no check"),
    "proved, untestable": (theorem(UNTESTABLE) + PROOF, "only if it is cited"),
    "checked, untestable": (theorem(CITED + UNTESTABLE) + check("a"), "and has no check"),
    "cited definition": (statement("definition | a", f"{CITED}\nWords."), "only a result can"),
    "graded definition": (statement("definition | a", "    level: hard\n\nWords."), "a `level`"),
    "titled hint": (statement("exercise | a") + statement("hint | a | Look"), "takes no title"),
    "check in words": (THEOREM + PROOF + statement("check | a"), "reached no `assert`"),
    "silent check": (THEOREM + PROOF + check("a", "assert 2 > 1"), "prints no evidence"),
    "no drawing": (statement("figure | a", block("x = 1") + "Caption."), "calls `show`"),
    "no table": (statement("table | a", "Caption."), "holds no table"),
    "bare figure": (statement("figure | a", drawing()), "needs a caption"),
    "bare table": (statement("table | a", TABLE), "needs a caption"),
    "titled table": (statement("table | a | Title", TABLE + "Caption."), "not as a title"),
    "loose figure": (drawing(), "page.md:1: this block shows a figure outside `/// figure`"),
    "lost output": (f"<div>\n{block('print(1)')}</div>", "its output would be lost"),
}


@pytest.mark.parametrize(("text", "cause"), BROKEN.values(), ids=BROKEN)
def test_a_broken_rule_is_named(refusal, text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize(
    "code",
    [
        "for x in []:\n    assert x",
        "def test():\n    assert 1 > 2",
        "try:\n    assert 1 > 2\nexcept AssertionError:\n    pass",
    ],
)
def test_a_check_must_reach_an_assert_of_its_own(refusal, code):
    text = block("assert 2 > 1") + THEOREM + PROOF + check("a", f"{code}\nprint('Fine.')")
    assert "`/// check | a` cannot fail" in refusal(text)


def test_a_check_may_assert_in_a_function_from_an_earlier_block(convert):
    helper = block("def verify():\n    assert 2 > 1")
    page = convert(helper + THEOREM + PROOF + check("a", "verify()\nprint('Fine.')"))
    assert page.select_one("#check-a .block").text.strip() == "Fine."


def test_a_table_may_be_typed(convert):
    assert convert(statement("table | a", TABLE + "Caption.")).figure.td.text == "1"
