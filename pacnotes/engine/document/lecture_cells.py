"""A Markdown page as a notebook, in the plain Markdown that Jupyter knows."""

import re
from dataclasses import dataclass

from pacnotes.engine.document import fences, inlines, questions
from pacnotes.engine.document.cells import Cells
from pacnotes.engine.document.context import Cell
from pacnotes.engine.document.draft import Block, Draft
from pacnotes.engine.document.parsing import BLOCK, END, MARK
from pacnotes.engine.document.portable import as_text, portable
from pacnotes.engine.document.statements import Statement

_BLOCK = re.compile(rf"[\s>]*{BLOCK}(\d+){END}")
_OPTION = re.compile(r"[ >]*    \w+:.*")
_ASIDE = re.compile(r'(?P<sign>!!!|\?\?\?|===)[+!]* *(?P<kind>[\w -]*?) *(?:"(?P<title>.*)")? *')
# A paragraph that starts so cannot follow a few bold words on their line.
_OWN_LINE = re.compile(r"\s*(?:[-*+] |\d+\. |[|>`~<#]|\$\$)")


@dataclass
class _Frame:
    """A statement, an admonition or a tab that is open."""

    kind: str
    is_quoted: bool = False
    is_folded: bool = False
    is_indented: bool = False


def notebook(statements: list[Statement], title: str, draft: Draft) -> list[Cell]:
    return _Reader(statements, title, draft).read()


class _Reader:
    def __init__(self, statements: list[Statement], title: str, draft: Draft) -> None:
        self._draft, self._title, self._cells = draft, title, Cells()
        self._statements = {(each.kind, each.id): each for each in statements}
        self._frames: list[_Frame] = []
        # Words that wait for the next paragraph, such as a figure's label.
        self._lead = ""
        # The lines of the open question, from its first choice on.
        self._choices: list[str] = []

    def read(self) -> list[Cell]:
        lines = self._draft.published.split("\n")
        code = fences.lines_of(fences.find(lines)[0])
        after_opening = False
        for number, typed in enumerate(lines):
            if after_opening and _OPTION.fullmatch(typed):
                continue
            line = self._dedented(typed)
            mark = None if number in code else MARK.fullmatch(line)
            after_opening = bool(mark and mark["kind"])
            if number in code:
                self._write(line)
            elif mark:
                self._open(mark["kind"].lower(), mark["id"]) if mark["kind"] else self._close()
            else:
                self._take(line)
        return self._cells.finished()

    def _dedented(self, line: str) -> str:
        """The line as it is inside the admonitions that it does not end."""
        for depth, frame in enumerate(self._frames):
            if frame.is_indented and line.strip() and not line.startswith(("    ", "\t")):
                while len(self._frames) > depth:
                    self._close()
            elif frame.is_indented:
                line = line[1:] if line.startswith("\t") else line[4:]
        return line

    def _take(self, line: str) -> None:
        is_in_question = any(frame.kind == "question" for frame in self._frames)
        if self._choices or (is_in_question and questions.CHOICE.fullmatch(line)):
            self._choices.append(line)
        elif block := _BLOCK.fullmatch(line):
            self._run(int(block[1]))
        elif aside := _ASIDE.fullmatch(line) if re.search(r"\w", line) else None:
            title = aside["title"] or aside["kind"].capitalize()
            self._push(title, is_folded=aside["sign"] == "???", is_indented=True)
        elif line.startswith("# ") and self._title:
            self._write(f"# {self._title}")
            self._title = ""
        else:
            if line.startswith("#"):
                self._cells.end_text()
            self._write(line)

    def _open(self, kind: str, name: str | None) -> None:
        self._say_lead()
        statement = self._statements.get((kind, name or ""))
        if statement is None or kind in {"hint", "solution"}:
            self._push(kind.capitalize(), is_folded=statement is not None)
        elif kind in {"proof", "check", "question", "figure", "table"}:
            self._cells.end_text()
            self._frames.append(_Frame(kind))
            name = ". ".join(filter(None, [statement.label, statement.title]))
            self._lead = f"**{statement.lead or f'{name}.'}**"
        else:
            self._cells.end_text()
            self._push(". ".join(filter(None, [statement.label, statement.title])))
            cited = statement.cited and f"cited: {statement.cited}"
            for note in filter(None, [statement.level, cited]):
                self._write(f"*{note}*")
                self._write("")

    def _push(self, title: str, *, is_folded: bool = False, is_indented: bool = False) -> None:
        self._write("")
        self._frames.append(_Frame("", not is_folded, is_folded, is_indented))
        if is_folded:
            self._cells.fold(self._portable(title))
        else:
            self._write(f"**{title}**")
            self._write("")

    def _close(self) -> None:
        if not self._frames:
            return
        self._say_lead()
        self._fold_choices()
        frame = self._frames.pop()
        if frame.is_folded:
            self._cells.unfold()
        self._write("")
        if frame.kind == "proof":
            self._write("∎")
            self._write("")

    def _fold_choices(self) -> None:
        lines, self._choices = self._choices, []
        for text, reply in questions.as_folds(lines):
            self._cells.fold(self._portable(text))
            self._cells.text(self._portable(reply))
            self._cells.unfold()

    def _run(self, number: int) -> None:
        draft, block = self._draft, self._draft.blocks[number]
        holder = draft.job.blocks[number].holder
        lines = [draft.standing_alone(block.fence.code)]
        if holder.id and draft.job.formulas:
            lines.insert(0, f'notebook.within("{holder.id}")')
        if self._frames and self._frames[-1].kind in {"proof", "check"}:
            self._say_lead()
        # As on the page, a solution's own test stays out of the way of its answer.
        if is_tucked_away := self._cells.folds and "source" not in block.fence.options:
            self._cells.fold("Code")
        self._cells.code("\n".join(lines))
        if is_tucked_away:
            self._cells.unfold()
        if any(each.explorer for each in block.result.outputs):
            self._cells.text("", "*This figure is interactive on [the page]().*", "")
        if self._cells.folds:
            self._cells.text(*_said(block), "")

    def _say_lead(self) -> None:
        if lead := self._lead:
            self._lead = ""
            self._write(lead)
            self._write("")

    def _write(self, line: str) -> None:
        text = self._portable(line)
        if text.strip() and self._lead:
            if _OWN_LINE.match(text):
                self._say_lead()
            else:
                text, self._lead = f"{self._portable(self._lead)} {text}", ""
        quotes = "> " * sum(frame.is_quoted for frame in self._frames)
        self._cells.text(quotes + text if text else quotes.strip())

    def _portable(self, text: str) -> str:
        return inlines.replaced(text, self._draft, lambda each: portable(each, self._draft))


def _said(block: Block) -> list[str]:
    """What a block that is not run here printed on the page."""
    return [
        f"{each.text}\n" if each.kind == "markdown" else as_text(each.text).replace("\n", "  \n")
        for each in block.result.outputs
        if each.kind in {"printed", "text", "markdown"}
    ]
