"""What becomes of the ways to a page that the site does not have."""

from collections.abc import Iterator
from functools import cached_property
from urllib.parse import unquote, urlsplit

from pacnotes.engine.course import addresses
from pacnotes.engine.course.references import Index
from pacnotes.engine.document.nodes import Element, Node, Reference, tag_of, walk
from pacnotes.engine.document.page import Document

_OPTIONAL, _DEAD = "if-published", "unpublished"
_UNITS = {"p", "li", "tr", "ul", "ol", "table"}


class Absences:
    def __init__(self, present: list[Document], absent: list[Document], index: Index) -> None:
        self._present, self._absent, self._index = present, absent, index

    def clear(self, document: Document) -> None:
        """Take out of it each way to such a page."""
        if self._absent:
            self._unlink(document)
            self._trim(document)

    def _unlink(self, document: Document) -> None:
        """A link to such a page, to its anchor or to a file beside it is left as its words."""
        for link, path in document.derived(_local_links):
            if self._is_dead(link, path):
                link.become("span", {"class": _DEAD})
                document.changed()

    def _is_dead(self, link: Element, path: str) -> bool:
        # autorefs looks for the anchor of `[words][name]` on every page.
        if link.tag == "autoref":
            return any(link.attributes.get(each) in self._gone for each in ("identifier", "slug"))
        return next((is_absent for url, is_absent in self._homes if path.startswith(url)), False)

    @cached_property
    def _gone(self) -> set[str]:
        absent = set[str]().union(*(each.derived(_anchors) for each in self._absent))
        return absent.difference(*(each.derived(_anchors) for each in self._present))

    @cached_property
    def _homes(self) -> list[tuple[str, bool]]:
        """Each page's address, before any that it starts with, and whether the page is absent."""
        pages = (each.page for each in self._present + self._absent)
        return sorted(((unquote(each.url), bool(each.absence)) for each in pages), reverse=True)

    def _trim(self, document: Document) -> None:
        """Leave out each optional part, and each row of one, if all that it leads to is missing."""
        parts = document.derived(optional_parts)
        units = [*parts, *(each for each in walk(parts) if tag_of(each) in _UNITS)]
        gone = {each for each in units if set(self._fates(each)) == {False}}
        for parent in [document, *document.all(Node)] if gone else ():
            if not gone.isdisjoint(parent.children):
                document.amend(parent, [each for each in parent.children if each not in gone])

    def _fates(self, unit: Node) -> Iterator[bool]:
        """For each of its references and links, whether that leads somewhere."""
        for node in walk([unit]):
            if isinstance(node, Reference):
                yield bool(self._index.find(node.id))
            elif isinstance(node, Element) and (node.tag == "a" or _DEAD in node.classes):
                yield node.tag == "a"


def optional_parts(document: Document) -> list[Element]:
    return [each for each in document.all(Element) if _OPTIONAL in each.classes]


def _anchors(document: Document) -> set[str]:
    return {each.attributes["id"] for each in document.all(Element) if "id" in each.attributes}


def _local_links(document: Document) -> list[tuple[Element, str]]:
    """Each with the path that it leads to from the top of the site, and a slash."""
    found = []
    for each in document.all(Element):
        href = each.attributes.get("href", "")
        if each.tag == "autoref" or (each.tag == "a" and href and addresses.is_local(href)):
            path = urlsplit(addresses.from_top(href, document.page.url)).path
            found.append((each, f"{unquote(path)}/"))
    return found
