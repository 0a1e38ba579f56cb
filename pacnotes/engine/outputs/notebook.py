"""A document as the `.ipynb` that a student downloads."""

import json
from typing import Any

from pacnotes.engine.document.nodes import Block, Formula
from pacnotes.engine.document.page import Document
from pacnotes.engine.outputs import installing
from pacnotes.engine.outputs.cells import Cell, cells
from pacnotes.engine.outputs.running import Running
from pacnotes.formulas.checking.book import Printed


def name_of(document: Document) -> str | None:
    """That of its notebook, if it has one."""
    page = document.page
    has_one = page.is_lab or (page.is_notebook and document.all(Block))
    return f"{page.path.stem}.ipynb" if has_one else None


def content(document: Document, site_url: str) -> str:
    running = Running(document, site_url)
    made = cells(document, site_url, running)
    first_code = next((n for n, cell in enumerate(made) if cell.kind == "code"), len(made))
    if not document.page.is_lab:
        made.insert(first_code, _starting(document, running))
    # Under the title, and so not between an instruction and the cell that it is about.
    made.insert(min(first_code, 1), Cell("code", installing.code(document.page, site_url)))
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {
        "cells": [_stored(cell, number) for number, cell in enumerate(made, 1)],
        "metadata": {"kernelspec": kernel},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, ensure_ascii=False, indent=1, sort_keys=True)


def _starting(document: Document, running: Running) -> Cell:
    readable = {each.position: each.printed for each in document.all(Formula) if each.printed}
    stepped = {each.position for each in document.all(Formula) if each.is_stepped}
    own = [_row(each, is_step=n in stepped) for n, each in sorted(readable.items())]
    rows = "".join(f"    ({row}),\n" for row in [*own, *map(_row, document.borrowed)])
    remarks = "".join(f"    {number}: {each!r},\n" for number, each in running.remarks.items())
    return Cell(
        "code",
        "# The page's formulas, which its checks read, and its remarks on each experiment.\n"
        "from pacnotes.pages import notebook\n\n"
        f"notebook.start([\n{rows}], {{\n{remarks}}})",
        hidden=True,
    )


def _row(formula: Printed, *, is_step: bool = False) -> str:
    row = [f'"{formula.part}"', f'"{formula.id}"', _literal(" ".join(formula.tex.split()))]
    row += [f'"{formula.scope}"', _literal(formula.comparison), str(is_step)]
    while row[-1] in {'""', 'r""', "False"} and len(row) > 3:
        row.pop()
    return ", ".join(row)


def _literal(tex: str) -> str:
    return repr(tex) if '"' in tex or tex.endswith("\\") else f'r"{tex}"'


def _stored(cell: Cell, number: int) -> dict[str, Any]:
    unrun: dict[str, Any] = {"execution_count": None, "outputs": []} if cell.kind == "code" else {}
    return {
        "id": f"cell-{number}",
        "cell_type": cell.kind,
        "source": cell.source.splitlines(keepends=True),
        "metadata": {"jupyter": {"source_hidden": True}} if cell.hidden else {},
        **unrun,
    }
