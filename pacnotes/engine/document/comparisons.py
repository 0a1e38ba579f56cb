"""The words that compare, such as "at most", and the relation that each of them states."""

import re

_PHRASES = {
    r"\le": ("at most", "within", "up to", "bounded by", "bounded above by"),
    "<": ("below", "less than", "fewer than", "smaller than", "lower than", "shorter than"),
    r"\ge": ("at least", "bounded below by"),
    ">": (
        *("above", "more than", "greater than", "larger than", "higher than", "longer than"),
        *("exceed", "exceeds", "exceeded", "exceeding"),
    ),
}
_RELATIONS = {phrase: relation for relation, phrases in _PHRASES.items() for phrase in phrases}
# These compare only after certain words: "over 500 trials" and "under $D$" do not.
_LOOSE = {"under": "<", "over": ">"}
_LEADS = "is|are|was|were|be|stay|stays|fall|falls|just|well|little|to"
_OPPOSITES = {r"\le": ">", "<": r"\ge", r"\ge": "<", ">": r"\le"}

# A negation reaches over a few words, as in "never errs by more than", but not into a new clause.
_NEW_CLAUSE = "and|but|or|so|if|when|that|which|because|unless|until|since|only|yet|always"
_NEGATION = rf"no|(?:not|never|cannot|nor|\w+n['’]t)(?: (?!(?:{_NEW_CLAUSE}) )[a-z]+){{0,3}}?"
_ENDING = re.compile(
    rf"\b(?:(?P<negation>{_NEGATION}) )?"
    rf"(?:(?P<phrase>{'|'.join(_RELATIONS)})|(?:{_LEADS}) (?P<loose>{'|'.join(_LOOSE)}))"
    r"(?: both| each of)?$"
)
_LONGEST = 120  # characters, which is more than any phrase with its negation


def before(text: str) -> tuple[str, str] | None:
    r"""The comparison that Markdown `text` ends with, and its relation in TeX.

    Emphasis, line breaks and an opening `$` are passed over.

        >>> before("The error *never* exceeds $")
        ('never exceeds', '\\le')
    """
    ending = re.sub(r"(?:\$\$?|\\[(\[])\s*$", "", text[-_LONGEST:])
    words = " ".join(re.sub(r"[*_]", "", ending).replace("~", " ").lower().split())
    found = _ENDING.search(words)
    if not found:
        return None
    relation = _RELATIONS[found["phrase"]] if found["phrase"] else _LOOSE[found["loose"]]
    return found[0], _OPPOSITES[relation] if found["negation"] else relation
