"""TeX as MathML, which a browser draws with no script."""

import re
from collections.abc import Callable
from html import escape

from math_core import LatexError, LatexToMathML

_COMMAND = re.compile(r"(?<!\\)\\(val|const|ref)\{([^{}]*)\}")
# A private-use character holds a value's place while the formula around it is converted.
_SLOT = 0xE000
_converter = LatexToMathML(fancy_error=False)


def mathml(tex: str, value: Callable[[str], str], *, display: bool) -> str:
    r"""The formula, with `value` giving the text of each `\val`. Bad TeX raises `ValueError`."""
    texts: list[str] = []

    def reserve(command: re.Match[str]) -> str:
        if command[1] == "ref":
            raise ValueError(rf"\ref cannot stand inside a formula: {tex}")
        texts.append(value(command[2]) if command[1] == "val" else command[2])
        return rf"\text{{{chr(_SLOT + len(texts) - 1)}}}"

    filled = _COMMAND.sub(reserve, tex)
    if found := re.search(r"(?<![\\\w])(val|const|ref)\{", filled):
        raise ValueError(f"{found[1]} lacks its backslash in the formula {tex}")
    if re.search(r"(?<!\\)%", filled):
        raise ValueError(rf"a bare % would drop the rest of the formula; write \%: {tex}")
    try:
        drawn = _converter.convert_with_local_state(filled, displaystyle=display)
    except LatexError as error:
        raise ValueError(f"cannot read the formula {' '.join(tex.split())}\n{error}") from None
    drawn = drawn.translate({_SLOT + slot: escape(text) for slot, text in enumerate(texts)})
    drawn = re.sub(r"(?=>[′″]</mo>)", ' class="prime"', drawn)
    return drawn.replace("<math", "<math data-search-exclude", 1)
