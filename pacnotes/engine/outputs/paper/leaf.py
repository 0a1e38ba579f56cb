"""One page of the site, with what only a screen can show taken out."""

import json
import re
from collections.abc import Callable
from copy import deepcopy
from functools import partial
from html import unescape
from itertools import takewhile
from string import ascii_lowercase
from typing import Any
from urllib.parse import unquote, urljoin

from lxml import html as parsing
from lxml.etree import Comment, tostring

from pacnotes.engine.outputs.paper.syntax import string
from pacnotes.engine.problems import Problem, Source

# They are most of a page, and each has a file that is better for paper.
_PLOT = re.compile(r'<svg\b[^>]*? class="plot".*?</svg>', re.DOTALL)
_OFF_PAPER = {"on-screen", "downloads", "headerlink", "explorer", "run", "code", "paper"}
_OFF_PAPER |= {"footnote-backref", "linenos", "answer-key"}
_UNSHOWN = {"script", "style", "template", "input", "button", "iframe", "video", "audio"}


class Leaf:
    """`read` gives the content of a file of the site, by its address, if there is one."""

    def __init__(
        self,
        source: Source,
        url: str,
        html: str,
        outline: Any,
        read: Callable[[str], bytes | None],
        site_url: str,
    ) -> None:
        self.source, self.url, self.outline, self._read = source, url, outline, read
        self.site_url = site_url
        self.problems: list[Problem] = []
        self.root = parsing.fragment_fromstring(_PLOT.sub("<img>", html), create_parent="div")
        self._name_drawings()
        self._rearrange_for_paper()
        self._drop_what_is_for_screens()
        self.heading = self.root.find("h1")
        self.number = ""
        if self.heading is not None:
            self.root.remove(self.heading)
            if numbered := re.match(r"(\d+|[A-Z])\. (.*)", self.heading.text or "", re.DOTALL):
                self.number, self.heading.text = numbered.groups()
        # They go to the back of a book, or into a key.
        self.answers = {
            each.get("id"): each
            for each in self.root.xpath(".//*[@id][@class]")
            if {"hint", "solution", "withheld"} & classes(each)
        }
        for answer in self.answers.values():
            answer.drop_tree()
        self.answers |= {f"answer-{each.get('id')}": _replies(each) for each in self.questions}

    def key(self, anchor: str) -> str:
        return f"{unquote(self.url)}#{anchor}"

    def find(self, anchor: str) -> Any:
        trees = [self.root, *self.answers.values()]
        return next((each for tree in trees for each in tree.xpath(".//*[@id=$a]", a=anchor)), None)

    @property
    def exercises(self) -> list[Any]:
        return self._with_class("div", "exercise")

    @property
    def questions(self) -> list[Any]:
        return list(self.root.xpath(".//div[@class='statement question']"))

    def may_float(self, exhibit: Any) -> bool:
        """A lecture's opening picture stays with its question, unless much else comes between."""
        is_later = exhibit.xpath("preceding-sibling::h2 or count(preceding-sibling::*) > 4")
        return exhibit.getparent() is self.root and bool(is_later)

    def opens_exercises(self, heading: Any) -> bool:
        """No figure of the lecture may float past such a heading."""
        under = takewhile(partial(_is_under, heading), heading.itersiblings("*"))
        return heading.getparent() is self.root and any("exercise" in classes(e) for e in under)

    def picture(self, element: Any) -> str:
        """The Typst code for a drawing or an image."""
        alt = string(element.get("alt") or element.get("aria-label") or "")
        if element.tag == "svg":
            data: bytes | None = _as_file(element)
        elif (name := unquote(element.get("src", ""))) in self.outline.downloads:
            data = self.outline.downloads[name].encode()
        else:
            data = self._read(urljoin(f"/{unquote(self.url)}", name)[1:])
        if data is None:
            message = f"the image {name:.60} cannot go on paper\nKeep it as a file of the site."
            self.problems += self.source.problems(name.rpartition("/")[2], message)
            return "[]"
        if data.lstrip().startswith(b"<"):
            return f"image(bytes({string(data.decode())}), alt: {alt})"
        return f"image(bytes(({','.join(map(str, data))})), alt: {alt})"

    def fault(self, element: Any, message: str) -> str:
        """As a Typst string, what to report if the element turns out not to fit."""
        return string(json.dumps([self.source.name, self.line_of(element), message]))

    def line_of(self, element: Any) -> int:
        if line := self.outline.workings.lines.get(text_of(element)):
            return int(line)
        around = {each.get("id") for each in [element, *element.iterancestors()]}
        targets = [each.line for each in self.outline.targets if each.anchor in around]
        first_words = next((each for each in element.itertext() if each.strip()), "")
        return (targets or self.source.lines(first_words) or [1])[0]

    def _with_class(self, tag: str, name: str) -> list[Any]:
        return [each for each in self.root.iter(tag) if name in classes(each)]

    def _name_drawings(self) -> None:
        for figure in self.root.iter("figure"):
            links = figure.xpath("p[@class='downloads']/a/@href")
            for image, name in zip(figure.xpath(".//img[not(@src)]"), links, strict=False):
                image.set("src", name)
                title = re.search(
                    "<title>(.*?)</title>", self.outline.downloads[unquote(name)], re.S
                )
                image.set("alt", unescape(title[1]) if title else "")
            if figure.xpath(".//*[@data-explorer]"):
                figure.set("data-explored", "true")

    def _rearrange_for_paper(self) -> None:
        for link in self._with_class("a", "footnote-ref"):
            mark, note = link.getparent(), self.root.get_element_by_id(link.get("href")[1:])
            mark.tag, mark[:] = "footnote", deepcopy(note)[:]
            mark.attrib.clear()
        # Code with numbered lines is laid out as a table.
        for listing in self._with_class("table", "highlighttable"):
            for part in listing.iter("table", "tr", "th", "td"):
                part.tag = "div"
                part.classes.discard("code")
        for labels in self._with_class("div", "tabbed-labels"):
            for label, tab in zip(list(labels), labels.getnext(), strict=False):
                label.tag = "summary"
                tab.insert(0, label)

    def _drop_what_is_for_screens(self) -> None:
        marked = self.root.xpath(".//*[@class][not(ancestor::math or ancestor::pre)]")
        unwanted = [each for each in marked if classes(each) & {*_OFF_PAPER, "footnote"}]
        for heading in [each for each in unwanted if re.fullmatch(r"h\d", each.tag)]:
            unwanted += takewhile(partial(_is_under, heading), heading.itersiblings("*"))
        for element in [*unwanted, *self.root.iter(*_UNSHOWN, Comment)]:
            if element.getparent() is not None:
                element.drop_tree()


def _replies(question: Any) -> Any:
    """Moves them out of the question into the form of a solution, the right one first."""
    answer = parsing.Element("details", id=f"answer-{question.get('id')}")
    answer.append(parsing.Element("summary"))
    folds = list(
        zip(ascii_lowercase, question.xpath("ol[@class='choices']/li/details"), strict=False)
    )
    for letter, fold in sorted(folds, key=lambda each: "right" not in classes(each[1])):
        lead = fold.find("p/strong")
        lead.text = f"({letter}) is right." if "right" in classes(fold) else f"Not\xa0({letter})."
        answer.extend(fold[1:])
        fold.tag, fold[0].tag = "span", "span"
    return answer


def _is_under(heading: Any, element: Any) -> bool:
    return not (re.fullmatch(r"h\d", element.tag) and element.tag <= heading.tag)


def _as_file(svg: Any) -> bytes:
    """HTML's parser has put its names in lower case, and needs no namespace."""
    text: str = tostring(svg, encoding="unicode", with_tail=False).replace(" viewbox=", " viewBox=")
    namespace = ' xmlns="http://www.w3.org/2000/svg"' * (svg.get("xmlns") is None)
    return text.replace("<svg", f"<svg{namespace}", 1).encode()


def classes(element: Any) -> set[str]:
    return set((element.get("class") or "").split())


def text_of(element: Any) -> str:
    return str(element.text_content())
