"""A formula as TeX that Jupyter's MathJax can draw, with no value or mark of this site."""

from collections.abc import Callable

from pacnotes._jupyter import upright
from pacnotes.formulas.drawing.mathml import fillings
from pacnotes.formulas.tex.lexer import MARKS, command_of, joined, lex
from pacnotes.formulas.tex.tree import TAGS, TEXT_COMMANDS


def portable(tex: str, value: Callable[[str], str], reference: Callable[[str, str], str]) -> str:
    r"""On one line, so that it can stand in a list or a quotation, and without its dollars.

    `value` gives the text of each `\val`, and `reference` that of each `\ref` and `\eqref`.

    >>> print(portable(r"p = \val{p} \label{a}", lambda name: "5%", lambda command, name: name))
    p = {\text{5}\%}
    """
    tokens = ["" if command_of(each) in {r"\label", *MARKS} else each for each in lex(tex)]
    for index, text in fillings(tex, value, reference):
        # MathJax reads no command inside text, unless mathematics starts again.
        tokens[index] = rf"\({upright(text)}\)" if _is_in_text(tokens[:index]) else upright(text)
    return " ".join(joined(tokens).split())


def _is_in_text(before: list[str]) -> bool:
    in_text, previous = [False], ""
    for token in filter(str.strip, before):
        if token == "{":
            in_text.append(in_text[-1] or previous in TEXT_COMMANDS | TAGS)
        elif token == "}" and len(in_text) > 1:
            in_text.pop()
        elif token in {"$", r"\(", r"\)"}:
            in_text[-1] = not in_text[-1]
        previous = token
    return in_text[-1]
