"""Offers a page as a notebook, and says how to get from nothing to running it."""

from html import escape
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown

from pacnotes.engine.document import labs, lecture_cells
from pacnotes.engine.document.cells import first_code
from pacnotes.engine.document.context import Cell
from pacnotes.engine.document.draft import Draft
from pacnotes.engine.document.statements import Statement

# The site fills in these two addresses.
WHEEL, NOTEBOOK = "<!-- address of the wheel -->", "<!-- address of the notebook -->"
_UV = "https://docs.astral.sh/uv/getting-started/installation/"


def offer(statements: list[Statement], root: Element, draft: Draft, md: Markdown) -> None:
    page, is_lab = draft.page, draft.page.kernel is not None
    if page.problems or not (is_lab or draft.blocks):
        return
    if is_lab:
        page.outline.cells = labs.notebook(draft)
    else:
        cells = lecture_cells.notebook(statements, root.findtext("h1", ""), draft)
        cells.insert(first_code(cells), _loading_formulas(draft))
        page.outline.cells = cells
    panel = Element("details", {"class": "run", "data-search-exclude": ""})
    if is_lab:
        panel.set("open", "open")
    SubElement(panel, "summary").text = "Run this page as a notebook"
    name = escape(page.path.with_suffix(".ipynb").name)
    SubElement(panel, "p").text = md.htmlStash.store(_instructions(name))
    root.insert(next((n + 1 for n, child in enumerate(root) if child.tag == "h1"), 0), panel)


def _instructions(name: str) -> str:
    command = f"pip install uv; uvx --with jupyterlab --from {WHEEL} pacnotes-open {NOTEBOOK}"
    return (
        "<div><p>Paste this into a terminal. It saves the notebook in the present folder, unless "
        "it is there already, and opens it in JupyterLab with all that it needs.</p>"
        f'<div class="highlight"><pre><code>{command}</code></pre></div>'
        f'<p>If you have no pip, or it refuses, <a href="{_UV}">install uv</a> first. If you have '
        f'Jupyter and Python 3.11 or later, just download <span data-download="{name}">{name}'
        "</span>. Its first cell installs the rest from this site.</p></div>"
    )


def _loading_formulas(draft: Draft) -> Cell:
    withheld = {each.position for each in draft.inlines if each.is_withheld}
    rows = "".join(
        f'    ("{each.part}", "{each.id}", {_literal(" ".join(each.tex.split()))}),\n'
        for position, each in enumerate(draft.job.formulas)
        if position not in withheld
    )
    return Cell(
        "code",
        "# The page's formulas, which its checks read. Change one, and see whether they notice.\n"
        "from pacnotes.pages import notebook\n\n"
        f"notebook.start([\n{rows}])",
        hidden=True,
    )


def _literal(tex: str) -> str:
    return repr(tex) if '"' in tex or tex.endswith("\\") else f'r"{tex}"'
