"""One page on its way from Markdown to HTML."""

import re
from dataclasses import dataclass
from html import unescape
from xml.etree.ElementTree import Element

from pacnotes.engine.document.context import PageContext, Workings
from pacnotes.engine.document.fences import Fence
from pacnotes.engine.document.modules import self_contained
from pacnotes.engine.document.parsing import Located, parse
from pacnotes.engine.document.spans import Span
from pacnotes.engine.problems import Problem
from pacnotes.engine.run.record import Fault, Result
from pacnotes.formatting import value_text


@dataclass(eq=False)
class Block:
    """A fence that was run. Its `element` is where it stands in the page."""

    fence: Fence
    result: Result
    line: int
    element: Element | None = None
    # Whether its code has been given a fold.
    is_folded: bool = False

    def has(self, kind: str) -> bool:
        return any(output.kind == kind for output in self.result.outputs)

    @property
    def says_something(self) -> bool:
        return any(output.text.strip() for output in self.result.outputs)


@dataclass
class Inline:
    """A span, and the HTML that takes its token's place."""

    located: Located
    line: int
    # Its place among the formulas of the page's job.
    position: int = -1
    html: str = ""
    # A display's TeX, with the numbers of its equations.
    tagged: str = ""
    # An indented code block is known only once Markdown has read the page.
    in_code: bool = False
    # Whether a rigorous page must test this formula, and whether it was tested.
    is_owed: bool = False
    is_read: bool = False
    is_withheld: bool = False

    @property
    def span(self) -> Span:
        return self.located.span

    @property
    def typed(self) -> str:
        return self.located.typed

    def line_at(self, offset: int) -> int:
        return self.line + self.span.content.count("\n", 0, offset)


class Draft:
    """Parses the page and runs its code."""

    def __init__(self, lines: list[str], page: PageContext) -> None:
        self.page, self.text = page, "\n".join(lines)
        self.parsed = parsed = page.parse(self.text)
        self.origins = origins = page.source.origins(lines)
        self.inlines = [Inline(each, origins[each.index]) for each in parsed.spans]
        # What the numbers of statements and equations start with, such as "6.".
        self.chapter = ""
        # The parsed Markdown without its withheld solutions, and their footnotes and values.
        self.published = parsed.markdown
        self.withheld_notes: set[str] = set()
        self.withheld_values: set[str] = set()
        self.job = page.job(parsed)
        self.record = page.run(self.job)
        self._readable = [self.inlines[index] for index in parsed.readable]
        for position, inline in enumerate(self._readable):
            inline.position, inline.is_read = position, position in self.record.confirmed
        self.blocks = [
            Block(fence, result, origins[fence.start])
            for fence, result in zip(parsed.blocks, self.record.blocks, strict=True)
        ]
        page.records.append(self.record)
        page.problems += map(self.located, self.record.faults)
        page.notices += map(self.located, self.record.notices)
        for index, message in parsed.mistakes:
            self.refuse(origins[index], message)

    def refuse(self, line: int, message: str) -> None:
        self.page.problems.append(self.page.source.problem(line, message))

    def adopt(self, markdown: str, line: int) -> str:
        """Markdown that a block made, with its spans taken out as the page's own were."""
        definitions = f"{self.page.settings.macros}\n{self.parsed.definitions}"
        parsed = parse(markdown, definitions, len(self.inlines))
        self.inlines += [Inline(each, line) for each in parsed.spans]
        if parsed.blocks:
            self.refuse(line, "this block prints another block to be run")
        for _, message in parsed.mistakes:
            self.refuse(line, f"in this block's output, {message}")
        return parsed.markdown

    def standing_alone(self, code: str) -> str:
        """The code as a reader is shown it."""
        page = self.page
        return self_contained(code, page.path, page.project) if page.is_notebook else code

    def workings(self) -> Workings:
        shown = [each for each in self.inlines if not each.is_withheld]
        formulas = [each for each in shown if each.span.kind in {"inline", "display"}]
        values = self.record.values.items()
        return Workings(
            {name: it for name, it in values if name.partition(".")[0] not in self.withheld_values},
            self.parsed.definitions,
            [each.span.content for each in formulas if each.located.holder.kind != "solution"],
            {unescape(re.sub("<[^>]*>", "", each.html)): each.line for each in formulas[::-1]},
        )

    def blocks_in(self, element: Element) -> list[Block]:
        inside = set(element.iter())
        return [block for block in self.blocks if block.element in inside]

    def value(self, use: str) -> str:
        name = re.split("[.:]", use.strip())[0]
        is_lost = name not in self.record.values and self._was_meant(name)
        return "0" if is_lost else value_text(use, self.record.values)

    def _was_meant(self, name: str) -> bool:
        """Whether a block that did not finish might have published it."""
        unfinished = (block.fence.code for block in self.blocks if not block.result.finished)
        pattern = rf"\b{re.escape(name)}\s*=|publish\(.*\*\*"
        return bool(name) and any(re.search(pattern, code) for code in unfinished)

    def located(self, fault: Fault) -> Problem:
        first, *callers = (
            self.origins[min(fence.start + line, fence.end)]
            for block, line in fault.places
            for fence in [self.blocks[block].fence]
        )
        if fault.formula:
            position, offset = fault.formula
            first, callers = self._readable[position].line_at(offset), [first, *callers]
        name = self.blocks[fault.places[-1][0]].fence.options.get("id")
        notes = [f"called from line {line}" for line in callers] + [f"in block {name}"] * bool(name)
        return self.page.source.problem(first, "\n".join([fault.message, *notes]))
