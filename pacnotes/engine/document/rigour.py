"""No printed formula goes untested, and no result is typed."""

import re
from collections.abc import Iterator

from pacnotes.engine.document.draft import Draft, Inline
from pacnotes.engine.document.kinds import RESULTS
from pacnotes.engine.document.parsing import Located
from pacnotes.engine.problems import blanked
from pacnotes.formulas.reading import plain
from pacnotes.formulas.reading import tokens as tex
from pacnotes.formulas.reading.errors import Ambiguous
from pacnotes.formulas.reading.formula import FalseFormula

LARGEST_TYPED = 20
_NOT_PROSE = re.compile(
    r"^[ >]*(`{3,}|~{3,})(?s:.*?)^[ >]*\1 *$|(`+)[^`\n]+\2|<!--(?s:.*?)-->"
    r"|\\(?:val|const|\w*ref|label|tag|unchecked|hspace)\*?\{[^{}]*\}|\\\\\[[\d.]+\w\w\]"
    r"|\[@[^\]]*\]|\\cite[pt]?(?:\[[^\]]*\])?\{[^{}]*\}"
    r"|(?<=\])\([^()\s]*\)|https?://\S+|<\w[^<>$\n]*=\"[^<>\n]*>|\{:[^{}\n]*\}|\[\^[^\]]*\]"
    r"|^/{3,} *[\w-]+ *\| *[\w:-]+|^[ >]*(?:#+ )?\d+\. ",
    re.MULTILINE,
)
_LECTURE = re.compile(r"\b[Ll]ectures?[ \xa0~]\d+")
_NUMBER = re.compile(
    r"(?P<decimal>\d*\.\d+)"
    r"|(?P<percentage>\d+(?:\s|\\[,; ])*(?:\\?%|per ?cent))"
    r"|(?P<large>\d{1,3}(?:(?:,|\{,\}|\\,)\d{3})+|\d+e-?\d+|10\^\{?-?\d+\}?)"
    r"|(?P<whole>\d+)"
)


def must_be_read(formula: Located, proved: set[str]) -> bool:
    """`proved` holds the id of each result that has a proof on the page."""
    tokens = tex.tokenise(formula.span.content)
    if formula.holder.kind in RESULTS and formula.holder.id in proved:
        return plain.has_arithmetic(tokens) or plain.has_constant_or_inequality(tokens)
    in_argument = formula.holder.kind in {"proof", "solution"}
    return in_argument and plain.has_arithmetic(tokens) and plain.has_relation(tokens)


def enforce(draft: Draft) -> None:
    """Test the relations between plain numbers, and note which formulas are owed a test."""
    finished = all(block.result.finished for block in draft.blocks)
    for inline in draft.inlines:
        if inline.span.kind not in {"inline", "display"} or inline.in_code:
            continue
        if marked := tex.UNCHECKED.search(inline.span.content):
            if not marked[1][1:-1].strip():
                draft.refuse(inline.line, r"\unchecked needs a reason between its braces")
        else:
            inline.is_read |= _holds_by_itself(inline, draft)
        inline.is_owed = must_be_read(inline.located, draft.parsed.proved)
        if (
            draft.page.is_rigorous
            and finished
            and inline.is_owed
            and not (inline.is_read or marked)
        ):
            draft.refuse(
                inline.line,
                f"no check reads the formula {' '.join(inline.span.content.split()):.80}\n"
                r"Test it in its check or solution, or put \unchecked{the reason} inside it.",
            )
    if draft.page.is_rigorous:
        for found in (
            _LECTURE.finditer(blanked(_NOT_PROSE, draft.text))
            if draft.page.settings.lectures
            else ()
        ):
            message = f"the number in `{found[0]}` is typed\nWrite lecture \\ref{{lec:name}}."
            draft.refuse(draft.origins[draft.text.count("\n", 0, found.start())], message)
        for index, number in typed_results(draft.text):
            advice = r"Publish it and write \val{name}, or mark a true constant as \const{…}."
            draft.refuse(draft.origins[index], f"the number {number} is typed\n{advice}")


def _holds_by_itself(inline: Inline, draft: Draft) -> bool:
    try:
        tokens = plain.filled(tex.tokenise(inline.span.content), draft.record.values)
    except ValueError:
        # The missing value is reported where the formula is drawn.
        return False
    try:
        return plain.test_numbers(tokens)
    except FalseFormula as error:
        advice = r"For a rounded number write \approx, and let nothing be rounded before it."
        draft.refuse(inline.line_at(error.offset), f"false as printed: {error}\n{advice}")
    except Ambiguous as error:
        draft.refuse(inline.line, str(error))
    return True


def typed_results(markdown: str) -> Iterator[tuple[int, str]]:
    """Each decimal, percentage and large number in the prose, with the index of its line."""
    prose = blanked(_NOT_PROSE, markdown)
    for number in _NUMBER.finditer(prose):
        if number.lastgroup != "whole" or float(number[0]) > LARGEST_TYPED:
            yield prose.count("\n", 0, number.start()), number[0]
