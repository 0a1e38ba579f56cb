"""A lecture's deck: the few lines of its `.slides` file, and what they take from the lecture."""

from collections.abc import Callable
from dataclasses import replace

from pacnotes.engine.document import decks
from pacnotes.engine.document import nodes as n
from pacnotes.engine.outputs.paper import mathml, pictures
from pacnotes.engine.outputs.paper.chapters import Chapter
from pacnotes.engine.outputs.paper.documents import Manuscript
from pacnotes.engine.outputs.paper.markup import Setter, opened
from pacnotes.engine.outputs.paper.syntax import array, call, content, string
from pacnotes.engine.problems import Problem

# Gives what an id names, with its page, if it can be shown.
Finder = Callable[[str], tuple[Chapter, n.Node] | None]
_OVERFULL = "this slide is overfull\nCut it, or make it two."


def deck(lecture: Chapter, slides: Chapter, find: Finder, problems: list[Problem]) -> Manuscript:
    writer = _Writer(slides, find)
    writer.own.problems += problems
    writer.own.refuse_unmarked_notes()
    groups: list[n.Nodes] = [[]]
    for node in slides.body:
        groups += [[]] * (n.tag_of(node) == "h2")
        groups[-1].append(node)
    title = string(lecture.title)
    body = [writer.cover(lecture, groups[0])]
    body += (writer.slide(title, number, group) for number, group in enumerate(groups[1:], 1))
    return Manuscript("slides", call("deck.with", title), "\n".join(body), writer.setters)


class _Setter(Setter):
    """Typst would count a footnote again at each click, and show it before its mark."""

    def __init__(self, chapter: Chapter, writer: "_Writer") -> None:
        super().__init__(chapter)
        self._writer = writer
        writer.setters.append(self)

    def wider_forms(self, math: mathml.Math) -> tuple[str, ...]:
        return math.rejoined_on_slides

    def footnote(self, note: n.Note) -> str:
        numbers, notes = self._writer.numbers, self._writer.notes
        mark = call("super", string(str(numbers.setdefault(note, len(numbers) + 1))))
        if not any(note in step for step in notes):
            # It goes before any note that it marks itself.
            notes[-1][note] = ""
            notes[-1][note] = mark + self.inside(note.children)
        return mark


class _Writer:
    def __init__(self, slides: Chapter, find: Finder) -> None:
        self.setters: list[Setter] = []
        self.numbers: dict[n.Note, int] = {}
        # The footnotes of each step of the slide in hand.
        self.notes: list[dict[n.Note, str]] = [{}]
        self._meetings = 0
        self._find, self.own = find, _Setter(slides, self)

    def cover(self, lecture: Chapter, nodes: n.Nodes) -> str:
        heading = _Setter(lecture, self).title()
        question = content(self.own.inside(nodes))
        number, fault = string(lecture.number), self.own.fault(n.Node(line=1), _OVERFULL)
        return call("cover", number, heading, question, self._taken_notes(), fault)

    def slide(self, lecture: str, number: int, nodes: n.Nodes) -> str:
        sections = self.own.chapter.document.all(n.Section)
        section = next(each for each in sections if each.heading is nodes[0])
        title = content(self.own.coloured(nodes[0], self.own.inside(nodes[0].children)))
        self._meetings += decks.is_stop(section)
        stop = string(f"End of meeting {self._meetings}") if decks.is_stop(section) else "none"
        steps, drawn, credit, explorer = [""], [], "none", "none"
        body = [each for node in nodes[1:] for each in self._restated(node)]
        for node, markup in self.own.pieces(body, under=nodes[0]):
            setter, named = self._named(node, section)
            if n.tag_of(node) == "hr":
                steps.append("")
                self.notes.append({})
            elif isinstance(named, n.Exhibit):
                parts = opened(named, with_code=named.kind == "table")
                if panels := [each for each in parts if isinstance(each, n.Drawing)]:
                    drawn += pictures.drawn([*panels])
                    credit, explorer = string(named.label), pictures.explorer(named, setter.chapter)
                rest = [each for each in parts if each not in panels]
                steps[-1] += f"\n\n{setter.inside(rest)}\n\n"
            else:
                steps[-1] += setter.set(named) if named else markup
        shown = (
            array([content(step.strip("\n")) for step in steps]),
            self._taken_notes(),
            array(drawn),
        )
        fault, footer = self.own.fault(section, _OVERFULL), (lecture, str(number))
        options = {"credit": credit, "explorer": explorer, "stop": stop}
        return call("slide", *footer, title, *shown, fault, **options)

    def _taken_notes(self) -> str:
        taken, self.notes = self.notes, [{}]
        return array([array([*map(content, step.values())]) for step in taken])

    def _restated(self, node: n.Node) -> n.Nodes:
        """In a list of definitions, a statement's reference makes a box for the words under it."""
        parts = n.visible(node.children) if n.tag_of(node) == "dl" else []
        boxes: n.Nodes = []
        for term, words in zip(parts[::2], parts[1::2], strict=False):
            reference = _lone_reference(term, "dt")
            _, named = (reference and self._find(reference.id)) or (None, None)
            # A figure, a proof or a question has more to it than words.
            if type(named) is n.Statement and n.tag_of(words) == "dd":
                boxes.append(replace(named, children=words.children))
        return boxes if boxes and len(parts) == 2 * len(boxes) else [node]

    def _named(self, node: n.Node, slide: n.Node) -> tuple[Setter, n.Node | None]:
        """A reference that has a paragraph to itself gives way to what it names."""
        if reference := _lone_reference(node, "p"):
            if found := self._find(reference.id):
                return _Setter(found[0], self), found[1]
            message = f"this slide cannot show {reference.text}, which is on no page of the book"
            self.own.problems.append(self.own.problem(slide, message))
        return self.own, None


def _lone_reference(node: n.Node, tag: str) -> n.Reference | None:
    """All that such an element holds, if it leads to something within a page."""
    match n.visible(node.children) if n.tag_of(node) == tag else []:
        case [n.Reference(address=str(address)) as reference] if "#" in address:
            return reference
    return None
