"""What a checker tells a student, and the few tools that every checker is written with."""

import math
import reprlib
from collections.abc import Callable, Collection, Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from functools import wraps
from typing import Concatenate, Literal, ParamSpec, SupportsFloat

import numpy as np

from pacnotes._arguments import numbers

_Settings = ParamSpec("_Settings")


@dataclass(frozen=True, repr=False)
class Feedback:
    """A verdict and its reason. It is true only if the answer is right.

    Examples:
        >>> Feedback("not yet", "That counts each day twice.")
        Not yet. That counts each day twice.
    """

    status: Literal["not attempted yet", "not yet", "right"]
    reason: str

    def __bool__(self) -> bool:
        return self.status == "right"

    def __repr__(self) -> str:
        return f"{self.status.capitalize()}. {self.reason}"


class NotYet(Exception):
    """Raised inside a checker, with the reason that the student will read."""


class _Blank(Exception):
    """The student has left the `...` in place."""


def checker(
    judge: Callable[Concatenate[object, _Settings], str],
) -> Callable[Concatenate[object, _Settings], Feedback]:
    """Make a checker from a function that raises `NotYet`, or returns why the answer is right.

    Examples:
        >>> @checker
        ... def all_heads(answer, *, n):
        ...     if not matches(number(answer), 2**-n):
        ...         raise NotYet("Count the outcomes.")
        ...     return "One outcome is all heads."
        >>> all_heads(1 / 8, n=3)
        Right. One outcome is all heads.
        >>> all_heads(1 / 3, n=3)
        Not yet. Count the outcomes.
        >>> all_heads(..., n=3).status
        'not attempted yet'
    """

    @wraps(judge)
    def check(answer: object, /, *args: _Settings.args, **settings: _Settings.kwargs) -> Feedback:
        try:
            return Feedback("right", judge(_filled(answer), *args, **settings))
        except NotYet as reason:
            return Feedback("not yet", str(reason))
        except _Blank:
            return Feedback("not attempted yet", "Replace the ... and run the cell again.")

    return check


def call(function: object, *arguments: object, on: str) -> object:
    """Call a student's function on copies of the arguments, which `on` describes to the student."""
    if not callable(function):
        raise NotYet(f"Pass the function itself, not {reprlib.repr(function)}.")
    try:
        return _filled(function(*deepcopy(arguments)))
    except (_Blank, NotYet):
        raise
    except (Exception, SystemExit) as error:
        raise NotYet(f"On {on}, your code raised {type(error).__name__}: {error}") from None


def number(answer: object, what: str = "The answer") -> float:
    """The answer as a float, if it is one real number of any type. Infinity counts."""
    try:
        if not isinstance(answer, bool | np.bool_):
            return float(numbers(what, answer, infinite=True).item())  # type: ignore[arg-type]
    except ValueError:
        pass
    if isinstance(answer, tuple) and len(answer) > 1 and all(type(n) is int for n in answer):
        reason = wrong_kind(what, "one number", answer)
        raise NotYet(f"{reason} In Python, a comma separates two numbers.")
    raise wrong_kind(what, "one number", answer)


def each_answer(answers: object, names: Collection[str]) -> Iterator[tuple[str, object]]:
    """The parts of a dict that must have these keys, in turn, as far as they are filled in."""
    if not isinstance(answers, dict) or answers.keys() != set(names):
        raise wrong_kind("The answer", f"a dict with the keys {', '.join(names)}", answers)
    for name in names:
        if answers[name] is ...:
            raise NotYet(f"No mistake so far, but ({name}) is still blank.")
        yield name, answers[name]


def matches(answer: float, truth: float) -> bool:
    """Whether `answer` is `truth` to three significant digits, rounded either way.

    Examples:
        >>> [matches(answer, 0.02956) for answer in (0.0295, 0.0296, 0.0297, 0.03)]
        [True, True, False, False]
    """
    if not truth:
        return abs(answer) < 1e-12
    unit = 10.0 ** (math.floor(math.log10(abs(truth))) - 2)
    return abs(answer - truth) < 0.999 * unit


def diagnosis(answer: float, slips: Iterable[tuple[SupportsFloat, str]], unknown: str) -> str:
    """The advice for the first common slip that gives `answer`, or `unknown` if none does."""
    return next((advice for value, advice in slips if matches(answer, float(value))), unknown)


def wrong_kind(what: str, expected: str, answer: object) -> NotYet:
    advice = " Is a `return` missing?" if answer is None else ""
    return NotYet(f"{what} should be {expected}, not {reprlib.repr(answer)}.{advice}")


def _filled(answer: object) -> object:
    parts = list(answer.values()) if isinstance(answer, dict) else answer
    several = parts if isinstance(parts, list | tuple) and parts else [answer]
    if all(part is ... for part in several):
        raise _Blank
    return answer
