"""What makes the book fit to publish: whose it is, its parts, index, figures and tags."""

import re
from datetime import date
from io import BytesIO

import pytest
from bs4 import BeautifulSoup
from mkdocs.config import load_config
from PIL import Image
from pypdf import PdfReader

from pacnotes.engine.course.about import About
from pacnotes.engine.document.settings import Settings
from pacnotes.engine.problems import PageError
from pacnotes.engine.site import identity
from pacnotes.engine.site.project import Project
from tests.course.searching import pdf_pages
from tests.engine.pdfs import (
    bookmarks_of,
    image_bounds,
    printed,
    refused,
    signs_of,
    start_of,
    tags_of,
    text_of,
)
from tests.engine.snippets import statement

FIGURE = '<figure><img src="a.png" alt="Grey."><figcaption>FIGURE</figcaption></figure>\n\n'
SETTINGS = """\
site_name: "Luck & #skill"
site_author: Instructor 1
copyright: <b>Read</b> with care.
theme: {name: material, logo: logo.png}
markdown_extensions:
  - pacnotes:
      paper: true
      institution: A <College> of "Odds"
      term: 2031
      licence: CC BY 4.0
      paper_size: US Letter
"""


def png(width, height):
    Image.new("RGB", (width, height), "grey").save(file := BytesIO(), "png")
    return file.getvalue()


def read_about(folder, settings=SETTINGS, logo=None):
    (folder / "docs").mkdir()
    (folder / "docs/logo.png").write_bytes(png(300, 20) if logo is None else logo)
    (file := folder / "mkdocs.yml").write_text(settings)
    config = load_config(str(file))
    return identity.about(config, Project(config), is_serving=False)


@pytest.fixture
def about(tmp_path, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1930000000")
    return read_about(tmp_path)


@pytest.mark.parametrize("name", ["course.pdf", "notes.pdf", "exercises.pdf"])
def test_what_is_set_once_reaches_each_pdf_as_text(name, about, render):
    document = render("# Coins\n\n" + statement("exercise | add"), paper=True)[1]
    pdf = printed(document, name, about=about)
    reader, first = PdfReader(BytesIO(pdf)), pdf_pages(pdf)[0]
    for words in "Luck & #skill", "Instructor 1", 'A <College> of "Odds"', "2031":
        assert words in first
    assert reader.metadata.author == "Instructor 1"
    assert reader.metadata.subject.endswith('A <College> of "Odds" · 2031')
    assert {tuple(page.mediabox) for page in reader.pages} == {(0, 0, 612, 792)}
    [(left, _, right, _)] = image_bounds(pdf)
    assert 90 < left < right < 522


def test_the_book_has_its_date_and_its_licence(about, render):
    assert about.built == date(2031, 2, 27)
    pdf = printed(render("# Coins\n", paper=True)[1], "course.pdf", about=about)
    cover, imprint, *_ = pdf_pages(pdf)
    assert "27 February 2031" in cover
    assert "CC BY 4.0 Read with care." in imprint
    assert PdfReader(BytesIO(pdf)).metadata.creation_date.date() == about.built


def test_the_footer_keeps_text_as_text_and_shows_nothing_that_is_unset(about):
    assert identity.footer(about, {"copyright": "<b>Mine</b>"}) == (
        "Instructor 1 · A &lt;College&gt; of &quot;Odds&quot; · 2031<br>CC BY 4.0<br><b>Mine</b>"
    )
    assert identity.footer(About(), {}) == ""


@pytest.mark.parametrize("size", ["US Letter", "letter", "us-letter", "LETTER"])
def test_a_paper_size_may_be_spelt_in_any_usual_way(size):
    assert Settings.read({"paper_size": size}).paper_size == "US Letter"


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("US Letter", "A5", ":11: paper_size must be A4 or US Letter, not 'A5'"),
        ("2031", "[Spring]", ":9: term must be one piece of text"),
        ("licence", "license", ":10: pacnotes has no option 'license'"),
    ],
)
def test_a_bad_option_is_named_at_its_line(right, wrong, message, tmp_path):
    with pytest.raises(PageError, match=message):
        read_about(tmp_path, SETTINGS.replace(right, wrong))


@pytest.mark.parametrize(
    ("name", "message"), [("crest.png", "there is no logo crest.png"), ("logo.png", "cannot go on")]
)
def test_a_bad_logo_is_refused_at_its_line(name, message, tmp_path):
    with pytest.raises(PageError, match=f"mkdocs.yml:4: .*{message}"):
        read_about(tmp_path, SETTINGS.replace("logo.png", name), b"Not a picture.")


@pytest.fixture(scope="module")
def built(site):
    lemma = statement("definition | fair | The fair coin", "It has no \\term{bias}.\n")
    pages = {
        "lectures/a.md": f"# Coins\n\n## Tosses\n\n{lemma}",
        "lectures/b.md": "# Dice\n\nA die has \\term{faces}.\n",
        "lectures/c.md": "# Cards\n\nRecall \\ref{fair}.\n",
    }
    first, second = ["lectures/a.md", "lectures/b.md"], ["lectures/c.md"]
    nav = ["index.md", {"Small things": first}, {"Flat things": second}]
    return site(pages, nav=nav, site_author="Instructor 1").build().output


@pytest.fixture
def book(built):
    return built / "course.pdf"


def test_the_site_names_the_author(built):
    page = BeautifulSoup((built / "index.html").read_text(encoding="utf-8"), "html.parser")
    assert page.select_one("meta[name=author]")["content"] == "Instructor 1"
    assert page.select_one(".md-copyright").text.strip().startswith("Instructor 1")


def test_the_sections_of_the_navigation_are_the_parts(book):
    assert bookmarks_of(book)[2:] == [
        *["Part I. Small things", ["1. Coins", ["Tosses"], "2. Dice"]],
        *["Part II. Flat things", ["3. Cards"], "Index"],
    ]


def test_the_index_gives_the_pages_of_terms_and_of_named_statements(book):
    pages = pdf_pages(book)
    coins, dice, cards = (
        next(each for each in pages if words in each).split()[-1]
        for words in ("It has no bias", "A die has", "Recall")
    )
    wanted = f"B bias, {coins} F faces, {dice} fair coin (Definition 1.1), {coins}, {cards}"
    assert wanted in " ".join(pages[-1].split())


def items(count):
    return "".join(f"- INSIDE {'word ' * 20}\n" for _ in range(count)) + "\n"


@pytest.mark.parametrize("size", ["a4", "us-letter"])
def test_no_figure_cuts_into_a_list_or_a_box(size, render):
    """Each stands at every height of a page in turn, before a figure and after one."""
    cases = [
        "Filler.\n\n" * lines + "".join(order)
        for lines in range(5, 35, 6)
        for kind in (items(4), items(14), statement("remark", items(14)))
        for held in [kind.replace("INSIDE", "START", 1).replace("word \n\n", "END\n\n")]
        for order in ((FIGURE, held), (held, FIGURE))
    ]
    document = render("# Coins\n\n## All\n\n" + "Between.\n\n".join(cases), paper=True)[1]
    pdf = printed(document, files={"a.png": png(400, 260)}, about=About(paper_size=size))
    downwards = sorted(signs_of(pdf), key=lambda each: (each.page, -round(each.y), each.left))
    found = " ".join(re.findall("START|END|FIGURE", "".join(each.text for each in downwards)))
    assert found.count("START END") == found.count("FIGURE") == len(cases)


def test_a_short_derivation_is_one_line_as_on_a_wide_screen(render):
    formula = r"$$\begin{aligned} p &\le x + y \\ &\le q \end{aligned}$$"
    signs = signs_of(printed(render(f"# Sums\n\n{formula}\n", paper=True)[1]))
    assert len({round(each.y) for each in signs if each.text in {"p", "q"}}) == 1


def test_a_pdf_is_tagged_for_a_screen_reader(render):
    text = "# Coins\n\n## Tosses\n\n- One $x^2$.\n\n![A grey square.](a.png)\n\n"
    text += '<img src="a.png" role="presentation">\n\n<table><tr><th>A<tr><td>b</table>\n'
    pdf = printed(render(text, paper=True)[1], files={"a.png": png(9, 9)})
    assert b"<pdfuaid:part>1<" in PdfReader(BytesIO(pdf)).xmp_metadata.stream.get_data()
    tags = tags_of(pdf)
    assert {"H1", "H2", "L", "LI", "Table", "TH", "TD"} <= {kind for kind, _ in tags}
    described = [each for each in tags if each[0] in {"Formula", "Figure"}]
    assert described == [("Formula", "x squared"), ("Figure", "A grey square.")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("![](a.png)", "an image with no text for a screen reader"),
        ("### Deep", "this heading skips a level"),
        ("<h2></h2>", "a screen reader could not follow this"),
    ],
)
def test_what_a_screen_reader_cannot_follow_is_refused_at_its_line(text, message, render):
    document = render(f"# Coins\n\nBefore.\n\n{text}\n\nAfter.\n", paper=True)[1]
    problem = refused(document, files={"a.png": png(9, 9)})
    assert (problem.line, problem.message[: len(message)]) == (5, message)


def test_a_heading_in_an_exercise_may_go_on_a_sheet(render):
    text = "# Coins\n\n## Exercises\n\n" + statement("exercise | add", "### First part\n\nAdd.\n")
    assert "First part" in text_of(printed(render(text, paper=True)[1], "exercises.pdf"))


def test_a_bookmark_keeps_the_sense_of_a_formula(render):
    pdf = printed(render("# Coins\n\n## Rate $\\frac{1}{m}$\n", paper=True)[1])
    assert bookmarks_of(pdf) == ["Coins", ["Rate 1/m"]]


def test_a_picture_is_kept_straight_under_a_heading_and_in_a_short_hint(render):
    image = "![Grey.](a.png)\n"
    text = (
        f"# Coins\n\n## Tosses\n\n{image}\n"
        + statement("exercise | add")
        + statement("hint", image)
    )
    pdf = printed(render(text, paper=True)[1], "course.pdf", {"a.png": png(9, 9)})
    assert len(image_bounds(pdf)) == 2


def test_no_figure_sinks_among_the_exercises(render):
    text = "# Coins\n\n## Tosses\n\n" + "Filler.\n\n" * 6 + FIGURE
    document = render(text + "## Exercises\n\n" + statement("exercise | add"), paper=True)[1]
    signs = signs_of(printed(document, files={"a.png": png(400, 260)}))
    assert start_of("FIGURE", signs).y > start_of("Exercises", signs).y
