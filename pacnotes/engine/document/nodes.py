"""The nodes of a document. Every output has a case for each kind."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from html import escape, unescape
from typing import Any, Literal, TypeVar

from markdown.util import BLOCK_LEVEL_ELEMENTS

from pacnotes.engine.document.fences import Fence
from pacnotes.engine.document.kinds import COMPANIONS
from pacnotes.engine.run.record import Holder, Result
from pacnotes.formulas.checking.book import Printed
from pacnotes.formulas.drawing.text import plain_text, without_tags

# A token holds a node's place in a text. Unicode keeps these characters for a program's own use.
SPAN, BLOCK, END = "\ufdd0", "\ufdd1", "\ufdd2"
TOKEN = re.compile(rf"[{SPAN}{BLOCK}](\d+){END}")
# All that the engine uses, which no page may hold.
RESERVED = re.compile("[\ufdd0-\ufdd6]")
HEADINGS = {f"h{level}" for level in range(1, 7)}
# The elements that have no end tag.
VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param"}
VOID |= {"source", "track", "wbr"}
_BLOCKS = {*BLOCK_LEVEL_ELEMENTS, "caption"} - {"math"}


@dataclass(eq=False, kw_only=True)
class Node:
    children: list["Node"] = field(default_factory=list)
    # In the source. It is 0 for ordinary Markdown, which keeps no positions.
    line: int = 0

    @property
    def parts(self) -> list["Node"]:
        """All that it holds, in reading order."""
        return self.children


Nodes = list[Node]
Fate = Literal["tested", "repeated", "marked", ""]
Kind = TypeVar("Kind", bound=Node)


# Ordinary Markdown and HTML.


@dataclass(eq=False)
class Text(Node):
    html: str

    @classmethod
    def of(cls, text: str) -> "Text":
        return cls(escape(text, quote=False))

    @property
    def text(self) -> str:
        return unescape(self.html)


@dataclass(eq=False)
class Element(Node):
    """A paragraph, a list, a link or any other element. Its tags are kept as they were written."""

    tag: str
    attributes: dict[str, str]
    opening: str
    closing: str
    # The formulas and values that its attributes give as text.
    mentions: Nodes = field(default_factory=list)
    # Its opening and its attributes while they still had the tokens of those.
    unfilled: tuple[str, dict[str, str]] | None = None

    @classmethod
    def of(cls, tag: str, children: Nodes, attributes: dict[str, str] | None = None) -> "Element":
        attributes = attributes or {}
        written = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
        closing = "" if tag in VOID else f"</{tag}>"
        return cls(tag, attributes, f"<{tag}{written}>", closing, children=children)

    def become(self, tag: str, attributes: dict[str, str]) -> None:
        """Keep only its children."""
        self.__dict__ = vars(Element.of(tag, self.children, attributes))

    @cached_property
    def classes(self) -> set[str]:
        return set(self.attributes.get("class", "").split())

    @property
    def parts(self) -> Nodes:
        return self.mentions + self.children if self.mentions else self.children


@dataclass(eq=False)
class Raw(Node):
    """HTML that holds no text of the page: a script, a drawing, a comment that a plugin reads."""

    tag: str
    html: str


@dataclass(eq=False)
class Code(Node):
    """Shown code, or printed text, as a whole `pre` element."""

    html: str
    language: str = ""

    @cached_property
    def text(self) -> str:
        return without_tags(self.html)

    @property
    def is_coloured(self) -> bool:
        return '<span class="' in self.html


@dataclass(eq=False)
class Section(Node):
    """A heading below the title, and all that follows until the next of its rank."""

    heading: Element

    @property
    def parts(self) -> Nodes:
        return [self.heading, *self.children]


@dataclass(eq=False)
class Note(Node):
    """A footnote's text. The document holds it, and numbers it."""

    label: str
    number: int = 0
    # Each line that seems to define it.
    homes: list[int] = field(default_factory=list)


@dataclass(eq=False)
class NoteMark(Node):
    note: Note


# Within a line.


@dataclass(eq=False)
class Reference(Node):
    r"""The `word` before it may name its kind, and is `(` for an `\eqref`.

    The course gives it its `text`, and its `address` from the top of the site.
    """

    id: str
    word: str = ""
    text: str = ""
    address: str | None = None
    # Whether it may name nothing.
    is_optional: bool = False


@dataclass(eq=False)
class Citation(Node):
    """Text and references."""


@dataclass(eq=False)
class Term(Node):
    text: str
    headword: str

    @property
    def anchor(self) -> str:
        return "term-" + "-".join(re.findall(r"\w+", self.headword.lower()))


@dataclass(eq=False)
class Value(Node):
    kind: Literal["val", "const"]
    typed: str
    text: str = ""


@dataclass(eq=False)
class Formula(Node):
    """Its `tex` is in standard form, and its children are the references and values in it."""

    tex: str
    is_display: bool
    holder: Holder
    # The end of the Markdown before it.
    preceding: str = ""
    # Whether it is a display with a paragraph to itself.
    stands_alone: bool = False
    # Its place among the formulas of the page's job, and how the code finds it.
    position: int = -1
    printed: Printed | None = None
    # The TeX with its equations' numbers, and each label with its number.
    tagged: str = ""
    labels: list[tuple[str, str]] = field(default_factory=list)
    # A token stands for each reference.
    mathml: str = ""
    # Any words of comparison before it, such as "at most", and the relation that they state.
    words: str = ""
    comparison: str = ""
    # Whether a rigorous page must account for it, how it does, and any mark's reason.
    is_owed: bool = False
    fate: Fate = ""
    reason: str = ""
    # Whether the build tested a step of it by the meanings of its symbols, and found all to hold.
    is_stepped: bool = False

    def drawn(self, write: Callable[[Reference], str] = lambda each: escape(each.text)) -> str:
        """The MathML, with each reference as the function writes it."""
        if SPAN not in self.mathml:
            return self.mathml
        references = find(self.children, Reference)
        return TOKEN.sub(lambda found: write(references[int(found[1])]), self.mathml)

    def line_at(self, offset: int) -> int:
        return self.line + self.tex.count("\n", 0, offset)


# Code that runs.


@dataclass(eq=False)
class Block(Node):
    """Its children are its `outputs`, laid out with any of its code that is on show."""

    fence: Fence
    holder: Holder
    # What its `let` speaks for.
    scope: str = ""
    result: Result = field(default_factory=Result)
    # As a reader is given it, and the page's own part of it, which no reader sees.
    code: str = ""
    machinery: str = ""
    outputs: Nodes = field(default_factory=list)

    @property
    def says_something(self) -> bool:
        return any(output.text.strip() for output in self.result.outputs)


@dataclass(eq=False)
class Drawing(Node):
    """A plot. Its children are the references that its explorer may use."""

    svg: str
    # As a file of its own, which is offered beside the page under its `name`.
    download: str
    explorer: dict[str, Any] | None = None
    name: str = ""


@dataclass(eq=False)
class FoldedCode(Node):
    summary: str
    # Whether it holds just the page's first block.
    is_first_block: bool = False


# Statements.


@dataclass(eq=False)
class Statement(Node):
    """All that lies between a `/// kind | id` and its `///`. This class itself is a boxed one."""

    kind: str
    id: str
    title: Nodes = field(default_factory=list)
    options: dict[str, Nodes] = field(default_factory=dict)
    label: str = ""
    # Its last line, or 0 if it is not closed.
    end: int = 0
    # What a result's heading says of its proof and of its check.
    verdict: str = ""
    tested: str = ""

    @property
    def anchor(self) -> str:
        return f"{self.kind}-{self.id}" if self.kind in COMPANIONS and self.id else self.id

    @property
    def parts(self) -> Nodes:
        options = [node for each in self.options.values() for node in each]
        return self.title + options + self.children

    def __str__(self) -> str:
        return f"`/// {self.kind} | {self.id}`"


@dataclass(eq=False)
class Proof(Statement):
    """Its title is its first words."""


@dataclass(eq=False)
class Check(Statement):
    """Its title is its first words, and its `summary` the sentence that is not folded."""

    summary: Nodes = field(default_factory=list)

    @property
    def parts(self) -> Nodes:
        return self.title + self.summary + self.children


@dataclass(eq=False)
class Answer(Statement):
    """A hint or a solution. A lab's section of solutions is one with no id."""


@dataclass(eq=False)
class Exhibit(Statement):
    """A figure or a table. One that a block captions itself has no id and no label."""

    caption: Nodes = field(default_factory=list)

    @property
    def parts(self) -> Nodes:
        return self.children + self.caption


@dataclass(eq=False)
class Choice(Node):
    """Its children are the paragraphs of its reply."""

    letter: str
    is_right: bool
    text: Nodes

    @property
    def verdict(self) -> str:
        return "Right." if self.is_right else "Not quite."

    @property
    def parts(self) -> Nodes:
        return self.text + self.children


@dataclass(eq=False)
class Question(Statement):
    choices: list[Choice] = field(default_factory=list)

    @property
    def parts(self) -> Nodes:
        return [*super().parts, *self.choices]


# What the course puts in.


@dataclass(eq=False)
class Withheld(Node):
    """Stands where a solution was."""

    anchor: str
    notice: str
    # The stretches of the source that went with it.
    lines: list[range] = field(default_factory=list)


@dataclass(eq=False)
class Listing(Node):
    """The index of results, the glossary, the table of bounds, or the lectures."""

    kind: str

    @property
    def parts(self) -> Nodes:
        """None, since its children only repeat other pages."""
        return []


def walk(nodes: Iterable[Node]) -> Nodes:
    """These nodes and all that they hold, in reading order."""
    found, left = [], list(nodes)[::-1]
    while left:
        found.append(node := left.pop())
        left += node.parts[::-1]
    return found


def find(nodes: Iterable[Node], kind: type[Kind]) -> list[Kind]:
    return [node for node in walk(nodes) if isinstance(node, kind)]


def tag_of(node: Node) -> str:
    return node.tag if isinstance(node, Element) else ""


def is_inline(node: Node) -> bool:
    match node:
        case Formula():
            return not node.stands_alone
        case Element() | Raw():
            return node.tag not in _BLOCKS
    return isinstance(node, Text | Reference | Citation | Term | Value | NoteMark)


def notes_of(nodes: Iterable[Node]) -> list[Note]:
    """Those that they lead to, through other notes too, in the order of their first marks."""
    reached: dict[Note, None] = {}
    marks = find(nodes, NoteMark)
    for mark in marks:
        if mark.note not in reached:
            reached[mark.note] = None
            marks += find([mark.note], NoteMark)
    return list(reached)


def visible(nodes: Iterable[Node]) -> Nodes:
    """Without the space between blocks."""
    return [node for node in nodes if not isinstance(node, Text) or node.html.strip(" \t\n")]


def lead(words: Nodes) -> Nodes:
    return [Element.of("strong", words, {"class": "lead"}), Text(" ")]


def led(words: Nodes, blocks: Nodes) -> Nodes:
    """The blocks, with a few bold words at the start of their first paragraph."""
    if blocks and isinstance(first := blocks[0], Element) and first.tag == "p":
        return [Element.of("p", lead(words) + first.children, first.attributes), *blocks[1:]]
    return [Element.of("p", lead(words)), *blocks]


def text_of(nodes: Iterable[Node]) -> str:
    return "".join(map(_text, nodes))


def _text(node: Node) -> str:
    match node:
        case Text() | Code() | Reference() | Term() | Value():
            return node.text
        case Formula():
            return plain_text(node.drawn())
        case Element():
            return "" if "headerlink" in node.classes else text_of(node.children)
    return text_of(node.parts)
