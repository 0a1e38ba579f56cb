"""A page that is rendered with no plugin, as Zensical does it.

Its problems are raised at once. Its outline travels in its HTML, until the site is finished.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from markdown import Markdown

from pacnotes.engine.document import inlines
from pacnotes.engine.document.context import Bound, Outline, PageContext, Reference, Target, Term
from pacnotes.engine.document.draft import Draft
from pacnotes.engine.document.release import Release
from pacnotes.engine.document.settings import Settings
from pacnotes.engine.problems import PageError, Source
from pacnotes.engine.run.inputs import PACKAGE

_PARCEL = re.compile(
    r'<style data-pacnotes>.*?</style><script type="application/json">(.*?)</script>', re.DOTALL
)


def context(lines: list[str], md: Markdown, settings: Settings) -> PageContext:
    project, name, navigation = Path.cwd(), "page", []
    if "rendering_context" in md.preprocessors:
        zensical: Any = md.preprocessors["rendering_context"]
        project = Path(zensical.config["root_dir"]).resolve()
        name = f"{zensical.config['docs_dir']}/{zensical.page.path}"
        docs = project / zensical.config["docs_dir"]
        navigation = [docs / each for each in _pages_in(zensical.config["nav"])]
        navigation = navigation or sorted(docs.rglob("*.md"))
    path = project / name
    text = path.read_text(encoding="utf-8-sig") if path.is_file() else "\n".join(lines)
    numbers = settings.lecture_numbers(navigation)
    page = PageContext(Source(name, text), path, project, settings=settings)
    page.lecture, page.release = numbers.get(path), Release.read(numbers)
    return page


def _pages_in(navigation: object) -> Iterator[str]:
    if isinstance(navigation, dict | list):
        for item in navigation.values() if isinstance(navigation, dict) else navigation:
            yield from _pages_in(item)
    elif isinstance(navigation, str) and navigation.endswith(".md"):
        yield navigation


def finish(html: str, draft: Draft) -> str:
    html, page = inlines.fill(html, draft), draft.page
    if page.problems:
        raise PageError(page.problems)
    if page.outline == Outline() and "<math" not in html and 'class="block"' not in html:
        return html
    # The style serves a preview, which is never finished.
    sheets = [PACKAGE / f"engine/site/theme/{name}.css" for name in ("course", "math", "running")]
    style = "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
    parcel = [page.source.name, page.release.setting, asdict(page.outline)]
    data = json.dumps(parcel).replace("<", r"\u003c")
    return (
        f'{html}<style data-pacnotes>{style}</style><script type="application/json">{data}</script>'
    )


def releases(html: str) -> set[str]:
    """What `SOLUTIONS` was when the page was rendered."""
    return {json.loads(parcel)[1] for parcel in _PARCEL.findall(html)}


def unpack(html: str) -> tuple[str, str | None, Outline]:
    """The page's HTML without what `finish` added, the name of its source, and its outline."""
    name, outline = None, Outline()
    for parcel in _PARCEL.findall(html):
        name, _, data = json.loads(parcel)
        outline.targets += [Target(**target) for target in data["targets"]]
        outline.references += [Reference(**each) for each in data["references"]]
        outline.withheld_targets += [Target(**each) for each in data["withheld_targets"]]
        outline.withheld_references += [Reference(**each) for each in data["withheld_references"]]
        outline.terms += [Term(**each) for each in data["terms"]]
        outline.bounds += [Bound(**each) for each in data["bounds"]]
        outline.downloads |= data["downloads"]
    return _PARCEL.sub("", html), name, outline
