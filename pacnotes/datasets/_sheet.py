"""Finds the header and the rows in a CSV file, as a spreadsheet saves it."""

import csv
import io
import re
import reprlib
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from pacnotes._arguments import refusal

MOST_BYTES = 20_000_000
MOST_TITLE_ROWS = 100
_SEPARATORS = ",;\t|"


class Row(NamedTuple):
    line: int
    last_line: int
    cells: list[str]


class Column(NamedTuple):
    """A column's cells, and the line that each stands on."""

    file: str
    name: str
    cells: list[str]
    lines: list[int]

    def fault(self, index: int, problem: str) -> ValueError:
        value = reprlib.repr(self.cells[index])
        return _fault(self.file, self.lines[index], f"{value} in column {self.name!r} {problem}")


@dataclass(frozen=True)
class Sheet:
    """A header and the rows below it. Each row has a cell under every name."""

    file: str
    separator: str
    header: Row
    rows: list[Row]

    def fault(self, row: Row, problem: str) -> ValueError:
        return _fault(self.file, row.line, problem)

    @property
    def width(self) -> int:
        """The number of columns, up to the last that has a name."""
        return max(i for i, name in enumerate(self.header.cells, 1) if name)

    def column(self, place: int) -> Column:
        cells, lines = [row.cells[place] for row in self.rows], [row.line for row in self.rows]
        return Column(self.file, self.header.cells[place], cells, lines)

    def place(self, name: str) -> int:
        """Where the one column of this name is."""
        first, *others = _places(name, self.header.cells)
        if others:
            both = f"columns {first + 1} and {others[0] + 1}"
            raise self.fault(self.header, f"{both} are both called {name!r}. Rename one.")
        return first

    def columns(self, names: Sequence[str], *, gaps: Sequence[str] = ()) -> list[Column]:
        """The columns of these names, in this order. Only those in `gaps` may have empty cells."""
        places = [self.place(name) for name in names]
        columns = []
        for name, place in zip(names, places, strict=True):
            if places.count(place) > 1:
                raise self.fault(self.header, f"column {name!r} is asked for twice. Name it once.")
            column = self.column(place)._replace(name=name)
            if "" in column.cells and name not in gaps:
                raise self.fault(
                    self.rows[column.cells.index("")],
                    f"the cell in column {name!r} is empty. Fill it in, or delete the row.",
                )
            columns.append(column)
        return columns


def read(path: str | PathLike[str], names: Sequence[str], *, encoding: str) -> Sheet:
    """The table under the first row that has all the `names`, and at least two in all."""
    if not isinstance(path, str | PathLike):
        raise refusal("path", "the path of a CSV file", path)
    for name in names:
        if not isinstance(name, str) or not name.strip():
            raise refusal("each column's name", "text from the file's header", name)
    file = str(path)
    text = _text(file, encoding)
    declared = re.match(r'"?sep=(.)', text, re.IGNORECASE)
    separator, header = _header(file, text, declared[1] if declared else _SEPARATORS, names)
    rows = list(_rows(file, text, separator))
    above, below = rows[: rows.index(header)], rows[rows.index(header) + 1 :]
    sheet = Sheet(file, separator, header, below)
    if above:
        _check_title(sheet, above[-1], names)
    if not below:
        raise sheet.fault(header, "there are no rows below the header. Save the sheet with data.")
    _check_widths(sheet)
    _check_quotes(sheet, io.StringIO(text, newline=None).readlines()[header.line - 1])
    return sheet


def _fault(file: str, line: int, problem: str) -> ValueError:
    return ValueError(f"{file}, line {line}: {problem}")


def _text(file: str, encoding: str) -> str:
    with Path(file).open("rb") as stream:
        data = stream.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise ValueError(f"{file} is over {MOST_BYTES // 10**6} MB. Keep fewer rows or columns.")
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except (LookupError, TypeError):
        raise refusal("encoding", 'the name of an encoding, such as "cp1252"', encoding) from None
    except UnicodeDecodeError as error:
        raise _fault(
            file,
            data.count(b"\n", 0, error.start) + 1,
            f"the byte {data[error.start]:#04x} is not {encoding} text. Save the file as "
            f'"CSV UTF-8", or give its encoding, such as encoding="cp1252" or "utf-16".',
        ) from None


def _rows(file: str, text: str, separator: str) -> Iterator[Row]:
    """The rows that are not blank, without the spaces around their cells."""
    # Unless it is strict, the reader lets an unclosed quote swallow the rest of the file.
    lines = (line.rstrip(" \r\n") + "\n" for line in io.StringIO(text, newline=""))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            if any(stripped := [cell.strip() for cell in cells]):
                yield Row(line, reader.line_num, stripped)
            line = reader.line_num + 1
    except csv.Error as error:
        start = io.StringIO(text, newline=None).readlines()[line - 1].strip()[:60]
        raise _fault(
            file,
            line,
            f"the row {start!r} cannot be read ({error}). "
            f"Close each quote, directly before the next separator.",
        ) from None


def _header(file: str, text: str, separators: str, names: Sequence[str]) -> tuple[str, Row]:
    candidates: list[tuple[str, Row]] = []
    broken: dict[str, ValueError] = {}
    for separator in separators:
        try:
            for row in islice(_rows(file, text, separator), MOST_TITLE_ROWS + 1):
                candidates.append((separator, row))
        except ValueError as error:
            broken[separator] = error

    def missing(row: Row) -> list[str]:
        return [name for name in names if not _places(name, row.cells)]

    def width(row: Row) -> int:
        return sum(map(bool, row.cells))

    tables = [(separator, row) for separator, row in candidates if width(row) > 1]
    if found := [(separator, row) for separator, row in tables if not missing(row)]:
        return min(found, key=lambda pair: (pair[1].line, -width(pair[1])))
    if not tables:
        raise next(iter(broken.values()), None) or ValueError(
            f"{file} has no header. It needs a row that names the columns, "
            f"with commas, semicolons or tabs between them."
        )
    _, near = min(tables, key=lambda pair: (len(missing(pair[1])), -width(pair[1])))
    shown = ", ".join(map(reprlib.repr, near.cells[:30])) + ", …" * (len(near.cells) > 30)
    raise _fault(
        file,
        near.line,
        f"no column is called {' or '.join(map(repr, missing(near)))}. This row has {shown}. "
        f"Use the names in the file's header, which must be one row.",
    )


def _places(name: str, cells: list[str]) -> list[int]:
    """The cells that hold a name. Case counts only where it tells two columns apart."""
    wanted, *plain = (" ".join(unicodedata.normalize("NFC", s).split()) for s in (name, *cells))
    exact = [i for i, cell in enumerate(plain) if cell == wanted]
    return exact or [i for i, cell in enumerate(plain) if cell.casefold() == wanted.casefold()]


def _check_title(sheet: Sheet, row: Row, names: Sequence[str]) -> None:
    """Sorting a sheet can carry the header below rows of data, which would pass for a title."""
    if len(row.cells) != len(sheet.header.cells):
        return
    numeric = sum(bool(re.fullmatch(r"[-+−]?[\d.,]+", cell)) for cell in row.cells)
    filled = all(row.cells[sheet.place(name)] for name in names)
    if filled and numeric and 2 * sum(map(bool, row.cells)) > len(row.cells):
        raise sheet.fault(
            row,
            f"{reprlib.repr(row.cells)} looks like data, above the header on line "
            f"{sheet.header.line}. Move the header to the top, or delete this row.",
        )


def _check_widths(sheet: Sheet) -> None:
    """A cell too many or too few would put values under the wrong names."""
    named = sheet.width
    usual = Counter(len(row.cells) for row in sheet.rows).most_common(1)[0][0]
    for row in sheet.rows:
        size, shown = len(row.cells), reprlib.repr(row.cells)
        if size < named:
            raise sheet.fault(
                row,
                f"the row {shown} has only {size} of the header's {named} cells. "
                f"Complete it, or delete it.",
            )
        if any(row.cells[named:]) or size > max(usual, len(sheet.header.cells)):
            raise sheet.fault(
                row,
                f"the row {shown} has {size} cells, and the header names {named}. Name every "
                f"column, and put quotes around a value that holds {sheet.separator!r}.",
            )


def _check_quotes(sheet: Sheet, header: str) -> None:
    """Two stray quotes, such as ditto marks, make one cell of the rows between them."""
    # In a text of several lines a space follows each comma, as it does not between most cells.
    padded = f"{sheet.separator} " in header
    between_cells = re.compile(re.escape(sheet.separator) + ("" if padded else r"(?![ \n])"))
    for row in sheet.rows:
        for cell in row.cells:
            if row.last_line > row.line and len(between_cells.findall(cell)) >= sheet.width - 1:
                raise sheet.fault(
                    row,
                    f"the quoted cell {reprlib.repr(cell)} seems to hold the next row. "
                    f"Remove the stray quotes, or the line break.",
                )
