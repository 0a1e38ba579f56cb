"""A page's text, taken apart into its blocks, its spans, and the Markdown that is left."""

import re
from dataclasses import dataclass
from functools import lru_cache

from pacnotes.engine.markdown import fences, spans
from pacnotes.engine.markdown.fences import Fence
from pacnotes.engine.markdown.spans import Span

# Unicode keeps these characters for a program's own use, and Markdown passes them through.
SPAN, BLOCK, END = "\ufdd0", "\ufdd1", "\ufdd2"


@dataclass(frozen=True)
class Located:
    """A span, with the index of its first line and its text as typed."""

    span: Span
    index: int
    typed: str


@dataclass(frozen=True)
class Parsed:
    """In `markdown`, a token stands for each block and each span, and holds its position here."""

    markdown: str
    blocks: list[Fence]
    spans: list[Located]
    mistakes: list[tuple[int, str]]


# Each page is parsed once to start its code, and once more to be rendered.
@lru_cache(maxsize=256)
def parse(text: str, first_span: int = 0) -> Parsed:
    lines = text.split("\n")
    found, mistakes = fences.find(lines)
    blocks: list[Fence] = []
    located: list[Located] = []
    parts, done = [], 0
    for fence in [*found, None]:
        prose = "".join(f"{line}\n" for line in lines[done : fence.start if fence else None])
        parts.append(_tokenised(prose, done, located, first_span))
        if fence is None:
            break
        if fence.runs:
            # A block is a paragraph of its own, with or without blank lines around it.
            gap = re.sub(r"[^>]", " ", fence.indent).rstrip()
            parts.append(f"{gap}\n{fence.indent}{BLOCK}{len(blocks)}{END}\n{gap}\n")
            blocks.append(fence)
        else:
            opening = fence.shown_header if "exec" in fence.options else lines[fence.start]
            shown = [opening.replace("\xa0", " "), *lines[fence.start + 1 : fence.end + 1]]
            parts.append("".join(f"{line}\n" for line in shown))
        done = fence.end + 1
    return Parsed("".join(parts).removesuffix("\n"), blocks, located, mistakes)


def _tokenised(prose: str, first_line: int, located: list[Located], first_span: int) -> str:
    # Copied text has no-break spaces, as does a bar typed on some keyboards.
    prose = re.sub(r"(?m)^\s*///.*", lambda line: line[0].replace("\xa0", " "), prose)
    parts, done = [], 0
    for span in spans.find(prose):
        parts += [prose[done : span.start], f"{SPAN}{first_span + len(located)}{END}"]
        index = first_line + prose.count("\n", 0, span.start)
        located.append(Located(span, index, prose[span.start : span.end]))
        done = span.end
    return "".join(parts) + prose[done:]
