"""TeX as a list of the things that a reader sees, without spacing, sizes or alignment."""

import re
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, wraps
from itertools import chain, groupby, takewhile
from typing import Literal, NamedTuple, TypeVar

from pacnotes.formulas.reading.decorations import undecorated
from pacnotes.formulas.tex.lexer import BRACED, argument_of, command_of
from pacnotes.formulas.tex.tree import parse_leniently

ORDER = {"<", ">", r"\le", r"\ge"}
MEMBERSHIP = {r"\in", r"\notin"}
RELATIONS = {"=", r"\ne", r"\approx", r"\napprox", *ORDER, *MEMBERSHIP}
OR = r"\lor"
LOGIC = {r"\iff", r"\implies"}
OPERATORS = {"+", "-", "/", r"\cdot", r"\times"}
_JOINING = RELATIONS | LOGIC | OPERATORS | {OR}
CLOSING = {"(": ")", "[": "]", "{": "}", r"\{": r"\}"}
CLOSING |= {rf"\l{name}": rf"\r{name}" for name in ("vert", "ceil", "floor", "angle", "Vert")}
MATRICES = {rf"\begin{{{kind}matrix}}": rf"\end{{{kind}matrix}}" for kind in "pbv"}
CASES = r"\begin{cases}"
_TABLES = MATRICES | {CASES: r"\end{cases}"}
CLOSING |= _TABLES
BRACKETS = {*CLOSING, *CLOSING.values()}
ACCENTS = {r"\hat", r"\bar", r"\tilde", r"\vec"}
FONTS = {r"\mathbb", r"\mathbf", r"\mathcal", r"\mathrm", r"\mathit", r"\mathsf", r"\boldsymbol"}

_SAME = {
    spelling: name
    for name, spellings in {
        r"\le": r"\leq \leqq \leqslant ≤ \ngtr ≯",
        r"\ge": r"\geq \geqq \geqslant ≥ \nless ≮",
        r"\ne": r"\neq ≠",
        r"\approx": "≈",
        "<": r"\lt \ngeq \ngeqslant ≱",
        ">": r"\gt \nleq \nleqslant ≰",
        r"\in": "∈",
        r"\notin": "∉",
        OR: r"\vee",
        r"\|": r"\Vert",
        "=": r"\coloneqq \triangleq :=",
        ",": ";",
        "-": "−",
        "/": r"\div",
        r"\times": "×",
        r"\cdot": "·",
        "*": r"\ast \star",
        r"\iff": r"\Leftrightarrow \Longleftrightarrow",
        r"\implies": r"\Rightarrow \Longrightarrow",
        r"\frac": r"\dfrac \tfrac \cfrac",
        r"\binom": r"\dbinom \tbinom",
        r"\hat": r"\widehat",
        r"\bar": r"\overline",
        r"\tilde": r"\widetilde",
        r"\epsilon": r"\varepsilon ε",
        r"\delta": "δ",
        r"\phi": r"\varphi",
        r"\dots": r"\cdots \ldots",
        "|": r"\vert",
        r"\{": r"\lbrace",
        r"\}": r"\rbrace",
    }.items()
    for spelling in spellings.split()
}
NAME = re.compile(rf"\\name\s*({BRACED})")
NEGATED = {"=": r"\ne", "<": r"\ge", ">": r"\le", r"\approx": r"\napprox", r"\in": r"\notin"}
NEGATED |= {negated: sign for sign, negated in NEGATED.items()}
MIRRORED = {"<": ">", ">": "<", r"\le": r"\ge", r"\ge": r"\le"}
_CONJUNCTIONS = {"and": ",", "or": OR}
UNCHECKED = re.compile(rf"\\unchecked\s*({BRACED})")
# What is several tokens to TeX, and one thing to a reader.
_COMPOUND = re.compile(
    r"(?P<number>(?:[1-9]\d{0,2}(?:(?:\{,\}|\\?,)\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+)"
    r"|:=|\\(?:left|right)\."
)
_UNSEEN = re.compile(
    r"\s+|~|\\[,;:!\s]|\\(?:left|right)\.?|\\(?:[bB]igg?[lrm]?|(?:display|text)style|(?:no)?limits)"
    r"|\\(?:nonumber|notag|label|unchecked|name)"
)
_SPACES = ("~", " ", "\n", r"\,", r"\;", r"\:")
_PRINTED = re.compile(
    r"([−-]?)(?:([\d,]*\d)(?:\.(\d+))?(?:e([-+]?\d{1,3}))?)?(?:(?: × )?10([⁻⁰¹²³⁴-⁹]+))?(%?)"
)
_RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


class Token(NamedTuple):
    r"""A `value` is a `\val` that is not yet filled in, and a `term` is what a check has bound."""

    kind: Literal["sign", "number", "value", "words", "term", "gap"]
    text: str
    start: int = 0
    end: int = 0
    # A number, and the power of ten of its last significant digit. Much is looked up by its
    # tokens, and a Fraction is slow to hash and to compare.
    ratio: tuple[int, int] = (0, 1)
    power: int = 0
    # Whether it came from `\val` or `\const`, and so is never taken apart.
    whole: bool = False
    # The position of its formula among those of the page.
    origin: int | None = None
    # Whether words are set off by a space, as a unit is.
    is_apart: bool = False

    @property
    def place(self) -> tuple[int | None, int]:
        """Tells it from every other token of the page."""
        return self.origin, self.end

    @property
    def number(self) -> Fraction:
        return Fraction(*self.ratio)


Tokens = Sequence[Token]
_Answer = TypeVar("_Answer")


def remembered(question: Callable[[Tokens], _Answer]) -> Callable[[Tokens], _Answer]:
    """Each test of a formula, and each edit to its page, asks the same of it again."""
    answer = lru_cache(maxsize=8192)(question)
    return wraps(question)(lambda tokens: answer(tuple(tokens)))


# A formula is asked about many times, and a check may fetch it inside a loop.
@lru_cache(maxsize=8192)
def tokenise(tex: str) -> Tokens:
    """The TeX may be only the start of a formula, with groups that are not closed."""
    found: list[Token] = []
    end = 0
    for piece, start in undecorated(parse_leniently(tex)[0]):
        if start < end:
            continue
        compound = _COMPOUND.match(tex, start)
        piece = compound[0] if compound else piece
        end = start + len(piece)
        if compound and compound["number"]:
            found.append(printed(re.sub(r"\{,\}|\\,", ",", piece), start, end, whole=False))
        elif not _UNSEEN.fullmatch(command_of(piece)):
            token = _token(piece, start, end)
            is_spaced = token.kind == "words" and tex[:start].endswith(_SPACES)
            is_text = piece.startswith((r"\text", r"\mbox"))
            found.append(token._replace(is_apart=True) if is_spaced and is_text else token)
    return tuple(_without_needless_braces(_with_clauses(_with_cells(_with_negations(found)))))


def _token(piece: str, start: int, end: int) -> Token:
    command, argument = command_of(piece), argument_of(piece)
    if piece.startswith("\\\\"):
        return Token("gap", "\n", start, end)
    if piece in {"&", r"\quad", r"\qquad"}:
        return Token("gap", piece, start, end)
    if command == piece or command in {r"\begin", r"\end"}:
        return Token("sign", _SAME.get(piece, piece), start, end)
    if command == r"\val":
        return Token("value", argument, start, end)
    if command == r"\const":
        return printed(argument, start, end)
    words = " ".join(argument.split())
    if words in _CONJUNCTIONS:
        return Token("sign", _CONJUNCTIONS[words], start, end)
    return Token("words", words, start, end, is_apart=argument[:1].isspace())


def printed(text: str, start: int = 0, end: int = 0, *, whole: bool = True) -> Token:
    """The number that a reader sees in text such as `2,120`, `4.46%` or `4.5 × 10⁻⁶`."""
    parts = _PRINTED.fullmatch(re.sub(r"^\.", "0.", text.strip()))
    if not parts or not (parts[2] or parts[5]) or len(text) > 1000:
        return Token("words", text, start, end)
    sign, digits, decimals, power, raised, percent = (part or "" for part in parts.groups())
    exponent = int(power or raised.translate(_RAISED) or 0) - 2 * bool(percent)
    if abs(exponent) > 10_000:
        return Token("words", text, start, end)
    digits = digits.replace(",", "") or "1"
    power = exponent - len(decimals)
    number = int(digits + decimals) * Fraction(10) ** power * (-1 if sign else 1)
    zeros = 0 if decimals or not number else len(digits) - len(digits.rstrip("0"))
    return Token("number", text, start, end, number.as_integer_ratio(), power + zeros, whole)


def _texts(tokens: Tokens) -> list[str]:
    return [token.text for token in tokens]


def _with_negations(tokens: list[Token]) -> list[Token]:
    r"""So that `\not\le` is `>`."""
    kept: list[Token] = []
    for token in tokens:
        if token.text in NEGATED and _texts(kept[-1:]) == [r"\not"]:
            kept[-1] = kept[-1]._replace(text=NEGATED[token.text], end=token.end)
        else:
            kept.append(token)
    return kept


def _with_cells(tokens: list[Token]) -> list[Token]:
    """Inside a matrix or a list of cases, a new line or column is a sign of its own."""
    kept, depth = [], 0
    for token in tokens:
        depth += (token.text in _TABLES) - (token.text in _TABLES.values())
        if depth <= 0 or token.kind != "gap":
            kept.append(token)
        elif token.text in {"&", "\n"}:
            kept.append(token._replace(kind="sign", text=token.text.replace("\n", r"\\")))
    return kept


def _with_clauses(tokens: list[Token]) -> list[Token]:
    """Turn each new line, column or wide space into a comma, or into nothing, and drop notes."""
    runs = [list(run) for _, run in groupby(tokens, lambda token: token.kind == "gap")]
    kept: list[Token] = []
    for index, run in enumerate(runs):
        if run[0].kind != "gap":
            is_note = index and len(run) == 1 and run[0].kind == "words"
            kept += [] if is_note and not re.search(r"\bmod\b", run[0].text) else run
        elif kept and (sign := _joint(kept, run, runs[index + 1 :])):
            kept.append(run[0]._replace(kind="sign", text=sign))
    # The comma in `A, or B` ends nothing.
    kept = [t for n, t in enumerate(kept) if t.text != "," or _texts(kept[n + 1 : n + 2]) != [OR]]
    kept = [t for n, t in enumerate(kept) if not (n and t.text == kept[n - 1].text == ",")]
    while kept and kept[-1].kind == "sign" and kept[-1].text in ",.:":
        kept.pop()
    return kept


def _joint(before: list[Token], gap: list[Token], later: list[list[Token]]) -> str:
    r"""Nothing if the clause goes on, a comma if it ends, and `\\` if that is in doubt."""
    if not later or before[-1].text in _JOINING:
        return ""
    first, spaces = later[0][0], "".join(token.text for token in gap)
    if first.kind == "words" and len(later[0]) == 1:
        return ""
    if first.text not in {"+", "-"}:
        return "" if first.text in _JOINING else ","
    row = takewhile(lambda token: token.text != "\n", chain(*later))
    starts_relation = (
        split(list(row), RELATIONS)[1] and split(split(before, {","})[0][-1], RELATIONS)[1]
    )
    if not starts_relation or re.match(r"\n&?\\q", spaces):
        return ""
    return "," if first.text == "-" and spaces != "\n&" else r"\\"


def _without_needless_braces(tokens: list[Token]) -> list[Token]:
    """So that `h_{S}` is `h_S`."""
    kept: list[Token] = []
    for token in tokens:
        kept.append(token)
        if token.text != "}":
            continue
        match _texts(kept[-4:]):
            case ["{", font, _, "}"] if font in FONTS and {*_texts(kept[-5:-4])} & ACCENTS:
                kept[-4:] = kept[-3:-1]
            case [mark, "{", _, "}"] if mark in {"_", "^", *ACCENTS, *FONTS}:
                is_one = kept[-2].kind != "number" or len(kept[-2].text) == 1
                kept[-3:] = [kept[-2]] if is_one else kept[-3:]
    return kept


def outermost(tokens: Tokens) -> Iterator[tuple[int, Token]]:
    """The tokens that are inside no bracket, with their positions."""
    depth = 0
    for index, token in enumerate(tokens):
        is_bracket = token.text in BRACKETS and token.kind == "sign"
        if is_bracket and token.text not in CLOSING:
            depth -= 1
        if depth <= 0:
            yield index, token
        if is_bracket and token.text in CLOSING:
            depth += 1


def split(tokens: Tokens, at: set[str]) -> tuple[list[Tokens], list[Token]]:
    """The parts between the outermost of these signs, and the signs."""
    parts, signs, start = [], [], 0
    for index, token in outermost(tokens):
        if token.text in at and token.kind == "sign":
            parts.append(tokens[start:index])
            signs.append(token)
            start = index + 1
    return [*parts, tokens[start:]], signs


@remembered
def clauses(tokens: Tokens) -> list[Tokens]:
    r"""The parts between commas. In `a, b \in S` and `a, b > 0`, each letter has the relation."""
    found = split(tokens, {","})[0]
    for index in reversed(range(len(found) - 1)):
        (subject, *_), signs = split(found[index + 1], RELATIONS)
        is_shared = len(signs) == 1 and signs[0].text in MEMBERSHIP | ORDER
        if is_shared and _is_lone(found[index]) and _is_lone(subject):
            found[index] = [*found[index], *found[index + 1][len(subject) :]]
    return found


def brackets_of_interval(tokens: Tokens) -> str:
    """Those around all the rest, if an interval could have them."""
    outer = "".join(token.text for _, token in outermost(tokens))
    return outer if outer in {"()", "(]", "[)", "[]"} else ""


def _is_lone(tokens: Tokens) -> bool:
    return bool(tokens) and not split(tokens, _JOINING)[1]


def has_bare_comma(token: Token) -> bool:
    return (
        "," in token.text and token.kind == "number" and len(token.text) == token.end - token.start
    )


def is_name(tokens: Tokens, index: int) -> bool:
    r"""Whether this numeral only names something, as in `R_0` and `\mathbf{1}`."""
    before = [token.text for token in tokens[max(index - 2, 0) : index]]
    is_index = before[-1:] == ["_"] and before[0] != r"\log"
    return is_index or bool(before and before[-1] in FONTS)


def shape(tokens: Tokens) -> list[str]:
    """What is left when the constants and the directions of inequalities are forgotten.

    A check finds formulas and terms by their shapes, so that it never passes or fails by
    comparing text.
    """
    shapes = [
        "#" if token.kind in {"number", "value"} and not is_name(tokens, index) else token.text
        for index, token in enumerate(tokens)
    ]
    return ["<" if each in ORDER else each for each in shapes]


@remembered
def spelled(tokens: Tokens) -> str:
    """The tokens as TeX, for a message."""
    text = " ".join(rf"\text{{{t.text}}}" if t.kind == "words" else t.text for t in tokens)
    text = re.sub(r" ?([_^{]) | (?=[)\]},'!(\[])|(?<=[(\[]) ", lambda found: found[1] or "", text)
    return re.sub(r"\} \{", "}{", text)
