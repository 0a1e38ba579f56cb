"""MkDocs's pages become documents. Under `mkdocs serve`, an untouched page keeps its own."""

import logging
import re
from collections.abc import Callable, Iterator
from concurrent.futures import Future, as_completed
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from time import time_ns
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page as SitePage
from mkdocs.structure.toc import get_toc

from pacnotes.engine.course import withholding
from pacnotes.engine.course.release import Release
from pacnotes.engine.document import labs
from pacnotes.engine.document.completing import complete, located
from pacnotes.engine.document.draft import Draft
from pacnotes.engine.document.nodes import HEADINGS, Element, text_of
from pacnotes.engine.document.page import Document, Page
from pacnotes.engine.problems import Source, name_of
from pacnotes.engine.run.cache import Cache
from pacnotes.engine.run.inputs import Reads, fingerprints
from pacnotes.engine.run.record import Record
from pacnotes.engine.run.runner import Runner
from pacnotes.engine.site import contents
from pacnotes.engine.site.logs import Warnings
from pacnotes.engine.site.project import Project
from pacnotes.engine.site.selection import Selection, skeleton
from pacnotes.engine.site.syllabus import Syllabus
from pacnotes.formulas.drawing.text import without_tags

log = logging.getLogger("mkdocs.plugins.pacnotes")
# An audit hook can never be removed, so there is only one.
_reads = cache(Reads)
Shown = Callable[[InclusionLevel], bool]


@dataclass
class Read:
    """All that reading a page gave."""

    document: Document
    title: str
    headings: list[Any]
    # A fingerprint for each file that it depends on, or None if there may be more to it.
    inputs: dict[str, str] | None
    # Reading these tells other plugins of anchors, so it cannot be left out of a build.
    has_docstrings: bool = False


@dataclass
class _Reading:
    """A page that waits for its record."""

    draft: Draft
    markdown: str
    key: object
    kept: Read | None
    warnings: int
    headings: list[Any] = field(default_factory=list)
    paths: set[str] = field(default_factory=set)


class Reader:
    def __init__(
        self,
        config: MkDocsConfig,
        project: Project,
        selected: Selection,
        warnings: Warnings,
        *,
        reuses: bool,
    ) -> None:
        # By the source's name in the site, in reading order.
        self.pages: dict[str, Page] = {}
        self.read: dict[str, Read] = {}
        self._config, self._selected, self._warnings = config, selected, warnings
        self._project = project
        self._reuses, self._highlighted = reuses, dict[str, str]()
        self._converting = ExitStack()
        self.syllabus = Syllabus(config, project)
        self.open()

    def open(self) -> None:
        self._cache = Cache(self._project.folder) if self._reuses else None
        self._runner, self._started = self._selected.runner or Runner(self._cache), time_ns()
        self._waiting: dict[Future[Record], tuple[SitePage, _Reading]] = {}

    def close(self) -> None:
        self._converting.close()
        self._runner.close()

    def list_pages(self, nav: Navigation, files: Files, shown: Shown) -> Navigation:
        """Returns the navigation of what is to be published."""
        nav = self.syllabus.with_appendix(nav, files)
        folder, settings = self._project.folder, self._project.settings
        pages = list(files.documentation_pages(inclusion=shown))
        listed = [page.file for page in nav.pages]
        own = listed + pages
        paths = {each.src_uri: _path(each, self._config) for each in own}
        numbers = settings.lecture_numbers(paths[it.src_uri] for it in listed)
        self.release = Release.read(numbers, is_private=self._selected.is_private)
        self._titled = {page.file.src_uri: page.title for page in nav.pages if page.title}
        for file in own:
            path, kernel = paths[file.src_uri], None
            if path.suffix in labs.SUFFIXES:
                kernel = _kernel(path, self._config)
            about = folder, settings, file.url.removeprefix("./"), numbers.get(path)
            self.pages[file.src_uri] = Page(_source(file, path), path, *about, kernel)
        self.pages = self.syllabus.placed(self.pages, nav, self.release)
        # Without the memory address of any function among the settings.
        stable = re.sub(r" at 0x\w+", "", repr(self._project.written))
        addresses = [(each.src_uri, each.url) for each in files]
        absent = {uri: page.absence for uri, page in self.pages.items() if page.absence}
        self._surroundings = stable, addresses, self._titled, self.release, absent
        nav = self.syllabus.without(absent, nav, files)
        for uri in absent:
            self._read_absent(files.src_uris[uri], files)
        return nav

    def _read_absent(self, file: File, files: Files) -> None:
        """No other plugin is told of it, so none can publish it."""
        site_page = file.page or SitePage(None, file, self._config)
        site_page.read_source(self._config)
        markdown = self.markdown(site_page, site_page.markdown or "")
        site_page.markdown = self.before_markdown(site_page, markdown)
        site_page.render(self._config, files)
        self.after_markdown(site_page)

    def renew(self, site_page: SitePage) -> None:
        """Before a page is read again in the same build."""
        uri, page = site_page.file.src_uri, self.pages[site_page.file.src_uri]
        self.pages[uri] = replace(page, source=_source(site_page.file, page.path))
        if uri not in self._titled:
            vars(site_page).pop("title", None)

    def markdown(self, site_page: SitePage, text: str) -> str:
        """The page's Markdown, for the other plugins."""
        page = self.pages[site_page.file.src_uri]
        if not self._selected.needs_all_of(page, self.pages.values()):
            outline = replace(page.source, text=skeleton(page))
            self.pages[site_page.file.src_uri] = replace(page, source=outline, kernel=None)
            return outline.text
        if not page.is_lab:
            return text
        # A search should find the lecture that explains a term before a lab that uses it.
        site_page.meta.setdefault("search", {"boost": 0.1})
        return labs.as_markdown(page)

    def before_markdown(self, site_page: SitePage, markdown: str) -> str:
        """What Markdown is to convert, which is nothing if the page has its document."""
        page = self.pages[site_page.file.src_uri]
        key = self._surroundings, page.source, markdown
        kept = self._cache.get(f"document of {page.path}", key) if self._cache else None
        draft = Draft(page, self._highlighted)
        if self._runs(page) and not kept:
            draft.on_job = self._runner.start
        self._now = _Reading(draft, markdown, key, kept, len(self._warnings.messages))
        self._converting.enter_context(draft.announced())
        self._converting.enter_context(self._noting_reads(self._now))
        return "" if kept else markdown

    def after_markdown(self, site_page: SitePage) -> None:
        """The page now waits for its record, while the other pages are read."""
        self._converting.close()
        now, page = self._now, self._now.draft.page
        # The anchors are checked in the built site, where those that a block makes are seen.
        site_page.markdown, site_page.links_to_anchors = now.markdown, None
        if now.kept:
            site_page.title = now.kept.title
            self._register_anchors(site_page, now.kept.document)
            self._finish(site_page, now.kept)
            return
        if page in self._selected and not page.absence:
            log.info("Reading %s", page.source.name)
        now.headings, now.warnings = now.draft.headings, len(self._warnings.messages) - now.warnings
        if self._runs(page) and now.draft.blocks:
            future = self._runner.start(now.draft.job)
        else:
            future = Future()
            future.set_result(replace(Record.unrun(now.draft.job), inputs={}))
        self._waiting[future] = site_page, now

    def _register_anchors(self, site_page: SitePage, document: Document) -> None:
        """autorefs would have found them while Markdown read the page."""
        autorefs: Any = self._config.plugins.get("autorefs")
        for each in document.all(Element) if autorefs and not document.page.absence else ():
            if each.tag in {"a", *HEADINGS} and (name := each.attributes.get("id")):
                autorefs.register_anchor(site_page, name, title=text_of([each]) or None)

    def _runs(self, page: Page) -> bool:
        if page.is_lab:
            options = self._config.plugins["mkdocs-jupyter"].config
            if not options["execute"] or any(map(page.path.match, options["execute_ignore"])):
                return False
        # An omitted lecture's results may be printed after all.
        is_needed = not page.absence or page.is_omitted_lecture or not self._selected.is_all
        return is_needed and page in self._selected

    def documents(self) -> list[Document]:
        """Each is completed as its record arrives."""
        for future in as_completed(self._waiting):
            self._complete(*self._waiting[future], future.result())
        self._waiting = {}
        return [self.read[uri].document for uri in self.pages if uri in self.read]

    def _complete(self, site_page: SitePage, now: _Reading, record: Record) -> None:
        warnings = len(self._warnings.messages) - now.warnings
        with self._noting_reads(now):
            document = complete(now.draft, site_page.content or "", record)
        document.title = without_tags(str(site_page.title))
        document.description = str(site_page.meta.get("description", ""))
        withholding.prune(document, self.release)
        for notice in record.notices:
            log.info("%s", located(notice, now.draft))
        # mkdocstrings lists the project's folder to find a module, and much else changes there.
        paths = (
            each for each in now.paths if not (now.draft.has_docstrings and Path(each).is_dir())
        )
        own = fingerprints(paths, since=self._started)
        inputs = None if own is None or record.inputs is None else own | record.inputs
        headings = contents.published(now.headings, document)
        read = Read(document, str(site_page.title), headings, inputs, now.draft.has_docstrings)
        is_clean = not document.problems and len(self._warnings.messages) == warnings
        if self._cache and is_clean and not read.has_docstrings:
            self._cache.put(f"document of {document.page.path}", now.key, read, inputs)
        self._finish(site_page, read)

    def _finish(self, site_page: SitePage, read: Read) -> None:
        self.read[site_page.file.src_uri], site_page.toc = read, get_toc(read.headings)

    @contextmanager
    def _noting_reads(self, now: _Reading) -> Iterator[None]:
        """Other extensions may read files too, such as a snippet."""
        if not self._reuses:
            yield
            return
        _reads().paths = now.paths
        with _reads().in_this_thread():
            yield


def _path(file: File, config: MkDocsConfig) -> Path:
    return Path(file.abs_src_path or Path(config.docs_dir, file.src_uri)).resolve()


def _source(file: File, path: Path) -> Source:
    if file.abs_src_path:
        return labs.source_of(path)
    return Source(name_of(path), file.content_string)


def _kernel(lab: Path, config: MkDocsConfig) -> str:
    options = config.plugins["mkdocs-jupyter"].config
    if options["include_source"] and lab.suffix == ".ipynb":
        raise ValueError(
            f"`include_source` would publish {name_of(lab)} with its stored outputs. "
            "Take it out of the settings of mkdocs-jupyter: every lab has a download."
        )
    return str(options["kernel_name"] or "python3")
