"""A lecture's deck: the few lines of its `.slides` file, and what they take from the lecture."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from pacnotes.engine.outputs.paper.documents import Course, Manuscript, heading_of, title_of
from pacnotes.engine.outputs.paper.leaf import Leaf, classes, text_of
from pacnotes.engine.outputs.paper.markup import Setter
from pacnotes.engine.outputs.paper.syntax import array, call, content, string

# Gives the page and the element that a reference's address leads to, if it can be shown.
Finder = Callable[[str], tuple[Leaf, Any] | None]


def deck(course: Course, lecture: Leaf, slides: Leaf, find: Finder) -> Manuscript:
    groups: list[list[Any]] = [[]]
    for element in slides.root:
        groups += [[]] * (element.tag == "h2")
        groups[-1].append(element)
    question = content(Setter(slides).all(groups[0]))
    about = string(course.name), string(lecture.number), content(heading_of(lecture))
    cover = call("cover", *about, question, _overfull(slides, 1))
    title, lines = string(title_of(lecture)), slides.source.matches(r"^## ") or [1]
    body = [
        _slide((title, str(number)), group, slides, find, lines[min(number, len(lines)) - 1])
        for number, group in enumerate(groups[1:], 1)
    ]
    style = call("deck.with", title)
    return Manuscript("slides", style, "\n".join([cover, *body]), [slides, lecture])


def _slide(
    footer: tuple[str, str], elements: list[Any], slides: Leaf, find: Finder, line: int
) -> str:
    steps, pictures, credit, explorer = [""], [], "none", "none"
    for leaf, element in _reused(elements[1:], slides, find, line):
        setter = Setter(leaf)
        if element.tag == "hr":
            steps.append("")
        elif element.tag == "figure" and (drawn := setter.pictures(element)):
            pictures += drawn
            credit, explorer = string(element.get("data-label", "")), setter.explorer(element)
        elif element.tag == "figure":
            steps[-1] += f"\n\n{setter.panels(element)}\n\n"
        else:
            steps[-1] += setter.set(element)
    title = content(Setter(slides).inside(elements[0]))
    shown = array([content(step.strip("\n")) for step in steps])
    fault = _overfull(slides, line)
    return call(
        "slide", *footer, title, shown, array(pictures), fault, credit=credit, explorer=explorer
    )


def _reused(
    elements: list[Any], slides: Leaf, find: Finder, line: int
) -> Iterator[tuple[Leaf, Any]]:
    """A reference that has a paragraph to itself gives way to what it names."""
    for element in elements:
        link = element[0] if element.tag == "p" and len(element) == 1 else None
        if link is None or "reference" not in classes(link) or text_of(link) != text_of(element):
            yield slides, element
        elif found := find(link.get("href")):
            yield found
        else:
            message = f"this slide cannot show {text_of(link)}, which is on no page of the book"
            slides.problems.append(slides.source.problem(line, message))


def _overfull(slides: Leaf, line: int) -> str:
    message = "this slide is overfull\nCut it, or make it two."
    return string(json.dumps([slides.source.name, line, message]))
