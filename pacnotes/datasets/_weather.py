"""A town's daily weather, and how to read it from a file of your own."""

from collections.abc import Iterator
from dataclasses import dataclass
from os import PathLike
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from pacnotes._arguments import Floats, count, refusal
from pacnotes.core.boxes import Box
from pacnotes.datasets import _dates, _numbers, _sheet

# Just beyond the world records, to catch other units and codes such as −999 for a missing value.
_COLDEST, _HOTTEST, _WETTEST = -90, 60, 2000


@dataclass(frozen=True, eq=False)
class Weather:
    """One row for each day, in order. It unpacks as `points, dates`.

    Attributes:
        points: Highest temperature in °C and precipitation in mm, shape (n, 2).
        dates: The days, shape (n,).
        name: The town.
    """

    points: Floats
    dates: NDArray[np.datetime64]
    name: str = "your town"

    def __iter__(self) -> Iterator[NDArray[Any]]:
        return iter((self.points, self.dates))

    def __getitem__(self, index: int) -> NDArray[Any]:
        return tuple(self)[index]

    @property
    def years(self) -> tuple[int, int]:
        """The first and the last year of the record."""
        return self.dates.min().item().year, self.dates.max().item().year

    def in_months(self, *months: int) -> Floats:
        """The points of the days in these months, where January is 1. There must be some."""
        wanted = [count("each month", month, least=1, most=12) for month in months]
        chosen = np.isin([day.month for day in self.dates.tolist()], wanted)
        if not chosen.any():
            raise ValueError(f"The record of {self.name} has no day in the months {wanted}")
        return self.points[chosen]

    def window(self, target: Box) -> Box:
        """A frame for pictures. It holds the target, every temperature and most days' rain."""
        if not isinstance(target, Box) or target.d != 2 or target.is_empty:
            raise refusal("target", "a Box with two coordinates that is not empty", target)
        if not np.isfinite([target.lower, target.upper]).all():
            raise refusal("target", "a Box with finite sides", target)
        temperature, rain = self.points.T
        left = np.floor(min(temperature.min(), target.lower[0] - 1))
        right = np.ceil(max(temperature.max(), target.upper[0] + 1))
        # A few downpours would squash all the other days against the axis.
        top = np.ceil(max(2 * target.upper[1], np.quantile(rain, 0.9), 1))
        return Box([left, min(0, target.lower[1])], [right, top])


def weather(
    path: str | PathLike[str],
    *,
    name: str,
    temperature: str,
    rain: str,
    date: str,
    units: Literal["metric", "us"] = "metric",
    decimal: Literal[".", ","] | None = None,
    date_format: str | None = None,
    encoding: str = "utf-8",
) -> Weather:
    """Your own town's weather, from a CSV file of up to 20 MB with one row for each day.

    Args:
        path: The file.
        name: What to call the town.
        temperature: The name of the column of highest temperatures.
        rain: The name of the column of precipitation.
        date: The name of the column of dates.
        units: "metric" for °C and mm, or "us" for °F and inches, which are converted.
        decimal: The decimal mark, for a file whose numbers, such as 1,234, do not show it.
        date_format: A `strptime` format, for dates such as 01/02/2024 or 31/01/24.
        encoding: Such as "cp1252" or "utf-16", for a file that is not UTF-8.
    """
    if not isinstance(name, str) or not name.strip():
        raise refusal("name", "the name of the town", name)
    if units not in ("metric", "us"):
        raise refusal("units", '"metric" or "us"', units)
    names = [date, temperature, rain]
    sheet = _sheet.read(path, names, encoding=encoding)
    days, *measures = sheet.columns(names)
    dates = _dates.dates(days, date_format=date_format)
    points = _numbers.numbers(measures, decimal=decimal, separator=sheet.separator)
    if units == "us":
        points = ((points - [32, 0]) * [5 / 9, 25.4]).round(2)
    _check_possible(points, measures)
    _check_distinct(dates, days)
    order = np.argsort(dates)
    return Weather(points[order], dates[order], name.strip())


def _check_possible(points: Floats, columns: list[_sheet.Column]) -> None:
    impossible = ~((points >= [_COLDEST, 0]) & (points <= [_HOTTEST, _WETTEST]))
    if impossible.any():
        row, place = np.argwhere(impossible)[0]
        allowed = [f"{_COLDEST} to {_HOTTEST} °C", f"0 to {_WETTEST} mm"][place]
        raise columns[place].fault(
            row,
            f"is outside {allowed}. Delete the row if the value is missing, "
            f'and check the units: "metric" is °C and mm, and units="us" is °F and inches.',
        )


def _check_distinct(dates: NDArray[np.datetime64], column: _sheet.Column) -> None:
    first: dict[object, int] = {}
    for index, day in enumerate(dates.tolist()):
        if first.setdefault(day, index) != index:
            line = column.lines[first[day]]
            raise column.fault(index, f"is the same day as line {line}. Keep one row for each day.")
