"""The `pacnotes` command."""

import logging
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort

from pacnotes.engine.site.plugin import CoursePlugin

_PAGE = click.Path(exists=True, resolve_path=True, path_type=Path)


@click.group()
def main() -> None:
    """Tools for the author of a course."""


@main.command()
@click.argument("pages", nargs=-1, type=_PAGE)
@click.option("-f", "--config-file", type=_PAGE, help="The mkdocs.yml, if not the nearest one.")
def check(pages: tuple[Path, ...], config_file: Path | None) -> None:
    """Run PAGES, or every page, with all their checks. A folder stands for the pages in it.

    It finds what `mkdocs build` would, and writes no site.
    """
    with TemporaryDirectory() as site:
        config = load_config(str(config_file or _nearest_config(pages)), site_dir=site)
        plugin = config.plugins.get("pacnotes")
        if not isinstance(plugin, CoursePlugin):
            raise click.UsageError(f"{config.config_file_path} does not list the plugin `pacnotes`")
        plugin.only = [each for page in pages for each in _pages_at(page, config)]
        # Any warning that matters is in the report, with its line.
        logging.getLogger("mkdocs").addHandler(logging.NullHandler())
        config.plugins.on_startup(command="build", dirty=False)
        try:
            build(config)
        except Abort as error:
            click.echo(error.__context__ or error, err=True)
            raise SystemExit(1) from None
        finally:
            config.plugins.on_shutdown()
    click.echo("No errors.")


def _nearest_config(pages: tuple[Path, ...]) -> Path:
    start = pages[0] if pages else Path.cwd()
    for folder in [start, *start.parents]:
        for name in ("mkdocs.yml", "mkdocs.yaml"):
            if (folder / name).is_file():
                return folder / name
    raise click.UsageError(f"there is no mkdocs.yml in or above {start}")


def _pages_at(path: Path, config: MkDocsConfig) -> list[Path]:
    docs = Path(config.docs_dir).resolve()
    files = sorted(path.rglob("*.*")) if path.is_dir() else [path]
    found = [each for each in files if each.suffix in {".md", ".py"} and each.is_relative_to(docs)]
    if not found:
        raise click.UsageError(f"{path} is not a page under {docs}")
    return found
