"""Quick questions: a list of choices, each with its reply."""

import re
from string import ascii_lowercase

from pacnotes.engine.document.nodes import (
    Choice,
    Node,
    NoteMark,
    Question,
    Reference,
    Text,
    tag_of,
    visible,
    walk,
)

# These stand for the boxes, which Markdown might take for links or for a list of tasks.
_RIGHT, _WRONG = "\ufdd4", "\ufdd5"
_BOX = re.compile(r"^( {0,3}[-*+] +)\[([ xX]?)\] +", re.MULTILINE)
_CHOICE = re.compile(rf" {{0,3}}[-*+] +[{_RIGHT}{_WRONG}].*")
_REPLY = re.compile(r"\s*>.*")
_FORM = "\nEnd it with a list such as `- [x] A choice.`, each with its `> Reply.` on the next line."


def spaced(block: str) -> list[str]:
    """Gives choices and replies the blank lines and the indent that Markdown needs."""
    parts: list[list[str]] = [[]]
    ticked = _BOX.sub(lambda box: box[1] + (_RIGHT if box[2].strip() else _WRONG), block)
    for line in ticked.split("\n"):
        opening = parts[-1][0] if parts[-1] else ""
        if _CHOICE.fullmatch(line):
            parts.append([line])
        elif _REPLY.fullmatch(line) and (_CHOICE.fullmatch(opening) or line.startswith(" ")):
            if not _REPLY.fullmatch(opening):
                parts.append([])
            parts[-1].append(f"    {line.lstrip()}")
        else:
            parts[-1].append(line)
    return ["\n".join(part) for part in parts if part]


def take_choices(question: Question) -> None:
    """From the list that it ends with. A bad one raises `ValueError`."""
    last = question.children[-1]
    items = visible(last.children) if tag_of(last) == "ul" else []
    if len(items) < 2 or not all(map(_tick, items)):
        raise ValueError(f"needs two or more choices{_FORM}")
    choices = [_choice(item, index) for index, item in enumerate(items)]
    if (right := sum(each.is_right for each in choices)) != 1:
        raise ValueError(f"needs exactly one choice marked `[x]`, and has {right}")
    question.children, question.choices = question.children[:-1], choices


def _tick(item: Node) -> Text | None:
    first = next((each for each in visible(walk([item])) if not each.parts), None)
    return first if isinstance(first, Text) and first.html[0] in {_RIGHT, _WRONG} else None


def _choice(item: Node, index: int) -> Choice:
    letter = f"({ascii_lowercase[index % len(ascii_lowercase)]})"
    parts, tick = visible(item.children), _tick(item)
    reply = visible(parts[-1].children)
    if list(map(tag_of, parts)) != ["p", "blockquote"] or set(map(tag_of, reply)) != {"p"}:
        raise ValueError(f"needs a line of text and then a reply, in choice {letter}{_FORM}")
    text = parts[0].children
    if any(isinstance(each, Reference | NoteMark) or tag_of(each) == "a" for each in walk(text)):
        raise ValueError(f"has a link in choice {letter}, which is a button\nPut it in the reply.")
    assert tick
    is_right, tick.html = tick.html[0] == _RIGHT, tick.html[1:]
    return Choice(letter, is_right, text, children=reply)
