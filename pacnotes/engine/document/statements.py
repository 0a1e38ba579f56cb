"""Statements, proofs, checks, figures and exercises: the `/// kind | id | Title` blocks."""

import re
from copy import copy
from dataclasses import dataclass
from typing import Any, ClassVar
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.extensions.toc import render_inner_html
from markdown.util import STX, AtomicString
from pymdownx.blocks import BlocksExtension, BlocksProcessor
from pymdownx.blocks.block import Block as BlockSyntax
from pymdownx.blocks.block import type_string

from pacnotes.engine.document import blocks, sentences
from pacnotes.engine.document.context import Target
from pacnotes.engine.document.draft import Block, Draft
from pacnotes.engine.document.kinds import COMPANIONS, COUNTERS, RESULTS
from pacnotes.engine.document.release import lecture_id
from pacnotes.engine.run.record import Holder


@dataclass(eq=False)
class Statement:
    kind: str
    id: str
    title: str
    element: Element
    cited: str
    untestable: str
    level: str
    assumes: str
    gives: str
    solution: str
    closed: bool = False
    label: str = ""
    # The first words of a proof or a check.
    lead: str = ""
    line: int = 1
    is_withheld: bool = False

    @property
    def anchor(self) -> str:
        return f"{self.kind}-{self.id}" if self.kind in COMPANIONS else self.id

    def __str__(self) -> str:
        return f"`/// {self.kind} | {self.id}`"


class StatementSyntax(BlockSyntax):  # type: ignore[misc]
    """Reads one block. Its `config` is the list of the page's statements so far."""

    ARGUMENT = True
    OPTIONS: ClassVar[dict[str, Any]] = dict.fromkeys(
        ["cited", "untestable", "level", "assumes", "gives", "solution"], ("", type_string)
    )

    def on_markdown(self) -> str:
        return "block"

    def on_create(self, parent: Element) -> Element:
        name, _, title = (part.strip() for part in self.argument.partition("|"))
        options = {option: self.options[option] for option in self.OPTIONS}
        self.statement = Statement(self.NAME, name, title, SubElement(parent, "div"), **options)
        self.config.append(self.statement)
        return self.statement.element

    def on_end(self, block: Element) -> None:
        self.statement.closed = True


class Syntax(BlocksExtension):  # type: ignore[misc]
    """Adds each statement that is read to the list."""

    def __init__(self, found: list[Statement]) -> None:
        super().__init__()
        self._found = found

    def extendMarkdownBlocks(self, md: Markdown, block_mgr: BlocksProcessor) -> None:
        for kind in (*COUNTERS, *COMPANIONS):
            # The admonitions of pymdownx.blocks have a `hint` and an `example` too.
            block_mgr.blocks.pop(kind, None)
            block_mgr.register(type(kind, (StatementSyntax,), {"NAME": kind}), self._found)


def locate(statements: list[Statement], draft: Draft) -> None:
    openings = list(draft.parsed.openings)
    for statement in statements:
        own = (each for each in openings if each[0] == Holder(statement.kind, statement.id))
        # One with a bad id is known only by its kind.
        same_kind = (each for each in openings if each[0].kind == statement.kind)
        if opening := next(own, None) or next(same_kind, None):
            openings.remove(opening)
            statement.line = draft.origins[opening[1]]


def targets(statements: list[Statement], md: Markdown) -> list[Target]:
    """The numbered statements, once their headings are complete."""

    def part(statement: Statement, name: str) -> str:
        found = statement.element.find(f"p[@class='statement-heading']/*[@class='{name}']")
        if found is None:
            return ""
        alone = copy(found)
        alone.tail = None
        return render_inner_html(alone, md)

    return [
        Target(each.id, each.kind, each.label, part(each, "title"), part(each, "status"), each.line)
        for each in statements
        if each.label and "--" not in each.id
    ]


def number(statements: list[Statement], root: Element, draft: Draft) -> None:
    """Label the lecture and each statement. Under the title "6. Rectangles", the first is 6.1."""
    page, title = draft.page, root.find("h1")
    typed = re.match(r"(\d+|[A-Z])\. ", root.findtext("h1", ""))
    chapter = typed[1] if typed else str(page.lecture or "") * (title is not None)
    draft.chapter = chapter and f"{chapter}."
    if page.lecture and title is not None:
        title.text = f"{'' if typed else f'{chapter}. '}{title.text or ''}"
        page.outline.targets.append(
            Target(lecture_id(page.path), "lecture", f"Lecture\xa0{chapter}")
        )
    counts = dict.fromkeys(COUNTERS.values(), 0)
    for statement in statements:
        if counter := COUNTERS.get(statement.kind):
            counts[counter] += 1
            kind = statement.kind.replace("-", " ").capitalize()
            statement.label = f"{kind}\xa0{draft.chapter}{counts[counter]}"


def lay_out(statements: list[Statement], draft: Draft, md: Markdown) -> None:
    """Give each statement its final HTML structure, and fold the code that is not on show."""
    labels = {statement.id: statement.label for statement in statements if statement.label}
    anchors = {statement.anchor for statement in statements}
    # A block belongs to the innermost statement around it, which is the last to open.
    holders = {block: each for each in statements for block in draft.blocks_in(each.element)}
    for previous, statement in zip([None, *statements], statements, strict=False):
        element = statement.element
        own = [block for block, holder in holders.items() if holder is statement]
        element.attrib |= {"id": statement.anchor, "class": statement.kind}
        if statement.label:
            element.set("data-label", statement.label)

        if statement.kind in {"figure", "table"}:
            _lay_out_exhibit(statement, own, draft, md)
        elif statement.kind in {"hint", "solution"}:
            element.tag = "details"
            element.insert(0, _text("summary", statement.kind.capitalize()))
        elif statement.kind in {"proof", "check"}:
            follows = previous is not None and previous.id == statement.id
            statement.lead = _lead(statement, "" if follows else labels.get(statement.id, ""))
            if statement.kind == "proof":
                lead_with(element, statement.lead)
            else:
                _fold_evidence(statement)
        else:
            _lay_out_statement(statement, anchors, draft)

        hidden = [block for block in own if "source" not in block.fence.options]
        if hidden and statement.kind in {"figure", "table", "check", "solution"}:
            element.append(blocks.folded_code(hidden, draft, md))


def _lay_out_statement(statement: Statement, anchors: set[str], draft: Draft) -> None:
    statement.element.set("class", f"statement {statement.kind}")
    heading = Element("p", {"class": "statement-heading"})
    statement.element.insert(0, heading)
    heading.append(_text("a", statement.label, href=f"#{statement.id}", kind="label"))
    if statement.title:
        heading.append(_text("span", statement.title, kind="title"))
    if statement.level:
        heading.append(_text("span", statement.level, kind="status"))
    if statement.kind in RESULTS:
        status = SubElement(heading, "span", {"class": "status"})
        if statement.cited:
            status.append(_text("span", f"cited: {statement.cited}"))
        elif f"proof-{statement.id}" in anchors:
            verdict = "refuted here" if statement.kind == "false-claim" else "proved here"
            status.append(_text("a", verdict, href=f"#proof-{statement.id}"))
        if statement.untestable:
            status.append(_text("span", "not checked"))
            reason = f"No computation can test this: {statement.untestable}"
            statement.element.append(_text("p", reason, kind="untestable"))
        elif f"check-{statement.id}" in anchors:
            status.append(_text("a", _tested(statement, draft), href=f"#check-{statement.id}"))
        for part in status[:-1]:
            part.tail = " · "
    for part in heading:
        part.tail = " "


def _tested(statement: Statement, draft: Draft) -> str:
    """What the result's label may truly say of its check."""
    own = [
        each
        for each in draft.inlines
        if each.located.holder == Holder(statement.kind, statement.id)
    ]
    claims = [each for each in own if each.located.says_something]
    read = sum(each.is_read for each in claims)
    if not read:
        return "checked numerically, but not as printed" if claims else "checked numerically"
    return f"checked numerically, {'' if read == len(claims) else 'partly '}as printed"


def _lead(statement: Statement, owner_label: str) -> str:
    if statement.kind == "proof":
        verb = statement.title or "Proof"
        return f"{verb} of {owner_label}." if owner_label else f"{verb}."
    return f"{owner_label}, checked numerically." if owner_label else "Checked numerically."


def _fold_evidence(check: Statement) -> None:
    """Only the check's first sentence interrupts the argument."""
    element, summary = check.element, Element("summary")
    if (first := _opening_paragraph(element)) is not None:
        summary.text, first.text = sentences.split_first(first.text or "")
        if not first.text:
            element.remove(first)
    _put_lead(summary, check.lead)
    element.tag = "details"
    element.insert(0, summary)


def _lay_out_exhibit(statement: Statement, own: list[Block], draft: Draft, md: Markdown) -> None:
    element = statement.element
    element.tag = "figure"
    element.set("class", f"exhibit exhibit-{statement.kind}")
    caption = Element("figcaption")
    caption[:] = [child for child in element if child.tag == "p"]
    element[:] = [child for child in element if child not in list(caption)]
    element.insert(0 if statement.kind == "table" else len(element), caption)
    lead_with(caption, f"{statement.label}.")
    figures = [each for block in own for each in block.result.outputs if each.kind == "figure"]
    if links := blocks.offer(statement.id.replace(":", "--"), figures, draft):
        SubElement(element, "p").text = md.htmlStash.store(links)


def lead_with(element: Element, words: str) -> None:
    """Start the element's first paragraph with a few bold words."""
    if (first := _opening_paragraph(element)) is None:
        first = Element("p")
        element.insert(0, first)
    _put_lead(first, words)


def _opening_paragraph(element: Element) -> Element | None:
    """Raw HTML waits in a paragraph too, as a placeholder."""
    first = element[0] if len(element) else None
    is_text = first is not None and first.tag == "p" and not (first.text or "").startswith(STX)
    return first if is_text else None


def _put_lead(line: Element, words: str) -> None:
    lead = Element("strong", {"class": "lead"})
    lead.text, lead.tail, line.text = AtomicString(words), f" {line.text or ''}", None
    line.insert(0, lead)


def _text(tag: str, text: str, *, kind: str = "", href: str = "") -> Element:
    element = Element(
        tag, {name: value for name, value in (("class", kind), ("href", href)) if value}
    )
    element.text = text
    return element
