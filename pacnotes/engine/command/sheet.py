"""`pacnotes sheet`."""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import click
from markdown import Markdown
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.utils.meta import get_data

from pacnotes.engine.command import classes, requests, secrecy
from pacnotes.engine.command.project import config_option, nearest_config
from pacnotes.engine.course import students
from pacnotes.engine.course.assessment import Assessment, Request, Version
from pacnotes.engine.document import labs, marks
from pacnotes.engine.document.draft import Draft
from pacnotes.engine.document.page import Page
from pacnotes.engine.outputs.paper.printing import Printing
from pacnotes.engine.outputs.paper.sheets import Layout, Sheet, asked_in
from pacnotes.engine.problems import Source, name_of
from pacnotes.engine.run.runner import Runner, workers
from pacnotes.engine.site import private, unseen
from pacnotes.engine.site.selection import Selection


@click.command()
@click.argument("items", nargs=-1, required=True)
@config_option
@click.option("--title", help="By default a private file's own, or else Exercises or Exam.")
@click.option("--exam", is_flag=True, help="Give points and more room, and leave out the levels.")
@click.option("--hints", is_flag=True, help="Print the hints at the foot of the sheet.")
@click.option(
    "--room",
    type=marks.millimetres_in,
    metavar="HEIGHT",
    help="The room under an exercise, such as 8cm or 3in. With 0 there is none.",
)
@click.option(
    "--students",
    "roster",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A CSV, or one name a line. Each student gets numbers of their own.",
)
@click.option("--seed", default="", help="Any word. Another gives the students other numbers.")
@click.option(
    "-o",
    "--output",
    type=click.Path(resolve_path=True, path_type=Path),
    default="sheet.pdf",
    show_default=True,
    help="The sheet's file, whose key ends in -key.pdf. With --students, a folder.",
)
def sheet(
    *,
    items: tuple[str, ...],
    config_file: Path | None,
    title: str | None,
    exam: bool,
    hints: bool,
    room: float | None,
    roster: Path | None,
    seed: str,
    output: Path,
) -> None:
    """Make a homework or an exam of the ITEMS, in that order, and its answer key.

    An item is the id of an exercise or a quick question, a private file such as exam.md, or one
    of its ids, as in exam.md#id. Write id=5 to make it worth 5 points. The key holds the
    solutions, even those that the site withholds.
    """
    config = load_config(str(config_file or nearest_config(())))
    wanted, listed = requests.read(items, config), []
    if roster:
        output = output.with_suffix("") if output.suffix == ".pdf" else output
        _refuse_bad_folder(output, config)
        try:
            secrecy.refuse_public(roster, "the list of students", config)
        except click.UsageError as error:
            click.echo(f"Take care: {error.message}", err=True)
        listed = students.read(Source.read(roster))
    else:
        _refuse_bad_file(output, config)
        if any(each.is_private for each in wanted):
            secrecy.refuse_public(output, "the sheet", config)
    with _assessment(wanted, config) as (assessment, printing):
        plain = assessment.version({})
        title = title or plain.title or ("Exam" if exam else "Exercises")
        layout = Layout(title, exam, hints, room)

        def sheet_of(version: Version, student: str) -> Sheet:
            return Sheet(version, layout, student, printing.chapter)

        sheets = {(output, classes.key_of(output)): sheet_of(plain, "")}
        _judge(plain, *sheets.values())
        others: dict[Path, bytes] = {}
        if roster:
            sheets, others = classes.handouts(listed, assessment, sheet_of, [title, seed], output)
    made = others | _printed(sheets, printing)
    try:
        if roster:
            classes.put_aside(output, made)
        for path, content in made.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
    except OSError as error:
        raise click.FileError(str(error.filename), error.strerror) from None
    told = [output / each for each in (classes.SHEETS, classes.KEYS, classes.TABLE)]
    for path in told if roster else made:
        count = f", for {len(listed)} student{'s' * (len(listed) > 1)}" * (path == told[0])
        click.echo(f"Wrote {name_of(path)}{count}")


def _judge(version: Version, sheet: Sheet) -> None:
    counts = Counter(each.id for each, _ in version.asked)
    for name in (each.id for each, _ in version.parts if each.id and not counts[each.id]):
        raise click.UsageError(
            f"{name} is not on paper: it is in a comment or a solution, or is `on-screen`, "
            "or is `if-published` and leads only to what `nav` leaves out"
        )
    for name in (each for each, count in counts.items() if count > 1):
        raise click.UsageError(f"two things on the sheet have the id {name}. Rename one.")
    if version.unstated:
        omitted = f"{', '.join(version.unstated)}, which the course omits"
        click.echo(f"Take care: the sheet or its key refers to {omitted}.", err=True)
    if sheet.unsolved:
        click.echo(f"The key has no solution for {', '.join(sheet.unsolved)}.", err=True)


def _refuse_bad_file(output: Path, config: MkDocsConfig) -> None:
    if output.suffix != ".pdf" or not output.parent.is_dir() or output.is_dir():
        raise click.UsageError(f"{output} must end in .pdf, and be in a folder that exists")
    secrecy.refuse_public(classes.key_of(output), "the key", config)


def _refuse_bad_folder(folder: Path, config: MkDocsConfig) -> None:
    if folder.is_file() or not folder.parent.is_dir():
        raise click.UsageError(f"{folder} must be a folder, or be in one that exists")
    is_new = not (folder / ".gitignore").exists()
    for path in folder / classes.KEYS, folder / classes.TABLE, folder / classes.SHEETS:
        secrecy.refuse_on_site(path, name_of(path), config)
        secrecy.refuse_in_git(path, name_of(path), config, will_be_ignored=is_new)


@contextmanager
def _assessment(
    wanted: list[Request], config: MkDocsConfig
) -> Iterator[tuple[Assessment, Printing]]:
    selected = Selection({each.path for each in wanted}, is_private=True)
    files = dict.fromkeys(each.path for each in wanted if each.is_private)
    with private.included(files, config), closing(Runner()) as runner:
        with unseen.built(config, selected) as build:
            printing, course = build.publication.printing, build.course
        draft = partial(draft_of, config=config)
        yield Assessment(course, wanted, draft, runner, asked_in), printing


def draft_of(page: Page, config: MkDocsConfig) -> Draft:
    """As the build read it. The plugins' own extensions have ended with the build."""
    named = [each for each in config.markdown_extensions if isinstance(each, str)]
    draft, text = Draft(page), get_data(page.source.text)[0]
    markdown = Markdown(extensions=named, extension_configs=config.mdx_configs)
    draft.parse(labs.as_markdown(page) if page.is_lab else text, markdown)
    return draft


def _printed(sheets: classes.Sheets, printing: Printing) -> dict[Path, bytes]:
    manuscripts = {
        path: manuscript
        for paths, each in sheets.items()
        for path, manuscript in zip(paths, [each.blank(), each.key()], strict=True)
    }
    with ThreadPoolExecutor(workers()) as pool:
        pdfs = pool.map(printing.printed, manuscripts.values(), (it.name for it in manuscripts))
        return dict(zip(manuscripts, pdfs, strict=True))
