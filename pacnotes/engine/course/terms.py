"""A statement that says "VC dimension" rests on its definition, though it gives no reference."""

import re
from collections import Counter
from functools import lru_cache

from pacnotes.engine.course.outline import Claim, outline, words_of
from pacnotes.engine.document.page import Document

# Each term's words, with the id of its definition.
_Vocabulary = tuple[tuple[str, str], ...]
_ENDING = r"(?:e?s|e?d|ing|['’]s)?"


def definitions_used(lectures: list[Document]) -> dict[Claim, list[str]]:
    """For each claim, the ids of the earlier definitions whose terms it uses.

    A word with two meanings, as in "margin (of a vote)", is no evidence for either.
    """
    used: dict[Claim, list[str]] = {}
    known: list[tuple[str, str]] = []
    meanings: Counter[str] = Counter()
    for lecture in lectures:
        own = outline(lecture)
        meanings.update({_phrase(term.headword.partition("(")[0]) for term in own.terms})
        known += [
            (_phrase(term.headword), claim.id)
            for claim in own.claims
            for term in claim.terms
            if "(" not in term.headword and words_of(term.headword)
        ]
        used |= _used_in(lecture, tuple(each for each in known if meanings[each[0]] == 1))
    return used


@lru_cache(maxsize=128)
def _used_in(lecture: Document, vocabulary: _Vocabulary) -> dict[Claim, list[str]]:
    claims, used = outline(lecture).claims, {}
    ahead = {each.id for each in claims}
    for claim in claims:
        text = f" {' '.join(claim.words)} "
        used[claim] = [
            name
            for phrase, name in vocabulary
            # The plain test is much the quicker.
            if name not in ahead
            and phrase in text
            and re.search(f" {re.escape(phrase)}{_ENDING} ", text)
        ]
        ahead.discard(claim.id)
    return used


def _phrase(text: str) -> str:
    return " ".join(words_of(text))
