"""A lab is a percent notebook. It is rendered as the Markdown page that says the same."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from markdown_exec import code_block

from pacnotes.engine.document import notes
from pacnotes.engine.document.cells import Cells
from pacnotes.engine.document.context import Cell
from pacnotes.engine.document.draft import Draft
from pacnotes.engine.document.parsing import replacing_spans
from pacnotes.engine.document.portable import portable
from pacnotes.engine.document.solutions import Solution
from pacnotes.engine.problems import Source

_TASK = re.compile(r"(?m)^\*\*(Task \w+)\.\*\* *")
_SOLUTIONS = re.compile(r"(?im)## *solutions?[ #:.]*(?:\{.*\}|<!--.*-->)? *$")
NOTICE = "The solutions are not published yet."
_ADVICE = "Put a lab's solutions under the heading `## Solutions`, outside any statement or HTML."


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


def lay_out(root: Element, others: list[Solution], draft: Draft) -> list[Solution]:
    """Fold each section of solutions. The `others` are the solutions of exercises."""
    page = draft.page
    _refuse_misplaced_cells(draft)
    _refuse_open_comments(draft)
    if page.follows is not None and page.follows not in page.release.lectures:
        message = f"{page.follows!r} names no lecture\nWrite <!-- follows: lec:name -->."
        page.problems += page.source.problems(f"follows: {page.follows}", message)

    starts = [n for n, child in enumerate(root) if child.tag == "h2"]
    folds: list[Element] = []
    for start, end in reversed(list(pairwise([*starts, len(root)]))):
        if _SOLUTIONS.fullmatch(f"## {root[start].text}"):
            folded = Element("details", {"class": "solution"})
            SubElement(folded, "summary").text = "Solutions"
            # The page's footnotes follow its last section.
            inside = [each for each in root[start + 1 : end] if each.get("class") != "footnote"]
            folded.extend(inside)
            root[start + 1 : start + 1 + len(inside)] = [folded]
            folds.insert(0, folded)

    lines, done = [], 0
    for section in _sections(draft.parsed.markdown + "\n"):
        if _SOLUTIONS.match(section):
            lines.append(list(range(done + 1, done + section.count("\n"))))
        done += section.count("\n")
    if not page.is_released and len(lines) != len(folds):
        draft.refuse(1, "this lab's solutions cannot be told from the rest\n" + _ADVICE)
    folded_parts = {part for fold in folds for part in fold.iter()}
    for other in others:
        if other.is_withheld and (page.is_released or other.element not in folded_parts):
            message = f"{other.name} cannot be withheld from the lab's notebook\n{_ADVICE}"
            page.problems += page.source.problems("/// solution", message)
    return [
        Solution("the solutions", fold, its, not page.is_released, NOTICE)
        for fold, its in zip(folds, lines + [[]] * len(folds), strict=False)
    ]


def _sections(markdown: str) -> list[str]:
    """Each starts with its heading, but for the first."""
    starts = [found.start() for found in re.finditer(r"(?m)^##(?!#)", Source("", markdown).prose)]
    return [markdown[start:end] for start, end in pairwise([0, *starts, len(markdown)])]


def notebook(draft: Draft) -> list[Cell]:
    made, left, is_withheld = Cells(), list(draft.inlines), False

    def shown(typed: str) -> str:
        # Another plugin may have changed the text on its way to the page.
        place = next((n for n, each in enumerate(left) if each.typed == typed), None)
        return typed if place is None else portable(left.pop(place), draft)

    for cell in _cells(draft.page.source.text):
        if cell.cell_type == "code" and not is_withheld:
            made.code(draft.standing_alone(cell.source))
        elif cell.cell_type == "markdown":
            text = notes.without(replacing_spans(cell.source, shown), draft.withheld_notes)
            for number, part in enumerate(_sections(text)):
                if number:
                    made.unfold_to(0)
                    made.end_text()
                is_withheld &= not number
                if _SOLUTIONS.match(part):
                    heading, _, part = part.partition("\n")
                    made.text(heading)
                    if is_withheld := not draft.page.is_released:
                        made.text("", f"*{NOTICE}*")
                    else:
                        made.fold("Solutions")
                if not is_withheld:
                    _add_text(made, part)
            made.text("")
            made.end_text()
    return made.finished()


def _add_text(made: Cells, text: str) -> None:
    """Among the solutions, each task has a fold of its own."""
    first, *tasks = _TASK.split(text) if made.folds else [text]
    made.text(first)
    for name, solution in zip(tasks[::2], tasks[1::2], strict=True):
        made.unfold_to(1)
        made.fold(name)
        made.text(solution)


def _refuse_open_comments(draft: Draft) -> None:
    """Jupyter reads each cell by itself, and would show the rest of the comment."""
    texts = [each.source for each in _cells(draft.page.source.text) if each.cell_type == "markdown"]
    for inline in draft.inlines:
        is_long = inline.span.kind == "comment" and "\n\n" in inline.typed
        if is_long and not any(inline.typed in text for text in texts):
            draft.refuse(inline.line, "this comment must end in the cell where it starts")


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
