"""A document as the cells of a notebook. Code in a fold is text, so no run gives an answer away."""

import re
from dataclasses import dataclass
from itertools import groupby
from textwrap import indent
from typing import Literal

from pacnotes.engine.document import nodes as n
from pacnotes.engine.document import sentences
from pacnotes.engine.document.kinds import MAP
from pacnotes.engine.document.page import Document
from pacnotes.engine.outputs import tabs
from pacnotes.engine.outputs.jupyter_text import Line
from pacnotes.engine.outputs.running import Running


@dataclass(frozen=True)
class Cell:
    kind: Literal["markdown", "code"]
    source: str
    hidden: bool = False


# A block of Markdown, a cell of code, or None where a new cell of text is to start.
Piece = str | Cell | None
_TASK = re.compile(r"(Task \w+)\.")
_OWN_LINE = re.compile(r"[-*+] |\d+\. |[|>`<#]|\$\$")


def cells(document: Document, site_url: str, running: Running | None = None) -> list[Cell]:
    """`running` gathers the remarks that its cells call for."""
    writer = _Writer(document, site_url, running or Running(document, site_url))
    pieces = writer.blocks(document.children)
    for note in document.notes:
        pieces += _led(f"<sup>{note.number}</sup>", writer.blocks(note.children))
    return [
        Cell("markdown", piece) if isinstance(piece, str) else piece
        for piece in _joined(pieces)
        if piece
    ]


class _Writer:
    def __init__(self, document: Document, site_url: str, running: Running) -> None:
        self._line = Line(document.page.url, site_url)
        self._is_lab = document.page.is_lab
        self._running = running
        self._folds = 0

    def blocks(self, nodes: n.Nodes) -> list[Piece]:
        pieces: list[Piece] = []
        for is_inline, group in groupby(nodes, n.is_inline):
            if not is_inline:
                pieces += [piece for node in group for piece in self._block(node)]
            elif text := self._line.paragraph(list(group)):
                pieces.append(text)
        return pieces

    def _block(self, node: n.Node) -> list[Piece]:
        match node:
            case n.Element():
                return self._element(node)
            case n.Formula() | n.Raw():
                return [self._line.html([node])]
            case n.Code():
                return [_fenced(node.language, node.text.rstrip("\n"))]
            case n.Section():
                return self.blocks(node.parts)
            case n.Listing():
                # The map is drawn by the site's style sheet.
                return [] if node.kind == MAP else self.blocks(node.children)
            case n.Block():
                return self._run(node)
            case n.Statement():
                return self._statement(node)
            case n.Withheld():
                return [f"*{node.notice}*"]
            # Its block has a cell, which draws whatever there is to draw.
            case n.FoldedCode() | n.Drawing():
                return []
        raise NotImplementedError(f"a notebook has no case for {type(node).__name__}")

    def _element(self, element: n.Element) -> list[Piece]:
        tag, shown = element.tag, n.visible(element.children)
        if tag in n.HEADINGS:
            return [None, f"{'#' * int(tag[1])} {self._line.markdown(element.children).strip()}"]
        if tag == "details" and shown and n.tag_of(shown[0]) == "summary":
            return self._details(element, shown[0].children, shown[1:])
        if "admonition-title" in element.classes:
            return [f"**{self._line.markdown(element.children)}**"]
        if tag == "blockquote" or "admonition" in element.classes:
            return _quoted(self.blocks(element.children))
        if tabbed := tabs.of(element):
            return [it for label, body in tabbed for it in self._titled(label.children, [body])]
        if "highlight" in element.classes and (code := n.find(shown, n.Code)):
            # Any other holds the numbers of its lines.
            return self._block(code[-1])
        if tag in {"ul", "ol"}:
            return self._list(element)
        if tag == "hr":
            return ["---"]
        is_plain = all(isinstance(each, n.Element) or n.is_inline(each) for each in n.walk(shown))
        if tag in {"table", "dl", "figure", "video", "iframe", "object"} and is_plain:
            return [self._table(element) or re.sub(r"\n\s*", "\n", self._line.html([element]))]
        return self.blocks(element.children)

    def _details(self, details: n.Element, summary: n.Nodes, body: n.Nodes) -> list[Piece]:
        """One of no special kind is opened if it holds code, which later cells may need."""
        if not (details.classes or self._folds) and n.find(body, n.Block):
            return self._titled(summary, body)
        return self._fold(self._line.html(summary), body)

    def _titled(self, title: n.Nodes, body: n.Nodes) -> list[Piece]:
        return _quoted([f"**{self._line.markdown(title)}**", *self.blocks(body)])

    def _list(self, listing: n.Element) -> list[Piece]:
        items = n.visible(listing.children)
        start = listing.attributes.get("start", "1")
        pieces: list[Piece] = []
        for number, item in enumerate(items, int(start) if start.isdecimal() else 1):
            mark = f"{number}. " if listing.tag == "ol" else "- "
            first, *rest = _joined(self.blocks([item])) or [""]
            if isinstance(first, str):
                first = mark + indent(first, " " * len(mark)).lstrip(" ")
            pieces += [first, *rest]
        is_tight = "p" not in {n.tag_of(each) for item in items for each in item.children}
        return _joined(pieces, "\n" if is_tight else "\n\n")

    def _table(self, table: n.Element) -> str:
        """Nothing if Markdown has no way to write it."""
        rows = [_tagged(row, "th", "td") for row in _tagged(table, "tr")]
        parts = [n.tag_of(each) for each in n.visible(table.children)]
        is_simple = all(
            cell.attributes.keys() <= {"style"} and all(map(n.is_inline, cell.children))
            for row in rows
            for cell in row
        )
        if table.attributes or parts != ["thead", "tbody"] or not is_simple:
            return ""
        if len(set(map(len, rows))) != 1:
            return ""
        rules = {"text-align: right;": "--:", "text-align: center;": ":-:"}
        lines = [[self._cell(cell) for cell in row] for row in rows]
        lines.insert(1, [rules.get(cell.attributes.get("style", ""), ":--") for cell in rows[0]])
        return "\n".join(f"| {' | '.join(line)} |" for line in lines)

    def _cell(self, cell: n.Element) -> str:
        # Formulas are taken out before the row is cut at its bars, but code is not.
        text = " ".join(self._line.markdown(cell.children).split("\n"))
        return re.sub(r"`[^`]*`", lambda code: code[0].replace("|", r"\|"), text)

    def _run(self, block: n.Block) -> list[Piece]:
        write = self._running.whole if self._folds else self._running.cell
        code = block.code if self._is_lab else write(block)
        pieces: list[Piece] = [_fenced("python", code) if self._folds else Cell("code", code)]
        # As on the page, a solution's own test stays out of the way of its answer.
        if self._folds and "source" not in block.fence.options:
            pieces = _folded("Code", pieces)
        if any(each.explorer for each in n.find(block.outputs, n.Drawing)):
            pieces.append(f"*This figure is interactive on {self._line.to_page('the page')}.*")
        return pieces + (self.blocks(block.outputs) if self._folds and not self._is_lab else [])

    def _statement(self, statement: n.Statement) -> list[Piece]:
        title = self._line.markdown(statement.title)
        name = ". ".join(filter(None, [statement.label, title]))
        match statement:
            case n.Answer(id=""):
                return self._lab_solutions(statement.children)
            case n.Answer():
                return self._fold(statement.kind.capitalize(), statement.children)
            case n.Proof():
                return [None, *_led(f"**{title}**", self.blocks(statement.children)), "∎"]
            case n.Check():
                opening = self._line.paragraph(statement.summary)
                return [None, f"**{title}** {opening}".strip(), *self.blocks(statement.children)]
            case n.Exhibit() if self._running.shows_caption_of(statement) and not self._folds:
                return [None, *self.blocks(statement.children)]
            case n.Exhibit():
                caption = _led(name and f"**{name}.**", self.blocks(statement.caption))
                body = self.blocks(statement.children)
                return [None, *(caption + body if statement.kind == "table" else body + caption)]
            case n.Question():
                asked = _led(f"**{name}.**", self.blocks(statement.children))
                choices = (piece for each in statement.choices for piece in self._choice(each))
                return [None, *asked, *choices]
        notes = [
            f"*{said}{self._line.markdown(statement.options[option])}*"
            for option, said in [("level", ""), ("cited", "cited: ")]
            if option in statement.options
        ]
        quoted = _quoted([f"**{name}**", *notes, *self.blocks(statement.children)])
        asks_for_code = re.search(r"\bcode\b", n.text_of(statement.options.get("level", [])))
        return [None, *quoted, *[Cell("code", "")] * bool(asks_for_code)]

    def _choice(self, choice: n.Choice) -> list[Piece]:
        summary = f"{choice.letter} {' '.join(self._line.html(choice.text).split())}"
        return _folded(summary, _led(f"**{choice.verdict}**", self.blocks(choice.children)))

    def _fold(self, summary: str, nodes: n.Nodes) -> list[Piece]:
        self._folds += 1
        pieces = self.blocks(nodes)
        self._folds -= 1
        return _folded(summary, pieces)

    def _lab_solutions(self, nodes: n.Nodes) -> list[Piece]:
        """Each task has a fold of its own."""
        tasks: n.Nodes = []
        inside = tasks
        for node in nodes:
            if task := _task_of(node):
                fold = n.Element.of("details", [n.Element.of("summary", [n.Text.of(task)])])
                tasks.append(fold)
                inside = fold.children
                node = n.Element.of("p", sentences.stripped(node.children[1:]))
            inside.append(node)
        return self._fold("Solutions", tasks)


def _task_of(node: n.Node) -> str | None:
    """That of a paragraph which starts `**Task 1.**`."""
    match node:
        case n.Element(tag="p", children=[n.Element(tag="strong") as first, *_]):
            found = _TASK.fullmatch(n.text_of([first]))
            return found[1] if found else None
    return None


def _tagged(parent: n.Node, *tags: str) -> list[n.Element]:
    return [each for each in n.find(parent.children, n.Element) if each.tag in tags]


def _joined(pieces: list[Piece], gap: str = "\n\n") -> list[Piece]:
    joined: list[Piece] = []
    for piece in pieces:
        if isinstance(piece, str) and joined and isinstance(last := joined[-1], str):
            joined[-1] = last + gap + piece
        else:
            joined.append(piece)
    return joined


def _fenced(language: str, code: str) -> str:
    ticks = "`" + max(re.findall("`{2,}", code), key=len, default="``")
    return f"{ticks}{language}\n{code}\n{ticks}"


def _quoted(pieces: list[Piece]) -> list[Piece]:
    return [
        "\n".join(f"> {line}" if line else ">" for line in each.split("\n"))
        if isinstance(each, str)
        else each
        for each in _joined(pieces)
    ]


def _folded(summary: str, pieces: list[Piece]) -> list[Piece]:
    texts = [each for each in pieces if isinstance(each, str)]
    return ["\n\n".join([f"<details>\n<summary>{summary}</summary>", *texts, "</details>"])]


def _led(words: str, pieces: list[Piece]) -> list[Piece]:
    """With the words before the first paragraph, on its line if they can be."""
    if pieces and isinstance(first := pieces[0], str) and not _OWN_LINE.match(first):
        return [f"{words} {first}".strip(), *pieces[1:]]
    return [words, *pieces]
