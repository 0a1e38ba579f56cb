"""A lab as the notebook that a student downloads."""

import json
import re
from collections.abc import Callable
from urllib.parse import urljoin

from mkdocs.structure.files import File, Files

from pacnotes.engine.markdown import labs
from pacnotes.engine.site.references import Index

_SITE_LINK = r"\[([^\]]*)\]\((?!\w+:)([^)#]+)(#[^)]*)?\)"


def download(lab: File, files: Files, index: Index, site_url: str | None) -> str:
    """The `.ipynb`. Its links lead to the site, or are plain if that has no address."""

    def link(text: str, url: str) -> str:
        return f"[{text}]({urljoin(site_url, url)})" if site_url else text

    def site_link(found: re.Match[str]) -> str:
        file = files.get_file_from_path(urljoin(lab.src_uri, found[2]))
        return link(found[1], file.url + (found[3] or "")) if file else found[0]

    def reference(found: re.Match[str]) -> str:
        target = index.find(found[1])
        return link(*target) if target else found[0]

    cells = []
    for number, cell in enumerate(labs.cells(lab.content_string), 1):
        source = cell["source"]
        if cell["cell_type"] == "markdown":
            source = _sub_in_prose(_SITE_LINK, site_link, source)
            source = _sub_in_prose(r"\\ref\{([^{}]*)\}", reference, source)
            source = _sub_in_prose(r"\\const\{([^{}]*)\}", lambda hit: hit[1], source)
        cells.append({**cell, "id": f"cell-{number}", "source": source.splitlines(keepends=True)})
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {
        "cells": cells,
        "metadata": {"kernelspec": kernel},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, ensure_ascii=False, indent=1, sort_keys=True)


def _sub_in_prose(pattern: str, replace: Callable[[re.Match[str]], str], text: str) -> str:
    """Like `re.sub`, but leaves code between backticks alone."""
    either = rf"{pattern}|(?P<code>`+)[\s\S]*?(?P=code)"
    return re.sub(either, lambda found: found[0] if found["code"] else replace(found), text)
