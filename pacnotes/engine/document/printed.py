"""Printed text as Markdown, in which only unmistakable markup acts.

`5*6*7`, `__main__`, `<class 'int'>` and `$5` are text. `*so*`, `$x^2$` and a table are markup.
"""

import re
from collections.abc import Callable
from html import escape
from itertools import pairwise

_SPAN = r"""
    \\(?:val|const|ref)\{[^{}\n]*\} | \\\$
    | (?<![\w$\\])\$(?![\s$]|\d[^$\\^_=<>{+]*[a-zA-Z]{2})
      (?:\\.|[^\\$\n])+?(?<![\s\-/+=,(])\$(?![\d$])
    | (?<!\S)\\\(.+?\\\)
"""
# A formula, a value or a reference, in the text of printed HTML.
SPAN = re.compile(rf"({_SPAN} | \$\$(?!\$)[^$]+\$\$)", re.VERBOSE)
_MARKUP = re.compile(
    rf"(?P<kept>{_SPAN} | (?<![\w`])`[^`\n]+`(?![\w`]))"
    r"""
    | (?<![^\s(])(?<!\w\() (?P<marks>\*{2,3}|[*_](?!\d))
      (?P<stressed>[^\s*_.,()](?:[^*\n()]|\([^*\n()]*\))*?) (?<![\s_]) (?P=marks)
      (?=$|[\s,;:!?)]|\.(?!\w))
    | (?<![^\s(]) (?P<open>!?\[) (?P<words>[^\[\]\n]+)
      (?P<address>\]\((?=[^\s()]*[a-zA-Z])[^\s()]*[/.\#][a-zA-Z\d/][^\s()]*\) | \]\[\w+\.[\w.]+\])
    """,
    re.VERBOSE | re.MULTILINE,
)
_DISPLAY = re.compile(r"^\$\$(?!\$)(?:(?!\$\$|\n\n).)+\$\$ *$", re.MULTILINE | re.DOTALL)
_FENCE = re.compile(r"^(`{3,})[^`\n]*\n.*?^\1$", re.MULTILINE | re.DOTALL)
_TABLE = re.compile(r"^.*\|.*\n(?=.*\|)[| ]*:?-+:? *(?:\| *:?-+:? *)*\|? *(?:\n.*\|.*)+", re.M)
# After a dash, a number or a lone letter may be the start of a sum.
_LIST = re.compile(
    r"^(?: *(?:\d+\. (?![\d.,]+$)\S|[-*] (?:[^\W\d_]{2}|[$`\[\\]|\*+[^\W\d])).*(?:\n|\Z))+", re.M
)
_QUOTE = re.compile(r"^(?:> [^\d\s].*(?:\n|\Z))+", re.MULTILINE)
_NOTE = re.compile(r'^!!! \w+(?: "[^"\n]*")?(?:\n+    \S.*)+', re.MULTILINE)
_ALIGNED = re.compile(r"^[ \t]|\t|\S  +\S|\S\n{3,}", re.MULTILINE)
# What Python makes of `\times`, `\frac`, `\neq` and the like in a string that is not raw.
_LOST_BACKSLASH = re.compile(
    r"[\a\f\v][a-z]{2,}|\ref\{"
    r"|(?<![\w$])\$[^$\n]*?(?:[\b\t\r][a-z]+|\n(?:eq?|u|ot|otin|abla|eg|mid)\b)[^$\n]*(?<!\s)\$(?!\d)"
)


def clean(text: str) -> str:
    """The text without a terminal's colours, and with any other control character made visible."""
    text = re.sub(r"\x1b\[[\d;?]*[A-Za-z]", "", text)
    text = re.sub(r"\r+\n?", "\n", text)
    return re.sub(r"[\x00-\x08\x0b-\x1f]", lambda found: chr(0x2400 + ord(found[0])), text)


def as_markdown(text: str, keep: Callable[[str], str]) -> str:
    """`keep` is given HTML, and returns what stands for it where Markdown will not touch it."""
    if lost := _LOST_BACKSLASH.search(text):
        raise ValueError(
            f"this block prints a control character, in {lost[0]!r}\n"
            f'Put a string with backslashes in r"…", or use result="text".'
        )
    return "\n\n".join(_Translator(keep).parts(clean(text), 0))


class _Translator:
    def __init__(self, keep: Callable[[str], str]) -> None:
        self._keep = keep
        self._structures: list[tuple[re.Pattern[str], Callable[[str], str]]] = [
            (_FENCE, str),
            (_DISPLAY, str),
            (_TABLE, self._table),
            (_NOTE, lambda text: self._after(r"!!!.*| *", text)),
            (_LIST, self._list),
            (_QUOTE, lambda text: self._after("> ", text)),
        ]

    def parts(self, text: str, level: int) -> list[str]:
        """Split at each kind of structure in turn. What is left is lines of text."""
        if level == len(self._structures):
            return self._paragraphs(text)
        pattern, translate = self._structures[level]
        parts, done = [], 0
        for found in pattern.finditer(text):
            parts += self.parts(text[done : found.start()], level + 1)
            parts.append(translate(found[0].rstrip("\n")))
            done = found.end()
        return parts + self.parts(text[done:], level + 1)

    def _paragraphs(self, text: str) -> list[str]:
        text = re.sub(r"\A\s*\n", "", text).rstrip()
        if _ALIGNED.search(text) and not _MARKUP.search(text):
            return [self._keep(f'<pre class="printed">{escape(text, quote=False)}</pre>')]
        return [self._inline(paragraph) for paragraph in re.split(r"\n\s*\n", text) if paragraph]

    def _table(self, text: str) -> str:
        head, rule, *rows = text.split("\n")
        cell = re.compile(rf"(?:{_MARKUP.pattern}|\\\||[^|])+", _MARKUP.flags)
        head, *rows = (
            cell.sub(lambda found: f" {self._inline(found[0].strip())} ", row.strip())
            for row in [head, *rows]
        )
        return "\n".join([head, rule, *rows])

    def _list(self, text: str) -> str:
        # Markdown would renumber any other run of numbers, and merge two kinds of item.
        marks = re.findall(r"^(\S+) ", text, re.MULTILINE)
        counts = marks == [f"{number}." for number in range(1, len(marks) + 1)]
        bullets = set(marks) in ({"-"}, {"*"})
        depths = [len(line) - len(line.lstrip()) for line in text.split("\n")]
        nested = not depths[0] and all(b % 4 == 0 and b <= a + 4 for a, b in pairwise(depths))
        if nested and (counts or bullets):
            return self._after(r" *\S+ ", text)
        return "\n\n".join(self._paragraphs(text))

    def _after(self, marker: str, text: str) -> str:
        line = re.compile(rf"^({marker})(.*)", re.MULTILINE)
        return line.sub(lambda found: found[1] + self._inline(found[2]), text)

    def _inline(self, text: str) -> str:
        parts, done = [], 0
        for found in _MARKUP.finditer(text):
            parts.append(self._literal(text[done : found.start()]))
            if found["marks"]:
                parts += [found["marks"], self._inline(found["stressed"]), found["marks"]]
            elif found["open"]:
                parts += [found["open"], self._inline(found["words"]), found["address"]]
            else:
                parts.append(found["kept"])
            done = found.end()
        return "".join(parts) + self._literal(text[done:])

    def _literal(self, text: str) -> str:
        if not text:
            return ""
        html = re.sub(r"(?<=[ \n]) ", "\xa0", escape(text.expandtabs(), quote=False))
        return self._keep(html.replace("\n", "<br>\n"))
