"""The `<text>` of a figure's SVG: in the page's own font, or as outlines that need none."""

from functools import cache
from itertools import groupby
from operator import itemgetter
from xml.etree.ElementTree import Element, SubElement

from matplotlib.path import Path

from pacnotes.figures import typeface

_COMMANDS = {Path.MOVETO: "M", Path.LINETO: "L", Path.CURVE3: "Q", Path.CURVE4: "C"}


def inherit_font(text: Element) -> None:
    """Leave the font to the page, and hold the words to the room that the layout gave them."""
    style = _style(text)
    del style["font-family"]
    words, scale = _set(text, style)
    text.set("style", _written(style))
    text.set("textLength", f"{scale * words.width:.1f}")
    text.set("lengthAdjust", "spacingAndGlyphs")


def outline_text(root: Element) -> None:
    """Replace each `<text>` with the shapes of its letters."""
    ids: dict[str, str] = {}
    for text in list(root.iter("text")):
        style, place = _style(text), text.attrib["transform"]
        words, scale = _set(text, style)
        text.tag, text.text = "g", None
        text.attrib = {
            "transform": f"{place} scale({scale:g} {-scale:g})",
            "style": _written({name: style[name] for name in style if "font" not in name}),
        }
        for name, x, y in words.glyphs:
            glyph = ids.setdefault(name, f"glyph-{len(ids)}")
            SubElement(text, "use", href=f"#{glyph}", x=f"{x:.1f}", y=f"{y:.1f}")
    SubElement(root, "defs").extend([Element("path", id=ids[name], d=_data(name)) for name in ids])


def _set(text: Element, style: dict[str, str]) -> tuple[typeface.Words, float]:
    """The element's words, and the scale from their measures to the figure's."""
    words = typeface.words(
        text.text or "",
        bold=typeface.is_bold(style.get("font-weight", 400)),
        italic="font-style" in style,
    )
    return words, float(style["font-size"].removesuffix("px")) / typeface.EM


def _style(element: Element) -> dict[str, str]:
    return dict(rule.split(": ", 1) for rule in element.attrib["style"].split("; "))


def _written(style: dict[str, str]) -> str:
    return "; ".join(f"{name}: {value}" for name, value in style.items())


@cache
def _data(glyph: str) -> str:
    # A command holds for all the points that follow it.
    return "".join(
        _COMMANDS[code] + " ".join(f"{x:.1f} {y:.1f}" for _, (x, y) in run)
        if code in _COMMANDS
        else "Z"
        for code, run in groupby(typeface.glyph_outline(glyph), itemgetter(0))
    )
