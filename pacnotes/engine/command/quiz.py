"""`pacnotes quiz`."""

import re
from collections.abc import Collection
from pathlib import Path

import click
from mkdocs.config import load_config

from pacnotes.engine.command import finding
from pacnotes.engine.command.project import config_option, nearest_config
from pacnotes.engine.command.secrecy import refuse_on_site
from pacnotes.engine.course.references import named_in
from pacnotes.engine.document import marks
from pacnotes.engine.document.kinds import COUNTERS
from pacnotes.engine.document.nodes import Question
from pacnotes.engine.document.page import Document
from pacnotes.engine.problems import name_of
from pacnotes.engine.site import unseen
from pacnotes.engine.site.selection import Selection

_CHOICE = re.compile(r"(?m)^\s*[-*+] +\[[ xX]?\] ")


@click.command()
@click.argument("names", nargs=-1, metavar="[PAGE|FOLDER|ID]...")
@config_option
@click.option("--title", help="Make one quiz with this title, and not one for each page.")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, resolve_path=True, path_type=Path),
    default="quiz.zip",
    show_default=True,
)
def quiz(names: tuple[str, ...], config_file: Path | None, title: str | None, output: Path) -> None:
    """Export quick questions as QTI, for a learning system such as Canvas.

    With no page, folder or id, it takes every question of the course.
    """
    from pacnotes.engine.outputs.qti.package import package

    paths = tuple(Path(name).resolve() for name in names if Path(name).exists())
    config = load_config(str(config_file or nearest_config(paths)))
    if output.suffix != ".zip" or not output.parent.is_dir():
        raise click.UsageError(f"{output} must end in .zip, and be in a folder that exists")
    refuse_on_site(output, output.name, config)
    texts = finding.everything(config)
    in_nav = {each: texts[each] for each in finding.listed(config) if each in texts}
    homes = finding.homes(in_nav or texts, {"question"})
    ids = dict.fromkeys(each for name in names or [config.docs_dir] for each in _ids(name, homes))
    pages = {homes[each] for each in ids} | _cited_by(ids, texts)
    with unseen.built(config, Selection(pages, is_private=True)) as build:
        found = {it.id: (page, it) for page in build.course.documents for it in page.all(Question)}
        quizzes: dict[str, list[tuple[Document, Question]]] = {}
        # One that is in a comment is no question.
        for document, question in (found[each] for each in ids if each in found):
            quizzes.setdefault(title or document.title, []).append((document, question))
        for name in (name for name in names if name in homes and name not in found):
            raise click.UsageError(f"{name} is in a comment")
        made = package(quizzes, build.course, lambda name: (build.site / name).read_bytes())
    try:
        output.write_bytes(made)
    except OSError as error:
        raise click.FileError(str(output), error.strerror) from None
    click.echo(f"Wrote {name_of(output)}")
    for name, questions in quizzes.items():
        click.echo(f"    {name}: {len(questions)} question{'s' * (len(questions) != 1)}")


def _cited_by(questions: Collection[str], texts: dict[Path, str]) -> set[Path]:
    """The pages that hold what these questions refer to, above their choices."""
    cited, homes = set[str](), finding.homes(texts, COUNTERS)
    for path, text in texts.items():
        homes = dict.fromkeys(re.findall(r"\\label\{(.*?)\}", text), path) | homes
        lines = text.split("\n")
        for mark in (each for each in marks.find(lines) if each.id in questions):
            stem = _CHOICE.split("\n".join(lines[mark.start :]), maxsplit=1)[0]
            cited.update(named_in(stem))
    return {homes[each] for each in cited if each in homes}


def _ids(name: str, homes: dict[str, Path]) -> list[str]:
    if name in homes:
        return [name]
    if not Path(name).exists():
        near = finding.guess(name, homes)
        raise click.UsageError(f"{name!r} is no page, folder or id of a question in `nav`.{near}")
    if ids := [each for each, page in homes.items() if page.is_relative_to(Path(name).resolve())]:
        return ids
    raise click.UsageError(f"{name} has no quick question, or is not in `nav`")
