"""A page's cells as the `.ipynb` that a student downloads."""

import json
import re
from dataclasses import replace
from html import unescape
from typing import Any
from urllib.parse import unquote, urljoin

from mkdocs.structure.files import File, Files

from pacnotes.engine.document.cells import first_code
from pacnotes.engine.document.context import Cell
from pacnotes.engine.site import installing
from pacnotes.engine.site.references import REFERENCE, Document, Index

_LINK_OUTSIDE_CODE = re.compile(
    r"(?P<image>!?)\[(?P<text>[^\]]*)\]\((?!\w+:)(?P<path>[^)#\s]*)(?P<anchor>#[^)]*)?\)"
    r"|(?P<code>`+)[\s\S]*?(?P=code)|(?P<formula>\$\$?).*?(?P=formula)"
)


def download(file: File, page: Document, files: Files, index: Index, site_url: str | None) -> str:
    """Its links lead to the site, or are plain if that has no address."""

    def link(text: str, url: str, image: str = "") -> str:
        return f"{image}[{text}]({urljoin(site_url, url)})" if site_url else text

    def site_link(found: re.Match[str]) -> str:
        path = urljoin(file.src_uri, unquote(found["path"] or ""))
        target = files.get_file_from_path(path) if found["text"] is not None else None
        if not target:
            return found[0]
        return link(found["text"], target.url + (found["anchor"] or ""), found["image"])

    def reference(mark: re.Match[str]) -> str:
        found = index.find(unescape(mark["id"]), mark["word"] or "")
        return mark["text"] if not found else link(*found) if mark["role"] == "ref" else found[0]

    def linked(text: str) -> str:
        return REFERENCE.sub(reference, _LINK_OUTSIDE_CODE.sub(site_link, text))

    cells = [
        replace(cell, source=linked(cell.source)) if cell.kind == "markdown" else cell
        for cell in page.outline.cells
    ]
    # Under the title, and so not between an instruction and the cell that it is about.
    cells.insert(min(first_code(cells), 1), installing.cell(page.url, site_url))
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {
        "cells": [_stored(cell, number) for number, cell in enumerate(cells, 1)],
        "metadata": {"kernelspec": kernel},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, ensure_ascii=False, indent=1, sort_keys=True)


def _stored(cell: Cell, number: int) -> dict[str, Any]:
    unrun: dict[str, Any] = {"execution_count": None, "outputs": []} if cell.kind == "code" else {}
    return {
        "id": f"cell-{number}",
        "cell_type": cell.kind,
        "source": cell.source.splitlines(keepends=True),
        "metadata": {"jupyter": {"source_hidden": True}} if cell.hidden else {},
        **unrun,
    }
