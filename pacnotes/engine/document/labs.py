"""A lab is a percent notebook. It is read as the Markdown page that says the same."""

import re

from markdown_exec import code_block

from pacnotes.engine.document.nodes import Answer, Element, Section, text_of
from pacnotes.engine.document.page import Document


def as_markdown(text: str) -> str:
    import jupytext

    parts = []
    for cell in jupytext.reads(text, fmt="py:percent").cells:
        if cell.cell_type == "markdown":
            parts.append(cell.source)
        elif cell.cell_type == "code" and cell.source.strip():
            options = {"exec": "on", "source": "above"}
            if "timeout" in cell.metadata:
                options["timeout"] = str(cell.metadata["timeout"])
            parts.append(code_block("python", cell.source, **options))
    return "\n\n".join(parts)


def heads_solutions(heading: Element) -> bool:
    words = heading.tag == "h2" and text_of(heading.children).strip()
    return bool(words and re.fullmatch(r"(?i)solutions?[ :.]*", words))


def lay_out(document: Document) -> None:
    """Make an answer of each section of solutions."""
    _refuse_misplaced_cells(document)
    for section in document.children:
        if isinstance(section, Section) and heads_solutions(section.heading):
            section.children = [Answer("solution", "", children=section.children)]


def _refuse_misplaced_cells(document: Document) -> None:
    """After a mistyped or missing `# %%`, text would pass for code, or code for text."""
    in_text = False
    for number, line in enumerate(document.page.source.text.split("\n"), 1):
        if re.match(r"# *%%", line):
            in_text = bool(re.search(r" \[(markdown|md)\]", line))
            if not in_text and re.search(r"%%\s*(\[|markdown)", line, re.IGNORECASE):
                document.refuse(number, "a text cell starts with `# %% [markdown]`")
        elif in_text and line.lstrip("rR").startswith(('"""', "'''")):
            in_text = False
        elif in_text and line.strip() and not line.startswith("#"):
            in_text = False
            document.refuse(
                number,
                "this line is in a text cell, so it would not run\n"
                "Put `# %%` above code, and `# ` before text.",
            )
