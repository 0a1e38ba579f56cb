"""Tests a formula over its ranges and its instances, and says where it fails."""

from collections.abc import Callable, Collection, Mapping, Sequence
from inspect import signature
from typing import Any

from pacnotes.core.estimates import Mean, Rate
from pacnotes.formulas.checking import clauses, combining
from pacnotes.formulas.checking.meanings import Question, Setting
from pacnotes.formulas.evaluating import arithmetic, averages
from pacnotes.formulas.evaluating.bindings import Defined, Derived, unreserved
from pacnotes.formulas.evaluating.evaluation import Point
from pacnotes.formulas.hunting import search
from pacnotes.formulas.reading import tokens as tex
from pacnotes.formulas.reading.errors import TRIED, Unbound, Undecided, Undefined, Unreadable
from pacnotes.formulas.reading.nodes import Node
from pacnotes.formulas.reading.tokens import Token, Tokens


class FalseFormula(AssertionError):
    """It fails at the token `at`."""

    def __init__(self, message: str, at: Token) -> None:
        super().__init__(message)
        self.origin, self.offset = at.origin, at.start


def quoted(tokens: Tokens) -> str:
    return f"${tex.spelled(tokens)}$"


def everywhere(question: Question, *, is_narrowed: bool = False) -> list[Setting]:
    """Test it over the ranges, and on each instance that bears on it and lacks no value."""
    tested, lack = [], None
    for instance in [{}, *question.standing.instances]:
        setting = None
        try:
            setting = question.on(instance, is_narrowed=is_narrowed)
            own = instance.keys() - question.own.values.keys()
            if (not instance or own & setting.needs) and _test(question.tokens, setting):
                tested.append(setting)
        except Unreadable as error:
            # A term may be beyond the reader until another instance binds it.
            is_lack = isinstance(error, Unbound) or not (instance and setting)
            if isinstance(error, TRIED) or not is_lack:
                raise
            lack = error
    if not tested:
        what = quoted(question.tokens)
        raise lack or ValueError(f"no value meets the conditions, so {what} is untested")
    return tested


def is_vacuous(settings: Sequence[Setting]) -> bool:
    """Whether it is an implication or an equivalence, and its first side was never true."""
    return all(
        each.node.operation == "logic"
        and each.needs
        and not search.is_ever_true(each.node.parts[0][0], each.node, each.conditions, each.bound)
        for each in settings
    )


def least(
    question: Question, symbol: str, size: Callable[..., int], keywords: Collection[str]
) -> Setting:
    """Test that it turns true at `size`, which gets the keywords and what it names of `let`."""
    setting, tested = question.latest(), False
    standing = {
        name
        for name, value in setting.bound.items()
        if not (name in question.own.values or isinstance(value, Defined | Derived))
    }
    parameters = signature(size).parameters
    takes_any = any(each.kind is each.VAR_KEYWORD for each in parameters.values())
    named = standing if takes_any else {it for it in parameters if unreserved(it) in standing}

    def size_at(values: Mapping[str, Any]) -> int:
        return size(**{it: arithmetic.plain(values[unreserved(it)]) for it in {*keywords, *named}})

    for values, start, n in search.against_least(symbol, size_at, setting.nodes, setting.bound):
        tested = True
        if n is not None:
            raise FalseFormula(
                f"{quoted(question.tokens)} is {'false' if n >= start else 'true'}"
                f"{_at(values | {symbol: n})}\nThe least {symbol} should be {start:,}.",
                combining.located(question.tokens),
            )
    if not tested:
        raise ValueError(f"these ranges are empty, so {quoted(question.tokens)} is untested")
    return setting


def _test(tokens: Tokens, setting: Setting) -> bool:
    """Says whether any point met the conditions."""
    averages.refuse_lists_for_laws(setting.node, setting.bound)
    tested = False
    for values in search.suspects(setting.node, setting.conditions, setting.bound):
        tested = True
        decide(tokens, setting.node, values)
    return tested


def decide(tokens: Tokens, node: Node, values: Mapping[str, Any]) -> None:
    """Raises `FalseFormula` unless it is true at these values."""
    try:
        failure = Point(values).failure(node)
    except (Undecided, Undefined) as error:
        fate = "is undecided" if isinstance(error, Undecided) else "fails"
        message = f"{quoted(tokens)} {fate}{_at(values)}: {error}"
        raise FalseFormula(message, combining.located(tokens)) from None
    if not failure:
        return
    step, left, right = failure
    if node.operation == "all":
        decide(tex.clauses(tokens)[step], node.parts[0][step], values)
    if node.operation not in {"chain", "logic"}:
        raise FalseFormula(f"{quoted(tokens)} fails{_at(values)}", combining.located(tokens))
    links = list(clauses.links(tokens))
    sign, link = links[step]
    what = f"step {step + 1} of {len(links)}, {quoted(link)}," if links[1:] else quoted(link)
    sides = f"The left side is {_shown(left)}, and the right side is {_shown(right)}."
    raise FalseFormula(f"{what} fails{_at(values)}\n{sides}", sign)


def _at(values: Mapping[str, Any]) -> str:
    numbers = str(Point(values))
    return numbers and f" at {numbers}"


def _shown(value: Any) -> str:
    if isinstance(value, int | Rate | Mean):
        return str(value).lower()
    return arithmetic.shown(arithmetic.roughly(value))
