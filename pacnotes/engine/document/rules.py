"""What a page owes its reader: a proof and a check for each result, a caption for each figure."""

import re
from collections.abc import Container

from pacnotes.engine.document import marks, varying
from pacnotes.engine.document.kinds import ASKED, COMPANIONS, COUNTERS, RESULTS
from pacnotes.engine.document.nodes import (
    HEADINGS,
    Block,
    Drawing,
    Element,
    Exhibit,
    FoldedCode,
    Formula,
    Nodes,
    Reference,
    Statement,
    Term,
    Value,
    find,
    tag_of,
    text_of,
    walk,
)
from pacnotes.engine.document.page import Document
from pacnotes.formulas.checking.quoting import is_misquoted

_STRAY_OPTIONS = {
    "solution": re.compile(r"(?im)^\s*solutions? *[:=] *withh?[eo]ld\W*$"),
    "points": re.compile(r"(?m)^\s*points: *[\d.]+ *$"),
    "room": re.compile(r"(?m)^\s*room: *[\d.]+ *(mm|cm|in) *$"),
}


def enforce(statements: list[Statement], document: Document) -> None:
    """The `statements` are those that were typed."""
    # One mistake in an opening is enough, and says all that is known of the statement.
    refused = {problem.line for problem in document.problems}
    unread = {each.id for each in statements if each.line in refused}
    kinds = {statement.id: statement.kind for statement in statements if statement.label}
    anchors = {statement.anchor: statement for statement in reversed(statements)}
    for statement in statements:
        owners = COMPANIONS.get(statement.kind)
        if statement.id in unread or not (owners or statement.kind in COUNTERS):
            continue
        if not statement.end:
            problem = "is not closed with `///`"
        elif not re.fullmatch(r"[a-zA-Z][a-zA-Z0-9_:-]*", statement.id):
            problem = "has a bad id: an id is a letter, then letters, digits, `-`, `_` or `:`"
        elif anchors[statement.anchor] is not statement:
            problem = "has an id that is used twice on this page"
        elif not statement.children:
            problem = "is empty"
        elif owners and kinds.get(statement.id) not in owners:
            wanted = " or ".join(sorted(owners))
            problem = f"belongs to nothing: this page has no {wanted} with that id"
        else:
            problem = _in_options(statement, anchors) or _in_body(statement)
        if problem:
            document.refuse(statement.line, f"{statement} {problem}")
        _refuse_misquoted_bound(statement, document)

    captioned = find(document.all(Exhibit), Drawing)
    for drawing in document.all(Drawing) if not unread else ():
        if drawing not in captioned:
            message = "this block shows a figure outside `/// figure`, so it has no caption"
            document.refuse(drawing.line, message)
    for block in document.all(Block):
        for index, message in varying.mistakes(block):
            document.refuse(block.line + 1 + index, message)
    _refuse_changing_headings(document)
    _refuse_repeated_terms(document)


def _in_options(statement: Statement, anchors: Container[str]) -> str:
    options = statement.options
    if statement.kind in RESULTS:
        proved, checked = (f"{kind}-{statement.id}" in anchors for kind in ("proof", "check"))
        if proved == ("cited" in options):
            return f"needs either `/// proof | {statement.id}` or the option `cited`"
        if "untestable" in options and (proved or checked):
            return "may be `untestable` only if it is cited and has no check"
        if not checked and "untestable" not in options:
            return f"has no check: add `/// check | {statement.id}`"
    elif "cited" in options or "untestable" in options:
        return "cannot be `cited` or `untestable`; only a result can"
    if "level" in options and statement.kind != "exercise":
        return "cannot have a `level`; only an exercise can"
    if "solution" in options and statement.kind != "exercise":
        return "cannot have the option `solution`; put it on the exercise"
    if (held := text_of(options.get("solution", []))) not in {"", "withheld"}:
        return f"has `solution: {held}`, and the only value is `withheld`"
    if (set_on_sheets := marks.MEASURES.keys() & options) and statement.kind not in ASKED:
        return f"cannot have `{min(set_on_sheets)}`; only an exercise or a question can"
    opening = "\n".join(text_of([each]) for each in _body(statement)[:2])
    for name in (name for name, stray in _STRAY_OPTIONS.items() if stray.search(opening)):
        return f"has its option `{name}` as text\nIndent it four spaces, right under the opening."
    if statement.title and statement.kind in {"check", "hint", "solution"}:
        return "takes no title"
    if {"assumes", "gives"} & options.keys() and not (
        {"assumes", "gives"} <= options.keys() and displays(statement)
    ):
        return "needs `assumes`, `gives` and a displayed formula, to be in the table of bounds"
    return ""


def _in_body(statement: Statement) -> str:
    blocks, tags = find(statement.children, Block), set(map(tag_of, walk(_body(statement))))
    has_caption = "p" in map(tag_of, statement.children)
    if isinstance(statement, Exhibit) and (statement.title or not has_caption):
        return "needs a caption, written as a paragraph inside it and not as a title"
    if not all(block.result.finished for block in blocks):
        return ""
    says_something = any(block.says_something for block in blocks)
    if statement.kind == "check" and not any(block.result.asserts for block in blocks):
        return "cannot fail: its code reached no `assert`"
    if statement.kind == "check" and not says_something:
        return "prints no evidence"
    outputs = {output.kind for block in blocks for output in block.result.outputs}
    if statement.kind == "figure" and "figure" not in outputs:
        return "has no block that calls `show`"
    if statement.kind == "table" and not (says_something or "table" in tags):
        return "holds no table"
    return ""


def _body(statement: Statement) -> Nodes:
    return [each for each in statement.children if not isinstance(each, FoldedCode)]


def displays(statement: Statement) -> list[Formula]:
    return [each for each in find(statement.children, Formula) if each.is_display]


def _refuse_misquoted_bound(statement: Statement, document: Document) -> None:
    summary = statement.options.get("assumes", []) + statement.options.get("gives", [])
    for formula in find(summary, Formula):
        printed = (each.tex for each in find(statement.title + statement.children, Formula))
        if is_misquoted(formula.tex, printed):
            document.refuse(formula.line, f"{statement} does not itself print ${formula.tex}$")


def _refuse_changing_headings(document: Document) -> None:
    for node in walk(each for each in document.all(Element) if each.tag in HEADINGS):
        match node:
            case Value(kind="val") | Term() | Reference():
                what = type(node).__name__.lower()
                message = f"a {what} cannot stand in a heading, whose address must not change"
                document.refuse(node.line, message)


def _refuse_repeated_terms(document: Document) -> None:
    first: dict[str, Term] = {}
    for term in document.all(Term):
        if first.setdefault(term.anchor, term) is not term:
            advice = r"Tell them apart with \term[headword]{words}, or make one of them bold."
            document.refuse(term.line, f"this page defines {term.headword!r} twice\n{advice}")
