"""Finds the page that has an id, before anything is built."""

from collections.abc import Collection
from difflib import get_close_matches
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig

from pacnotes.engine.command.pages import pages_under
from pacnotes.engine.document import labs, marks
from pacnotes.engine.problems import Source
from pacnotes.engine.site import pairs


def listed(config: MkDocsConfig) -> list[Path]:
    return [Path(config.docs_dir, name).resolve() for name in pairs.listed(config.nav)]


def everything(config: MkDocsConfig) -> dict[Path, str]:
    """The prose of each page: those of the navigation in its order, and then the others."""
    pages = {it.path.resolve(): it for it in pages_under([Path(config.docs_dir).resolve()], config)}
    paths = dict.fromkeys(each for each in [*listed(config), *pages] if each in pages)
    return {path: Source("", labs.as_markdown(pages[path])).prose for path in paths}


def homes(texts: dict[Path, str], kinds: Collection[str]) -> dict[str, Path]:
    """For each statement of these kinds, the first page that has it."""
    found: dict[str, Path] = {}
    for path, text in texts.items():
        for mark in (each for each in marks.find(text.split("\n")) if each.kind in kinds):
            found.setdefault(mark.id, path)
    return found


def guess(name: str, names: Collection[str]) -> str:
    return "".join(f" Did you mean {each}?" for each in get_close_matches(name, names, 1))
