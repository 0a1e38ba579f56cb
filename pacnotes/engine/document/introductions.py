"""The words that introduce a symbol, such as "put", after which an equation is no deduction."""

import re

_WORDS = (
    "let|put|set|take?|define?|choose?|pick|write?|try|use|suppose|with|where|for|if|when|at|and"
)
_ENDING = re.compile(rf"\b(?:{_WORDS})(?:t?ing|s)?\b[a-z\s*_]{{0,30}}$", re.IGNORECASE)
_DEDUCING = re.compile(r"\b(?:so|then|hence|thus|therefore|gives?|gets?|ha(?:s|ve))\b", re.I)
_LONGEST = 50  # characters


def ends_with_one(text: str) -> bool:
    """Whether the Markdown before a formula does.

    >>> ends_with_one("Now take instead "), ends_with_one("It is small, and so ")
    (True, False)
    """
    return bool(_ENDING.search(_DEDUCING.split(text[-_LONGEST:])[-1]))
