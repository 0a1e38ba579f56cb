"""Chooses the formulas that a page's code may read, and says whose meanings each of them takes."""

import re

from pacnotes.engine.document.kinds import COMPANIONS, PARTS, RESULTS, SUMMARY
from pacnotes.engine.document.nodes import Block, Formula, Nodes
from pacnotes.formulas.checking import plain
from pacnotes.formulas.checking.book import Printed
from pacnotes.formulas.reading import tokens as tex

# Code that has one of these may read any formula.
MEANINGS = re.compile(r"\b(?:let|instance)\(|\bprinted[.\[]")
_SELF_CONTAINED = {*RESULTS, *COMPANIONS, "exercise"}
_INTRODUCING = re.compile(
    r"\b(?:let|put|set|take?|define?|choose?|pick|write?|try|use|suppose|with|where|for|if|when"
    r"|at|and)(?:t?ing|s)?\b[a-z\s*_]{0,30}$",
    re.IGNORECASE,
)
_DEDUCING = re.compile(r"\b(?:so|then|hence|thus|therefore|gives?|gets?|ha(?:s|ve))\b", re.I)


def is_claim(formula: Formula) -> bool:
    """Whether it is a relation with arithmetic, which must be tested wherever it stands."""
    tokens = tex.tokenise(formula.tex)
    return plain.has_relation(tokens) and plain.has_operation(tokens)


def says_something(formula: Formula) -> bool:
    """Whether a result would say something else if this were wrong."""
    tokens = tex.tokenise(formula.tex)
    return bool(formula.comparison) or plain.has_relation(tokens) or plain.says_something(tokens)


def choose(nodes: Nodes) -> list[Formula]:
    """An edit to one of these runs the page again, so they are no more than need be."""
    blocks = [each for each in nodes if isinstance(each, Block)]
    for index, block in enumerate(blocks):
        block.scope = block.holder.id or (f"block {index + 1}" if index else "")
    code = " ".join(each.fence.code for each in blocks)
    parts = {*PARTS.values(), "prose"} if MEANINGS.search(code) else set(re.findall(r"\w+", code))
    with_code, text_scope = {each.holder.id for each in blocks} - {""}, ""
    chosen: list[Formula] = []
    for node in nodes:
        if isinstance(node, Block) and not node.holder.id:
            text_scope = node.scope
        if not isinstance(node, Formula) or node.holder.kind == SUMMARY:
            continue
        holder = node.holder
        if PARTS.get(holder.kind, "prose") not in parts:
            continue
        has_own = holder.id in with_code or holder.kind in _SELF_CONTAINED
        printed = _printed(node, holder.id if has_own else text_scope)
        if printed.name or _is_worth_reading(node):
            node.position, node.printed = len(chosen), printed
            chosen.append(node)
    return chosen


def _is_worth_reading(formula: Formula) -> bool:
    tokens = tex.tokenise(formula.tex)
    is_stated = formula.holder.kind in RESULTS and says_something(formula)
    return is_stated or plain.has_relation(tokens) or plain.says_something(tokens)


def _printed(formula: Formula, scope: str) -> Printed:
    holder = formula.holder
    part, is_stated = PARTS.get(holder.kind, "prose"), holder.kind in RESULTS
    is_step = (is_stated or is_claim(formula)) and not tex.UNCHECKED.search(formula.tex)
    name = "" if part == "prose" else holder.id
    is_deduced = part in {"proof", "solution"} and not _introduces(formula.preceding)
    words = formula.comparison
    return Printed(part, name, formula.tex, scope, words, is_step, is_stated, is_deduced)


def _introduces(text: str) -> bool:
    """Whether it ends by introducing a symbol, after which an equation is no deduction.

    >>> _introduces("Now take instead "), _introduces("It is small, and so ")
    (True, False)
    """
    return bool(_INTRODUCING.search(_DEDUCING.split(text)[-1]))
