"""The strips of the proof that rectangles are learnable, for any distribution."""

import math
import struct
from collections.abc import Sequence
from functools import reduce
from itertools import combinations
from operator import and_
from typing import NamedTuple

import numpy as np

from pacnotes._arguments import count, probability, refusal
from pacnotes.core.boxes import Box, as_box, spanning
from pacnotes.core.distributions import Distribution, as_distribution, checked_mass

# A mass is a product of differences, so one that equals `mass` may come out just below it.
_ROUNDING = 1e-12
_MOST_STRIPS = 10


class Strip(NamedTuple):
    """The part of a target between one of its sides and a parallel inner edge.

    Attributes:
        box: The closed strip.
        without_edge: The strip less its inner edge.
        edge: Where the inner edge lies.
    """

    box: Box
    without_edge: Box
    edge: float


def narrowest_strips(target: Box, distribution: Distribution, *, mass: float) -> list[Strip]:
    """Along each side of `target`, the narrowest closed strip with at least this mass.

    The order is lower then upper for each coordinate in turn: left, right, bottom, top.

    Examples:
        >>> from pacnotes import Empirical
        >>> days = Empirical([[0], [0], [0], [1], [2], [3]])
        >>> [strip.box for strip in narrowest_strips(Box([0], [3]), days, mass=0.25)]
        [Box([0.0], [0.0]), Box([2.0], [3.0])]
    """
    as_box("target", target, distribution=as_distribution(distribution).d)
    mass, whole = probability("mass", mass), checked_mass(distribution, target)
    if mass > whole * (1 + _ROUNDING):
        raise refusal("mass", f"at most the target's mass, {whole}", mass)
    return [
        _narrowest(target, distribution, min(mass, whole), axis, from_lower)
        for axis in range(target.d)
        for from_lower in (True, False)
    ]


def inner_box(strips: Sequence[Strip]) -> Box:
    """The box between the inner edges of `narrowest_strips`, or the empty box if they cross.

    The tightest fit to every sample that hits all the strips contains it.

    Examples:
        >>> from pacnotes import Empirical
        >>> days = Empirical([[0], [0], [0], [1], [2], [3]])
        >>> inner_box(narrowest_strips(Box([0], [3]), days, mass=0.25))
        Box([0.0], [2.0])
    """
    if not strips or len(strips) != 2 * strips[0].box.d:
        raise refusal("strips", "one for each side of a box", strips)
    edges = np.array([strip.edge for strip in strips])
    return spanning(edges[::2], edges[1::2])


def miss_chance(strips: Sequence[Strip], distribution: Distribution, *, m: int) -> float:
    """The exact chance that `m` points miss at least one of up to ten strips.

    It is found by inclusion and exclusion.

    Examples:
        >>> from pacnotes import Empirical
        >>> coin = Empirical([[0], [1]])
        >>> miss_chance(narrowest_strips(Box([0], [1]), coin, mass=0.5), coin, m=3)
        0.25
    """
    m, distribution = count("m", m), as_distribution(distribution)
    if len(strips) > _MOST_STRIPS:
        raise refusal("strips", f"at most {_MOST_STRIPS}", len(strips))
    everyone = range(len(strips))
    groups = [group for size in everyone for group in combinations(everyone, size + 1)]
    signs = {group: (-1) ** (len(group) + 1) for group in groups}
    shared = {
        group: checked_mass(distribution, reduce(and_, (strips[j].box for j in group)))
        for group in groups
    }

    def all_missed(group: tuple[int, ...]) -> float:
        parts = (part for size in range(len(group)) for part in combinations(group, size + 1))
        return max(1 - math.fsum(signs[part] * shared[part] for part in parts), 0.0) ** m

    return min(max(math.fsum(signs[group] * all_missed(group) for group in groups), 0.0), 1.0)


def _narrowest(
    target: Box, distribution: Distribution, mass: float, axis: int, from_lower: bool
) -> Strip:
    def strip_to(rank: int) -> Box:
        # One step outside the last finite float, there is nothing left to hold.
        if np.isinf(edge := _float_at(rank)):
            return Box.empty(target.d)
        lower, upper = target.lower.copy(), target.upper.copy()
        (upper if from_lower else lower)[axis] = edge
        return spanning(lower, upper)

    # Bisecting the floats by rank ends exactly on an atom, where halving distances would not.
    largest = np.finfo(np.float64).max
    start, end = _rank(max(target.lower[axis], -largest)), _rank(min(target.upper[axis], largest))
    light, heavy = (start - 1, end) if from_lower else (end + 1, start)
    while abs(heavy - light) > 1:
        middle = (light + heavy) // 2
        if checked_mass(distribution, strip_to(middle)) >= mass:
            heavy = middle
        else:
            light = middle
    return Strip(strip_to(heavy), strip_to(light), _float_at(heavy))


def _rank(number: float) -> int:
    """The position of a float among all floats, counted from zero."""
    magnitude: int = struct.unpack("q", struct.pack("d", abs(number)))[0]
    return -magnitude if number < 0 else magnitude


def _float_at(rank: int) -> float:
    magnitude: float = struct.unpack("d", struct.pack("q", abs(rank)))[0]
    return -magnitude if rank < 0 else magnitude
