"""What `mkdocs.yml` says of whose course it is."""

from html import escape
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.utils import get_build_datetime

from pacnotes.engine.course.about import About
from pacnotes.engine.course.addresses import is_local
from pacnotes.engine.document.settings import PAPER_SIZES
from pacnotes.engine.outputs.paper import press
from pacnotes.engine.site.project import Project
from pacnotes.formulas.drawing.text import without_tags


def about(config: MkDocsConfig, project: Project, *, is_serving: bool) -> About:
    settings, written = project.settings, project.written
    # The server has replaced the site's own address, and a PDF outlives the server.
    url = written.get("site_url") if is_serving else config.site_url
    return About(
        title=without_tags(config.site_name),
        description=without_tags(config.site_description or ""),
        author=without_tags(config.site_author or ""),
        institution=settings.institution,
        term=settings.term,
        licence=settings.licence,
        notice=without_tags(written.get("copyright") or ""),
        url=f"{url.rstrip('/')}/" if url else "",
        logo=_logo(config, project) if settings.paper else b"",
        paper_size=PAPER_SIZES[settings.paper_size],
        built=get_build_datetime().date(),
    )


def footer(about: About, written: dict[str, Any]) -> str:
    """As HTML, for `copyright`, which is the one text that every theme puts on every page."""
    lines = escape(about.byline), escape(about.licence), written.get("copyright")
    return "<br>".join(filter(None, lines))


def _logo(config: MkDocsConfig, project: Project) -> bytes:
    """One on another host stays off paper, since the build fetches nothing."""
    theme: Any = project.written.get("theme")
    name = str(theme.get("logo") or "") if isinstance(theme, dict) else ""
    if not (name and is_local(name)):
        return b""
    own = project.folder / (theme.get("custom_dir") or config.docs_dir)
    paths = (
        Path(str(folder), name.lstrip("/")) for folder in [config.docs_dir, own, *config.theme.dirs]
    )
    if path := next(filter(Path.is_file, paths), None):
        if not (cause := press.objection_to_image(logo := path.read_bytes())):
            return logo
        message = f"the logo {name} cannot go on paper: {cause}\nSave it as a PNG or an SVG."
    else:
        message = f"there is no logo {name}\nGive its path from {Path(config.docs_dir).name}/."
    raise project.mistake([r"\blogo *:"], message)
