"""Takes a claim apart into what a hunt can measure: single comparisons, and the ways to fail."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, pairwise, product
from numbers import Rational
from typing import Any

from pacnotes.formulas.evaluating.bindings import Defined, needs
from pacnotes.formulas.evaluating.relations import SIGNS
from pacnotes.formulas.hunting import ranges
from pacnotes.formulas.reading.nodes import Node, number, walk
from pacnotes.formulas.reading.tokens import NEGATED

# The sign that the right side less the left has where an inequality is true.
DIRECTIONS = {"<": 1, r"\le": 1, ">": -1, r"\ge": -1}
# These take about as long at any numbers.
_CLOSED_FORMS = {
    *"+-*/^",
    *("number", "symbol", "call", "infinity", "all", "logic", "chain", "indicator"),
    *("abs", "max", "min", "floor", "ceil", "binom", "factorial"),
    *("dot", "^T", "any", "interval", "cases", "sinh", "cosh", "arctan"),
    *("ln", "exp", "sin", "cos", "tan", "tanh"),
}
_SERIES = {"sum", "prod"}
ZERO = number(0)


@dataclass(frozen=True, eq=False)
class Link:
    """One comparison or, with no sides, a relation that is only true or false."""

    node: Node
    sign: str = ""
    sides: tuple[Node, ...] = ()

    @classmethod
    def between(cls, left: Node, sign: str, right: Node) -> "Link":
        node = Node("chain", ((left, right), (sign,)))
        return cls(node, sign, (left, right)) if sign in SIGNS else cls(node)

    def denied(self) -> "Link":
        return Link.between(self.sides[0], NEGATED[self.sign], self.sides[1])


@dataclass(frozen=True)
class Goal:
    """One way for a claim to fail: its premises are true, and its target is false."""

    premises: tuple[Link, ...]
    target: Link

    @property
    def has_slack(self) -> bool:
        """Whether the target can be nearer to failing at one point than at another."""
        return self.target.sign in {*DIRECTIONS, r"\ne"}


def links(nodes: Iterable[Node]) -> tuple[Link, ...]:
    """Those that are all true just where the nodes are."""
    found: list[Link] = []
    for node in nodes:
        match node:
            case Node("all", [clauses, _]):
                found += links(clauses)
            case Node("chain", [[member, Node("interval", [low, high, brackets])], [r"\in"]]):
                lower, upper = ("<" if each in "()" else r"\le" for each in brackets)
                found += [Link.between(low, lower, member), Link.between(member, upper, high)]
            case Node("chain", [sides, signs]):
                steps = zip(signs, pairwise(sides), strict=True)
                found += [Link.between(left, sign, right) for sign, (left, right) in steps]
            case _:
                found.append(Link(node))
    return tuple(found)


def goals(claim: Node, conditions: tuple[Link, ...]) -> list[Goal]:
    match claim:
        case Node("all", [clauses, _]):
            return [goal for clause in clauses for goal in goals(clause, conditions)]
        case Node("any", [options, _]) if all(link.sides for link in links(options)):
            # It fails where one link of each option does.
            return [
                Goal((*conditions, *(link.denied() for link in others)), last)
                for *others, last in product(*(links([option]) for option in options))
            ]
        case Node("logic", [sides, signs]) if {*signs} <= {r"\iff", r"\implies"}:
            steps = []
            for sign, (left, right) in zip(
                signs, pairwise(links([side]) for side in sides), strict=True
            ):
                steps += [(left, right), (right, left)] if sign == r"\iff" else [(left, right)]
            return [Goal(conditions + known, each) for known, drawn in steps for each in drawn]
    return [Goal(conditions, link) for link in links([claim])]


def landmarks(ways: Sequence[Goal], bound: Mapping[str, Any]) -> list[Link]:
    """Equations that hold where a formula may have a pole, a corner, a jump or a narrow dip."""
    every = dict.fromkeys(link for goal in ways for link in (goal.target, *goal.premises))
    nodes = [link.node for link in every]
    # A relation with no slack of its own can change only where one inside it does.
    pairs = _compared(*(link.node for link in every if not link.sides))
    for node in walk(*_with_definitions(nodes, bound, functions=False), only=_CLOSED_FORMS):
        match node:
            case Node("/", [_, inner]) | Node("^", [inner, _]) | Node("abs" | "ln", [inner]):
                pairs += [(factor, ZERO) for factor in _factors(inner)]
            case Node("max" | "min", options):
                pairs += combinations(options, 2)
            case Node("floor" | "ceil", [inner]):
                # This changes its sign at each jump, and halfway between two.
                halfway = Fraction(1 if node.operation == "floor" else -1, 2)
                pairs.append((Node("-", (inner, node)), Node("number", (halfway,))))
            case Node("indicator", [event]):
                pairs += _compared(event)
    distinct = [pair for n, pair in enumerate(pairs) if pair not in pairs[:n]]
    # The check's own functions are called only where its conditions are met.
    return [Link.between(a, "=", b) for a, b in distinct if is_exact([a, b], bound)]


def _compared(*nodes: Node) -> list[tuple[Node, Node]]:
    chains = [node for node in walk(*nodes) if node.operation == "chain"]
    return [(link.sides[0], link.sides[1]) for link in links(chains) if link.sides]


def _factors(node: Node) -> list[Node]:
    """The parts that make it zero, except for those that are landmarks already."""
    match node:
        case Node("*" | "dot", parts):
            return [factor for part in parts for factor in _factors(part)]
        case Node("/", [top, _]):
            return _factors(top)
    return [] if node.operation in {"number", "^", "abs", "exp"} else [node]


def is_exact(nodes: Sequence[Node], bound: Mapping[str, Any]) -> bool:
    """Whether they are printed arithmetic alone, with no function, law or rounded number."""
    return all(_is_exact(bound[name]) for name in needs(nodes, bound))


def _is_exact(value: Any) -> bool:
    if isinstance(value, Defined):
        return True
    if isinstance(value, float):
        return float(f"{value:.9g}") == value
    if ranges.is_list(value):
        return isinstance(value, range) or all(map(_is_exact, value))
    return isinstance(value, Rational) or ranges.is_interval(value)


def costly(nodes: Sequence[Node], bound: Mapping[str, Any]) -> set[str]:
    """The symbols whose size decides how long the nodes take, such as the limit of a sum."""
    slow: list[Node] = []
    for node in walk(*_with_definitions(nodes, bound, functions=True)):
        if node.operation in _SERIES:
            slow += [node.parts[1]] if node.parts[1] else []
        elif node.operation not in _CLOSED_FORMS:
            slow.append(node)
    if not slow:
        return set()
    needed = needs(nodes, bound)
    # What is passed to a defined function may end up anywhere in it.
    has_function = any(getattr(bound[name], "parameters", ()) for name in needed)
    return needed if has_function else needs(slow, bound)


def _with_definitions(
    nodes: Sequence[Node], bound: Mapping[str, Any], *, functions: bool
) -> tuple[Node, ...]:
    values = [bound[name] for name in sorted(needs(nodes, bound))]
    definitions = [each for each in values if isinstance(each, Defined)]
    return (*nodes, *(each.body for each in definitions if functions or not each.parameters))
