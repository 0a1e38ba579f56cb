"""TeX as a list of the things that a reader sees, without spacing, sizes or alignment."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import chain, groupby, takewhile
from typing import Literal

from pacnotes.formulas.reading.decorations import undecorated
from pacnotes.formulas.tex.lexer import BRACED, argument_of, command_of
from pacnotes.formulas.tex.tree import parse_leniently

ORDER = {"<", ">", r"\le", r"\ge"}
RELATIONS = {"=", r"\ne", r"\approx", *ORDER}
LOGIC = {r"\iff", r"\implies"}
OPERATORS = {"+", "-", "/", r"\cdot", r"\times"}
_JOINING = RELATIONS | LOGIC | OPERATORS
CLOSING = {"(": ")", "[": "]", "{": "}", r"\{": r"\}"}
CLOSING |= {rf"\l{name}": rf"\r{name}" for name in ("vert", "ceil", "floor", "angle", "Vert")}
ACCENTS = {r"\hat", r"\bar", r"\tilde", r"\vec"}
FONTS = {r"\mathbb", r"\mathbf", r"\mathcal", r"\mathrm", r"\mathit", r"\mathsf", r"\boldsymbol"}

_SAME = {
    spelling: name
    for name, spellings in {
        r"\le": r"\leq \leqslant ≤",
        r"\ge": r"\geq \geqslant ≥",
        r"\ne": r"\neq ≠ \not=",
        r"\approx": "≈",
        "<": r"\lt",
        ">": r"\gt",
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
UNCHECKED = re.compile(rf"\\unchecked\s*({BRACED})")
# What is several tokens to TeX, and one thing to a reader.
_COMPOUND = re.compile(
    r"(?P<number>(?:[1-9]\d{0,2}(?:(?:\{,\}|\\?,)\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+)"
    r"|\\not=|:=|\\(?:left|right)\."
)
_UNSEEN = re.compile(
    r"\s+|~|\\[,;:!\s]|\\(?:left|right)\.?|\\(?:[bB]igg?[lrm]?|(?:display|text)style|(?:no)?limits)"
    r"|\\(?:nonumber|notag|label|unchecked|name)"
)
_PRINTED = re.compile(
    r"([−-]?)(?:([\d,]*\d)(?:\.(\d+))?(?:e([-+]?\d{1,3}))?)?(?:(?: × )?10([⁻⁰¹²³⁴-⁹]+))?(%?)"
)
_RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


@dataclass(frozen=True)
class Token:
    r"""A `value` is a `\val` that is not yet filled in, and a `term` is what a check has bound."""

    kind: Literal["sign", "number", "value", "words", "term", "gap"]
    text: str
    start: int = 0
    end: int = 0
    number: Fraction = Fraction(0)
    # The place value of a number's last significant digit.
    unit: Fraction = Fraction(1)
    # Whether it came from `\val` or `\const`, and so is never taken apart.
    whole: bool = False
    # The position of its formula among those of the page.
    origin: int | None = None

    @property
    def place(self) -> tuple[int | None, int]:
        """Tells it from every other token of the page."""
        return self.origin, self.end

    def __hash__(self) -> int:
        # Trees are looked up by their tokens, and a Fraction is slow to hash.
        return hash((self.text, self.start))


Tokens = Sequence[Token]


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
            found.append(_token(piece, start, end))
    return tuple(_without_needless_braces(_with_clauses(found)))


def _token(piece: str, start: int, end: int) -> Token:
    command, argument = command_of(piece), argument_of(piece)
    if piece.startswith("\\\\"):
        return Token("gap", "\n", start, end)
    if piece in {"&", r"\quad", r"\qquad"}:
        return Token("gap", piece, start, end)
    if command == piece:
        return Token("sign", _SAME.get(piece, piece), start, end)
    if command == r"\val":
        return Token("value", argument, start, end)
    if command == r"\const":
        return printed(argument, start, end)
    return Token("words", " ".join(argument.split()), start, end)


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
    unit = Fraction(10) ** (exponent - len(decimals))
    number = int(digits + decimals) * unit * (-1 if sign else 1)
    zeros = 0 if decimals or not number else len(digits) - len(digits.rstrip("0"))
    return Token("number", text, start, end, number, unit * 10**zeros, whole)


def _with_clauses(tokens: list[Token]) -> list[Token]:
    """Turn each new line, column or wide space into a comma, or into nothing, and drop notes."""
    runs = [list(run) for _, run in groupby(tokens, lambda token: token.kind == "gap")]
    kept: list[Token] = []
    for index, run in enumerate(runs):
        if run[0].kind != "gap":
            is_note = index and len(run) == 1 and run[0].kind == "words"
            kept += [] if is_note and not re.search(r"^and$|\bmod\b", run[0].text) else run
        elif kept and (sign := _joint(kept, run, runs[index + 1 :])):
            kept.append(replace(run[0], kind="sign", text=sign))
    kept = [replace(t, kind="sign", text=",") if t.text == "and" else t for t in kept]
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
        match [each.text for each in kept[-4:]]:
            case [mark, "{", _, "}"] if mark in {"_", "^", *ACCENTS, *FONTS}:
                is_one = kept[-2].kind != "number" or len(kept[-2].text) == 1
                kept[-3:] = [kept[-2]] if is_one else kept[-3:]
    return kept


def outermost(tokens: Tokens) -> Iterator[tuple[int, Token]]:
    """The tokens that are inside no bracket, with their positions."""
    depth = 0
    for index, token in enumerate(tokens):
        is_sign = token.kind == "sign"
        depth -= is_sign and token.text in CLOSING.values()
        if depth <= 0:
            yield index, token
        depth += is_sign and token.text in CLOSING


def split(tokens: Tokens, at: set[str]) -> tuple[list[Tokens], list[Token]]:
    """The parts between the outermost of these signs, and the signs."""
    cuts = [
        index for index, token in outermost(tokens) if token.kind == "sign" and token.text in at
    ]
    edges = zip([-1, *cuts], [*cuts, len(tokens)], strict=True)
    return [tokens[before + 1 : after] for before, after in edges], [tokens[cut] for cut in cuts]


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


def spelled(tokens: Tokens) -> str:
    """The tokens as TeX, for a message."""
    text = " ".join(rf"\text{{{t.text}}}" if t.kind == "words" else t.text for t in tokens)
    text = re.sub(r" ?([_^{]) | (?=[)\]},'!(\[])|(?<=[(\[]) ", lambda found: found[1] or "", text)
    return re.sub(r"\} \{", "}{", text)
