"""The book and a lecture's notes, each as Typst's source."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import count, groupby

from pacnotes.engine.course.about import About
from pacnotes.engine.document.nodes import Node, Statement, tag_of
from pacnotes.engine.outputs.paper.chapters import Chapter
from pacnotes.engine.outputs.paper.index import index
from pacnotes.engine.outputs.paper.markup import Setter
from pacnotes.engine.outputs.paper.showing import blocks
from pacnotes.engine.outputs.paper.syntax import array, boolean, call, content, prose, string, words

Asked = list[tuple[Setter, Statement]]
_ANSWERS = "Answers to the quick questions"


@dataclass(frozen=True)
class Manuscript:
    """`style` is a call of one of the `theme`'s templates, less its body."""

    theme: str
    style: str
    body: str
    # Those that made the body.
    setters: list[Setter]
    # Whether it must hold all that its references name on its pages.
    is_whole: bool = False


class Editor:
    """Each page is converted once, for all the documents that hold it."""

    def __init__(self, about: About) -> None:
        self._about, self._converted = about, cache(_converted)

    def book(self, chapters: list[Chapter]) -> Manuscript:
        """What comes before the first lecture is front matter, and the answers follow the last."""
        converted, setters = [*map(self._converted, chapters)], [*map(Setter, chapters)]
        texts = {it: f"#chapter{text}" for it, (_, text) in zip(chapters, converted, strict=True)}
        taught = [n for n, it in enumerate(chapters) if it.number or it.answers or it.exercises]
        start, end = (taught[0], taught[-1] + 1) if taught else (0, len(chapters))
        main = [*_in_parts(chapters[start:end], texts)]
        back = [*_all_answers(setters), *map(texts.get, chapters[end:]), index(chapters[start:end])]
        body = [*map(texts.get, chapters[:start]), "#show: main-matter", *main]
        body += ["#end-of-main-matter", *back]
        # How many parts, chapters and sections the contents will list.
        entries = (
            sum(each.startswith("#part") for each in main),
            end + sum(map(bool, back)),
            sum(tag_of(each) == "h2" for chapter in chapters for each in chapter.body),
        )
        about = self._about
        title = string(about.title or chapters[0].name)
        built = about.built and f"datetime({about.built:year: %Y, month: %m, day: %d})"
        style = call("book.with", title, built or "none", str(entries))
        setters += (setter for setter, _ in converted)
        return Manuscript("volume", style, "\n\n".join(filter(None, body)), setters, True)

    def notes(self, chapter: Chapter) -> Manuscript:
        (first, text), setter = self._converted(chapter), Setter(chapter)
        if answers := answers_to("answer", [(setter, each) for each in chapter.questions]):
            text += "\n\n" + call("section", "2", content(words(_ANSWERS))) + answers
        return handout(self._about, chapter.title, f"#lecture{text}", [first, setter])


def _in_parts(chapters: list[Chapter], texts: dict[Chapter, str]) -> Iterator[str]:
    """Each section of the navigation that holds lectures is a part, if there are several."""
    runs = [(title, [*run]) for title, run in groupby(chapters, _part_of)]
    has_parts, numbers = sum(bool(title) for title, _ in runs) > 1, count(1)
    for title, run in runs:
        text = "\n\n".join(texts[each] for each in run)
        if title and has_parts:
            listed = array([array([string(it.title), string(it.address)]) for it in run])
            text = call("part", str(next(numbers)), string(title), listed, content(text))
        yield text


def _part_of(chapter: Chapter) -> str:
    page = chapter.document.page
    return page.part if page.lecture else ""


def _all_answers(setters: list[Setter]) -> list[str]:
    exercises = [(setter, each) for setter in setters for each in setter.chapter.exercises]
    questions = [(setter, each) for setter in setters for each in setter.chapter.questions]
    return [
        call("chapter", '""', content(words(title))) + answers
        for kind, title, asked in [
            ("hint", "Hints", exercises),
            ("solution", "Solutions", exercises),
            ("answer", _ANSWERS, questions),
        ]
        if (answers := answers_to(kind, asked, by_lecture=True))
    ]


def handout(about: About, title: str, body: str, setters: list[Setter]) -> Manuscript:
    style = call("handout.with", string(about.title), string(title))
    return Manuscript("book", style, body, setters)


def _converted(chapter: Chapter) -> tuple[Setter, str]:
    """Its text starts with the arguments for whichever function is to set its title."""
    setter = Setter(chapter, "body")
    setter.refuse_unmarked_notes()
    setter.refuse_colours(chapter.document.heading or Node())
    setter.places.append(chapter.address)
    title, mark = setter.title(), call("mark", string(chapter.address))
    opening = f"({string(chapter.number)}, {title}, mark: {content(mark)})"
    pieces = setter.pieces(chapter.body)
    body = "".join("#place.flush()" * chapter.stops_figures(node) + text for node, text in pieces)
    return setter, f"{opening}\n\n{body}"


def answers_to(kind: str, asked: Asked, *, by_lecture: bool = False, label: str = "") -> str:
    parts, last = [], None
    for setter, exercise in asked:
        chapter, anchor = setter.chapter, f"{kind}-{exercise.id}"
        if anchor not in chapter.answers:
            continue
        if by_lecture and chapter is not last:
            parts.append(call("answers-to", content(words(chapter.title))))
        last, answer = chapter, blocks(chapter.answers[anchor])
        back = call("go", string(chapter.key(exercise.id)), content(prose(label or exercise.label)))
        is_short = kind == "answer" or (kind == "hint" and [*map(tag_of, answer)] == ["p"])
        body = words(" ").join(map(setter.marked, answer)) if is_short else setter.inside(answer)
        name = content(setter.mark(anchor) + back)
        parts.append(call("answer", name, content(body), runs_in=boolean(is_short)))
    return "".join(f"\n\n{part}\n\n" for part in parts)
