r"""The word before a `\ref`, which must be said only once, as in `Theorem \ref{x}`."""

import re

from pacnotes.engine.document.kinds import COUNTERS

_SHORT = {"thm": "theorem", "prop": "proposition", "lem": "lemma", "cor": "corollary"}
_SHORT |= {"def": "definition", "fig": "figure", "alg": "algorithm", "eq": "equation"}
_KINDS = {kind.rpartition("-")[2]: kind for kind in [*COUNTERS, "lecture", "equation"]}
_WORD = "|".join([*(f"{word}s?" for word in _KINDS), "corollaries", *(rf"{s}s?\." for s in _SHORT)])
_BEFORE = re.compile(
    rf"\b(?P<word>(?:false )?(?:{_WORD}))[\s~]+"
    r"(?P<earlier>(?:\\ref\{[^{}]*\}(?:,? (?:and|or|to) |, |[-–]+|\s+(?:and|to)\s+))*)\Z",
    re.IGNORECASE,
)
_BREAK = re.compile(r"\n[ >]*\n|^(?:#|!{3}).*\n", re.MULTILINE)


def word_before(text: str, position: int) -> tuple[str, int]:
    """The word that names what the reference at this position refers to, and where it starts.

    A plural is shared with the references around it, so it is not taken into any of them.
    """
    # A word that ends a heading or a paragraph names nothing after it.
    breaks = [each.end() for each in _BREAK.finditer(text, max(position - 300, 0), position)]
    found = _BEFORE.search(text, max(position - 300, *breaks, 0), position)
    if not found or (found["earlier"] and not is_plural(found["word"])):
        return "", position
    return found["word"], position if is_plural(found["word"]) else found.start()


def is_plural(word: str) -> bool:
    return word.rstrip(".").lower().endswith("s")


def kind_of(word: str) -> str:
    stem = re.sub("ies$", "y", word.lower().split()[-1].rstrip(".")).removesuffix("s")
    return _KINDS.get(stem) or _SHORT[stem]
