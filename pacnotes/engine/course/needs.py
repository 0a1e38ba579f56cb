"""What each lecture rests on, and so the shortest way to it.

A statement or a proof rests on what it refers to, and on the definitions of the terms that it uses.
A reference from anywhere else is only a mention. A definition can be looked up by itself. A result
cannot, so its lecture is read from the top as far as that, and all that this rests on is needed.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from pacnotes.engine.course import terms
from pacnotes.engine.course.outline import Claim, Passage, minutes, outline
from pacnotes.engine.course.references import Index, address_of
from pacnotes.engine.document.kinds import RESULTS
from pacnotes.engine.document.nodes import Proof, Reference, Statement, find, text_of
from pacnotes.engine.document.page import Document, Target, lecture_id
from pacnotes.engine.problems import Problem

_READ_UP_TO = {*RESULTS, "equation", "lecture"}
_GROUNDS = {*RESULTS, "equation", "definition", "algorithm"}


@dataclass(frozen=True)
class Link:
    label: str
    # From the top of the site.
    address: str
    title: str = ""


@dataclass(frozen=True)
class Stop:
    """A page on the way. Only a lecture has a `number`."""

    page: Link
    number: str
    # What is taken from it, in the order of the page.
    wanted: tuple[Link, ...] = ()
    # It is 0 if those are only looked up.
    minutes: int = 0
    # Where the reading may end, if that is before the lecture does.
    last: Link | None = None


@dataclass(frozen=True)
class Way:
    """Plain data, so that it can be compared with what it was before an edit."""

    before: tuple[Stop, ...]
    destination: Stop
    # For all of it, with what is looked up.
    minutes: int
    exercises: int
    # Of the lectures off the way: earlier ones that its text mentions, and any that exercises use.
    mentioned: tuple[Link, ...]
    practised: tuple[Link, ...]


def out_of_order(lecture: Document, index: Index) -> Iterator[Problem]:
    """Each place where a proof rests on what a later lecture states."""
    for proof in lecture.all(Proof) if lecture.page.lecture else ():
        for reference in find([proof], Reference):
            home, target = index.defined(reference.id) or (lecture, None)
            if target and target.kind in _GROUNDS and _is_before(lecture, home):
                message = f"this proof rests on {target.label}, which comes in a later lecture"
                yield lecture.page.source.problem(reference.line, message)


@dataclass
class _Share:
    """The part of a page that is needed."""

    document: Document
    targets: set[Target] = field(default_factory=set)
    # Those that another page asks for.
    exported: set[Target] = field(default_factory=set)

    @property
    def is_read(self) -> bool:
        """Any page but a lecture is there to be dipped into."""
        kinds = {each.kind for each in self.targets}
        return bool(self.document.page.lecture and kinds & _READ_UP_TO)

    def end_of(self, target: Target) -> int:
        """A reference to the lecture itself asks for all of it."""
        whole = outline(self.document)
        return whole.ends.get(target.id, whole.length)

    def claims(self) -> list[Claim]:
        claims = outline(self.document).claims
        if self.is_read:
            end = self.length()
            return [each for each in claims if each.start < end]
        names = {each.id for each in self.targets}
        return [each for each in claims if each.id in names]

    def length(self) -> int:
        if self.is_read:
            return max(map(self.end_of, self.targets))
        return sum(each.end - each.start for each in self.claims())

    def stop(self) -> Stop:
        document = self.document
        number = document.chapter if document.page.lecture else ""
        if not self.is_read:
            return Stop(_page_link(document), number, self._links(self.targets))
        is_whole = self.length() == outline(document).length
        last = None if is_whole else self._links(self.targets)[-1]
        wanted = self._links(self.exported)
        return Stop(_page_link(document), number, wanted, minutes(self.length()), last)

    def _links(self, targets: set[Target]) -> tuple[Link, ...]:
        titles = {each.id: each.title for each in self.document.all(Statement) if each.label}
        return tuple(
            Link(each.label, address_of(self.document, each), text_of(titles.get(each.id, [])))
            for each in sorted(targets, key=lambda each: (self.end_of(each), each.id))
            if each.kind != "lecture"
        )


class Ways(Mapping[str, Way]):
    """By the address of each lecture, in reading order. An edit waits only for its own page's."""

    def __init__(self, documents: list[Document], index: Index) -> None:
        lectures = [
            it for it in documents if it.page.lecture and index.find(lecture_id(it.page.path))
        ]
        self._lectures, self._index = {each.page.url: each for each in lectures}, index
        # An appendix comes before the lectures that use it.
        self._order = [each for each in documents if each not in lectures] + lectures
        self._definitions = terms.definitions_used(lectures)
        self._found: dict[str, Way] = {}

    def __getitem__(self, url: str) -> Way:
        if url not in self._found:
            self._found[url] = self._way_to(self._lectures[url])
        return self._found[url]

    def __iter__(self) -> Iterator[str]:
        return iter(self._lectures)

    def __len__(self) -> int:
        return len(self._lectures)

    def _way_to(self, lecture: Document) -> Way:
        own, shares = outline(lecture), self._shares(lecture)
        before = tuple(shares[each].stop() for each in self._order if each in shares)
        destination = Stop(_page_link(lecture), lecture.chapter, minutes=minutes(own.length))
        looked_up = sum(each.length() for each in shares.values() if not each.is_read)
        read = sum(each.minutes for each in [*before, destination])
        off_the_way = [it for it in self._lectures.values() if it not in {lecture, *shares}]
        earlier = [each for each in off_the_way if _is_before(each, lecture)]
        return Way(
            before,
            destination,
            minutes=read + (minutes(looked_up) if looked_up else 0),
            exercises=own.exercises,
            mentioned=self._named_in(own.prose, earlier),
            practised=self._named_in(own.practice, off_the_way),
        )

    def _shares(self, lecture: Document) -> dict[Document, _Share]:
        shares: dict[Document, _Share] = {}
        left = [(lecture, claim) for claim in outline(lecture).claims]
        seen: set[Claim] = set()
        while left:
            document, claim = left.pop()
            for home, target in self._grounds(claim, document):
                if home is lecture:
                    continue
                share = shares.setdefault(home, _Share(home))
                if home is not document:
                    share.exported.add(target)
                if target not in share.targets:
                    share.targets.add(target)
                    new = [each for each in share.claims() if each not in seen]
                    seen.update(new)
                    left += [(home, each) for each in new]
        return shares

    def _grounds(self, claim: Claim, document: Document) -> Iterator[tuple[Document, Target]]:
        for name in claim.references + self._definitions.get(claim, []):
            if found := self._index.find(name):
                home, target = found
                # "A later lecture does better" is no step of a proof, and nor is a citation.
                is_ahead = target.kind == "lecture" and not _is_before(home, document)
                if not is_ahead and target not in home.sources:
                    yield found

    def _named_in(self, passage: Passage, among: list[Document]) -> tuple[Link, ...]:
        homes = {found[0] for name in passage.references if (found := self._index.find(name))}
        return tuple(Link(each.chapter, each.page.url) for each in among if each in homes)


def _page_link(document: Document) -> Link:
    return Link(document.title, document.page.url)


def _is_before(one: Document, other: Document) -> bool:
    return (one.page.lecture or 0) < (other.page.lecture or 0)
