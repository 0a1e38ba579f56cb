"""The words that compare, such as "at most", and the relation that each of them states."""

import re

from pacnotes.formulas.reading.tokens import NEGATED

_PHRASES = {
    r"\le": (
        *("at most", "within", "up to", "bounded by", "bounded above by", "bounded from above by"),
        *("less than or equal to", "smaller than or equal to", "at most as large as"),
    ),
    "<": ("below", "less than", "fewer than", "smaller than", "lower than", "shorter than"),
    r"\ge": (
        *("at least", "bounded below by", "bounded from below by"),
        *("greater than or equal to", "larger than or equal to", "at least as large as"),
    ),
    ">": (
        *("above", "more than", "greater than", "larger than", "higher than", "longer than"),
        *("bigger than", "exceed", "exceeds", "exceeded", "exceeding"),
    ),
}
_RELATIONS = {phrase: relation for relation, phrases in _PHRASES.items() for phrase in phrases}
# These compare only after certain words: "over 500 trials" and "under $D$" do not.
_LOOSE = {"under": "<", "over": ">"}
_LEADS = "is|are|was|were|be|stay|stays|fall|falls|just|well|little|to"
# These may stand between the comparison and its formula.
_SHARES = ("a share", "a fraction", "a proportion")
_FILLERS = ("both", "each of", *_SHARES, *(f"{each} of" for each in _SHARES))

# A negation reaches over a few words, as in "never errs by more than", but not into a new clause.
_NEW_CLAUSE = "and|but|or|so|if|when|that|which|because|unless|until|since|only|yet|always"
_NEGATION = rf"no|(?:not|never|cannot|nor|\w+n['’]t)(?: (?!(?:{_NEW_CLAUSE}) )[a-z]+){{0,3}}?"
_ENDING = re.compile(
    rf"\b(?:(?P<negation>{_NEGATION}) )?"
    rf"(?:(?P<phrase>{'|'.join(_RELATIONS)})|(?:{_LEADS}) (?P<loose>{'|'.join(_LOOSE)}))"
    rf"(?: (?:{'|'.join(_FILLERS)}))?$"
)
_LAST_WORDS = (*_RELATIONS, *_LOOSE, *_FILLERS)
# Here the same words give a total, or a place on the page.
_PLACED = "as|see|shown|given|stated|defined|proved|notation|argument|proof|lemma|theorem|formula"
_IDIOM = re.compile(rf"\b(?:(?:add|sum)(?:s|m?ed|m?ing)? up to|(?:{_PLACED}) (?:above|below))$")
# In "does not fail with probability at least", it is the failing that is denied.
_OF_AN_EVENT = re.compile(r"\bwith (?:probability|chance|confidence) (?=at (?:least|most)$)")
_TRAILING = {r"\ge": "more|greater|larger|higher", r"\le": "less|fewer|smaller|lower"}
_LONGEST = 120  # characters, which is more than any phrase with its negation


def before(text: str) -> tuple[str, str] | None:
    r"""The comparison that Markdown `text` ends with, and its relation in TeX.

    Emphasis, line breaks and an opening `$` are passed over.

        >>> before("The error *never* exceeds $")
        ('never exceeds', '\\le')
    """
    ending = text[-_LONGEST:].rstrip()
    for opening in "$", "$", r"\(", r"\[":
        ending = ending.removesuffix(opening)
    words = " ".join(ending.replace("*", "").replace("_", "").replace("~", " ").lower().split())
    found = words.endswith(_LAST_WORDS) and _ENDING.search(_OF_AN_EVENT.split(words)[-1])
    if not found or _IDIOM.search(words):
        return None
    relation = _RELATIONS[found["phrase"]] if found["phrase"] else _LOOSE[found["loose"]]
    return found[0], NEGATED[relation] if found["negation"] else relation


def after(text: str) -> tuple[str, str] | None:
    r"""The same, for the comparison that the text after a formula starts with.

    >>> after(" or more points"), after(" or more generally"), after(" or less than $b$")
    (('or more', '\\ge'), None, None)
    """
    words = " ".join(text[:_LONGEST].split())
    for relation, endings in _TRAILING.items():
        if found := re.match(rf"or (?:{endings})\b(?! than| \w+ly\b| or less)", words):
            return found[0], relation
    return None
