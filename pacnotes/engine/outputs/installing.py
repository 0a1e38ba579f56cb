"""How a student gets the package: from the site itself, since its name is not ours on any index."""

from html import escape
from urllib.parse import quote, urljoin, urlsplit

from pacnotes.engine.course.addresses import relative
from pacnotes.engine.document.page import Page
from pacnotes.engine.outputs import wheel

_UV = "https://docs.astral.sh/uv/getting-started/installation/"
_FOLDER = "install/"
_WHEEL = _FOLDER + wheel.file_name(wheel.VERSION)
# A saved notebook needs an address that outlives the version in the wheel's name. These two files
# lead to the present wheel: by its whole address if the site knows that, and by its name.
_REQUIREMENTS = f"{_FOLDER}requirements.txt"
_WHEEL_NAME = f"{_FOLDER}wheel.txt"
# Notebooks saved from these releases ask for the wheel by name. No later release belongs here.
_NAMED_IN_NOTEBOOKS = ("0.3.0", "0.4.0")
_COMPANIONS = ("jupyterlab", "pip", "pandas")
_CELL = """\
# Install the course's package from its site, unless it is here already and new enough.
from importlib import metadata
from packaging.version import Version

installed = [Version(each.version) for each in metadata.distributions(name="pacnotes")]
if not installed or installed[0] < Version("{version}"):
{steps}"""
_FROM_AN_UNKNOWN_SITE = """\
    from urllib.parse import urljoin
    from urllib.request import urlopen

    page = input("Paste the address of the page that this notebook came from: ")
    listing = urljoin(page.strip(), "{}")
    wheel = urljoin(listing, urlopen(listing).read().decode())
    %pip install --quiet "{{wheel}}"\
"""


def files(site_url: str) -> dict[str, bytes]:
    """Each file, by its address in the site."""
    versions = dict.fromkeys([wheel.VERSION, *_NAMED_IN_NOTEBOOKS])
    found = {_FOLDER + wheel.file_name(version): wheel.content(version) for version in versions}
    found[_WHEEL_NAME] = wheel.file_name(wheel.VERSION).encode()
    if site_url:
        found[_REQUIREMENTS] = f"pacnotes @ {urljoin(site_url, _WHEEL)}\n".encode()
    return found


def panel(page: Page, notebook: str, site_url: str) -> str:
    """The HTML that offers the page's notebook, and says how to get from nothing to running it."""

    def whole(link: str) -> str:
        # In a browser, a script puts the site's real address in the place of any other.
        address = urljoin(urljoin(site_url or "https://THIS-SITE/", page.url), link)
        return f'<span data-address="{link}">{escape(_for_any_shell(address))}</span>'

    companions = " ".join(f"--with {name}" for name in _COMPANIONS)
    # Only a new line parts two steps in all of cmd.exe, PowerShell 5 and sh.
    command = (
        f"pip install uv\nuvx {companions} --from {whole(relative(_WHEEL, page.url))} "
        f"pacnotes-open {whole(quote(notebook))}"
    )
    is_open = ' open="open"' * page.is_lab
    return (
        f'<details class="run" data-search-exclude=""{is_open}>\n'
        "<summary>Run this page as a notebook</summary>\n"
        "<div><p>Paste this into a terminal. It saves the notebook in the present folder, unless "
        "it is there already, and opens it in JupyterLab with all that it needs.</p>"
        f'<div class="highlight"><pre><code>{command}</code></pre></div>'
        f'<p>If you have no pip, or it refuses, <a href="{_UV}">install uv</a> first. For Colab, '
        "or your own Jupyter with Python 3.11 or later, just download "
        f'<a href="{quote(notebook)}" download>{escape(notebook)}</a>. '
        "Its first cell installs the rest from this site.</p></div>\n"
        "</details>"
    )


def code(page: Page, site_url: str) -> str:
    """For the notebook's first cell."""
    if site_url:
        steps = f'    %pip install --quiet -r "{urljoin(site_url, _REQUIREMENTS)}"'
    else:
        steps = _FROM_AN_UNKNOWN_SITE.format(relative(_WHEEL_NAME, page.url))
    return _CELL.format(version=wheel.VERSION, steps=steps)


def _for_any_shell(address: str) -> str:
    """Shells differ on quotes, so a sign such as & or ( in the path is written in URL code."""
    parts = urlsplit(address)
    return parts._replace(path=quote(parts.path, safe="/%")).geturl()
