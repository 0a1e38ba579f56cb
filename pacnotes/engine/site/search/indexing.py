"""Writes the index of passages in place of the search plugin's index of sections."""

import hashlib
import json
import re
from pathlib import Path

from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page

from pacnotes.engine.run.cache import Cache
from pacnotes.engine.site.search import dialog
from pacnotes.engine.site.search.entries import Entry, entries

_UNSEARCHED = re.compile(r"<(svg|math|details)\b[^>]* data-search-exclude.*?</\1>", re.DOTALL)
_EXCLUSION = re.compile(' data-search-exclude(="[^"]*")?')


class Indexing:
    """Stands on either side of the search plugin. With a cache, it reads only changed pages."""

    def __init__(self, cache: Cache | None) -> None:
        self._cache = cache
        self._is_ours = False
        self._content = ""
        self._entries: list[Entry] = []

    def start(self, env: Environment, config: MkDocsConfig) -> None:
        self._is_ours = dialog.take_over(env, config)

    def before(self, page: Page, *, is_lecture: bool) -> None:
        """Leave the search plugin nothing to read, or if it is needed, nothing that is slow."""
        self._content = page.content or ""
        if self._is_ours:
            self._entries += self._entries_of(page, is_lecture=is_lecture)
        page.content = "" if self._is_ours else _UNSEARCHED.sub("", self._content)

    def after(self, page: Page) -> None:
        page.content = _EXCLUSION.sub("", self._content)

    def complete(self, site: Path) -> None:
        if self._is_ours:
            index = json.dumps({"docs": self._entries}, separators=(",", ":"))
            (site / "search" / "search_index.json").write_text(index, encoding="utf-8")

    def _entries_of(self, page: Page, *, is_lecture: bool) -> list[Entry]:
        def afresh() -> list[Entry]:
            return entries(
                self._content,
                url=page.url,
                title=str(page.title),
                is_lecture=is_lecture,
                meta=page.meta,
            )

        if not self._cache:
            return afresh()
        name = f"search of {page.url}"
        key = hashlib.sha256(self._content.encode()).digest(), page.title, is_lecture, page.meta
        found: list[Entry] | None = self._cache.get(name, key)
        if found is None:
            self._cache.put(name, key, found := afresh(), {})
        return found
