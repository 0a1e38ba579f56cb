"""Lectures that `nav` omits or `LECTURES` holds back, and the instructor's own pages."""

import re

import pytest
from click.testing import CliRunner

from pacnotes.engine.command import main
from pacnotes.engine.problems import Source
from tests.course.searching import holders, pdf_pages, texts
from tests.engine.snippets import block, calling, check, code_cell, drawing, statement, text_cell
from tests.engine.test_bibliography import MARK, entry
from tests.engine.test_updating import edit, updated


def proved(name, says="Words.", proof="Words."):
    return statement(f"theorem | {name}", says) + statement(f"proof | {name}", proof) + check(name)


def lab(follows):
    return text_cell(f"# Lab\n\nLabtext. <!-- follows: lec:{follows} -->") + code_cell("x = 1")


HOME = """# Home

<!-- list of lectures -->

<div class="if-published" markdown>

| Symbol | Where |
|:--|:--|
| kept | \\ref{lent} |
| dropped | \\ref{unused} |

- [The old lab](labs/old.py)

</div>

See [the guide](guide/plan.md).
{ .if-published }
"""
OLD = (
    "# Old news\n\nOmittedprose.\n\n"
    + calling("publish(size=31)")
    + statement("definition | walk", "A \\term{stroll} is slow.")
    + proved("unused", "Unusedwords.")
    + statement("definition | inner", "So[^a] is [this](../index.md).\n\n$$x = y \\label{eq:in}$$")
    + proved("lent", "By \\ref{inner}, \\val{size} suffice.", "Omittedproof.")
    + "First. Then\n\n$$a = b \\label{eq:out}$$\n\nand so on. Last.\n\n"
    + statement("figure | line", drawing() + "A caption.")
    + statement("exercise | task", "Try.")
    + statement("solution | task", "Omittedsolution.")
    + "[^a]: A footnote.\n"
)
FIRST = (
    "---\ndescription: One <b>line</b>.\n---\n\n# First\n\n"
    "Lecture \\ref{lec:old} and lecture \\ref{lec:old} are [gone](1-old.md#lent), unlike "
    "\\ref{lec:old}. Lectures \\ref{lec:second} and \\ref{lec:old} too.\n\n"
    + proved("early", "A stroll.", "By \\ref{lent}, \\eqref{eq:out}, \\ref{task} and \\ref{late}.")
)
PAGES = {
    "index.md": HOME,
    "lectures/1-old.md": OLD,
    "lectures/second.md": "# Second\n\nLaterprose, by \\ref{extra}.\n\n" + proved("late"),
    "lectures/2-extra.md": "# Extra\n\n" + proved("extra", "Extrawords."),
    "lectures/first.md": FIRST,
    "lectures/first.slides": "Why?\n\n## A picture\n\n\\ref{line}\n",
    "labs/old.py": lab("old"),
    "labs/second.py": lab("second"),
    "guide/plan.md": "# Plan\n\nInstructorwords, with \\ref{unused}.\n",
}
NAV = [
    "index.md",
    {"One": ["lectures/first.md"]},
    {"Two": ["lectures/second.md"]},
    {"Labs": ["labs/old.py", "labs/second.py"]},
    {"Guide": ["guide/plan.md"]},
]


def words(element):
    return " ".join(element.text.replace("¶", "").split())


@pytest.fixture(scope="module")
def week(site):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LECTURES", "1")
        return site(PAGES, nav=NAV).build()


@pytest.fixture(scope="module")
def found(week):
    return texts(week.output)


@pytest.mark.parametrize(
    "absent",
    [
        *["Omittedprose", "Omittedproof", "Omittedsolution", "Unusedwords"],
        *["Laterprose", "Extrawords", "Labtext", "Instructorwords", "lectures/second"],
    ],
)
def test_what_is_omitted_or_unreleased_is_in_no_file(found, absent):
    assert [name for name in holders(found, absent) if ".whl/" not in name] == []


def test_the_home_page_lists_the_lectures_and_leaves_out_what_leads_nowhere(week):
    assert words(week.article()).endswith(
        "OneLecture 1: First. One <b>line</b>.TwoLecture 2: Second. Not yet released."
        " Symbol Where kept Theorem A.3"
    )
    assert "Labs" not in week.read("index.html")


def test_a_mention_of_an_omitted_lecture_reads_as_a_sentence(week):
    [paragraph] = [it for it in week.article("lectures/first").find_all("p") if "gone" in it.text]
    assert words(paragraph) == (
        "The omitted lecture “Old news” and the omitted lecture “Old news” are gone, unlike "
        "the omitted lecture “Old news”. Lectures 2 and “Old news” (omitted) too."
    )
    assert not paragraph.a


def test_a_cited_result_leads_to_the_appendix_and_an_unreleased_one_keeps_its_number(week):
    proof = week.article("lectures/first").find(id="proof-early")
    assert words(proof) == "Proof. By Theorem A.3, (A.2), Exercise A.1 and Theorem 2.1."
    anchors = ["lent", "eq:out", "task"]
    assert [it["href"] for it in proof("a")] == [f"../../without-proof/#{it}" for it in anchors]


def test_the_appendix_states_all_that_is_needed_and_claims_no_proof(week, found):
    page = week.article("without-proof")
    labels = [each["data-label"].replace("\xa0", " ") for each in page.select("[data-label]")]
    assert sorted(labels) == [
        *["Definition A.1", "Definition A.2", "Exercise A.1", "Figure A.1"],
        *["Remark A.4", "Theorem A.3"],
    ]
    assert words(page.find(id="lent")) == "Theorem A.3 By Definition A.2, 31 suffice."
    assert page.find(id="inner").find("a", string="this")["href"] == ".."
    assert re.fullmatch(r"Remark A.4 Then .* and so on\.", words(page.select_one(".remark")))
    assert "course.pdf" in holders(found, "A footnote.")
    assert "Figure A.1" in pdf_pages(week.output / "lectures/first/slides.pdf")[1]


def test_the_whole_term_has_the_same_numbers_and_follows_an_edit(site):
    course = site(PAGES, nav=NAV)
    with course.building("serve") as plugin:
        line = FIRST.partition("{late}")[0].count("\n") + 1
        notice = f"first.md:{line}: this proof rests on Theorem\xa02.1, which comes in a later"
        [only] = plugin.build.notices()
        assert notice in str(only)
        assert "Theorem\xa0A.3" in course.read("lectures/first/index.html")
        assert "Extrawords" in course.read("without-proof/index.html")
        assert "with a theorem of the omitted lecture" in words(course.article("guide/plan"))
        assert "dropped" not in words(course.article())
        assert [it.parent.name for it in course.output.glob("labs/*/index.html")] == ["second"]

        edit(course, "lectures/second.md", "{extra}", "{unused}")
        assert updated(plugin)
        assert "dropped" in words(course.article())
        appendix = words(course.article("without-proof"))
        assert "Unusedwords" in appendix
        assert "Extrawords" not in appendix


@pytest.mark.parametrize(("cites", "fails"), [("", False), ("\\ref{wrong}", True)])
def test_an_omitted_lecture_must_pass_only_if_a_result_of_it_is_printed(
    site, failure, cites, fails
):
    wrong = "# B\n\n" + proved("wrong") + block("assert 1 > 2")
    pages = {"lectures/a.md": f"# A\n\n{cites}", "lectures/b.md": wrong}
    course = site(pages, nav=["index.md", "lectures/a.md"])
    if fails:
        assert "lectures/b.md:" in failure(course)
    else:
        assert "Nothing is needed" in course.build().read("without-proof/index.html")
        asked = CliRunner().invoke(main, ["check", str(course.root / "docs/lectures/b.md")])
        assert "false claim" in asked.output


def test_a_page_has_one_place(site, failure):
    nav = ["index.md", "lectures/a.md", {"Revision": ["lectures/a.md"]}]
    said = failure(site({"lectures/a.md": "# A"}, nav=nav))
    assert re.search(r"mkdocs.yml:\d+: `nav` lists lectures/a.md twice", said)


def test_one_withheld_solution_keeps_the_instructors_pages_out(site):
    held = statement("exercise | a\n    solution: withheld\n") + statement("solution | a")
    course = site({"a.md": f"# A\n\n{held}", "guide/plan.md": "# Plan"}).build()
    assert not (course.output / "guide").exists()


@pytest.mark.parametrize("setting", ["", "0", "2", "one"])
def test_a_number_of_lectures_is_never_guessed(site, failure, monkeypatch, setting):
    monkeypatch.setenv("LECTURES", setting)
    assert failure(site({"lectures/a.md": "# A"})).startswith("LECTURES")


def test_an_exam_gives_the_numbers_of_the_sites_appendix_and_adds_nothing_to_it(week, tmp_path):
    (exam := tmp_path / "exam.md").write_text(
        statement("exercise | e", "\\ref{unused}; \\ref{lent}.")
    )
    arguments = [exam, "-f", week.config_file, "-o", tmp_path / "exam.pdf"]
    assert CliRunner().invoke(main, ["sheet", *map(str, arguments)]).exit_code == 0
    [page] = pdf_pages(tmp_path / "exam.pdf")
    assert "A theorem of the omitted lecture “Old news”; Theorem A.3." in page


def exercise(name, says):
    return statement(f"exercise | {name}", says)


@pytest.fixture(scope="module")
def adapted(site):
    """A lecture of the instructor's own replaces one of ours, and is not yet released."""
    equation = "$$a = b \\label{eq:same}$$\n"
    cited = "\\ref{lec:b}, \\ref{same}, \\eqref{eq:same}, \\ref{lent}, \\ref{left}"
    links = "[mine][my-part], [Our part][], [here][home]"
    pages = {
        "index.md": "# Home\n\n<!-- list of lectures -->",
        "lectures/a.md": f"# A\n\n{cited}; {links}.\n{{ #cited }}",
        "lectures/2-b.md": f"# Mine\n\n## My part\n\n{equation}\n" + exercise("same", "Mywords."),
        "lectures/b.md": "# Ours\n\n## Our part\n\n"
        + exercise("same", "Ourwords.")
        + exercise("left", "Left.")
        + statement("definition | lent", f"Lentwords.\n\n{equation}"),
        "lectures/spare.md": "# Spare\n\nSparewords.",
        "labs/old.py": text_cell("# Lab\n\n<!-- follows: lec:old -->"),
        "lectures/old.md": "# Old",
        "tools.md": "# A. Tools",
        "code.md": "# Code\n\n" + block("# B. Then this.", 'exec="off"'),
    }
    nav = ["index.md", {1: ["lectures/a.md", "lectures/2-b.md"]}, "tools.md", "code.md"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LECTURES", "1")
        return site(pages, nav=nav, not_in_nav="spare.md").build()


def test_a_replacement_keeps_its_ids_and_an_absent_anchor_is_left_as_words(adapted):
    cited = adapted.article("lectures/a").find(id="cited")
    assert words(cited) == (
        "Lecture 2, Exercise 2.1, (2.1), Definition B.1, Exercise B.1; mine, Our part, here."
    )
    assert [words(each) for each in cited("a")] == ["Definition B.1", "Exercise B.1", "here"]


def test_the_book_has_the_appendix_though_it_lacks_the_page_before(adapted):
    assert "course.pdf" in holders(texts(adapted.output), "Lentwords")


def test_a_lecture_with_no_number_waits_for_all(adapted):
    assert holders(texts(adapted.output), "Sparewords") == []


def test_a_sheet_takes_its_exercises_from_the_taught_lectures_first(adapted, tmp_path):
    arguments = ["-f", str(adapted.config_file), "-o", str(tmp_path / "sheet.pdf")]
    assert CliRunner().invoke(main, ["sheet", "same", *arguments]).exit_code == 0
    assert "Mywords" in pdf_pages(tmp_path / "sheet.pdf")[0]
    assert CliRunner().invoke(main, ["sheet", "left", *arguments]).exit_code == 0
    assert "Exercise 1 Left." in " ".join(pdf_pages(tmp_path / "sheet.pdf")[0].split())


def test_a_lab_that_went_with_its_lecture_can_be_checked(adapted):
    checked = CliRunner().invoke(main, ["check", str(adapted.root / "docs/labs/old.py")])
    assert "No errors." in checked.output


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [("a.md", "| a", "| a\n    solution: withheld\n"), ("labs/a.py", "lec:a", "lec:b")],
)
def test_an_edit_that_may_take_a_page_out_takes_a_whole_build(site, name, old, new):
    pages = {
        "a.md": "# A\n\n" + exercise("a", "Try.") + statement("solution | a"),
        "labs/a.py": text_cell("# Lab\n\n<!-- follows: lec:a -->"),
        "lectures/a.md": "# A",
    }
    course = site({each: text for each, text in pages.items() if each in {name, "lectures/a.md"}})
    with course.building("serve") as plugin:
        edit(course, name, old, new)
        assert updated(plugin) is None


def test_what_only_a_lent_footnote_cited_goes_with_it(site):
    old = statement("definition | a", "So.[^a]") + statement("definition | b", "Bwords.")
    pages = {"index.md": "\\ref{a}", "lectures/old.md": f"# Old\n\n{old}[^a]: By \\ref{{b}}."}
    course = site(pages, nav=["index.md"])
    with course.building("serve") as plugin:
        assert "Bwords" in course.read("without-proof/index.html")
        course.write("index.md", "Nothing.")
        assert updated(plugin)
        assert "Bwords" not in course.read("without-proof/index.html")


def test_an_edit_that_cites_nothing_new_leaves_the_appendix_and_the_decks_alone(site, monkeypatch):
    course = site(PAGES, nav=NAV)
    with course.building("serve") as plugin:
        names, read, earlier = [], Source.read, plugin.build.course
        monkeypatch.setattr(Source, "read", lambda path: names.append(path.name) or read(path))
        edit(course, "lectures/second.md", "Laterprose", "Otherprose")
        assert updated(plugin) == ["lectures/second/index.html"]
        changed = plugin.build.course.changed_since(earlier)
        assert [each.page.url for each in changed] == ["", "lectures/second/"]
        assert ("second.md" in names, "first.slides" in names) == (True, False)


def test_a_lecture_needs_the_same_definitions_when_a_later_one_is_omitted(site):
    pages = {
        "lectures/a.md": "# A\n\n" + statement("definition | walk", "A \\term{stroll}."),
        "lectures/b.md": "# B\n\n" + statement("definition | two", "Two strolls."),
        "lectures/c.md": "# C",
    }
    course = site(pages, nav=["index.md", "lectures/a.md", "lectures/b.md"]).build()
    assert "Needs definitions from lecture 1." in course.article("lectures/b").text


SOURCES = ["cited", "slide", "linked", "spare", "omitted", "omitted-slide", "later", "held"]


def test_the_bibliography_leaves_out_what_only_the_unpublished_cites(site, monkeypatch):
    monkeypatch.setenv("LECTURES", "1")
    held = statement("exercise | e\n    solution: withheld\n") + statement("solution", "[@held]")
    pages = {
        "lectures/a.md": f"# A\n\n[@cited] [It](../sources.md#linked).\n\n{held}",
        "lectures/a.slides": "Why?\n\n## So\n\n[@slide]\n",
        "lectures/b.md": "# B\n\n[@later]",
        "lectures/old.md": "# Old\n\n[@cited; @slide; @linked; @omitted]",
        "lectures/old.slides": "[@omitted-slide]",
        "sources.md": f"# Sources\n\n{MARK}\n",
        "own.bib": "".join(entry(key=each, title=f"Zq{each}") for each in SOURCES),
    }
    course = site(pages, nav=["index.md", "lectures/a.md", "lectures/b.md", "sources.md"])

    def listed():
        page = course.article("sources")
        assert len(page("dd")) == len(page("dt"))
        return {each["id"] for each in page("dt")}

    with course.building("serve") as plugin:
        assert listed() == {*SOURCES[:4]}
        assert "Zqomitted" not in course.read("search/search_index.json")
        edit(course, "lectures/a.md", "[@cited]", "[@later]")
        assert updated(plugin)
        assert listed() == {*SOURCES[1:4], "later"}


def test_the_book_may_be_left_with_no_source_to_list(site):
    pages = {"lectures/old.md": "# Old\n\n[@a]", "reference/own.bib": entry(title="Zqtitle")}
    pages["reference/bibliography.md"] = f"# Sources\n\n{MARK}\n"
    course = site(pages, nav=["index.md", "reference/bibliography.md"]).build()
    found = texts(course.output)
    assert holders(found, "Zqtitle") == []
    assert "course.pdf" in holders(found, "The published pages cite none.")


def test_a_withheld_solution_may_cite_one_of_an_omitted_lecture(site, monkeypatch):
    monkeypatch.setenv("SOLUTIONS", "none")
    solved = {"a": "By \\eqref{eq:b}.", "b": "Heldwords $$x \\label{eq:b}$$"}
    pages = {
        f"lectures/{name}.md": f"# {name}\n\n{exercise(name, 'Try.')}"
        + statement(f"solution | {name}", says)
        for name, says in solved.items()
    }
    course = site(pages, nav=["index.md", "lectures/a.md"]).build()
    assert holders(texts(course.output), "Heldwords") == []


def test_two_private_files_may_not_each_have_an_image_of_one_name(adapted, tmp_path):
    exams = [tmp_path / name / "exam.md" for name in "ab"]
    for exam in exams:
        exam.parent.mkdir()
        exam.write_text(exercise(exam.parent.name, "![A plot](fig.svg)"))
        exam.with_name("fig.svg").write_text("<svg/>")
    arguments = [*exams, "-f", adapted.config_file, "-o", tmp_path / "exam.pdf"]
    assert "have the same name" in CliRunner().invoke(main, ["sheet", *map(str, arguments)]).output
