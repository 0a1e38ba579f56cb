"""Under `mkdocs serve`, a page that nothing has touched keeps its HTML."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from time import time_ns
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import TableOfContents
from mkdocs.utils.yaml import yaml_load

from pacnotes.engine.document.context import Outline, PageContext
from pacnotes.engine.run.cache import Cache
from pacnotes.engine.run.inputs import Reads, fingerprints

Call = tuple[tuple[Any, ...], dict[str, Any]]
# An audit hook can never be removed, so there is only one.
_reads = cache(Reads)


@dataclass(frozen=True)
class _Rendered:
    content: str | None
    toc: TableOfContents
    title: str | None
    outline: Outline
    anchors: list[Call]


class Reuse:
    def __init__(self, store: Cache, config: MkDocsConfig, files: Files) -> None:
        self._store, self._started = store, time_ns()
        self._autorefs: Any = config.plugins.get("autorefs")
        with Path(config.config_file_path).open("rb") as file:
            settings = yaml_load(file)
        self._surroundings = _stable(settings), [(f.src_uri, f.url) for f in files]
        # What other extensions read, such as a snippet or a documented module. They read a file
        # once a build, so each page answers for all that was read before it.
        _reads().paths.clear()

    def render(self, page: Page, context: PageContext, afresh: Callable[[], bool]) -> None:
        """Give the page its earlier HTML, or call `afresh`, which says whether all went well."""
        name = f"HTML of {context.path}"
        # Another plugin may have changed the Markdown.
        key = self._surroundings, context.source, page.markdown, page.title, context.release
        if kept := self._store.get(name, key):
            page.content, page.toc, page.title = kept.content, kept.toc, kept.title
            context.outline = kept.outline
            for arguments, options in kept.anchors:
                self._autorefs.register_anchor(page, *arguments, **options)
            return
        with self._watching() as anchors:
            clean = afresh()
        parts = [record.inputs for record in context.records]
        parts.append(fingerprints(_reads().paths, since=self._started))
        if clean and None not in parts:
            inputs = {path: found for part in parts if part for path, found in part.items()}
            rendered = _Rendered(page.content, page.toc, page.title, context.outline, anchors)
            self._store.put(name, key, rendered, inputs)

    @contextmanager
    def _watching(self) -> Iterator[list[Call]]:
        """Notes the files that are read, and the anchors that are given to autorefs."""
        anchors: list[Call] = []
        if self._autorefs:
            register = self._autorefs.register_anchor

            def register_and_note(page: Page, *arguments: Any, **options: Any) -> None:
                anchors.append((arguments, options))
                register(page, *arguments, **options)

            self._autorefs.register_anchor = register_and_note
        try:
            with _reads().in_this_thread():
                yield anchors
        finally:
            if self._autorefs:
                del self._autorefs.register_anchor


def _stable(settings: object) -> str:
    """The settings as text, without the memory address of any function among them."""
    return re.sub(r" at 0x\w+", "", repr(settings))
