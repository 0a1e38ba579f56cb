"""Typst's syntax. A page's text only ever goes into strings, so none of it can act as code."""

import re
from collections.abc import Callable

# In characters: a word that may not fit a narrow column, and one that would leave a gap in any.
LONG, _VERY_LONG = 20, 45
# A line can already end at a dash or a slash, if a letter follows.
_LONG_WORD = re.compile(rf"(?=[^ \n]{{{LONG}}})((?:(?![-/–—][^\W\d])[^ \n]){{{LONG},}})")
# No line may end in the "3-" of "3-term", nor may the font make a dash of two hyphens, or the like.
_FRAGILE = re.compile(r"(\b\w-\w+)|(--+|``+|''+|,,+|[!?]`)")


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
    return _wrapping(text, _as_typed)


def verbatim(text: str) -> str:
    return _wrapping(text, lambda each: each and call("raw", string(each)))


def _as_typed(text: str) -> str:
    plain, *rest = _FRAGILE.split(text)
    markup = words(plain)
    for hyphenated, joined, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        if hyphenated:
            # A joining character would hide the word from a search.
            markup += call("box", string(hyphenated))
        else:
            markup += call("text", string(joined), ligatures="false")
        markup += words(after)
    return markup


def _wrapping(text: str, write: Callable[[str], str]) -> str:
    """A long word is broken anywhere, if it fits no line or is very long."""
    return "".join(
        call("anywhere" if len(each) > _VERY_LONG else "wrapping", content(write(each)))
        if n % 2
        else write(each)
        for n, each in enumerate(_LONG_WORD.split(text))
    )
