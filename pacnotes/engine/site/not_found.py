"""The 404 page of a site that does not know its own address.

A host shows that page at any depth, so relative links fail, and absolute ones fail under a
sub-path. What is served is therefore a plain page that needs no other file. Its script finds where
the site is, and puts the theme's page in its place.
"""

from html import escape
from pathlib import Path
from string import Template
from typing import Any

from mkdocs.config.defaults import MkDocsConfig

from pacnotes.engine.site import assets

_ROOT = "/pacnotes-site-root/"
_PLAIN_PAGE = Path(__file__).with_suffix(".html")


def leave_root_open(context: Any, template_name: str, config: MkDocsConfig) -> None:
    """Before the theme's template is rendered."""
    if _is_lost(template_name, config):
        context["base_url"] = _ROOT


def standing_alone(html: str, template_name: str, config: MkDocsConfig) -> str:
    """After the theme's template is rendered."""
    if not _is_lost(template_name, config):
        return html
    return Template(_PLAIN_PAGE.read_text(encoding="utf-8")).substitute(
        name=escape(config.site_name),
        themed=escape(html, quote=False),
        root=_ROOT,
        landmark=assets.STYLES[0],
    )


def _is_lost(template_name: str, config: MkDocsConfig) -> bool:
    return template_name == "404.html" and not config.site_url
