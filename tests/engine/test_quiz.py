"""`pacnotes quiz`. Its file is read by Pyslet, which knows QTI and nothing of this project."""

import json
from contextlib import chdir
from io import BytesIO
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner
from pyslet.qtiv1.xml import QTIDocument

from pacnotes.engine.command.quiz import quiz
from pacnotes.engine.course.about import About
from pacnotes.engine.course.course import Course
from pacnotes.engine.course.release import Release
from pacnotes.engine.document.nodes import Question
from pacnotes.engine.outputs.qti.package import package
from pacnotes.engine.problems import PageError
from tests.engine.snippets import calling, drawing, statement

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:pyslet")

CHOICES = "- [ ] No.\n    > It is not.\n- [x] Yes.\n    > It is.\n"
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
NUMBERED = (
    f"<!--\n{statement('definition | old')}-->\n\n"
    f"{statement('remark')}{statement('definition | die')}"
    "\\begin{align}a &= b \\\\ c &= d\\end{align}\n\n$$e = f \\label{six}$$\n\n"
)


def question(name, stem="Is it?", choices=CHOICES):
    return statement(f"question | {name}", f"{stem}\n\n{choices}")


def assessments(content):
    """Each one that the manifest lists."""
    archive = ZipFile(BytesIO(content))
    manifest = BeautifulSoup(archive.read("imsmanifest.xml"), "xml")
    assert [each["href"] for each in manifest("file")] == archive.namelist()[1:]
    for resource in manifest("resource", type="imsqti_xmlv1p2"):
        document = QTIDocument()
        document.read(src=archive.read(resource["href"]))
        yield document.root.Assessment


def items(assessment):
    [section] = assessment.SectionMixin
    return section.SectionItemMixin


def shown(element):
    """The HTML that it starts with."""
    while element.xmlname != "mattext":
        parts = element.contentChildren or element.get_children()
        element = next(each for each in parts if not isinstance(each, str))
    return BeautifulSoup(element.get_value(), "html.parser")


def answered(item):
    """For each choice, what it says, and the score and the reply that the item's rules give it."""
    replies = {each.ident: shown(each) for each in item.ItemFeedback}
    response = item.Presentation.contentChildren[-1]
    for label in response.render.contentChildren:
        score, reply = 0, None
        for rule in item.ResProcessing[0].ConditionMixin:
            [test] = rule.ConditionVar.get_children()
            if (test.responseIdentifier, test.get_value()) == (response.ident, label.ident):
                score = next((int(each.get_value()) for each in rule.SetVar), score)
                reply = next((replies[each.linkRefID] for each in rule.DisplayFeedback), reply)
                if not rule.continueFlag:
                    break
        yield shown(label), score, reply


@pytest.fixture
def export(render):
    def export(text, title="Quiz", url=""):
        _, document = render(text)
        assert document.problems == []
        questions = [(document, each) for each in document.all(Question)]
        course = Course([document], Release.read([]), About(url=url))
        return package({title: questions}, course, lambda name: PICTURE.encode())

    return export


def only_item(content):
    [assessment] = assessments(content)
    [item] = items(assessment)
    return item


def test_each_choice_has_its_formula_its_score_and_its_reply(export):
    choices = "- [ ] $\\ln \\frac{1}{m}$\n    > See \\ref{box}.\n"
    choices += "- [x] \\val{m}\n    > As $m \\, \\val{m}$.\n"
    text = calling("publish(m=37)") + statement("definition | box") + question("q", choices=choices)
    wrong, right = answered(only_item(export(text, url="https://example.org/a&b/")))
    assert [each.text for each in wrong[0].select("math mfrac > *")] == ["1", "m"]
    assert (wrong[1], wrong[2].text) == (0, "Not quite. See Definition\xa01.")
    assert wrong[2].a["href"] == "https://example.org/a&b/#box"
    assert (right[0].text, right[1], right[2].text) == ("37", 100, "Right. As m\u200937.")
    assert not right[2].mspace


def test_a_question_is_worth_its_points_or_one(export):
    content = export(question("p\n    points: 2.5") + question("q"))
    archive = ZipFile(BytesIO(content))
    labels = BeautifulSoup(archive.read(archive.namelist()[1]), "xml")(string="points_possible")
    assert [each.find_next("fieldentry").text for each in labels] == ["2.5", "1"]


def test_text_stays_text_and_links_are_words_without_an_address(export):
    stem = "Is `<b>&amp;]]>` $a<b$ Nguyễn\x0b[here](#q), as in \\ref{q}?<!-- private -->"
    [assessment] = assessments(export(question("q", stem), title='<"A" & B>\x01'))
    assert assessment.title == '<"A" & B> '
    html = shown(items(assessment)[0].Presentation)
    assert html.text == "Is <b>&amp;]]> a<b Nguyễn here, as in Question\xa01?"
    assert not html.select("a, b")
    assert "private" not in str(html)


def test_every_picture_is_a_file_of_the_package(export):
    stem = (
        "By \\ref{line}? ![A dot](dot.svg) ![Pasted](data:image/png;base64,QUJD)\n\n"
        '<svg aria-label="Typed"><g/></svg>'
    )
    content = export(statement("figure | line", f"{drawing()}It rises.") + question("q", stem))
    html, archive = shown(only_item(content).Presentation), ZipFile(BytesIO(content))
    files = {
        each["alt"]: archive.read(each["src"].removeprefix("$IMS-CC-FILEBASE$/"))
        for each in html("img")
    }
    assert list(files) == ["A dot", "Pasted", "Typed", "A line."]
    assert (files["A dot"], files["Pasted"]) == (PICTURE.encode(), b"ABC")
    assert b"xmlns=" in files["Typed"]
    assert b"<path" in files["A line."]
    assert html.text.endswith("Figure\xa01. It rises.")


def test_what_a_quiz_cannot_hold_is_refused(export):
    with pytest.raises(PageError, match=r"page.md:\d: a quiz cannot hold <script>"):
        export(question("q", "Is it?\n\n<script>ask()</script>"))


@pytest.fixture(scope="module")
def course(site):
    cell = {"cell_type": "markdown", "metadata": {}, "source": f"# Lab\n\n{question('in-lab')}"}
    pages = {
        "lectures/b.md": "# Coins\n\n"
        + question("toss", choices=CHOICES.replace("It is.", "\\ref{die} or \\eqref{six}."))
        + question("fair"),
        "lectures/a.md": "# Dice\n\n" + NUMBERED + question("roll", "![A dot](../dot.svg)"),
        "labs/c.ipynb": json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4}),
    }
    return site(pages | {"dot.svg": PICTURE}, nav=["index.md", *pages])


def run(course, *arguments):
    with chdir(course.root):
        return CliRunner().invoke(quiz, arguments)


def test_each_page_is_a_quiz_and_the_same_questions_give_the_same_bytes(course):
    assert run(course).exit_code == 0
    content = (course.root / "quiz.zip").read_bytes()
    sizes = [(each.title, len(items(each))) for each in assessments(content)]
    assert sizes == [("1. Coins", 2), ("2. Dice", 1), ("Lab", 1)]
    run(course, "toss", "docs/lectures", "docs/labs/c.ipynb", "-o", "again.zip")
    assert (course.root / "again.zip").read_bytes() == content
    assert {each.date_time[0] for each in ZipFile(BytesIO(content)).infolist()} == {1980}


def test_a_reference_to_a_page_that_is_not_run_has_its_true_number(course):
    run(course, "toss", "-o", "toss.zip")
    *_, (_, _, reply) = answered(only_item((course.root / "toss.zip").read_bytes()))
    assert reply.text == "Right. Definition\xa02.2 or (2.3)."


@pytest.mark.parametrize(
    ("nav", "label", "stem"),
    [
        (["lectures/a.md"], "2.1", "\\ref{die}, \\ref{die} or \\eqref{six}?"),
        (["lectures/a.md"], "2.1", "\\cref{die} or $\\text{\\ref{six}}$?"),
        ([], "A.1", "\\ref{die}, \\ref{die} or \\eqref{six}?"),
    ],
)
def test_what_a_question_cites_is_shown_under_it_even_from_the_appendix(site, nav, label, stem):
    die = statement("definition | die", "It has \\val{n} faces. ![A dot](../dot.svg)")
    pages = {
        "lectures/a.md": f"# Dice\n\n{calling('publish(n=6)')}{die}$$e = f \\label{{six}}$$\n",
        "lectures/b.md": "# Coins\n\n" + question("q", stem),
    }
    nav = ["index.md", "lectures/b.md", *nav]
    course = site(pages | {"dot.svg": PICTURE}, nav=nav, plugins=["pacnotes"])
    assert (done := run(course, "q")).exit_code == 0, done.output
    html = shown(only_item((course.root / "quiz.zip").read_bytes()).Presentation)
    definition, equation = html("blockquote")
    assert definition.text.split()[:6] == ["Definition", label, "It", "has", "6", "faces."]
    assert definition.img["src"].startswith("$IMS-CC-FILEBASE$")
    assert "e=f" in equation.text


def test_a_title_makes_one_quiz_in_the_order_given(course):
    run(course, "roll", "fair", "--title", "Week 2", "-o", "week.zip")
    [assessment] = assessments((course.root / "week.zip").read_bytes())
    assert assessment.title == "Week 2"
    assert [each.title for each in items(assessment)] == ["Question 2.1", "Question 1.2"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["tos"], "Did you mean toss?"),
        (["docs/index.md"], "has no quick question"),
        (["-o", "docs/quiz.zip"], "would be published"),
        (["-o", "mkdocs.yml"], "must end in .zip"),
    ],
)
def test_a_bad_request_is_refused(course, arguments, cause):
    done = run(course, *arguments)
    assert done.exit_code == 2
    assert cause in done.output
