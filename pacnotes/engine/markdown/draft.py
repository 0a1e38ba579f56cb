"""One page on its way from Markdown to HTML."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from xml.etree.ElementTree import Element

from pacnotes.engine.markdown.context import PageContext
from pacnotes.engine.markdown.fences import Fence
from pacnotes.engine.markdown.parsing import parse
from pacnotes.engine.markdown.spans import Span
from pacnotes.engine.problems import Problem
from pacnotes.engine.record import Fault, Result
from pacnotes.formatting import written


@dataclass(eq=False)
class Block:
    """A fence that was run. Its `element` is where it stands in the page."""

    fence: Fence
    result: Result
    line: int
    element: Element | None = None

    def has(self, kind: str) -> bool:
        return any(output.kind == kind for output in self.result.outputs)

    @property
    def says_something(self) -> bool:
        return any(output.text.strip() for output in self.result.outputs)


@dataclass
class Inline:
    """A span, and the HTML that takes its token's place."""

    span: Span
    typed: str
    line: int
    html: str = ""
    # An indented code block is known only once Markdown has read the page.
    in_code: bool = False


class Draft:
    """Parses the page and runs its code."""

    def __init__(self, lines: list[str], page: PageContext) -> None:
        self.page = page
        parsed = parse("\n".join(lines))
        origins = page.source.origins(lines)
        self.markdown = parsed.markdown
        self.inlines = [Inline(each.span, each.typed, origins[each.index]) for each in parsed.spans]
        self.record = page.run(page.job(parsed))
        self.blocks = [
            Block(fence, result, origins[fence.start])
            for fence, result in zip(parsed.blocks, self.record.blocks, strict=True)
        ]
        self._origins = origins
        page.records.append(self.record)
        page.problems += map(self._located, self.record.faults)
        page.notices += map(self._located, self.record.notices)
        for index, message in parsed.mistakes:
            self.refuse(origins[index], message)

    def refuse(self, line: int, message: str) -> None:
        self.page.problems.append(self.page.source.problem(line, message))

    def adopt(self, markdown: str, line: int) -> str:
        """Markdown that a block made, with its spans taken out as the page's own were."""
        parsed = parse(markdown, len(self.inlines))
        self.inlines += [Inline(each.span, each.typed, line) for each in parsed.spans]
        if parsed.blocks:
            self.refuse(line, "this block prints another block to be run")
        for _, message in parsed.mistakes:
            self.refuse(line, f"in this block's output, {message}")
        return parsed.markdown

    def blocks_in(self, element: Element) -> list[Block]:
        inside = set(element.iter())
        return [block for block in self.blocks if block.element in inside]

    def value(self, use: str) -> str:
        r"""The text for `\val{use}`, where `use` is `name`, `name.attribute` or `name:style`."""
        path, _, style = use.strip().partition(":")
        name, _, attribute = path.partition(".")
        values = self.record.values
        try:
            if path in values:
                return written(values[path], style)
            if name in values:
                raise ValueError(f"{name} has no attribute {attribute!r} that can be shown")
            if self._was_meant(name):
                return "0"
            hint = "".join(f"\nDid you mean {near}?" for near in get_close_matches(name, values, 1))
            raise ValueError(f"no block on this page publishes that name{hint}")
        except (OverflowError, TypeError, ValueError) as error:
            raise ValueError(rf"\val{{{use}}}: {error}") from None

    def _was_meant(self, name: str) -> bool:
        """Whether a block that did not finish might have published it."""
        unfinished = (block.fence.code for block in self.blocks if not block.result.finished)
        pattern = rf"\b{re.escape(name)}\s*=|publish\(.*\*\*"
        return bool(name) and any(re.search(pattern, code) for code in unfinished)

    def _located(self, fault: Fault) -> Problem:
        first, *callers = (
            self._origins[min(fence.start + line, fence.end)]
            for block, line in fault.places
            for fence in [self.blocks[block].fence]
        )
        name = self.blocks[fault.places[-1][0]].fence.options.get("id")
        notes = [f"called from line {line}" for line in callers] + [f"in block {name}"] * bool(name)
        return self.page.source.problem(first, "\n".join([fault.message, *notes]))
