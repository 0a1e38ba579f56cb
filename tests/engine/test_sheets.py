"""`pacnotes sheet`: homework and exams, for one student or for a class."""

import csv
import re
import subprocess
from contextlib import chdir
from pathlib import Path

import pytest
from click.testing import CliRunner

from pacnotes.engine.command import classes, main, secrecy
from pacnotes.engine.course.students import Student
from tests.engine.pdfs import links_of, tags_of, text_of
from tests.engine.snippets import block, check, statement

LECTURE = (
    "# Sums\n\n"
    + block("from pacnotes.pages import publish")
    + block("base = 100\nopen('runs', 'a').write('x');")
    + statement("definition | sum")
    + statement("exercise | first", "Nothing.\n")
    + statement(
        "exercise | add\n    level: easy",
        "Add $\\val{n}$, by \\ref{sum}.\n\n" + block("n = 5  # vary 1, 2, ..., 900\npublish(n=n)"),
    )
    + statement("hint", "Carry.\n")
    + statement(
        "solution",
        block("publish(total=base + n)\nprint('Twice', 2 * n)") + "It is \\val{total}.\n",
    )
    + statement(
        "question | which",
        "Is \\ref{add} like \\ref{first}?\n\n- [ ] No.\n    > Zqno.\n- [x] Yes.\n    > Zqyes.\n",
    )
    + "## Play { .on-screen }\n\n"
    + statement("exercise | drag")
)
EXAM = (
    "# Midterm\n\nOne hour. ![A dot.](dot.svg)\n\n"
    + statement(
        "exercise | halve\n    points: 2.5\n    level: easy",
        "Halve \\val{k}, as in \\ref{sum}.\n\n"
        + block("from course import publish\nk = 4  # vary 3\npublish(k=k)"),
    )
    + statement("solution", block("assert k % 2 == 0") + "Zqhalf.\n")
)
MARKED = "from IPython.display import Markdown\nMarkdown(f'{k}[^a]')"


@pytest.fixture(scope="module")
def root(site):
    pages = {"lectures/sums.md": LECTURE}
    course = site(pages, plugins=["pacnotes"])
    course.write("course.py", "from pacnotes.pages import publish")
    (private := course.root / "private").mkdir()
    (private / "exam.md").write_text(EXAM, encoding="utf-8")
    (private / "dot.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
    )
    (course.root / "open").mkdir()
    (course.root / ".gitignore").write_text("/private/\n/*.pdf\n")
    for name in "open.md", "tracked.md":
        (course.root / name).write_text(EXAM, encoding="utf-8")
    for arguments in ["init"], ["add", "tracked.md"]:
        subprocess.run(["git", *arguments], cwd=course.root, capture_output=True, check=True)
    return course.root


def sheet(root, *arguments):
    with chdir(root):
        return CliRunner().invoke(main, ["sheet", *arguments], env={"SOLUTIONS": "none"})


def for_class(root, names, *arguments):
    (root / "private" / "class.txt").write_text("\r\n".join(names), encoding="utf-8-sig")
    return sheet(root, *arguments, "--students", "private/class.txt")


def table_in(folder):
    with (folder / "answers.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["Name"]: row for row in csv.DictReader(file)}


def test_an_exam_takes_a_private_file_and_the_courses_own(root):
    done = sheet(root, "private/exam.md", "which", "add=7", "first", "--exam", "-o", "a.pdf")
    assert done.exit_code == 0, done.output
    assert "The key has no solution for first." in done.output
    blank, key = text_of((root / "a.pdf").read_bytes()), text_of((root / "a-key.pdf").read_bytes())
    assert re.search(
        "Midterm.*Name.*of 21.5 points.*One hour"
        ".*Exercise 1 2.5 points Halve 4, as in Definition 1.1"
        ".*Question 2 2 points Is Exercise 3 like Exercise 4.*Exercise 3 7 points Add 5",
        blank,
    )
    assert not re.search("Zq|Carry|easy|It is|right", blank)
    assert re.search(r"Zqhalf.*\(b\) is right. Zqyes.*It is 105", key)


def test_each_student_has_numbers_that_depend_on_no_other(root):
    (root / "runs").write_text("")
    done = for_class(root, ["Élève 1", "=1+1", "Élève 1"], "add", "which", "-o", "one")
    assert done.exit_code == 0, done.output
    assert (root / "runs").read_text() == "x"
    rows = table_in(root / "one")
    assert list(rows) == ["Élève 1", "'=1+1", "Élève 1 (2)"]
    numbers = {name: int(row["Exercise 1 given: n"]) for name, row in rows.items()}
    assert len({5, *numbers.values()}) == 4
    for name, row in rows.items():
        n, file = numbers[name], Path(row["Sheet"])
        blank = text_of((root / "one" / "sheets" / file).read_bytes())
        key = text_of((root / "one" / "keys" / f"{file.stem}-key.pdf").read_bytes())
        assert re.search(
            f"Name {re.escape(name.lstrip(chr(39)))}.*Add {n}.*like Exercise 1.1", blank
        )
        assert f"Twice {2 * n} It is {100 + n:,}" in key
        assert (row["Exercise 1: total"], row["Question 2"]) == (str(100 + n), "(b)")
    status = subprocess.check_output(["git", "status", "--short"], cwd=root, text=True)
    assert "one" not in status

    for_class(root, ["学生", "Élève 1"], "add", "which", "-o", "two")
    assert table_in(root / "two")["Élève 1"]["Exercise 1 given: n"] == str(numbers["Élève 1"])
    for_class(root, ["Élève 1"], "add", "which", "--title", "Week #3", "--hints", "-o", "three")
    [hinted] = (root / "three" / "sheets").iterdir()
    assert re.search("Week #3.*easy.*Hints Exercise 1 Carry", text_of(hinted.read_bytes()))
    assert table_in(root / "three")["Élève 1"]["Exercise 1 given: n"] != str(numbers["Élève 1"])


def test_a_failed_check_names_the_student_and_nothing_is_written(root):
    done = for_class(root, ["Student 1"], "private/exam.md#halve", "-o", "failed")
    assert done.exit_code == 1
    assert "For Student 1, with k = 3 in halve, 1 error:\nprivate/exam.md:21: " in done.output
    assert not (root / "failed").exists()


def test_formulas_are_tested_too_and_a_page_that_cannot_be_cut_is_run_whole(root):
    hidden = block("from course import publish") + block("globals()['base'] = 1")
    code = block("k = 4  # vary 7\npublish(k=k + base)")
    page = hidden + statement("exercise | six", "So $\\val{k} + 1 = 6$.\n\n" + code)
    (root / "private" / "bank.md").write_text(page, encoding="utf-8")
    done = for_class(root, ["Student 1"], "private/bank.md#six", "-o", "failed")
    assert "k = 7 in six, 1 error:\nprivate/bank.md:10: false as printed" in done.output


def varied(question, solution="publish(total=2 * k)", more=""):
    code = "from course import publish\nk = 4  # vary 71\npublish(shown=k)"
    asked = statement("exercise | own", f"{question}\n\n" + block(code, f'exec="on"{more}'))
    return asked + statement("solution", block(solution) + "Zqsolved.\n")


def from_text(root, page, folder="failed", names=("Student 1",)):
    (root / "private" / "bank.md").write_text(page, encoding="utf-8")
    return for_class(root, names, "private/bank.md", "-o", folder)


def test_a_students_sheet_has_their_number_everywhere_and_no_answer(root):
    lemma = statement("lemma | inner\n    cited: Lore") + check(
        "inner", "n = 2\nassert n > 1\nprint('Zqseen.')"
    )
    asked = f"![Dot \\val{{shown}}.](dot.svg) So.[^a]\n\n[^a]: Note \\val{{shown}}.\n\n{lemma}"
    done = from_text(root, varied(asked, "k *= 2\npublish(k=k)", ' source="above"'), "own")
    assert (done.exit_code, "Take care" in done.output) == (0, False), done.output
    [blank] = (each.read_bytes() for each in (root / "own" / "sheets").iterdir())
    assert ("Figure", "Dot 71.") in tags_of(blank)
    assert re.search("k = 71.*Note 71", text_of(blank))
    assert not re.search("Zq|vary|142", f"{text_of(blank)}{tags_of(blank)}")
    assert table_in(root / "own")["Student 1"]["Exercise 1: k"] == "142"


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (varied("Double four."), "when k goes from 71 to 4 in own, the key changes but the sheet"),
        (varied("So.[^a]\n\n[^a]: Note.", MARKED), "cannot mark a footnote"),
        (
            varied("So.")
            + statement("question | q", "Is?\n\n- [ ] 71\n > A\n- [x] \\val{shown}\n > B"),
            "has the same choice as (a) and (b)",
        ),
    ],
    ids=range(3),
)
def test_what_would_be_wrong_for_a_student_is_refused(root, page, cause):
    done = from_text(root, page)
    assert (done.exit_code, cause in done.output) == (1, True), done.output
    assert not (root / "failed").exists()


def test_doubts_are_told_and_a_second_run_loses_nothing(root):
    page, folder = varied("Double \\val{shown}.", "k = 4\npublish(total=2 * k)"), root / "again"
    page += statement("exercise | next") + statement("solution", block("publish(later=j)"))
    page = page.replace("vary 71\n", "vary 12.25\nj = k\n")
    done = from_text(root, page, "again", ["Student 1", "Student 2"])
    assert "when k goes from 12.25 to 4 in own, its solution computes the same" in done.output
    assert "the answers to next change too" in done.output
    assert "\\val{shown} in own shows 12.25 as 12.2." in done.output
    (folder / "answers.csv").write_text("Marks")
    assert "Moved 3 earlier files to again/earlier/1" in from_text(root, page, "again").output
    assert (folder / "earlier" / "1" / "answers.csv").read_text() == "Marks"
    assert sorted(each.relative_to(folder).as_posix() for each in folder.rglob("*.pdf")) == [
        "earlier/1/keys/again-Student-2-key.pdf",
        "earlier/1/sheets/again-Student-2.pdf",
        "keys/again-Student-1-key.pdf",
        "sheets/again-Student-1.pdf",
    ]
    assert "again" not in subprocess.check_output(["git", "status", "-s"], cwd=root, text=True)


def test_an_id_is_that_of_a_page_in_nav_or_else_of_an_omitted_lecture(site):
    asked = "Zqgone \\val{n}, by \\ref{lent}, \\ref{kept} and [it](old.md#kept).\n\n"
    pages = {
        "lectures/mine.md": "# Mine\n\n" + statement("exercise | same", "By \\ref{lent}.\n"),
        "lectures/old.md": "# Old\n\n"
        + block("from pacnotes.pages import publish")
        + "".join(map(statement, ["definition | lent", "definition | kept", "exercise | same"]))
        + statement("exercise | gone", asked + block("n = 5  # vary 71\npublish(n=n)"))
        + statement("solution", block("publish(twice=2 * n)") + "It is \\val{twice}.\n"),
    }
    nav = ["index.md", "lectures/mine.md"]
    root = site(pages, nav=nav, plugins=["pacnotes"], site_url="https://example.org/").root
    (root / "private").mkdir()
    done = for_class(root, ["Student 1"], "same", "gone", "-o", "one")
    assert "Take care: the sheet or its key refers to kept, which the course omits." in done.output
    [blank], [key] = (list((root / "one" / each).iterdir()) for each in ("sheets", "keys"))
    assert re.search(
        "Exercise 1 By Definition A.1. Exercise 2 Zqgone 71, "
        "by Definition A.1, a definition of the omitted lecture “Old” and it.",
        text_of(blank.read_bytes()),
    )
    assert "It is 142" in text_of(key.read_bytes())
    assert "lectures/old" not in str(links_of(blank.read_bytes()))

    (root / "private" / "exam.md").write_text(statement("exercise | gone"), encoding="utf-8")
    assert (
        "two things on the sheet have the id gone" in sheet(root, "private/exam.md", "gone").output
    )


def test_a_git_that_cannot_answer_is_not_taken_for_a_yes(root, monkeypatch):
    monkeypatch.setattr(secrecy, "which", lambda name: None)
    done = sheet(root, "first", "-o", "open/doubt.pdf")
    assert done.exit_code
    assert "git could not tell whether it would publish the key." in done.output
    assert not (root / "open" / "doubt-key.pdf").exists()
    assert not sheet(root, "first", "-o", str(root.parent / "outside.pdf")).exit_code


def test_a_key_may_go_in_a_repository_of_its_own_inside_that_of_the_course(root):
    subprocess.run(["git", "init", "--quiet", root / "nested"], check=True)
    assert not sheet(root, "first", "-o", "nested/own.pdf").exit_code


def test_file_names_are_legal_and_differ():
    listed = [Student(name) for name in ["../a: b", "A B", "?", "é" * 300]]
    names = classes.file_names(listed, Path("hw"))
    assert [names[each] for each in listed] == ["hw-a-b", "hw-A-B_2", "hw", "hw-" + "é" * 48]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("adds", "no exercise has the id 'adds'. Did you mean add?"),
        ("sum", "no exercise has the id 'sum'"),
        ("drag", "drag is not on paper"),
        ("add=x", "'x' is no number of points"),
        ("add --room 8", "'8' is no height"),
        ("add -o mkdocs.yml", "must end in .pdf"),
        ("add -o docs/a.pdf", "the key would be published with"),
        ("add -o docs/a --students private/exam.md", "would be published with"),
        ("add -o open/a.pdf", "the key would be published by the next `git add`"),
        ("docs/lectures/sums.md", "would be published with"),
        ("open.md", "open.md would be published by the next `git add`"),
        ("tracked.md", "tracked.md is in git"),
    ],
)
def test_a_bad_request_is_refused(root, arguments, cause):
    done = sheet(root, *arguments.split())
    assert (done.exit_code, cause in done.output) == (2, True), done.output
