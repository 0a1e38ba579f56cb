"""Checks the built files themselves, since MkDocs does not see what a block or a theme adds."""

import posixpath
import re
from collections.abc import Callable, Collection, Iterator
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

from pacnotes.engine.problems import Problem, Source
from pacnotes.engine.site.requests import PAGES, SCRIPTS, Contents, read

_THIRD_PARTY = (
    "would be fetched from a third party\nKeep a copy in the site, set `font: false` in the theme, "
    "or list the plugin as `pacnotes: { allow_third_party: true }`."
)


def problems(
    site: Path,
    source_of: Callable[[str], Source],
    settings: Source | None = None,
    *,
    allow_third_party: bool = False,
    only: Collection[str] | None = None,
) -> list[Problem]:
    """Every dead link, repeated id and, unless allowed, third-party request.

    `source_of` gives the source of a built file, and `settings` may hold what all pages share.
    It looks in the built files that `only` names, or else in all.
    """
    found: list[Problem] = []
    reported: set[str] = set()
    for name, link, what in _faults(site, only, allow_third_party):
        message, source = f"{link!r} {what}", source_of(name)
        for where in filter(None, [source, settings]):
            if lines := _lines_of(link, where):
                found += [where.problem(line, message) for line in lines]
                break
        else:
            # What the theme adds is on every page.
            found += [source.problem(1, message)] * (message not in reported)
        reported.add(message)
    return sorted(set(found))


def _lines_of(link: str, source: Source) -> list[int]:
    typed = [rf"""(?:[("'=<]|\( +){re.escape(each)}""" for each in (link, unquote(link))]
    # A setting is relative to the site, and MkDocs leaves only the anchor of a link that it knows.
    typed.append(rf"[\s\[,]{re.escape(link.lstrip('./'))}" if "." in link.strip("./") else "")
    typed.append(re.escape(f"#{link.partition('#')[2]}") if "#" in link else "")
    found = (source.matches(rf"""{each}(?=[)"'>\s,\]]|$)""") for each in typed if each)
    return next(filter(None, found), [])


def _faults(
    site: Path, only: Collection[str] | None, allow_third_party: bool
) -> Iterator[tuple[str, str, str]]:
    files = {path.relative_to(site).as_posix(): path for path in site.rglob("*") if path.is_file()}

    @cache
    def contents(name: str) -> Contents:
        path = files[name]
        is_read = path.suffix in {*PAGES, *SCRIPTS, ".css"}
        return read(path.read_bytes(), path.suffix) if is_read else Contents()

    for name in sorted(files if only is None else files.keys() & only):
        found = contents(name)
        # The not-found page may be served at any address, so only the host can resolve its links.
        is_page = files[name].suffix in PAGES and name != "404.html"
        for twice in (each for each, count in found.ids.items() if count > 1 and is_page):
            yield name, twice, "is an id that is used twice"
        for link in sorted(found.followed | found.fetched):
            try:
                url = urlsplit(link.replace("\\", "/"))
            except ValueError as error:
                yield name, link, f"is not an address: {error}"
                continue
            if url.netloc and link in found.fetched and not allow_third_party:
                yield name, link, _THIRD_PARTY
            is_local = is_page and not (url.scheme or url.netloc)
            if is_local and (what := _dead(url.path, url.fragment, name, files, contents)):
                yield name, link, what


def _dead(
    path: str, fragment: str, page: str, files: Collection[str], contents: Callable[[str], Contents]
) -> str | None:
    if path.startswith("/"):
        return "is absolute, so it breaks under a sub-path"
    target = posixpath.normpath(posixpath.join(posixpath.dirname(page), unquote(path)))
    target = target if path else page
    if target not in files:
        target = posixpath.normpath(f"{target}/index.html")
    if target not in files:
        return "leads nowhere" + ("\nThe site has no index.md." * (target == "index.html"))
    anchor = fragment.partition(":~:")[0]
    if anchor.lower() in {"", "top"}:
        return None
    # Only a page has anchors.
    anchors = contents(target).anchors
    if anchors and not {anchor, unquote(anchor)} & anchors:
        return "names no anchor on its page"
    return None
