"""Does what spans pages, for a site that Zensical built, since it runs no MkDocs plugin."""

import os
import re
import shutil
from pathlib import Path

from mkdocs.utils import get_relative_url

from pacnotes.engine.document import standalone
from pacnotes.engine.document.release import Release
from pacnotes.engine.problems import PageError, Problem, Source
from pacnotes.engine.site import assets, copies, links, listings
from pacnotes.engine.site.references import Document, Index


def finish(site: Path) -> None:
    """Fill in references and listings, add figures and assets, and check the links."""
    paths = sorted(site.rglob("*.html"))
    if not paths or (site / assets.STYLES[0]).exists():
        what = "is already finished" if paths else "holds no built page"
        raise PageError([Problem(str(site), 1, f"this folder {what}")])
    pages = {path: _page(path, site) for path in paths}
    index = Index([document for _, document in pages.values()])
    # Nothing is written after a bad reference, so that the command can be given again.
    if problems := [*index.problems(), *_withhold(site, paths)]:
        raise PageError(problems)
    for path, (html, document) in pages.items():
        html = _with_assets(
            index.resolve(listings.fill(html, document, index), document), document.url
        )
        for name, text in {path.name: html, **document.outline.downloads}.items():
            path.with_name(name).write_bytes(text.encode(errors="surrogateescape"))
    for address, source in assets.files().items():
        (site / address).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, site / address)

    def source_of(name: str) -> Source:
        path = Path(pages[site / name][1].name) if site / name in pages else site / name
        return Source.read(path if path.exists() else site / name)

    if problems := links.problems(site, source_of):
        raise PageError(problems)


def _withhold(site: Path, pages: list[Path]) -> list[Problem]:
    """Zensical copies a lab as it is, and its cache knows nothing of `SOLUTIONS`."""
    texts = (path.read_bytes().decode(errors="surrogateescape") for path in pages)
    settings = {setting for html in texts for setting in standalone.releases(html)}
    if "SOLUTIONS" in os.environ or not settings:
        settings.add(Release.read().setting)
    if len(settings) > 1:
        message = (
            f"this site mixes SOLUTIONS={' and SOLUTIONS='.join(sorted(settings))}\n"
            "Build it with --clean, and give both commands the same value."
        )
        return [Problem(str(site), 1, message)]
    release = Release(settings.pop())
    if not release.covers(None):
        copies.cut_labs(site)
    return copies.problems(site, site, release)


def _page(path: Path, site: Path) -> tuple[str, Document]:
    html, name, outline = standalone.unpack(path.read_bytes().decode(errors="surrogateescape"))
    title = re.search(r"<h1\b[^>]*>([^<]*)", html)
    url = re.sub(r"(^|/)index\.html$", r"\1", path.relative_to(site).as_posix())
    return html, Document(name or str(path), url, title[1] if title else url, outline)


def _with_assets(html: str, url: str) -> str:
    """The page with the package's style sheets after the theme's, and so before the project's."""
    theme = list(re.finditer(r'<link rel="stylesheet" href="[^"]*assets/stylesheets/[^>]*>', html))
    if not theme:
        return html
    tags = [
        f'<link rel="stylesheet" href="{get_relative_url(each, url)}">' for each in assets.STYLES
    ]
    tags += [
        f'<script type="module" src="{get_relative_url(each, url)}"></script>'
        for each in assets.SCRIPTS
    ]
    return html[: theme[-1].end()] + "".join(tags) + html[theme[-1].end() :]
