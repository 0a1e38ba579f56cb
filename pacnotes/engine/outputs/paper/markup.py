"""A rendered page's elements as Typst. The functions that it calls are the theme's."""

import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import unquote, urljoin, urlsplit

from pacnotes.engine.outputs.paper import formulas
from pacnotes.engine.outputs.paper.leaf import Leaf, classes, text_of
from pacnotes.engine.outputs.paper.rejoining import rejoined
from pacnotes.engine.outputs.paper.syntax import array, boolean, call, content, string, words

_WRAPPERS = {"em": "emph", "i": "emph", "cite": "emph", "strong": "strong", "b": "strong"}
_WRAPPERS |= {"dfn": "strong", "sub": "sub", "sup": "super", "del": "strike", "s": "strike"}
_WRAPPERS |= {"ins": "underline", "u": "underline", "mark": "highlight", "blockquote": "quoted"}
_BLOCKS = {"p", "div", "ul", "ol", "dl", "table", "figure", "pre", "details", "blockquote", "hr"}
# A formula with fewer signs than this fits any line, and is not worth measuring.
_SURELY_FITS = 30
_UNIT = re.compile(r"^ (?=(?:[kmc]?[gms]|°[CF])\b)")
_NAMES_A_PLACE = re.compile(r"\d$|\w[./@]\w")
# A box of about this many lines, or more, may be split between pages.
_LONG_STATEMENT, _LONG_ASIDE = 22, 10
# In characters.
_LINE = 80


class Setter:
    def __init__(self, leaf: Leaf) -> None:
        self._leaf = leaf

    def set(self, element: Any) -> str:
        name = element.get("id")
        mark = call("mark", string(self._leaf.key(name))) if name else ""
        if element.tag in {"h2", "h3", "h4", "h5", "h6"}:
            heading = call("section", element.tag[1], content(self.inside(element)))
            heading = f"\n\n{mark[:-1]}, on: {heading[1:]})\n\n" if mark else heading
            return "\n\n#place.flush()" * self._leaf.opens_exercises(element) + heading
        markup = self._bare(element, mark)
        return f"\n\n{markup}\n\n" if element.tag in _BLOCKS else markup

    def all(self, elements: Iterable[Any]) -> str:
        return "".join(map(self.set, elements))

    def inside(self, element: Any) -> str:
        """Space at the edge of a block is dropped, as a browser drops it."""
        parts, is_edge = [], element.tag not in _WRAPPERS and element.tag not in {"span", "a"}
        texts = [element.text, *(child.tail for child in element)]
        for number, (text, child) in enumerate(zip(texts, [*element, None], strict=True)):
            text = re.sub(r"[ \t\n\r]+", " ", text or "")
            if number and "val" in classes(element[number - 1]):
                text = _UNIT.sub("\u00a0", text)
            if is_edge if not number else _is_block(element[number - 1]):
                text = text.lstrip(" ")
            if is_edge if child is None else _is_block(child):
                text = text.rstrip(" ")
            parts += [_prose(text), "" if child is None else self.set(child)]
        return "".join(parts).strip("\n")

    def _bare(self, element: Any, mark: str) -> str:
        kinds = classes(element)
        if "statement" in kinds:
            return self._statement(element, mark)
        if element.tag == "figure":
            return self._exhibit(element, mark)
        if "proof" in kinds:
            ends_in_words = boolean(bool(element.xpath("*[last()][self::p]")))
            return call("proof", content(mark + self.inside(element)), ends_in_words)
        if "check" in kinds:
            return call("checked", content(mark + self.inside(element.find("summary"))))
        if "admonition" in kinds or "tabbed-block" in kinds or element.tag == "details":
            title, body = self._titled(element)
            is_long = boolean(_lines(element) >= _LONG_ASIDE)
            return call("aside", content(mark + title), content(body), is_long=is_long)
        return mark + self._plain(element)

    def _plain(self, element: Any) -> str:
        match element.tag:
            case "math":
                return self._formula(element)
            case "a":
                return self._link(element)
            case "br":
                return "#linebreak()"
            case "hr":
                return "#divider()"
            case "code" | "kbd" | "samp":
                return call("raw", string(text_of(element)))
            case "pre":
                return _listing(element)
            case "ul" | "ol":
                items = (content(self.inside(each)) for each in element.iterfind("li"))
                if "choices" in classes(element):
                    return call("choices", *items)
                start = {"start": str(int(element.get("start", 1)))} if element.tag == "ol" else {}
                return call("enum" if start else "list", *items, **start)
            case "dl":
                return self._entries(element)
            case "table":
                return self._table(element)
            case "img" | "svg":
                return call("picture", self._leaf.picture(element))
            case "footnote":
                return call("footnote", content(self.inside(element)))
        inner = self.inside(element)
        wrapper = min({"status", "untestable"} & classes(element), default="")
        wrapper = wrapper or _WRAPPERS.get(element.tag, "")
        if element.tag == "p" and _leads_in(element):
            wrapper = "leading-in"
        return call(wrapper, content(inner)) if wrapper else inner

    def _formula(self, math: Any) -> str:
        marks = "".join(call("mark", string(self._leaf.key(each))) for each in math.xpath(".//@id"))
        if math.get("display") == "block":
            drawn = formulas.typeset(math)
            is_tagged = boolean("tagged" in classes(math))
            fault = self._leaf.fault(
                math, "this formula runs past the margin\nBreak it with `aligned`."
            )
            whole = rejoined(math)
            return call(
                "displayed",
                f"gap => $ {drawn} $",
                fault,
                content(marks),
                tagged=is_tagged,
                rejoined="none" if whole is None else f"$ {formulas.typeset(whole)} $",
            )
        if len(text_of(math)) > _SURELY_FITS:
            fault = self._leaf.fault(math, "this formula is wider than a line\nMake it a display.")
            marks += call("in-one-line", f"${formulas.typeset(math)}$", fault)
        return marks + formulas.typeset_in_text(math)

    def _link(self, link: Any) -> str:
        href, text = link.get("href"), content(self.inside(link))
        if not href:
            return self.inside(link)
        is_listed = next(link.iterancestors("dl"), None) is not None
        # A reference, a citation or an address says by itself where it leads.
        is_plain = not (classes(link) or is_listed or _NAMES_A_PLACE.search(text_of(link)))
        if urlsplit(href).scheme:
            return call("link", string(href), text) + call("spelled-out", string(href)) * is_plain
        address = unquote(urljoin(f"/{self._leaf.url}", href)[1:])
        live = call("refer" if "reference" in classes(link) else "go", string(address), text)
        if is_listed and "status" in classes(link.getparent()):
            return call("page-of", string(address), otherwise=content(live))
        return live + call("whereabouts", string(address)) * is_plain

    def _statement(self, element: Any, mark: str) -> str:
        heading = element[0]
        parts = {next(iter(classes(each))): each for each in heading}
        # A reader of paper needs a result's source or an exercise's level, but no links.
        notes = [each for each in heading if "status" in classes(each) and each.find("a") is None]
        notes = [each[0] if len(each) else each for each in notes]
        notes += heading.xpath("span[a]/span[1]")
        kind = min(classes(element) - {"statement"})
        return call(
            "statement",
            string(kind),
            content(mark + self.inside(parts["label"])),
            content(self.inside(parts["title"])) if "title" in parts else "none",
            content(self.inside(notes[0])) if notes else "none",
            content(self.all(element[1:]).strip("\n")),
            is_long=boolean(_lines(element) >= _LONG_STATEMENT),
            answers=array(self._ways_to_answers(element)),
        )

    def _ways_to_answers(self, exercise: Any) -> list[str]:
        anchors = {kind: f"{kind}-{exercise.get('id')}" for kind in ("hint", "solution", "answer")}
        return [
            call("page-of", string(self._leaf.key(anchor)), what=string(kind))[1:]
            for kind, anchor in anchors.items()
            if anchor in self._leaf.answers
        ]

    def _exhibit(self, element: Any, mark: str) -> str:
        caption = element.find("figcaption")
        return call(
            "exhibit",
            content(mark + self.panels(element)),
            content("" if caption is None else self.inside(caption)),
            is_table=boolean("exhibit-table" in classes(element)),
            floats=boolean(self._leaf.may_float(element)),
            explorer=self.explorer(element),
        )

    def panels(self, figure: Any) -> str:
        """An exhibit without its caption."""
        if pictures := self.pictures(figure):
            return call("panels", array(pictures))
        return self.all(each for each in figure if each.tag != "figcaption").strip("\n")

    def pictures(self, figure: Any) -> list[str]:
        return [self._leaf.picture(each) for each in figure.iter("img", "svg")]

    def explorer(self, figure: Any) -> str:
        """Its address, if there is one."""
        leaf = self._leaf
        is_known = figure.get("data-explored") and leaf.site_url
        return string(f"{leaf.site_url}{leaf.url}#{figure.get('id')}") if is_known else "none"

    def _titled(self, element: Any) -> tuple[str, str]:
        has_title = len(element) and (
            element[0].tag == "summary" or "admonition-title" in classes(element[0])
        )
        if not has_title:
            return "", self.inside(element)
        return self.inside(element[0]), self.all(element[1:]).strip("\n")

    def _entries(self, listing: Any) -> str:
        entries: list[list[str]] = []
        for each in listing:
            if each.tag == "dt" or not entries:
                entries.append([])
            entries[-1].append(content(self.set(each)))
        return call("entries", *map(array, entries), narrow=boolean("glossary" in classes(listing)))

    def _table(self, table: Any) -> str:
        rows = [row.xpath("th|td") for row in table.iter("tr")]
        width = max(map(len, rows), default=0)
        if not width:
            return ""
        sides = [re.findall("right|center", cell.get("style", "")) for cell in rows[-1]]
        return call(
            "bounds" if "bounds" in classes(table) else "tabulated",
            array([array([*map(self._cell, row), *["[]"] * (width - len(row))]) for row in rows]),
            array([each[0] if each else "left" for each in sides]),
            array([array(self._unbreakable(rows, column)) for column in range(width)]),
            self._leaf.fault(table, "this table runs past the margin\nGive it fewer columns."),
        )

    def _cell(self, cell: Any) -> str:
        if cell.get("scope") == "row" and cell.xpath("ancestor::table[@class='bounds']"):
            # The result's number has a line to itself, above its name.
            return content(self.inside(cell).replace('])#" ', '])#linebreak()#"', 1))
        return content(self.inside(cell))

    def _unbreakable(self, rows: list[list[Any]], column: int) -> list[str]:
        """The longest word and the longest formula, which set the column's least width."""
        cells = [row[column] for row in rows if column < len(row)]
        prose = " ".join(
            text for cell in cells for text in cell.xpath(".//text()[not(ancestor::math)]")
        )
        longest = [string(max(re.split("[ \n]", prose), key=len))]
        maths = [math for cell in cells for math in cell.iter("math")]
        maths.sort(key=lambda math: len(text_of(math)))
        return longest + [f"${formulas.typeset(math)}$" for math in maths[-2:]]


def _prose(text: str) -> str:
    """No line ends in the "3-" of "3-term". A joining character would hide it from a search."""
    pieces = enumerate(re.split(r"(\b\w-\w+)", text))
    return "".join(call("box", string(each)) if n % 2 else words(each) for n, each in pieces)


def _listing(pre: Any) -> str:
    """What the page does not colour is a program's output, and stays with the program."""
    is_code = bool(pre.xpath("code/span[@class]"))
    output = pre.xpath("../following-sibling::*[1]/pre[not(code/span[@class])]")
    text, has_output = string(text_of(pre).rstrip()), boolean(is_code and bool(output))
    return call("listing", text, boolean(is_code), has_output=has_output)


def _is_block(element: Any) -> bool:
    return element.tag in _BLOCKS or element.tag == "br" or _is_display(element)


def _lines(element: Any) -> float:
    """Roughly its height. To measure it, Typst would have to set it twice."""
    text = text_of(element)
    rows = element.xpath("count(.//p | .//li | .//br | .//tr | .//mtr | .//dt)")
    displays = element.xpath("count(.//math[@display='block'])")
    code = sum(text_of(each).count("\n") for each in element.iter("pre"))
    pictures = element.xpath("count(.//img | .//svg)")
    return float(len(text) / _LINE + rows + 2 * displays + code + 20 * pictures)


def _leads_in(paragraph: Any) -> bool:
    """It must not end a page if it is a heading in all but name, or announces what follows."""
    text = text_of(paragraph).strip()
    is_bold = len(paragraph) == 1 and paragraph[0].tag == "strong" and text_of(paragraph[0]) == text
    above = paragraph.getprevious()
    # One line under a heading is too little to leave behind.
    is_first_line = len(text) < _LINE and above is not None and above.tag in {"h2", "h3"}
    return is_bold or is_first_line or text.endswith(":") or _is_display(paragraph.getnext())


def _is_display(element: Any) -> bool:
    return element is not None and {"math", "display"} <= classes(element)
