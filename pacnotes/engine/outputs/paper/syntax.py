"""Typst's syntax. A page's text only ever goes into strings, so none of it can act as code."""

import re


class Unsettable(Exception):
    """Names what cannot go on paper. A second line gives a remedy."""


def string(text: str) -> str:
    return '"' + text.replace("\\", r"\\").replace('"', r"\"").replace("\n", r"\n") + '"'


def boolean(value: bool) -> str:
    return str(value).lower()


def content(markup: str) -> str:
    return f"[{markup}]"


def array(items: list[str]) -> str:
    return f"({''.join(f'{item},' for item in items)})"


def call(name: str, *arguments: str, **named: str) -> str:
    """A call as it stands in markup. The arguments are Typst code."""
    options = (f"{key.replace('_', '-')}: {value}" for key, value in named.items())
    return f"#{name}({', '.join([*arguments, *options])})"


def words(text: str) -> str:
    return text and f"#{string(text)}"


def prose(text: str) -> str:
    """No line ends in the "3-" of "3-term". A joining character would hide it from a search."""
    pieces = enumerate(re.split(r"(\b\w-\w+)", text))
    return "".join(call("box", string(each)) if n % 2 else words(each) for n, each in pieces)


def verbatim(text: str) -> str:
    return call("raw", string(text))
