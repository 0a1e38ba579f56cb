"""Searches one line through the ranges for a point at which a claim fails in a given way."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from flint import fmpq

from pacnotes.formulas.hunting import lines
from pacnotes.formulas.hunting.links import DIRECTIONS, Goal, Link
from pacnotes.formulas.hunting.ranges import ordered, ratio
from pacnotes.formulas.hunting.terrain import Gap, Site, Terrain
from pacnotes.formulas.reading.errors import Undecided

MEASURES = ("size", "share")
_MOST_PER_LINE = 6


def is_tie_on_edge(terrain: Terrain, gap: Gap) -> bool:
    """An edge is followed only so closely, and a smaller gap along it is noise."""
    return abs(gap.share) < 10 * float(terrain.edge_resolution)


def distance(link: Link, gap: Gap, measure: str) -> float:
    """How far the link is from changing its truth."""
    return abs(getattr(gap, measure)) if link.sides else math.nan


class Line:
    """The sites as one symbol moves. They may lie on a curve, such as the edge of a condition."""

    def __init__(
        self,
        terrain: Terrain,
        name: str,
        path: Callable[[fmpq], Site],
        *,
        edge_of: Link | None = None,
    ) -> None:
        self._edge_of = edge_of
        self._terrain, self._name, self._path = terrain, name, path
        self._interval = terrain.intervals[name]
        self._visited: dict[tuple[int, int], Site] = {}
        # Those that have been examined, in order.
        self._points: list[fmpq] = []
        self.sites: list[Site] = []
        self._searched: set[Link] = set()
        # What a sweep finds: the lowest sites of dips, and the sites at which a premise just holds.
        self.bottoms: list[Site] = []
        self.edges: list[tuple[Site, Link]] = []

    @classmethod
    def through(cls, terrain: Terrain, site: Site, name: str) -> "Line":
        return cls(terrain, name, lambda value: site.moved({name: value}))

    def sweep(self, goal: Goal, points: Iterable[fmpq]) -> "Line":
        """Examines these points, and the places between them where the goal may be met."""
        self.examine(points)
        self.find_edges(goal)
        if goal.has_slack:
            self.bottoms = self._descend(goal.target, goal.premises)
        if goal.target.sign == r"\ne":
            self._find_ties(goal.target, goal.premises)
        return self

    def find_edges(self, goal: Goal) -> None:
        """Examines both sides of where each premise turns, among the points examined so far."""
        for count, premise in enumerate(goal.premises):
            if premise not in self._searched:
                self._searched.add(premise)
                self._find_edges(premise, goal.premises[:count])

    def visit_landmarks(self, landmark: Link, points: Sequence[fmpq]) -> list[fmpq]:
        """Examines where its sides meet, and returns those places."""

        def height(point: fmpq) -> float:
            return abs(self._at(point).gap(landmark).size)

        fineness = self._terrain.resolution
        dips = list(lines.dips([height(point) for point in points]))[:_MOST_PER_LINE]
        turns = self._turns(landmark, (), map(self._at, points), fineness)
        found = [each for turn in turns for each in turn] or [
            lines.bottom(self._interval, [points[n] for n in dip], height, fineness) for dip in dips
        ]
        self.examine(found)
        return found

    def edge(self, premise: Link, earlier: Sequence[Link], beside: fmpq) -> Site | None:
        """The site at which the premise just holds, looking first near a point."""

        def side(point: fmpq) -> bool | None:
            return self._side(premise, earlier, self._at(point))

        def bracket() -> tuple[fmpq, fmpq] | None:
            pairs = pairwise(ordered([*self._interval.points, *self._points]))
            nearest = sorted(pairs, key=lambda pair: max(pair[0] - beside, beside - pair[1]))
            return next((pair for pair in nearest if {*map(side, pair)} == {True, False}), None)

        if not (ends := bracket()) and earlier:
            # The earlier premises may hold only in a sliver between the points.
            self.edge(earlier[-1], earlier[:-1], beside)
            ends = bracket()
        if not ends:
            return None
        turn = self._turn(premise, earlier, ends, self._terrain.edge_resolution)
        self.examine(turn)
        return self._inside(turn, [*earlier, premise])

    def _inside(self, turn: Sequence[fmpq], premises: Sequence[Link]) -> Site | None:
        return next((site for site in map(self._at, turn) if site.meets(premises)), None)

    def _at(self, point: fmpq) -> Site:
        if (site := self._visited.get(key := ratio(point))) is None:
            site = self._visited[key] = self._path(point)
        return site

    def examine(self, points: Iterable[fmpq]) -> None:
        for point in points:
            if (site := self._at(point).examine()) not in self.sites:
                place = bisect_left(self._points, point)
                self._points.insert(place, point)
                self.sites.insert(place, site)

    def _side(self, link: Link, earlier: Sequence[Link], site: Site) -> bool | None:
        if not site.meets(earlier):
            return None
        if link.sides and link.sign not in DIRECTIONS and link is not self._edge_of:
            size = site.gap(link).size
            return None if math.isnan(size) else size > 0
        return site.truth(link)

    def _turn(
        self, link: Link, earlier: Sequence[Link], ends: tuple[fmpq, fmpq], fineness: fmpq
    ) -> list[fmpq]:
        def side_and_height(point: fmpq) -> tuple[bool | None, float]:
            side = self._side(link, earlier, site := self._at(point))
            return side, math.nan if side is None else site.gap(link).size

        return lines.crossing(self._interval, ends, side_and_height, fineness)

    def _turns(
        self, link: Link, earlier: Sequence[Link], sites: Iterable[Site], fineness: fmpq
    ) -> list[list[fmpq]]:
        """The close points around each place where the link's sides change their order."""
        sides = [(site.position[self._name], self._side(link, earlier, site)) for site in sites]
        brackets = [
            (low, high) for (low, a), (high, b) in pairwise(sides) if {a, b} == {True, False}
        ]
        return [self._turn(link, earlier, ends, fineness) for ends in brackets[:_MOST_PER_LINE]]

    def _find_edges(self, premise: Link, earlier: Sequence[Link]) -> None:
        if premise is self._edge_of:
            # Each site beyond the end of an edge costs a whole line, so the end is found roughly.
            fineness = fmpq(1, 8)
        else:
            fineness = self._terrain.edge_resolution
            self._descend(premise, earlier, unmet_only=True)
        for turn in self._turns(premise, earlier, self.sites, fineness):
            self.examine(turn)
            if (site := self._inside(turn, [*earlier, premise])) and site.is_ordinary:
                self.edges.append((site, premise))

    def _descend(
        self, link: Link, earlier: Sequence[Link], *, unmet_only: bool = False
    ) -> list[Site]:
        """Goes to the bottom of each dip in the link's distance from changing its truth."""

        def height(measure: str, site: Site) -> float:
            if not site.meets(earlier):
                return math.nan
            if unmet_only and site.truth(link):
                return -1.0
            gap = site.gap(link)
            is_noise = self._edge_of and is_tie_on_edge(self._terrain, gap)
            return 0.0 if is_noise else distance(link, gap, measure)

        def bottom(measure: str, dip: Sequence[int]) -> fmpq:
            return lines.bottom(
                self._interval,
                [self._points[index] for index in dip],
                lambda point: height(measure, self._at(point).examine()),
                self._terrain.resolution,
            )

        # A dip in the gap is mostly one in its share too, and is then searched only once.
        dips: dict[int, tuple[str, Sequence[int]]] = {}
        for measure in MEASURES:
            heights = [height(measure, site) for site in self.sites]
            for dip in sorted(lines.dips(heights), key=lambda dip: heights[dip[1]]):
                dips.setdefault(dip[1], (measure, dip))
        bottoms = [bottom(*each) for each in list(dips.values())[: 2 * _MOST_PER_LINE]]
        self.examine(bottoms)
        return [self._at(point) for point in bottoms]

    def _find_ties(self, link: Link, premises: Sequence[Link]) -> None:
        def size(point: fmpq) -> float:
            site = self._at(point)
            return site.gap(link).size if site.meets(premises) else math.nan

        for turn in self._turns(link, premises, self.sites, self._terrain.resolution):
            self.examine(turn)
            low, high = turn[0], turn[-1]
            before = max(low - 1000 * (high - low), self._points[0])
            after = min(high + 1000 * (high - low), self._points[-1])
            step, slope = abs(size(high) - size(low)), abs(size(after) - size(before))
            # Sides that pass each other with no jump are equal somewhere, if not at a fraction.
            if step < slope / 100 and self._at(low).is_ordinary and not self._interval.is_whole:
                raise Undecided(
                    f"the sides of \\ne pass each other near {self._name} = {float(low):.6g}, "
                    "so they seem to be equal there\nLeave that point out of the range."
                )
