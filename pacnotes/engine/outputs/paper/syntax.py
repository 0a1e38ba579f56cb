"""Typst's syntax. A page's text only ever goes into strings, so none of it can act as code."""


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
