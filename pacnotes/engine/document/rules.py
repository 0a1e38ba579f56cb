"""What a page owes its reader: a proof and a check for each result, a caption for each figure."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from pacnotes.engine.document import inlines
from pacnotes.engine.document.draft import Draft
from pacnotes.engine.document.kinds import COMPANIONS, COUNTERS, RESULTS
from pacnotes.engine.document.statements import Statement

_OPENING = re.compile(r"^[ >]*(?:/{3,} *\w|// *[\w-]+ *\|).*", re.MULTILINE)
_STRAY_OPTION = re.compile(r"(?im)^\s*solutions? *[:=] *withh?[eo]ld\W*$")
_TABLE_RULE = re.compile(r"^.*\| *:?--+:? *(\|.*)?$", re.MULTILINE)


def enforce(statements: list[Statement], root: Element, draft: Draft) -> None:
    unread = _refuse_unread_markup(root, draft)
    kinds = {statement.id: statement.kind for statement in statements if statement.label}
    anchors = [statement.anchor for statement in statements]
    # An unclosed statement swallows those after it, so the innermost is the one to name.
    unclosed = [statement for statement in statements if not statement.closed][-1:]
    for index, statement in enumerate(statements):
        owners = COMPANIONS.get(statement.kind)
        if statement in unclosed:
            problem = "is not closed with `///`"
        elif not re.fullmatch(r"[a-zA-Z][a-zA-Z0-9_:-]*", statement.id):
            problem = "has a bad id: an id is a letter, then letters, digits, `-`, `_` or `:`"
        elif statement.anchor in anchors[:index]:
            problem = "has an id that is used twice on this page"
        elif not len(statement.element):
            problem = "is empty"
        elif statement.id in unread:
            continue
        elif owners and kinds.get(statement.id) not in owners:
            problem = (
                f"belongs to nothing: this page has no {' or '.join(sorted(owners))} with that id"
            )
        else:
            problem = _problem(statement, set(anchors), draft) or ""
        if problem:
            draft.refuse(statement.line, f"{statement} {problem}")

    _refuse_lost_footnotes(root, draft)
    placed = draft.blocks_in(root)
    figures = [statement.element for statement in statements if statement.kind == "figure"]
    captioned = [block for figure in figures for block in draft.blocks_in(figure)]
    for block in draft.blocks:
        if block not in placed:
            draft.refuse(
                block.line,
                "this block is indented too far, or stands in a comment or in raw HTML, "
                "so its output would be lost",
            )
        elif not (block in captioned or unread or draft.page.kernel) and any(
            each.kind == "figure" and not each.caption for each in block.result.outputs
        ):
            message = "this block shows a figure outside `/// figure`, so it has no caption"
            draft.refuse(block.line, message)


def _refuse_unread_markup(root: Element, draft: Draft) -> set[str]:
    """Refuse statements and tables that Markdown took for text. Returns the statements' ids."""
    pieces = [inlines.as_typed(piece, draft) for piece in _prose(root)]
    text = "\n".join(pieces)
    page, kinds = draft.page, ", ".join(sorted([*COUNTERS, *COMPANIONS]))
    openings = [found[0].strip(" >") for found in _OPENING.finditer(text)]
    # After one bad opening, the rest of its paragraph is not read either.
    for found in filter(None, map(_OPENING.search, pieces)):
        opening = found[0].strip(" >")
        kind = re.sub(r"^\W*([\w-]*).*", r"\1", opening)
        advice = (
            "Open it with `/// kind | id`, and check its options. "
            "Quote an option's value if it has a colon or a bracket, or is a number."
            if kind in COUNTERS or kind in COMPANIONS
            else f"Check its kind. The kinds are {kinds}."
        )
        page.problems += page.source.problems(opening, f"`{opening}` opens no statement\n{advice}")
    if not openings and re.search(r"^ */{3,} *$", text, re.MULTILINE):
        draft.refuse(_stray_closing(draft), "this `///` closes nothing")
    for rule in _TABLE_RULE.finditer(text):
        page.problems += page.source.problems(
            rule[0],
            "this table would appear raw on the page\n"
            "Put a blank line above it, and give its first two rows as many cells.",
        )[:1]
    return {name for opening in openings for name in re.findall(r"[\w-]+", opening)[1:2]}


def _refuse_lost_footnotes(root: Element, draft: Draft) -> None:
    text = re.sub(r"(`+).*?\1", "", "\n".join(_prose(root)))
    for mark in set(re.findall(r"\[\^\w[\w-]*\]", text)):
        if f"{mark}:" not in draft.text:
            message = f"the footnote {mark} has no text\nStart a paragraph with `{mark}: `."
            draft.page.problems += draft.page.source.problems(mark, message)


def _stray_closing(draft: Draft) -> int:
    source, depth = draft.page.source, 0
    openings = source.matches(r"^[ >#]*/{3,} *\w")
    for line in sorted(openings + source.matches(r"^[ >#]*/{3,} *$")):
        depth += 1 if line in openings else -1
        if depth < 0:
            return line
    return 1


def _prose(element: Element) -> Iterator[str]:
    if element.tag not in {"code", "pre"}:
        yield element.text or ""
        for child in element:
            yield from _prose(child)
            yield child.tail or ""


def _problem(statement: Statement, anchors: set[str], draft: Draft) -> str | None:
    blocks = draft.blocks_in(statement.element)
    if statement.kind in RESULTS:
        proved, checked = (f"{kind}-{statement.id}" in anchors for kind in ("proof", "check"))
        if proved == bool(statement.cited):
            return f"needs either `/// proof | {statement.id}` or the option `cited`"
        if statement.untestable and (proved or checked):
            return "may be `untestable` only if it is cited and has no check"
        if not checked and not statement.untestable:
            return f"has no check: add `/// check | {statement.id}`"
    elif statement.cited or statement.untestable:
        return "cannot be `cited` or `untestable`; only a result can"
    if statement.level and statement.kind != "exercise":
        return "cannot have a `level`; only an exercise can"
    if statement.solution and statement.kind != "exercise":
        return "cannot have the option `solution`; put it on the exercise"
    if statement.solution not in {"", "withheld"}:
        return f"has `solution: {statement.solution}`, and the only value is `withheld`"
    if _STRAY_OPTION.search("\n".join(statement.element.itertext())):
        return "has its option `solution` as text\nIndent it four spaces, right under the opening."
    if statement.title and statement.kind in {"check", "hint", "solution"}:
        return "takes no title"
    if statement.kind in {"figure", "table"} and (
        statement.title or statement.element.find("p") is None
    ):
        return "needs a caption, written as a paragraph inside it and not as a title"
    if not all(block.result.finished for block in blocks):
        return None
    if statement.kind == "check":
        if not any(block.result.asserts for block in blocks):
            return "cannot fail: its code reached no `assert`"
        if not any(block.says_something for block in blocks):
            return "prints no evidence"
    if statement.kind == "figure" and not any(block.has("figure") for block in blocks):
        return "has no block that calls `show`"
    if statement.kind == "table" and not (
        any(block.says_something for block in blocks) or statement.element.findall(".//table")
    ):
        return "holds no table"
    return None
