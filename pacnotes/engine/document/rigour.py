"""No printed formula goes untested, and no result is typed."""

import re
from collections.abc import Iterator

from pacnotes.engine.document.kinds import RESULTS
from pacnotes.engine.document.nodes import Block, Formula, Proof
from pacnotes.engine.document.page import Document
from pacnotes.engine.problems import blanked
from pacnotes.formulas.reading import plain
from pacnotes.formulas.reading import tokens as tex
from pacnotes.formulas.reading.errors import Ambiguous
from pacnotes.formulas.reading.formula import FalseFormula

LARGEST_TYPED = 20
_NOT_PROSE = re.compile(
    r"(`+)[^`\n]+\1|<!--(?s:.*?)-->"
    r"|\\(?:val|const|\w*ref|label|tag|unchecked|hspace)\*?\{[^{}]*\}|\\\\\[[\d.]+\w\w\]"
    r"|\[@[^\]]*\]|\\cite[pt]?(?:\[[^\]]*\])?\{[^{}]*\}"
    r"|(?<=\])\([^()\s]*\)|https?://\S+|<\w[^<>$\n]*=\"[^<>\n]*>|\{:[^{}\n]*\}|\[\^[^\]]*\]"
    r"|^[ >]*(?:#+ )?\d+\. ",
    re.MULTILINE,
)
_LECTURE = re.compile(r"\b[Ll]ectures?[ \xa0~]\d+")
_NUMBER = re.compile(
    r"(?P<decimal>\d*\.\d+)"
    r"|(?P<percentage>\d+(?:\s|\\[,; ])*(?:\\?%|per ?cent))"
    r"|(?P<large>\d{1,3}(?:(?:,|\{,\}|\\,)\d{3})+|\d+e-?\d+|10\^\{?-?\d+\}?)"
    r"|(?P<whole>\d+)"
)


def says_something(formula: Formula) -> bool:
    """Whether it has more than names in it, and so may be worth a check."""
    tokens = tex.tokenise(formula.tex)
    return plain.has_arithmetic(tokens) or plain.has_constant_or_inequality(tokens)


def _must_be_read(formula: Formula, proved: set[str]) -> bool:
    if formula.holder.kind in RESULTS and formula.holder.id in proved:
        return says_something(formula)
    tokens = tex.tokenise(formula.tex)
    in_argument = formula.holder.kind in {"proof", "solution"}
    return in_argument and plain.has_arithmetic(tokens) and plain.has_relation(tokens)


def test_formulas(document: Document) -> None:
    """Test the relations between plain numbers, and note which formulas are owed a test."""
    proved = {proof.id for proof in document.all(Proof)}
    finished = all(block.result.finished for block in document.all(Block))
    is_strict = finished and document.page.is_rigorous
    for formula in document.all(Formula):
        if marked := tex.UNCHECKED.search(formula.tex):
            if not marked[1][1:-1].strip():
                document.refuse(formula.line, r"\unchecked needs a reason between its braces")
        else:
            formula.is_read |= _holds_by_itself(formula, document)
        formula.is_owed = _must_be_read(formula, proved)
        if is_strict and formula.is_owed and not (formula.is_read or marked):
            document.refuse(
                formula.line,
                f"no check reads the formula {' '.join(formula.tex.split()):.80}\n"
                r"Test it in its check or solution, or put \unchecked{the reason} inside it.",
            )


def _holds_by_itself(formula: Formula, document: Document) -> bool:
    try:
        tokens = plain.filled(tex.tokenise(formula.tex), document.values)
    except ValueError:
        # The missing value is reported where the formula is drawn.
        return False
    try:
        return plain.test_numbers(tokens)
    except FalseFormula as error:
        advice = r"For a rounded number write \approx, and let nothing be rounded before it."
        document.refuse(formula.line_at(error.offset), f"false as printed: {error}\n{advice}")
    except Ambiguous as error:
        document.refuse(formula.line, str(error))
    return True


def typed_numbers(text: str, *, has_lectures: bool) -> Iterator[tuple[int, str]]:
    """What is wrong with each typed result and lecture's number, with the index of its line."""
    prose = blanked(_NOT_PROSE, text)
    for found in _LECTURE.finditer(prose) if has_lectures else ():
        message = f"the number in `{found[0]}` is typed\nWrite lecture \\ref{{lec:name}}."
        yield prose.count("\n", 0, found.start()), message
    for number in _NUMBER.finditer(prose):
        if number.lastgroup != "whole" or float(number[0]) > LARGEST_TYPED:
            advice = r"Publish it and write \val{name}, or mark a true constant as \const{…}."
            yield prose.count("\n", 0, number.start()), f"the number {number[0]} is typed\n{advice}"
