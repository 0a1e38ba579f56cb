"""What a block prints is never changed or lost, and deliberate Markdown still works."""

import re

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from markdown import Markdown

from pacnotes.engine.run.record import Output, Record, Result
from tests.engine.reading import page_of, read, soup_of
from tests.engine.snippets import block, calling


def printed(text):
    """The page of a block that printed this text."""
    record = Record([Result([Output("printed", f"{text}\n")], finished=True)], {"m": 7})
    md = Markdown(extensions=["extra", "smarty", "admonition", "pacnotes"])
    document = read(page_of(block("")), md, run=lambda job: record)
    assert document.problems == []
    return soup_of(document)


LITERAL = [
    "5*6*7 = 210",
    "2**10 and 3**4, a * b * c",
    "(a)*(b)*(c) *args, **kwargs *.py *.md",
    "__main__ snake_case_name _",
    "<class 'int'> <b>x</b> <!-- c --> a<b, c>d &amp; &#42;",
    '"quotes" it\'s -- so... --- (c)',
    "$5 and $6, $3-$4, US$ 7, $HOME",
    r"C:\Users\_x\* \alpha \\",
    "f[0](x) a[i][j] [1](2) [x]: y [^1]",
    "# of trials: 3",
    "title\n=====\nmore\n-----",
    "--------",
    "*** done ***",
    "3. third\n7. seventh",
    "1. a\n1. b",
    "- 5\n+ 3",
    "> 5",
    "- 3 x + 2\n- x",
    "(x *y) + (z* w), 2 *3* 4, g(*a*)",
    "cost $5+$x",
    "x = [1, 2](0.5)",
    ">>> x",
    "a | b",
    "/// definition | a",
    "term\n: meaning {: .wide }",
    "!!! failed !!!",
    "['*a*', '_b_']",
    "one\ntwo\nthree",
]


@pytest.mark.parametrize("text", LITERAL)
def test_text_stays_as_it_was_printed(text):
    page = printed(text)
    assert page.select_one(".block").text.strip() == text
    assert {part.name for part in page.select(".block *")} <= {"p", "br"}
    assert len(page.select("br")) == text.count("\n")


@pytest.mark.parametrize("text", ["[[ 1  2]\n [30  4]]", "    x", "a\tb", "a\n\n\nb", "a  b\n\nc"])
def test_columns_stay_lined_up(text):
    assert printed(text).pre.text == text


@given(st.text("ab1 \n#<>&;[]()|+=~{}:\"'\\/^", max_size=30))
def test_no_character_is_lost_or_added(text):
    assume(not re.search(r"\\\(|\]\(|(^|\n)> ", text))
    assert printed(text).text.split() == text.split()


@pytest.mark.parametrize(
    ("text", "selector", "shown"),
    [
        ("*six* is 2*3*1", "em", "six"),
        ("So (**a <b> c**).", "strong", "a <b> c"),
        ("It is **71**.", "strong", "71"),
        ("An _aside_.", "em", "aside"),
        ("Call `f(*x)`.", "code", "f(*x)"),
        ("See [this *one*](https://example.org/a_b_).", "a", "this one"),
        (r"So $a*b*c \le 1$.", "math", "a∗b∗c≤1"),
        ("Then\n$$\nx^2\n$$\nso", ".display", "x2"),
        (r"Take \val{m}.", ".val", "7"),
        (r"It costs \$5.", "p", "It costs $5."),
        ("Sizes:\n| a | b |\n|--|--:|\n| 5*6*7 | $|C|$ |\nEnd.", "tbody", "5*6*7 |C|"),
        ("Steps:\n1. one\n2. <two>", "ol", "one <two>"),
        ("- one\n    - two\n- three", "ul ul", "two"),
        ("> A saying.", "blockquote", "A saying."),
        ("```text\n*a* $x$\n```", "pre code", "*a* $x$"),
        ('!!! note "So"\n    Words.', ".admonition", "So Words."),
    ],
)
def test_deliberate_markdown_works(text, selector, shown):
    assert printed(text).select_one(selector).text.split() == shown.split()


def test_a_terminals_codes_lose_no_text():
    assert printed("\x1b[31mred\x1b[0m\r\n50%\r100%\x00").text.split() == ["red", "50%", "100%␀"]


def test_every_means_of_output_is_kept_in_order(convert):
    means = [
        "import ctypes, logging, os, pprint, subprocess, sys, threading, time",
        "pprint.pprint(1)",
        "sys.stdout.write('2 ')",
        "sys.stdout.buffer.write(b'3 ')",
        "print(4, file=sys.stderr)",
        "os.write(1, b'5 ')",
        "logging.basicConfig(format='%(message)s'); logging.error('6')",
        "subprocess.run([sys.executable, '-c', 'print(7)'])",
        "ctypes.CDLL(None).printf(b'8 ')",
        "display(9)",
        "print(10, file=sys.__stdout__)",
        "threading.Thread(target=lambda: (time.sleep(0.2), print(11))).start()",
    ]
    assert convert(block("\n".join(means))).get_text(" ").split() == [str(n) for n in range(1, 12)]


def test_rich_displays_are_shown_as_what_they_are(convert):
    code = (
        "from IPython.display import HTML, Math\ndisplay(HTML('<u>a</u>'), Math('x^2'))\n"
        "Markup('2*3*4 <kbd>k</kbd>')"
    )
    page = convert(calling(code))
    assert [page.u.text, page.msup.text, page.em.text, page.kbd.text] == ["a", "x2", "3", "k"]


def test_an_output_that_needs_a_script_is_refused(refusal):
    assert "cannot show" in refusal(
        block("from IPython.display import Javascript\nJavascript('1')")
    )
