"""What stands within a line, in the Markdown that Jupyter knows."""

import re
from collections.abc import Callable
from html import escape

from pacnotes._jupyter import BLANK, GUARDED, literal
from pacnotes.engine.course import addresses
from pacnotes.engine.document import nodes as n
from pacnotes.formulas.drawing.portable import portable

_MARKS = {"em": "*", "strong": "**"}
_STARTS_A_BLOCK = re.compile(r"(?m)^ *(?:\d+(?=[.)](?: |$))|(?=[#>]|[-+](?: |$)|[-=]+ *$))")


class Line:
    """Links lead to the site, whose address ends in a slash. If it has none, they are plain."""

    def __init__(self, page_url: str, site_url: str) -> None:
        self._page_url, self._site_url = page_url, site_url

    def paragraph(self, nodes: n.Nodes) -> str:
        lines = re.sub(r"\n\s+", "\n", self.markdown(nodes).strip(" \n"))
        return _STARTS_A_BLOCK.sub(r"\g<0>\\", lines)

    def markdown(self, nodes: n.Nodes) -> str:
        parts = ["", *map(self._markdown, nodes), ""]
        for index, node in enumerate(nodes, 1):
            before, part, after = parts[index - 1 : index + 2]
            # Together they would be an image.
            if before.endswith("!") and part.startswith("["):
                parts[index - 1] = before.removesuffix("!") + r"\!"
            # Within a word, asterisks may stay as they are.
            if (tag := n.tag_of(node)) in _MARKS and (before[-1:].isalnum() or after[:1].isalnum()):
                parts[index] = f"<{tag}>{self.markdown(node.children)}</{tag}>"
        return "".join(parts)

    def _markdown(self, node: n.Node) -> str:
        match node:
            case n.Text():
                return literal(node.text)
            case n.Value():
                return literal(self._value(node).replace("\n", " "))
            case n.Term():
                return f"**{literal(node.text)}**"
            case n.Reference():
                return self.link(literal(node.text), self._on_site(node.address))
            case n.Citation():
                return self.markdown(node.children)
            case n.Element(tag="em" | "strong"):
                return _MARKS[node.tag] + self.markdown(node.children) + _MARKS[node.tag]
            case n.Element(tag="code"):
                code = " ".join(n.text_of(node.children).split("\n"))
                ticks = "`" + max(re.findall("`+", code), key=len, default="")
                return f"{ticks} {code} {ticks}" if "`" in code else f"`{code}`"
            case n.Element(tag="a") if "headerlink" not in node.classes:
                text = self.markdown(_unlinked(node.children))
                return self.link(text, self.address(node, "href"))
        return self._html(node)

    def html(self, nodes: n.Nodes) -> str:
        """For a place where Jupyter reads no Markdown, but still finds formulas."""
        return "".join(map(self._html, nodes))

    def _html(self, node: n.Node) -> str:
        match node:
            case n.Text() | n.Value():
                return re.sub(r"\n\s*\n", "\n", escape(node.text, quote=False)).translate(GUARDED)
            case n.Formula():
                return _formula(node, self._value)
            case n.Term():
                return f"<strong>{escape(node.text)}</strong>"
            case n.Reference():
                return self._anchor(escape(node.text), self._on_site(node.address))
            case n.NoteMark():
                return f"<sup>{node.note.number}</sup>"
            case n.Citation():
                return self.html(node.children)
            case n.Code() | n.Raw():
                return node.html
            case n.Listing():
                return self.html(node.children)
            case n.Element(tag="a" | "autoref"):
                text = "" if "headerlink" in node.classes else self.html(_unlinked(node.children))
                return text and self._anchor(text, self.address(node, "href"))
            case n.Element(attributes={"src": _}):
                if address := self.address(node, "src"):
                    moved = n.Element.of(node.tag, [], node.attributes | {"src": address})
                    return moved.opening + self.html(node.children) + moved.closing
                return self.html([n.Text.of(node.attributes.get("alt", "")), *node.children])
            case n.Element():
                return node.opening + self.html(node.children) + node.closing
        raise NotImplementedError(f"a notebook has no case for {type(node).__name__}")

    def _value(self, value: n.Value) -> str:
        return value.text

    def address(self, element: n.Element, attribute: str) -> str | None:
        link = element.attributes.get(attribute)
        if link is None or not addresses.is_local(link):
            return link
        return self._on_site(addresses.from_top(link, self._page_url))

    def to_page(self, text: str) -> str:
        return self.link(text, self._on_site(self._page_url))

    def link(self, text: str, address: str | None) -> str:
        if not address:
            return text
        return f"[{text}](<{address}>)" if re.search("[ ()]", address) else f"[{text}]({address})"

    def _anchor(self, html: str, address: str | None) -> str:
        return f'<a href="{escape(address)}">{html}</a>' if address else html

    def _on_site(self, address: str | None) -> str | None:
        return self._site_url + address if self._site_url and address is not None else None


class Blanks(Line):
    """Leaves a blank for each value, which a notebook fills in when it runs."""

    def __init__(self, page_url: str, site_url: str) -> None:
        super().__init__(page_url, site_url)
        self.blanks: list[tuple[str, str]] = []

    def _value(self, value: n.Value) -> str:
        if value.kind == "const":
            return value.text
        if (blank := (value.typed, value.text)) not in self.blanks:
            self.blanks.append(blank)
        return BLANK.format(self.blanks.index(blank))


def _unlinked(nodes: n.Nodes) -> n.Nodes:
    """Inside a link, a reference is only text."""
    is_link = n.Reference | n.Citation
    return [n.Text.of(n.text_of([each])) if isinstance(each, is_link) else each for each in nodes]


def _formula(formula: n.Formula, text_of: Callable[[n.Value], str]) -> str:
    values = {each.typed: text_of(each) for each in n.find(formula.children, n.Value)}
    texts = {
        (each.id, bool(each.word)): each.text for each in n.find(formula.children, n.Reference)
    }
    tex = portable(
        formula.tagged,
        lambda typed: values.get(typed, typed),
        lambda command, name: texts.get((name, command == "eqref"), name),
    )
    return tex and (f"$${tex}$$" if formula.is_display else f"${tex}$")
