"""A page's table of contents, which Markdown makes before any solution is withheld."""

from typing import Any

from pacnotes.engine.document.nodes import Element, Withheld
from pacnotes.engine.document.page import Document


def published(headings: list[Any], document: Document) -> list[Any]:
    """Those of Markdown's `toc_tokens` that the document still has."""
    if not document.all(Withheld):
        return headings
    present = {each.attributes.get("id") for each in document.all(Element)}

    def kept(tokens: list[Any]) -> list[Any]:
        found = []
        for token in tokens:
            below = kept(token["children"])
            found += [token | {"children": below}] if token["id"] in present else below
        return found

    return kept(headings)
