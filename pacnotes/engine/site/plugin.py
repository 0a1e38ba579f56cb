"""The MkDocs plugin. List `pacnotes` under `plugins`."""

import gc
import logging
from collections.abc import Callable, Collection
from functools import partial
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

from pacnotes.engine.problems import report
from pacnotes.engine.run import process
from pacnotes.engine.run.cache import engine_version
from pacnotes.engine.run.inputs import PACKAGE
from pacnotes.engine.site import assets, not_found, serving
from pacnotes.engine.site.build import Build
from pacnotes.engine.site.printing import Printing

log = logging.getLogger("mkdocs.plugins.pacnotes")


class CourseOptions(Config):  # type: ignore[no-untyped-call]
    allow_third_party = config_options.Type(bool, default=False)


class CoursePlugin(BasePlugin[CourseOptions]):  # type: ignore[no-untyped-call]
    # The pages that `pacnotes check` was given.
    only: Collection[Path] = ()
    # Whether the build is only for an answer key, and so withholds no solution.
    is_private = False
    # Of the last build that came to an end.
    printing: Printing
    _serving = False
    _thresholds = gc.get_threshold()
    _build: Build

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._serving, self._version = command == "serve", engine_version()
        if not self._serving:
            process.prepare()
        # Few of a build's many small objects are in cycles, and looking for those is slow.
        self._thresholds = gc.get_threshold()
        gc.set_threshold(50_000)

    def on_shutdown(self) -> None:
        gc.set_threshold(*self._thresholds)
        self._serving, self.only, self.is_private = False, (), False
        self._close()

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
        try:
            self._build = Build(
                config, is_serving=self._serving, only=self.only, is_private=self.is_private
            )
        except ValueError as error:
            raise PluginError(str(error)) from None

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        for address, path in assets.files().items():
            files.append(File.generated(config, address, abs_src_path=str(path)))

    @event_priority(-100)
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self._build.start_pages(nav, files)

    # After mkdocs-jupyter, whose way of rendering a lab this replaces.
    @event_priority(-100)
    def on_pre_page(self, page: Page, /, *, config: MkDocsConfig, files: Files) -> None:
        if self._build.owns(page):
            page.render = partial(self._build.render, page)  # type: ignore[method-assign]

    @event_priority(100)
    def on_page_markdown(
        self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        return self._build.markdown(page, markdown) if self._build.owns(page) else markdown

    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        self._build.join_pages()
        self._build.indexing.start(env, config)
        if self._serving:
            env.bytecode_cache = serving.TEMPLATES

    # On either side of the search plugin.
    @event_priority(1)
    def _before_indexing(self, context: object, /, *, page: Page, **_: object) -> None:
        self._build.indexing.before(page, is_lecture=self._build.is_lecture(page))

    @event_priority(-1)
    def _after_indexing(self, context: object, /, *, page: Page, **_: object) -> None:
        self._build.indexing.after(page)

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
        self._build.indexing.complete(self._build.built)
        self.printing = self._build.printing
        problems = self._build.finish(allow_third_party=self.config.allow_third_party)
        if problems and not self._serving:
            raise PluginError(report(problems))
        if problems:
            log.error(report(problems))
            serving.show_errors(self._build.built, report(problems))
        self._build.publish()
        self._close()

    def on_build_error(self, *, error: Exception) -> None:
        self._close()

    def on_serve(
        self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: Callable[..., Any]
    ) -> None:
        server.builder = serving.supervised(server.builder, Path(config.site_dir), self._version)
        server.watch(str(PACKAGE))
        serving.print_on_request(server, lambda: self.printing)
        serving.hasten(server, config.docs_dir)

    def _close(self) -> None:
        if build := vars(self).pop("_build", None):
            build.close()
