"""A sheet and a key for each student of a class, and the table of their answers."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from itertools import count
from pathlib import Path

import click

from pacnotes.engine.course.assessment import Assessment, Version, named
from pacnotes.engine.course.students import Student
from pacnotes.engine.document.nodes import Block, Reference, Value, find
from pacnotes.engine.document.variants import Numbers
from pacnotes.engine.outputs import answers
from pacnotes.engine.outputs.paper import press
from pacnotes.engine.outputs.paper.sheets import Sheet
from pacnotes.engine.problems import PageError, name_of, report
from pacnotes.engine.run.record import Holder
from pacnotes.formatting import value_name

# Each by the paths of its blank copy and its key.
Sheets = dict[tuple[Path, Path], Sheet]
# Is given the name that is to stand on the sheet.
_SheetMaker = Callable[[Version, str], Sheet]
SHEETS, KEYS, TABLE = "sheets", "keys", "answers.csv"
_IGNORED = "".join(f"/{each}\n" for each in (".gitignore", SHEETS, KEYS, TABLE))
_MOST_FAILURES = 3
# In bytes, well within what any file system allows.
_LONGEST_NAME = 100


def handouts(
    listed: list[Student],
    assessment: Assessment,
    sheet_of: _SheetMaker,
    seed: list[str],
    folder: Path,
) -> tuple[Sheets, dict[Path, bytes]]:
    """The sheets, and the other files of the folder. Exits if a check fails for anyone."""
    numbers = {each: assessment.numbers_of(each, seed) for each in listed}
    names, versions = file_names(listed, folder), _versions(assessment, numbers)
    sheets, rows = {}, []
    for student, version in versions.items():
        file = Path(f"{names[student]}.pdf")
        paths = folder / SHEETS / file, folder / KEYS / key_of(file)
        sheets[paths] = sheet_of(version, _printable(student))
        rows.append(answers.row(student, file.name, version))
    _try_each_number(assessment, numbers[listed[0]], sheet_of)
    for notice in *_alike(numbers), *_rounded(versions.values()):
        click.echo(notice, err=True)
    ignoring = folder / ".gitignore"
    others = {} if ignoring.exists() else {ignoring: _IGNORED.encode()}
    return sheets, others | {folder / TABLE: answers.table(rows)}


def key_of(sheet: Path) -> Path:
    return sheet.with_name(f"{sheet.stem}-key.pdf")


def _printable(student: Student) -> str:
    """One name must not cost the whole class its sheets."""
    forms = (it for it in (str(student), student.id) if not press.without_glyphs(sorted({*it})))
    if (form := next(forms, "")) != str(student):
        click.echo(f"No font can print {student}, so write that name in by hand.", err=True)
    return form


def _versions(assessment: Assessment, numbers: dict[Student, Numbers]) -> dict[Student, Version]:
    assessment.start(numbers.values())
    made, failures = {}, []
    for student, own in numbers.items():
        try:
            made[student] = assessment.version(own)
        except PageError as error:
            failures.append(f"For {student}, {_given(own)}, {report(error.problems)}")
    if failures:
        click.echo("\n\n".join(failures[:_MOST_FAILURES]), err=True)
        share = f"{len(failures)} of {len(numbers)}"
        click.echo(f"\nThe checks failed for {share} students. Nothing was written.", err=True)
        raise SystemExit(1)
    return made


def _try_each_number(assessment: Assessment, numbers: Numbers, sheet_of: _SheetMaker) -> None:
    """Change one at a time, and see that both the sheet and the answers follow it."""
    trials = {each: numbers | {each: each.far_from(value)} for each, value in numbers.items()}
    assessment.start(trials.values())
    first = assessment.version(numbers)
    sheet = sheet_of(first, "")
    for line, trial in trials.items():
        try:
            second = assessment.version(trial)
        except PageError:
            # No student has these numbers.
            continue
        change = f"{line.names} goes from {numbers[line]!r} to {trial[line]!r} in {line.exercise}"
        before, after = (_computed(each, line.exercise) for each in (first, second))
        other = sheet_of(second, "")
        has_same_key = before == after and sheet.key().body == other.key().body
        if sheet.blank().body == other.blank().body and not has_same_key:
            raise click.ClickException(
                f"when {change}, the key changes but the sheet does not. Publish the number "
                "below its `# vary`, and show it with \\val. Nothing was written."
            )
        if before and before == after:
            click.echo(
                f"Take care: when {change}, its solution computes the same. "
                "See that it does not set or type that number itself.",
                err=True,
            )
        for name in _also_changed(first, second, line.exercise):
            click.echo(
                f"Take care: when {change}, the answers to {name} change too. "
                "Unless it should use that number, give the number another name.",
                err=True,
            )


def _also_changed(first: Version, second: Version, exercise: str) -> Iterator[str]:
    """The other exercises whose answers differ, though they do not refer to this one."""
    for asked, _ in first.asked:
        is_related = exercise in {asked.id, *(each.id for each in find([asked], Reference))}
        if not is_related and _computed(first, asked.id) != _computed(second, asked.id):
            yield asked.id


def _computed(version: Version, exercise: str) -> list[object]:
    """All that the code of its solution shows or publishes."""
    documents = (document for asked, document in version.asked if asked.id == exercise)
    return [
        each
        for document in documents
        for block in document.all(Block)
        if block.holder == Holder("solution", exercise)
        for each in [*block.result.outputs, *map(document.values.get, block.result.published)]
    ]


def _given(numbers: Numbers) -> str:
    exercises = dict.fromkeys(each.exercise for each in numbers)
    return "with " + "; ".join(
        ", ".join(f"{name} = {value!r}" for name, value in named(numbers, each).items())
        + f" in {each}"
        for each in exercises
    )


def _alike(numbers: dict[Student, Numbers]) -> Iterator[str]:
    if not any(numbers.values()):
        yield "No exercise here has `# vary`, so all the students have the same numbers."
        return
    alike = defaultdict(list)
    for student, own in numbers.items():
        alike[_given(own)].append(str(student))
    twins = [" and ".join(each) for each in alike.values() if len(each) > 1]
    if twins:
        yield f"These have the same numbers throughout: {'; '.join(twins)}."
        yield "Add an exercise that varies, or more values, or try another --seed."


def _rounded(made: Iterable[Version]) -> Iterator[str]:
    """A key would be worked out from more digits than its sheet gives."""
    found = {}
    for version in made:
        for asked, document in version.asked:
            given = named(version.numbers, asked.id).values()
            for shown in find([asked], Value):
                number = document.values.get(value_name(shown.typed))
                if isinstance(number, float) and number in given and _lacks_digits(shown, number):
                    found[shown.typed, asked.id] = f"{number} as {shown.text}"
    for (typed, exercise), example in found.items():
        yield rf"Take care: \val{{{typed}}} in {exercise} shows {example}. Give it more digits."


def _lacks_digits(shown: Value, number: float) -> bool:
    digits = "".join(map(str, Decimal(repr(number)).normalize().as_tuple().digits))
    return digits not in re.sub(r"\D", "", shown.text)


def file_names(students: list[Student], folder: Path) -> dict[Student, str]:
    """Without a suffix. They are legal everywhere, and differ even where case does not count."""
    names: dict[Student, str] = {}
    taken: set[str] = set()
    for student in sorted(students, key=lambda each: each.identity):
        words = "-".join(re.findall(r"[^\W_]+", f"{folder.name} {student}"))
        name = plain = words.encode()[:_LONGEST_NAME].decode(errors="ignore") or "sheet"
        copies = 1
        while name.casefold() in taken:
            name = f"{plain}_{(copies := copies + 1)}"
        names[student] = name
        taken.add(name.casefold())
    return names


def put_aside(folder: Path, made: dict[Path, bytes]) -> None:
    """Move away what is not as this run makes it. It may have been handed out, or marked."""
    pdfs = (each for name in (SHEETS, KEYS) for each in (folder / name).glob("*.pdf"))
    found = (each for each in [*pdfs, folder / TABLE] if each.is_file())
    if not (old := [each for each in found if each.read_bytes() != made.get(each)]):
        return
    homes = (folder / "earlier" / str(number) for number in count(1))
    home = next(each for each in homes if not each.exists())
    home.mkdir(parents=True)
    (home / ".gitignore").write_text("*\n", encoding="utf-8")
    for path in old:
        (moved := home / path.relative_to(folder)).parent.mkdir(exist_ok=True)
        path.rename(moved)
    files = f"{len(old)} earlier file{'s' * (len(old) > 1)}"
    click.echo(f"Moved {files} to {name_of(home)}, since this run differs.", err=True)
