"""What the arguments of `pacnotes sheet` ask for."""

import re
from collections.abc import Iterable
from pathlib import Path

import click
from mkdocs.config.defaults import MkDocsConfig

from pacnotes.engine.command import finding
from pacnotes.engine.command.secrecy import refuse_public
from pacnotes.engine.course.assessment import Request
from pacnotes.engine.document import marks
from pacnotes.engine.document.kinds import ASKED
from pacnotes.engine.problems import Source

_ITEM = re.compile(r"(?i)(?:(?P<file>.+\.md)(?:#|$))?(?P<id>[^=]*)(?:=(?P<points>.*))?")


def read(items: Iterable[str], config: MkDocsConfig) -> list[Request]:
    """Each is `id`, `file.md` or `file.md#id`, and an id may be followed by `=points`."""
    course = finding.homes(finding.everything(config), ASKED)
    requests = {(it.path, it.id): it for each in items for it in [_request(each, course, config)]}
    for each in (each for each in requests.values() if each.id and (each.path, "") in requests):
        raise click.UsageError(f"{each.id} is on the sheet already, with the whole of its file")
    return list(requests.values())


def _request(item: str, course: dict[str, Path], config: MkDocsConfig) -> Request:
    found = _ITEM.fullmatch(item)
    assert found
    try:
        points = None if found["points"] is None else marks.points_in(found["points"])
    except ValueError as error:
        raise click.UsageError(f"in {item}, {error}") from None
    name, homes = found["id"], course
    if file := found["file"]:
        path = Path(file).resolve()
        if not path.is_file():
            raise click.UsageError(f"there is no file {file}")
        refuse_public(path, file, config)
        if not (homes := finding.homes({path: Source.read(path).prose}, ASKED)):
            raise click.UsageError(f"{file} has no exercise and no question")
        if not name and points is None:
            return Request(path, is_private=True)
    if name not in homes:
        near = finding.guess(name, homes)
        raise click.UsageError(
            f"no exercise has the id {name!r}.{near} Nor has a question. An id is the end of a "
            "link, and a private one follows its file, as in exam.md#id."
        )
    return Request(homes[name], name, points, is_private=bool(file))
