"""TeX as MathML, which a browser draws with no script."""

import re
from collections.abc import Callable
from functools import cache
from html import escape
from xml.etree.ElementTree import Element, ParseError, SubElement

from math_core import LatexError, LatexToMathML

from pacnotes.formulas.drawing import accents
from pacnotes.formulas.drawing.lines import (
    Tag,
    labels,
    lines,
    only_tag,
    tags,
    units,
    without_marks,
)
from pacnotes.formulas.drawing.preparing import prepared, text
from pacnotes.formulas.drawing.slots import PRIVATE, Slots, as_element
from pacnotes.formulas.drawing.tables import table
from pacnotes.formulas.reading.tokens import (
    CLOSING,
    LOGIC,
    RELATIONS,
    UNCHECKED,
    printed,
    tokenise,
)
from pacnotes.formulas.tex.tree import Node, cut, parse, unreadable, visible, written

_COMMAND = re.compile(r"(?<!\\)((?:\\\\)*)\\(val|const|ref|eqref)\{([^{}]*)\}")
_INVISIBLE = re.compile(r"\\(?:(?:display|text|script|scriptscript)style|normalsize)")
# A browser stretches or enlarges a sign only from an element's first font, and the small font
# file lacks these.
_RARE_SIGN = re.compile("<mo(?=[^<>]*>[⎴⎵⏜⏝∬∭⨌∮∯∐⨀⨁⨂⨄⨅⨆⟦⟧⟮⟯⇑⇓↕⇕↩↪⇀↼⇌↠]<)")
# The theme draws these as shapes where a browser would not stretch them.
_SHAPES = {"\u0302": "hat", "~": "tilde", "ˇ": "caron", "\u0332": "line", "⏞": "brace"}
_SHAPES |= {"⏟": "brace", "→": "arrow", "\u20d7": "arrow", "←": "arrow back"}
_WIDE = re.compile(
    rf"""<mo(?=(?: stretchy="true"| stretchy="false"(?=>\u20d7))?>([{"".join(_SHAPES)}])</mo>"""
    r"</m(?:over|under)>)"
)
# A root sign hangs from the top of what it holds, and would sink below the line beside these.
_LOW_ROOT = re.compile("<msqrt(?=><mi>[acemnorsuvwxzαεκνπστω]</mi></msqrt>)")
# Chromium gives a sign such as \Bigr) its size only in a row, and not directly under a script.
_SIZED_BASE = re.compile("(<msu[a-z]+>)(<mo [^<>]*minsize[^<>]*>[^<>]*</mo>)")
_converter = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)


def _no_reference(command: str, name: str) -> str:
    raise ValueError(rf"\{command}{{{name}}} cannot stand inside a formula here")


def mathml(
    tex: str,
    value: Callable[[str], str],
    *,
    display: bool,
    reference: Callable[[str, str], str] = _no_reference,
) -> str:
    r"""The formula, in standard spelling and with its tags. Bad TeX raises `ValueError`.

    `value` gives the text of each `\val`, and `reference` the HTML of each `\ref` and `\eqref`.
    """
    if found := PRIVATE.search(tex):
        raise unreadable(tex, f"U+{ord(found[0]):X} is a private-use character")
    slots = Slots()

    def reserve(command: re.Match[str]) -> str:
        line_breaks, name, argument = command.groups()
        if name in {"ref", "eqref"}:
            html = reference(name, argument.strip())
        else:
            shown = value(argument) if name == "val" else argument
            before, after = command.string[: command.end(1)], command.string[command.end() :]
            html = escape(f"({shown})" if would_merge(before, shown, after) else shown)
        return rf"{line_breaks}\text{{{slots.holding(html)}}}"

    filled = _COMMAND.sub(reserve, UNCHECKED.sub("", tex))
    if found := re.search(r"(?<![\\\w])(val|const|ref|eqref)\{", filled):
        raise ValueError(f"{found[1]} lacks its backslash in the formula {tex}")
    if re.search(r"(?<!\\)(?:\\\\)*%", filled):
        raise ValueError(rf"a bare % would drop the rest of the formula; write \%: {tex}")
    try:
        drawn = (_display if display else _inline)(parse(filled), slots)
    except (ValueError, ParseError) as error:
        raise unreadable(tex, error) from None
    drawn = re.sub(r"(?=>[′″]</mo>)", ' class="prime"', drawn)
    drawn = _WIDE.sub(lambda sign: f'<mo class="wide {_SHAPES[sign[1]]}"', drawn)
    drawn = _LOW_ROOT.sub('<msqrt class="low"', drawn)
    drawn = _SIZED_BASE.sub(r"\1<mrow>\2<mi></mi></mrow>", drawn)
    drawn = accents.marked(drawn)
    drawn = _RARE_SIGN.sub('<mo class="rare"', drawn)
    return drawn.replace("<math", "<math data-search-exclude", 1)


def _inline(nodes: list[Node], slots: Slots) -> str:
    if len(cut(nodes)) > 1:
        raise ValueError(r"\\ cannot break a formula within a line; make it a display, with $$")
    if tags(nodes):
        raise ValueError(r"\tag needs a display; put the formula between $$")
    drawn = _convert(prepared(without_marks(nodes), slots), display=False)
    anchors = "".join(f'<mrow id="{escape(name)}"></mrow>' for name in labels(nodes))
    return slots.filled(drawn.replace("</math>", f"{anchors}</math>"))


def _display(nodes: list[Node], slots: Slots) -> str:
    found = lines(nodes)
    parts = units(found)
    while len(parts) > 1 and not visible(parts[-1][0]):
        parts.pop()
        parts[-1] = (parts[-1][0], "")
    margins = [_margin(only_tag(unit), labels(unit), slots) for unit, _ in parts]
    has_margin = any(len(margin) for margin in margins)
    body = [node for unit, end in parts for node in (*without_marks(unit), end) if node]
    body += found.after
    is_table = found.environment.rstrip("*") not in {"", "equation"}
    if not (has_margin or is_table or "&" in body or len(cut(body)) > 1):
        return slots.filled(_convert(prepared(body, slots), display=True))

    def add_margins(drawn: Element, _: Element) -> None:
        drawn.set("class", "tagged")
        width = max(len(row) for row in drawn)
        # A number for the whole of several rows goes on the last.
        empty = [_margin(None, [], slots) for _ in range(len(drawn) - len(margins))]
        for row, margin in zip(drawn, empty + margins, strict=False):
            row.extend([Element("mtd") for _ in range(width - len(row))])
            row.insert(0, Element("mtd", {"class": "margin"}))
            row.append(margin)

    def prepare(cell: list[Node]) -> list[Node]:
        return prepared(cell, slots)

    if len(parts) > 1 and not visible(without_marks(parts[-1][0])):
        # A last line that holds only its tag is still a line.
        body.append("{}")
    whole = table(found.environment, body, prepare, slots, add_margins if has_margin else None)
    drawn = slots.filled(_convert([whole], display=True))
    return drawn.replace("<math", '<math class="tagged"', 1) if has_margin else drawn


def _margin(tag: Tag | None, names: list[str], slots: Slots) -> Element:
    """The cell at the end of a line, for its tag and the targets of links to it."""
    cell = Element("mtd", {"class": "margin tag" if tag else "margin"})
    inner = cell
    for name in names:
        inner = SubElement(inner, "mrow", id=name)
    if tag:
        words = ["(", *tag.words, ")"] if tag.has_brackets else tag.words
        inner.extend(as_element(_convert(text(r"\text", words, slots), display=False)))
    return cell


def _convert(nodes: list[Node], *, display: bool) -> str:
    tex = written(nodes)
    for command in re.findall(r"\\[a-zA-Z]+|\\.", tex):
        if _is_dropped(command):
            raise ValueError(f"{command} cannot be drawn")
    try:
        return _converter.convert_with_local_state(tex, displaystyle=display)
    except LatexError as error:
        # Its position is in the rewritten TeX, which the author never sees.
        position, _, reason = str(error).partition(": ")
        if reason.startswith("Not valid in") and position.isdigit():
            rest = tex[int(position) :]
            culprit = re.match(r"\\[a-zA-Z]+|\\?.|", rest)
            reason = f"{culprit and culprit[0]}: {reason}"
        advice = r" If it is your own, define it with \newcommand." * ("Unknown command" in reason)
        raise ValueError(reason + advice) from None


@cache
def _is_dropped(command: str) -> bool:
    """Whether the converter takes this command and draws nothing for it."""
    if command == "\\\\" or _INVISIBLE.fullmatch(command):
        return False
    try:
        with_it, without = (
            _converter.convert_with_local_state(f"a{each} {{b}}{{c}}", displaystyle=False)
            for each in (command, "")
        )
    except LatexError:
        return False
    return with_it == without and not command.startswith(r"\math")


def would_merge(before: str, text: str, after: str) -> bool:
    r"""Whether the number, with no brackets, would be read as another: `1/\val{p}`, `2\val{n}`."""
    if printed(text).kind != "number":
        return False
    earlier, later = tokenise(f"{before} x")[:-1], tokenise(f"x {after}")[1:]
    left, right = ("".join(token.text for token in side) for side in (earlier[-1:], later[:1]))
    if left in {"^", "_"}:
        return False
    is_argument = [token.text for token in earlier[-2:-1]] in (["^"], ["_"])
    if earlier and earlier[-1].kind in {"number", "value"} and not is_argument:
        return True
    is_apart = left in {*RELATIONS, *LOGIC, *CLOSING, ",", "|", r"\in", r"\to", ""}
    is_signed, has_power = text[0] in "−-", bool(re.search("[×⁰¹²³⁴-⁹%]", text))
    if right in {"^", "!"} or (later and later[0].kind == "number" and not later[0].whole):
        return is_signed or has_power or right not in {"^", "!"}
    is_taken = left == "/" or is_argument or left in {r"\ln", r"\exp", r"\sin", r"\cos"}
    return (is_signed and not is_apart) or ("×" in text and is_taken)
