"""A lab as the notebook that a student downloads."""

import json
import re
from collections.abc import Callable
from pathlib import PurePosixPath
from urllib.parse import urljoin

from mkdocs.structure.files import File, Files

from pacnotes.engine.markdown import labs
from pacnotes.engine.markdown.context import Outline
from pacnotes.engine.markdown.parsing import replacing_spans
from pacnotes.engine.markdown.spans import CITED_KEY, Span
from pacnotes.engine.site.references import Index

_SITE_LINK = r"\[([^\]]*)\]\((?!\w+:)([^)#]+)(#[^)]*)?\)"
_IN_FORMULA = re.compile(r"\\(eq)?ref\{([^{}]*)\}")


def download(lab: File, outline: Outline, files: Files, index: Index, site_url: str | None) -> str:
    """The `.ipynb`. Its links lead to the site, or are plain if that has no address."""

    def link(text: str, url: str) -> str:
        return f"[{text}]({urljoin(site_url, url)})" if site_url else text

    def site_link(found: re.Match[str]) -> str:
        file = files.get_file_from_path(urljoin(lab.src_uri, found[2]))
        return link(found[1], file.url + (found[3] or "")) if file else found[0]

    def reference(name: str, word: str, *, linked: bool = True) -> str:
        found = index.find(name, word)
        return name if not found else link(*found) if linked else found[0]

    def shown(span: Span, text: str) -> str:
        own = next(portable, text[span.start : span.end])
        if span.kind == "cite":
            cited = CITED_KEY.sub(lambda key: reference(key[0], ""), span.content)
            return f"({cited})" if span.word else cited
        if span.kind == "ref":
            is_in_link = re.match(r"[^\[\]\n]*\]\(", text[span.end :])
            return reference(span.content, span.word, linked=not is_in_link)
        return _IN_FORMULA.sub(lambda hit: reference(hit[2], "(" * bool(hit[1]), linked=False), own)

    portable = iter(outline.portable)
    cells = []
    for cell in labs.cells(lab.content_string):
        if cell["cell_type"] == "markdown":
            source = _sub_in_prose(_SITE_LINK, site_link, replacing_spans(cell["source"], shown))
            cells.append({**cell, "source": source})
        else:
            cells += [
                {**cell, "source": code} for code in _self_contained(cell["source"], lab, files)
            ]
    for number, cell in enumerate(cells, 1):
        cell |= {"id": f"cell-{number}", "source": cell["source"].splitlines(keepends=True)}
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {
        "cells": cells,
        "metadata": {"kernelspec": kernel},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, ensure_ascii=False, indent=1, sort_keys=True)


def _self_contained(code: str, lab: File, files: Files) -> list[str]:
    """The code of each of the course's own modules that the cell imports from, and the rest."""
    modules = []

    def taken_out(line: re.Match[str]) -> str:
        paths = (folder / f"{line[1]}.py" for folder in PurePosixPath(lab.src_uri).parents)
        module = next(filter(None, (files.get_file_from_path(str(path)) for path in paths)), None)
        if module:
            modules.append(
                re.sub(r'\A""".*?"""', "", module.content_string, flags=re.DOTALL).strip()
            )
        return "" if module else line[0]

    rest = re.sub(r"(?m)^from (\w+) import \w+(?:, \w+)*$\n?", taken_out, code)
    return [*modules, rest] if rest.strip() else modules


def _sub_in_prose(pattern: str, replace: Callable[[re.Match[str]], str], text: str) -> str:
    """Like `re.sub`, but leaves code between backticks alone."""
    either = rf"{pattern}|(?P<code>`+)[\s\S]*?(?P=code)"
    return re.sub(either, lambda found: found[0] if found["code"] else replace(found), text)
