"""Measures a claim at the points that a hunt visits, and stops at one that may refute it."""

import math
from collections.abc import Mapping, Sequence
from itertools import compress
from typing import Any, NamedTuple

from flint import fmpq

from pacnotes.formulas.evaluating.arithmetic import KINDS
from pacnotes.formulas.evaluating.bindings import needs
from pacnotes.formulas.evaluating.evaluation import Point
from pacnotes.formulas.evaluating.numbers.precision import attempt
from pacnotes.formulas.evaluating.relations import SIGNS
from pacnotes.formulas.hunting import links
from pacnotes.formulas.hunting.links import DIRECTIONS, Link
from pacnotes.formulas.hunting.ranges import Interval, Position, ratio
from pacnotes.formulas.reading.errors import Undecided, Undefined
from pacnotes.formulas.reading.nodes import Node

Values = dict[str, Any]
NO_ANSWER = (Undecided, Undefined)
# The ways in which the evaluator, or a check's function, says that numbers are too much for it.
REFUSALS = (ValueError, ArithmeticError, LookupError)
# Sides that differ by this share are in the order that their floats show.
_PLAINLY = 1e-8
_ROUNDING = 1e-13
# How closely a point and an edge are located, as a share of the stretch in which they were first
# seen. Floats cancel near a tie, so a claim that uses them is not followed so far into one.
_EXACT, _ROUGH = (fmpq(1, 10**10), fmpq(1, 2**22)), (fmpq(1, 2**10), fmpq(1, 2**16))


class Gap(NamedTuple):
    """How far apart a link's sides are. It is positive where an inequality is true."""

    size: float = math.nan
    # Its share of the sides themselves.
    share: float = math.nan
    has_sure_sign: bool = False


_NO_GAP = Gap()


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
        self.resolution, self.edge_resolution = _EXACT if self.is_exact else _ROUGH
        # How many sides have been evaluated, and how many may be.
        self.spent, self.allowance = 0, math.inf
        # The first values that met the conditions.
        self.example: Values | None = None
        self._sites: dict[object, Site] = {}
        # For each side, which parts of a site's key it depends on, and its values by those parts.
        self._sides: dict[object, tuple[list[bool], dict[object, Any]]] = {}
        self._needs: dict[object, set[str]] = {}

    def site(self, choice: int, position: Position) -> "Site":
        key = choice, *map(ratio, position.values())
        if (site := self._sites.get(key)) is None:
            # The hunt goes on for as long as no point has met the conditions.
            if self.spent > self.allowance and self.example:
                raise Exhausted
            site = self._sites[key] = Site(self, choice, position, key)
        return site

    def close(self) -> None:
        """Its sites refer to it, and so would be left for the slow search for garbage."""
        self._sites.clear()

    def needs(self, node: Node) -> set[str]:
        if node.identity not in self._needs:
            self._needs[node.identity] = needs([node], self.bound)
        return self._needs[node.identity]

    def side(self, node: Node, site: "Site") -> Any:
        """Its value, or None. It is found once for all the sites that agree on its symbols."""
        if node.identity not in self._sides:
            needed = self.needs(node)
            is_chosen = not needed.isdisjoint(self.choices[0])
            self._sides[node.identity] = [is_chosen, *(it in needed for it in self.intervals)], {}
        depends, values = self._sides[node.identity]
        if (key := tuple(compress(site.key, depends))) in values:
            return values[key]
        self.spent += 1
        try:
            value = site.point.value(node)
        except REFUSALS:
            # Whoever needs the link's truth will meet the error again.
            value = None
        values[key] = value
        return value


class Site:
    """A point of the terrain. Nothing is evaluated there until it is asked for."""

    def __init__(
        self, terrain: Terrain, choice: int, position: Position, key: tuple[object, ...]
    ) -> None:
        self._terrain, self.choice, self.position, self.key = terrain, choice, position, key
        self.values = {**terrain.bound, **terrain.choices[choice], **position}
        self.point = Point(self.values)
        self._gaps: dict[Link, Gap] = {}
        self._truths: dict[Link, bool | None] = {}
        self._is_examined = False

    @property
    def is_ordinary(self) -> bool:
        intervals = self._terrain.intervals
        return all(intervals[name].is_ordinary(value) for name, value in self.position.items())

    def moved(self, changes: Position) -> "Site":
        return self._terrain.site(self.choice, self.position | changes)

    def gap(self, link: Link) -> Gap:
        if not link.sides:
            return _NO_GAP
        if (gap := self._gaps.get(link)) is None:
            left = self._terrain.side(link.sides[0], self)
            right = self._terrain.side(link.sides[1], self)
            is_reversed = DIRECTIONS.get(link.sign) == -1
            gap = self._gaps[link] = _gap(right, left) if is_reversed else _gap(left, right)
        return gap

    def truth(self, link: Link) -> bool | None:
        """None if it has no answer here."""
        if link not in self._truths:
            # The sides of a claimed equation are mostly too close for floats to be of use.
            is_identity = link.sign == "=" and link not in self._terrain.premises
            gap = _NO_GAP if is_identity else self.gap(link)
            if gap.has_sure_sign:
                sign = ((gap.share < 0) - (gap.share > 0)) * DIRECTIONS.get(link.sign, 1)
                self._truths[link] = sign in SIGNS[link.sign]
            else:
                self._truths[link] = self._decide(link.node, self.point)
        return self._truths[link]

    def meets(self, premises: Sequence[Link]) -> bool:
        return not premises or all(map(self.truth, premises))

    def examine(self) -> "Site":
        """Raises `Suspect` unless the claim is safe here."""
        if not self._is_examined:
            self._is_examined = True
            if self._is_in_doubt():
                forgiven = attempt.forgiven
                # Afresh, so that all that is forgiven on the way is counted.
                verdict = self._decide(self._terrain.claim, Point(self.values))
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
        if not self.meets(terrain.conditions):
            return False not in map(self.truth, terrain.conditions) and self.is_ordinary
        for goal in terrain.goals:
            premises = list(map(self.truth, goal.premises))
            target = self.truth(goal.target)
            if target is None or None in premises or (not target and all(premises)):
                return True
        terrain.example = terrain.example or self.values
        return False

    def _decide(self, node: Node, point: Point) -> bool | None:
        self._terrain.spent += 2
        try:
            return point.is_true(node)
        except REFUSALS as error:
            if self.is_ordinary and not isinstance(error, NO_ANSWER):
                raise
            return None


def _gap(small: Any, large: Any) -> Gap:
    if type(small) not in KINDS or type(large) not in KINDS:
        return _NO_GAP
    try:
        low, high = float(small), float(large)
    except OverflowError:
        return _NO_GAP
    size, scale = high - low, abs(high) + abs(low)
    if not 1e-300 < scale < math.inf:
        return Gap(0.0, 0.0, True) if type(small) is fmpq and small == large == 0 else _NO_GAP
    if abs(size) > _PLAINLY * scale:
        return Gap(size, size / scale, True)
    if type(small) is type(large) is fmpq:
        size = float(large - small)
        return Gap(size, size / scale, size / scale != 0 or small == large)
    return Gap(size, size / scale) if abs(size) > _ROUNDING * scale else Gap(0.0, 0.0)
