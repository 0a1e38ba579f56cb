"""A draft and the record of its code become a document, which is then held to the rules."""

import re

from pacnotes.engine.document import inlines, labs, results, rigour, rules, statements
from pacnotes.engine.document.draft import Draft
from pacnotes.engine.document.nodes import Block, Exhibit, Note, NoteMark, Statement, find
from pacnotes.engine.document.page import Document
from pacnotes.engine.document.tree import sectioned
from pacnotes.engine.problems import Problem
from pacnotes.engine.run.record import Fault, Record

_LOST = (
    "this block is indented too far, or stands in a comment or in raw HTML, "
    "so its output would be lost"
)


def complete(draft: Draft, html: str, record: Record) -> Document:
    """`html` is what Markdown made of the page."""
    document, page = draft.document, draft.page
    document.children = sectioned(draft.builder.build(html))
    document.notes = list(draft.builder.notes.values())
    document.values, document.definitions = record.values, " ".join(draft.scanner.definitions)
    typed, placed = document.all(Statement), document.all(Block)
    statements.number(typed, document)

    for block, result in zip(draft.blocks, record.blocks, strict=True):
        block.result = result
        if block in placed:
            results.fill(block, draft)
        else:
            document.refuse(block.line, _LOST)
    for formula in draft.readable:
        formula.is_read = formula.position in record.confirmed
    document.notes = _notes(draft)
    for line, message in draft.scanner.mistakes:
        document.refuse(line, message)
    document.changed()
    inlines.fill(document)
    document.changed()
    rules.enforce(typed, document)
    rigour.test_formulas(document)
    if page.is_rigorous:
        has_lectures = bool(page.settings.lectures)
        for index, message in rigour.typed_numbers(draft.prose, has_lectures=has_lectures):
            document.refuse(draft.origins[index], message)
    document.problems += (located(each, draft) for each in record.faults)

    statements.arrange(typed, document)
    results.name_drawings(document.all(Exhibit), page.path.stem)
    for each in document, *document.notes:
        results.fold_code(each, draft)
    if page.is_lab:
        labs.lay_out(document)
    document.changed()
    number_notes(document)
    return document


def _notes(draft: Draft) -> list[Note]:
    notes = list(draft.builder.notes.values())
    for note in notes:
        found = draft.page.source.matches(rf"\[\^{re.escape(note.label)}\]:")
        note.line = found[0] if found else 0
    return notes


def number_notes(document: Document) -> None:
    """In the order of their first marks."""
    if document.notes:
        marked = [mark.note for mark in find(document.parts, NoteMark)]
        document.notes = list(dict.fromkeys(marked + document.notes))
        for number, note in enumerate(document.notes, 1):
            note.number = number


def located(fault: Fault, draft: Draft) -> Problem:
    first, *callers = (
        draft.origins[min(fence.start + line, fence.end)]
        for block, line in fault.places
        for fence in [draft.blocks[block].fence]
    )
    if fault.formula:
        position, offset = fault.formula
        first, callers = draft.readable[position].line_at(offset), [first, *callers]
    name = draft.blocks[fault.places[-1][0]].fence.options.get("id")
    notes = [f"called from line {line}" for line in callers] + [f"in block {name}"] * bool(name)
    return draft.page.source.problem(first, "\n".join([fault.message, *notes]))
