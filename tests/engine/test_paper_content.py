"""Paper says what the page says, or refuses it at its line."""

from io import BytesIO

import pytest
from PIL import Image

from pacnotes.engine.document.nodes import Node
from pacnotes.engine.outputs.paper.chapters import Chapter, Site
from pacnotes.engine.outputs.paper.markup import Setter
from tests.engine.pdfs import (
    FOOT,
    LEFT,
    RIGHT,
    bookmarks_of,
    fills_of,
    image_bounds,
    printed,
    refused,
    signs_of,
    start_of,
    text_of,
    within_margins,
)
from tests.engine.snippets import block, calling, drawing, statement


def png(width, height):
    Image.new("RGB", (width, height), "teal").save(file := BytesIO(), "PNG")
    return file.getvalue()


FILES = {"a.png": png(40, 20), "tall.png": png(20, 2000), "broken.png": b"\x89PNG nothing"}
NAME = "a_long_name_" * 7 + "TAIL"
WIDE = "+".join("x" * 60)
WORDS = "Some more words. " * 500 + "TAIL"


@pytest.fixture
def page(render):
    """Its text starts on line 5."""
    return lambda text: render(f"# A\n\nFine.\n\n{text}\n", paper=True)[1]


@pytest.fixture
def notes(page):
    return lambda text: printed(page(text), files=FILES)


def test_two_hyphens_do_not_become_a_dash(notes):
    def width(text):
        signs = signs_of(notes(calling(f"publish(s='Q{text}Z')") + "\\val{s}"))
        return start_of("Z", signs).left - start_of("Q", signs).left

    assert width("--") - width("-") == pytest.approx(width("-") - width(""), abs=0.3)


@pytest.mark.parametrize(
    "first",
    [
        "One.[^n]",
        "## One[^n]",
        statement("exercise | a", "One.[^n]") + statement("hint", "So.[^n]"),
    ],
    ids=["paragraph", "heading", "exercise"],
)
def test_a_footnote_that_is_marked_twice_is_printed_once(notes, first):
    text = text_of(notes(f"{first}\n\nTwo.[^m] Three.[^n]\n\n[^n]: Shared.\n\n[^m]: Own."))
    assert text.count("Shared.") == 1
    assert "Two.2Three.1" in text.replace(" ", "")


def test_a_footnote_of_a_tables_repeated_heading_may_be_marked_again(notes):
    table = "| One[^n] |\n|---|\n" + "| a |\n" * 80
    assert "Two.1" in text_of(notes(f"{table}\nTwo.[^n]\n\n[^n]: Shared.")).replace(" ", "")


@pytest.mark.parametrize("level", ["#", "##"])
def test_the_contents_and_the_heads_of_pages_repeat_only_a_headings_words(render, level):
    heading = f'{level} A <span id="coin">coin</span>[^n]\n\n[Up](#coin).\n\n'
    text = "# Title\n\n" * (level == "##") + f"{heading}{WORDS} Two.[^m]\n\n"
    pdf = printed(render(text + "[^n]: First.\n\n[^m]: Second.", paper=True)[1], "course.pdf")
    assert text_of(pdf).count("First.") == 1
    assert "Two.2" in text_of(pdf).replace(" ", "")
    assert "First." not in str(bookmarks_of(pdf))


def test_a_sheet_prints_a_footnote_once_and_the_book_again_with_its_answers(page):
    asked = [statement(f"exercise | {name}", "So.[^n]") for name in "ab"]
    document = page("".join(asked) + statement("hint", "A[^n] b[^n]") + "[^n]: Shared.")
    assert text_of(printed(document, "exercises.pdf")).count("Shared.") == 1
    assert text_of(printed(document, "course.pdf")).count("Shared.") == 2


@pytest.mark.parametrize(
    "typed",
    [
        'A <span style="{}">word</span>.',
        'A paragraph.\n{{ style="{}" }}',
        '## Heading {{ style="{}" }}',
        '<ul><li style="{}">Item</li></ul>',
        '<table><tr><td style="{}">Cell</td></tr></table>',
        '<details><summary style="{}">Title</summary>Words.</details>',
        '<a href="https://example.org" class="plain" style="{}">Link</a>',
        '<span style="{}">$x$</span>',
    ],
)
def test_an_element_keeps_its_colours(notes, typed):
    inks, grounds = fills_of(notes(typed.format("COLOR: red; background: #0f0 !important")))
    assert "ff0000" in inks
    assert "00ff00" in grounds


def test_a_short_hint_keeps_its_colour(page):
    document = page(statement("exercise | e") + statement("hint", 'So.\n{ style="color: red" }\n'))
    assert "ff0000" in fills_of(printed(document, "exercises.pdf"))[0]


@pytest.mark.parametrize(
    "typed",
    [
        '<mark style="background: #0f0">Word</mark>',
        '<img src="a.png" alt="A." style="background: #0f0">',
        '<table><tr><td bgcolor="#00ff00">Cell</td></tr></table>',
    ],
)
def test_an_element_has_its_own_background_and_no_other(notes, typed):
    assert fills_of(notes(typed))[1] - fills_of(notes("Word"))[1] == {"00ff00"}


COLOURED_CELL = '<mtable><mtr><mtd style="color:#ff0000"><mi>x</mi></mtd></mtr></mtable>'


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ('<pre><span style="color: red">x</span></pre>', "a colour in this <pre>"),
        ('<table><colgroup><col bgcolor="red"></colgroup></table>', "the colour of this <col>"),
        (f"<math>{COLOURED_CELL}</math>", "this formula's color:#ff0000"),
        ('<b style="color: var(--own)">Word</b>', "the colour var(--own)"),
        ('<table><tr style="color: red"><td>Cell</td></tr></table>', "the colour of this <tr>"),
    ],
)
def test_a_colour_that_cannot_be_set_is_refused(page, typed, message):
    problem = refused(page(typed))
    assert problem.line == 5
    assert problem.message.startswith(f"{message} cannot go on paper")


def lines(environment, count):
    rows = (rf"a_{{{n}}} &= {'b + ' * (n % 5)} \frac{{c}}{{d}}" for n in range(count))
    body = r" \\ ".join(rows)
    return rf"\begin{{{environment}}}{body}\end{{{environment}}}"


@pytest.mark.parametrize("environment", ["align*", "align"])
def test_a_long_display_breaks_across_pages_and_stays_aligned(notes, environment):
    signs = within_margins(notes(lines(environment, 60)))
    equals = [each for each in signs if each.text == "="]
    assert len({(each.page, round(each.y)) for each in equals}) == 60
    assert len({each.page for each in equals}) > 1
    assert max(each.left for each in equals) - min(each.left for each in equals) < 0.1
    numbers = [each for each in signs if each.text == ")"]
    assert len(numbers) == 60 * (environment == "align")
    for number, sign in zip(numbers, equals, strict=False):
        assert number.right > RIGHT - 8
        assert (number.page, number.y) == (sign.page, pytest.approx(sign.y, abs=0.1))


@pytest.mark.parametrize(
    "text",
    [
        block('print("x" * 150 + "TAIL")'),
        block('print("x" * 150 + "TAIL")', 'exec="on" result="text"'),
        block('print("x" * 9000 + "TAIL")', 'exec="on" result="text"'),
        block("first.second_" * 15 + "TAIL", ""),
        f"Call `{NAME}` now.",
        f"Call `{NAME * 3}` now.",
        f"A {'W' * 60}TAIL.",
        f"<https://example.org/{'0123456789' * 15}TAIL>",
        f"[See](https://example.org/{'0123456789' * 15}TAIL)",
        f"|a|b|\n|--|--|\n|`{NAME}`|{'Some words. ' * 9}|",
        f"## {'9' * 90}TAIL",
    ],
    ids=lambda each: str(each)[:30],
)
def test_what_is_wider_than_a_line_wraps(notes, text):
    signs = within_margins(notes(text))
    assert "TAIL" in "".join(each.text for each in signs)


def test_a_long_name_that_fits_a_line_is_whole_and_level_with_its_words(notes):
    name = "a_name_of_more_than_twenty_letters"
    signs = signs_of(notes(f"{'Word ' * 12}`{name}` then."))
    assert start_of("a_name", signs).y == pytest.approx(start_of("then", signs).y, abs=0.1)
    assert start_of("a_name", signs).y == start_of("letters", signs).y


@pytest.mark.parametrize(
    "text",
    [
        f"|a|b|\n|--|--|\n|one|{WORDS}|",
        "|a|b|\n|--|--|\n" + "|one|two|\n" * 90 + "|one|TAIL|",
        "|a|b|\n|--|--|\n" + f"|one|{WORDS[:450]}|\n" * 10 + "|one|TAIL|",
        statement(
            "remark", "|a" * 8 + "|\n" + "|--" * 8 + "|\n" + "|wwwwww" * 7 + f"|{WORDS[-900:]}|\n"
        ),
        f"Term\n:   {WORDS}",
        f"!!! note\n    {WORDS}",
        f"<figure><img src='tall.png' alt='Tall.'><figcaption>{WORDS}</figcaption></figure>",
        statement("figure | f", drawing() * 7 + "TAIL\n"),
    ],
    ids=lambda each: str(each)[:30],
)
def test_what_is_taller_than_a_page_goes_on_to_the_next(notes, text):
    assert start_of("TAIL", within_margins(notes(text))).page > 0


def test_hints_that_fill_a_page_go_on_to_the_next(page):
    document = page(statement("exercise | e") + statement("hint", WORDS))
    assert start_of("TAIL", within_margins(printed(document, "exercises.pdf"))).page > 0


SPANNED = """<table><caption>Results</caption>
<tfoot><tr><td>Total</td><td colspan="2" align="right">Sum</td></tr></tfoot>
<thead><tr><th rowspan="2">Kind</th><th colspan="2">Errors</th></tr>
<tr><th>Train</th><th>Test</th></tr></thead>
<tbody><tr><td rowspan="9">Boxes</td><td>one</td><td>two</td></tr>
<tr><td>three</td><td>four</td></tr></tbody></table>"""


def test_a_table_keeps_its_caption_and_its_spans(notes):
    signs = signs_of(notes(SPANNED))
    at = lambda words: start_of(words, signs)  # noqa: E731
    for column in (
        ["Kind", "Boxes", "Total"],
        ["Errors", "Train", "one", "three"],
        ["Test", "two", "four"],
    ):
        assert [at(each).left for each in column] == pytest.approx(
            [at(column[0]).left] * len(column), abs=1
        )
    heights = [at(each).y for each in ["Results", "Errors", "Train", "one", "three", "Total"]]
    assert heights == sorted(set(heights), reverse=True)
    assert at("Sum").left > at("Test").left
    assert "Bold" in at("Train").font
    assert "Bold" not in at("one").font


def test_a_table_with_no_heading_row_is_given_none(notes):
    rows = "<tr><th>Name</th><td>first</td></tr>" + "<tr><td>a</td><td>b</td></tr>" * 70
    signs = signs_of(notes(f"<table>{rows}</table>"))
    assert signs[-1].page > 0
    assert "Bold" in start_of("Name", signs).font
    assert "Bold" not in start_of("first", signs).font


@pytest.mark.parametrize(
    ("command", "font"),
    [
        (r"\textbf{%s}", "Bold"),
        (r"\textit{%s}", "Italic"),
        (r"\emph{%s}", "Italic"),
        (r"\textbf{\textit{%s}}", "BoldItalic"),
        (r"\texttt{%s}", "Mono"),
        (r"\textsf{%s}", "Sans"),
    ],
)
def test_text_in_a_formula_keeps_its_style(notes, command, font):
    signs = signs_of(notes(rf"$\text{{plain}} + {command % 'styled'}$"))
    plain, styled = start_of("plain", signs), start_of("styled", signs)
    assert font in styled.font
    assert font not in plain.font
    assert styled.y == pytest.approx(plain.y, abs=0.1)


def test_a_figure_keeps_all_that_stands_beside_its_drawings(notes):
    body = calling("print('Before it.')") + drawing() + "- A listed point.\n\nThe caption.\n"
    signs = signs_of(notes(statement("figure | f", body)))
    before, point, caption = (start_of(each, signs).y for each in ["Before", "Alisted", "Thecap"])
    assert before - 100 > point > caption


@pytest.mark.parametrize(
    ("text", "width", "height"),
    [
        ("![A](a.png){ width=200 }", 150, 75),
        ("![A](a.png){ width=50% }", 210, 105),
        ("<img src='a.png' alt='A.' style='width: 2in'>", 144, 72),
        ("<img src='a.png' alt='A.' height='40'>", 60, 30),
        ("<figure><img src='a.png' alt='A.' width='200'></figure>", 150, 75),
        ("![A](a.png){ width=5000 }", 420, 210),
        ("![A](tall.png){ width=100 }", 6, 589),
    ],
)
def test_an_image_has_the_size_that_it_asks_for_if_that_fits(notes, text, width, height):
    [(left, bottom, right, top)] = image_bounds(notes(text))
    assert (right - left, top - bottom) == pytest.approx((width, height), abs=1)
    assert left > LEFT
    assert bottom > FOOT


def test_an_image_among_words_stays_in_their_line(notes):
    signs = signs_of(notes("Before ![A](a.png){ width=20 } after."))
    assert start_of("Before", signs).y == start_of("after", signs).y


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("3. x\n4. y", "3. x 4. y"),
        ("1. x\n    1. y", "1. x a. y"),
        ("<ol type='I' start='4'><li>x<li>y</ol>", "IV. x V. y"),
        ("<ol style='list-style-type: upper-alpha'><li>x</ol>", "A. x"),
        ("<ol reversed><li>x<li>y</ol>", "2. x 1. y"),
        ("<ol><li value='7'>x<li>y</ol>", "7. x 8. y"),
        ("<dl><dd>w</dd><div><dt>x<dt>y<dd>z</div></dl>", "w x y z"),
        ('=== "One"\n    x\n\n=== "Two"\n    y', "One x Two y"),
        ("<details><summary>More</summary>loose <b>x</b> y</details>", "More loose x y"),
        ('```python title="a.py" linenums="8"\nx\ny\n```', "a.py 8 x 9 y"),
        ("<math><semantics><mi>x</mi><annotation>no</annotation></semantics></math>", "x"),
        (
            "<svg viewBox='0 0 50 20' aria-label='A.'>"
            "<text y='15' font-family='Libertinus Serif'>x</text></svg>",
            "x",
        ),
        ("<p class='run code paper'>x</p>", "x"),
        ("<q>x</q>", "“x”"),
        (
            "|a|b|\n|--|--|\n|" + "some " * 60 + "|" + "more " * 60 + "end|",
            "a b" + " some" * 60 + " more" * 60 + " end",
        ),
        ("<script>x</script><style>y</style><!-- z --><p hidden>w</p>\n\nShown", "Shown"),
    ],
    ids=lambda each: str(each)[:30],
)
def test_it_says_what_the_page_says(notes, text, said):
    assert text_of(notes(text)).partition("Fine. ")[2] == f"{said} 1"


UNSETTABLE = [
    ("<video src='a.mp4'></video>", "<video>"),
    ("<audio src='a.mp3'></audio>", "<audio>"),
    ("<iframe src='a.html'></iframe>", "<iframe>"),
    ("<canvas></canvas>", "<canvas>"),
    ("Say <input name='a'>.", "<input>"),
    ("<button>Go</button>", "<button>"),
    ("<select><option>a</option></select>", "<select>"),
    ("<textarea>a</textarea>", "<textarea>"),
    ("A <my-widget>toy</my-widget>.", "<my-widget>"),
    ("<table><tr><td><table><tr><td>a</td></tr></table></td></tr></table>", "a table inside"),
    ("<math><maction><mi>x</mi></maction></math>", "this formula's <maction>"),
    ("<math><mfrac><mi>x</mi></mfrac></math>", "this formula's <mfrac>"),
    ("<math><mi mathcolor='red'>x</mi></math>", "this formula's mathcolor:red"),
    ("<math><mi>a<b>c</b></mi></math>", "markup inside"),
    ("<math>x</math>", "text that stands loose"),
    (r"$\genfrac{}{}{2pt}{0}{a}{b}$", "this formula's linethickness"),
]


@pytest.mark.parametrize(("text", "cause"), UNSETTABLE)
def test_what_needs_a_screen_is_refused_with_advice_that_works(page, notes, text, cause):
    problem = refused(page(text))
    assert (problem.line, problem.message[: len(cause)]) == (5, cause)
    assert (advised := '<div class="on-screen" markdown>') in problem.message
    assert text_of(notes(f"{advised}\n{text}\n</div>")).endswith("Fine. 1")


def test_the_class_alone_keeps_an_element_off_paper(notes):
    tags = ["video", "math", "svg", "pre", "textarea"]
    text = "\n\n".join(f'<{tag} class="a on-screen">x</{tag}>' for tag in tags)
    assert text_of(notes(text)).endswith("Fine. 1")


@pytest.mark.parametrize(
    ("text", "cause", "line"),
    [
        (f"$${WIDE}$$", "this formula runs past the margin", 5),
        (f"- a\n    - $${WIDE[:49]}$$", "this formula runs past the margin", 6),
        (lines("align*", 20).replace("{d}", f"{{{WIDE}}}"), "runs past the margin", 5),
        (f"$${lines('pmatrix', 60)}$$", "this formula is taller than a page", 5),
        (f"So ${WIDE}$.", "this formula is wider than a line", 5),
        (r"$\begin{array}{c|c:c} a & b & c \end{array}$", "both solid and dashed", 5),
        ("|wide" * 30 + "|\n" + "|--" * 30 + "|\n" + "|1" * 30 + "|", "table runs past the", 5),
        ("A 漢 sign.", "no font of the PDFs has 漢 (U+6F22)", 5),
        ("$x + \\text{😀}$", "no font of the PDFs has 😀", 5),
        ("[^a]: Lost.", "a footnote that nothing marks", 5),
        ("So.[^a]\n\n[^a]: Again.[^a]", "a footnote that leads to itself", 7),
        ("<ul>\nloose\n<li>a</li></ul>", "what stands loose in this <ul>", 6),
        ("<ol style='list-style: hebrew'><li>a</ol>", "a list numbered as hebrew", 5),
        ("<ol start='-1'><li>a</li></ol>", "an item with the number '-1'", 5),
        ("![A](a.png)\n\n![B](https://example.org/b.png)", "Keep it as a file of the site", 7),
        ("![A](a.png)\n\n![B](broken.png)", "this image cannot go on paper", 7),
        ("![A](a.png){ width=5vw }", "an image of the size 5vw", 5),
        ("<svg><foreignObject>a</foreignObject></svg>", "an SVG that holds HTML", 5),
        (
            "\\ref{a}\n\n<div class='on-screen' markdown>\n"
            + statement("definition | a")
            + "</div>",
            "\\ref{a} is not in course.pdf",
            5,
        ),
    ],
    ids=lambda each: str(each)[:30],
)
def test_what_cannot_be_printed_is_refused_at_its_line(page, text, cause, line):
    problem = refused(page(text), "course.pdf", FILES)
    assert cause in problem.message
    assert (problem.file, problem.line) == ("page.md", line)


def test_a_new_kind_of_node_needs_a_case(page):
    class Novelty(Node):
        pass

    with pytest.raises(NotImplementedError, match="Novelty"):
        Setter(Chapter(page(""), Site("", FILES.get))).set(Novelty())
