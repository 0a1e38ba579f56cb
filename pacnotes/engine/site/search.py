"""Mends Material's search for pages that are mostly drawings and formulas."""

import json
import re
from collections import defaultdict
from pathlib import Path
from typing import Any

from mkdocs.structure.pages import Page

from pacnotes.engine.run.cache import Cache

_UNSEARCHED = re.compile(r"<(svg|math|details)\b[^>]* data-search-exclude.*?</\1>", re.DOTALL)
_EXCLUSION = re.compile(' data-search-exclude(="")?')


class Indexing:
    """Stands on either side of the search plugin. With a cache, it spares it unchanged pages."""

    def __init__(self, cache: Cache | None) -> None:
        self._cache = cache
        self._content = ""
        self._keys: dict[str, object] = {}
        self._kept: dict[str, list[dict[str, Any]]] = {}

    def before(self, page: Page) -> None:
        """Hide the page's drawings, formulas and folded code, which are slow to skip."""
        self._content = page.content or ""
        page.content = _UNSEARCHED.sub("", self._content)
        key = self._keys[page.url] = self._cache and repr([page.content, page.title, page.meta])
        if self._cache and (kept := self._cache.get(f"search of {page.url}", key)):
            page.content, self._kept[page.url] = "", kept

    def after(self, page: Page) -> None:
        page.content = _EXCLUSION.sub("", self._content)

    def complete(self, site: Path) -> None:
        """Add the entries of the pages that were spared, and keep those of the others."""
        path = site / "search" / "search_index.json"
        if not (self._cache and path.exists()):
            return
        index = json.loads(path.read_bytes())
        entries = defaultdict(list)
        for entry in index["docs"]:
            entries[entry["location"].partition("#")[0]].append(entry)
        for url in self._keys.keys() - self._kept.keys():
            self._cache.put(f"search of {url}", self._keys[url], entries[url], {})
        index["docs"] = [each for url in self._keys for each in self._kept.get(url, entries[url])]
        path.write_text(json.dumps(index), encoding="utf-8")


def name_dialog(html: str) -> str:
    dialog = 'data-md-component="search" role="dialog"'
    return html.replace(dialog, f'{dialog} aria-label="Search"')
