"""Keeps the look of Material's search dialog, and hands its working to `theme/search`."""

from jinja2 import ChoiceLoader, DictLoader, Environment
from mkdocs.config.defaults import MkDocsConfig

from pacnotes.engine.site import assets

_TEMPLATE = "partials/search.html"
# Material's script starts its worker if it finds the first, and fetches the index for the second.
_COMPONENT, _FORM = ' data-md-component="search"', ' name="search"'
_ROLE = ' role="dialog"'
_SCRIPT = f"""<script type="module" src="{{{{ '{assets.SEARCH}' | url }}}}"></script>"""


def take_over(env: Environment, config: MkDocsConfig) -> bool:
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
