"""MathML as Typst's mathematics, so that paper shows whatever the page does."""

import re
import unicodedata
from typing import Any

from pacnotes.engine.outputs.paper.syntax import Unsettable, array, string

_LARGE = set("∑∏∐∫∬∭∮⋀⋁⋂⋃⨀⨁⨂⨄⨆")
_FENCES = set("()[]{}|‖⟨⟩⌈⌉⌊⌋⟦⟧")
_SCRIPTED = {"msub": "b", "msup": "t", "msubsup": "bt"}
_STACKED = {"munder": "b", "mover": "t", "munderover": "bt"}
_ACCENTS = dict(
    zip(
        "ˆ˜¯ˇ˘˙¨´`˚→←",
        "\u0302\u0303\u0304\u030c\u0306\u0307\u0308\u0301\u0300\u030a\u20d7\u20d6",
        strict=True,
    )
)
_SPANNING = dict.fromkeys("‾_\u0332", "line") | dict.fromkeys("⏞⏟", "brace")
_SPANNING |= dict.fromkeys("⎴⎵", "bracket")
_STRIKES = {"updiagonalstrike": "", "downdiagonalstrike": ", inverted: #true"}
_STRIKES |= {"horizontalstrike": ", angle: #90deg"}
_RELATIONS = set("=<>≤≥≠≈∈∉⊂⊆⊃⊇→↦⇒⇔⟹⟺∼≡")
_DEPTHS = dict.fromkeys("([{⟨⌈⌊", 1) | dict.fromkeys(")]}⟩⌉⌋", -1)
# In signs: a formula that is never broken, and a side of a relation that is too long to keep whole.
_SHORT, _LONG = 10, 26
# Typst ends no line after these.
_NEVER_LAST = _FENCES | set(",./\u2061\u2032\u02c6")
TEXT_STYLES = {"b": "strong", "i": "emph", "em": "emph", "code": "typed", "s": "strike"}
TEXT_STYLES |= {"u": "underline"}
_NOTHING = "#[]"
# Straight after a piece of code, a semicolon would only end that code.
_NEXT_ROW = " ; "


def in_text(math: Any, whole: str) -> str:
    """As markup. A line may end after a relation outside all brackets, or in a very long side."""
    if not whole:
        return ""
    if _signs(math) <= _SHORT or _stretches(math[0]) or _stretches(math[-1]):
        return f"#box(${whole}$)" if _needs_a_box(math) else f"${whole}$"
    parts: list[str] = []
    side: list[Any] = []
    depth = 0
    for child in math:
        sign = child.text if child.tag == "mo" else ""
        depth += _DEPTHS.get(sign, 0)
        if not depth and sign in _RELATIONS:
            parts += [_side(side), _spaced(child)]
            side = []
        else:
            side.append(child)
    return f"${''.join(parts)}{_side(side)}$"


def _side(elements: list[Any]) -> str:
    drawn = "".join(map(_spaced, elements))
    return f"#unbroken(${drawn}$)" if _needs_a_box(elements) else drawn


def _needs_a_box(elements: Any) -> bool:
    signs = {sign.text for each in elements for sign in each.iter("mo")}
    return not signs <= _NEVER_LAST and _signs(elements) <= _LONG


def _signs(elements: Any) -> int:
    return sum(len(text) for each in elements for text in each.itertext())


def typeset(parent: Any) -> str:
    """What stands between Typst's dollars."""
    parts = [_spaced(child) for child in parent]
    if len(parts) > 1 and any(map(_stretches, (parent[0], parent[-1]))):
        if len(parent) == 3 and parent[0].text == "(" and parent[1].get("linethickness") == "0":
            binomial = f"binom({', '.join(map(_argument, parent[1]))})"
            return _styled(parent[1], f'class("normal", {binomial})')
        middle = (
            f"mid({part})" if _stretches(each) else part
            for each, part in zip(parent[1:-1], parts[1:-1], strict=True)
        )
        return f"lr({parts[0]}{''.join(middle)}{parts[-1]})"
    return "".join(parts)


def _stretches(element: Any) -> bool:
    if element.tag != "mo" or element.get("maxsize") is not None:
        return False
    if element.text in {"/", "\\"}:
        return bool(element.get("stretchy") == "true")
    return element.text in _FENCES and element.get("stretchy") != "false"


def _spaced(element: Any) -> str:
    """Typst spaces signs as TeX does. One that was given spaces of its own keeps them."""
    core, drawn = element, _element(element)
    while core.tag in _SCRIPTED or core.tag in _STACKED:
        core = core[0]
    if core.tag != "mo":
        return drawn
    sign, spaces = core.text or "", [core.get(side) for side in ("lspace", "rspace")]
    if not drawn:
        if sign == "\u2061" and not any(spaces) and _is_before_a_bar(element):
            return "#h(0.1667em)"
        # An invisible sign, as after a function's name, is only its spaces.
        return "".join(f"#h({_length(each)})" for each in spaces if each)
    if sign in _LARGE or not (len(sign) > 1 or sign == "." or all(spaces)):
        return drawn
    spaces[0] = spaces[0] or "0" * (sign == ".")
    left, right = ("" if each == "0" else f"#h({_length(each or '0.1667em')})" for each in spaces)
    return f'{left}class("normal", {drawn}){right}'


def _is_before_a_bar(element: Any) -> bool:
    """A bar that touches a function's name reads as one more letter of it."""
    following = element.getnext()
    return following is not None and "".join(following.itertext()).startswith(("|", "‖"))


def _argument(element: Any) -> str:
    return _element(element) or _NOTHING


def _element(element: Any) -> str:
    return _styled(element, _bare(element)) if element.keys() else _bare(element)


def _bare(element: Any) -> str:
    match element.tag:
        case "mi" | "mo" | "mn":
            return _token(element)
        case "mtext":
            return _text(element)
        case "mspace":
            # Unlike `h`, a box leaves a relation beside it its own space.
            return f"#box(width: {_length(width)})" if (width := element.get("width")) else ""
        case "mfrac" if element.get("linethickness") == "0":
            return f"mat(delim: #none, {_NEXT_ROW.join(map(_argument, element))})"
        case "mfrac":
            return f"frac({', '.join(map(_argument, element))})"
        case "msqrt":
            return f"sqrt({typeset(element) or _NOTHING})"
        case "mroot":
            return f"root({_argument(element[1])}, {_argument(element[0])})"
        case "msub" | "msup" | "msubsup":
            return _attached(f"scripts({_argument(element[0])})", element, _SCRIPTED[element.tag])
        case "munder" | "mover" | "munderover":
            return _stacked(element)
        case "mmultiscripts":
            if element.find("mprescripts") is None:
                raise Unsettable("this formula's <mmultiscripts>")
            after = [each.tag for each in element].index("mprescripts")
            places = [*["br", "tr"][: after - 1], "", "bl", "tl"]
            scripts = (
                f", {at}: {_argument(each)}"
                for at, each in zip(places, element[1:], strict=False)
                if at
            )
            return f"attach({_argument(element[0])}{''.join(scripts)})"
        case "mtable":
            return _table(element)
        case "mphantom":
            return f"#hide(${typeset(element)}$)"
        case "menclose":
            return _enclosed(element)
    return typeset(element)


def _text(element: Any) -> str:
    """A style of text is the whole of its `mtext`."""
    drawn = string("".join(element.itertext()))
    for each in element.iterdescendants():
        style = "smallcaps" if "small-caps" in each.get("style", "") else TEXT_STYLES.get(each.tag)
        style = "sans-serif" if "sans-serif" in each.get("class", "") else style
        drawn = f"{style}({drawn})" if style else drawn
    return drawn if drawn.startswith('"') else f"#worded({drawn})"


def _token(element: Any) -> str:
    text = re.sub("[\u2061-\u2064\ufe00\ufe01]", "", element.text or "")
    if len(text) != 1 and (element.tag != "mo" or re.search(r"\w", text)):
        return text and string(text)
    # As escapes, no sign is read as Typst's own syntax, and no bracket grows unasked.
    sign = "".join(f"\\u{{{ord(each):x}}}" for each in text)
    if size := element.get("maxsize"):
        # The font's brackets fall just short of TeX's sizes, and the next ones are much larger.
        return f"stretch({sign}, size: #(0.98 * {_length(size)}))"
    is_upright = element.get("mathvariant") == "normal" or (element.tag == "mo" and text.isalpha())
    return f"upright({sign})" if is_upright else sign


def _attached(base: str, element: Any, places: str) -> str:
    scripts = (f"{at}: {_argument(each)}" for at, each in zip(places, element[1:], strict=True))
    drawn = f"attach({base}, {', '.join(scripts)})"
    # A group would otherwise be spaced as the bracket that ends it.
    return f'class("normal", {drawn})' if len(element[0]) else drawn


def _stacked(element: Any) -> str:
    base, sign = _argument(element[0]), element[1].text if element[1].tag == "mo" else ""
    if len(element) == 2 and sign in _SPANNING:
        return f"{element.tag[1:]}{_SPANNING[sign]}({base})"
    if element.tag == "mover" and element.get("accent") == "true" and sign:
        return f"accent({base}, {string(_ACCENTS.get(sign, sign))})"
    if "ARROW" in unicodedata.name((element[0].text or " ")[0], ""):
        base = f"stretch({base})"
    # A sum's limits go beside it in a line of text.
    moves = element[0].get("movablelimits", str(element[0].text in _LARGE).lower()) == "true"
    return _attached(f"limits({base}{', inline: #false' * moves})", element, _STACKED[element.tag])


def _enclosed(element: Any) -> str:
    drawn = typeset(element) or _NOTHING
    for notation in element.get("notation", "").split():
        if notation in _STRIKES:
            drawn = f"cancel({drawn}{_STRIKES[notation]})"
        else:
            drawn = f"#boxed(${drawn}$)"
    return drawn


def _styled(element: Any, drawn: str) -> str:
    style = element.get("style", "")
    if back := re.search(r"margin-left:([^;]*)", style):
        return f"#h({_length(back[1])}){drawn}"
    if not drawn:
        return drawn
    size = {"1": "script", "2": "sscript"}.get(element.get("scriptlevel"))
    size = size or {"true": "display", "false": "inline"}.get(element.get("displaystyle"))
    # A table's cells take its size.
    if size and element.tag != "mtable":
        drawn = f"{size}({drawn})"
    if colour := re.search(r"(?<![-\w])color: ?(#[0-9a-fA-F]{3,8})", style):
        drawn = f'#text(fill: rgb("{colour[1]}"), ${drawn}$)'
    if percent := re.search(r"font-size: ?(\d+)%", style):
        drawn = f"#text(size: {int(percent[1]) / 100}em, ${drawn}$)"
    if element.tag == "mpadded":
        if rise := element.get("voffset"):
            drawn = f"#box(move(dy: -{_length(rise)}, ${drawn}$))"
        if element.get("width"):
            drawn = f"#box(width: 0pt, box(width: 99em, ${drawn}$))"
        elif element.get("height"):
            drawn = f"#box(height: 0pt, ${drawn}$)"
        left, right = (f"#box(width: {each})" * bool(each) for each in _padding(style, ""))
        return left + drawn + right
    return drawn


def _padding(style: str, usual: str) -> list[str]:
    given = (
        re.findall(rf"padding-(?:{side}|inline): ?([\d.]+\w*)", style) for side in ("left", "right")
    )
    return [_length(each[-1]) if each else usual for each in given]


def _table(table: Any) -> str:
    aligned = {"left": "&{}", "right": "{}&", "center": "{}"}
    rows = [", ".join(aligned[_side_of(it)].format(_cell(it)) for it in row) for row in table]

    def ruled(cells: list[Any], side: str) -> str:
        return "".join(f"{n}," for n, each in cells if f"border-{side}" in each.get("style", ""))

    firsts = [(n, row[0]) for n, row in enumerate(table) if len(row)]
    across = ruled([(0, table), *firsts], "top") + ruled(
        [(n + 1, it) for n, it in firsts], "bottom"
    )
    down = ruled([(0, table), *enumerate(table[0])], "left")
    down += ruled(list(enumerate(table[0], 1)), "right")
    kinds = set(re.findall("solid|dashed", " ".join(table.xpath("@style | mtr/mtd/@style"))))
    if len(kinds) > 1:
        raise Unsettable("an array with both solid and dashed rules\nUse one kind.")
    dash = ', stroke: (thickness: 0.05em, dash: "dashed")' * ("dashed" in kinds)
    gap = {"display": "0.6em", "inline": "0.3em", "script": "0.1em"}[_size(table)]
    options = f"delim: #none, row-gap: #{gap}, column-gap: #0em"
    rules = f"#(hline: ({across}), vline: ({down}){dash})"
    return f"mat({options}, augment: {rules}, {_NEXT_ROW.join(filter(None, rows))})"


def line(row: Any) -> str:
    """A table's row as an array of its cells, each with its side."""
    return array([f"({_side_of(cell)}, ${_cell(cell)}$)" for cell in row])


def _size(table: Any) -> str:
    size = "display" if table.get("displaystyle") == "true" else "inline"
    return "script" if table.get("scriptlevel") == "1" else size


def _side_of(cell: Any) -> str:
    sides = re.findall(r"text-align: ?(?:-webkit-)?(left|right)", cell.get("style", ""))
    return "right" if "margin" in cell.get("class", "") else ["center", *sides][-1]


def _cell(cell: Any) -> str:
    style, drawn, size = cell.get("style", ""), typeset(cell), _size(cell.getparent().getparent())
    if "margin" in cell.get("class", ""):
        return f"#h(gap){drawn}"
    # As in TeX, a relation that starts a line's second half has its space before it.
    before = 'class("normal", "")' * (_side_of(cell) == "left" and bool(drawn))
    left, right = _padding(style, "0.1em" if size == "script" else "0.4em")
    below = re.findall(r"padding-bottom: calc\(.* \+ ([\d.]+em)", style)
    strut = "".join(f"#strut({each})" for each in below)
    return f"#h({left}){size}({before}{drawn or _NOTHING}){strut}#h({right})"


def _length(css: str) -> str:
    number, unit = re.findall(r"(-?[\d.]+)([a-z]*)", css)[0]
    scale, unit = {"ex": (0.43, "em"), "rem": (1, "em"), "px": (0.75, "pt")}.get(unit, (1, unit))
    return f"{float(number) * scale:.4f}{unit or 'em'}"
