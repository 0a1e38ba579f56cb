"""How a student gets the package: from the site itself, since its name is not ours on any index."""

from html import escape
from urllib.parse import quote, urljoin

from pacnotes.engine.course.addresses import relative
from pacnotes.engine.document.page import Page
from pacnotes.engine.outputs import wheel

_UV = "https://docs.astral.sh/uv/getting-started/installation/"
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


def files(site_url: str) -> dict[str, bytes]:
    """Each file, by its address in the site."""
    found = {_WHEEL: wheel.content()}
    if site_url:
        found[_REQUIREMENTS] = f"pacnotes @ {urljoin(site_url, _WHEEL)}\n".encode()
    return found


def panel(page: Page, notebook: str, site_url: str) -> str:
    """The HTML that offers the page's notebook, and says how to get from nothing to running it."""

    def whole(link: str) -> str:
        # In a browser, a script puts the site's real address in the place of any other.
        address = urljoin(urljoin(site_url or "https://THIS-SITE/", page.url), link)
        return f'<span data-address="{link}">{escape(address)}</span>'

    command = (
        f"pip install uv; uvx --with jupyterlab --from {whole(relative(_WHEEL, page.url))} "
        f"pacnotes-open {whole(quote(notebook))}"
    )
    is_open = ' open="open"' * page.is_lab
    return (
        f'<details class="run" data-search-exclude=""{is_open}>\n'
        "<summary>Run this page as a notebook</summary>\n"
        "<div><p>Paste this into a terminal. It saves the notebook in the present folder, unless "
        "it is there already, and opens it in JupyterLab with all that it needs.</p>"
        f'<div class="highlight"><pre><code>{command}</code></pre></div>'
        f'<p>If you have no pip, or it refuses, <a href="{_UV}">install uv</a> first. If you have '
        f'Jupyter and Python 3.11 or later, just download <a href="{quote(notebook)}" download>'
        f"{escape(notebook)}</a>. Its first cell installs the rest from this site.</p></div>\n"
        "</details>"
    )


def code(page: Page, site_url: str) -> str:
    """For the notebook's first cell."""
    if site_url:
        return _CELL.format(f'    %pip install --quiet -r "{urljoin(site_url, _REQUIREMENTS)}"')
    return _CELL.format(_FROM_AN_UNKNOWN_SITE.format(relative(_WHEEL, page.url)))
