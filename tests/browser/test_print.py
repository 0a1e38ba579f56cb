"""Lectures printed to real PDFs, and figures saved as files."""

import io
import re
import unicodedata
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from tests.browser.layout import PRINTED_WIDTH
from tests.course.sources import LECTURES

LECTURE = "lectures/06-rectangles/"


@pytest.fixture(scope="module")
def lines(shared_visit):
    """Those of the lecture, printed while a solution and a right choice are open."""
    page = shared_visit(LECTURE)
    page.locator(".solution > summary").first.click()
    page.locator(".choices .right > summary").first.click()
    pdf = PdfReader(io.BytesIO(page.pdf(format="A4")))
    return [line.strip() for sheet in pdf.pages for line in sheet.extract_text().splitlines()]


def test_a_printed_lecture_has_its_proofs_and_no_chrome_code_or_solution(lines, articles):
    assert sum(line.startswith("Proof") for line in lines) == len(
        articles[LECTURE].select(".proof")
    )
    assert not {"Hint", "Solution", "Code", "Copy link", "Download SVG", "Search"} & set(lines)
    for_screens = r"publish\(|Table of contents|Made with|Run 1,000 times|uvx|PDF:|things to try"
    assert not re.findall(for_screens, " ".join(lines))


def test_the_browser_prints_the_choices_and_then_a_line_of_answers(lines, articles):
    text = " ".join(" ".join(lines).split())
    questions = articles[LECTURE].select(".statement.question")
    for choice in articles[LECTURE].select(".choices summary:not(:has(*))"):
        assert "".join(choice.text.split()) in unicodedata.normalize("NFKC", "".join(text.split()))
    assert not re.findall(r"Right\.|Not quite\.", text)
    assert re.findall(r"Question 6\.\d \((\w)\)[,.]", text) == [
        "abcd"[[fold["class"] for fold in each.select("details")].index(["right"])]
        for each in questions
    ]


@pytest.mark.parametrize("chosen_by", ["system", "switch"])
def test_the_dark_theme_prints_no_dark_background(chosen_by, visit):
    page = visit("lectures/04-model/", "desktop-dark" if chosen_by == "system" else "desktop-light")
    if chosen_by == "switch":
        page.get_by_title("Switch to the dark theme").click()
    assert page.locator("body").get_attribute("data-md-color-scheme") == "slate"
    pdf = PdfReader(io.BytesIO(page.pdf(format="A4", print_background=True)))
    for sheet in pdf.pages:
        assert set(background_colours(sheet)) == {(1, 1, 1)}


def background_colours(sheet):
    """The colour of each filled rectangle that covers most of the sheet."""
    for numbers, operator in sheet.get_contents().operations:
        if operator == b"rg":
            colour = tuple(numbers)
        elif operator == b"re":
            size = min(map(abs, numbers[2:]))
        elif operator == b"f" and size > PRINTED_WIDTH - 10:
            yield colour
        elif operator in {b"m", b"q"}:
            size = 0


def test_every_figure_has_a_file_that_stands_alone(site, articles):
    assert sum(len(article.select("svg.plot")) for article in articles.values()) > len(LECTURES)
    for url, article in articles.items():
        plots, links = article.select("svg.plot"), article.select(".downloads a")
        for plot, link in zip(plots, links, strict=True):
            text = (site / url / link["href"]).read_text(encoding="utf-8")
            assert ElementTree.fromstring(text).findtext("{*}title") == plot["aria-label"]
            assert not re.findall(r"var\(|currentColor|<text|font-", text)


def test_a_downloaded_figure_looks_like_the_one_on_the_page(visit):
    # On the page words are text, and in the file each run of them is a group of glyphs.
    drawn = """svg => [...svg.querySelectorAll("path, use, text, g:has(> [*|href^='#glyph'])")]
        .filter(part => !part.matches("[id^=glyph], [*|href^='#glyph']"))
        .map(part => {
            const { fill, stroke } = getComputedStyle(part);
            const plain = (paint) => paint === getComputedStyle(svg).fill ? "ink" : paint;
            const box = part.getBBox();
            const place = svg.getScreenCTM().inverse().multiply(part.getScreenCTM());
            const middle = new DOMPoint(box.x + box.width / 2, 0).matrixTransform(place);
            return {
                paints: [plain(fill), plain(stroke)].filter(paint => !paint.includes("url")),
                measures: part.closest("defs") ? [] : [middle.x, middle.y],
            };
        })"""
    page = visit(LECTURE)
    figure = page.locator("#seattle-strips")
    with page.expect_download() as download:
        figure.get_by_role("link", name="Download SVG").click()
    assert download.value.suggested_filename == "seattle-strips.svg"
    on_page = figure.locator("svg.plot").evaluate(drawn)

    alone = visit(LECTURE + "seattle-strips.svg").locator("svg").evaluate(drawn)
    for in_file, inline in zip(alone, on_page, strict=True):
        assert in_file["paints"] == inline["paints"]
        assert in_file["measures"] == pytest.approx(inline["measures"], abs=1)
