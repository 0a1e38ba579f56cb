"""The colours that an element's own `style` or `bgcolor` gives it."""

import re

from tinycss2 import parse_blocks_contents, serialize
from tinycss2.color3 import RGBA, parse_color

from pacnotes.engine.document import nodes as n
from pacnotes.engine.outputs.paper.syntax import Unsettable

_ROLES = {"color": "ink", "background": "ground", "background-color": "ground"}
_UNCHANGED = {"inherit", "unset", "currentcolor", "none"}
_IN_HTML = re.compile(r"(?i)<[^>]*\bstyle=[^>]*\b(?:color|background)\s*:")


def of(node: n.Node) -> dict[str, str]:
    """Its `ink` and its `ground`, if it has them, as Typst's code."""
    given = node.attributes if isinstance(node, n.Element) else {}
    found = {"ground": given["bgcolor"]} if "bgcolor" in given else {}
    for each in parse_blocks_contents(given["style"]) if "style" in given else ():
        if each.type == "declaration" and each.lower_name in _ROLES:
            found[_ROLES[each.lower_name]] = serialize(each.value).strip()
    return {role: _code(css) for role, css in found.items() if css.lower() not in _UNCHANGED}


def refuse_in(code: n.Code) -> None:
    """Paper takes only a listing's text, and colours it by its language."""
    if not code.language and _IN_HTML.search(code.html):
        raise Unsettable("a colour in this <pre>\nTake it off, or write the code in a fence.")


def _code(css: str) -> str:
    if not isinstance(colour := parse_color(css), RGBA):
        raise Unsettable(f"the colour {css}\nGive it by its name, or as #rrggbb.")
    channels = (round(255 * min(max(each, 0), 1)) for each in colour)
    return f'rgb("#{bytes(channels).hex()}")'
