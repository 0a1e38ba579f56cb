"""A drawn formula as one line of plain text, for a table of contents or a picture's description."""

import re
from html import unescape
from typing import Any

from lxml import etree

_BETWEEN = {"msup": "^", "msub": "_", "mfrac": "/", "msubsup": "_^", "munderover": "_^"}


def plain_text(html: str) -> str:
    if "<math" not in html:
        return unescape(re.sub("<[^>]*>", "", html))
    return re.sub("[\u2061-\u2064]", "", _text(etree.HTML(html)))


def _text(element: Any) -> str:
    parts = [_text(child) + (child.tail or "") for child in element]
    if element.tag == "msqrt":
        return "√" + _grouped("".join(parts))
    if element.tag in _BETWEEN and parts:
        first = _grouped(parts[0]) if element.tag == "mfrac" else parts[0]
        signs = zip(_BETWEEN[element.tag], parts[1:], strict=False)
        return first + "".join(sign + _grouped(part) for sign, part in signs)
    return (element.text or "") + "".join(parts)


def _grouped(text: str) -> str:
    return text if len(text) == 1 or text.isdecimal() else f"({text})"
