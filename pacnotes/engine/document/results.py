"""Gives each block its outputs, and lays out its code around them or in a fold."""

import re
from dataclasses import replace
from html import escape
from typing import Any

import markdown_exec

from pacnotes.engine.document import fstrings, printed
from pacnotes.engine.document.draft import Draft
from pacnotes.engine.document.modules import code_of
from pacnotes.engine.document.nodes import (
    HEADINGS,
    Block,
    Code,
    Drawing,
    Element,
    Exhibit,
    FoldedCode,
    Node,
    Nodes,
    Reference,
    Statement,
    Text,
    find,
    tag_of,
    text_of,
    visible,
    walk,
)
from pacnotes.engine.run.record import Output

_OUTPUT = "\ufdd3"
_FOR_THE_PAGE = re.compile(r"(?mi)^# *for the page:")
_WHAT = "this block's output"


def take_code(block: Block, draft: Draft) -> None:
    page, fence = draft.page, block.fence
    code = code_of(block, draft.document) if page.is_notebook else fence.code
    block.code = draft.usable(code, block.line)
    if not page.is_lab and (own := _FOR_THE_PAGE.search(block.code)):
        block.code, block.machinery = block.code[: own.start()].rstrip(), block.code[own.start() :]
    for line, message in fstrings.unsafe_bounds(fence.code) if page.is_rigorous else ():
        draft.document.refuse(draft.origins[fence.start + line], message)


def fill(block: Block, draft: Draft) -> None:
    page, draft.line = draft.page, block.line
    outputs = [replace(it, text=draft.usable(it.text, block.line)) for it in block.result.outputs]
    text, options = printed.clean("".join(output.text for output in outputs)), _options(block)

    if options["result"] or options["source"] == "console":
        if any(output.kind == "figure" for output in outputs):
            message = 'this block shows a figure, so it cannot have result="…"'
            draft.document.refuse(block.line, message)
        block.outputs = [_literal(text)] if text else []
    else:
        block.outputs = _nodes(outputs, draft, as_html=options["html"])

    layout = _layout(block.code, text, options)
    if layout == _OUTPUT and not page.is_lab:
        block.children = list(block.outputs)
    elif layout:
        block.children = draft.highlight(layout)
        kind = "cell-output" if page.is_lab else "output"
        _put(Element.of("div", block.outputs, {"class": kind}), block)


def _options(block: Block) -> dict[str, Any]:
    """As markdown-exec reads them."""
    options: dict[str, Any] = {}
    inputs = {key: value for key, value in block.fence.options.items() if key != "timeout"}
    markdown_exec.validator("python", inputs | {"exec": "on"}, options, {}, None)  # type: ignore[arg-type]
    return options


def _layout(code: str, text: str, options: dict[str, Any]) -> str:
    """The Markdown in which markdown-exec lays out the code around the output."""
    if not text or options["source"] == "console":
        output = text
    else:
        output = markdown_exec.code_block(options["result"], text) if options["result"] else _OUTPUT
    if options["source"] in {"", "folded"}:
        return output
    return markdown_exec.add_source(
        source=code,
        location=options["source"],
        output=output,
        language="python",
        tabs=options["tabs"],
        result=options["result"],
        **options["extra"],
    )


def _put(outputs: Element, block: Block) -> None:
    for parent in walk([block]):
        for index, child in enumerate(parent.children):
            if tag_of(child) == "p" and text_of([child]).strip() == _OUTPUT:
                parent.children[index] = outputs


def _nodes(outputs: list[Output], draft: Draft, *, as_html: bool) -> Nodes:
    nodes: Nodes = []
    for output in _as_a_cell_has_them(outputs) if draft.page.is_lab else outputs:
        if output.kind == "figure":
            nodes.append(_figure(output, draft))
        elif output.kind == "html" or (output.kind == "printed" and as_html):
            nodes += _html(output.text, draft)
        elif output.kind == "text":
            nodes.append(_literal(printed.clean(output.text)))
        else:
            nodes += _markdown(output, draft)
    for node in walk(nodes):
        node.line = draft.line
    return nodes


def _as_a_cell_has_them(outputs: list[Output]) -> list[Output]:
    """What is printed is plain text, and runs on into the next text."""
    joined: list[Output] = []
    for output in outputs:
        if output.kind not in {"printed", "text"}:
            joined.append(output)
        elif joined and joined[-1].kind == "text":
            joined[-1] = Output("text", joined[-1].text + output.text)
        else:
            joined.append(Output("text", output.text))
    return joined


def _literal(text: str) -> Code:
    shown = escape(text.removesuffix("\n"), quote=False)
    return Code(f'<pre class="printed">{shown}</pre>')


def _markdown(output: Output, draft: Draft) -> Nodes:
    text = printed.clean(output.text)
    if output.kind == "printed":
        try:
            text = printed.as_markdown(output.text, draft.keep)
        except ValueError as error:
            draft.document.refuse(draft.line, str(error))
            return []
    known = len(draft.builder.notes)
    nodes = visible(draft.convert(draft.scan(text, _WHAT)))
    notes = list(draft.builder.notes.values())[known:]
    for note in notes:
        note.line = draft.line
    for node in walk([*nodes, *notes]):
        if tag_of(node) in HEADINGS:
            message = "a heading is not listed unless it is typed, and this block makes one"
            draft.document.refuse(draft.line, message)
        elif isinstance(node, Statement):
            draft.document.refuse(draft.line, "a statement must be typed, and this block makes one")
    return nodes


def _html(html: str, draft: Draft) -> Nodes:
    """As in printed text, an unmistakable formula, value or reference acts."""

    def read(node: Node) -> Nodes:
        if not (isinstance(node, Text) and printed.SPAN.search(node.text)):
            return [node]
        parts = printed.SPAN.split(node.text)
        parts[::2] = [Text.of(each).html for each in parts[::2]]
        parts[1::2] = [draft.scan(each, _WHAT) for each in parts[1::2]]
        return draft.builder.build("".join(parts))

    def read_all(nodes: Nodes) -> Nodes:
        for node in nodes:
            if tag_of(node) not in {"code", "kbd", "samp"}:
                node.children = read_all(node.children)
        return [part for node in nodes for part in read(node)]

    return read_all(draft.builder.build(html))


def _figure(output: Output, draft: Draft) -> Node:
    """In a lab it brings its own caption."""
    drawing = Drawing(output.text, output.download)
    if output.caption or draft.page.is_lab:
        caption: Nodes = [Text(escape(output.caption))]
        return Exhibit("figure", "", children=[drawing], caption=caption, end=draft.line)
    if explorer := output.explorer:
        # In another project, the statements that it would link to may not exist.
        names = explorer["statements"]
        drawing.explorer = explorer
        drawing.children = [Reference(name, is_optional=True) for name in names]
    return drawing


def fold_code(parent: Node, draft: Draft, gathered: list[Block] | None = None) -> None:
    """Put the code that is not on show one click away, at the foot of some kinds of statement."""
    if isinstance(parent, Statement):
        gathered = [] if parent.kind in {"figure", "table", "check", "solution"} else None
    children: Nodes = []
    for child in parent.children:
        children.append(child)
        if not isinstance(child, Block):
            fold_code(child, draft, gathered)
            continue
        source = child.fence.options.get("source")
        if not child.code:
            continue
        if source is None and gathered is not None:
            gathered.append(child)
        # Where code is given to students, none may be hidden: the rest would not run without it.
        elif source == "folded" or (source is None and draft.page.is_notebook):
            children.append(_folded([child], draft))
    if gathered and isinstance(parent, Statement):
        children.append(_folded(gathered, draft))
    parent.children = children


def _folded(blocks: list[Block], draft: Draft) -> FoldedCode:
    code = markdown_exec.code_block("python", "\n\n".join(block.code for block in blocks))
    is_first = blocks == draft.blocks[:1]
    return FoldedCode("Code", is_first, children=draft.highlight(code))


def name_set_up(draft: Draft) -> None:
    for fold in draft.document.all(FoldedCode):
        if fold.is_first_block and not draft.blocks[0].says_something:
            fold.summary = "Set-up code"


def name_drawings(exhibits: list[Exhibit], stem: str) -> None:
    """No id has a dot, so these names cannot clash."""
    unlabelled = [each for each in exhibits if not each.id]
    for exhibit in exhibits:
        name = exhibit.id.replace(":", "--") or f"{stem}.figure-{unlabelled.index(exhibit) + 1}"
        drawings = find(exhibit.children, Drawing)
        for number, drawing in enumerate(drawings, 1):
            drawing.name = f"{name}.{number}.svg" if len(drawings) > 1 else f"{name}.svg"
