"""What Python-Markdown made of a text, with the nodes in their tokens' places, as one tree."""

import re
from html import unescape
from html.parser import HTMLParser

from pacnotes.engine.document.kinds import LISTINGS
from pacnotes.engine.document.nodes import (
    HEADINGS,
    TOKEN,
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
    visible,
)
from pacnotes.engine.document.scanning import Closing, Literal, Mistake, Opening, Scanner

_VOID = {
    "area",
    "br",
    "col",
    "embed",
    "hr",
    "img",
    "input",
    "link",
    "meta",
    "source",
    "track",
    "wbr",
}
# The elements that may lack their end tags, by the start tags that then end them.
_ENDED_BY = {"p": {"p"}, "li": {"li"}, "dt": {"dt", "dd"}, "dd": {"dt", "dd"}}
_ENDED_BY |= {"td": {"td", "th"}, "th": {"td", "th"}, "tr": {"td", "th", "tr"}}
_ENDED_BY |= dict.fromkeys(("tbody", "tfoot"), _ENDED_BY["tr"] | {"thead", "tbody"})
# The parser would rewrite each character reference, so it is shown none.
_AMPERSAND = "\ufdd6"
_OUT_OF_PLACE = "this line stands in raw HTML, where it would not be read"


class Builder(HTMLParser):
    """Serves one page. It keeps the `notes` that it meets, by their labels."""

    CDATA_CONTENT_ELEMENTS = ("script", "style", "textarea", "pre", "svg", "math")  # type: ignore[misc]

    def __init__(self, scanner: Scanner | None = None) -> None:
        super().__init__()
        self._scanner = scanner or Scanner()
        self.notes: dict[str, Note] = {}

    def build(self, html: str) -> Nodes:
        self.reset()
        self._open = [Element.of("", [])]
        self.feed(html.replace("&", _AMPERSAND))
        self.close()
        self._close_to(1)
        return self._nested(self._open[0].children)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        while self._open[-1].tag in _ENDED_BY.get(tag, ()):
            self._close_to(len(self._open) - 1)
        attributes = {name: unescape(_restored(value or "")) for name, value in attrs}
        element = Element(tag, attributes, _restored(self.get_starttag_text() or ""), "")
        for number in TOKEN.findall(element.opening):
            element.mentions += self._inline(int(number)) or [Text("")]
        self._open.append(element)
        if tag in _VOID:
            self._close_to(len(self._open) - 1)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)
        self._close_to(len(self._open) - (tag not in _VOID))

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
            children += self._inline(int(part)) if index % 2 else [Text(part)] if part else []

    def handle_comment(self, data: str) -> None:
        """An author's comments are not published."""
        if data.strip() in LISTINGS:
            self._open[-1].children.append(Listing(data.strip()))
        # Material's blog ends an excerpt here.
        elif data.strip() == "more":
            self._open[-1].children.append(Raw("", f"<!--{data}-->"))

    def _inline(self, number: int) -> Nodes:
        match node := self._scanner.nodes[number]:
            case Mistake():
                self._scanner.mistakes.append((node.line, node.message))
                return [Text.of(self._scanner.typed[number])]
            case Literal():
                return node.children
            case Formula() if not node.tex.strip():
                return []
            case Opening():
                self._scanner.mistakes.append((node.line, _OUT_OF_PLACE))
        # A block is refused later, when it is found to have no place.
        return [] if isinstance(node, Opening | Closing | Block) else [node]

    def _close_to(self, depth: int) -> None:
        while len(self._open) > depth:
            element = self._open.pop()
            element.children = self._nested(element.children)
            self._open[-1].children += self._typed(element)

    def _typed(self, element: Element) -> Nodes:
        """What stands in the tree for the element."""
        tag, attributes, shown = element.tag, element.attributes, visible(element.children)
        if tag in self.CDATA_CONTENT_ELEMENTS:
            return [self._opaque(element)]
        if tag == "p" and not attributes:
            if len(shown) == 1 and isinstance(shown[0], Formula) and shown[0].is_display:
                shown[0].stands_alone = True
                return shown
            # It may have held only definitions, or a comment.
            return [element] if shown else []
        if "data-node" in attributes:
            return self._placed(int(attributes["data-node"]), shown)
        if tag == "sup" and (mark := re.fullmatch(r"fnref\d*:(.*)", attributes.get("id", ""))):
            return [NoteMark(self.notes.setdefault(mark[1], Note(mark[1])))]
        if tag == "li" and (name := attributes.get("id", "")).startswith("fn:"):
            note = self.notes.setdefault(name[3:], Note(name[3:]))
            note.children = note.children or shown
        is_gone = "footnote-backref" in element.classes or attributes.get("class") == "footnote"
        return [] if is_gone else [element]

    def _opaque(self, element: Element) -> Node:
        inside = "".join(each.html for each in element.children if isinstance(each, Text))
        if element.tag in {"pre", "svg", "math"}:
            inside = re.sub(r"(?s)<!--.*?-->", "", inside)
        html = element.opening + inside + element.closing
        if element.tag != "pre":
            return Raw(element.tag, html)
        code = Code(html)
        if self._scanner.languages:
            code.language = self._scanner.languages.get(code.text.strip(), "")
        return code

    def _placed(self, number: int, parts: Nodes) -> Nodes:
        node = self._scanner.nodes[number]
        if isinstance(node, Mistake | Literal):
            return self._inline(number)
        if isinstance(node, Opening):
            named = (each for each in parts if isinstance(each, Element))
            texts = {each.attributes["data-part"]: each.children for each in named}
            node.statement.title = texts.pop("title")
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
                self._scanner.mistakes += [(node.line, node.mistake)] if node.mistake else []
                node.statement.children = []
                inside[-1].children.append(node.statement)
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
        if isinstance(node, Element) and node.tag in HEADINGS:
            inside[1:] = [(tag, section) for tag, section in inside[1:] if tag < node.tag]
        if isinstance(node, Element) and node.tag in HEADINGS - {"h1"}:
            inside[-1][1].children.append(section := Section(node))
            inside.append((node.tag, section))
        else:
            inside[-1][1].children.append(node)
    return page.children


def _restored(text: str) -> str:
    return text.replace(_AMPERSAND, "&")
