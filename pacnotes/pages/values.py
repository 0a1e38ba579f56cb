"""Named values: published once by a block, and used anywhere in the page's prose."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from numbers import Integral, Rational, Real

from pacnotes.formatting import written
from pacnotes.formulas.checking.book import book
from pacnotes.pages._display import display

VALUES = "application/vnd.pacnotes.values+json"
_is_listed = ContextVar("is_listed", default=True)


def publish(**values: object) -> None:
    r"""Name values for the prose, which shows them with `\val{name}`, above or below the block.

    A value is a finite number, a string, a `Rate` or a `Mean`. A name is published once a page.
    """
    plain: dict[str, int | float | str] = {}
    for name, value in values.items():
        try:
            plain[name] = _plain(value)
        except ValueError as error:
            raise ValueError(f"cannot publish {name!r}: {error}") from None
        for attribute in _attributes(value):
            with suppress(AttributeError, ValueError):
                plain[f"{name}.{attribute}"] = _plain(getattr(value, attribute))
    book.values |= plain
    if not _is_listed.get():
        return
    listed = "\n".join(f"{name} = {written(value)}" for name, value in values.items())
    display({VALUES: plain, "text/plain": listed})


@contextmanager
def unlisted() -> Iterator[None]:
    """Meanwhile `publish` shows nothing."""
    token = _is_listed.set(False)
    try:
        yield
    finally:
        _is_listed.reset(token)


def _plain(value: object) -> int | float | str:
    text = written(value)
    if isinstance(value, Real):
        return int(value) if isinstance(value, Integral) else float(value)
    return text


def _attributes(value: object) -> list[str]:
    if isinstance(value, Real | str):
        return ["numerator", "denominator"] if isinstance(value, Rational) else []
    return [name for name in dir(value) if not name.startswith("_")]
