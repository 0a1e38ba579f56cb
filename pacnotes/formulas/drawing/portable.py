"""A formula as TeX that Jupyter's MathJax can draw, with no value or mark of this site."""

import re
from collections.abc import Callable

from pacnotes.formulas.drawing.mathml import would_merge
from pacnotes.formulas.reading.tokens import UNCHECKED

_COMMAND = re.compile(r"\\(val|const|ref|eqref)\{([^{}]*)\}")


def portable(tex: str, value: Callable[[str], str], reference: Callable[[str, str], str]) -> str:
    r"""On one line, so that it can stand in a list or a quotation, and without its dollars.

    `value` gives the text of each `\val`, and `reference` that of each `\ref` and `\eqref`.

    >>> print(portable(r"p = \val{p} \label{a}", lambda name: "5%", lambda command, name: name))
    p = {\text{5}\%}
    """

    def shown(command: re.Match[str]) -> str:
        name, argument = command.groups()
        if name.endswith("ref"):
            return _upright(reference(name, argument.strip()))
        text = value(argument) if name == "val" else argument
        before, after = command.string[: command.start()], command.string[command.end() :]
        return _upright(f"({text})" if would_merge(before, text, after) else text)

    tex = re.sub(r"\\label\{[^{}]*\}", "", UNCHECKED.sub("", tex))
    return " ".join(_COMMAND.sub(shown, tex).split())


def _upright(text: str) -> str:
    r"""MathJax shows the backslash of an escape inside `\text`, so these signs stand outside."""
    parts = re.split(r"([%$&#_{}])", text)
    shown = (f"\\{part}" if n % 2 else part and rf"\text{{{part}}}" for n, part in enumerate(parts))
    return f"{{{''.join(shown)}}}" if len(parts) > 1 else "".join(shown)
