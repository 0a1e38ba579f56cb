"""Which of a document's nodes go on paper, and how much room they take there."""

import re
from collections.abc import Iterable, Iterator

from pacnotes.engine.document import nodes as n
from pacnotes.engine.outputs.paper import mathml

_UNSHOWN = {"script", "style", "template", "noscript", "link", "meta", "source", ""}
_ON_SCREEN = re.compile(r"<[^>]*\bclass=[^=>]*(?<![\w-])on-screen(?![\w-])")
_ROWS = {"p", "li", "br", "dt"}
# In characters.
_LINE = 80
# In lines. What is about this long, or longer, may be split between pages.
_LONG_STATEMENT, _LONG_ASIDE, _LONG_LIST = 22, 10, 10


def shown(nodes: Iterable[n.Node]) -> n.Nodes:
    """Those that paper sets here, with sections opened out and each run of text in one piece."""
    kept: n.Nodes = []
    for node in _off_screen(nodes):
        if isinstance(node, n.Text) and kept and isinstance(last := kept[-1], n.Text):
            kept[-1] = n.Text(last.html + node.html)
        # They go to the back of a book, or into a key.
        elif not isinstance(node, n.Answer | n.Withheld):
            kept.append(node)
    return kept


def blocks(nodes: Iterable[n.Node]) -> n.Nodes:
    return n.visible(shown(nodes))


def within(nodes: Iterable[n.Node], *, answers: bool = False) -> Iterator[n.Node]:
    """These nodes and all that they hold, as far as paper sets them."""
    for node in _off_screen(nodes):
        if answers or not isinstance(node, n.Answer):
            yield node
            if parts := _parts(node):
                yield from within(parts, answers=answers)


def _parts(node: n.Node) -> n.Nodes:
    match node:
        case n.Text() | n.Formula() | n.Drawing():
            return []
        case n.Check():
            return node.title + node.summary
        case n.Choice():
            return node.text
        case n.Statement():
            return node.parts
    return node.children


def _off_screen(nodes: Iterable[n.Node]) -> Iterator[n.Node]:
    """A heading that is for screens takes its section with it."""
    hidden = ""
    for node in nodes:
        is_for_screens = _is_for_screens(node)
        if (tag := n.tag_of(node)) in n.HEADINGS and not (hidden and tag > hidden):
            hidden = tag * is_for_screens
        if hidden or is_for_screens:
            continue
        if isinstance(node, n.Section | n.Citation):
            yield from _off_screen(node.parts)
        else:
            yield node


def _is_for_screens(node: n.Node) -> bool:
    match node:
        case n.Text() | n.Formula():
            return False
        case n.Element():
            style = node.attributes.get("style", "").replace(" ", "")
            is_hidden = "hidden" in node.attributes or "display:none" in style
            return (
                is_hidden
                or node.tag in _UNSHOWN
                or bool({"on-screen", "headerlink"} & node.classes)
            )
        case n.Raw():
            return node.tag in _UNSHOWN or bool(_ON_SCREEN.match(node.html))
        case n.Code():
            return bool(_ON_SCREEN.match(node.html))
        case n.Block():
            return not node.children
    return isinstance(node, n.FoldedCode)


def text_of(nodes: n.Nodes) -> str:
    """With a formula's signs side by side, as they take room."""
    return "".join(map(_own_text, within(nodes)))


def _own_text(node: n.Node) -> str:
    match node:
        case n.Text() | n.Code() | n.Reference() | n.Term() | n.Value():
            return node.text
        case n.Formula():
            return mathml.read(node.drawn()).signs
    return ""


def height(nodes: n.Nodes) -> float:
    """Roughly, in lines. To measure it, Typst would have to set it twice."""
    return sum(len(_own_text(each)) / _LINE + _own_lines(each) for each in within(nodes))


def _own_lines(node: n.Node) -> float:
    match node:
        case n.Formula():
            return node.mathml.count("<mtr") + 2 * node.is_display
        case n.Code():
            return node.text.count("\n")
        case n.Drawing() | n.Raw(tag="svg") | n.Element(tag="img"):
            return 20
        case n.Statement() | n.Choice():
            return 1
        case n.Element(tag="tr"):
            cells = [len(text_of([each])) for each in n.visible(node.children)]
            return max(1, max(cells, default=0) * (len(cells) - 1) / _LINE)
    return n.tag_of(node) in _ROWS


def may_split(node: n.Node) -> bool:
    """Whether it is a box, a list or a table that need not stay on one page."""
    match node:
        case n.Proof() | n.Check() | n.Exhibit():
            return False
        case n.Statement():
            return height([node]) >= _LONG_STATEMENT
        case n.Element(tag="ul" | "ol" | "table"):
            return height([node]) >= _LONG_LIST
        case n.Element() if node.tag == "details" or {"admonition", "tabbed-set"} & node.classes:
            return height([node]) >= _LONG_ASIDE
    return n.tag_of(node) == "dl"


def leads_in(paragraph: n.Node, above: n.Node | None, below: n.Node | None) -> bool:
    """It must not end a page if it is a heading in all but name, or announces what follows."""
    text = text_of([paragraph]).strip()
    is_bold = [*map(n.tag_of, n.visible(paragraph.children))] == ["strong"]
    # One line under a heading is too little to leave behind.
    is_first_line = len(text) < _LINE and above is not None and n.tag_of(above) in {"h2", "h3"}
    is_before_display = isinstance(below, n.Formula) and below.is_display
    opens_list = len(text) < _LINE and below is not None and n.tag_of(below) in {"ul", "ol"}
    return is_bold or is_first_line or is_before_display or opens_list or text.endswith(":")
