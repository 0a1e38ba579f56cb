"""An exception in the author's terms: its cause, and its lines on the page."""

import linecache
import re
import reprlib
import sys
import traceback
from collections.abc import Iterable
from numbers import Number
from types import FrameType
from typing import Any

from pacnotes.engine.run.inputs import is_authors
from pacnotes.engine.run.record import Job
from pacnotes.formulas.checking.testing import FalseFormula
from pacnotes.formulas.reading.errors import Undefined, Unreadable

# A recursion would otherwise list a thousand.
_MOST_PLACES = 5
# The messages of these are written for an author, and need no name before them.
_WORDED = FalseFormula, Unreadable, Undefined
_NAME = re.compile(r"(?<![.\w])[^\W\d]\w*")
# The variables of a comprehension or a lambda, which are not the page's of the same names.
_OWN_VARIABLES = re.compile(r"(?<=\W)for\b.*?\bin\b|\blambda\b[^:=]*")


class Places:
    """Finds the page's lines in a stack. Each place is a block's index and a line in it."""

    def __init__(self, job: Job, namespace: dict[str, Any]) -> None:
        self.block = -1
        self._job, self._namespace = job, namespace

    def now(self, *, otherwise: int = 0) -> list[tuple[int, int]]:
        return self._among(traceback.walk_stack(sys._getframe())) or [(self.block, otherwise)]

    def of_error(self, error: BaseException) -> list[tuple[int, int]]:
        frames = reversed(list(traceback.walk_tb(error.__traceback__)))
        line = error.lineno or 0 if isinstance(error, SyntaxError) else 0
        return self._among(frames) or [(self.block, line)]

    def line(self, block: int, line: int) -> str:
        lines = self._job.blocks[block].text.split("\n")
        return lines[line - 1].strip() if 0 < line <= len(lines) else ""

    def _among(self, frames: Iterable[tuple[FrameType, int]]) -> list[tuple[int, int]]:
        places = [
            (self._block_of(frame), line)
            for frame, line in frames
            if frame.f_globals is self._namespace and frame.f_code.co_filename != "<string>"
        ]
        distinct = list(dict.fromkeys(places))
        return distinct[: _MOST_PLACES - 1] + distinct[_MOST_PLACES - 1 :][-1:]

    def _block_of(self, frame: FrameType) -> int:
        code = "".join(linecache.getlines(frame.f_code.co_filename)).strip()
        earlier = range(self.block, -1, -1)
        return next((n for n in earlier if self._job.blocks[n].text.strip() == code), self.block)


def cause_of(error: BaseException) -> str:
    """Why a step of a formula failed."""
    return str(error) if isinstance(error, _WORDED) else describe(error, "")


def describe(error: BaseException, line: str) -> str:
    """The cause, then the page's line, and then what helps to mend it."""
    frames = list(traceback.walk_tb(error.__traceback__))
    if isinstance(error, AssertionError):
        cause = f"false claim: {error}" if str(error) else "false claim"
    elif isinstance(error, SyntaxError):
        cause = f"{type(error).__name__}: {error.msg}"
    elif isinstance(error, _WORDED):
        cause = str(error)
    else:
        cause = "".join(traceback.format_exception_only(error)).strip()
    details = [line]
    if frames and isinstance(error, AssertionError):
        details.append(_values(line, frames[-1][0]))
    details += [
        f"in {frame.f_code.co_filename}:{number}"
        for frame, number in frames[-_MOST_PLACES:]
        if frame.f_globals.get("__name__") != "__main__" and is_authors(frame.f_code.co_filename)
    ]
    return "\n".join([cause[:2000], *filter(None, details)])


def _values(line: str, frame: FrameType) -> str:
    known = {**frame.f_globals, **frame.f_locals}
    hidden = _NAME.findall(" ".join(_OWN_VARIABLES.findall(line)))
    names = dict.fromkeys(name for name in _NAME.findall(line) if name not in hidden)
    values = [
        f"{name} = {known[name] if isinstance(known[name], float) else reprlib.repr(known[name])}"
        for name in names
        if isinstance(known.get(name), Number | str | list | tuple)
        or hasattr(type(known.get(name)), "brief")
    ]
    return f"where {', '.join(values)}" if values else ""
