"""A lab is a percent notebook. It is rendered as the Markdown page that says the same."""

import re
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from markdown_exec import code_block

from pacnotes.engine.markdown.cells import Cells
from pacnotes.engine.markdown.context import Cell
from pacnotes.engine.markdown.draft import Draft
from pacnotes.engine.markdown.parsing import replacing_spans
from pacnotes.engine.markdown.portable import portable

_SOLUTIONS = "Solutions"


# Under `mkdocs serve`, most labs are the same as in the last build.
@lru_cache(maxsize=64)
def _cells(text: str) -> list[Any]:
    import jupytext

    return [cell for cell in jupytext.reads(text, fmt="py:percent").cells if cell.source.strip()]


def as_markdown(text: str, *, run: bool) -> str:
    parts = []
    for cell in _cells(text):
        if cell.cell_type == "markdown":
            parts.append(cell.source)
        elif cell.cell_type == "code":
            options = {"exec": "on" if run else "off", "source": "above"}
            if "timeout" in cell.metadata:
                options["timeout"] = str(cell.metadata["timeout"])
            parts.append(code_block("python", cell.source, **options))
    return "\n\n".join(parts)


def lay_out(root: Element, draft: Draft) -> None:
    """Fold the section of solutions."""
    _refuse_misplaced_cells(draft)
    sections = [n for n, child in enumerate(root) if child.tag == "h2"] + [len(root)]
    for start, end in zip(sections, sections[1:], strict=False):  # noqa: RUF007
        if root[start].text == _SOLUTIONS:
            folded = Element("details", {"class": "solution"})
            SubElement(folded, "summary").text = _SOLUTIONS
            folded.extend(root[start + 1 : end])
            root[start + 1 : end] = [folded]
            return


def notebook(draft: Draft) -> list[Cell]:
    made, left = Cells(), list(draft.inlines)

    def shown(typed: str) -> str:
        # Another plugin may have changed the text on its way to the page.
        place = next((n for n, each in enumerate(left) if each.typed == typed), None)
        return typed if place is None else portable(left.pop(place), draft)

    for cell in _cells(draft.page.source.text):
        if cell.cell_type == "code":
            made.code(draft.standing_alone(cell.source))
        elif cell.cell_type == "markdown":
            text = replacing_spans(cell.source, shown)
            for part in re.split(r"(?m)^(?=## )", text):
                if part.startswith("## ") and made.folds:
                    made.unfold()
                heading, _, rest = part.partition("\n")
                if heading.strip() == f"## {_SOLUTIONS}":
                    made.end_text()
                    made.text(heading)
                    made.fold(_SOLUTIONS)
                    part = rest
                made.text(part)
            made.text("")
            made.end_text()
    return made.finished()


def _refuse_misplaced_cells(draft: Draft) -> None:
    """After a mistyped or missing `# %%`, text would pass for code, or code for text."""
    in_text = False
    for number, line in enumerate(draft.page.source.text.split("\n"), 1):
        if re.match(r"# *%%", line):
            in_text = bool(re.search(r" \[(markdown|md)\]", line))
            if not in_text and re.search(r"%%\s*(\[|markdown)", line, re.IGNORECASE):
                draft.refuse(number, "a text cell starts with `# %% [markdown]`")
        elif in_text and line.lstrip("rR").startswith(('"""', "'''")):
            in_text = False
        elif in_text and line.strip() and not line.startswith("#"):
            in_text = False
            draft.refuse(
                number,
                "this line is in a text cell, so it would not run\n"
                "Put `# %%` above code, and `# ` before text.",
            )
