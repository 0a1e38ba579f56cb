"""Rounding in one direction, so that a bound is still a bound when it is printed."""

import math
import re
from decimal import Decimal
from fractions import Fraction
from typing import Literal, TypeAlias

Direction: TypeAlias = Literal["up", "down"]

# Float noise is this share of the last digit shown, or a few of the float's own last places.
_NOISE, _NOISY_PLACES = Fraction(1, 10**9), 4
_FORMAT_END = re.compile(r"(?:\.(?P<precision>\d+))?(?P<type>[efgn%]?)$")
_DEFAULT_PRECISION = 6


def to_place(number: float, place: int, direction: Direction) -> Decimal:
    """A multiple of 10**place. What misses one only by float noise, as 1 - 0.98 does, is it."""
    unit = Fraction(10) ** place
    steps = Fraction(number) / unit
    noise = 0 if isinstance(number, int) else _NOISY_PLACES * Fraction(math.ulp(number)) / unit
    whole = round(steps)
    # However small a chance is, it is not "at most 0".
    if not whole or abs(steps - whole) > max(noise, _NOISE):
        whole = math.ceil(steps) if direction == "up" else math.floor(steps)
    return Decimal(f"{whole}e{place}")


def for_format(number: float, spec: str, direction: Direction) -> float:
    """The number with only the digits that a Python format shows, so that it rounds no further."""
    ending = _FORMAT_END.search(spec.lower())
    if not ending or not ending[0] or (ending[0] == "n" and isinstance(number, int)):
        return number
    precision, first = int(ending["precision"] or _DEFAULT_PRECISION), Decimal(number).adjusted()
    places = {"f": -precision, "%": -precision - 2, "e": first - precision}
    place = places.get(ending["type"], first + 1 - max(precision, 1))
    return float(to_place(number, place, direction))
