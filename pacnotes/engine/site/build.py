"""One build of a site by MkDocs, from starting the pages' code to publishing the result."""

import logging
from collections.abc import Collection
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import meta

from pacnotes.engine.document import labs
from pacnotes.engine.document.context import PageContext, rendering
from pacnotes.engine.document.release import Release
from pacnotes.engine.document.settings import Settings
from pacnotes.engine.problems import Problem, Source, name_of
from pacnotes.engine.run.cache import Cache
from pacnotes.engine.run.record import Job, Record
from pacnotes.engine.run.runner import Runner
from pacnotes.engine.site import copies, decks, joining, links, serving, staging
from pacnotes.engine.site.logs import Warnings
from pacnotes.engine.site.print_run import PrintRun
from pacnotes.engine.site.printing import Printable
from pacnotes.engine.site.reuse import Reuse
from pacnotes.engine.site.search.indexing import Indexing
from pacnotes.engine.site.selection import Selection, skeleton

log = logging.getLogger("mkdocs.plugins.pacnotes")


class Build:
    def __init__(
        self,
        config: MkDocsConfig,
        *,
        is_serving: bool,
        only: Collection[Path] = (),
        is_private: bool = False,
    ) -> None:
        self._is_private = is_private
        self._config, self._serving, self._selected = config, is_serving, Selection(only)
        self._project = Path(config.config_file_path).parent.resolve()
        self._settings = Settings.read(config.mdx_configs.get("pacnotes", {}))
        self._cache = Cache(self._project) if is_serving else None
        self._runner = Runner(self._cache)
        self.indexing = Indexing(self._cache)
        self._warnings = Warnings()
        self._pages: dict[str, PageContext] = {}
        self._problems: list[Problem] = []
        self._print_run: PrintRun | None = None
        self._staging = TemporaryDirectory(prefix="pacnotes-")
        self.site, self.built = Path(config.site_dir), Path(self._staging.name, "site")
        config.site_dir = str(self.built)

    def start_pages(self, nav: Navigation, files: Files) -> None:
        """Start all the pages' code now. Each page waits for its record when it is rendered."""
        self._files = files
        self._reuse = Reuse(self._cache, self._config, files) if self._cache else None
        shown = InclusionLevel.is_in_serve if self._serving else InclusionLevel.is_included
        in_order = [*(page.file for page in nav.pages), *files.documentation_pages(inclusion=shown)]
        for file in in_order:
            if file.src_uri not in self._pages and not file.src_uri.endswith(".ipynb"):
                self._pages[file.src_uri] = self._context(file)
        listed = [self._pages[page.file.src_uri] for page in nav.pages if self.owns(page)]
        numbers = self._settings.lecture_numbers(page.path for page in listed)
        for page in listed:
            page.lecture = numbers.get(page.path)
        self._release = Release.read(numbers)
        for page in self._pages.values():
            page.release, page.is_private = self._release, self._is_private
        for uri in self._pages:
            # Slides are published only as a PDF.
            if slides := files.src_uris.get(str(PurePosixPath(uri).with_suffix(decks.SUFFIX))):
                files.remove(slides)
        self._start_jobs(files)

    def _start_jobs(self, files: Files) -> None:
        jobs = {}
        for uri, page in self._pages.items():
            markdown = self._lab_markdown(uri) or meta.get_data(page.source.text)[0]
            # A page that includes snippets does not hold all of its code.
            if page in self._selected and "--8<--" not in markdown:
                jobs[uri] = page.job(page.parse(markdown))
        self._order = list(files)
        busiest = sorted(jobs, key=lambda uri: _turn(jobs[uri]))
        for uri in busiest:
            self._runner.start(jobs[uri])
        _move_to_end(files, [files.src_uris[uri] for uri in busiest])

    def _context(self, file: File) -> PageContext:
        path = Path(file.abs_src_path or Path(self._config.docs_dir, file.src_uri)).resolve()
        try:
            source = Source(name_of(path), file.content_string)
        except UnicodeDecodeError as error:
            file.content_string = error.object.decode("utf-8-sig", errors="replace")
            source = Source(name_of(path), file.content_string)
            line = error.object.count(b"\n", 0, error.start) + 1
            self._problems.append(source.problem(line, "this file is not saved as UTF-8"))
        page = PageContext(source, path, self._project, settings=self._settings)
        if path.suffix == ".py":
            page.kernel = self._config.plugins["mkdocs-jupyter"].config["kernel_name"] or "python3"
        page.run = self._runner.record if page in self._selected else Record.unrun
        return page

    def _lab_markdown(self, uri: str) -> str | None:
        page = self._pages[uri]
        if page.kernel is None:
            return None
        options = self._config.plugins["mkdocs-jupyter"].config
        run = options["execute"] and not any(map(page.path.match, options["execute_ignore"]))
        return labs.as_markdown(page.source.text, run=run)

    def owns(self, page: Page) -> bool:
        return page.file.src_uri in self._pages

    def is_lecture(self, page: Page) -> bool:
        return self.owns(page) and self._pages[page.file.src_uri].lecture is not None

    def markdown(self, page: Page, markdown: str) -> str:
        if not self._selected.needs_all_of(self._pages[page.file.src_uri], self._pages.values()):
            return skeleton(markdown)
        if (lab := self._lab_markdown(page.file.src_uri)) is None:
            return markdown
        # A search should find the lecture that explains a term before a lab that uses it.
        page.meta.setdefault("search", {"boost": 0.1})
        return lab

    def render(self, page: Page, config: MkDocsConfig, files: Files) -> None:
        context = self._pages[page.file.src_uri]

        def afresh() -> bool:
            if context in self._selected:
                log.info("Rendering %s", context.source.name)
            warnings, token = len(self._warnings.messages), rendering.set(context)
            try:
                type(page).render(page, config, files)
            finally:
                rendering.reset(token)
            # The anchors are checked in the built site, where those that a block makes are seen.
            page.links_to_anchors = None
            for notice in context.notices:
                log.info("%s", notice)
            return not context.problems and len(self._warnings.messages) == warnings

        if self._reuse:
            self._reuse.render(page, context, afresh)
        else:
            afresh()

    def join_pages(self) -> None:
        """Complete the pages, and start on the PDFs while the theme is put round them."""
        _move_to_end(self._files, self._order)
        rendered = [(self._files.src_uris[uri].page, each) for uri, each in self._pages.items()]
        pages = [(page, context) for page, context in rendered if page]
        url = serving.public_url(self._config) if self._serving else self._config.site_url
        self.printing, across = joining.join(pages, self._files, self._config, url)
        self._problems += [*(each for _, context in pages for each in context.problems), *across]
        if not (self._serving or self._is_private):
            wanted = (name for name, (page, _) in self.printing.pdfs.items() if self._prints(page))
            self._print_run = PrintRun(self.printing, wanted)

    def _prints(self, page: Printable | None) -> bool:
        """None stands for the book. A wrong page would only be wrong again on paper."""
        wrong = {problem.file for problem in self._problems}
        if page is None:
            return self._selected.is_all and not wrong
        return page.context in self._selected and page.document.name not in wrong

    def finish(self, *, allow_third_party: bool) -> list[Problem]:
        """Check the written site, and add its PDFs. Returns all that is wrong."""
        settings = Source.read(Path(self._config.config_file_path))
        origins = {file.dest_uri: file for file in self._files}

        def source_of(name: str) -> Source:
            file = origins.get(name)
            if file and file.src_uri in self._pages:
                return self._pages[file.src_uri].source
            return Source.read(Path(file.abs_src_path)) if file and file.abs_src_path else settings

        dead = links.problems(self.built, source_of, settings, allow_third_party=allow_third_party)
        found = self._problems + dead
        released = [page.path for page in self._pages.values() if page.is_released]
        found += copies.problems(Path(self._config.docs_dir), self.built, self._release, released)
        if self._config.strict:
            sources = {uri: page.source for uri, page in self._pages.items()}
            said = {(each.file, each.line) for each in dead}
            warned = self._warnings.problems(sources, settings)
            found += [each for each in warned if (each.file, each.line) not in said]
        on_paper = self._print_run.write(self.built) if self._print_run else []
        return self._selected.own(found, self._pages.values()) + on_paper

    def publish(self) -> None:
        staging.publish(self.built, self.site)

    def close(self) -> None:
        self._config.site_dir = str(self.site)
        self._warnings.detach()
        self._runner.close()
        if self._print_run:
            self._print_run.close()
        self._staging.cleanup()


def _turn(job: Job) -> tuple[bool, bool, int]:
    """The order in which pages are run and rendered, so that no core is left idle.

    Those with little code come first, to be rendered while the others run. Then come the slowest.
    """
    return len(job.blocks) > 1, job.kernel is None, -sum(len(block.text) for block in job.blocks)


def _move_to_end(files: Files, moved: list[File]) -> None:
    for file in moved:
        files.remove(file)
        files.append(file)
