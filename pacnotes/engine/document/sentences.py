"""Finds sentences in Markdown whose formulas are tokens, so that no formula can end one early."""

import re
from collections.abc import Iterator
from itertools import pairwise

from pacnotes.engine.document.draft import Draft
from pacnotes.engine.document.parsing import BLOCK, END, SPAN

_STOP = re.compile(rf"(?<!\b\w\.\w)(?<!\bal)[.?!](?:[*_\"”)]|\[\^\w+\])*(?=\s+[A-Z*({SPAN}])")
_PAIRS = re.compile(r"(`+).*?\1|(\*+)\S.*?\2|\[[^\]]*\]")
# A line that is no part of a sentence, or the mark that starts an item.
_STRUCTURE = re.compile(
    rf"^[ >]*(?:///.*(?:\n +\w+:.*)*|[#!?=|{BLOCK}].*|(?:[-*+:]|\d+\.) )", re.MULTILINE
)
_PARAGRAPH_BREAK = re.compile(
    rf"(?:{SPAN}(?P<before>\d+){END})?(?P<gap>\n\s*\n)(?=\s*{SPAN}(?P<after>\d+){END}|)"
)
_FULL_STOP_AT_END = re.compile(r"(?<!\\right)\.(?:\s|\\(?:end|label|tag)\{[^{}]*\}|\\\\)*$")


def split_first(paragraph: str) -> tuple[str, str]:
    """Its first sentence, and the rest."""
    end = next(_stops(paragraph), len(paragraph))
    return paragraph[:end], paragraph[end:].lstrip()


def spans_in(draft: Draft) -> list[tuple[int, int]]:
    """Where each sentence of the page starts and ends. One may run through displayed formulas."""
    text = draft.published
    structure = [found.span() for found in _STRUCTURE.finditer(text)]
    cuts = {0, len(text), *_stops(text), *(edge for span in structure for edge in span)}
    for found in _PARAGRAPH_BREAK.finditer(text):
        before, after = (_display(found[side], draft) for side in ("before", "after"))
        leads_in = after and text[found.start("gap") - 1] not in ".?!"
        if _FULL_STOP_AT_END.search(before) if before else not leads_in:
            cuts.add(found.start("gap"))
    return [
        (start, end)
        for start, end in pairwise(sorted(cuts))
        if not any(first <= start < last for first, last in structure)
    ]


def _stops(text: str) -> Iterator[int]:
    paired = [found.span() for found in _PAIRS.finditer(text)]
    for stop in _STOP.finditer(text):
        if not any(start < stop.end() < end for start, end in paired):
            yield stop.end()


def _display(number: str | None, draft: Draft) -> str:
    """The TeX of the token with this number, if it is a display."""
    span = draft.inlines[int(number)].span if number else None
    return span.content if span and span.kind == "display" else ""
