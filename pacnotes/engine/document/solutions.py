"""Takes each solution that is not released out of the page, once it has been run and numbered.

What is made from the page's HTML, its outline or its `published` Markdown then holds none of it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element, tostring

from markdown import Markdown
from markdown.util import HTML_PLACEHOLDER_RE

from pacnotes.engine.document import fences, inlines, notes, spans
from pacnotes.engine.document.draft import Block, Draft, Inline
from pacnotes.engine.document.parsing import BLOCK, END, MARK
from pacnotes.engine.document.statements import Statement


@dataclass(eq=False)
class Solution:
    """Its `lines` are those of the parsed Markdown. The `notice` stands there if it is withheld."""

    name: str
    element: Element
    lines: list[int]
    is_withheld: bool
    notice: str = "The solution is not published yet."


def of_exercises(statements: list[Statement], draft: Draft) -> list[Solution]:
    held = {each.id for each in statements if each.solution and not draft.page.is_private}
    own = [each for each in statements if each.kind == "solution"]
    lines = _lines_by_id(draft.parsed.markdown.split("\n")) if own else {}
    return [
        Solution(
            f"the solution of {each.id}",
            each.element,
            lines.get(each.id, []),
            each.id in held or not draft.page.is_released,
        )
        for each in own
    ]


def _lines_by_id(lines: list[str]) -> dict[str, list[int]]:
    code = fences.lines_of(fences.find(lines)[0])
    marks = {n: mark for n, line in enumerate(lines) if (mark := MARK.fullmatch(line))}
    marks = {n: mark for n, mark in marks.items() if n not in code}
    found: dict[str, list[int]] = {}
    for start, opening in marks.items():
        if (opening["kind"] or "").lower() != "solution":
            continue
        depth, end = 0, len(lines) - 1
        for number, mark in marks.items():
            # One that is indented four spaces further is shown code, or belongs to a list.
            if number >= start and mark[0].index("/") < opening[0].index("/") + 4:
                depth += 1 if mark["kind"] else -1
                if not depth:
                    end = number
                    break
        found.setdefault(opening["id"], []).extend(range(start, end + 1))
    return found


class Withholding:
    def __init__(self, root: Element, draft: Draft, md: Markdown) -> None:
        self._root, self._draft, self._md = root, draft, md
        self._lines = draft.parsed.markdown.split("\n")
        self._notes = notes.Notes(root, md, self._text)

    def apply(self, solutions: list[Solution], statements: list[Statement]) -> None:
        draft = self._draft
        judged = [each for each in solutions if each.is_withheld or draft.page.is_rigorous]
        parts = [(each, draft.blocks_in(each.element), self._with_notes(each)) for each in judged]
        if withheld := [each for each in solutions if each.is_withheld]:
            self._remove(withheld, statements)
        hidden = {block for each, blocks, _ in parts if each.is_withheld for block in blocks}
        draft.withheld_values = {name for block in hidden for name in block.result.published}
        for solution, blocks, text in parts:
            own = inlines.among(text, draft)
            self._refuse_borrowed_values(solution, blocks, own)
            # A notebook would stop at such a block, since it is not given the formula.
            exempt = set(blocks) if draft.page.is_rigorous else hidden
            self._refuse_borrowed_formulas(solution, own, exempt)

    def _remove(self, withheld: list[Solution], statements: list[Statement]) -> None:
        draft, root = self._draft, self._root
        parents = {child: parent for parent in root.iter() for child in parent}
        for solution in withheld:
            notice = Element("p", {"class": "withheld", "data-search-exclude": ""})
            notice.text, notice.tail = solution.notice, solution.element.tail
            if anchor := solution.element.get("id"):
                notice.set("id", anchor)
            parent = parents[solution.element]
            parent[list(parent).index(solution.element)] = notice

        text = "".join(map(self._own_text, withheld))
        inside = notes.defined_in(text) & self._notes.items.keys()
        draft.withheld_notes = self._notes.keep_those_in_use(
            inside | self._notes.reached_from(text)
        )
        for label in inside - draft.withheld_notes:
            message = f"the footnote [^{label}] has its text in a withheld solution\nMove it out."
            draft.page.problems += draft.page.source.problems(f"[^{label}]:", message)
        text += "".join(self._text(self._notes.items[label]) for label in draft.withheld_notes)

        for inline in inlines.among(text, draft):
            inline.is_withheld = True
        for name in re.findall(r'<span data-download="([^"]*)"', text):
            draft.page.outline.downloads.pop(name, None)
        left = set(root.iter())
        for statement in statements:
            statement.is_withheld = statement.element not in left
        draft.published = notes.without(self._markdown_without(withheld), draft.withheld_notes)
        self._refuse_remains(left)

    def _markdown_without(self, withheld: list[Solution]) -> str:
        gone = {number for solution in withheld for number in solution.lines}
        notices = {each.lines[0]: f"\n*{each.notice}*\n" for each in withheld if each.lines}
        return "\n".join(
            notices.get(number, line)
            for number, line in enumerate(self._lines)
            if number not in gone or number in notices
        )

    def _refuse_remains(self, left: set[Element]) -> None:
        """The page and its notebook must agree on where a solution ends."""
        draft = self._draft
        blocks = (draft.blocks[int(n)] for n in re.findall(rf"{BLOCK}(\d+){END}", draft.published))
        lines = [each.line for each in blocks if each.element not in left]
        lines += [each.line for each in inlines.among(draft.published, draft) if each.is_withheld]
        if lines and not draft.page.problems:
            draft.refuse(
                min(lines),
                "this line is in a withheld solution, whose end is not clear\n"
                "Indent each `///` as far as the one that it closes.",
            )

    def _refuse_borrowed_values(
        self, solution: Solution, blocks: list[Block], own: list[Inline]
    ) -> None:
        draft = self._draft
        names = {name for block in blocks for name in block.result.published}
        inside = set(map(id, own))
        for inline in draft.inlines if names else ():
            is_leak = solution.is_withheld and not inline.is_withheld
            if is_leak or (draft.page.is_rigorous and id(inline) not in inside):
                for name in sorted(names.intersection(_values_in(inline))):
                    draft.refuse(
                        inline.line,
                        rf"\val{{{name}}} is published by {solution.name}, and used outside it"
                        "\nPublish it in a block of the exercise, or of the text that shows it.",
                    )

    def _refuse_borrowed_formulas(
        self, solution: Solution, own: list[Inline], exempt: set[Block]
    ) -> None:
        positions = {inline.position for inline in own}
        for block in self._draft.blocks:
            if block not in exempt and positions.intersection(block.result.read):
                self._draft.refuse(
                    block.line,
                    f"this block reads a formula of {solution.name}, and stands outside it\n"
                    "Read one from the exercise, or move this test into the solution.",
                )

    def _own_text(self, solution: Solution) -> str:
        return "\n".join([*(self._lines[n] for n in solution.lines), self._text(solution.element)])

    def _with_notes(self, solution: Solution) -> str:
        text = self._own_text(solution)
        reached = self._notes.reached_from(text)
        return text + "".join(self._text(self._notes.items[label]) for label in reached)

    def _text(self, part: Element | str) -> str:
        """With the raw HTML that Markdown has put aside."""
        stash = self._md.htmlStash.rawHtmlBlocks
        text = part if isinstance(part, str) else tostring(part, encoding="unicode")
        if not isinstance(part, str) and part.tail:
            text = text[: text.rindex(">") + 1]
        return HTML_PLACEHOLDER_RE.sub(lambda found: self._text(stash[int(found[1])]), text)


def _values_in(inline: Inline) -> Iterator[str]:
    span, uses = inline.span, []
    if span.kind == "val":
        uses = [span.content]
    elif span.kind in {"inline", "display"}:
        commands = spans.COMMAND.finditer(span.content)
        uses = [each["argument"] for each in commands if each["command"] == "val"]
    if not inline.in_code:
        yield from (re.split("[.:]", use.strip())[0] for use in uses)
