"""TeX as MathML, which a browser draws with no script."""

import re
from collections.abc import Callable
from html import escape

from math_core import LatexError, LatexToMathML

from pacnotes.engine.formulas.tokens import CLOSING, LOGIC, RELATIONS, UNCHECKED, printed, tokenise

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
        text = value(command[2]) if command[1] == "val" else command[2]
        before, after = command.string[: command.start()], command.string[command.end() :]
        texts.append(f"({text})" if _would_merge(before, text, after) else text)
        return rf"\text{{{chr(_SLOT + len(texts) - 1)}}}"

    filled = _COMMAND.sub(reserve, UNCHECKED.sub("", tex))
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


def _would_merge(before: str, text: str, after: str) -> bool:
    r"""Whether the number, with no brackets, would be read as another: `1/\val{p}`, `2\val{n}`."""
    if printed(text).kind != "number":
        return False
    earlier, later = tokenise(f"{before} x")[:-1], tokenise(f"x {after}")[1:]
    left, right = ("".join(token.text for token in side) for side in (earlier[-1:], later[:1]))
    if left in {"^", "_"}:
        return False
    is_argument = [token.text for token in earlier[-2:-1]] in (["^"], ["_"])
    if earlier and earlier[-1].kind in {"number", "value"} and not is_argument:
        return True
    is_apart = left in {*RELATIONS, *LOGIC, *CLOSING, ",", "|", r"\in", r"\to", ""}
    is_signed, has_power = text[0] in "−-", bool(re.search("[×⁰¹²³⁴-⁹%]", text))
    if right in {"^", "!"} or (later and later[0].kind == "number" and not later[0].whole):
        return is_signed or has_power or right not in {"^", "!"}
    is_taken = left == "/" or is_argument or left in {r"\ln", r"\exp", r"\sin", r"\cos"}
    return (is_signed and not is_apart) or ("×" in text and is_taken)
