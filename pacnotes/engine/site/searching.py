"""Keeps the look of Material's search, and gives it the index of passages and our own script."""

import json
import re
from pathlib import Path

from jinja2 import ChoiceLoader, DictLoader, Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page

from pacnotes.engine.document.page import Document
from pacnotes.engine.outputs import search
from pacnotes.engine.site import assets

_TEMPLATE = "partials/search.html"
# Material's script starts its worker if it finds the first, and fetches the index for the second.
_COMPONENT, _FORM = ' data-md-component="search"', ' name="search"'
_ROLE = ' role="dialog"'
_SCRIPT = f"""<script type="module" src="{{{{ '{assets.SEARCH}' | url }}}}"></script>"""
_UNSEARCHED = re.compile(r"<(svg|math|details)\b[^>]* data-search-exclude.*?</\1>", re.DOTALL)
_EXCLUSION = re.compile(' data-search-exclude(="[^"]*")?')


class Search:
    """Stands on either side of the search plugin."""

    def __init__(self, env: Environment, config: MkDocsConfig) -> None:
        self.is_ours = _take_over(env, config)
        self._content = ""
        # Each page's entries as JSON, by its address.
        self._entries: dict[str, str] = {}

    def before(self, page: Page, document: Document) -> None:
        """Leave the search plugin nothing to read, or if it is needed, nothing that is slow."""
        self._content = page.content or ""
        if self.is_ours:
            entries = search.entries(document, page.meta)
            self._entries[page.url] = json.dumps(entries, separators=(",", ":"))[1:-1]
        page.content = "" if self.is_ours else _UNSEARCHED.sub("", self._content)

    def after(self, page: Page) -> None:
        page.content = _EXCLUSION.sub("", self._content)

    def write(self, site: Path) -> None:
        if self.is_ours:
            index = f'{{"docs":[{",".join(filter(None, self._entries.values()))}]}}'
            (site / "search" / "search_index.json").write_text(index, encoding="utf-8")


def _take_over(env: Environment, config: MkDocsConfig) -> bool:
    """Change the dialog's template. Returns False if the theme's own search has to stay."""
    plugin = config.plugins.get("material/search")
    if not (plugin and plugin.config["enabled"] and env.loader):
        return False
    source = env.loader.get_source(env, _TEMPLATE)[0].replace(_ROLE, f'{_ROLE} aria-label="Search"')
    is_ours = _COMPONENT in source and _FORM in source and not _needs_material(config)
    if is_ours:
        source = source.replace(_COMPONENT, "").replace(_FORM, "") + _SCRIPT
    env.loader = ChoiceLoader([DictLoader({_TEMPLATE: source}), env.loader])
    return is_ours


def _needs_material(config: MkDocsConfig) -> bool:
    """Whether the project asks for something that only Material's search does."""
    return (
        config.plugins["material/search"].config["lang"] != ["en"]
        or config.theme.get("language", "en") != "en"
        or "material/offline" in config.plugins
        or not {"search.share", "search.suggest"}.isdisjoint(config.theme.get("features") or ())
    )
