"""Builds the site in Zensical's theme.

Zensical runs no plugin, and sees one page at a time. So the pages are made first, with no theme.
Zensical is given a stand-in for each, which has its headings and the words to search, and the
page's content then takes the stand-in's place.
"""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from html import escape, unescape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urldefrag

import click
import yaml
from mkdocs.config import load_config
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink

from pacnotes.engine.outputs import search
from pacnotes.engine.problems import PageError, Problem, name_of
from pacnotes.engine.site import staging, unseen
from pacnotes.engine.site.build import Build
from pacnotes.engine.site.project import written_in
from pacnotes.engine.site.selection import Selection

_START, _END = "<!-- start of the page -->", "<!-- end of the page -->"
# A passage that is no section has a heading of this level, which the contents leave out.
_UNLISTED = 6


def build(config_file: Path) -> Path:
    """Returns the site's folder, which stays as it was if anything is wrong."""
    settings = written_in(config_file)
    listed = settings.get("plugins", [])
    searching = [
        each for each in listed if "search" in (each if isinstance(each, dict) else [each])
    ]
    config = load_config(
        str(config_file),
        theme={"name": None, "custom_dir": str(unseen.BARE_THEME)},
        plugins=[each for each in listed if each not in searching],
    )
    site = Path(config.site_dir)
    with TemporaryDirectory(prefix="pacnotes-") as name, unseen.built(config, Selection()) as made:
        project = Path(name)
        pages = [file.page for file in made.files.documentation_pages() if file.page]
        _stage(made, pages, project / "docs")
        if isinstance(theme := settings.get("theme"), dict) and theme.get("custom_dir"):
            shutil.copytree(config_file.parent / theme["custom_dir"], project / "overrides")
            theme["custom_dir"] = "overrides"
        (project / "mkdocs.yml").write_text(yaml.safe_dump(_settings(settings, searching, made)))
        command = [sys.executable, "-m", "zensical", "build", "--clean"]
        if (done := subprocess.run(command, cwd=project, capture_output=True)).returncode:
            said = (done.stdout + done.stderr).decode(errors="replace").strip()
            raise PageError([Problem(name_of(config_file), 1, f"Zensical has failed\n{said}")])
        for page in pages:
            _put_content(page, project / "site" / page.file.dest_uri)
        # Only now are the theme and the navigation there, which need files of their own.
        built, copies = project / "site", made.copies
        copies.keep_needed(built, made.course)
        if problems := made.dead_links(built) + copies.problems(built, made.course):
            raise PageError(problems)
        if copies.notice:
            click.echo(copies.notice)
        staging.publish(built, site)
    return site


def _stage(made: Build, pages: list[Page], docs: Path) -> None:
    shutil.copytree(made.site, docs)
    for page in pages:
        (docs / page.file.dest_uri).unlink()
        path = docs / _as_markdown(page.file.src_uri)
        path.parent.mkdir(parents=True, exist_ok=True)
        front = yaml.safe_dump({**page.meta, "title": unescape(str(page.title))})
        body = "\n\n".join([_START, *_stand_in(page, made), _END])
        path.write_text(f"---\n{front}---\n\n{body}\n", encoding="utf-8")


def _stand_in(page: Page, made: Build) -> Iterator[str]:
    document, levels = made.document_of(page), dict(_levels(list(page.toc)))
    title = document.heading.attributes.get("id", "title") if document.heading else ""
    headed = {""}
    for entry in search.entries(document, {}):
        anchor = urldefrag(entry["location"]).fragment or title
        if anchor not in headed:
            headed.add(anchor)
            level = 1 if anchor == title else levels.get(anchor, _UNLISTED)
            words = entry["page"] if level == 1 else f"{entry.get('label', '')} {entry['title']}"
            literal = re.sub(r"[\\`*_{}\[\]#]", r"\\\g<0>", escape(words.strip(), quote=False))
            yield f'{"#" * level} {literal} {{ id="{anchor}" }}'
        yield f"<p>{escape(entry['text'])}</p>"


def _levels(headings: list[AnchorLink]) -> Iterator[tuple[str, int]]:
    for heading in headings:
        yield heading.id, heading.level
        yield from _levels(heading.children)


def _settings(settings: dict[str, Any], plugins: list[Any], made: Build) -> dict[str, Any]:
    config = made.config
    scripts = [
        each if isinstance(each, str) else {key: it for key, it in each.items() if it}
        for each in config.extra_javascript
    ]
    return {key: it for key, it in settings.items() if key not in {"hooks", "watch"}} | {
        "docs_dir": "docs",
        "site_dir": "site",
        "nav": _as_markdown(config.nav),
        "strict": False,
        "copyright": config.copyright or "",
        "plugins": plugins,
        "markdown_extensions": ["attr_list", {"toc": {"toc_depth": _UNLISTED - 1}}],
        "extra_css": list(config.extra_css),
        "extra_javascript": scripts,
    }


def _as_markdown(nav: Any) -> Any:
    """The navigation, or a part of it, with a lab's name ending as a page's does."""
    if isinstance(nav, dict):
        return {title: _as_markdown(each) for title, each in nav.items()}
    if isinstance(nav, list):
        return list(map(_as_markdown, nav))
    return re.sub(r"^([^:]*)\.(py|ipynb)$", r"\1.md", nav) if nav else []


def _put_content(page: Page, path: Path) -> None:
    before, _, rest = path.read_text(encoding="utf-8").partition(_START)
    after = rest.partition(_END)[2]
    if not after:
        raise PageError([Problem(page.file.src_uri, 1, "Zensical's theme does not show this page")])
    path.write_text(f"{before}{page.content}{after}", encoding="utf-8", newline="")
