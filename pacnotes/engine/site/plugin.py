"""The MkDocs plugin. List `pacnotes` under `plugins`."""

import gc
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from jinja2 import Environment
from mkdocs.config import Config, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from pacnotes.engine.outputs.paper.printing import Printing
from pacnotes.engine.problems import PageError, report
from pacnotes.engine.run import process
from pacnotes.engine.run.cache import engine_version
from pacnotes.engine.run.inputs import PACKAGE
from pacnotes.engine.site import assets, not_found, serving, updating
from pacnotes.engine.site.build import Build
from pacnotes.engine.site.live import Live
from pacnotes.engine.site.selection import Selection

log = logging.getLogger("mkdocs.plugins.pacnotes")


class CourseOptions(Config):  # type: ignore[no-untyped-call]
    allow_third_party = config_options.Type(bool, default=False)


class CoursePlugin(BasePlugin[CourseOptions]):  # type: ignore[no-untyped-call]
    # A command may narrow it.
    selected = Selection()
    build: Build
    # Of the last build that came to an end.
    printing: Printing
    _serving = False
    _thresholds = gc.get_threshold()
    # The files that the served site was made from, unless its last build failed.
    _built_from: updating.Snapshot | None = None
    # The errors that it shows.
    _report = ""

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._serving, self._version = command == "serve", engine_version()
        if not self._serving:
            process.prepare()
        # Few of a build's many small objects are in cycles, and looking for those is slow.
        self._thresholds = gc.get_threshold()
        gc.set_threshold(50_000)

    def on_shutdown(self) -> None:
        gc.set_threshold(*self._thresholds)
        self._serving, self.selected = False, Selection()
        if build := vars(self).pop("build", None):
            build.close()

    @event_priority(100)
    def on_config(self, config: MkDocsConfig) -> None:
        if "pacnotes" not in config.markdown_extensions:
            config.markdown_extensions.append("pacnotes")
        # A project's own style sheets come later, and so have the last word.
        config.extra_css[:0] = assets.STYLES
        for path in assets.SCRIPTS:
            script = config_options.ExtraScriptValue(path)
            script.type = "module"
            config.extra_javascript.append(script)
        self._built_from, self._report = None, ""
        self._begun_with = updating.snapshot(_watched(config)) if self._serving else {}
        with _as_plugin_error():
            self.build = Build(
                config,
                self.selected,
                is_serving=self._serving,
                allow_third_party=self.config.allow_third_party,
            )

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        for address, path in assets.files().items():
            files.append(File.generated(config, address, abs_src_path=str(path)))

    @event_priority(-100)
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        with _as_plugin_error():
            self.build.list_pages(nav, files)

    # After mkdocs-jupyter, which gives a lab its own way of rendering.
    @event_priority(-100)
    def on_pre_page(self, page: Page, /, *, config: MkDocsConfig, files: Files) -> None:
        if self.build.owns(page):
            vars(page).pop("render", None)

    # Before and after the other plugins.
    @event_priority(100)
    def _first_markdown(self, markdown: str, /, *, page: Page, **_: object) -> str:
        return self.build.reader.markdown(page, markdown) if self.build.owns(page) else markdown

    @event_priority(-1000)
    def _last_markdown(self, markdown: str, /, *, page: Page, **_: object) -> str:
        build = self.build
        return build.reader.before_markdown(page, markdown) if build.owns(page) else markdown

    on_page_markdown = CombinedEvent(_first_markdown, _last_markdown)

    @event_priority(1000)
    def on_page_content(
        self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> None:
        if self.build.owns(page):
            self.build.reader.after_markdown(page)

    @event_priority(50)
    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        self.build.join_pages(env)
        if self._serving:
            env.bytecode_cache = serving.TEMPLATES

    # On either side of the search plugin.
    @event_priority(1)
    def _before_indexing(self, context: object, /, *, page: Page, **_: object) -> None:
        self.build.search.before(page, self.build.document_of(page))

    @event_priority(-1)
    def _after_indexing(self, context: object, /, *, page: Page, **_: object) -> None:
        self.build.search.after(page)

    on_page_context = CombinedEvent(_before_indexing, _after_indexing)

    def on_template_context(
        self, context: Any, /, *, template_name: str, config: MkDocsConfig
    ) -> None:
        not_found.leave_root_open(context, template_name, config)

    def on_post_template(
        self, output_content: str, /, *, template_name: str, config: MkDocsConfig
    ) -> str:
        return not_found.standing_alone(output_content, template_name, config)

    @event_priority(-1000)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        build = self.build
        build.search.write(build.built)
        self._judge(build.built)
        build.publish()
        build.close()
        self._built_from = self._begun_with

    def on_build_error(self, *, error: Exception) -> None:
        if build := vars(self).pop("build", None):
            build.close()

    def on_serve(
        self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: Callable[..., Any]
    ) -> None:
        serving.print_on_request(server, lambda: self.printing)
        live = Live(server.get_app(), server.mount_path)  # type: ignore[arg-type]
        server.set_app(live)

        def rebuild() -> None:
            if engine_version() != self._version:
                serving.restart(server)
            report = self._report
            with serving.showing_any_error(Path(config.site_dir)):
                if not self.update(live.show):
                    builder()
                elif self._report == report:
                    return
            live.reload()

        server.builder = rebuild
        server.watch(str(PACKAGE))
        serving.hasten(server, config.docs_dir)

    def update(self, show: updating.Show) -> bool:
        """Follow the edits since the last build. Returns False if they need a whole new one."""
        before, self._built_from = self._built_from, None
        if before is None:
            return False
        build = self.build
        now = updating.snapshot(_watched(build.config))
        with build.reopened(), _as_plugin_error():
            if not updating.update(build, before, now, show):
                return False
        self._judge(build.site)
        self._built_from = now
        return True

    def _judge(self, site: Path) -> None:
        self.printing = self.build.publication.printing
        problems = self.build.problems(site)
        if problems and not self._serving:
            raise PluginError(report(problems))
        if problems:
            log.error(report(problems))
        if problems or self._report:
            self._report = report(problems) if problems else ""
            serving.show_errors(site, self._report)


def _watched(config: MkDocsConfig) -> list[Path]:
    own = [config.docs_dir, config.config_file_path, config.theme.custom_dir, *config.watch]
    return [PACKAGE, *(Path(each) for each in own if each)]


@contextmanager
def _as_plugin_error() -> Iterator[None]:
    """MkDocs reports one of those with no traceback."""
    try:
        yield
    except (ValueError, PageError) as error:
        raise PluginError(str(error)) from None
