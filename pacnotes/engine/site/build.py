"""One build of a site by MkDocs, from reading its pages to publishing the result."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page as SitePage

from pacnotes.engine.course import privacy
from pacnotes.engine.course.course import Course
from pacnotes.engine.document.nodes import Element
from pacnotes.engine.document.page import Document, Page
from pacnotes.engine.document.tree import Builder
from pacnotes.engine.outputs.paper.print_run import PrintRun
from pacnotes.engine.outputs.publication import Publication
from pacnotes.engine.problems import PageError, Problem, Source
from pacnotes.engine.site import identity, links, staging
from pacnotes.engine.site.copies import Copies
from pacnotes.engine.site.logs import Warnings
from pacnotes.engine.site.project import Project
from pacnotes.engine.site.reading import Reader
from pacnotes.engine.site.searching import Search
from pacnotes.engine.site.selection import Selection
from pacnotes.formulas.drawing.text import without_tags

log = logging.getLogger("mkdocs.plugins.pacnotes")


class Build:
    def __init__(
        self,
        config: MkDocsConfig,
        selected: Selection,
        *,
        is_serving: bool,
        allow_third_party: bool,
    ) -> None:
        self.config, self.warnings = config, Warnings()
        self._project = project = Project(config)
        self._selected, self._serving = selected, is_serving
        self._allow_third_party = allow_third_party
        self.reader = Reader(config, project, selected, self.warnings, reuses=is_serving)
        self._about = identity.about(config, project, is_serving=is_serving)
        config.copyright = identity.footer(self._about, project.written) or None
        self._print_run: PrintRun | None = None
        self._staging = TemporaryDirectory(prefix="pacnotes-")
        self.site, self.built = Path(config.site_dir), Path(self._staging.name, "site")
        config.site_dir = str(self.built)
        self.warnings.attach()

    def list_pages(self, nav: Navigation, files: Files) -> None:
        shown = InclusionLevel.is_in_serve if self._serving else InclusionLevel.is_included
        self.nav, self.files = self.reader.list_pages(nav, files, shown), files

    def owns(self, page: SitePage) -> bool:
        return page.file.src_uri in self.reader.pages

    def document_of(self, page: SitePage) -> Document:
        if self.owns(page):
            return self.reader.read[page.file.src_uri].document
        # Another plugin has made it, as HTML.
        made = Page(Source(page.file.src_uri, ""), Path(), self._project.folder, url=page.url)
        return Document(
            made, without_tags(str(page.title)), children=Builder().build(page.content or "")
        )

    def join_pages(self, env: Environment) -> None:
        """Give each page its content, and start on the PDFs while the theme is put round it."""
        self.env, self.search = env, Search(env, self.config)
        config, self._origins = self.config, {file.dest_uri: file for file in self.files}
        self.make_course()
        self._prune_inventory()
        offered = self.publication.shared_files() if self._selected.is_all else {}
        # An empty file keeps the links right until the PDF is made.
        offered |= dict.fromkeys(self.publication.printing.pdfs, b"")
        for uri, read in self.reader.read.items():
            if not read.document.page.absence and (page := self.files.src_uris[uri].page):
                page.content = self.publication.content(read.document)
                offered |= self.publication.files_beside(read.document)
        for address, content in offered.items():
            self.files.append(File.generated(config, address, content=content))
        self.copies, self._notice = Copies(self.files, config, is_serving=self._serving), ""
        if not (self._serving or self._selected.is_private):
            printing, wrong = self.publication.printing, {it.file for it in self._in_course()}
            wanted = (
                name for name, (page, _) in printing.pdfs.items() if self._prints(page, wrong)
            )
            self._print_run = PrintRun(printing, wanted)

    def make_course(self, *, lists: bool = True) -> None:
        def read(address: str) -> bytes | None:
            return self._origins[address].content_bytes if address in self._origins else None

        documents, release = self.reader.documents(), self.reader.release
        # A server shows a page in spite of its errors.
        if self._serving and (doubts := privacy.doubts(documents, release)):
            raise PageError(doubts)
        self.course = Course(documents, release, self._about, lists=lists)
        self.publication = Publication(self.course, self.config.site_url or "", read)

    def _prune_inventory(self) -> None:
        """mkdocstrings lists in objects.inv all that it has met, even in what is withheld."""
        plugin: Any = self.config.plugins.get("mkdocstrings")
        if not (plugin and plugin.plugin_enabled):
            return
        published = {
            f"{document.page.url}#{each.attributes.get('id')}"
            for document in self.course.documents
            for each in document.all(Element)
        }
        for name, item in list(plugin.handlers.inventory.items()):
            if item.uri.removeprefix("./") not in published:
                del plugin.handlers.inventory[name]

    def _prints(self, document: Document | None, wrong: set[str]) -> bool:
        """None stands for the book. A wrong page would only be wrong again on paper."""
        if document is None:
            return self._selected.is_all and not wrong
        return document.page in self._selected and document.page.source.name not in wrong

    def _in_course(self) -> list[Problem]:
        course, read = self.course, (each.document for each in self.reader.read.values())
        # A command may ask for a page that the site does not have.
        judged = course.documents if self._selected.is_all else read
        found = [each for document in judged for each in course.problems(document)]
        return found + [each for lecture in course.lenders for each in lecture.problems]

    def notices(self) -> list[Problem]:
        return self._selected.own(self.course.notices(), self.reader.pages.values())

    def dead_links(self, site: Path) -> list[Problem]:
        settings, pages = self._project.source, self.reader.pages

        def source_of(name: str) -> Source:
            file = self._origins.get(name)
            if file and file.src_uri in pages:
                return pages[file.src_uri].source
            return Source.read(Path(file.abs_src_path)) if file and file.abs_src_path else settings

        chosen = [
            self.files.src_uris[uri].dest_uri for uri in pages if pages[uri] in self._selected
        ]
        return links.problems(
            site,
            source_of,
            settings,
            allow_third_party=self._allow_third_party,
            only=None if self._selected.is_all else chosen,
        )

    def problems(self, site: Path) -> list[Problem]:
        """Prune and check the written site, and add its PDFs. Returns all that is wrong."""
        # A site of some pages is never published.
        if self._selected.is_all:
            self._leave_out_unused(site)
        settings, pages, dead = self._project.source, self.reader.pages, self.dead_links(site)
        found = self._in_course() + dead
        found += self.copies.problems(site, self.course)
        if self.config.strict:
            said = {(each.file, each.line) for each in dead}
            warned = self.warnings.problems({uri: it.source for uri, it in pages.items()}, settings)
            found += [each for each in warned if (each.file, each.line) not in said]
        on_paper = self._print_run.write(site) if self._print_run else []
        return self._selected.own(found, pages.values()) + on_paper

    def _leave_out_unused(self, site: Path) -> None:
        self.copies.keep_needed(site, self.course)
        if self.copies.notice not in {"", self._notice}:
            log.info(self.copies.notice)
        self._notice = self.copies.notice

    @contextmanager
    def reopened(self) -> Iterator[None]:
        """For reading some pages again, after the site is published."""
        self.warnings.attach()
        self.reader.open()
        try:
            yield
        finally:
            self.close()

    def publish(self) -> None:
        staging.publish(self.built, self.site)

    def close(self) -> None:
        self.config.site_dir = str(self.site)
        self.warnings.detach()
        self.reader.close()
        if self._print_run:
            self._print_run.close()
        self._staging.cleanup()
