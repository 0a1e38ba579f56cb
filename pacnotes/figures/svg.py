"""A matplotlib figure as SVG: inline, following the page's theme, or as a file."""

import hashlib
import re
from functools import cache, lru_cache
from itertools import product
from xml.etree import ElementTree

from matplotlib.figure import Figure

from pacnotes.figures.data_colours import FIXED, data_colours_marked
from pacnotes.figures.lettering import inherit_font, outline_text
from pacnotes.figures.rendering import render
from pacnotes.figures.theme import CSS_VARIABLES, FONT_SIZE, INK, PAPER

_COLOURS = {
    INK: "currentColor",
    "#000000": "currentColor",
    **{colour: f"var({name}, {colour})" for colour, name in CSS_VARIABLES.items()},
}
_LENGTHS = {"d", "x", "y", "width", "height"}
_EXCESS_DIGITS = re.compile(r"(?<=\.\d\d)\d+")
_COLOUR = re.compile(r"#\w{6}")
_REFERENCE = re.compile(r"(^#|url\(#)([^)]+)")
_STYLE = (
    "max-width: 100%; height: auto; fill: currentColor; stroke-linejoin: round; direction: ltr; "
    "font-variant-numeric: tabular-nums; text-rendering: geometricPrecision"
)


def inline_svg(figure: Figure, *, alt: str) -> str:
    """The figure as one `<svg>` element. The same figure and `alt` always give the same bytes."""
    with data_colours_marked(figure):
        drawn = render(figure)
    root = ElementTree.fromstring(drawn)
    # Inside a page, matplotlib's style sheet would apply to the whole document.
    root[:] = [child for child in root if child.find("{*}style") is None]
    marked = [group for group in root.iter() if group.get("id", "").startswith(FIXED)]
    fixed = {element for group in marked for element in group.iter()}
    for element in root.iter():
        _simplify(element)
        if element.tag == "text":
            inherit_font(element)
        if element not in fixed and (style := element.get("style")):
            element.set("style", _following_theme(style))
    for group in marked:
        # matplotlib leaves a black fill unsaid.
        group.set("fill", "#000000")
    _rename_ids(root, prefix="f" + hashlib.sha256(repr((alt, drawn)).encode()).hexdigest()[:6])

    width = float(root.attrib["width"].removesuffix("pt")) / FONT_SIZE
    root.attrib = {
        "xmlns": "http://www.w3.org/2000/svg",
        "viewBox": root.attrib["viewBox"],
        "class": "plot",
        "role": "img",
        "aria-label": alt,
        "data-search-exclude": "",
        "style": f"width: {width:.1f}em; {_STYLE}",
    }
    return ElementTree.tostring(root, encoding="unicode")


def standalone_svg(inline: str) -> str:
    """The result of `inline_svg` as a file: SVG 1.1 for slides, dark on white, needing no font."""
    root = ElementTree.fromstring(inline)
    for element in root.iter():
        element.tag = _local(element.tag)
    outline_text(root)
    for element in root.iter():
        if "href" in element.attrib:
            element.set("xlink:href", element.attrib.pop("href"))
        if style := element.get("style"):
            element.set("style", _on_white(style))

    title = ElementTree.Element("title")
    title.text = root.attrib["aria-label"]
    *_, width, height = root.attrib["viewBox"].split()
    root[:0] = [title, ElementTree.Element("rect", width=width, height=height, fill=PAPER)]
    root.attrib = {
        "xmlns": "http://www.w3.org/2000/svg",
        "xmlns:xlink": "http://www.w3.org/1999/xlink",
        "viewBox": root.attrib["viewBox"],
        "width": f"{width}pt",
        "height": f"{height}pt",
        "fill": INK,
        "stroke-linejoin": "round",
    }
    return ElementTree.tostring(root, encoding="unicode")


@cache
def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _simplify(element: ElementTree.Element) -> None:
    element.tag = _local(element.tag)
    element.attrib = {
        _local(name): " ".join(_EXCESS_DIGITS.sub("", value).split()) if name in _LENGTHS else value
        for name, value in element.items()
    }
    if "data:" in element.get("href", ""):
        element.set("href", "".join(element.attrib["href"].split()))
    element.text = (element.text or "").strip()
    element.tail = None


@lru_cache(maxsize=1024)
def _following_theme(style: str) -> str:
    return _COLOUR.sub(lambda hit: _COLOURS.get(hit[0], hit[0]), style)


@lru_cache(maxsize=1024)
def _on_white(style: str) -> str:
    return re.sub(r"var\([\w-]+, (#\w+)\)", r"\1", style).replace("currentColor", INK)


def _rename_ids(root: ElementTree.Element, *, prefix: str) -> None:
    """Drop unused ids, and give the rest names that no other figure on the page has."""
    names: dict[str, str] = {}

    def renamed(reference: re.Match[str]) -> str:
        return reference[1] + names.setdefault(reference[2], f"{prefix}-{len(names)}")

    for element, name in product(root.iter(), ["href", "clip-path", "style"]):
        if "#" in (value := element.get(name, "")):
            element.set(name, _REFERENCE.sub(renamed, value))
    for element in root.findall(".//*[@id]"):
        if new := names.get(element.attrib.pop("id")):
            element.set("id", new)
