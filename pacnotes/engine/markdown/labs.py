"""A lab is a percent notebook. It is rendered as the Markdown page that says the same."""

import re
from functools import lru_cache
from html import escape
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown_exec import code_block

from pacnotes.engine.formulas.drawing.text import plain_text
from pacnotes.engine.formulas.reading.tokens import UNCHECKED
from pacnotes.engine.markdown.draft import Draft, Inline


# Under `mkdocs serve`, most labs are the same as in the last build.
@lru_cache(maxsize=64)
def cells(text: str) -> list[Any]:
    import jupytext

    return [cell for cell in jupytext.reads(text, fmt="py:percent").cells if cell.source.strip()]


def as_markdown(text: str, *, run: bool) -> str:
    parts = []
    for cell in cells(text):
        if cell.cell_type == "markdown":
            parts.append(cell.source)
        elif cell.cell_type == "code":
            options = {"exec": "on" if run else "off", "source": "above"}
            if "timeout" in cell.metadata:
                options["timeout"] = str(cell.metadata["timeout"])
            parts.append(code_block("python", cell.source, **options))
    return "\n\n".join(parts)


def lay_out(root: Element, draft: Draft, md: Markdown) -> None:
    """Offer the notebook under the title, and fold the section of solutions."""
    _refuse_misplaced_cells(draft)
    if not draft.page.problems:
        typed = draft.inlines[: len(draft.parsed.spans)]
        draft.page.outline.portable = [portable(inline, draft) for inline in typed]
    name = escape(draft.page.path.with_suffix(".ipynb").name)
    button = Element("p")
    link = f'<span data-download="{name}" class="md-button">Download {name}</span>'
    button.text = md.htmlStash.store(link)
    root.insert(next((n + 1 for n, child in enumerate(root) if child.tag == "h1"), 0), button)

    sections = [n for n, child in enumerate(root) if child.tag == "h2"] + [len(root)]
    for start, end in zip(sections, sections[1:], strict=False):  # noqa: RUF007
        if root[start].text == "Solutions":
            folded = Element("details", {"class": "solution"})
            SubElement(folded, "summary").text = "Solutions"
            folded.extend(root[start + 1 : end])
            root[start + 1 : end] = [folded]
            return


def portable(inline: Inline, draft: Draft) -> str:
    """The span as Jupyter can show it, with no macro, value or mark of this site."""
    span = inline.span
    if span.kind == "term":
        return f"**{span.content}**"
    if span.kind in {"val", "const"}:
        return re.sub(r"[\\`*_$\[<]", r"\\\g<0>", plain_text(inline.html))
    if span.kind not in {"inline", "display"} or inline.in_code:
        return span.content.replace("$", r"\$") if span.kind == "text" else inline.typed

    def shown(command: re.Match[str]) -> str:
        text = draft.value(command[2]) if command[1] == "val" else command[2]
        return r"\text{" + re.sub(r"[%$&#_]", r"\\\g<0>", text) + "}"

    tex = re.sub(r"\\(val|const)\{([^{}]*)\}", shown, inline.tagged or span.content)
    tex = re.sub(r"\\label\{[^{}]*\}", "", UNCHECKED.sub("", tex))
    return tex.strip() and (f"$${tex}$$" if span.kind == "display" else f"${tex.strip()}$")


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
