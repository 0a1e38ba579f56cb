"""The `pacnotes` command."""

import logging
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort

from pacnotes.engine.markdown.context import PageContext
from pacnotes.engine.markdown.settings import Settings
from pacnotes.engine.misprints import plant
from pacnotes.engine.problems import Source
from pacnotes.engine.run import process
from pacnotes.engine.run.runner import Runner, workers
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
    process.prepare()
    with TemporaryDirectory() as site:
        config = load_config(str(config_file or _nearest_config(pages)), site_dir=site)
        plugin = config.plugins.get("pacnotes")
        if not isinstance(plugin, CoursePlugin):
            raise click.UsageError(f"{config.config_file_path} does not list the plugin `pacnotes`")
        plugin.only = [page for page in pages if _pages_at(page, config)]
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


@main.command()
@click.argument("pages", nargs=-1, type=_PAGE)
@click.option("-f", "--config-file", type=_PAGE, help="The mkdocs.yml, if not the nearest one.")
@click.option("--id", "ids", multiple=True, help="Only this result or exercise. May be repeated.")
def misprints(pages: tuple[Path, ...], config_file: Path | None, ids: tuple[str, ...]) -> None:
    """Change each constant and turn each inequality, one at a time, and list the survivors.

    It takes the proved statements, proofs and solutions of PAGES, or of every page, and fails if a
    misprint in a statement survives. No file is changed.
    """
    if not hasattr(os, "fork"):
        raise click.UsageError("this command needs Linux or macOS")
    config = load_config(str(config_file or _nearest_config(pages)))
    project = Path(config.config_file_path).parent.resolve()
    settings = Settings.read(config.mdx_configs.get("pacnotes", {}))
    paths = [each for page in pages or [Path(config.docs_dir)] for each in _pages_at(page, config)]
    with closing(Runner()) as runner, ThreadPoolExecutor(workers()) as pool:
        contexts = [
            PageContext(Source.read(path), path, project, settings=settings, run=runner.record)
            for path in paths
            if path.suffix == ".md"
        ]
        planted = [each for found in pool.map(partial(plant, ids=ids), contexts) for each in found]
    if ids and not planted:
        raise click.UsageError(f"there is no formula to test in {' or '.join(ids)}")
    for survivor in (each for each in planted if not each.caught):
        click.echo(survivor)
    for where, in_statement in [("statements", True), ("proofs and solutions", False)]:
        fates = [each.caught for each in planted if each.in_statement == in_statement]
        click.echo(f"In {where}, {sum(fates)} of {len(fates)} misprints are caught.")
    if any(each.in_statement and not each.caught for each in planted):
        raise SystemExit(1)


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
