"""Adds digits to a computation until its comparisons are decided.

An inexact value is a ball that is sure to hold the true one, so two values whose balls are apart
are certainly in that order. No number of digits can show that two are equal, and they count as
equal exactly when their balls still overlap at 384 + 4d bits. The depth d is the most bits that
any step could hide: by how many a term is smaller than what it is added to, how far a function's
argument is from 1 in size, how many were lost to cancellation, and half the length of a fraction
that was rounded. If that takes more than 100,000 bits, the comparison is undecided.
"""

from collections.abc import Callable
from dataclasses import dataclass
from threading import RLock
from typing import Any, TypeVar

from flint import ctx

from pacnotes.formulas.reading.errors import Undecided, Undefined

_QUICK_BITS, _TIE_BITS, _MOST_BITS = 192, 384, 100_000
_BITS_PER_DEPTH = 4
_Result = TypeVar("_Result")
# FLINT has one precision for all threads.
_LOCK = RLock()


class _Doubt(Exception):
    """Ends a quick attempt."""


@dataclass
class _Attempt:
    # Only a careful attempt measures the depth, which takes time.
    is_careful: bool = False
    has_tie: bool = False
    depth: int = 0
    # How many differences have been put down to the rounding of a rough number.
    forgiven: int = 0


attempt = _Attempt()


def tie() -> None:
    """Is called before anything that the present digits leave open is taken to be so."""
    if not attempt.is_careful:
        raise _Doubt
    attempt.has_tie = True


def hides(depth: int) -> None:
    attempt.depth = max(attempt.depth, depth)


def at_least(bits: int) -> Any:
    """For a `with` block."""
    return ctx.workprec(max(bits, ctx.prec))


def decided(compute: Callable[[], _Result]) -> _Result:
    """The result of the first attempt that has enough digits for every tie that it meets."""
    with _LOCK:
        # A check's function may evaluate a formula in the middle of another.
        outer = ctx.prec, attempt.is_careful, attempt.has_tie, attempt.depth
        try:
            ctx.prec, attempt.is_careful = _QUICK_BITS, False
            return compute()
        except _Doubt:
            return _carefully(compute)
        finally:
            ctx.prec, attempt.is_careful, attempt.has_tie, attempt.depth = outer


def _carefully(compute: Callable[[], _Result]) -> _Result:
    bits = 2 * _TIE_BITS
    while True:
        ctx.prec, attempt.is_careful, attempt.has_tie, attempt.depth = bits, True, False, 0
        try:
            result = compute()
            if _needed_bits() <= bits:
                return result
        except Undefined:
            if _needed_bits() <= bits:
                raise
        if bits == _MOST_BITS:
            raise Undecided(
                "two values are too close to be told apart, even with 30,000 digits\n"
                "Narrow the range to moderate values, or cancel what the two have in common."
            ) from None
        bits = min(_needed_bits() + 64, 8 * bits, _MOST_BITS)


def _needed_bits() -> int:
    return _TIE_BITS + _BITS_PER_DEPTH * attempt.depth if attempt.has_tie else 0
