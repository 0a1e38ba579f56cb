"""What Python-Markdown made of a text, with the nodes in their tokens' places, as one tree."""

import re
from html import unescape
from html.parser import HTMLParser

from pacnotes.engine.document.kinds import LISTINGS
from pacnotes.engine.document.nodes import (
    BLOCK,
    HEADINGS,
    SPAN,
    TOKEN,
    VOID,
    Block,
    Code,
    Element,
    Formula,
    Listing,
    Node,
    Nodes,
    Note,
    NoteMark,
    Raw,
    Section,
    Text,
    is_inline,
    tag_of,
    visible,
)
from pacnotes.engine.document.scanning import Closing, Literal, Mistake, Opening, Scanner

# The attribute of the element that stands for a block's token.
PLACE = "data-pacnotes"
# An element that is kept whole. One that is not closed, or holds a token, is read like any other.
_OPAQUE = re.compile(
    rf"""
    <!--.*?-->
    | <(?P<verbatim>script|style|textarea)[\s>] [^{SPAN}{BLOCK}]*? </(?P=verbatim)\s*>
    | <(?P<tag>pre|svg|math)[\s>]
      (?: [^<{SPAN}{BLOCK}]++ | <(?!/?(?P=tag)[\s>]) | <(?P=tag)[^{SPAN}{BLOCK}]*?</(?P=tag)> )*+
      </(?P=tag)\s*>
    """,
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
# The elements that may lack their end tags, by the start tags that then end them.
_ENDED_BY = {"p": {"p"}, "li": {"li"}, "dt": {"dt", "dd"}, "dd": {"dt", "dd"}, "option": {"option"}}
_ENDED_BY |= {"td": {"td", "th"}, "th": {"td", "th"}, "tr": {"td", "th", "tr"}}
_ENDED_BY |= dict.fromkeys(("tbody", "tfoot"), _ENDED_BY["tr"] | {"thead", "tbody"})
# The parser would rewrite each character reference, so it is shown none.
_AMPERSAND = "\ufdd6"
# Tags and statements that are never closed would otherwise nest deeper than an output can recurse.
_DEEPEST = 80


class Builder(HTMLParser):
    """Serves one page. It keeps the `notes` that it meets, by their labels."""

    CDATA_CONTENT_ELEMENTS = RCDATA_CONTENT_ELEMENTS = ()  # type: ignore[misc]

    def __init__(self, scanner: Scanner | None = None) -> None:
        super().__init__()
        self._scanner = scanner or Scanner()
        self.notes: dict[str, Note] = {}
        # Those that Markdown has listed, and whose whole text has not been found in its HTML.
        self.broken_notes: set[Note] = set()

    def expect_note(self, address: str) -> None:
        self.broken_notes.add(self._note(address))

    def build(self, html: str) -> Nodes:
        self.reset()
        self._open = [Element.of("", [])]
        self.feed(_OPAQUE.sub(self._put_aside, html).replace("&", _AMPERSAND))
        self.close()
        self._close_to(1)
        return self._nested(self._open[0].children)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        while self._open[-1].tag in _ENDED_BY.get(tag, ()):
            self._close_to(len(self._open) - 1)
        attributes = {name: unescape(_restored(value or "")) for name, value in attrs}
        if PLACE in attributes:
            self._close_lines()
        element = Element(tag, attributes, _restored(self.get_starttag_text() or ""), "")
        numbers = map(int, TOKEN.findall(element.opening))
        element.mentions = [Node(children=self._inline(number)) for number in numbers]
        self._open.append(element)
        if tag in VOID or len(self._open) > _DEEPEST:
            self._close_to(len(self._open) - 1)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)
        if self._open[-1].opening.endswith("/>"):
            self._close_to(len(self._open) - 1)

    def handle_endtag(self, tag: str) -> None:
        depths = [depth for depth, each in enumerate(self._open) if each.tag == tag]
        if depths:
            self._open[depths[-1]].closing = f"</{tag}>"
            self._close_to(depths[-1])
        else:
            self._open[-1].children.append(Raw("", f"</{tag}>"))

    def handle_data(self, data: str) -> None:
        children = self._open[-1].children
        for index, part in enumerate(TOKEN.split(_restored(data))):
            if index % 2:
                children += self._inline(int(part))
            elif part:
                children.append(Text(part))

    def handle_comment(self, data: str) -> None:
        """An author's comments are not published."""
        if data.strip() in LISTINGS:
            self._open[-1].children.append(Listing(data.strip()))
        # Material's blog ends an excerpt here.
        elif data.strip() == "more":
            self._open[-1].children.append(Raw("", f"<!--{data}-->"))

    def _put_aside(self, found: re.Match[str]) -> str:
        html, tag = found[0], (found["verbatim"] or found["tag"] or "").lower()
        if not tag:
            return html
        if found["tag"]:
            html = re.sub(r"(?s)<!--.*?-->", "", html)
        node = Code(html) if tag == "pre" else Raw(tag, html)
        if isinstance(node, Code) and self._scanner.languages:
            node.language = self._scanner.languages.get(node.text.strip(), "")
        return self._scanner.token(SPAN, node, html)

    def _inline(self, number: int) -> Nodes:
        match node := self._scanner.nodes[number]:
            case Mistake():
                self._scanner.mistakes.append((node.line, node.message))
                return [Text.of(self._scanner.typed[number])]
            case Literal():
                return node.children
            case Formula() if not node.tex.strip():
                return []
        # A block or a statement is refused later, when it is found to have no place.
        return [] if isinstance(node, Opening | Closing | Block) else [node]

    def _close_lines(self) -> None:
        """A stray tag may have left open what can hold only a line, and no block or statement."""
        for depth, element in enumerate(self._open[1:], 1):
            if is_inline(element) or element.tag in {"p", "summary", *HEADINGS}:
                self._close_to(depth)
                return

    def _close_to(self, depth: int) -> None:
        while len(self._open) > depth:
            element = self._open.pop()
            element.children = self._nested(element.children)
            self._open[-1].children += self._typed(element)

    def _typed(self, element: Element) -> Nodes:
        """What stands in the tree for the element."""
        tag, attributes, classes = element.tag, element.attributes, element.classes
        shown = visible(element.children)
        if tag == "p" and not attributes:
            if len(shown) == 1 and isinstance(shown[0], Formula) and shown[0].is_display:
                shown[0].stands_alone = True
                return shown
            # It may have held only definitions, or a comment.
            return [element] if shown else []
        if PLACE in attributes:
            return self._placed(int(attributes[PLACE]), shown)
        match tag, shown:
            case "sup", [Element(attributes={"class": "footnote-ref", "href": address})]:
                return [NoteMark(self._note(address))]
            case "div", [Element(tag="hr"), Element(tag="ol") as notes] if "footnote" in classes:
                for item in notes.children:
                    if isinstance(item, Element):
                        self._take_note(item)
                return []
        return [] if "footnote-backref" in classes else [element]

    def _take_note(self, item: Element) -> None:
        note = self._note(item.attributes.get("id", ""))
        note.children = visible(item.children)
        if item.closing:
            self.broken_notes.discard(note)

    def _note(self, address: str) -> Note:
        """By its id, or by a link to it."""
        label = re.sub("^#?(fn.)?", "", address)
        return self.notes.setdefault(label, Note(label))

    def _placed(self, number: int, parts: Nodes) -> Nodes:
        node = self._scanner.nodes[number]
        if isinstance(node, Mistake | Literal):
            return self._inline(number)
        if isinstance(node, Opening):
            if list(map(tag_of, parts)) != ["div"] * len(node.texts):
                node.mistake = f"{node.statement} has a stray HTML tag in its title or its options"
            texts = {name: part.children for name, part in zip(node.texts, parts, strict=False)}
            node.statement.title = texts.pop("title", [])
            node.statement.options = {name: text for name, text in texts.items() if text}
        return [node]

    def _nested(self, nodes: Nodes) -> Nodes:
        """Each statement takes what lies between its opening and its closing."""
        if not any(isinstance(each, Opening | Closing) for each in nodes):
            return nodes
        outer = Node()
        inside = [outer]
        for node in visible(nodes):
            if isinstance(node, Opening):
                if node.mistake:
                    self._scanner.mistakes.append((node.line, node.mistake))
                inside[-1].children.append(node.statement)
                if len(inside) <= _DEEPEST:
                    inside.append(node.statement)
            elif not isinstance(node, Closing):
                inside[-1].children.append(node)
            elif node.statement in inside:
                node.statement.end = node.line
                del inside[inside.index(node.statement) :]
        return outer.children


def sectioned(blocks: Nodes) -> Nodes:
    """Each heading below the title takes what follows it."""
    page = Node()
    inside = [("h1", page)]
    for node in visible(blocks):
        tag = tag_of(node)
        while tag in HEADINGS and len(inside) > 1 and inside[-1][0] >= tag:
            inside.pop()
        parent = inside[-1][1]
        if isinstance(node, Element) and tag in HEADINGS - {"h1"}:
            node = Section(node)
            inside.append((tag, node))
        parent.children.append(node)
    return page.children


def _restored(text: str) -> str:
    return text.replace(_AMPERSAND, "&")
