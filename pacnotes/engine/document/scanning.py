"""Takes this project's own syntax out of a text, and leaves ordinary Markdown with tokens in it."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from html import escape
from textwrap import dedent, indent

from pacnotes.engine.document import comparisons, fences, marks, rounding, spans
from pacnotes.engine.document.definitions import Definitions
from pacnotes.engine.document.fences import Fence
from pacnotes.engine.document.kinds import ASIDES, COMPANIONS, PARTS, SUMMARY
from pacnotes.engine.document.marks import Mark
from pacnotes.engine.document.nodes import (
    BLOCK,
    END,
    SPAN,
    TOKEN,
    Answer,
    Block,
    Check,
    Citation,
    Exhibit,
    Formula,
    Node,
    Nodes,
    Proof,
    Question,
    Reference,
    Statement,
    Term,
    Text,
    Value,
)
from pacnotes.engine.document.spans import Span
from pacnotes.engine.run.record import Holder
from pacnotes.formulas.tex.rewriting import standard

LOST_BLOCK = (
    "this block is indented too far, or stands in a comment or in raw HTML, "
    "so its output would be lost"
)
_CONTEXT = 50  # characters
_SUMMARY_OPTION = re.compile(r"(?:assumes|gives):")
_MEASURE = re.compile(rf"[\s>]*(?:{'|'.join(marks.MEASURES)}):")
_BETWEEN_BLANK_LINES = re.compile(rf"(\n?)( *){BLOCK}(\d+){END}(\n(?=\n)|)")
_CLASSES: dict[str, type[Statement]] = {
    "proof": Proof,
    "check": Check,
    "hint": Answer,
    "solution": Answer,
    "figure": Exhibit,
    "table": Exhibit,
    "question": Question,
}


@dataclass(eq=False)
class Opening(Node):
    """Its `texts` are the title and the options, which Markdown has still to read."""

    statement: Statement
    texts: dict[str, str] = field(default_factory=dict)
    mistake: str = ""
    # Whether Markdown found it in an indented block of code.
    is_code: bool = False


@dataclass(eq=False)
class Closing(Node):
    statement: Statement


@dataclass(eq=False)
class Literal(Node):
    """Printed text that Markdown is not to read."""


@dataclass(eq=False)
class Mistake(Node):
    """It is one only if Markdown does not find it in an indented block of code."""

    message: str


class Scanner:
    """Serves one page, with its docstrings and what its code prints."""

    def __init__(self, macros: str = "") -> None:
        # The kinds of `///` block that other extensions read.
        self.foreign: Collection[str] = ()
        # By a token's number.
        self.nodes: Nodes = []
        self.typed: list[str] = []
        # The tokens above and below which a blank line was put.
        self._spaced_above: set[int] = set()
        self._spaced_below: set[int] = set()
        self.mistakes: list[tuple[int, str]] = []
        # The language of each piece of code that is only shown.
        self.languages: dict[str, str] = {}
        self.definitions = Definitions(macros)
        self._statements: list[Statement] = []

    def scan(self, lines: list[str], origins: Sequence[int]) -> str:
        """`origins` gives each line's number in the source."""
        self._lines, self._origins = lines, origins
        self._open: list[tuple[Mark, Statement | None]] = []
        found, mistakes = fences.find(lines)
        code = fences.lines_of(found)
        comments = _comments(lines, code)
        commented = {index for comment in comments for index in comment}
        mistakes = [(n, message) for n, message in mistakes if n not in commented]
        mistakes += [(it.start, LOST_BLOCK) for it in found if it.runs and it.start in commented]
        mistakes += marks.cut_by(comments, lines, code)
        found = [fence for fence in found if fence.runs or fence.start not in commented]
        self.mistakes += [(origins[n], message) for n, message in mistakes]
        cuts: list[Fence | Mark] = [*found, *marks.find(lines, fences.lines_of(found) | commented)]
        # The lines with neither code nor the ids of statements, for the rules about prose.
        self.prose = list(lines)
        self._markdown: list[str] = []
        done = 0
        for cut in sorted(cuts, key=lambda each: each.start):
            if cut.start >= done:
                self._markdown += self._between(done, cut.start)
                self._markdown += self._cut(cut)
                done = cut.end + 1
        return "\n".join(self._markdown + self._between(done, len(lines)))

    @property
    def _holder(self) -> Holder:
        """A question, a figure or a table belongs to whatever holds it."""
        around = (each for _, each in reversed(self._open) if each)
        found = next((each for each in around if each.kind in {*PARTS, *COMPANIONS}), None)
        return Holder(found.kind, found.id) if found else Holder()

    def _between(self, start: int, end: int) -> list[str]:
        text = "".join(f"{line}\n" for line in self._lines[start:end])
        return self._tokenised(text, start, self._holder).split("\n")[:-1]

    def _cut(self, cut: Fence | Mark) -> list[str]:
        lines = self._lines[cut.start : cut.end + 1]
        if isinstance(cut, Mark):
            options = ("" if _MEASURE.match(each) else each for each in lines[1:])
            self.prose[cut.start : cut.end + 1] = [cut.title, *options]
            node = self._opening(cut) if cut.kind else self._closing(cut)
        else:
            self.prose[cut.start : cut.end + 1] = [""] * len(lines)
            node = Block(cut, self._holder) if cut.runs else None
        if node:
            node.line = self._origins[cut.start]
            typed = dedent("\n".join(lines)).lstrip("> ")
            return self._paragraph(cut, self.token(BLOCK, node, typed))
        if isinstance(cut, Mark):
            return self._between(cut.start, cut.end + 1)
        self._refuse_shown_solution(cut)
        self.languages[cut.code.strip()] = cut.language
        opening = cut.shown_header if "exec" in cut.options else lines[0].replace("\xa0", " ")
        return [opening, *lines[1:]]

    def _refuse_shown_solution(self, fence: Fence) -> None:
        """Stray backticks may enclose one. An example of the syntax has its own exercise."""
        exercises = {each.id for each in self._statements if each.kind == "exercise"}
        for mark in marks.find(fence.code.split("\n")):
            if mark.kind == "exercise":
                return
            if mark.kind == "solution" and (mark.id or self._implied_id(mark.kind)) in exercises:
                message = "this fence holds a solution, which would be shown as code"
                self.mistakes.append((self._origins[fence.start], message))

    def _paragraph(self, cut: Fence | Mark, token: str) -> list[str]:
        """The newest token, between single blank lines. Two would end a footnote."""
        blank = re.sub(r"[^>]", " ", cut.indent).rstrip()
        lines, number = [cut.indent + token], len(self.nodes) - 1
        if self._markdown and self._markdown[-1].rstrip() != blank:
            lines.insert(0, blank)
            self._spaced_above.add(number)
        if "".join(self._lines[cut.end + 1 : cut.end + 2]).rstrip() != blank:
            lines.append(blank)
            self._spaced_below.add(number)
        return lines

    def _opening(self, mark: Mark) -> Node | None:
        if mark.mistake and mark.kind in self.foreign:
            self._open.append((mark, None))
            return None
        name, line = mark.id or self._implied_id(mark.kind), self._origins[mark.start]
        statement = _CLASSES.get(mark.kind, Statement)(mark.kind, name, line=line)
        self._statements.append(statement)
        self._open.append((mark, statement))
        title = self._tokenised(mark.title, mark.start, self._holder)
        opening = Opening(statement, {"title": title})
        if mark.mistake or not name:
            typed = self._lines[mark.start].strip(" >")
            advice = mark.mistake or marks.HOW_TO_OPEN
            opening.mistake = f"`{typed}` opens no statement\n{advice}"
        try:
            opening.texts |= marks.read_options("".join(self._options(mark, name)))
        except ValueError as error:
            opening.mistake = opening.mistake or f"{statement} {error}"
        return opening

    def _options(self, mark: Mark, name: str) -> Iterator[str]:
        """Each with all its lines."""
        index = mark.start + 1
        for option in re.split(r"(?m)^(?=\S)", mark.options):
            holder = Holder(SUMMARY, name) if _SUMMARY_OPTION.match(option) else self._holder
            yield self._tokenised(option, index, holder)
            index += option.count("\n")

    def _closing(self, mark: Mark) -> Node | None:
        if not self._open:
            return Mistake("this `///` closes nothing")
        depth = marks.closed_by(mark, [each for each, _ in self._open])
        statement = self._open[depth][1]
        del self._open[depth:]
        return statement and Closing(statement)

    def _implied_id(self, kind: str) -> str:
        if kind in ASIDES:
            return f"{kind}--{sum(each.kind == kind for each in self._statements) + 1}"
        owners = (each for each in self._statements[::-1] if each.kind in COMPANIONS.get(kind, ()))
        return next((each.id for each in owners), "")

    def _tokenised(self, text: str, index: int, holder: Holder) -> str:
        """The text starts on the line with this index."""
        parts, done, counted = [], 0, 0
        origins, prose = self._origins[index : index + text.count("\n") + 1], ""
        for span in spans.find(text):
            index, counted = index + text.count("\n", counted, span.start), span.start
            typed = text[span.start : span.end]
            try:
                node = self._node(span, text, holder, self._origins[index])
            except ValueError as error:
                node = Mistake(str(error))
            for each in node, *node.children:
                each.line = self._origins[index]
            parts += [text[done : span.start], self.token(SPAN, node, typed)]
            prose += text[done : span.start] + SPAN + "\n" * typed.count("\n")
            done = span.end
        self.definitions.add_prose(prose + text[done:], origins)
        return "".join(parts) + text[done:]

    def _node(self, span: Span, text: str, holder: Holder, line: int) -> Node:
        preceding, typed = text[: span.start], text[span.start : span.end]
        match span.kind:
            case "inline" | "display":
                expanded = self.definitions.expand(span.content, typed, line)
                tex = rounding.in_formula(standard(expanded), preceding)
                compared = comparisons.before(preceding) or comparisons.after(text[span.end :])
                words, relation = compared or ("", "")
                about = span.kind == "display", holder, preceding[-_CONTEXT:]
                return Formula(tex, *about, words=words, comparison=relation)
            case "val":
                return Value(span.kind, rounding.in_prose(span.content, preceding))
            case "const":
                return Value(span.kind, span.content)
            case "ref":
                return Reference(span.content, span.word, span.content)
            case "cite":
                return _citation(f"({span.content})" if span.word else span.content)
            case "term":
                return Term(span.content, span.word)
            case "text" | "comment":
                return Text(escape(span.content))
        return Mistake(span.content)

    def token(self, sign: str, node: Node, typed: str) -> str:
        self.nodes.append(node)
        self.typed.append(typed)
        return f"{sign}{len(self.nodes) - 1}{END}"

    def as_typed(self, text: str, written: Callable[[str], str] = str) -> str:
        """The text with what its tokens stand for, each as the function writes it."""

        def block(found: re.Match[str]) -> str:
            above, margin, number, below = found[1], found[2], int(found[3]), found[4]
            above = "" if number in self._spaced_above else above
            below = "" if number in self._spaced_below else below
            return above + indent(written(self.typed[number]), margin) + below

        text = _BETWEEN_BLANK_LINES.sub(block, text)
        return TOKEN.sub(lambda found: written(self.typed[int(found[1])]), text)


def _citation(text: str) -> Citation:
    parts = enumerate(spans.CITED_KEY.split(text))
    nodes: Nodes = [Reference(it, text=it) if n % 2 else Text(escape(it)) for n, it in parts]
    return Citation(children=nodes)


def _comments(lines: list[str], code: set[int]) -> list[range]:
    """For each, the lines that start inside it."""
    prose = "\n".join(" " * len(line) if n in code else line for n, line in enumerate(lines))
    return [
        range(prose.count("\n", 0, span.start) + 1, prose.count("\n", 0, span.end) + 1)
        for span in (spans.find(prose) if "<!--" in prose else ())
        if span.kind == "comment"
    ]
