"""Fills each block's place with its code and its outputs."""

import re
from html import escape
from xml.etree.ElementTree import Element, SubElement

import markdown_exec
from markdown import Markdown

from pacnotes.engine.document import printed
from pacnotes.engine.document.draft import Block, Draft
from pacnotes.engine.document.inlines import HEADINGS
from pacnotes.engine.run.record import Output

_OUTPUT = "\ufdd3"


def fill(block: Block, draft: Draft, md: Markdown) -> None:
    """markdown-exec reads the options, and lays out the code around the output."""
    assert block.element is not None
    fence, options = block.fence, {}  # type: ignore[var-annotated]
    inputs = {key: value for key, value in fence.options.items() if key != "timeout"}
    markdown_exec.validator("python", inputs | {"exec": "on"}, options, {}, md)
    place = options["source"] if _shows_code(block) else ""
    as_text = options["result"] or place == "console"
    if as_text and block.has("figure"):
        draft.refuse(block.line, 'this block shows a figure, so it cannot have result="…"')
    text = printed.clean("".join(output.text for output in block.result.outputs))
    layout = _OUTPUT
    if as_text:
        layout = text if place == "console" else markdown_exec.code_block(options["result"], text)
    if place:
        layout = markdown_exec.add_source(
            source=draft.standing_alone(fence.code),
            location=place,
            output=layout if text or place == "console" else "",
            language="python",
            tabs=options["tabs"],
            result=options["result"],
            **options["extra"],
        )
    if place or text:
        append_markdown(block.element, layout, md)
    for parent in list(block.element.iter()):
        for index, child in enumerate(parent):
            if (child.text or "").strip() == _OUTPUT:
                outputs = _outputs(block, draft, md, as_html=options["html"])
                parent[index : index + 1] = [outputs]
                break


def tidy(root: Element, draft: Draft, md: Markdown) -> None:
    """Drop each block that shows nothing, and add the code of those that ask for it folded."""
    parents = {child: parent for parent in root.iter() for child in parent}
    for block in draft.blocks_in(root):
        assert block.element is not None
        parent, parts = parents[block.element], [block.element]
        index = list(parent).index(block.element)
        if len(block.element) == 1 and block.element[0].get("class") == "output":
            block.element.text, block.element[:] = block.element[0].text, list(block.element[0])
        if not (len(block.element) or block.element.text or block.element.tail):
            parts.clear()
        # Where code is given to students, none may be hidden: the rest would not run without it.
        unless_told = "folded" if draft.page.is_notebook and not block.is_folded else ""
        if block.fence.options.get("source", unless_told) == "folded":
            parts.append(folded_code([block], draft, md))
        parent[index : index + 1] = parts


def _shows_code(block: Block) -> bool:
    return block.fence.options.get("source", "folded") != "folded"


def folded_code(blocks: list[Block], draft: Draft, md: Markdown) -> Element:
    """The blocks' code, one click away."""
    details = Element("details", {"class": "code", "data-search-exclude": ""})
    is_set_up = blocks == draft.blocks[:1] and not blocks[0].says_something
    SubElement(details, "summary").text = "Set-up code" if is_set_up else "Code"
    code = "\n\n".join(draft.standing_alone(block.fence.code) for block in blocks)
    for block in blocks:
        block.is_folded = True
    append_markdown(details, markdown_exec.code_block("python", code), md)
    return details


def _outputs(block: Block, draft: Draft, md: Markdown, *, as_html: bool) -> Element:
    in_lab = draft.page.kernel is not None
    element = Element("div", {"class": "cell-output" if in_lab else "output"})
    for output in (
        _joined(block.result.outputs, "printed", "text") if in_lab else block.result.outputs
    ):
        if output.kind == "figure":
            _append_html(element, _figure(output, draft), md)
        elif output.kind == "html" or (output.kind == "printed" and as_html):
            _append_html(element, output.text, md)
        elif output.kind == "text" or (output.kind == "printed" and in_lab):
            text = escape(printed.clean(output.text).removesuffix("\n"), quote=False)
            _append_html(element, f'<pre class="printed">{text}</pre>\n', md)
        else:
            append_markdown(
                element, draft.adopt(_markdown(output, block, draft, md), block.line), md
            )
    if any(each.tag in HEADINGS for each in element.iter()):
        draft.refuse(
            block.line, "a heading is not listed unless it is typed, and this block makes one"
        )
    return element


def _joined(outputs: list[Output], *kinds: str) -> list[Output]:
    joined: list[Output] = []
    for output in outputs:
        if joined and {joined[-1].kind, output.kind} <= set(kinds):
            joined[-1] = Output("text", joined[-1].text + output.text)
        else:
            joined.append(output)
    return joined


def _markdown(output: Output, block: Block, draft: Draft, md: Markdown) -> str:
    if output.kind == "markdown":
        return printed.clean(output.text)
    try:
        return printed.as_markdown(output.text, md.htmlStash.store)
    except ValueError as error:
        draft.refuse(block.line, str(error))
        return ""


def _figure(output: Output, draft: Draft) -> str:
    """The drawing, after the hidden host of any explorer. In a lab it brings its own caption."""
    if output.caption or draft.page.kernel is not None:
        number = len(draft.page.outline.downloads) + 1
        links = offer(f"{draft.page.path.stem}.figure-{number}", [output], draft)
        caption = f"<figcaption>{escape(output.caption)}</figcaption>"
        return f"<figure>{output.text}{caption}{links}</figure>"
    if not (explorer := output.explorer):
        return output.text
    # Without a "<", no string in the data can end the script element.
    data = explorer["data"].replace("<", r"\u003c")
    # In another project, the statements that it would link to may not exist.
    links = "".join(f'<span data-ref="{escape(name)}"></span>' for name in explorer["statements"])
    return (
        f'<div class="explorer" data-explorer="{escape(explorer["name"])}" data-search-exclude '
        f'hidden><script type="application/json">{data}</script><template>{links}</template></div>'
        f"{output.text}"
    )


def offer(stem: str, figures: list[Output], draft: Draft) -> str:
    """Links to each figure as a file of its own, for slides."""
    links = []
    for number, figure in enumerate(figures, 1):
        # No id has a dot, so these names cannot clash with another figure's.
        name = f"{stem}.{number}.svg" if len(figures) > 1 else f"{stem}.svg"
        text = f"SVG of panel {number}" if len(figures) > 1 else "Download SVG"
        draft.page.outline.downloads[name] = figure.download
        links.append(f'<span data-download="{escape(name)}">{text}</span>')
    return f'<p class="downloads" data-search-exclude>{" ".join(links)}</p>' if links else ""


def append_markdown(parent: Element, markdown: str, md: Markdown) -> None:
    lines = markdown.split("\n")
    for name in ("fenced_code_block", "html_block"):
        lines = md.preprocessors[name].run(lines)
    part = Element("div")
    md.parser.parseChunk(part, re.sub(r"(?m)^ +$", "", "\n".join(lines)))
    parent.extend(part)


def _append_html(parent: Element, html: str, md: Markdown) -> None:
    placeholder = md.htmlStash.store(html)
    if len(parent):
        parent[-1].tail = (parent[-1].tail or "") + placeholder
    else:
        parent.text = (parent.text or "") + placeholder
