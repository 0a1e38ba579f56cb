"""A matplotlib figure as SVG: inline, following the page's theme, or as a file."""

import hashlib
import io
import re
from xml.etree import ElementTree

from matplotlib.figure import Figure

from pacnotes.figures.data_colours import FIXED, data_colours_marked
from pacnotes.figures.theme import CSS_VARIABLES, INK, PAPER, themed

_POINTS_PER_EM = 11.5
_COLOURS = {
    INK: "currentColor",
    "#000000": "currentColor",
    **{colour: f"var({name}, {colour})" for colour, name in CSS_VARIABLES.items()},
}


def inline_svg(figure: Figure, *, alt: str) -> str:
    """The figure as one `<svg>` element. The same figure and `alt` always give the same bytes."""
    buffer = io.StringIO()
    with themed(), data_colours_marked(figure):
        figure.savefig(buffer, format="svg", transparent=True, metadata={"Date": None})
    root = ElementTree.fromstring(buffer.getvalue())
    for parent in list(root.iter()):
        # Inside a page, matplotlib's style sheet would apply to the whole document.
        parent[:] = [child for child in parent if _local(child.tag) not in {"style", "metadata"}]
    marked = [group for group in root.iter() if group.get("id", "").startswith(FIXED)]
    fixed = {element for group in marked for element in group.iter()}
    for element in root.iter():
        _simplify(element)
        if element not in fixed:
            _follow_theme(element)
    for group in marked:
        # matplotlib leaves a black fill unsaid.
        group.set("fill", "#000000")
    _rename_ids(root, salt=alt)

    width = float(root.attrib["width"].removesuffix("pt")) / _POINTS_PER_EM
    root.attrib = {
        "xmlns": "http://www.w3.org/2000/svg",
        "viewBox": root.attrib["viewBox"],
        "class": "plot",
        "role": "img",
        "aria-label": alt,
        "data-search-exclude": "",
        "style": f"width: {width:.1f}em; fill: currentColor; stroke-linejoin: round",
    }
    return ElementTree.tostring(root, encoding="unicode")


def standalone_svg(inline: str) -> str:
    """The result of `inline_svg` as a file, dark on white, in the SVG 1.1 that slide tools read."""
    root = ElementTree.fromstring(inline)
    for element in root.iter():
        element.tag = _local(element.tag)
        if "href" in element.attrib:
            element.set("xlink:href", element.attrib.pop("href"))
        if style := element.get("style"):
            fixed = re.sub(r"var\([\w-]+, (#\w+)\)", r"\1", style)
            element.set("style", fixed.replace("currentColor", INK))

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


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _simplify(element: ElementTree.Element) -> None:
    element.tag = _local(element.tag)
    element.attrib = {_local(name): " ".join(value.split()) for name, value in element.items()}
    element.text = (element.text or "").strip()
    element.tail = None
    for name in {"d", "x", "y", "width", "height"} & element.attrib.keys():
        element.set(name, re.sub(r"(\.\d\d)\d+", r"\1", element.attrib[name]))


def _follow_theme(element: ElementTree.Element) -> None:
    if style := element.get("style"):
        element.set("style", re.sub(r"#\w{6}", lambda hit: _COLOURS.get(hit[0], hit[0]), style))


def _rename_ids(root: ElementTree.Element, *, salt: str) -> None:
    """Drop unused ids, and give the rest names that no other figure on the page has."""
    names: dict[str, str] = {}
    for element in root.iter():
        for attribute in ("href", "clip-path", "style"):
            for old in re.findall(r"(?:^|url\()#([^)]+)", element.get(attribute, "")):
                names.setdefault(old, str(len(names)))
    # Matplotlib's own ids may depend on memory addresses, so the prefix comes from the shapes.
    shapes = [
        re.sub(r"url\(#[^)]+", "", element.get(name, ""))
        for element in root.iter()
        for name in ("d", "x", "y", "transform", "style")
    ]
    prefix = "f" + hashlib.sha256(repr((salt, shapes)).encode()).hexdigest()[:6] + "-"
    for element in root.iter():
        if (old := element.attrib.pop("id", None)) in names:
            element.set("id", prefix + names[old])
        for attribute in {"href", "clip-path", "style"} & element.attrib.keys():
            renamed = re.sub(
                r"(^|url\()#([^)]+)",
                lambda hit: f"{hit[1]}#{prefix}{names[hit[2]]}",
                element.attrib[attribute],
            )
            element.set(attribute, renamed)
