"""What a page says once about its symbols, and the part of it that one formula needs."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from pacnotes.formulas.checking import clauses
from pacnotes.formulas.evaluating.bindings import names_in, needs, tree
from pacnotes.formulas.evaluating.definitions import define, defined_by
from pacnotes.formulas.reading.errors import Unreadable
from pacnotes.formulas.reading.nodes import Node
from pacnotes.formulas.reading.tokens import Tokens

Values = Mapping[str, Any]


@dataclass(frozen=True)
class Meanings:
    """Values or ranges, and clauses that are given: equations that define, and conditions."""

    values: Values = field(default_factory=dict)
    given: Sequence[Tokens] = ()
    # More values, for each of the examples that the formulas are tried on.
    instances: Sequence[Values] = ()
    # Printed equations, each of which defines its left side if nothing else does.
    definitions: Sequence[Tokens] = ()

    def __bool__(self) -> bool:
        return bool(self.values or self.given or self.instances)

    def __or__(self, later: "Meanings") -> "Meanings":
        return Meanings(
            {**self.values, **later.values},
            [*self.given, *later.given],
            [*self.instances, *later.instances],
            [*self.definitions, *later.definitions],
        )


@dataclass
class Setting:
    """A formula that is ready to be evaluated."""

    node: Node
    conditions: list[Node]
    bound: dict[str, Any]
    # The formula's own tokens, and those of each clause that it rests on.
    sources: list[Tokens] = field(default_factory=list)
    # The printed equations that it takes as definitions, though no code gave them.
    definitions: list[Tokens] = field(default_factory=list)

    @property
    def nodes(self) -> list[Node]:
        return [*self.conditions, self.node]

    @cached_property
    def needs(self) -> set[str]:
        """Ask only once it has all its conditions."""
        return needs(self.nodes, self.bound)


@dataclass
class Question:
    """A formula, with what one call says of its symbols and what its page has said before."""

    tokens: Tokens
    own: Meanings
    standing: Meanings
    # Is shown whatever is about to be evaluated, and gives what to evaluate in its place.
    read: Callable[[Tokens], Tokens]

    def latest(self) -> Setting:
        """On the newest instance, and with none of the standing conditions."""
        return self.on(self.standing.instances[-1] if self.standing.instances else {})

    def on(self, instance: Values, *, is_narrowed: bool = False) -> Setting:
        """Only if it `is_narrowed` does it take the standing conditions."""
        given = list(filter(self._is_apart, self.standing.given))
        values = self._values(instance, given)
        bound, definers, narrowing = self._defined(values | dict(self.own.values), given)
        bound, conditions = define(map(self.read, self.own.given), bound)
        found = Setting(tree(self.read(self.tokens), names_in(bound)), conditions, bound)
        found.sources = [self.tokens, *self.own.given]
        if self.standing:
            if is_narrowed:
                self._narrow(found, narrowing)
            needed = found.needs
            used = [clause for name, clause in definers.items() if name in needed]
            found.sources += [each for each in used if each in given]
            found.definitions = [each for each in used if each not in given]
            for name in values.keys() - needed - self.own.values.keys():
                del found.bound[name]
        return found

    def _values(self, instance: Values, given: list[Tokens]) -> dict[str, Any]:
        """A definition overrules a range. The call's own overrules an instance too."""
        defined = set(map(clauses.defined_name, given))
        ranges = {name: it for name, it in self.standing.values.items() if name not in defined}
        overruled = set(map(clauses.defined_name, self.own.given)) if self.standing else set()
        return {name: it for name, it in {**ranges, **instance}.items() if name not in overruled}

    def _narrow(self, setting: Setting, conditions: list[Tokens]) -> None:
        """A condition matters if it shares a symbol with the formula, or with one that matters."""
        waiting = []
        for clause in conditions:
            # Another instance may bind its terms. Without it the test is only harder.
            with suppress(Unreadable):
                waiting.append((clause, tree(self.read(clause), names_in(setting.bound))))
        while waiting:
            needed = needs(setting.nodes, setting.bound)
            if not (near := [it for it in waiting if needs([it[1]], setting.bound) & needed]):
                break
            waiting = [each for each in waiting if each not in near]
            setting.sources += [clause for clause, _ in near]
            setting.conditions += [condition for _, condition in near]

    def _defined(
        self, bound: dict[str, Any], given: list[Tokens]
    ) -> tuple[dict[str, Any], dict[str, Tokens], list[Tokens]]:
        """The bindings with the standing definitions, the clause behind each, and the others."""
        definers: dict[str, Tokens] = {}
        conditions: list[Tokens] = []
        if not self.standing:
            return bound, definers, conditions
        taken = {clauses.defined_name(each) for each in self.own.given} - {""}
        claimed = taken | {clauses.defined_name(each) for each in given}
        names = names_in(bound)

        def add(clause: Tokens) -> bool:
            nonlocal names
            with suppress(Unreadable):
                if found := defined_by(tuple(self.read(clause)), names):
                    name, definition = found
                    if name not in bound:
                        definers[name] = clause
                    bound[name] = definition
                    names = names_in(bound)
                    return True
            return False

        for clause in filter(self._is_apart, self.standing.definitions):
            if (name := clauses.defined_name(clause)) not in claimed and name not in bound:
                add(clause)
        for clause in given:
            is_equation = clauses.is_equation(clause)
            if clauses.defined_name(clause) not in taken and not (is_equation and add(clause)):
                conditions.append(clause)
        return bound, definers, conditions

    def _is_apart(self, clause: Tokens) -> bool:
        """Nothing is assumed in order to test itself."""
        return not clauses.share_a_relation(clause, self.tokens)
