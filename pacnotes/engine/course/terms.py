"""A statement that says "VC dimension" rests on its definition, though it gives no reference."""

from collections import Counter

from pacnotes.engine.course.outline import Claim, outline, words_of
from pacnotes.engine.document.page import Document

# Each term's words, with the id of its definition.
_Vocabulary = tuple[tuple[str, str], ...]
_ENDINGS = ("", "s", "es", "d", "ed", "ing", "'s", "’s")


def definitions_used(lectures: list[Document]) -> dict[Claim, list[str]]:
    """For each claim, the ids of the earlier definitions whose terms it uses.

    A word with two meanings, as in "margin (of a vote)", is no evidence for either.
    """
    used: dict[Claim, list[str]] = {}
    known: _Vocabulary = ()
    meanings: Counter[str] = Counter()
    for lecture in lectures:
        meanings.update(lecture.derived(_introduced))
        known += lecture.derived(_defined)
        used |= lecture.derived(_used_in, tuple(each for each in known if meanings[each[0]] == 1))
    return used


def _introduced(lecture: Document) -> set[str]:
    return {_phrase(term.headword.partition("(")[0]) for term in outline(lecture).terms}


def _defined(lecture: Document) -> _Vocabulary:
    return tuple(
        (phrase, claim.id)
        for claim in outline(lecture).claims
        for term in claim.terms
        if "(" not in term.headword and (phrase := _phrase(term.headword))
    )


def _used_in(lecture: Document, vocabulary: _Vocabulary) -> dict[Claim, list[str]]:
    claims, used = outline(lecture).claims, {}
    ahead = {each.id for each in claims}
    for claim in claims:
        text = f" {' '.join(claim.words)} "
        used[claim] = [
            name
            for phrase, name in vocabulary
            if name not in ahead
            and phrase in text
            and any(f" {phrase}{ending} " in text for ending in _ENDINGS)
        ]
        ahead.discard(claim.id)
    return used


def _phrase(text: str) -> str:
    return " ".join(words_of(text))
