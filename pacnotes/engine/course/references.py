r"""What each `\ref` and citation names, on any page."""

from collections.abc import Collection, Iterator
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote

from pacnotes.engine.document import decks, naming, sentences, spans
from pacnotes.engine.document.kinds import COUNTERS
from pacnotes.engine.document.nodes import Node, Reference
from pacnotes.engine.document.page import Document, Page, Target
from pacnotes.engine.problems import Source
from pacnotes.engine.run.inputs import stamp


class Index:
    """All that can be referred to. The documents come in reading order."""

    def __init__(self, documents: list[Document], absent: Collection[Document] = ()) -> None:
        self._published: dict[str, tuple[Document, Target]] = {}
        # A lecture that is still to come has the last word, since it may replace an omitted one.
        absent = sorted(absent, key=lambda each: each.page.absence == "unreleased")
        self._absent = {target.id: (each, target) for each in absent for target in each.targets}
        self._all: dict[str, tuple[Document, Target]] = {}
        self._labels: dict[str, Document] = {}
        for document in documents:
            for target in document.targets:
                self._published.setdefault(target.id, (document, target))
            for target in document.targets + document.withheld_targets:
                self._all.setdefault(target.id, (document, target))
                self._labels.setdefault(target.label, document)
        withheld = {it.id: (each, it) for each in absent for it in each.withheld_targets}
        self._all = withheld | self._absent | self._all

    def find(self, name: str) -> tuple[Document, Target] | None:
        return self._published.get(name)

    def defined(self, name: str) -> tuple[Document, Target] | None:
        """Whether it is published or not."""
        return self._all.get(name)

    def resolve(self, reference: Reference, document: Document) -> None:
        """Give it its text and its address."""
        if found := self.find(reference.id):
            reference.text, reference.address = _text(found[1], reference.word), address_of(*found)
        else:
            reference.text, reference.address = self._unlinked(reference, document), None

    def _unlinked(self, reference: Reference, document: Document) -> str:
        if reference.is_optional or reference.id not in self._absent:
            return "" if reference.is_optional else reference.id
        home, target = self._absent[reference.id]
        if not home.page.is_omitted_lecture:
            return _text(target, reference.word)
        # It has no number.
        if naming.is_plural(reference.word):
            return f"“{home.title}” (omitted)"
        words = f"the omitted lecture “{home.title}”"
        if target.kind != "lecture":
            kind = target.kind.replace("-", " ")
            words = f"{'an' if kind[0] in 'aeiou' else 'a'} {kind} of {words}"
        is_capital = not reference.word.islower() and sentences.opens(reference, document.all(Node))
        return words[0].upper() + words[1:] if is_capital else words

    def faults(self, document: Document) -> Iterator[tuple[int, str]]:
        """Each with its line."""
        yield from () if document.page.absence else self._clashes(document)
        for reference in document.all(Reference) + document.withheld_references:
            if not reference.is_optional and (fault := self._fault(reference, document)):
                yield reference.line, fault

    def _clashes(self, document: Document) -> Iterator[tuple[int, str]]:
        renumbered = set()
        for target in document.targets + document.withheld_targets:
            first, its = self._all.get(target.id, (document, target))
            # A page refuses its own repeated statements.
            if its is not target and (
                first is not document or "equation" in {its.kind, target.kind}
            ):
                yield (
                    target.line,
                    f"the id {target.id!r} is already used in {first.page.source.name}",
                )
            earlier = self._labels.get(target.label, document)
            if _is_in_chapter(target) and earlier is not document and earlier not in renumbered:
                renumbered.add(earlier)
                message = f"{target.label} is also in {earlier.page.source.name}"
                yield target.line, f"{message}\nRenumber one page's title."

    def _fault(self, reference: Reference, document: Document) -> str:
        name, word = reference.id, reference.word
        if name not in self._all:
            near = get_close_matches(name, self._all, 1, 0.8)
            hint = f"\nDid you mean {near[0]}?" if near else ""
            if name[:1] == "@":
                return f"{name} is in no bibliography on the site{hint}"
            return rf"\ref{{{name}}} names no statement, equation or lecture on the site{hint}"
        is_withheld = name not in self._published and name not in self._absent
        if is_withheld and reference not in document.withheld_references:
            return (
                rf"\ref{{{name}}} leads into a withheld solution" "\nMove what it names out of it."
            )
        target = self._all[name][1]
        if word[:1].isupper() and naming.kind_of(word) != target.kind:
            return rf"`{word}` stands before \ref{{{name}}}, which is {target.label}"
        return ""


def named_in(prose: str) -> Iterator[str]:
    """The ids that it refers to or cites, for a text that has no tree yet."""
    for span in spans.find(prose):
        if span.kind == "ref":
            yield span.content
        elif span.kind == "cite":
            yield from spans.CITED_KEY.findall(span.content)
        elif span.kind in {"inline", "display"}:
            commands = spans.COMMAND.finditer(span.content)
            yield from (each["argument"] for each in commands if each["command"].endswith("ref"))


def named_by_deck(lecture: Page) -> list[str]:
    path = decks.path_of(lecture)
    return _named_by(path, stamp(path)) if path.is_file() else []


# Under `mkdocs serve`, most decks are the same as before.
@lru_cache(maxsize=256)
def _named_by(deck: Path, _stamp: object) -> list[str]:
    return list(named_in(Source.read(deck).prose))


def address_of(document: Document, target: Target) -> str:
    url = document.page.url
    return f"{url}#{quote(target.anchor, safe=':')}" if target.anchor else url


def _text(target: Target, word: str) -> str:
    if word == "(":
        return f"({target.number})"
    # A plural is outside the reference, and any other word inside it.
    said = "" if naming.is_plural(word) else word and f"{word}\xa0"
    is_named = naming.kind_of(word) == target.kind if word else target.kind == "equation"
    return said + (target.number if is_named else target.label)


def _is_in_chapter(target: Target) -> bool:
    return target.kind == "lecture" or (target.kind in COUNTERS and "." in target.label)
