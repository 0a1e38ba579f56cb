"""Collects text and code into the cells of the notebook that a student downloads."""

import re

from markdown_exec import code_block

from pacnotes.engine.document.context import Cell

_NOT_FOR_JUPYTER = re.compile(
    r"(?s)(`+).*?\1|(?P<gone><!--.*?-->|\{: [^{}\n]*\}|\{ [#.][^{}\n]*\})"
)


class Cells:
    """Code inside a fold becomes text, so that running the notebook gives no answer away."""

    def __init__(self) -> None:
        self._cells: list[Cell] = []
        self._lines: list[str] = []
        self.folds = 0

    def text(self, *lines: str) -> None:
        self._lines += lines

    def code(self, code: str, *, hidden: bool = False) -> None:
        if self.folds:
            self.text("", code_block("python", code), "")
        else:
            self.end_text()
            self._cells.append(Cell("code", code, hidden))

    def fold(self, summary: str) -> None:
        self.text("", "<details>", f"<summary>{summary}</summary>", "")
        self.folds += 1

    def unfold(self) -> None:
        self.text("", "</details>", "")
        self.folds -= 1

    def unfold_to(self, depth: int) -> None:
        while self.folds > depth:
            self.unfold()

    def end_text(self) -> None:
        if not self.folds:
            text = _NOT_FOR_JUPYTER.sub(lambda hit: "" if hit["gone"] else hit[0], self._joined())
            if text := re.sub(r"(?m)(?:^[> ]*\n?)+\Z", "", text).strip("\n"):
                self._cells.append(Cell("markdown", text))
            self._lines = []

    def finished(self) -> list[Cell]:
        self.unfold_to(0)
        self.end_text()
        return self._cells

    def _joined(self) -> str:
        return re.sub(r"(?s)(`{3,}).*?\1|\n{3,}", _one_gap, "\n".join(self._lines))


def first_code(cells: list[Cell]) -> int:
    return next((n for n, cell in enumerate(cells) if cell.kind == "code"), len(cells))


def _one_gap(found: re.Match[str]) -> str:
    return found[0] if found[1] else "\n\n"
