"""Measures a claim at the points that a hunt visits, and stops at one that may refute it."""

import math
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from pacnotes.core.estimates import Mean, Rate
from pacnotes.formulas.evaluating.bindings import needs
from pacnotes.formulas.evaluating.evaluation import Point
from pacnotes.formulas.evaluating.numbers.precision import attempt
from pacnotes.formulas.hunting import links
from pacnotes.formulas.hunting.links import DIRECTIONS, Link
from pacnotes.formulas.hunting.ranges import Interval, Position
from pacnotes.formulas.reading.errors import Undecided, Undefined
from pacnotes.formulas.reading.nodes import Node

Values = dict[str, Any]
NO_ANSWER = (Undecided, Undefined)
# The ways in which the evaluator, or a check's function, says that numbers are too much for it.
REFUSALS = (ValueError, ArithmeticError, LookupError)
# Sides that differ by this share are in the order that their floats show.
_PLAINLY = 1e-8
_ROUNDING = 1e-13


class Gap(NamedTuple):
    """How far apart a link's sides are. It is positive where an inequality is true."""

    size: float = math.nan
    # Its share of the sides themselves.
    share: float = math.nan
    has_sure_sign: bool = False


class Suspect(Exception):
    """The claim is false at these values, or it has no answer where it should have one."""

    def __init__(self, values: Values) -> None:
        self.values = values


class Exhausted(Exception):
    """The hunt has spent its allowance."""


class Terrain:
    """A claim under its conditions, over some ranges and each choice from some lists."""

    def __init__(
        self,
        claim: Node,
        conditions: Sequence[Node],
        bound: Values,
        intervals: Mapping[str, Interval],
        choices: Sequence[Values] = ({},),
    ) -> None:
        self.claim, self.bound, self.intervals, self.choices = claim, bound, intervals, choices
        self.conditions = links.links(conditions)
        self.goals = links.goals(claim, self.conditions)
        self.premises = {link for goal in self.goals for link in goal.premises}
        self.landmarks = links.landmarks(self.goals, bound)
        self.is_exact = links.is_exact([claim, *conditions], bound)
        # How many sides have been evaluated, and how many may be.
        self.spent, self.allowance = 0, math.inf
        # The first values that met the conditions.
        self.example: Values | None = None
        self._sites: dict[object, Site] = {}
        self._sides: dict[object, Any] = {}
        self._needs: dict[object, set[str]] = {}

    def site(self, choice: int, position: Position) -> "Site":
        key = choice, *map(Fraction.as_integer_ratio, position.values())
        if (site := self._sites.get(key)) is None:
            # The hunt goes on for as long as no point has met the conditions.
            if self.spent > self.allowance and self.example:
                raise Exhausted
            site = self._sites[key] = Site(self, choice, position)
        return site

    def needs(self, node: Node) -> set[str]:
        if node.identity not in self._needs:
            self._needs[node.identity] = needs([node], self.bound)
        return self._needs[node.identity]

    def side(self, node: Node, site: "Site") -> Any:
        """Its value, or None. It is found once for all the sites that agree on its symbols."""
        needed = self.needs(node)
        key = (
            node.identity,
            None if needed.isdisjoint(self.choices[0]) else site.choice,
            *(value.as_integer_ratio() for name, value in site.position.items() if name in needed),
        )
        if key not in self._sides:
            self.spent += 1
            try:
                self._sides[key] = site.point.value(node)
            except REFUSALS:
                # Whoever needs the link's truth will meet the error again.
                self._sides[key] = None
        return self._sides[key]


class Site:
    """A point of the terrain. Nothing is evaluated there until it is asked for."""

    def __init__(self, terrain: Terrain, choice: int, position: Position) -> None:
        self._terrain, self.choice, self.position = terrain, choice, position
        self.values = terrain.bound | terrain.choices[choice] | position
        self._gaps: dict[Link, Gap] = {}
        self._truths: dict[Link, bool | None] = {}
        self._is_examined = False

    @cached_property
    def point(self) -> Point:
        return Point(self.values)

    @cached_property
    def is_ordinary(self) -> bool:
        intervals = self._terrain.intervals
        return all(intervals[name].is_ordinary(value) for name, value in self.position.items())

    def moved(self, changes: Position) -> "Site":
        return self._terrain.site(self.choice, self.position | changes)

    def gap(self, link: Link) -> Gap:
        if link not in self._gaps:
            sides = [self._terrain.side(side, self) for side in link.sides]
            if DIRECTIONS.get(link.sign) == -1:
                sides.reverse()
            self._gaps[link] = _gap(*sides) if sides else Gap()
        return self._gaps[link]

    def truth(self, link: Link) -> bool | None:
        """None if it has no answer here."""
        if link not in self._truths:
            # The sides of a claimed equation are mostly too close for floats to be of use.
            is_identity = link.sign == "=" and link not in self._terrain.premises
            gap = Gap() if is_identity else self.gap(link)
            if not gap.has_sure_sign:
                self._truths[link] = self._decide(link.node)
            elif link.sign in DIRECTIONS and gap.share:
                self._truths[link] = gap.share > 0
            elif gap.share:
                self._truths[link] = link.sign == r"\ne"
            else:
                self._truths[link] = link.sign in {"=", r"\le", r"\ge"}
        return self._truths[link]

    def meets(self, premises: Iterable[Link]) -> bool:
        return all(map(self.truth, premises))

    def examine(self) -> "Site":
        """Raises `Suspect` unless the claim is safe here."""
        if not self._is_examined:
            self._is_examined = True
            if self._is_in_doubt():
                forgiven = attempt.forgiven
                verdict = self._decide(self._terrain.claim)
                if attempt.forgiven > forgiven and self._is_sought_edge():
                    return self
                if verdict is False or (verdict is None and self.is_ordinary):
                    raise Suspect(self.values)
        return self

    def _is_sought_edge(self) -> bool:
        """Within a float's rounding of where one side turns, the other may not have turned yet."""
        intervals = self._terrain.intervals
        is_sought = any(it not in intervals[name].points for name, it in self.position.items())
        return is_sought and self._terrain.claim.operation == "logic"

    def _is_in_doubt(self) -> bool:
        terrain = self._terrain
        if any(self.truth(each) is False for each in terrain.conditions):
            return False
        if not self.meets(terrain.conditions):
            return self.is_ordinary
        for goal in terrain.goals:
            truths = [self.truth(each) for each in (*goal.premises, goal.target)]
            if None in truths or (all(truths[:-1]) and not truths[-1]):
                return True
        terrain.example = terrain.example or self.values
        return False

    def _decide(self, node: Node) -> bool | None:
        self._terrain.spent += 2
        try:
            return Point(self.values).is_true(node)
        except REFUSALS as error:
            if self.is_ordinary and not isinstance(error, NO_ANSWER):
                raise
            return None


def _gap(small: Any, large: Any) -> Gap:
    if isinstance(small, Rate | Mean) or isinstance(large, Rate | Mean):
        return Gap()
    try:
        size, scale = float(large) - float(small), abs(float(large)) + abs(float(small))
    except (TypeError, OverflowError):
        return Gap()
    if not 1e-300 < scale < math.inf:
        return Gap(0.0, 0.0, True) if type(small) is Fraction and small == large == 0 else Gap()
    if abs(size) > _PLAINLY * scale:
        return Gap(size, size / scale, True)
    if type(small) is type(large) is Fraction:
        size = float(large - small)
        return Gap(size, size / scale, size / scale != 0 or small == large)
    return Gap(size, size / scale) if abs(size) > _ROUNDING * scale else Gap(0.0, 0.0)
