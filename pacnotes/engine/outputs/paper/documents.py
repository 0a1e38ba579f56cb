"""The book, a lecture's notes, an exercise sheet and its key, each as Typst's source."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any
from urllib.parse import unquote

from pacnotes.engine.outputs.paper.leaf import Leaf, text_of
from pacnotes.engine.outputs.paper.markup import Setter
from pacnotes.engine.outputs.paper.syntax import boolean, call, content, string, words

Exercise = tuple[Leaf, Any]
_ANSWERS = "Answers to the quick questions"


@dataclass(frozen=True)
class Course:
    name: str
    description: str
    notice: str
    site_url: str


@dataclass(frozen=True)
class Manuscript:
    """`style` is a call of one of the `theme`'s templates, less its body."""

    theme: str
    style: str
    body: str
    # The pages that it is made from.
    leaves: list[Leaf]
    # Whether it must hold all that its references name on those pages.
    is_whole: bool = False


class Editor:
    """Each page is converted once, for all the documents that hold it."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self._text = cache(lambda leaf: Setter(leaf).inside(leaf.root))

    def book(self, leaves: list[Leaf]) -> Manuscript:
        chapters = [opening("chapter", leaf) + self._text(leaf) for leaf in leaves]
        exercises = [(leaf, each) for leaf in leaves for each in leaf.exercises]
        questions = [(leaf, each) for leaf in leaves for each in leaf.questions]
        at_the_back = [
            call("chapter", '""', content(words(title))) + answers
            for kind, title, asked in [
                ("hint", "Hints", exercises),
                ("solution", "Solutions", exercises),
                ("answer", _ANSWERS, questions),
            ]
            if (answers := _answers(kind, asked, by_lecture=True))
        ]
        numbered = [
            n for n, leaf in enumerate(leaves, 1) if leaf.number or leaf.answers or leaf.exercises
        ]
        chapters[(last := max(numbered, default=0)) : last] = at_the_back
        course = self._course
        about = map(string, [course.name, course.description, course.notice, course.site_url])
        return Manuscript(
            "book", call("book.with", *about), "\n\n".join(chapters), leaves, is_whole=True
        )

    def notes(self, leaf: Leaf) -> Manuscript:
        body = opening("lecture", leaf) + self._text(leaf)
        if answers := _answers("answer", [(leaf, each) for each in leaf.questions]):
            body += call("section", "2", content(words(_ANSWERS))) + answers
        return self._handout(title_of(leaf), body, [leaf])

    def exercises(self, leaf: Leaf) -> Manuscript:
        title = f"Exercises: {title_of(leaf).removeprefix(f'{leaf.number}. ')}"
        return self.sheet(title, [(leaf, each) for each in leaf.exercises], number=leaf.number)

    def sheet(
        self, title: str, exercises: list[Exercise], *, hints: bool = True, number: str = ""
    ) -> Manuscript:
        body = "".join(Setter(leaf).set(each) for leaf, each in exercises)
        if hints and (at_the_end := _answers("hint", exercises)):
            body += call("hints", content(at_the_end))
        return self._handout(
            title,
            call("lecture", string(number), content(words(title))) + body,
            [leaf for leaf, _ in exercises],
        )

    def key(self, title: str, exercises: list[Exercise]) -> Manuscript:
        title = f"{title}: solutions"
        body = "".join(
            Setter(leaf).set(each) + _answers("solution", [(leaf, each)], label="Solution")
            for leaf, each in exercises
        )
        return self._handout(
            title,
            call("lecture", '""', content(words(title))) + body,
            [leaf for leaf, _ in exercises],
        )

    def _handout(self, title: str, body: str, leaves: list[Leaf]) -> Manuscript:
        return Manuscript(
            "book", call("handout.with", string(self._course.name), string(title)), body, leaves
        )


def title_of(leaf: Leaf) -> str:
    title = leaf.source.name if leaf.heading is None else text_of(leaf.heading)
    return f"{leaf.number}. {title}" if leaf.number else title


def heading_of(leaf: Leaf) -> str:
    return words(title_of(leaf)) if leaf.heading is None else Setter(leaf).inside(leaf.heading)


def opening(style: str, leaf: Leaf) -> str:
    mark = call("mark", string(unquote(leaf.url)))
    return f"{call(style, string(leaf.number), content(heading_of(leaf)), mark=content(mark))}\n\n"


def _answers(
    kind: str, exercises: Iterable[Exercise], *, by_lecture: bool = False, label: str = ""
) -> str:
    parts, last = [], None
    for leaf, exercise in exercises:
        answer = leaf.answers.get(f"{kind}-{exercise.get('id')}")
        # One that is withheld has only a line that says so.
        if answer is None or answer.tag != "details":
            continue
        if by_lecture and leaf is not last:
            parts.append(call("answers-to", content(words(title_of(leaf)))))
        last = leaf
        name = content(words(label or exercise.get("data-label")))
        back = call("go", string(leaf.key(exercise.get("id"))), name)
        mark = call("mark", string(leaf.key(answer.get("id"))))
        is_short = kind == "answer" or (
            kind == "hint" and [each.tag for each in answer[1:]] == ["p"]
        )
        if is_short:
            body = words(" ").join(map(Setter(leaf).inside, answer[1:]))
        else:
            body = Setter(leaf).all(answer[1:]).strip("\n")
        runs_in = boolean(is_short)
        parts.append(call("answer", content(mark + back), content(body), runs_in=runs_in))
    return "".join(f"\n\n{part}\n\n" for part in parts)
