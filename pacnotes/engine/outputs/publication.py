"""All that a site builder is to publish of a course, whichever builder it is."""

from collections.abc import Callable
from pathlib import PurePosixPath
from urllib.parse import unquote

from pacnotes.engine.course.course import Course
from pacnotes.engine.document.nodes import Drawing
from pacnotes.engine.document.page import Document
from pacnotes.engine.outputs import html, installing, notebook
from pacnotes.engine.outputs.paper.printing import Printing


class Publication:
    """Files are known by their paths in the site. `read` gives one that the builder copies.

    `site_url` is where the site is served, which under `mkdocs serve` is not the course's own.
    """

    def __init__(self, course: Course, site_url: str, read: Callable[[str], bytes | None]) -> None:
        self.course, self._site_url = course, site_url
        self.printing = Printing(course, read)

    def content(self, document: Document) -> str:
        """The HTML that the theme is put round."""
        offers = [html.paper_links(document, self.printing.links(document))]
        if name := notebook.name_of(document):
            offers.append(installing.panel(document.page, name, self._site_url))
        if way := self.course.ways.get(document.page.url):
            offers.append(html.overview(document, way))
        return html.content(document, "\n".join(filter(None, offers)))

    def files_beside(self, document: Document) -> dict[str, bytes]:
        """Its figures and its notebook."""
        texts = {each.name: each.download for each in document.all(Drawing) if each.name}
        if name := notebook.name_of(document):
            texts[name] = notebook.content(document, self._site_url)
        return {_beside(document, name): text.encode() for name, text in texts.items()}

    def paths_beside(self, document: Document) -> list[str]:
        names = [notebook.name_of(document), *(each.name for each in document.all(Drawing))]
        return [_beside(document, name) for name in names if name]

    @property
    def has_notebook(self) -> bool:
        return any(map(notebook.name_of, self.course.documents))

    def shared_files(self) -> dict[str, bytes]:
        return installing.files(self._site_url) if self.has_notebook else {}


def _beside(document: Document, name: str) -> str:
    return str(PurePosixPath(unquote(document.page.url.rpartition("/")[0]), name))
