"""Pieces of Markdown and of notebooks that the tests put together."""

import re


def block(code, options='exec="on"'):
    return f"```python {options}\n{code}\n```\n\n"


def calling(code, options='exec="on"'):
    """A block that has the page's functions to hand."""
    return block(f"from pacnotes.pages import *\n{code}", options)


def statement(header, body="Words.\n"):
    return f"/// {header}\n{body}\n///\n\n"


def check(name, code="assert 1 + 1 == 2\nprint('It adds up.')"):
    return statement(f"check | {name}", block(code))


def result(name, kind="theorem", title=""):
    """A result with its proof and its check."""
    header = f"{kind} | {name} | {title}" if title else f"{kind} | {name}"
    return statement(header) + statement(f"proof | {name}") + check(name)


def drawing(options='exec="on"', alt="A line."):
    code = "from pacnotes.figures import canvas\nfigure, axes = canvas()\naxes.plot([1, 2])"
    return calling(f"{code}\nshow(figure, alt={alt!r})", options)


def lines_of(report):
    """The line of each problem in a report."""
    return [int(line) for line in re.findall(r"(?m)^\S+?:(\d+): ", report)]


def text_cell(text):
    return "# %% [markdown]\n" + "".join(f"# {line}\n" for line in text.split("\n")) + "\n"


def code_cell(code):
    return f"# %%\n{code}\n\n"
