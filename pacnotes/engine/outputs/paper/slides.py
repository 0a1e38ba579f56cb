"""A lecture's deck: the few lines of its `.slides` file, and what they take from the lecture."""

from collections.abc import Callable

from pacnotes.engine.document import nodes as n
from pacnotes.engine.outputs.paper import pictures
from pacnotes.engine.outputs.paper.chapters import Chapter
from pacnotes.engine.outputs.paper.documents import Manuscript
from pacnotes.engine.outputs.paper.markup import Setter, opened
from pacnotes.engine.outputs.paper.syntax import array, call, content, string
from pacnotes.engine.problems import Problem

# Gives what an id names, with its page, if it can be shown.
Finder = Callable[[str], tuple[Chapter, n.Node] | None]
_OVERFULL = "this slide is overfull\nCut it, or make it two."


def deck(
    course: str, lecture: Chapter, slides: Chapter, find: Finder, problems: list[Problem]
) -> Manuscript:
    writer = _Writer(slides, find)
    writer.own.problems += problems
    groups: list[n.Nodes] = [[]]
    for node in slides.body:
        groups += [[]] * (n.tag_of(node) == "h2")
        groups[-1].append(node)
    heading = content(writer.setter(lecture).inside(lecture.heading))
    question, fault = (
        content(writer.own.inside(groups[0])),
        writer.own.fault(n.Node(line=1), _OVERFULL),
    )
    cover = call("cover", string(course), string(lecture.number), heading, question, fault)
    title = string(lecture.title)
    body = [writer.slide(title, number, group) for number, group in enumerate(groups[1:], 1)]
    return Manuscript("slides", call("deck.with", title), "\n".join([cover, *body]), writer.setters)


class _Writer:
    def __init__(self, slides: Chapter, find: Finder) -> None:
        self.setters: list[Setter] = []
        self._find, self.own = find, self.setter(slides)
        self._sections: dict[n.Node, n.Node] = {
            each.heading: each for each in slides.document.all(n.Section)
        }

    def setter(self, chapter: Chapter) -> Setter:
        self.setters.append(Setter(chapter))
        return self.setters[-1]

    def slide(self, lecture: str, number: int, nodes: n.Nodes) -> str:
        section = self._sections.get(nodes[0], nodes[0])
        title = content(self.own.inside(nodes[0].children))
        steps, drawn, credit, explorer = [""], [], "none", "none"
        for node, markup in self.own.pieces(nodes[1:], under=nodes[0]):
            setter, named = self._named(node, section)
            if n.tag_of(node) == "hr":
                steps.append("")
            elif isinstance(named, n.Exhibit):
                parts = opened(named)
                if panels := [each for each in parts if isinstance(each, n.Drawing)]:
                    drawn += pictures.drawn([*panels])
                    credit, explorer = string(named.label), pictures.explorer(named, setter.chapter)
                rest = [each for each in parts if each not in panels]
                steps[-1] += f"\n\n{setter.inside(rest)}\n\n"
            else:
                steps[-1] += setter.set(named) if named else markup
        shown = array([content(step.strip("\n")) for step in steps])
        fault, footer = self.own.fault(section, _OVERFULL), (lecture, str(number))
        return call(
            "slide", *footer, title, shown, array(drawn), fault, credit=credit, explorer=explorer
        )

    def _named(self, node: n.Node, slide: n.Node) -> tuple[Setter, n.Node | None]:
        """A reference that has a paragraph to itself gives way to what it names."""
        match n.visible(node.children) if n.tag_of(node) == "p" else []:
            case [n.Reference(address=str(address)) as reference] if "#" in address:
                if found := self._find(reference.id):
                    return self.setter(found[0]), found[1]
                message = (
                    f"this slide cannot show {reference.text}, which is on no page of the book"
                )
                self.own.problems.append(self.own.problem(slide, message))
        return self.own, None
