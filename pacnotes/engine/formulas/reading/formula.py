"""A printed formula, as a function that a check can call."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from dataclasses import replace
from fractions import Fraction
from numbers import Real
from typing import Any, TypeAlias

from pacnotes.core.estimates import Mean, Rate
from pacnotes.engine.formulas.reading import arithmetic, ranges
from pacnotes.engine.formulas.reading import tokens as tex
from pacnotes.engine.formulas.reading.bindings import Defined, gather, name_of_tokens, tree
from pacnotes.engine.formulas.reading.errors import TooClose, Unbound, Undefined, Unreadable
from pacnotes.engine.formulas.reading.evaluation import RELATIONS, Point
from pacnotes.engine.formulas.reading.reader import Node, symbol_name
from pacnotes.engine.formulas.reading.tokens import Token, Tokens

Terms: TypeAlias = Mapping[str, Any]
Given: TypeAlias = "Formula | str | Iterable[Formula | str]"
_LARGEST = 2**200


class FalseFormula(AssertionError):
    """It fails at the token `at`."""

    def __init__(self, message: str, at: Token) -> None:
        super().__init__(message)
        self.origin, self.offset = at.origin, at.start


class Witness:
    """Is told of each use of a formula."""

    def reads(self, tokens: Tokens) -> Tokens:
        """The tokens to be used in their place."""
        return tokens

    def withdraw(self, tokens: Tokens) -> None:
        """Their last use found them false, which confirms nothing."""


class Formula:
    r"""A formula as it is printed, or a part of one.

    Symbols get their values by keyword: `m=30`, `epsilon=0.1` for `\varepsilon`, `x_i=2`,
    `y_bar=0`, `R_star=0`, `f_prime=g`. A symbol that is given a function is applied to what follows
    it in brackets, or to its subscript. Any other term is bound in a dictionary, as in
    `{r"D(T_j)": 0.25}`. A function there computes the term from the symbols that it names.

    `given` takes printed formulas, or TeX of your own. An equation whose left side has no value
    defines it, and anything else is a condition.
    """

    def __init__(self, tokens: Tokens, witness: Witness | None = None) -> None:
        self._tokens, self._witness = list(tokens), witness or Witness()

    def __repr__(self) -> str:
        return f"${tex.spelled(self._tokens)}$"

    def __bool__(self) -> bool:
        raise TypeError("a formula is not true or false until it is evaluated; use .holds(…)")

    def __getitem__(self, which: int | slice) -> "Formula":
        r"""One clause of several, or else one side of an `\iff`, or else one side of a relation.

        An interval's parts are its ends.
        """
        parts, signs = self._parts()
        chosen = range(len(parts))[which]
        first, *rest = [chosen] if isinstance(chosen, int) else chosen
        tokens = [*parts[first], *(each for n in rest for each in [signs[n - 1], *parts[n]])]
        return Formula(tokens, self._witness)

    @property
    def left(self) -> "Formula":
        """The first part."""
        return self[0]

    @property
    def right(self) -> "Formula":
        """The last part."""
        return self[-1]

    def __call__(self, *terms: Terms, given: Given = (), **symbols: Any) -> Any:
        """A relation's truth, or an expression's value. That is exact if it is rational."""
        bound, conditions = _define(given, gather(terms, symbols))
        point, node = Point(bound), self._tree(bound)
        if not all(map(point.is_true, conditions)):
            raise ValueError(f"a condition that is given for {self} is false here")
        if node.operation in RELATIONS:
            if not (is_true := point.is_true(node)):
                self._witness.withdraw(self._tokens)
            return is_true
        return arithmetic.plain(point.value(node))

    def holds(self, *terms: Terms, given: Given = (), **symbols: Any) -> bool:
        """Test each link, and raise at the first counterexample.

        A symbol may be given a list of values, or a range: `"(0, 1)"`, `"[1, inf)"`, `"1, 2, ..."`,
        or a printed interval. A range is tested at its edges, at points across it, and on both
        sides of where a condition or a side of an equivalence changes its truth.
        """
        bound, conditions = _define(given, gather(terms, symbols))
        node = self._tree(bound)
        moving = [*conditions, *(node.parts[0] if node.operation == "logic" else ())]

        def signature(values: dict[str, Any]) -> list[bool]:
            point = Point(values)
            return [_is_met(point, each) for each in moving]

        tested = False
        for values in ranges.points(bound, signature if moving else None):
            point = Point(values)
            if all(_is_met(point, condition) for condition in conditions):
                tested = True
                self._test(point, node, values)
        if not tested:
            raise ValueError(
                f"no value in these ranges meets the conditions, so {self} is untested"
            )
        return True

    def equals(self, other: "Formula", *terms: Terms, given: Given = (), **symbols: Any) -> bool:
        """Test that two expressions have one value, over ranges as for `holds`."""
        return self._joined("=", other).holds(*terms, given=given, **symbols)

    def iff(self, other: "Formula", *terms: Terms, given: Given = (), **symbols: Any) -> bool:
        """Test that two relations are true at the same points, over ranges as for `holds`."""
        return self._joined(r"\iff", other).holds(*terms, given=given, **symbols)

    def least(self, symbol: str, *terms: Terms, given: Given = (), **symbols: Any) -> int:
        """The least whole number, from 0, that makes the relation true. Larger ones must too."""
        return _first(self._test_of(symbol, terms, given, symbols), f"{self} true")

    def most(self, symbol: str, *terms: Terms, given: Given = (), **symbols: Any) -> int:
        """The greatest whole number up to which the relation is true, counting from 1."""
        is_true = self._test_of(symbol, terms, given, symbols)
        return _first(lambda n: not is_true(n + 1), f"{self} false")

    @property
    def points(self) -> tuple[Fraction, ...]:
        """The numbers that stand for a printed interval, in order, with its edges."""
        return self.interval().points

    def interval(self) -> ranges.Interval:
        if not self._ends():
            raise ValueError(f"{self} is not an interval")
        opening, closing = self._tokens[0].text, self._tokens[-1].text
        return ranges.Interval.between(opening, self.left(), self.right(), closing)

    def _ends(self) -> tuple[list[Tokens], list[Token]] | None:
        outer = "".join(token.text for _, token in tex.outermost(self._tokens))
        ends = tex.split(self._tokens[1:-1], {","})
        return ends if outer in {"()", "(]", "[)", "[]"} and len(ends[1]) == 1 else None

    def _parts(self) -> tuple[list[Tokens], list[Token]]:
        splits = (tex.split(self._tokens, signs) for signs in ({","}, tex.LOGIC, tex.RELATIONS))
        return next((each for each in splits if each[1]), self._ends() or ([self._tokens], []))

    def _tree(self, bound: Mapping[str, Any]) -> Node:
        return tree(self._read(), bound)

    def _read(self) -> Tokens:
        return self._witness.reads(self._tokens)

    def _joined(self, sign: str, other: "Formula") -> "Formula":
        if not isinstance(other, Formula):
            raise TypeError(f"a formula can be set only against another, not {other!r:.60}")
        if self._tokens == other._tokens:
            raise ValueError(f"{self} is set against itself, which cannot fail")
        joint = replace(self._tokens[0], kind="sign", text=sign, end=-1)
        return Formula([*self._tokens, joint, *other._tokens], self._witness)

    def _test_of(
        self, symbol: str, terms: Iterable[Terms], given: Given, symbols: Mapping[str, Any]
    ) -> Callable[[int], bool]:
        bound, conditions = _define(given, gather(terms, {**symbols, symbol: 0}))
        nodes = [*conditions, self._tree(bound)]
        return lambda n: all(_is_met(Point(bound | {symbol: n}), node) for node in nodes)

    def _test(self, point: Point, node: Node, values: Mapping[str, Any]) -> None:
        try:
            failure = next(point.false_links(node), None)
        except TooClose:
            return
        except Undefined as error:
            message = f"{self} fails{_at(values)}: {error}"
            raise FalseFormula(message, self._tokens[0]) from None
        if failure and node.operation == "all":
            self[failure[0]]._test(point, node.parts[0][failure[0]], values)
        elif failure:
            (step, a, b), signs = failure, self._parts()[1]
            where = f"step {step + 1} of {len(signs)}, " if len(signs) > 1 else ""
            message = (
                f"{where}{self[step : step + 2]}{',' * bool(where)} fails{_at(values)}\n"
                f"The left side is {_shown(a)}, and the right side is {_shown(b)}."
            )
            raise FalseFormula(message, signs[step])


def _define(given: Given, bound: dict[str, Any]) -> tuple[dict[str, Any], list[Node]]:
    """The bindings with what the given equations define, and the other conditions."""
    conditions = []
    for each in [given] if isinstance(given, Formula | str) else given:
        formula = each if isinstance(each, Formula) else Formula(tex.tokenise(each))
        for clause in tex.split(formula._read(), {","})[0]:
            sides, signs = tex.split(clause, tex.RELATIONS)
            if [sign.text for sign in signs] == ["="] and not _has_value(sides[0], bound):
                name, definition = _definition(sides[0], sides[1], bound)
                bound = bound | {name: definition}
            else:
                conditions.append(clause)
    return bound, [tree(clause, bound) for clause in conditions]


def _has_value(tokens: Tokens, bound: Mapping[str, Any]) -> bool:
    try:
        return all(name in bound or base in bound for name, base in _symbols(tree(tokens, bound)))
    except Unreadable:
        return False


def _symbols(part: Any) -> Iterator[tuple[str, str]]:
    if isinstance(part, Node) and part.operation == "symbol":
        yield part.parts[:2]
    elif isinstance(part, Node | tuple):
        for each in part.parts if isinstance(part, Node) else part:
            yield from _symbols(each)


def _definition(left: Tokens, right: Tokens, bound: Mapping[str, Any]) -> tuple[str, Defined]:
    """`f(p) = …` and `b_j = …` define functions if the right side uses `p` or `j`."""
    body = tree(right, bound)
    used = {name for name, _ in _symbols(body)}
    texts = [token.text for token in left]
    head, inside = left, []
    if texts[-1:] == [")"] and "(" in texts:
        head, inside = (
            left[: texts.index("(")],
            tex.split(left[texts.index("(") + 1 : -1], {","})[0],
        )
    elif texts[-2:-1] == ["_"]:
        head, inside = left[:-2], [left[-1:]]
    name, parameters = symbol_name(head), tuple(symbol_name(each) or "" for each in inside)
    if name and parameters and used >= set(parameters):
        return name, Defined(body, parameters)
    if {token.text for _, token in tex.outermost(left)} & tex.OPERATORS or left[0].kind == "number":
        raise Unbound(f"{tex.spelled(left)} has no value, and is not a term that can be defined")
    return name_of_tokens(left), Defined(body)


def _is_met(point: Point, condition: Node) -> bool:
    try:
        return point.is_true(condition)
    except (TooClose, Undefined):
        return False


def _first(is_true: Callable[[int], bool], what: str) -> int:
    low, high = -1, 0
    while not is_true(high):
        low, high = high, 2 * high + 1
        if high > _LARGEST:
            raise ValueError(f"no whole number makes {what}")
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if is_true(middle) else (middle, high)
    return high


def _at(values: Mapping[str, Any]) -> str:
    numbers = [
        f"{name} = {_shown(each)}" for name, each in values.items() if isinstance(each, Real)
    ]
    return f" at {', '.join(numbers)}" if numbers else ""


def _shown(value: Any) -> str:
    if isinstance(value, bool | Rate | Mean | Set):
        return str(value).lower()
    if isinstance(value, Fraction) and max(abs(value.numerator), value.denominator) <= 10**6:
        return str(value)
    return str(arithmetic.mp.nstr(arithmetic.mp.mpf(arithmetic.inexact(value)), 10))
