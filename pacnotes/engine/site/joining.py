"""What needs every page: references, listings, notebooks and the links to the PDFs."""

from pathlib import PurePosixPath

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from pacnotes.engine.document.context import PageContext
from pacnotes.engine.problems import Problem
from pacnotes.engine.site import installing, listings, notebooks
from pacnotes.engine.site.printing import Printable, Printing
from pacnotes.engine.site.references import Document, Index


def join(
    pages: list[tuple[Page, PageContext]],
    files: Files,
    config: MkDocsConfig,
    public_url: str | None,
) -> tuple[Printing, list[Problem]]:
    """Complete each page's content, and add the files that it offers."""
    documents = [
        Document(context.source.name, page.url, str(page.title), context.outline)
        for page, context in pages
    ]
    index, site_url = Index(documents), config.site_url
    offered: dict[str, str | bytes] = {}
    printables = []
    for (page, context), document in zip(pages, documents, strict=True):
        html = listings.fill(page.content or "", document, index)
        beside = dict(document.outline.downloads)
        if document.outline.cells:
            name = f"{PurePosixPath(page.file.src_uri).stem}.ipynb"
            beside[name] = notebooks.download(page.file, document, files, index, site_url)
            html = installing.with_addresses(html, page.url, name, site_url)
        place = PurePosixPath(page.file.dest_uri)
        offered |= {str(place.with_name(name)): content for name, content in beside.items()}
        printables.append(Printable(context, document, index.resolve(html, document)))
    if any(document.outline.cells for document in documents):
        offered |= installing.files(site_url)

    printing = Printing(config, files, index, printables, public_url)
    for (page, _), printable in zip(pages, printables, strict=True):
        page.content = printing.with_links(printable)
    # An empty file keeps the links right until the PDF is made.
    for address, content in (offered | dict.fromkeys(printing.pdfs, b"")).items():
        files.append(File.generated(config, address, content=content))
    return printing, list(index.problems())
