"""MathML says how a formula looks. This reads it as rows of the parts that are spoken."""

import re
from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import Any

from pacnotes.formulas.speaking import names


class Kind(IntEnum):
    NUMBER = auto()
    LETTER = auto()
    # Of a function, or of an operator such as a sum.
    NAME = auto()
    SIGN = auto()
    SUFFIX = auto()
    # A printed number that takes several words, such as 2 × 10⁻⁵.
    VALUE = auto()
    WORDS = auto()
    SPACE = auto()
    # Its text, if it has any, is said between two pauses.
    PAUSE = auto()
    LINE = auto()
    FRACTION = auto()
    BINOMIAL = auto()
    ROOT = auto()
    # Its text is its two brackets.
    GROUP = auto()
    # Its text says what is done to its row, such as "crossed out".
    MARKED = auto()
    # Each part of its rows is a group, which is one cell.
    TABLE = auto()
    # A function in one row, and its bracketed argument in another.
    CALL = auto()


Row = list["Part"]


@dataclass
class Part:
    kind: Kind
    text: str = ""
    rows: list[Row] = field(default_factory=list)
    accents: list[str] = field(default_factory=list)
    below: Row = field(default_factory=list)
    above: Row = field(default_factory=list)
    # "prefix" or "postfix", for a bar that is known to open or to close.
    form: str = ""

    @property
    def sign(self) -> str:
        return self.text if self.kind is Kind.SIGN else ""

    @property
    def has_scripts(self) -> bool:
        return bool(self.below or self.above)


# What `\left.` and `\right.` draw, and the two brackets of a group that shows none.
NO_BRACKET = "\u2063"
UNBRACKETED = NO_BRACKET * 2
_UNSEEN = re.compile("[\u200b\u2060-\u2062\u2064\ufe00-\ufe0f]")
_SCRIPTS = {"msub": ["below"], "msup": ["above"], "msubsup": ["below", "above"]}
_SCRIPTS |= {"munder": ["below"], "mover": ["above"], "munderover": ["below", "above"]}
_SIGNS = {*names.OPERATIONS, *names.CONNECTIVES, *names.BRACKETS, ".", NO_BRACKET}
_DIGITS = re.compile(r"\d+(?:[,\s]\d{3})*(?:\.\d+)?|\.\d+")
_VALUE = re.compile(r"\(?[−+-]?\d[\d\s,.×/%⁻⁰¹²³⁴-⁹]*\)?")
# Signs that are drawn one by one, and said as one.
_RUNS: dict[tuple[str, ...], str] = {(":", "="): "≔", ("=", ":"): "≕", ("⊥", "⊥"): "⫫"}
_RUNS |= {(dot, dot, dot): "…" for dot in ".·"}
_RUNS |= {("arg", it): f"arg{it}" for it in ("min", "max")}
_RUN_ENDS = {run[-1] for run in _RUNS}
_OPERATORS = {*names.LARGE, *names.FUNCTIONS}


def row_of(elements: Any) -> Row:
    """Flat: brackets are still signs, and a script after one belongs to that sign."""
    row: Row = []
    for part in (part for element in elements for part in _parts(element)):
        row.append(part)
        _join_last(row)
    return row


def _join_last(row: Row) -> None:
    for run, joined in _RUNS.items() if row[-1].text in _RUN_ENDS else ():
        solid = [at for at in range(len(row))[-4:] if row[at].kind is not Kind.SPACE][-len(run) :]
        if tuple(row[at].text for at in solid) == run:
            whole = _token(joined)
            whole.below, whole.above = row[-1].below, row[-1].above
            row[solid[0] :] = [whole]
    if len(row) > 2 and _is_one_number(*row[-3:]):
        row[-1].text = f"{row[-3].text},{row[-1].text}"
        del row[-3:-1]


def _is_one_number(left: Part, between: Part, right: Part) -> bool:
    """As in 12{,}500 and 1,000, but not in the interval [1,100]."""
    are_digits = left.kind is right.kind is Kind.NUMBER and not left.has_scripts
    if not (are_digits and re.fullmatch(r"\d{3}(\.\d+)?", right.text)):
        return False
    is_tight = between.form == "tight" or right.text[0] == "0"
    return between.kind is Kind.SPACE or (between.sign == "," and is_tight)


def _parts(element: Any) -> Row:
    match element.tag:
        case "mi" | "mo" | "mn":
            return _symbol(element)
        case "mtext":
            return _text("".join(element.itertext()))
        case "mspace":
            width = re.match(r"[\d.]+", element.get("width", ""))
            return [Part(Kind.PAUSE if float(width[0]) >= 1 else Kind.SPACE)] if width else []
        case "mphantom" | "annotation" | "annotation-xml":
            return []
        case "mfrac":
            kind = Kind.BINOMIAL if element.get("linethickness") == "0" else Kind.FRACTION
            return [Part(kind, rows=[row_of([each]) for each in element])]
        case "msqrt":
            return [Part(Kind.ROOT, rows=[row_of(element), []])]
        case "mroot":
            return [Part(Kind.ROOT, rows=[row_of([each]) for each in element])]
        case "menclose" if "strike" in element.get("notation", ""):
            return [Part(Kind.MARKED, "crossed out", [row_of(element)])]
        case "mtable":
            return _table(element)
        case "mmultiscripts":
            return _prescripted(element)
        case "mtr":
            return _line(element)
        case tag if tag in _SCRIPTS:
            return _scripted(element)
    row = row_of(element)
    if len(row) > 2 and all(map(_is_grown_bar, (element[0], element[-1]))):
        row[0].form, row[-1].form = "prefix", "postfix"
    return row


def _is_grown_bar(element: Any) -> bool:
    is_grown = element.get("stretchy") != "false" and element.get("maxsize") is None
    return element.text in {"|", "‖"} and is_grown


def _symbol(element: Any) -> Row:
    if not (text := _UNSEEN.sub("", element.text or "").strip()):
        return []
    part = _token(text)
    is_tight = text == "," and element.get("rspace") == "0"
    part.form = "tight" if is_tight else element.get("form", "")
    return [part]


def _token(text: str) -> Part:
    if _DIGITS.fullmatch(text) and text.isascii():
        return Part(Kind.NUMBER, text)
    if text in _SIGNS or text in {"…", "⋯"} or names.is_relation(text):
        return Part(Kind.SIGN, text.replace("⋯", "…"))
    if text in names.SUFFIXES:
        return Part(Kind.SUFFIX, text)
    if (joined := "".join(text.split())) in _OPERATORS:
        return Part(Kind.NAME, joined)
    return Part(Kind.NAME if len(text) > 1 else Kind.LETTER, text)


def _text(text: str) -> Row:
    if not (text := _UNSEEN.sub("", text).strip()):
        return [Part(Kind.SPACE)]
    if _DIGITS.fullmatch(text):
        return [Part(Kind.NUMBER, re.sub(r"\s", ",", text))]
    return [Part(Kind.VALUE if _VALUE.fullmatch(text) else Kind.WORDS, text)]


def _scripted(element: Any) -> Row:
    row = [each for each in row_of(element[:1]) if each.kind is not Kind.SPACE]
    is_stacked = element.tag in {"mover", "munder"} and element[1].tag == "mo"
    mark = element[1].text if is_stacked else ""
    if mark and mark in "⏞⏟⎴⎵":
        return [Part(Kind.MARKED, "braced", [row])]
    is_bracketed = len(row) > 1 and element[0].tag != "mover" and _is_one_group(row)
    is_whole = len(row) == 1 and not row[0].has_scripts
    if mark in names.ACCENTS:
        is_under = element.tag == "munder"
        base = row[0] if is_whole else Part(Kind.GROUP, UNBRACKETED, [row])
        base.accents.append("under" * is_under + names.ACCENTS[mark])
        return [base]
    if not (is_whole or is_bracketed):
        row = [Part(Kind.GROUP, UNBRACKETED, [row])]
    for place, script in zip(_SCRIPTS[element.tag], element[1:], strict=True):
        setattr(row[-1], place, [it for it in row_of([script]) if it.kind is not Kind.PAUSE])
    return row


def _prescripted(element: Any) -> Row:
    """Scripts on the left are read as those of a blank, which is how TeX writes them."""
    base, *right, _, below, above = (row_of([each]) for each in element)
    whole = Part(Kind.GROUP, UNBRACKETED, [base])
    whole.below, whole.above = right or ([], [])
    return [Part(Kind.GROUP, UNBRACKETED, [[]], below=below, above=above), whole]


def _is_one_group(row: Row) -> bool:
    """Whether a script on this row can go on its last sign, as if no braces held the row."""
    is_closed = row[-1].sign in {*names.BRACKETS, "|", "‖"} and not row[-1].has_scripts
    return is_closed and row[0].sign in {*names.BRACKETS, "|", "‖", NO_BRACKET}


def _table(table: Any) -> Row:
    if table.get("scriptlevel") == "1" and all(len(line) == 1 for line in table):
        # Conditions that are stacked under a sum.
        return [it for line in table for it in (Part(Kind.WORDS, "and"), *row_of(line))][1:]
    if table.get("displaystyle") == "true" and not _follows_a_bracket(table):
        return [it for line in table for it in (Part(Kind.LINE), *_line(line))][1:]
    cells = [[Part(Kind.GROUP, UNBRACKETED, [row_of(it)]) for it in line] for line in table]
    return [Part(Kind.TABLE, rows=cells)]


def _follows_a_bracket(table: Any) -> bool:
    before = table.getprevious()
    return before is not None and before.text == "{" and before.get("stretchy") != "false"


def _line(line: Any) -> Row:
    """Columns come in pairs, and each pair is one formula."""
    row: Row = []
    cells = [each for each in line if "margin" not in each.get("class", "")]
    for column, cell in enumerate(cells):
        row += [Part(Kind.PAUSE)] * (column > 0 and column % 2 == 0) + row_of(cell)
    for tag in line.xpath("mtd[@class='margin tag']"):
        label = re.sub(r"^\((.*)\)$", r"\1", "".join(tag.itertext()).strip())
        row.append(Part(Kind.PAUSE, f"equation {names.in_words(label)}"))
    return row
