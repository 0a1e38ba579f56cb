"""A draft and the record of its code become a document, which is then held to the rules."""

from dataclasses import replace

from pacnotes.engine.document import coverage, inlines, labs, results, rigour, rules, statements
from pacnotes.engine.document.draft import Draft
from pacnotes.engine.document.nodes import Block, Exhibit, Statement
from pacnotes.engine.document.page import Document
from pacnotes.engine.document.scanning import LOST_BLOCK, Opening
from pacnotes.engine.document.tree import sectioned
from pacnotes.engine.problems import Problem
from pacnotes.engine.run.record import Fault, Record

# Markdown starts a new block after a quotation's mark, a list's, or raw HTML.
_NOTE = r"(?:^|>)[ \t*+:\d.-]*\[\^([^\]\n]*)\]:"


def prepare(draft: Draft, html: str) -> None:
    """Do all that needs no record. `html` is what Markdown made of the page."""
    if draft.is_prepared:
        return
    draft.is_prepared = True
    document, page = draft.document, draft.page
    document.children = sectioned(draft.builder.build(html))
    document.notes = list(draft.builder.notes.values())
    document.macros = list(draft.scanner.definitions.typed_macros)
    draft.statements = document.all(Statement)
    statements.number(draft.statements, document)
    _refuse_lost(draft)
    _locate_notes(draft)
    if page.is_lab:
        labs.lay_out(document)
        document.changed()
    if page.is_rigorous:
        has_lectures = bool(page.settings.lectures)
        for index, message in rigour.typed_numbers(draft.prose, has_lectures=has_lectures):
            document.refuse(draft.origins[index], message)
    for block in document.all(Block):
        results.take_code(block, draft)
    for each in document, *document.notes:
        results.fold_code(each, draft)
    document.changed()


def complete(draft: Draft, html: str, record: Record) -> Document:
    prepare(draft, html)
    document, typed = draft.document, draft.statements
    document.values, placed = record.values, set(document.all(Block))
    for block, result in zip(draft.blocks, record.blocks, strict=True):
        block.result = result
        if block in placed:
            results.fill(block, draft)
    results.name_set_up(draft)
    document.notes = list(draft.builder.notes.values())
    document.uses = draft.uses
    for note in draft.builder.broken_notes:
        message = f"the footnote [^{note.label}] has a stray HTML tag, or follows an unfinished one"
        document.refuse(note.line or draft.line, message)
    for line, message in draft.scanner.mistakes:
        document.refuse(line, message)
    document.changed()
    inlines.fill(document)
    document.changed()
    rules.enforce(typed, document)
    statements.take_choices(typed, document)
    coverage.account(document, record)
    document.problems += (located(each, draft) for each in record.faults)

    statements.arrange(typed, document)
    results.name_drawings(document.all(Exhibit), draft.page.path.stem)
    document.number_notes()
    return document


def _refuse_lost(draft: Draft) -> None:
    """A lost statement's words would be published as ordinary text, even a withheld solution's."""
    for block in set(draft.blocks).difference(draft.document.all(Block)):
        draft.document.refuse(block.line, LOST_BLOCK)
    placed = set(draft.statements)
    exercises = {each.id for each in placed if each.kind == "exercise"}
    for node in draft.scanner.nodes:
        if not isinstance(node, Opening) or node.statement in placed:
            continue
        if not node.is_code:
            message = "this line stands in raw HTML, where it would not be read"
            draft.document.refuse(node.line, message)
        elif node.statement.kind == "solution" and node.statement.id in exercises:
            message = "this solution is indented too far, so it would be shown as code"
            draft.document.refuse(node.line, message)


def _locate_notes(draft: Draft) -> None:
    """Of two with the same label, Markdown takes the last."""
    for line, found in draft.scanner.definitions.in_prose(_NOTE):
        if note := draft.builder.notes.get(found[1]):
            note.line = line
            note.homes.append(line)


def located(fault: Fault, draft: Draft) -> Problem:
    places = [(draft.blocks[index].fence, line) for index, line in fault.places]
    first, *callers = (draft.origins[min(fence.start + line, fence.end)] for fence, line in places)
    # A formula of another page has no line on this one.
    if fault.formula and fault.formula[0] < len(draft.readable):
        position, offset = fault.formula
        first, callers = draft.readable[position].line_at(offset), [first, *callers]
    name = places[-1][0].options.get("id")
    source = draft.page.source
    called = (source.problem(line, "").place or f"line {line}" for line in callers)
    notes = [f"called from {each}" for each in called] + [f"in block {name}"] * bool(name)
    problem = source.problem(first, "\n".join([fault.message, *notes]))
    return replace(problem, callers=tuple(callers))
