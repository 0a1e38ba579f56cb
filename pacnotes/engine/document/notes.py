"""A page's footnotes, which Markdown moves out of the text that they belong to."""

import re
from collections.abc import Callable, Collection
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Markdown

_MARK = re.compile(r"\[\^([^\]]*)\](?!:)")
# A note runs to a blank line or the next note, and on through any indented paragraphs.
_NOTE = re.compile(
    r"^(?P<margin>[> \t]*?) {0,3}\[\^(?P<label>[^\]]*)\]:.*"
    r"(?:\n(?![> \t]*(?:$|///|\[\^[^\]]*\]:)).*|(?:\n[> \t]*$)+\n(?P=margin)(?: {4}|\t).*)*",
    re.MULTILINE,
)


def defined_in(markdown: str) -> set[str]:
    return {note["label"] for note in _NOTE.finditer(markdown)}


def without(markdown: str, labels: Collection[str]) -> str:
    return _NOTE.sub(lambda note: "" if note["label"] in labels else note[0], markdown)


class Notes:
    """`read` gives all the text of an element."""

    def __init__(self, root: Element, md: Markdown, read: Callable[[Element], str]) -> None:
        step: Any = md.treeprocessors["footnote"]
        self._extension, self._root, self._read = step.footnotes, root, read
        self._list = root.find(".//div[@class='footnote']/ol")
        items = [] if self._list is None else list(self._list)
        self.items: dict[str, Element] = dict(zip(self._extension.footnotes, items, strict=False))

    def reached_from(self, text: str) -> set[str]:
        """The labels of the notes that the text leads to, through other notes too."""
        reached: set[str] = set()
        while more := (set(_MARK.findall(text)) & self.items.keys()) - reached:
            reached |= more
            text = "".join(self._read(self.items[label]) for label in more)
        return reached

    def keep_those_in_use(self, doubted: set[str]) -> set[str]:
        """Remove each of these notes that the page no longer leads to. Returns their labels."""
        if self._list is None or not doubted:
            return set()
        self._list[:] = [item for label, item in self.items.items() if label not in doubted]
        gone = (doubted & self.items.keys()) - self.reached_from(self._read(self._root))
        self._list[:] = [item for label, item in self.items.items() if label not in gone]
        for label in gone:
            del self._extension.footnotes[label]
        for number, item in enumerate(self._list, 1):
            for link in item.iterfind(".//a[@class='footnote-backref']"):
                link.set("title", self._extension.getConfig("BACKLINK_TITLE").format(number))
        if not len(self._list):
            for parent in self._root.findall(".//div[@class='footnote']/.."):
                parent[:] = [child for child in parent if self._list not in list(child)]
        return gone
