"""A homework or an exam: what it asks, in which order, and with whose numbers."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from hashlib import sha256
from itertools import count, product
from pathlib import Path
from typing import Any

from pacnotes.engine.course.course import Course
from pacnotes.engine.course.references import Index
from pacnotes.engine.course.students import Student
from pacnotes.engine.document.draft import Draft
from pacnotes.engine.document.nodes import Answer, Nodes, Reference, Statement, find, text_of
from pacnotes.engine.document.page import Document, Page
from pacnotes.engine.document.variants import Extract, Numbers
from pacnotes.engine.document.varying import Input
from pacnotes.engine.problems import PageError
from pacnotes.engine.run.runner import Runner


@dataclass(frozen=True)
class Request:
    """One exercise or question of a page or, with no `id`, all of the page."""

    path: Path
    id: str = ""
    points: Decimal | None = None
    is_private: bool = False


@dataclass(frozen=True)
class Version:
    """A sheet with one set of numbers. `asked` is numbered, and each has its document."""

    parts: list[tuple[Request, Document]]
    asked: list[tuple[Statement, Document]]
    numbers: Numbers

    @property
    def title(self) -> str:
        """That of the first file that is taken whole, if it has one."""
        headings = [it.heading for request, it in self.parts if it.heading and not request.id]
        return text_of(headings[:1]).strip()

    @property
    def unstated(self) -> list[str]:
        """The ids that it refers to, and that neither it nor the course has."""
        references = (each for _, document in self.parts for each in document.all(Reference))
        return sorted({it.id for it in references if it.address is None and not it.is_optional})


class Assessment:
    """`draft` reads a page, and `asked_in` gives what paper sets among some nodes."""

    def __init__(
        self,
        course: Course,
        requests: list[Request],
        draft: Callable[[Page], Draft],
        runner: Runner,
        asked_in: Callable[[Nodes], list[Statement]],
    ) -> None:
        self._course, self._requests = course, requests
        self._runner, self._asked_in = runner, asked_in
        paths = {each.path for each in requests}
        self._private = {each.path for each in requests if each.is_private}
        # A sheet is not published, so it may take from a lecture that the course omits.
        self._extracts = {
            each.page.path: Extract(each, self._wanted(each), draft, runner.record)
            for each in course.everything
            if each.page.path in paths
        }

    def _wanted(self, document: Document) -> Nodes:
        ids = {each.id for each in self._requests if each.path == document.page.path}
        if "" in ids:
            return document.children
        asked = [each for each in self._asked_in(document.children) if each.id in ids]
        held = find(asked, Answer)
        return [*asked, *(it for it in document.all(Answer) if it.id in ids and it not in held)]

    def numbers_of(self, student: Student, seed: list[str]) -> Numbers:
        """They depend on no other student, and are never those whose solution the site shows."""
        sheet = sorted(each.id or each.path.name for each in self._requests)
        numbers: Numbers = {}
        for path, extract in self._extracts.items():
            for exercise in dict.fromkeys(each.exercise for each in extract.inputs):
                own = [each for each in extract.inputs if each.exercise == exercise]
                on_site = {} if path in self._private else {each: each.default for each in own}
                draws = _draws(own, [*seed, *sheet, exercise, student.identity])
                numbers |= next(each for each in draws if each != on_site)
        return numbers

    def start(self, sets: Iterable[Numbers]) -> None:
        """Run the code for all these versions side by side."""
        for numbers, extract in product(sets, self._extracts.values()):
            if extract.inputs:
                self._runner.start(extract.job(numbers))

    def version(self, numbers: Numbers) -> Version:
        """With no numbers, it has the site's. If a check fails, it raises `PageError`."""
        documents = {
            path: extract.variant(numbers) if numbers else extract.copy()
            for path, extract in self._extracts.items()
        }
        parts = [(each, documents[each.path]) for each in self._requests]
        asked = [
            (each, document)
            for request, document in parts
            for each in self._asked_in(document.children)
            if request.id in {"", each.id}
        ]
        for number, (statement, document) in enumerate(asked, 1):
            statement.label = f"{statement.kind.capitalize()}\xa0{number}"
            document.changed()
        self._link(list(documents.values()))
        if problems := [each for it in documents.values() for each in it.problems]:
            raise PageError(problems)
        return Version(parts, asked, numbers)

    def _link(self, documents: list[Document]) -> None:
        """What is on the sheet goes by its number there, and all else by the course's."""
        sheet = Index(documents)
        for document in documents:
            self._course.link(document)
            for reference in document.all(Reference):
                home = self._course.index.find(reference.id)
                if sheet.find(reference.id):
                    sheet.resolve(reference, document)
                elif home and home[0].page.path in self._private:
                    message = rf"\ref{{{reference.id}}} is private, and is not on this sheet"
                    document.refuse(reference.line, f"{message}\nAdd it, or take the whole file.")


def _draws(inputs: list[Input], seed: list[Any]) -> Iterator[Numbers]:
    """By a hash, which unlike a library's generator will be the same next year."""
    for attempt in count():
        digests = (sha256(json.dumps([*seed, attempt, it.names]).encode()) for it in inputs)
        yield {
            each: each.values[int(digest.hexdigest(), 16) % len(each.values)]
            for each, digest in zip(inputs, digests, strict=True)
        }


def named(numbers: Numbers, exercise: str) -> dict[str, Any]:
    """Those of one exercise, by their names in its code."""
    own = (each.named(value) for each, value in numbers.items() if each.exercise == exercise)
    return {name: value for each in own for name, value in each.items()}
