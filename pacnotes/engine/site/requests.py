"""Every address in a file of the site, and whether a browser fetches it unasked."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

import tinycss2
from lxml import etree

PAGES, SCRIPTS = {".html", ".htm"}, {".js", ".mjs"}
# These have no one syntax for an address, so any string may be one.
_WITH_STRINGS = {*SCRIPTS, ".json", ".webmanifest"}
_QUOTED = re.compile(r"""(?<=(["'`]))([^"'`\n<>]{1,300})\1""")
# Links that a browser follows only when asked.
_NOT_FETCHED = {"canonical", "prev", "next", "alternate", "author", "license", "help", "me"}
_ADDRESSES = {"href", "xlink:href", "src", "poster", "data", "background"}
_WITH_ATTRIBUTES = etree.XPath("//*[@*]")
_IMPORT = re.compile(
    r"""\b(?:import\s*\(?|(?:import|export)\b[^;"']*\bfrom)\s*["'`]((?:https?:)?//[^"'`]+)"""
)


@dataclass
class Contents:
    ids: Counter[str] = field(default_factory=Counter)
    anchors: set[str] = field(default_factory=set)
    followed: set[str] = field(default_factory=set)
    fetched: set[str] = field(default_factory=set)
    # What a script or a `<meta>` says, which may or may not be an address.
    mentioned: set[str] = field(default_factory=set)


def named_in(path: Path) -> set[str]:
    """All that may be the address of another file."""
    suffix = path.suffix.lower()
    is_read = suffix in {*PAGES, *_WITH_STRINGS, ".css", ".svg"}
    return _named(path.read_bytes(), suffix) if is_read else set()


def quoted_in(code: str) -> set[str]:
    return {found[2] for found in _QUOTED.finditer(code)}


@lru_cache(maxsize=256)
def _named(data: bytes, suffix: str) -> set[str]:
    if suffix in _WITH_STRINGS:
        return quoted_in(data.decode(errors="replace"))
    if suffix == ".css":
        # A theme's sheet is slow to parse, and has its pictures within it.
        has_any = re.search(rb"""(?i)url\((?!["']?data:)|@import|image-set""", data)
        return set(_in_css(tinycss2.parse_stylesheet_bytes(data)[0])) if has_any else set()
    found = read(data, suffix)
    return found.followed | found.fetched | found.mentioned


# Under `mkdocs serve`, most files are the same as in the last build.
@lru_cache(maxsize=256)
def read(data: bytes, suffix: str) -> Contents:
    # Of a style sheet only what lies on another host matters, and most have no sign of any.
    if suffix == ".css" and not re.search(
        rb"""(?i)["'(]\s*(https?:)?//(?!www\.w3\.org/)|\\/""", data
    ):
        return Contents()
    if suffix == ".css":
        return Contents(fetched=set(_in_css(tinycss2.parse_stylesheet_bytes(data)[0])))
    if suffix in SCRIPTS:
        script = data.decode(errors="replace")
        return Contents(fetched=set(_IMPORT.findall(script) if "import" in script else ()))
    root = etree.HTML(data, etree.HTMLParser(huge_tree=True))
    return Contents() if root is None else _in_html(root)


def _in_html(root: Any) -> Contents:
    # A figure is the package's own work, and has many elements.
    for plot in [each for each in root.iter("svg") if each.get("class") == "plot"]:
        plot.clear()
    found = Contents()
    for element in _WITH_ATTRIBUTES(root):
        for name, value in element.items():
            if name == "id":
                found.ids[value] += 1
            elif name in _ADDRESSES and (address := value.strip()):
                (found.followed if _is_followed(element) else found.fetched).add(address)
            elif name in {"srcset", "imagesrcset"}:
                found.fetched.update(re.findall(r"([^\s,]\S*?)(?:,+(?:\s|$)|\s[^,]*|$)", value))
            elif name == "style" and "(" in value:
                found.fetched.update(_in_css(tinycss2.parse_stylesheet(f"{value}{{}}")))
            elif name == "srcdoc":
                found.fetched |= read(value.encode(), ".html").fetched
    for style in root.iter("style"):
        found.fetched.update(_in_css(tinycss2.parse_stylesheet(f"{style.text or ''}{{}}")))
    for script in root.iter("script"):
        found.fetched.update(_IMPORT.findall(script.text or ""))
        found.mentioned |= quoted_in(script.text or "")
    for meta in root.iter("meta"):
        found.mentioned.add(re.sub(r"(?i)^.*\burl=", "", meta.get("content", "")))
    # The empty one is the top of the page.
    found.anchors = {"", *found.ids, *(each.get("name", "") for each in root.iter("a"))}
    return found


def _is_followed(element: Any) -> bool:
    if element.tag == "link":
        return set(element.get("rel", "").lower().split()) <= _NOT_FETCHED
    return element.tag in {"a", "area"}


def _in_css(tokens: Iterable[Any], *, strings: bool = False) -> Iterator[str]:
    for token in tokens:
        if token.type == "url" or (token.type == "string" and strings):
            yield token.value
        elif token.type == "function":
            takes_address = token.lower_name in {"url", "src", "image-set", "-webkit-image-set"}
            yield from _in_css(token.arguments, strings=takes_address)
        elif (keyword := getattr(token, "lower_at_keyword", "")) != "namespace":
            yield from _in_css(getattr(token, "prelude", []), strings=keyword == "import")
            yield from _in_css(getattr(token, "content", None) or [])
