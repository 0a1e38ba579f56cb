"""What a lecture says of one experiment, brought up to date with a student's own values."""

import ast
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from textwrap import indent
from typing import Any

from pacnotes._jupyter import ANY_BLANK, literal, upright
from pacnotes.formatting import value_name, value_text
from pacnotes.formulas.checking.book import book
from pacnotes.pages import _softly, values
from pacnotes.pages._display import display


@dataclass(frozen=True)
class Remarks:
    # The page's own part of the block, and the names that it publishes.
    code: str
    published: Sequence[str] = ()
    # In Markdown with blanks: its caption, and the sentences after it that give its results.
    caption: str = ""
    sentences: Sequence[str] = ()
    # For each blank, what `\val` is given, and what the lecture shows for it.
    blanks: Sequence[tuple[str, str]] = ()

    def show(self, namespace: dict[str, Any]) -> None:
        for name in [each for each in book.values if value_name(each) in self.published]:
            del book.values[name]
        with values.unlisted():
            errors = list(self._errors(namespace))
        now = [self._now(use, before) for use, before in self.blanks]
        changed = {number for number, text in enumerate(now) if text != self.blanks[number][1]}
        sentences = [each for each in self.sentences if changed & _blanks_in(each)]
        paragraphs = [self.caption] * bool(self.caption)
        if sentences:
            paragraphs += ["*With your values, the numbers in the text below become:*"]
            paragraphs += [f"> {each}" for each in sentences]
        if paragraphs:
            text = _filled("\n\n".join(paragraphs), now)
            display({"text/markdown": text, "text/plain": text})
        _report(errors)

    def _errors(self, namespace: dict[str, Any]) -> Iterator[Exception]:
        for error, statement in _softly.errors_of(self.code, namespace):
            # What an earlier run left would pass for a result of this one.
            for target in statement.targets if isinstance(statement, ast.Assign) else ():
                for name in (each for each in ast.walk(target) if isinstance(each, ast.Name)):
                    if isinstance(name.ctx, ast.Store):
                        namespace.pop(name.id, None)
            yield error

    def _now(self, use: str, before: str) -> str:
        with suppress(ValueError):
            return value_text(use, book.values)
        # Another cell's value is the lecture's until that cell has run.
        return "?" if value_name(use) in self.published else before


def _report(errors: list[Exception]) -> None:
    if false := list(filter(_softly.sentence_of, errors)):
        listed = indent("\n".join(dict.fromkeys(map(_softly.sentence_of, false))), "    ")
        _softly.doubt(f"With your changes, this is no longer true:\n{listed}", false[0])
    elif errors:
        text = "With your changes, some of what the lecture says about this may no longer apply."
        _softly.doubt(text, errors[0])


def _blanks_in(text: str) -> set[int]:
    return {int(in_formula or in_text) for in_formula, in_text in ANY_BLANK.findall(text)}


def _filled(text: str, texts: Sequence[str]) -> str:
    def fill(found: re.Match[str]) -> str:
        return upright(texts[int(found[1])]) if found[1] else literal(texts[int(found[2])])

    return ANY_BLANK.sub(fill, text)
