"""Which pages a site has, as `nav` and the release say, and the navigation without the others."""

import logging
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure import StructureItem
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Link, Navigation, get_navigation
from mkdocs.structure.pages import Page as SitePage

from pacnotes.engine.course import appendix
from pacnotes.engine.course.release import Release
from pacnotes.engine.document import labs, marks
from pacnotes.engine.document.page import Absence, Page, lecture_id
from pacnotes.engine.document.settings import matches
from pacnotes.engine.site import private
from pacnotes.engine.site.project import Project
from pacnotes.formulas.drawing.text import without_tags

log = logging.getLogger("mkdocs.plugins.pacnotes")

APPENDIX = "without-proof.md"
# The first such line is the title, and a later one may be a comment in code.
_TITLE = re.compile(r"(?m)^# (?:(?P<letter>[A-Z])\. )?")


def bearing(page: Page) -> object:
    """All in its text that decides which pages the site has."""
    return page.follows, bool(marks.HELD_BACK.search(page.source.prose))


class Syllabus:
    def __init__(self, config: MkDocsConfig, project: Project) -> None:
        self._config, self._project, self._settings = config, project, project.settings
        # The pages that `nav` may leave out, and then those that it does.
        self._omitted: list[File] = []
        # The page that the appendix comes after in the book, if there is an appendix.
        self._before_appendix: Path | None = None

    def allow_omissions(self, files: Files) -> None:
        """MkDocs would warn of them. A page that is listed under `not_in_nav` is published."""
        for file in files.documentation_pages() if self._config.nav else ():
            path = self._path(file)
            is_optional = self._settings.is_lecture(path) or path.suffix in labs.SUFFIXES
            is_optional = is_optional or matches(path, self._settings.instructor)
            if is_optional and file.inclusion is not InclusionLevel.NOT_IN_NAV:
                file.inclusion = InclusionLevel.NOT_IN_NAV
                self._omitted.append(file)

    def with_appendix(self, nav: Navigation, files: Files) -> Navigation:
        """It comes after any others, or else after the lectures."""
        listed = [each.file for each in nav.pages]
        self._refuse_repeats(listed)
        for file in (each for each in self._omitted if each in listed):
            file.inclusion = InclusionLevel.INCLUDED
        self._omitted = [each for each in self._omitted if each not in listed]
        if not (listed and self._omitted_lectures()):
            return nav
        titles = {each: _TITLE.search(each.content_string) for each in listed}
        letters = {each: it["letter"] for each, it in titles.items() if it and it["letter"]}
        source = appendix.SOURCE.format(letter=min({*ascii_uppercase} - {*letters.values()}))
        files.append(File.generated(self._config, APPENDIX, content=source))
        lectures = [each for each in listed if self._settings.is_lecture(self._path(each))]
        # It follows the last of these, and in the book the last that is printed.
        earlier = [*listed, *lectures, *letters]
        printed = [it for it in map(self._path, earlier) if matches(it, self._settings.paper)]
        self._before_appendix = (printed or [self._path(earlier[-1])])[-1]
        return self._rewritten(nav, files, lambda file: [APPENDIX] * (file is earlier[-1]), ())

    def _refuse_repeats(self, listed: list[File]) -> None:
        for file in (each for each in listed if listed.count(each) > 1):
            message = f"`nav` lists {file.src_uri} twice\nA page has one place, so take one out."
            raise self._project.mistake([re.escape(file.src_uri)], message)

    def placed(self, pages: dict[str, Page], nav: Navigation, release: Release) -> dict[str, Page]:
        """The pages, each with its place in the course."""
        parts = {it.file.src_uri: it.parent.title for it in nav.pages if it.parent}
        own = [
            uri
            for uri, page in pages.items()
            if matches(page.path, self._settings.instructor)
            or (release.is_private and uri.startswith(private.PREFIX))
        ]
        absent = self._absences(pages, own, release)
        return {
            uri: replace(
                page,
                part=without_tags(str(parts.get(uri, ""))),
                absence=absent.get(uri, ""),
                is_for_instructor=uri in own,
                comes_after=self._before_appendix if uri == APPENDIX else None,
            )
            for uri, page in pages.items()
        }

    def _absences(
        self, pages: dict[str, Page], own: list[str], release: Release
    ) -> dict[str, Absence]:
        """The `own` pages are the instructor's. A lab goes with the lecture that it follows."""
        unlisted = {each.src_uri for each in self._omitted}
        gone = {*map(lecture_id, self._omitted_lectures())} - {*release.lectures}
        found: dict[str, Absence] = {}
        for uri, page in pages.items():
            if uri in unlisted or page.follows in gone:
                found[uri] = "omitted"
            elif release.holds_back(page):
                found[uri] = "unreleased"
        others = (page.source.prose for uri, page in pages.items() if uri not in {*own, *found})
        if not release.is_private and (
            not release.is_whole or any(map(marks.HELD_BACK.search, others))
        ):
            found |= dict.fromkeys(own, "for the instructor")
        return found

    def without(self, absent: Mapping[str, str], nav: Navigation, files: Files) -> Navigation:
        for absence in sorted(set(absent.values())):
            names = ", ".join(uri for uri in absent if absent[uri] == absence)
            log.info("Not in the site (%s): %s", absence, names)
        for uri in absent:
            files.src_uris[uri].inclusion = InclusionLevel.EXCLUDED
        return self._rewritten(nav, files, lambda _: [], absent) if absent else nav

    def _rewritten(
        self, nav: Navigation, files: Files, after: Callable[[File], list[str]], gone: Iterable[str]
    ) -> Navigation:
        def written(items: Iterable[StructureItem]) -> list[Any]:
            return [entry for item in items for entry in entries(item)]

        def entries(item: Any) -> list[Any]:
            if isinstance(item, Link):
                return [{item.title: item.url}]
            if isinstance(item, SitePage):
                uri = item.file.src_uri
                own = {item.title: uri} if item.title else uri
                return [own] * (uri not in gone) + after(item.file)
            children = written(item.children)
            return [{item.title: children}] if children else []

        self._config.nav = written(nav.items)
        return get_navigation(files, self._config)

    def _omitted_lectures(self) -> list[Path]:
        return list(filter(self._settings.is_lecture, map(self._path, self._omitted)))

    def _path(self, file: File) -> Path:
        return Path(self._config.docs_dir, file.src_uri).resolve()
