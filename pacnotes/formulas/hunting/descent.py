"""Goes downhill from the samples that come nearest to refuting a claim, one line at a time."""

import math
import random
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations, zip_longest

import numpy as np
from flint import fmpq

from pacnotes.formulas.hunting import lines, sweeping
from pacnotes.formulas.hunting.links import Goal, Link
from pacnotes.formulas.hunting.ranges import fraction
from pacnotes.formulas.hunting.sweeping import Line
from pacnotes.formulas.hunting.terrain import Exhausted, Site, Terrain

_EDGE_LINES, _ROUNDS, _NEWTON_STEPS = 6, 3, 5


def search_line(terrain: Terrain, site: Site, name: str, points: Sequence[fmpq]) -> None:
    """Searches one range in every way, which is all that a claim with one range needs."""
    interval = terrain.intervals[name]
    line = Line.through(terrain, site, name)
    for landmark in terrain.landmarks:
        if name in terrain.needs(landmark.node):
            line.visit_landmarks(landmark, points)
    for goal in terrain.goals:
        line.sweep(goal, [*points, *interval.extremes])


def search(terrain: Terrain, samples: Sequence[Sequence[Site]], allowance: float) -> None:
    """Searches from the samples of each choice, until the terrain has spent its allowance.

    The searches take turns, so that no link of a chain uses up the share of another.
    """
    _search_edges(terrain, samples)
    terrain.allowance = max(allowance, terrain.spent + allowance / 3)
    searches = [_from_samples(terrain, goal, samples) for goal in terrain.goals]
    with suppress(Exhausted):
        for _ in zip_longest(_landmarks(terrain, samples), *searches):
            pass


def _search_edges(terrain: Terrain, samples: Sequence[Sequence[Site]]) -> None:
    """Finds where each premise turns, on a few lines that all the goals share."""
    draws = random.Random(0)
    for name in _moving(terrain, terrain.premises):
        points = terrain.intervals[name].points
        for sites in samples:
            for site in draws.sample(sites, max(1, _EDGE_LINES // len(samples))):
                line = Line.through(terrain, site, name)
                line.examine(points)
                for goal in terrain.goals:
                    line.find_edges(goal)


def _landmarks(terrain: Terrain, samples: Sequence[Sequence[Site]]) -> Iterator[None]:
    for sites in samples:
        start = max(sites, key=lambda site: (site.meets(terrain.conditions), _depth(terrain, site)))
        # A narrow dip in several symbols is where all of their landmarks meet.
        meeting = start
        for landmark in terrain.landmarks:
            for name in _moving(terrain, [landmark]):
                points = terrain.intervals[name].points
                line = Line.through(terrain, meeting, name)
                if found := line.visit_landmarks(landmark, [*points[:-1:3], points[-1]]):
                    places = [meeting.moved({name: point}) for point in found]
                    meeting = min(places, key=lambda site: abs(site.gap(landmark).size))
                    break
        yield


def _from_samples(
    terrain: Terrain, goal: Goal, samples: Sequence[Sequence[Site]]
) -> Iterator[object]:
    relative, absolute = _Descent(terrain, goal, "share"), _Descent(terrain, goal, "size")
    for sites in sorted(samples, key=lambda sites: min(map(relative.merit, sites))):
        # A bound is often tight at an edge, which would draw every search away from a dip inside.
        inner = [site for site in sites if _depth(terrain, site) > 1] or sites
        searches = [absolute.run(min(inner, key=absolute.merit), keeps_inside=True)]
        if goal.has_slack or not terrain.example:
            searches.append(relative.run(min(sites, key=relative.merit), keeps_inside=False))
        yield from zip_longest(*searches)


def _depth(terrain: Terrain, site: Site) -> int:
    """How many points lie between a sample and the nearest end of a range."""
    depths = []
    for name, value in site.position.items():
        points = terrain.intervals[name].points
        before = points.index(value)
        depths += [before, len(points) - 1 - before]
    return min(depths)


def _moving(terrain: Terrain, links: Iterable[Link]) -> list[str]:
    needed = {name for link in links for name in terrain.needs(link.node)}
    return [name for name in terrain.intervals if name in needed]


class _Descent:
    """Towards one goal, by one measure of the slack. It yields after each line."""

    def __init__(self, terrain: Terrain, goal: Goal, measure: str) -> None:
        self._terrain, self._goal, self._measure = terrain, goal, measure
        self._names = _moving(terrain, [*goal.premises, goal.target])

    def merit(self, site: Site) -> tuple[int, float]:
        """Less is nearer to the goal: the premises that are left, and how far off the next is."""
        premises = self._goal.premises
        met = next((n for n, each in enumerate(premises) if not site.truth(each)), len(premises))
        if met == len(premises) and not self._goal.has_slack:
            return 0, 0.0
        link = (*premises, self._goal.target)[met]
        distance = sweeping.distance(link, site.gap(link), self._measure)
        return len(premises) - met, math.inf if math.isnan(distance) else distance

    def run(self, best: Site, *, keeps_inside: bool) -> Iterator[None]:
        for _ in range(_ROUNDS):
            start, edges = best, []
            for name in self._names:
                line = self._swept(best, name)
                edges += [(site, premise, name) for site, premise in line.edges]
                found = [*line.bottoms, *(site for site, _ in line.edges)]
                best = self._best([best, *(found if keeps_inside else line.sites)])
                yield
            if not self._goal.has_slack and best.meets(self._goal.premises):
                return
            if self._is_tight_on([site for site, _, _ in edges]):
                return
            if edges:
                edge, premise, across = min(edges, key=lambda each: self.merit(each[0]))
                for name in self._names:
                    if name != across:
                        edge = self._slide(edge, premise, across, name)
                        yield
                best = self._best([best, edge])
            best = self._polished(best)
            self._push_out(best)
            if best is start:
                return

    def _is_tight_on(self, edges: Sequence[Site]) -> bool:
        """Whether the target seems to turn just where a premise does, as in an equivalence."""
        return len(edges) > 1 and all(
            site.meets(self._goal.premises)
            and sweeping.is_tie_on_edge(self._terrain, site.gap(self._goal.target))
            for site in edges
        )

    def _best(self, sites: Iterable[Site]) -> Site:
        return min((site for site in sites if site.is_ordinary), key=self.merit)

    def _swept(self, site: Site, name: str) -> Line:
        interval = self._terrain.intervals[name]
        points = [site.position[name], *interval.points, *interval.extremes]
        return Line.through(self._terrain, site, name).sweep(self._goal, points)

    def _slide(self, start: Site, premise: Link, across: str, along: str) -> Site:
        """The best site as one symbol moves, while another keeps the premise just true."""
        earlier = self._goal.premises[: self._goal.premises.index(premise)]

        def on_edge(value: fmpq) -> Site:
            site = start.moved({along: value})
            line = Line.through(self._terrain, site, across)
            return line.edge(premise, earlier, start.position[across]) or site

        line = Line(self._terrain, along, on_edge, edge_of=premise)
        points = self._terrain.intervals[along].points
        line.sweep(self._goal, [start.position[along], *points[:-1:2], points[-1]])
        return self._best([start, *line.sites])

    def _push_out(self, site: Site) -> None:
        """Takes all the symbols that are at an end of their ranges to their extremes at once."""
        outward = {}
        for name in self._names:
            interval, value = self._terrain.intervals[name], site.position[name]
            if value == interval.points[0]:
                outward[name] = min(value, value, *interval.extremes)
            elif value == interval.points[-1]:
                outward[name] = max(value, value, *interval.extremes)
        site.moved(outward).examine()

    def _polished(self, best: Site) -> Site:
        """Newton's method, which follows a valley that runs along no one range."""
        for _ in range(_NEWTON_STEPS):
            left, slack = self.merit(best)
            better = self._best([best, *self._newton_steps(best, left)]) if slack else best
            if self.merit(better) >= (left, 0.9 * slack):
                return better
            best = better
        return best

    def _newton_steps(self, site: Site, premises_left: int) -> list[Site]:
        units = {name: unit for name in self._names if (unit := self._unit(site, name))}
        if len(units) < 2:
            return []

        def slack(*moves: tuple[str, int]) -> float:
            nearby = {name: site.position[name] + sign * units[name] for name, sign in moves}
            left, distance = self.merit(site.moved(nearby))
            return distance if left == premises_left else math.nan

        here, ahead = slack(), [slack((name, 1)) for name in units]
        behind = [slack((name, -1)) for name in units]
        slopes = [(a - b) / 2 for a, b in zip(ahead, behind, strict=True)]
        curvature = np.diag([a + b - 2 * here for a, b in zip(ahead, behind, strict=True)])
        for (i, first), (j, second) in combinations(enumerate(units), 2):
            mixed = slack((first, 1), (second, 1)) - ahead[i] - ahead[j] + here
            curvature[i, j] = curvature[j, i] = mixed
        if not np.isfinite(curvature).all() or not curvature.any():
            return []
        # With the sizes of the curvatures, the step leads downhill from a saddle too.
        sizes, directions = np.linalg.eigh(curvature)
        with np.errstate(all="ignore"):
            sizes = np.maximum(abs(sizes), 1e-9 * abs(sizes).max())
            steps = -directions @ (directions.T @ slopes / sizes)
        if not np.isfinite(steps).all():
            return []
        moves = {
            name: units[name] * fraction(step) for name, step in zip(units, steps, strict=True)
        }
        return [self._stepped(site, moves, length) for length in (fmpq(1), fmpq(1, 4))]

    def _unit(self, site: Site, name: str) -> fmpq | None:
        """A small step for a symbol, unless it is at an end of its range."""
        interval, value = self._terrain.intervals[name], site.position[name]
        room = min(value - interval.points[0], interval.points[-1] - value)
        if not room:
            return None
        return fmpq(1) if interval.is_whole else min(room, abs(value) + 1) / 1000

    def _stepped(self, site: Site, moves: dict[str, fmpq], length: fmpq) -> Site:
        position = {}
        for name, move in moves.items():
            interval, value = self._terrain.intervals[name], site.position[name]
            margin = max(abs(move) / 1000, abs(value) * self._terrain.resolution)
            guess = lines.near(interval, value + length * move, margin)
            position[name] = min(max(guess, interval.points[0]), interval.points[-1])
        return site.moved(position).examine()
