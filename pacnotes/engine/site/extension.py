"""The Markdown extension that makes a page run. List `pacnotes` under `markdown_extensions`.

A site builder announces each page, and takes it on from there. Any other text stands alone.
"""

from functools import cached_property
from pathlib import Path
from typing import Any

from markdown import Markdown
from markdown.extensions import Extension

from pacnotes.engine.course.about import About
from pacnotes.engine.course.course import Course
from pacnotes.engine.course.release import Release
from pacnotes.engine.document.completing import complete
from pacnotes.engine.document.draft import Draft
from pacnotes.engine.document.nodes import Block, Formula, Statement
from pacnotes.engine.document.page import Page
from pacnotes.engine.document.parsing import Parser
from pacnotes.engine.document.settings import Settings
from pacnotes.engine.outputs import html
from pacnotes.engine.problems import PageError, Source
from pacnotes.engine.run import process
from pacnotes.engine.site import contents, pairs

_THEME = Path(__file__).with_name("theme")


class PageExtension(Extension):
    def __init__(self, **options: Any) -> None:
        super().__init__()
        # They are read later, since MkDocs would show a mistake in them with a traceback.
        self._options = options

    def extendMarkdown(self, md: Markdown) -> None:
        _Alone(md, self._options)


class _Alone(Parser):
    """Serves `zensical serve`, and any program that uses Markdown."""

    def __init__(self, md: Markdown, options: dict[str, Any]) -> None:
        super().__init__(md)
        self._options = options

    @cached_property
    def _settings(self) -> Settings:
        return Settings.read(self._options)

    def new_draft(self, lines: list[str]) -> Draft:
        project, name, navigation = Path.cwd(), "page", []
        if "rendering_context" in self.md.preprocessors:
            zensical: Any = self.md.preprocessors["rendering_context"]
            project = Path(zensical.config["root_dir"]).resolve()
            name = f"{zensical.config['docs_dir']}/{zensical.page.path}"
            docs = project / zensical.config["docs_dir"]
            navigation = [docs / each for each in pairs.listed(zensical.config["nav"])]
            navigation = navigation or sorted(docs.rglob("*.md"))
        path = project / name
        text = Source.read(path).text if path.is_file() else "\n".join(lines)
        numbers = self._settings.lecture_numbers(navigation)
        self._release = Release.read(numbers)
        page = Page(Source(name, text), path, project, self._settings, lecture=numbers.get(path))
        return Draft(page)

    def finished(self, tokenised: str) -> str:
        headings = self.draft.headings
        document = complete(self.draft, tokenised, process.run(self.draft.job))
        Course([document], self._release, About())
        self.md.toc_tokens = contents.published(headings, document)
        if document.problems:
            raise PageError(document.problems)
        is_styled = any(map(document.all, (Block, Formula, Statement)))
        return html.content(document) + (_style() if is_styled else "")


def _style() -> str:
    sheets = (_THEME / f"{name}.css" for name in ("course", "math", "running"))
    return f"<style>{''.join(sheet.read_text(encoding='utf-8') for sheet in sheets)}</style>"
