"""Quick questions: a list of choices, each of which opens to give its reply."""

import re
from collections.abc import Iterator
from itertools import groupby, takewhile
from string import ascii_lowercase
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.blockprocessors import BlockProcessor

from pacnotes.engine.document import inlines, statements
from pacnotes.engine.document.draft import Draft
from pacnotes.engine.document.statements import Statement

CHOICE = re.compile(r" {0,3}[-*+] +\[(?P<tick>[ xX]?)\] +(?P<text>.*)")
_REPLY = re.compile(r"\s*>.*")
_VERDICTS = {True: "Right.", False: "Not quite."}
_TICK = re.compile(r"\[(?P<tick>[ xX]?)\] +")
_FORM = "\nEnd it with a list such as `- [x] A choice.`, each with its `> Reply.` on the next line."


def _is_ticked(choice: re.Match[str]) -> bool:
    return bool(choice["tick"].strip())


def _letter(index: int) -> str:
    return f"({ascii_lowercase[index % len(ascii_lowercase)]})"


def as_folds(lines: list[str]) -> Iterator[tuple[str, str]]:
    """Each choice and its reply in Markdown, from the lines of the list."""
    starts = [(n, choice) for n, line in enumerate(lines) if (choice := CHOICE.fullmatch(line))]
    for index, (start, choice) in enumerate(starts):
        rest = "\n".join(takewhile(lambda line: not CHOICE.fullmatch(line), lines[start + 1 :]))
        more, *reply = re.split(r"(?m)^ *> ?", rest)
        text = " ".join([_letter(index), choice["text"], *more.split()])
        yield text, f"**{_VERDICTS[_is_ticked(choice)]}** {''.join(reply).strip()}"


class Spacing(BlockProcessor):
    """Gives choices and replies the blank lines and the indent that Markdown needs."""

    def __init__(self, md: Markdown, found: list[Statement]) -> None:
        super().__init__(md.parser)
        self._found = found

    def test(self, parent: Element, block: str) -> bool:
        is_question = any(
            each.kind == "question" and each.element is parent for each in self._found
        )
        return is_question and _spaced(block) != [block]

    def run(self, parent: Element, blocks: list[str]) -> None:
        blocks[:1] = _spaced(blocks[0])


def _spaced(block: str) -> list[str]:
    parts: list[list[str]] = [[]]
    for line in block.split("\n"):
        opening = parts[-1][0] if parts[-1] else ""
        if CHOICE.fullmatch(line):
            parts.append([line])
        elif _REPLY.fullmatch(line) and (CHOICE.fullmatch(opening) or line.startswith(" ")):
            parts += [] if _REPLY.fullmatch(opening) else [[]]
            parts[-1].append(f"    {line.lstrip()}")
        else:
            parts[-1].append(line)
    return ["\n".join(part) for part in parts if part]


def lay_out(found: list[Statement], root: Element, draft: Draft) -> None:
    keys = {}
    for question in (each for each in found if each.kind == "question" and len(each.element)):
        if problem := _problem(question.element, draft):
            draft.refuse(question.line, f"{question} {problem}")
        else:
            keys[question.element] = f"{question.label}\xa0{_fold(question.element[-1])}"
    if keys:
        _add_keys(root, keys)


def _problem(question: Element, draft: Draft) -> str | None:
    choices = question[-1]
    if choices.tag != "ul" or len(choices) < 2 or not all(map(_tick, choices)):
        return f"needs two or more choices{_FORM}"
    for index, choice in enumerate(choices):
        is_answered = [each.tag for each in choice] == ["p", "blockquote"] and len(choice[1])
        if not is_answered or any(each.tag != "p" for each in choice[1]):
            return f"needs a line of text and then a reply, in choice {_letter(index)}{_FORM}"
        if _has_link(choice[0].text or "", draft):
            return f"has a link in choice {_letter(index)}, which is a button\nPut it in the reply."
    right = sum(_is_ticked(tick) for choice in choices if (tick := _tick(choice)))
    return None if right == 1 else f"needs exactly one choice marked `[x]`, and has {right}"


def _has_link(text: str, draft: Draft) -> bool:
    kinds = {each.span.kind for each in inlines.among(text, draft)}
    return bool(kinds & {"ref", "cite"} or re.search(r"\]\(|\[\^|<a |<http", text))


def _tick(choice: Element) -> re.Match[str] | None:
    return _TICK.match(choice.findtext("p") or choice.text or "")


def _fold(choices: Element) -> str:
    """Returns the letter of the right one."""
    # An excerpt in a search would show a wrong choice as if it were a fact.
    choices.tag, choices.attrib = "ol", {"class": "choices", "data-search-exclude": ""}
    letters = {}
    for index, choice in enumerate(choices):
        (text, reply), tick = choice, _tick(choice)
        assert tick is not None
        is_right = _is_ticked(tick)
        letters[is_right] = _letter(index)
        text.tag, text.text = "summary", tick.string[tick.end() :]
        statements.lead_with(reply, _VERDICTS[is_right])
        choice.clear()
        fold = SubElement(choice, "details", {"class": "right" if is_right else "wrong"})
        fold.extend([text, *reply])
    return letters[True]


def _add_keys(root: Element, keys: dict[Element, str]) -> None:
    """A printed page cannot answer back, so a line of answers follows each run of questions."""
    for parent in list(root.iter()):
        for is_question, run in groupby(list(parent), key=keys.__contains__):
            if is_question:
                questions = list(run)
                line = Element("p", {"class": "answer-key", "data-search-exclude": ""})
                line.text = f"Answers: {', '.join(keys[each] for each in questions)}."
                parent.insert(list(parent).index(questions[-1]) + 1, line)
