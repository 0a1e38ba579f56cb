r"""Evaluates a printed `\Pr[…]` or `\mathbb{E}[…]` over the law of the random symbol in it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from pacnotes.core.trials import Trials
from pacnotes.formulas.evaluating import arithmetic, laws, linear
from pacnotes.formulas.evaluating.bindings import Derived, is_function, needs
from pacnotes.formulas.evaluating.numbers.balls import ZERO
from pacnotes.formulas.evaluating.relations import SIGNS
from pacnotes.formulas.reading.errors import TRIED, Unbound, Unreadable
from pacnotes.formulas.reading.nodes import Node, walk

if TYPE_CHECKING:
    from pacnotes.formulas.evaluating.scope import Scope


class Random(Unbound):
    """A symbol with a law was met. The nearest chance or mean around it takes it from there."""

    def __init__(self, name: str, law: Any) -> None:
        super().__init__(
            rf"{name} is random, so it has a value only inside \Pr[…] or \mathbb{{E}}[…]"
        )
        self.name, self.law = name, law


def refuse_lists_for_laws(node: Node, bound: Mapping[str, Any]) -> None:
    """Each value of a list is tried alone, and then the mean of `X^2` is the mean's square."""
    for part in (each for each in walk(node) if each.operation in {"chance", "mean"}):
        values = {name: bound[name] for name in sorted(needs([part], bound))}
        if any(
            is_function(it) or isinstance(it, Derived) or laws.is_law(it) for it in values.values()
        ):
            continue
        for name, value in values.items():
            is_variable = len(name) == 1 and name.isupper()
            is_list = isinstance(value, list | tuple | range)
            if is_variable and is_list and not any(map(laws.is_law, value[:1])):
                raise Unbound(
                    f"nothing in {part.typed} is random, since a list gives values to try one by "
                    f"one\nGive {name} a law, such as a dictionary of chances."
                )


def average(scope: "Scope", node: Node) -> Any:
    # In the mean of `X - \mathbb{E}[X]`, the inner one is over the whole law again.
    scope = scope.within(scope.laws) if scope.laws else scope
    (inside,) = node.parts
    is_chance = node.operation == "chance"
    outcome = Node("indicator", (inside,)) if is_chance else inside
    try:
        return scope.operand(outcome)
    except Random as random:
        name, law = random.name, random.law
    except TRIED:
        raise
    except Unreadable as error:
        advice = f"{_binding(node)}, or give its variable a law."
        raise Unbound(
            f"{node.typed} has no value: {str(error).splitlines()[0]}\n{advice}"
        ) from None

    def is_variable(part: Node) -> bool:
        return part.operation == "symbol" and part.parts[0] == name

    def at(value: Any) -> Any:
        # Two random symbols are not taken to be independent.
        inner = scope.within({name: value})
        inner.laws = {**scope.laws, name: law}
        try:
            return inner.operand(outcome)
        except Random as other:
            raise Unbound(
                f"{other.name} is random as well as {name}, and their laws do not say "
                f"how they go together\n{_binding(node)}."
            ) from None

    if not isinstance(law, Mapping):
        if is_variable(inside):
            return arithmetic.computed(laws.mean(law))
        sides, signs = inside.parts if inside.operation == "chain" else ([], [])
        if len(sides) == 2 and is_variable(sides[0]) and signs[0] in SIGNS:
            return arithmetic.computed(laws.chance(law, SIGNS[signs[0]], scope.number(sides[1])))
        if isinstance(law, Trials):
            return laws.measured([arithmetic.as_float(at(each)) for each in law.errors], is_chance)
    total, taken = ZERO, arithmetic.taken if isinstance(law, Mapping) else arithmetic.computed
    for value, weight in laws.listed(law):
        total = linear.apply("+", total, linear.apply("*", taken(weight), at(value)))
    return total


def _binding(node: Node) -> str:
    return f'Bind the whole term, as in {{r"{node.typed}": …}}'
