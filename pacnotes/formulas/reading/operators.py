"""Reads the signs that act on what follows them: sums, maxima, integrals and derivatives."""

from typing import TYPE_CHECKING

from pacnotes.formulas.reading import nodes
from pacnotes.formulas.reading import tokens as tex
from pacnotes.formulas.reading.cursor import BIND_TERMS
from pacnotes.formulas.reading.errors import Unreadable
from pacnotes.formulas.reading.nodes import Node
from pacnotes.formulas.reading.symbols import is_letter, lone_symbol
from pacnotes.formulas.reading.tokens import Tokens

if TYPE_CHECKING:
    from pacnotes.formulas.reading.reader import Reader

INDEXED = {r"\sum": "sum", r"\prod": "prod", r"\max": "greatest", r"\min": "least"}
INDEXED |= {r"\sup": "greatest", r"\inf": "least"}
_DIFFERENTIALS = {"d", r"\partial"}


def over_an_index(reader: "Reader", sign: str) -> Node:
    start, scripts = reader.position - 1, reader.scripts()
    sides, between = tex.split(scripts.get("_", ()), tex.RELATIONS)
    signs = [each.text for each in between]
    is_between = len(signs) == 2 and set(signs) <= {"<", r"\le"}
    variable = lone_symbol(sides[is_between])
    if not variable or ("^" in scripts) != (signs == ["="]) or len(signs) > 1 + is_between:
        reader.position = start
        raise reader.beyond(rf"Give it one index, as in {sign}_{{i=1}}^n. {BIND_TERMS}")
    index, over = variable.parts[0], None

    def limit(side: int, step: str) -> Node:
        is_strict = signs[max(side - 1, 0)] in {"<", ">"}
        node = reader.read(sides[side])
        return Node(step, (node, nodes.number(1))) if is_strict else node

    if signs == ["="]:
        over = Node("range", (reader.read(sides[1]), reader.read(scripts["^"])))
    elif signs == [r"\in"]:
        over = reader.collection(sides[1])
    elif is_between:
        over = Node("range", (limit(0, "+"), limit(2, "-")))
    elif signs in (["<"], [r"\le"]):
        over = Node("up to", (limit(1, "-"),))
    elif signs in ([">"], [r"\ge"]):
        over = Node("range", (limit(1, "+"), Node("infinity", ())))
    elif signs:
        over = Node("where", (signs[0], reader.read(sides[1])))
    # With no limits of its own, it has them from the check, under its sign and its index.
    return Node(INDEXED[sign], (index, over, reader.product()), rf"{sign}_{variable.typed}")


def integral(reader: "Reader") -> Node:
    start, limits = reader.position - 1, reader.scripts()
    rest, inner = reader.rest, 0
    for index, token in tex.outermost(rest):
        inner += token.text == r"\int"
        is_differential = token.text == "d" and is_letter(_text(rest, index + 1))
        if not is_differential or _text(rest, index - 1) in {"_", "^"}:
            continue
        if inner:
            raise Unreadable(f"an integral inside another is not read\n{BIND_TERMS}")
        if len(limits) == 2 and _text(rest, index + 2) not in {"d", "_", "^"}:
            reader.position += index + 2
            body = rest[: index - (_text(rest, index - 1) == r"\mathrm")]
            ends = Node("range", (reader.read(limits["_"]), reader.read(limits["^"])))
            integrand = reader.read(body) if body else nodes.number(1)
            variable = rest[index + 1].text.lstrip("\\")
            return Node("integral", (variable, ends, integrand), reader.since(start))
    reader.position = start
    raise reader.beyond(rf"An integral is read in the form \int_a^b f(x) \, dx. {BIND_TERMS}")


def _text(tokens: Tokens, index: int) -> str:
    return tokens[index].text if 0 <= index < len(tokens) else ""


def derivative(reader: "Reader", above: Tokens, below: Tokens) -> Node | None:
    r"""`\frac{d}{dx} …` or `\frac{\partial^2 f}{\partial x \partial y}`, if the fraction is one."""
    above, below = ([t for t in each if t.text != r"\mathrm"] for each in (above, below))
    if (sign := _text(above, 0)) not in _DIFFERENTIALS or _text(below, 0) != sign:
        return None
    order, body = (_text(above, 2), above[3:]) if _text(above, 1) == "^" else ("1", above[1:])
    variables: list[Node] = []
    for part in tex.split(below, {sign})[0][1:]:
        has_power = _text(part, len(part) - 2) == "^" and part[-1].text in {"2", "3", "4"}
        name, times = (part[:-2], int(part[-1].text)) if has_power else (part, 1)
        if not lone_symbol(name):
            return None
        variables += [reader.read(name)] * times
    if str(len(variables)) != order or _text(body, 0) in tex.OPERATORS:
        return None
    if body and reader.next() == "(" and lone_symbol(body):
        raise reader.ambiguous(
            r"it may be taken at a point, or multiplied; put the arguments inside, or write \cdot"
        )
    node = reader.read(body) if body else reader.product()
    for variable in variables:
        node = Node("derivative", (variable, node))
    return node


def gradient(reader: "Reader") -> Node:
    r"""`\nabla f(w)` is in the function's argument, and `\nabla_w …` in the symbol below it."""
    start, scripts = reader.position - 1, reader.scripts()
    order = {"": 1, "2": 2}.get(tex.spelled(scripts.get("^", ())))
    if order and lone_symbol(scripts.get("_", ())):
        variable, node = reader.read(scripts["_"]), reader.power()
        for _ in range(order):
            node = Node("derivative", (variable, node))
        return node
    call = reader.atom()
    if not order or "_" in scripts or call.operation != "call":
        term = rf"\nabla {call.typed}" if call.operation == "symbol" else reader.since(start)
        raise Unreadable(
            f"cannot tell what function {term} differentiates, or in what\n"
            'Give the function, as in f=… or given="f(w) = …", or print the variable, as in '
            rf'\nabla_w, or bind the whole term, as in {{r"{term}": …}}.'
        )
    return Node("gradient", (call, order), reader.since(start))
