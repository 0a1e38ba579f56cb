"""A result in a lecture comes from the build, never from the keyboard."""

import re

import jupytext
import pytest

from tests.course.sources import DOCS

LARGEST_TYPED = 20
NOT_PROSE = [
    r"^[ >]*(`{3,}).*?^[ >]*\1 *$",
    r"`[^`\n]+`",
    r"\\(?:val|const|ref)\{[^{}]*\}",
    r"(?<=\])\([^()\s]*\)",
    r"^/{3,} *[\w-]+ *\| *[\w-]+",
]
NUMBER = re.compile(
    r"(?P<decimal>\d*\.\d+)"
    r"|(?P<percentage>\d+(?:\s|\\[,; ])*(?:\\?%|per ?cent))"
    r"|(?P<large>\d{1,3}(?:(?:,|\{,\}|\\,)\d{3})+|\d+e-?\d+|10\^\{?-?\d+\}?)"
    r"|(?P<whole>\d+)"
)


def typed_results(markdown):
    for pattern in NOT_PROSE:
        markdown = re.sub(pattern, " ", markdown, flags=re.MULTILINE | re.DOTALL)
    return [
        number[0]
        for number in NUMBER.finditer(markdown)
        if number.lastgroup != "whole" or int(number[0]) > LARGEST_TYPED
    ]


@pytest.mark.parametrize(
    "path",
    [DOCS / "index.md", *sorted(DOCS.glob("lectures/*.md")), *sorted(DOCS.glob("labs/*.py"))],
    ids=lambda path: path.name,
)
def test_no_result_is_typed(path):
    text = path.read_text(encoding="utf-8-sig")
    if path.suffix == ".py":
        cells = jupytext.reads(text, "py:percent").cells
        text = "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert typed_results(text) == [], r"publish each result, and mark a constant with \const{…}"


@pytest.mark.parametrize(
    ("prose", "typed"),
    [
        ("It errs 0.07 of the time.", "0.07"),
        ("It fails 2% of the time.", "2%"),
        (r"So $p = 5\,\%$.", r"5\,\%"),
        ("About 7 per cent.", "7 per cent"),
        ("Take 906 days.", "906"),
        ("Take $m = 30$.", "30"),
        ("Take 2,001 days.", "2,001"),
        ("Take $2{,}001$ days.", "2{,}001"),
        ("A chance of $10^{-6}$.", "10^{-6}"),
        ("In 1984.", "1984"),
        ("/// theorem | a-99 | Only 392 examples", "392"),
        ("[906 days](07-exact.md)", "906"),
        ("```python\nx = 1\n```\n\n0.5\n\n```python\ny = 2\n```", "0.5"),
    ],
)
def test_a_typed_result_is_found(prose, typed):
    assert typed_results(prose) == [typed]


def test_values_constants_code_and_small_numbers_pass():
    prose = (
        r"In \const{1984}, \val{m:.2f} of $4/\varepsilon$ `0.5` [lecture 12](b.md#v-1984)."
        '\n\n```python exec="on"\nm = 906\n```\n'
    )
    assert typed_results(prose) == []
