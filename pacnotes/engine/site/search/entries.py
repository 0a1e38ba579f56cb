"""A page's entries in the index, each with its weight in the ranking."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from pacnotes.engine.document.kinds import RESULTS
from pacnotes.engine.site.search.passages import Passage, passages

Entry = dict[str, Any]

_WEIGHTS = dict.fromkeys(RESULTS, 1.5) | {
    "definition": 2,
    "term": 1.5,
    "opening": 1.2,
    "exercise": 0.7,
    "figure": 0.6,
    "table": 0.6,
    "proof": 0.5,
    "question": 0.3,
    "hint": 0.1,
    "solution": 0.1,
    "check": 0.1,
    "code": 0.05,
}
# For a page such as a guide or a glossary, which is no lecture and states nothing of its own.
_SUPPORTING_PAGE = 0.15


def entries(
    html: str, *, url: str, title: str, is_lecture: bool, meta: Mapping[str, Any]
) -> list[Entry]:
    """`meta` is the page's front matter, of which Material's `search` and `tags` are obeyed."""
    options = meta.get("search") or {}
    if options.get("exclude"):
        return []
    found = passages(html)
    opening = found[0]
    title = opening.title = opening.title or title
    if is_lecture and (numbered := re.fullmatch(r"(\w+)\. (.*)", title)):
        opening.label, opening.title = f"Lecture {numbered[1]}", numbered[2]
    if isinstance(tags := meta.get("tags"), list):
        opening.pieces += [f" {tag}" for tag in tags]
    teaches = is_lecture or any(each.kind in {"definition", *RESULTS} for each in found)
    boost = options.get("boost", 1 if teaches else _SUPPORTING_PAGE)
    return list(_entries(found, url, title, boost))


def _entries(found: list[Passage], url: str, page: str, boost: float) -> Iterator[Entry]:
    for passage in found:
        extras = {
            "label": " ".join(passage.label.split()),
            "terms": passage.terms,
            "name": passage.anchor if passage.kind == "api" else "",
        }
        yield {
            "location": f"{url}#{passage.anchor}" if passage.anchor else url,
            "page": page,
            "title": passage.title,
            "text": passage.text,
            "weight": round(boost * _WEIGHTS.get(passage.kind, 1), 4),
        } | {name: value for name, value in extras.items() if value}
