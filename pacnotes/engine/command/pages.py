"""The commands that run a site's pages."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar

import click
from markdown import Markdown
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig

from pacnotes.engine.command.project import EXISTING, config_option, nearest_config
from pacnotes.engine.document import labs
from pacnotes.engine.document.draft import Draft
from pacnotes.engine.document.page import DECK_SUFFIX, Page
from pacnotes.engine.misprints import PLACES, STATEMENTS, plant
from pacnotes.engine.problems import Source, name_of
from pacnotes.engine.run.record import Job, Record
from pacnotes.engine.run.runner import Runner, workers
from pacnotes.engine.site import unseen, zensical
from pacnotes.engine.site.project import Project
from pacnotes.engine.site.selection import Selection
from pacnotes.engine.survey import Survey, report

_Found = TypeVar("_Found")


@click.command()
@click.argument("pages", nargs=-1, type=EXISTING)
@config_option
def check(pages: tuple[Path, ...], config_file: Path | None) -> None:
    """Run PAGES, or every page, with all their checks. A folder stands for the pages in it.

    It finds what `mkdocs build` would, and writes no site.
    """
    config_file, chosen = config_file or nearest_config(pages), list(map(_owner, pages))
    with closing(Runner()) as runner:
        # The plugins take as long to load as a page does to run.
        for page in pages_under(chosen, load_config(str(config_file), plugins=[])):
            runner.start(Draft.scanned(page).job)
        with unseen.built(load_config(str(config_file)), Selection(chosen, runner=runner)) as build:
            for notice in build.notices():
                click.echo(notice)
            click.echo("No errors.")


@click.command("zensical")
@config_option
def with_zensical(config_file: Path | None) -> None:
    """Build the whole site, as `mkdocs build` does, but in Zensical's theme."""
    if not find_spec("zensical"):
        raise click.UsageError("Zensical is not installed; `pip install zensical` installs it")
    click.echo(f"Wrote {name_of(zensical.build(config_file or nearest_config(())))}")


@click.command()
@click.argument("pages", nargs=-1, type=EXISTING)
@config_option
@click.option("--id", "ids", multiple=True, help="Only this result or exercise. May be repeated.")
def misprints(pages: tuple[Path, ...], config_file: Path | None, ids: tuple[str, ...]) -> None:
    """Plant misprints, one at a time, and list those that survive.

    In each formula that PAGES, or all the pages, must test, it moves each constant and turns each
    inequality. In a result it also turns words such as "at most", and doubles and halves a bound
    that has no constant. It fails if one in a proved statement survives. No file is changed.
    """
    if not hasattr(os, "fork"):
        raise click.UsageError("this command needs Linux or macOS")
    found = _on_each(partial(plant, ids=ids), pages, config_file)
    planted = [each for on_a_page in found for each in on_a_page]
    if ids and not planted:
        raise click.UsageError(f"there is no formula to test in {' or '.join(ids)}")
    for survivor in (each for each in planted if not each.caught):
        click.echo(survivor)
    for place in PLACES:
        fates = [each.caught for each in planted if each.place == place]
        click.echo(f"In {place}, {sum(fates)} of {len(fates)} misprints are caught.")
    if any(each.place == STATEMENTS and not each.caught for each in planted):
        raise SystemExit(1)


@click.command()
@click.argument("pages", nargs=-1, type=EXISTING)
@config_option
@click.option("--all", "with_expressions", is_flag=True, help="List unread expressions too.")
def coverage(pages: tuple[Path, ...], config_file: Path | None, with_expressions: bool) -> None:
    """Say what share of the formulas of PAGES, or of each page, is tested, and list the rest."""
    surveys = _on_each(Survey.of, pages, config_file)
    for line in report(surveys, with_expressions=with_expressions):
        click.echo(line)


def _on_each(
    work: Callable[[Page, Markdown, Callable[[Job], Record]], _Found],
    pages: tuple[Path, ...],
    config_file: Path | None,
) -> list[_Found]:
    config = load_config(str(config_file or nearest_config(pages)))
    chosen = pages_under(dict.fromkeys(map(_owner, pages)) or [Path(config.docs_dir)], config)
    with closing(Runner()) as runner, ThreadPoolExecutor(workers()) as pool:
        return list(pool.map(lambda page: work(page, _markdown(config), runner.record), chosen))


def pages_under(paths: Iterable[Path], config: MkDocsConfig) -> list[Page]:
    """The labs are among them only if the configuration has their plugin."""
    project = Project(config)
    about = project.folder, project.settings
    jupyter = getattr(config.plugins.get("mkdocs-jupyter"), "config", {"include": []})
    pages = []
    for file in (each for path in paths for each in _pages_at(path, config)):
        if file.suffix == ".md":
            pages.append(Page(Source.read(file), file, *about))
        elif any(map(file.match, jupyter["include"])):
            kernel = jupyter["kernel_name"] or "python3"
            pages.append(Page(labs.source_of(file), file, *about, kernel=kernel))
    return pages


def _markdown(config: MkDocsConfig) -> Markdown:
    extensions = dict.fromkeys([*config.markdown_extensions, "pacnotes"])
    return Markdown(extensions=list(extensions), extension_configs=config.mdx_configs)


def _owner(path: Path) -> Path:
    """Slides are checked with their lecture."""
    return path.with_suffix(".md") if path.suffix == DECK_SUFFIX else path


def _pages_at(path: Path, config: MkDocsConfig) -> list[Path]:
    docs = Path(config.docs_dir).resolve()
    files = sorted(path.rglob("*.*")) if path.is_dir() else [path]
    found = [
        each
        for each in files
        if each.suffix in {".md", *labs.SUFFIXES}
        and each.is_relative_to(docs)
        and ".ipynb_checkpoints" not in each.parts
    ]
    if not found:
        raise click.UsageError(f"{path} is not a page under {docs}")
    return found
