"""The index of results, the glossary and the table of bounds. Each takes a comment's place."""

import posixpath
import re
import unicodedata
from html import escape, unescape
from itertools import groupby
from urllib.parse import quote, urljoin

from pacnotes.engine.document.kinds import RESULTS
from pacnotes.engine.site.references import Document, Index, relative


def fill(html: str, here: Document, index: Index) -> str:
    for mark, listing in _LISTINGS.items():
        if mark in html:
            html = html.replace(mark, listing(index.pages, here))
    return html


def _results(pages: list[Document], here: Document) -> str:
    sections = []
    for page in pages:
        rows = "".join(
            f'<li><span data-ref="{target.id}"></span> {target.title} '
            f'<span class="status">{target.status}</span></li>'
            for target in page.outline.targets
            if target.kind in {"definition", "algorithm", *RESULTS}
        )
        rows = _moved(rows, page, here)
        sections += [f'<h2>{_title(page)}</h2><ul class="results">{rows}</ul>'] * bool(rows)
    return "".join(sections)


def _glossary(pages: list[Document], here: Document) -> str:
    terms = [(term, page) for page in pages for term in page.outline.terms]
    terms.sort(key=lambda each: _alphabetical(each[0].headword))
    entries = []
    for anchor, meanings in groupby(terms, key=lambda each: each[0].anchor):
        for number, (term, page) in enumerate(meanings):
            if not number:
                entries.append(f'<dt id="{anchor}">{escape(term.headword)}</dt>')
            own = f'<dfn data-term="{re.escape(escape(term.headword))}">(.*?)</dfn>'
            passage = re.sub(r"</?dfn\b[^>]*>", "", re.sub(own, r"<em>\1</em>", term.passage))
            source = f'<a href="#{quote(anchor)}" class="reference">{_title(page)}</a>'
            entry = f'<dd>{passage} <span class="status">{source}</span></dd>'
            entries.append(_moved(entry, page, here))
    # A search leads to the passages themselves.
    return f'<dl class="glossary" data-search-exclude>{"".join(entries)}</dl>'


def _bounds(pages: list[Document], here: Document) -> str:
    rows = []
    for page in pages:
        titles = {target.id: target.title for target in page.outline.targets}
        for bound in page.outline.bounds:
            row = (
                f'<tr><th scope="row"><span data-ref="{bound.id}"></span> {titles[bound.id]}</th>'
                f"<td>{bound.assumes}</td><td>{bound.gives}</td></tr>"
            )
            rows.append(_moved(row, page, here))
    headings = "".join(f"<th>{each}</th>" for each in ("Result", "Assumes", "Gives"))
    return f'<table class="bounds"><thead><tr>{headings}</tr></thead>{"".join(rows)}</table>'


def _alphabetical(headword: str) -> list[str]:
    """A Greek letter is filed under its name, as in "ε (epsilon)"."""
    plain = unicodedata.normalize("NFKD", headword.lower()).encode("ascii", "ignore").decode()
    return [*re.findall(r"\w+", plain), "", headword.lower()]


def _title(page: Document) -> str:
    return escape(unescape(page.title))


def _moved(html: str, page: Document, here: Document) -> str:
    """The page's HTML, with links that work from here."""

    def moved(link: re.Match[str]) -> str:
        address = urljoin(posixpath.join("/", page.url), link[2])[1:]
        return f'{link[1]}="{relative(address, here)}"'

    return re.sub(r'\b(href|src)="(?!\w+:)([^"]*)"', moved, html)


_LISTINGS = {
    "<!-- index of results -->": _results,
    "<!-- glossary -->": _glossary,
    "<!-- table of bounds -->": _bounds,
}
