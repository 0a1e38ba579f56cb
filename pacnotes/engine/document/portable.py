"""A span as Jupyter can show it, with no macro, value or mark of this site."""

import re
from html import escape

from pacnotes.engine.document.draft import Draft, Inline
from pacnotes.formulas.drawing.mathml import would_merge
from pacnotes.formulas.drawing.text import plain_text
from pacnotes.formulas.reading.tokens import UNCHECKED

_COMMAND = re.compile(r"\\(val|const|ref|eqref)\{([^{}]*)\}")


def portable(inline: Inline, draft: Draft) -> str:
    """A reference is left as on the page, to be filled in when the whole site is known."""
    span = inline.span
    if inline.in_code:
        return inline.typed
    match span.kind:
        case "term":
            return f"**{span.content}**"
        case "ref" | "cite":
            return inline.html
        case "inline" | "display":
            return _formula(inline, draft)
    return as_text(plain_text(inline.html))


def as_text(text: str) -> str:
    """Jupyter looks for formulas before it reads Markdown's escapes, but not inside a tag."""
    escaped = re.sub(r"[\\`*_\[<]", r"\\\g<0>", text)
    return escaped.replace("$", "<span>&#36;</span>")


def _formula(inline: Inline, draft: Draft) -> str:
    def shown(command: re.Match[str]) -> str:
        name, argument = command.groups()
        if name.endswith("ref"):
            word = "(" * (name == "eqref")
            return rf'\text{{<span data-named="{escape(argument)}" data-word="{word}"></span>}}'
        text = draft.value(argument) if name == "val" else argument
        before, after = command.string[: command.start()], command.string[command.end() :]
        return _upright(f"({text})" if would_merge(before, text, after) else text)

    tex = re.sub(r"\\label\{[^{}]*\}", "", UNCHECKED.sub("", inline.tagged or inline.span.content))
    # On one line it can stand in a list or a quotation.
    tex = " ".join(_COMMAND.sub(shown, tex).split())
    return tex and (f"$${tex}$$" if inline.span.kind == "display" else f"${tex}$")


def _upright(text: str) -> str:
    r"""MathJax shows the backslash of an escape inside `\text`, so these signs stand outside."""
    parts = re.split(r"([%$&#_{}])", text)
    shown = (f"\\{part}" if n % 2 else part and rf"\text{{{part}}}" for n, part in enumerate(parts))
    return f"{{{''.join(shown)}}}" if len(parts) > 1 else "".join(shown)
