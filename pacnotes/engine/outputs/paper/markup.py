"""A document's nodes as Typst. The functions that it calls are the theme's."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import groupby
from urllib.parse import unquote, urlsplit

from pacnotes.engine.course.addresses import from_top
from pacnotes.engine.document import nodes as n
from pacnotes.engine.document.kinds import RESULTS
from pacnotes.engine.outputs import tabs
from pacnotes.engine.outputs.paper import colours, lists, mathml, pictures, showing, tables
from pacnotes.engine.outputs.paper.chapters import Chapter, replies
from pacnotes.engine.outputs.paper.showing import blocks, height, may_split, shown
from pacnotes.engine.outputs.paper.syntax import (
    Unsettable,
    array,
    boolean,
    call,
    content,
    prose,
    string,
    verbatim,
)
from pacnotes.engine.problems import Problem

_WRAPPERS = dict.fromkeys(("em", "i", "cite", "var"), "emph") | {"sub": "sub", "sup": "super"}
_WRAPPERS |= dict.fromkeys(("strong", "b", "dfn"), "strong") | {"del": "strike", "s": "strike"}
_WRAPPERS |= {"ins": "underline", "u": "underline", "blockquote": "quoted"}
_WRAPPERS |= {"q": "quote", "small": "smaller", "center": "centred"}
_SPANS = {"span", "abbr", "autoref", "time", "data", "picture", "wbr"}
_DIVISIONS = {"p", "div", "section", "article", "aside", "header", "footer", "nav", "address"}
_BLOCKS = {"ul", "ol", "dl", "table", "figure", "details", "blockquote", "center", "hr"}
_BLOCKS |= _DIVISIONS | n.HEADINGS
# The parts of lists and tables that hold text, and not other parts.
_HOLD_TEXT = {"li", "dt", "dd", "td", "th", "caption"}
_UNIT = re.compile(r"^ (?=(?:[kmc]?[gms]|°[CF])\b)")
_NAMES_A_PLACE = re.compile(r"\d$|\w[./@]\w")
# A formula with fewer signs than this fits any line, and is not worth measuring.
_SURELY_FITS = 30


class Setter:
    """Sets some of a chapter's nodes, and keeps what the press must know of them.

    If a PDF has two for one chapter, `part` tells their footnotes apart.
    """

    def __init__(self, chapter: Chapter, part: str = "") -> None:
        self.chapter, self._part = chapter, part
        self._printed_notes: set[n.Note] = set()
        self.places: list[str] = []
        self.references: list[n.Reference] = []
        self.problems: list[Problem] = []
        # The code of each picture from outside, which Typst may be unable to read.
        self.images: dict[str, n.Node] = {}
        # The code of each block, the inner ones first, so that Typst's objection can be traced.
        self.blocks: dict[str, n.Node] = {}
        self._heading_level = 1
        # What holds the node that is being set.
        self._around: n.Nodes = []

    def inside(self, nodes: n.Nodes, *, is_block: bool = True) -> str:
        return "".join(markup for _, markup in self.pieces(nodes, is_block=is_block)).strip("\n")

    def pieces(
        self, nodes: n.Nodes, *, is_block: bool = True, under: n.Node | None = None
    ) -> Iterator[tuple[n.Node, str]]:
        """Each node with its markup. Space at the edge of a block is dropped, as on the page."""
        row = _with_panels(shown(nodes))
        solid = n.visible(row)
        for before, node, after in zip([None, *row], row, [*row[1:], None], strict=False):
            if isinstance(node, n.Text):
                text = re.sub(r"[ \t\n\r]+", " ", node.text)
                if isinstance(before, n.Value) and before.kind == "val":
                    text = _UNIT.sub("\xa0", text)
                if _ends_line(before) if before else is_block:
                    text = text.lstrip(" ")
                if _ends_line(after) if after else is_block:
                    text = text.rstrip(" ")
                yield node, prose(text)
            elif n.tag_of(node) == "p":
                above, _, below = [under, *solid, None][(at := solid.index(node)) : at + 3]
                yield node, self.set(node, leads_in=showing.leads_in(node, above, below))
            else:
                yield node, self.set(node)

    def set(self, node: n.Node, *, leads_in: bool = False) -> str:
        self._around.append(node)
        try:
            markup = self._node(node)
        except Unsettable as error:
            markup = self.refuse(node, str(error))
        self._around.pop()
        markup = call("leading-in", content(markup)) if leads_in else markup
        if not _is_block(node):
            return markup
        self.blocks.setdefault(markup, node)
        return f"\n\n{markup}\n\n"

    def _node(self, node: n.Node) -> str:
        match node:
            case n.Text() | n.Value():
                return prose(node.text)
            case n.Element():
                return self._element(node)
            case n.Formula():
                return self._formula(node, node.drawn())
            case n.Raw(tag="math"):
                return self._formula(node, node.html)
            case n.Raw(tag="svg"):
                return self._image(node)
            case n.Raw():
                raise Unsettable(f"<{node.tag}>")
            case n.Code():
                colours.refuse_in(node)
                return self._listing(node, node.text)
            case n.Reference():
                return self._reference(node)
            case n.Term():
                return self.mark(node.anchor) + call("strong", content(prose(node.text)))
            case n.NoteMark(note=note):
                if self._is_within(lambda each: isinstance(each, n.NoteMark) and each.note is note):
                    raise Unsettable("a footnote that leads to itself\nTake this mark out.")
                return call("once", content(self.footnote(note)))
            case n.Block() | n.Listing():
                return self.inside(node.children)
            case _Panels():
                return call("panels", array(pictures.drawn(node.children)))
            case n.Statement():
                return self._statement(node)
        raise NotImplementedError(f"paper has no case for {type(node).__name__}")

    def mark(self, anchor: str | None) -> str:
        """A place that links can lead to."""
        if not anchor:
            return ""
        self.places.append(key := self.chapter.key(anchor))
        mark = call("mark", string(key))
        return call("once", content(mark)) if self._is_in_heading() else mark

    def problem(self, node: n.Node, message: str) -> Problem:
        """What a listing holds has its line on another page."""
        source = self.chapter.document.page.source
        if listing := next((it for it in self._around if isinstance(it, n.Listing)), None):
            return source.problems(listing.kind, message)[0]
        return source.problem(self.chapter.line_of(node), message)

    def refuse(self, node: n.Node, what: str) -> str:
        advice = 'Give it the class `on-screen`, or put it in <div class="on-screen" markdown>.'
        cause, _, remedy = what.partition("\n")
        self.problems.append(self.problem(node, f"{cause} cannot go on paper\n{remedy or advice}"))
        return ""

    def refuse_unmarked_notes(self) -> None:
        """The page shows one at its foot, but paper puts it under its mark."""
        document = self.chapter.document
        for note in {*document.notes} - {each.note for each in document.all(n.NoteMark)}:
            self.refuse(note, f"a footnote that nothing marks\nWrite [^{note.label}] in the text.")

    def fault(self, node: n.Node, message: str) -> str:
        """As a Typst string, what to report if the node turns out not to fit."""
        problem = self.problem(node, message)
        return string(json.dumps([problem.file, problem.line, problem.message]))

    def parts(self, element: n.Node, *tags: str) -> list[n.Element]:
        """Those of a list or a table, where nothing else has a place."""
        found = []
        for each in blocks(element.children):
            if isinstance(each, n.Element) and each.tag in tags:
                found.append(each)
                if each.tag not in _HOLD_TEXT:
                    self.refuse_colours(each)
            else:
                advice = f"Put it in a <{tags[0]}>."
                self.refuse(each, f"what stands loose in this <{n.tag_of(element)}>\n{advice}")
        return found

    def marked(self, node: n.Node) -> str:
        """All that it holds, as one place."""
        mark = self.mark(node.attributes.get("id")) if isinstance(node, n.Element) else ""
        return mark + self.coloured(node, self.inside(node.children))

    def coloured(self, node: n.Node, markup: str) -> str:
        try:
            given = colours.of(node)
        except Unsettable as error:
            return self.refuse(node, str(error))
        is_block = boolean(not n.is_inline(node))
        return call("coloured", content(markup), **given, is_block=is_block) if given else markup

    def refuse_colours(self, node: n.Node) -> None:
        """For an element that only groups others, or whose look is the theme's."""
        if self.coloured(node, ""):
            self.refuse(node, f"the colour of this <{n.tag_of(node)}>\nColour what it holds.")

    def _is_within(self, test: Callable[[n.Node], bool]) -> bool:
        return any(map(test, self._around[:-1]))

    def _is_in_heading(self) -> bool:
        return self._is_within(lambda each: n.tag_of(each) in n.HEADINGS)

    def title(self) -> str:
        """The chapter's own."""
        self._around.append(n.Element.of("h1", self.chapter.heading))
        markup = self.inside(self.chapter.heading)
        self._around.pop()
        return content(markup)

    def _element(self, element: n.Element) -> str:
        mark, parts = self.mark(element.attributes.get("id")), element.children
        match element.tag:
            case tag if tag in n.HEADINGS:
                heading = self._heading(element)
                return f"{mark[:-1]}, on: {heading[1:]})" if mark else heading
            case "figure":
                captions = [each for each in parts if n.tag_of(each) == "figcaption"]
                caption = [each for it in captions for each in it.children]
                body = [each for each in parts if each not in captions]
                for each in element, *captions:
                    self.refuse_colours(each)
                return self._exhibit(element, mark + self.inside(body), caption)
            case tag if tag == "details" or "admonition" in element.classes:
                title = next((each for each in blocks(parts)[:1] if _is_title(each)), n.Node())
                self.refuse_colours(element)
                return self._aside(mark, title, [each for each in parts if each is not title])
            # Each of these has a colour of the theme's, or no words, so it takes its own itself.
            case "a":
                return mark + self._link(element)
            case "mark":
                words = content(self.inside(parts, is_block=False))
                return mark + call("highlighted", words, **colours.of(element))
            case "hr":
                return mark + call("divider", **colours.of(element))
            case "img":
                return mark + self._image(element)
        return mark + self.coloured(element, self._plain(element))

    def _heading(self, heading: n.Element) -> str:
        words = content(self.coloured(heading, self.inside(heading.children)))
        # A statement may be printed apart from its page, so its headings are no part of an outline.
        if self._is_within(lambda each: isinstance(each, n.Statement)):
            return call("minor-heading", words)
        level, deepest = max(int(heading.tag[1]), 2), self._heading_level + 1
        if level > deepest and not self.chapter.document.page.is_deck:
            advice = f"A screen reader finds its way by the levels. Start it with {'#' * deepest}."
            self.problems.append(self.problem(heading, f"this heading skips a level\n{advice}"))
        self._heading_level = min(level, deepest)
        return call("section", str(self._heading_level), words)

    def _plain(self, element: n.Element) -> str:
        match element.tag:
            case "br":
                return "#linebreak()"
            case "code" | "kbd" | "samp" if all(isinstance(it, n.Text) for it in element.children):
                return verbatim(n.text_of(element.children))
            case "code" | "kbd" | "samp":
                return call("typed", content(self.inside(element.children, is_block=False)))
            case "ul" | "ol":
                return lists.items(self, element)
            case "dl":
                return lists.entries(self, element)
            case "div" if tabbed := tabs.of(element):
                return "\n\n".join(self._aside("", label, body.children) for label, body in tabbed)
            case "table" if "highlighttable" in element.classes:
                return self._numbered_listing(element)
            case "table" if self._is_within(lambda each: n.tag_of(each) == "table"):
                raise Unsettable("a table inside another")
            case "table":
                return tables.table(self, element)
            case tag if tag in _WRAPPERS or tag in _SPANS or tag in _DIVISIONS:
                inner = self.inside(element.children, is_block=tag in _BLOCKS)
                wrapper = "status" if "status" in element.classes else _WRAPPERS.get(tag)
                return call(wrapper, content(inner)) if wrapper else inner
        raise Unsettable(f"<{element.tag}>")

    def _formula(self, node: n.Node, drawn: str) -> str:
        math = mathml.read(drawn)
        if math.refusal:
            raise Unsettable(math.refusal)
        markup = self._equation(node, math)
        if self._is_in_heading():
            # A bookmark would show a fraction as its bare letters. It passes over a context.
            markup = f"#metadata[#{string(n.text_of([node]))}]#context[{markup}]"
        return markup and call("spoken", string(math.spoken), content(markup))

    def _equation(self, node: n.Node, math: mathml.Math) -> str:
        if not math.is_display:
            marks = "".join(map(self.mark, math.anchors))
            if len(math.signs) > _SURELY_FITS:
                fault = self.fault(node, "this formula is wider than a line\nMake it a display.")
                marks += call("in-one-line", f"${math.whole}$", fault)
            return marks + math.in_text
        fault = self.fault(node, "this formula runs past the margin\nBreak it with `aligned`.")
        if math.lines:
            lines = array([cells for cells, _ in math.lines])
            places = array([content("".join(map(self.mark, each))) for _, each in math.lines])
            words, tagged = array([*map(string, math.spoken_lines)]), boolean(math.is_tagged)
            return call("long-display", f"gap => {lines}", words, fault, places, tagged)
        too_tall = "this formula is taller than a page\nSplit it, or make it an `align*`."
        return call(
            "displayed",
            array([f"gap => $ {each} $" for each in (*self.wider_forms(math), math.whole)]),
            fault,
            self.fault(node, too_tall),
            content("".join(map(self.mark, math.anchors))),
            tagged=boolean(math.is_tagged),
        )

    def wider_forms(self, math: mathml.Math) -> tuple[str, ...]:
        return math.rejoined

    def _image(self, node: n.Element | n.Raw) -> str:
        image, size = pictures.image(node, self.chapter)
        self.images[image] = node
        holder = [n.Node(), *self._around][-2]
        beside = (each for each in blocks(holder.children) if each is not node)
        is_in_line = n.is_inline(holder) or any(map(n.is_inline, beside))
        picture = call("picture", image, colours.of(node).get("ground", "none"), **size)
        return call("box" if is_in_line else "centred", picture[1:])

    def _listing(self, code: n.Code, text: str) -> str:
        """What the page does not colour is a program's output, and stays with the program."""
        around = (it for it in self._around if isinstance(it, n.Block))
        later = [each for it in around for each in n.find(it.children, n.Code)][-1:]
        has_output = code.is_coloured and any(not each.is_coloured for each in later)
        language = string(code.language or "python") if code.is_coloured else "none"
        return call("listing", string(text.rstrip()), language, has_output=boolean(has_output))

    def _numbered_listing(self, table: n.Element) -> str:
        numbers, code = n.find(table.children, n.Code)
        lines = zip(numbers.text.split("\n"), code.text.split("\n"), strict=False)
        names = [each for each in n.find([table], n.Element) if each.tag == "th"]
        title = "".join(f"{self.inside(each.children)}\n\n" for each in names)
        return title + self._listing(code, "\n".join(map("  ".join, lines)))

    def footnote(self, note: n.Note) -> str:
        """A later mark repeats only the number."""
        name = call("label", string(f"note:{self._part}:{self.chapter.key(note.label)}"))
        if note in self._printed_notes:
            return call("noted-again", name[1:])
        whole = call("footnote", content(self.inside(note.children)))
        if note not in self.chapter.repeated_notes:
            return whole
        self._printed_notes.add(note)
        return whole + name

    def _reference(self, reference: n.Reference) -> str:
        is_in_control = self._is_within(lambda it: isinstance(it, n.Check) or n.tag_of(it) == "a")
        if reference.address is None or is_in_control:
            return prose(reference.text)
        if not self._is_within(lambda each: isinstance(each, n.Listing)):
            self.references.append(reference)
        key = string(unquote(reference.address))
        return call("go", key, content(prose(reference.text)))

    def _link(self, link: n.Element) -> str:
        text = self.coloured(link, self.inside(link.children, is_block=False))
        if not (href := link.attributes.get("href")):
            return text
        is_listed = self._is_within(lambda each: n.tag_of(each) == "dl")
        # A citation or an address says by itself where it leads.
        is_plain = not (link.classes or is_listed or _NAMES_A_PLACE.search(n.text_of([link])))
        if urlsplit(href).scheme:
            address = string(href)
            return call("link", address, content(text)) + call("spelled-out", address) * is_plain
        key = string(unquote(from_top(href, self.chapter.document.page.url)))
        live = call("go", key, content(text))
        if is_listed and "reference" in link.classes:
            return call("page-of", key, otherwise=content(live))
        return live + call("whereabouts", key) * is_plain

    def _statement(self, statement: n.Statement) -> str:
        mark = self.mark(statement.anchor)
        match statement:
            case n.Proof():
                body = n.led(statement.title, blocks(statement.children))
                ends_in_words = boolean(n.tag_of(body[-1]) == "p")
                return call("proof", content(mark + self.inside(body)), ends_in_words)
            case n.Check():
                words = n.lead(statement.title) + statement.summary
                return call("checked", content(mark + self.inside(words)))
            case n.Exhibit():
                label: n.Nodes = [n.Text(f"{statement.label}.")]
                caption = n.led(label, statement.caption) if statement.id else statement.caption
                return self._exhibit(statement, mark + self.inside(opened(statement)), caption)
        return self._boxed(statement, mark)

    def _boxed(self, statement: n.Statement, mark: str) -> str:
        options, chapter = statement.options, self.chapter
        # A reader of paper needs a result's source or an exercise's level, but no links.
        note = [n.Text("cited: "), *options["cited"]] if "cited" in options else []
        note = note if statement.kind in RESULTS else options.get("level", [])
        body = self.inside(statement.children)
        if isinstance(statement, n.Question):
            choices = (content(self.inside(each.text)) for each in statement.choices)
            body += f"\n\n{call('choices', *choices)}"
            # One inside an answer has no other place for its own.
            body += "" if statement in chapter.questions else self.inside(replies(statement))
        if reason := options.get("untestable"):
            said = self.inside([n.Text("No computation can test this: "), *reason])
            body += f"\n\n{call('untestable', content(said))}"
        ways_to_answers = [
            call("page-of", string(chapter.key(anchor)), what=string(kind))[1:]
            for kind in ("hint", "solution", "answer")
            if (anchor := f"{kind}-{statement.id}") in chapter.answers
        ]
        return call(
            "statement",
            string(statement.kind),
            content(mark + prose(statement.label)),
            content(self.inside(statement.title)) if statement.title else "none",
            content(self.inside(note)) if note else "none",
            content(body),
            is_long=boolean(may_split(statement)),
            answers=array(ways_to_answers),
        )

    def _aside(self, mark: str, title: n.Node, body: n.Nodes) -> str:
        heading = self.coloured(title, self.inside(title.children))
        is_long = may_split(n.Element.of("details", [title, *body]))
        return call(
            "aside", content(mark + heading), content(self.inside(body)), is_long=boolean(is_long)
        )

    def _exhibit(self, exhibit: n.Node, body: str, caption: n.Nodes) -> str:
        return call(
            "exhibit",
            content(body),
            content(self.inside(caption)),
            caption_lines=str(round(height(caption))),
            is_table=boolean(isinstance(exhibit, n.Exhibit) and exhibit.kind == "table"),
            floats=self.chapter.floats_to(exhibit),
            explorer=pictures.explorer(exhibit, self.chapter),
        )


class _Panels(n.Node):
    """Drawings that stand together."""


def _with_panels(nodes: n.Nodes) -> n.Nodes:
    runs = groupby(nodes, lambda each: isinstance(each, n.Drawing))
    return [it for drawn, run in runs for it in ([_Panels(children=[*run])] if drawn else run)]


def opened(exhibit: n.Exhibit, *, with_code: bool = True) -> n.Nodes:
    """What its blocks show, so that the drawings of several stand together."""
    parts: n.Nodes = []
    for each in shown(exhibit.children):
        if isinstance(each, n.Block):
            parts += each.children if with_code else each.outputs
        else:
            parts.append(each)
    return parts


def _is_title(node: n.Node) -> bool:
    is_named = isinstance(node, n.Element) and "admonition-title" in node.classes
    return is_named or n.tag_of(node) == "summary"


def _is_block(node: n.Node) -> bool:
    is_ours = isinstance(node, n.Statement | n.Block | n.Code | n.Listing | _Panels)
    is_display = isinstance(node, n.Formula) and node.stands_alone
    return is_ours or is_display or n.tag_of(node) in _BLOCKS


def _ends_line(node: n.Node) -> bool:
    is_display = isinstance(node, n.Formula) and node.is_display
    return _is_block(node) or is_display or n.tag_of(node) == "br"
