"""Tiny sites that inherit the real configuration."""

import logging
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from bs4 import BeautifulSoup
from markdown import Markdown
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort

from pacnotes.pages.errors import PageError

ROOT = Path(__file__).parents[2]


class Site:
    def __init__(self, root, pages, **settings):
        self.root = root
        self.output = root / "site"
        self.config_file = root / "mkdocs.yml"
        shutil.copytree(ROOT / "docs" / "assets", root / "docs" / "assets")
        pages = {"index.md": "# Home\n"} | pages
        for name, text in pages.items():
            self.write(name, text)
        settings = {"INHERIT": str(ROOT / "mkdocs.yml"), "nav": list(pages)} | settings
        self.config_file.write_text(yaml.safe_dump(settings), encoding="utf-8")

    def write(self, name, text):
        path = self.root / "docs" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())

    def build(self):
        """Build in this process, which is much faster than the command."""
        build(load_config(str(self.config_file)))
        return self

    def command(self, *options, python=()):
        return subprocess.run(
            [sys.executable, *python, "-m", "mkdocs", "build", *options],
            cwd=self.root,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env=os.environ | {"PYTHONIOENCODING": "utf-8"},
            check=False,
        )

    def read(self, name):
        return (self.output / name).read_text(encoding="utf-8")

    def article(self, url=""):
        return BeautifulSoup(self.read(Path(url, "index.html")), "html.parser").article

    def is_empty(self):
        return not any(self.output.rglob("*"))


@pytest.fixture(scope="module", autouse=True)
def _no_site_url():
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("SITE_URL", raising=False)
        yield


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Makes a site from a dictionary of file names and texts."""
    return lambda pages, **settings: Site(tmp_path_factory.mktemp("site"), pages, **settings)


@pytest.fixture
def failure(caplog):
    """Builds a site that must fail and leave nothing behind, and returns what was logged."""

    def failure(site):
        with caplog.at_level(logging.WARNING, logger="mkdocs"), pytest.raises(Abort):
            site.build()
        assert site.is_empty()
        return caplog.text

    return failure


@pytest.fixture(scope="session")
def _config(site):
    return load_config(str(site({}).config_file))


@pytest.fixture
def convert(_config):
    """Converts one page with the site's Markdown extensions, and returns the parsed HTML."""
    markdown_exec = _config.plugins["markdown-exec"]
    markdown_exec.on_config(_config)

    def convert(text):
        md = Markdown(extensions=_config.markdown_extensions, extension_configs=_config.mdx_configs)
        return BeautifulSoup(md.convert(text), "html.parser")

    yield convert
    markdown_exec.on_post_build(config=_config)
    _config.mdx_configs["pymdownx.superfences"]["custom_fences"].clear()


@pytest.fixture
def refusal(convert):
    """Converts a page that must be refused, and returns the message."""

    def refusal(text):
        with pytest.raises(PageError) as caught:
            convert(text)
        return caught.value.message

    return refusal
