"""Quick questions, on the page, in a notebook and on paper."""

import re

import nbformat
import pytest

from tests.course.searching import pdf_pages
from tests.engine.pdfs import text_of
from tests.engine.snippets import calling, statement

CHOICES = """- [ ] Heads, as $p$ says.
    > A coin has no memory.
- [x] Either, with \\val{half:%}.
    > Tosses are *independent*.
- [ ] Tails, which
  is due.
    > Nothing is
    > ever due.
"""
TYPED = {
    "as in the guide": f"What comes next?\n\n{CHOICES}",
    "with no blank line": f"What comes next?\n{CHOICES}",
    "with many": "What comes next?\n\n" + re.sub(r"\n(?=-|    > [ATN])", "\n\n", CHOICES),
    "with two spaces": "What comes next?\n\n" + CHOICES.replace("    >", "  >"),
    "with no indent": "What comes next?\n\n" + CHOICES.replace("    >", ">"),
    "with stars": "What comes next?\n\n" + CHOICES.replace("- [", "* [").replace("[x]", "[X]"),
}
OTHER = "Is it fair?\n\n- [x] Yes.\n    > It is.\n- [ ] No.\n    > But it is.\n"


def page(body):
    return "# 1. Coins\n\n" + calling("publish(half=0.5)") + statement("question | next", body)


@pytest.mark.parametrize("typed", TYPED)
def test_each_choice_opens_to_its_reply(typed, convert):
    question = convert(page(TYPED[typed])).select_one("#next")
    assert question["data-label"] == "Question\xa01.1"
    folds = question.select("ol > li > details:not([open])")
    assert [fold["class"] for fold in folds] == [["wrong"], ["right"], ["wrong"]]
    assert [" ".join(fold.summary.text.split()) for fold in folds[1:]] == [
        "Either, with 50%.",
        "Tails, which is due.",
    ]
    assert folds[0].summary.math
    assert [" ".join(fold.p.text.split()) for fold in folds] == [
        "Not quite. A coin has no memory.",
        "Right. Tosses are independent.",
        "Not quite. Nothing is ever due.",
    ]


def test_a_line_of_answers_follows_each_run_of_questions(convert):
    more = statement("question | b", OTHER) + "Words.\n\n" + statement("question | c", OTHER)
    html = convert(page(TYPED["as in the guide"]) + more)
    keys = [
        (key.find_previous_sibling()["id"], key.text.replace("\xa0", " "))
        for key in html.select(".answer-key")
    ]
    assert keys == [
        ("b", "Answers: Question 1.1 (b), Question 1.2 (a)."),
        ("c", "Answers: Question 1.3 (a)."),
    ]


def test_a_list_of_boxes_elsewhere_is_left_alone(convert):
    html = convert("- [ ] Milk.\n    > Two pints.\n- [x] Eggs.\n")
    assert [len(html.select(tag)) for tag in ("li", "p", "details")] == [2, 0, 0]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("Well?\n", "needs two or more choices"),
        ("Well?\n\n- [x] Yes.\n    > So.\n", "needs two or more choices"),
        (OTHER.replace("[ ] ", ""), "needs two or more choices"),
        (f"{OTHER}\nMore words.\n", "needs two or more choices"),
        (OTHER.replace("    > But it is.\n", ""), "and then a reply, in choice (b)"),
        (OTHER.replace("> It is.", ">"), "and then a reply, in choice (a)"),
        (OTHER.replace("[x]", "[ ]"), "exactly one choice marked `[x]`, and has 0"),
        (OTHER.replace("[ ]", "[x]"), "exactly one choice marked `[x]`, and has 2"),
        (OTHER.replace("Yes.", r"By \ref{next}."), "has a link in choice (a)"),
        (OTHER.replace("No.", "[No](https://example.org/)."), "has a link in choice (b)"),
    ],
)
def test_a_question_that_could_not_answer_back_is_refused(body, message, refusal):
    report = refusal("# Coins\n\n" + statement("question | next", body))
    assert "page.md:3: `/// question | next`" in report
    assert message in report


@pytest.fixture(scope="module")
def built(site):
    made = site({"lectures/coins.md": page(TYPED["as in the guide"]).replace("# 1. ", "# ")})
    made.write("lectures/coins.slides", "Why?\n\n## Vote\n\n\\ref{next}\n")
    return made.build()


def test_a_notebook_folds_each_reply_under_its_choice(built):
    cells = nbformat.reads(built.read("lectures/coins/coins.ipynb"), 4).cells
    [text] = [cell.source for cell in cells if "What comes next?" in cell.source]
    assert re.findall(r"<summary>(.*?)</summary>\s*(.*?)\s*</details>", text, re.DOTALL) == [
        ("(a) Heads, as $p$ says.", "**Not quite.** A coin has no memory."),
        ("(b) Either, with 50%.", "**Right.** Tosses are *independent*."),
        ("(c) Tails, which is due.", "**Not quite.** Nothing is\never due."),
    ]
    assert "[x]" not in text


@pytest.mark.parametrize("name", ["course.pdf", "lectures/coins/notes.pdf"])
def test_paper_has_the_choices_and_only_later_the_replies(name, built):
    asked, _, answered = text_of(built.output / name).rpartition("Answers to the quick questions")
    assert re.search(r"\(a\) Heads.*\(b\) Either, with 50%. \(c\) Tails", asked)
    assert not re.findall("memory|Right|Answers:", asked)
    assert re.search(r"\(b\) is right. Tosses are independent. Not \(a\). A coin has no", answered)


def test_the_book_gives_the_page_of_the_answer(built):
    pages = pdf_pages(built.output / "course.pdf")
    [folio] = [each.split()[-1] for each in pages if "no memory" in each]
    assert re.search(rf"answer\sp\.\s{folio}\b", " ".join(pages))


def test_a_slide_shows_the_choices_and_no_reply(built):
    text = text_of(built.output / "lectures/coins/slides.pdf")
    assert "(b) Either" in text
    assert "independent" not in text


def test_search_finds_the_question_and_never_a_wrong_choice(built):
    index = built.read("search/search_index.json")
    assert "What comes next" in index
    assert not re.findall("Tails|memory|Answers", index)
