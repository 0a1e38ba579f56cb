"""How a student gets the package: from the site itself, since its name is not ours on any index."""

from html import escape
from urllib.parse import quote, urljoin

from mkdocs.utils import get_relative_url

from pacnotes.engine.document import running
from pacnotes.engine.document.context import Cell
from pacnotes.engine.site import wheel

_WHEEL = f"install/{wheel.NAME}"
# A saved notebook needs an address that outlives the version in the wheel's name.
_REQUIREMENTS = "install/requirements.txt"
_CELL = """\
# Install the course's package from its site, unless it is here already.
try:
    import pacnotes
except ModuleNotFoundError:
{}"""
_FROM_AN_UNKNOWN_SITE = """\
    from urllib.parse import urljoin

    page = input("Paste the address of the page that this notebook came from: ")
    wheel = urljoin(page.strip(), "{}")
    %pip install --quiet "{{wheel}}"\
"""


def files(site_url: str | None) -> dict[str, bytes]:
    """Each file, by its address in the site."""
    found = {_WHEEL: wheel.content()}
    if site_url:
        found[_REQUIREMENTS] = f"pacnotes @ {urljoin(site_url, _WHEEL)}\n".encode()
    return found


def with_addresses(html: str, page_url: str, notebook: str, site_url: str | None) -> str:
    """In a browser, a script puts the site's real address in the place of any other."""
    page = urljoin(site_url or "https://THIS-SITE/", page_url)
    addresses = {
        running.WHEEL: get_relative_url(_WHEEL, page_url),
        running.NOTEBOOK: quote(notebook),
    }
    for mark, address in addresses.items():
        whole = escape(urljoin(page, address))
        html = html.replace(mark, f'<span data-address="{address}">{whole}</span>')
    return html


def cell(page_url: str, site_url: str | None) -> Cell:
    if site_url:
        steps = f'    %pip install --quiet -r "{urljoin(site_url, _REQUIREMENTS)}"'
    else:
        steps = _FROM_AN_UNKNOWN_SITE.format(get_relative_url(_WHEEL, page_url))
    return Cell("code", _CELL.format(steps))
