import pytest

from tests.engine.snippets import block, calling, check, drawing, result, statement

CITED = '    cited: "[Valiant](#valiant)"\n'
TABLE = calling("table(['a'], [[1]])")


def labels(page):
    return [part["data-label"].replace("\xa0", " ") for part in page.select("[data-label]")]


@pytest.mark.parametrize(
    ("title", "label"),
    [
        ("6. Rectangles", "Definition 6.1"),
        ("12. Noise", "Definition 12.1"),
        ("A. Tools", "Definition A.1"),
        ("Notation", "Definition 1"),
    ],
)
def test_numbers_start_with_the_number_in_the_title(convert, title, label):
    assert labels(convert(f"# {title}\n\n" + statement("definition | a"))) == [label]


def test_results_share_a_counter_and_other_kinds_have_their_own(convert):
    page = convert(
        "# 6. Rectangles\n\n"
        + statement("definition | a")
        + statement("exercise | b")
        + result("c", "lemma")
        + statement("table | d", TABLE + "Caption.")
        + statement("figure | e", drawing() + "Caption.")
        + result("f", "false-claim")
        + statement("exercise | g")
    )
    assert labels(page) == [
        "Definition 6.1",
        "Exercise 6.1",
        "Lemma 6.2",
        "Table 6.1",
        "Figure 6.1",
        "False claim 6.3",
        "Exercise 6.2",
    ]


def test_a_theorem_links_to_its_proof_and_its_check(convert):
    page = convert(result("sums", title="On $|C|$"))
    assert page.select_one("#sums .title").text == "On |C|"
    assert [(link.text, link["href"]) for link in page.select("#sums .status a")] == [
        ("proved here", "#proof-sums"),
        ("checked numerically", "#check-sums"),
    ]
    assert page.select_one("#proof-sums p").text == "Proof. Words."
    assert page.select_one("#check-sums .block").text.strip() == "It adds up."
    assert "assert 1 + 1 == 2" in page.select_one("#check-sums details.code").text


def test_a_false_claim_is_refuted(convert):
    page = convert(statement("false-claim | a") + statement("proof | a | Refutation") + check("a"))
    assert page.select_one(".status a").text == "refuted here"
    assert page.select_one("#proof-a .lead").text == "Refutation."


def test_evidence_far_from_its_result_names_it(convert):
    page = convert(statement("lemma | a") + result("b") + statement("proof | a") + check("a"))
    assert page.select_one("#proof-a .lead").text == "Proof of Lemma\xa01."


def test_a_cited_result_names_its_source(convert):
    status = convert(statement("theorem | a", CITED + "\nWords.") + check("a")).select(".status")[0]
    assert status.text == "cited: Valiant · checked numerically"
    assert status.a["href"] == "#valiant"


def test_an_untestable_result_says_why(convert):
    page = convert(statement("theorem | a", CITED + "    untestable: it is general.\n\nWords."))
    assert page.select_one(".status").text == "cited: Valiant · not checked"
    assert page.select_one(".untestable").text.endswith("it is general.")


def test_hints_and_solutions_are_folded(convert):
    page = convert(
        statement("exercise | a")
        + statement("hint | a")
        + statement("solution | a", block("print(6 * 7)"))
    )
    assert [part.text for part in page.select("summary")] == ["Hint", "Solution", "Code"]
    assert not page.select("details[open]")


def test_a_caption_stands_below_a_figure_and_above_a_table(convert):
    page = convert(
        statement("figure | a", "Rising.\n\n" + drawing())
        + statement("table | b", TABLE + "Listed.")
    )
    assert [part.name for part in page.select("#a > *")] == ["div", "figcaption", "p", "details"]
    assert [part.name for part in page.select("#b > *")] == ["figcaption", "div", "details"]
    assert page.figcaption.text.strip() == "Figure\xa01. Rising."


def test_code_on_show_is_not_folded_as_well(convert):
    page = convert(statement("figure | a", drawing('exec="on" source="above"') + "Caption."))
    assert len(page.select("code")) == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (statement("theorm | a"), "Check its kind"),
        (statement("definition"), "`/// kind | id`"),
        (statement("definition a"), "`/// kind | id`"),
        ("// theorem | a\nWords.\n//", "`/// kind | id`"),
        ("Words.\n\n///", "page.md:3: this `///` closes nothing"),
        (statement("theorem | a", "    cite: Valiant\n\nWords."), "has no option 'cite'"),
        (statement("theorem | a", "    cited: Valiant: 1984\n\nWords."), "Quote an option"),
        (statement("definition | The Title"), "an id is a letter"),
    ],
)
def test_a_mistyped_opening_is_refused(refusal, text, cause):
    assert cause in refusal(text)


def test_a_nested_table_folds_its_code_once(convert):
    page = convert(
        "/// exercise | a\nAsk.\n///\n\n//// solution | a\n/// table | b\n"
        '```python exec="on"\nfrom pacnotes.pages import table\ntable(["x"], [[1]])\n```\n\n'
        "Caption.\n///\n////\n"
    )
    assert [code.parent["id"] for code in page.select("details.code")] == ["b"]


def test_an_exercise_shows_its_level(convert):
    page = convert(statement("exercise | a | Discs", "    level: hard proof\n\nWords."))
    assert page.select_one("#a .statement-heading .status").text == "hard proof"


def test_no_break_spaces_in_an_opening_line_are_spaces(convert):
    page = result("sums", title="On sums")
    copied = "\n".join(
        line.replace(" ", "\xa0") if line.startswith(("///", "```")) else line
        for line in page.split("\n")
    )
    assert str(convert(copied)) == str(convert(page))


@pytest.mark.parametrize(
    ("typed", "line", "folded"),
    [
        (
            "We try $n = 2$, by \\ref{a}. True.\n\n",
            "We try n=2, by Lemma\xa01.",
            "True. Yes. Twice.",
        ),
        ("We *try. Hard* at it\n\n", "We try. Hard at it", "Yes. Twice."),
        ("", "", "Yes. Twice."),
    ],
)
def test_a_check_shows_its_first_sentence_and_folds_the_rest(convert, typed, line, folded):
    evidence = typed + block("assert 1 + 1 == 2\nprint('Yes. Twice.')")
    page = convert(statement("lemma | a") + statement("proof") + statement("check", evidence))
    check = page.select_one("details#check-a:not([open])")
    assert not check.summary.select("a")
    assert check.summary.extract().text == f"Checked numerically. {line}"
    check.select_one(".code").extract()
    assert " ".join(check.text.split()) == folded
