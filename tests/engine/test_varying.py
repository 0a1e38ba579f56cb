"""An exercise's own numbers, its options for a sheet, and the list of students."""

import sys
from types import SimpleNamespace

import pytest

from pacnotes.engine.course import students
from pacnotes.engine.course.students import Student
from pacnotes.engine.document import marks, slicing, varying
from pacnotes.engine.document.fences import Fence
from pacnotes.engine.document.nodes import Block
from pacnotes.engine.problems import PageError, Source
from pacnotes.engine.run.record import Holder
from tests.engine.snippets import block, statement


def block_of(code, kind="exercise"):
    return Block(Fence(0, 0, "", "```", code), Holder(kind, "a"))


@pytest.mark.parametrize(
    ("code", "values"),
    [
        ("m = 5  # vary 2, 4, ..., 10", [(2, 4, 6, 8, 10)]),
        ("p = 0.5  # vary 0.1, 0.2, …, 0.5, 0.9", [(0.1, 0.2, 0.3, 0.4, 0.5, 0.9)]),
        ("m = 5  # vary 3, 2, ..., -1  # a note", [(3, 2, 1, 0, -1)]),
        ("a, b = 1, 2  # vary (3, 4), (5, 6), (3, 4)", [((3, 4), (5, 6))]),
        ("who = 'a'  # vary 'b', 'c'", [("b", "c")]),
        ("m = 5  # vary this, and see", []),
    ],
)
def test_the_values_are_read(code, values):
    assert repr([each.values for each in varying.inputs_of(block_of(code))]) == repr(values)


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("m = 5  # vary 2, 4, ..., 9", "steps of 2 from 4 do not reach 9"),
        ("m = 5  # vary 2, ..., 9", "two numbers before it"),
        ("m = 5  # vary 1, 2, ..., 1e12", "more than 10,000"),
        ("m = 5  # vary 1,000, 2,000", "1000 or 1_000"),
        ("m = 5  # vary 1 to 9", "plain values"),
        ("m = f(5)  # vary 1, 2", "plain default"),
        ("    m = 5  # vary 1, 2", "no indent"),
        ("a, b = 1, 2  # vary 3, 4", "not of the same kind"),
        ("m = 5  # vary 5", "no value but"),
    ],
)
def test_bad_values_are_refused(code, cause):
    [(index, message)] = varying.mistakes(block_of(f"pass\n{code}"))
    assert index == 1
    assert cause in message


def test_only_an_exercise_varies(refusal):
    assert refusal(block("pass\nm = 5  # vary 1, 2")).startswith("page.md:3: only an exercise's")


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        (
            "exercise | a\n    marks: 10",
            f"no option 'marks'\n    The options are {marks.OPTIONS[0]}",
        ),
        ("exercise | a\n    points: many", "'many' is no number of points"),
        ("exercise | a\n    points: -1", "'-1' is no number of points"),
        ("exercise | a\n    room: 8", "'8' is no height, such as 8cm"),
        ("exercise | a\n  points: 10\n", "has its option `points` as text"),
        ("definition | a\n    points: 10", "cannot have `points`"),
    ],
)
def test_a_bad_option_is_named(refusal, header, cause):
    assert cause in refusal(statement(header))


def test_points_and_room_are_neither_shown_nor_typed_results(convert):
    page = statement("exercise | a\n    points: 2.5\n    room: 25cm")
    assert "5" not in convert(page, rigorous=True).text


def needed(blocks, whole, values=(), scopes=None):
    scopes = scopes or [f"block {index}" for index in range(len(blocks))]
    return slicing.needed(blocks, scopes, whole, values, is_own=lambda module: module == "shop")


def test_only_the_code_that_is_needed_is_kept():
    blocks = ["a = 1\nslow()\nxs = []", "a = 2\nfor n in 1, 2:\n    xs.append(n)", "f(a, xs)"]
    blocks += ["b = 3\nc = 4\npublish(b=b)\npublish(c=c)"]
    cut = ["\n\nxs = []", *blocks[1:3], "b = 3\n\npublish(b=b)\n"]
    assert needed(blocks, {2}, {"b"}) == cut


def test_a_call_between_two_exercises_is_kept_since_it_may_change_a_students_values():
    blocks = ["", "plot(1)", "xs = [5]", "clip(xs)\nprint(1)", "f(xs)", "clip(xs)"]
    assert needed(blocks, {0, 2, 4}) == ["", "", "xs = [5]", "clip(xs)\n", "f(xs)", ""]


def test_a_constant_a_function_or_a_loops_variable_brings_no_other_code_with_it():
    earlier = "import math\nk = 2\ndef f(x): return math.exp(k * x)\n"
    blocks = ["", f"{earlier}m = slow(f, k, math.pi)", "for m in 1, 2: print(f(m))"]
    assert needed(blocks, {0, 2}) == ["", earlier, blocks[2]]


@pytest.mark.parametrize(
    "saying",
    ["k = 2\nlet(n=k)", "for k in 1, 2:\n    instance(n=k)", "def say(): let(n=2)\nsay()"],
)
def test_a_formula_brings_what_was_said_in_its_own_scope_and_no_other(saying):
    first = "from pacnotes.pages import instance, let, printed"
    blocks = [first, "let(n=5)", saying, "m = printed.size()", "f(m)"]
    scopes = ["", "lemma", "theorem", "theorem", "exercise"]
    assert needed(blocks, {0, 4}, scopes=scopes) == [first, "", *blocks[2:]]


@pytest.mark.parametrize(
    "change",
    [
        "same = prices\nsame[7] = 3",
        "held = [prices]\nheld[0].update({7: 3})",
        "old = prices.setdefault(7, 3)",
        "put = prices.__setitem__\nput(7, 3)",
        "same = prices\nsame |= {7: 3}",
        "def put(table): table[7] = 3\ndone = put(prices)",
        "def put(): prices[7] = 3\nlater = put\ndone = later()",
        "puts = (prices.update({7: 3}) for _ in 'a')\ndone = list(puts)",
        "def put():\n    global extra\n    extra = 3\ndone = put()",
        "extra = 3\nif not extra: extra = 0",
        "extra = 3\nfor extra in (): pass",
        "for each in [prices]: each[7] = 3",
        "globals()['extra'] = 3",
        "from shop import put\ndone = put(7, 3)",
        "import shop as same\nsame.stock[7] = 3",
        "limits = settings.limits\nlimits[7] = 3",
    ],
)
def test_a_change_that_matters_only_for_a_students_number_is_kept(monkeypatch, change):
    stock = {}
    monkeypatch.setitem(sys.modules, "shop", SimpleNamespace(stock=stock, put=stock.__setitem__))
    monkeypatch.setitem(sys.modules, "settings", SimpleNamespace(limits={}))
    first = "import settings\nfrom shop import stock\nprices, extra = {}, 0\nextra = 0"
    exercise = "m = 7\nanswer = (prices | stock | settings.limits).get(m, extra)"
    names = {}
    exec("\n".join(needed([first, change, exercise], {0, 2})), names)
    assert names["answer"] == 3


BOTH = [Student("Élève 1", "7"), Student("Student 2", "8")]


@pytest.mark.parametrize(
    ("name", "text", "listed"),
    [
        ("a.csv", "Student,ID\n,\n    Points Possible,\nÉlève 1,7\nStudent 2,8\n", BOTH),
        ("a.csv", '"First name",Surname,"ID number",Email\nÉlève,1,7,a\nStudent,2,,8\n', BOTH),
        (
            "a.csv",
            "Autumn\n\nID;NAME\n7; E\u0301le\u0300ve\xa01\n8;Student 2\n8;Student 2\n;\n",
            BOTH,
        ),
        ("a.txt", "ID\tName\n---\n7.0\tÉlève 1\n8\tStudent 2", BOTH),
        ("a.txt", "One, A\n\nOne, A\n", [Student("One, A"), Student("One, A (2)")]),
        ("a.csv", '"One, A"\nTwo\n', [Student("One, A"), Student("Two")]),
        ("a.txt", "Name\nOne, A\n", [Student("One, A")]),
        ("a.csv", "Students\nName,ID\nÉlève 1,7\nStudent 2,8\n", BOTH),
        ("a.csv", "Name,Surname,ID,Role\nÉlève,1,7,Student\nStudent 2,2,8,Student\n", BOTH),
        ("a.csv", "#,Name\n1,Student 1\n", [Student("Student 1")]),
        ("a.csv", "Name,\nStudent 1,\n", [Student("Student 1")]),
    ],
)
def test_a_list_of_students_is_read_as_it_is_saved(name, text, listed):
    assert students.read(Source(name, text)) == listed


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,ID\nA,1\nB,1\n", "a.csv:3: B (1) cannot be told from A (1)"),
        ("Name,ID\nOne, A,1\n", "a.csv:2: this row has more cells than headings"),
        ("Name,ID\n,1\n", "a.csv:2: the student 1 has no name"),
        ("Nom,Numéro\nA,1\n", "a.csv:1: this row has more than a name"),
        ("Name\n", "names no student"),
        ("A\n" * 1001, "at most 1,000"),
    ],
    ids=range(6),
)
def test_a_bad_list_of_students_is_refused(text, cause):
    with pytest.raises(PageError) as caught:
        students.read(Source("a.csv", text))
    assert cause in caught.value.message
