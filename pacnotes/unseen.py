"""The exact chances that a sample leaves some points unseen."""

from fractions import Fraction
from math import comb

import numpy as np
from numpy.typing import ArrayLike

from pacnotes._arguments import count, exact_probability, numbers, refusal

MAX_POINTS = 100
MAX_DRAWS = 10_000
MAX_INSTANCES = 12


def unseen_law(k: int, m: int, *, mass: float | Fraction = 1) -> list[Fraction]:
    """The chances that `m` draws leave 0, 1, …, k of `k` points unseen, by inclusion and exclusion.

    The points share `mass` equally. `k` may be at most 100, and `m` at most 10,000.

    Examples:
        >>> print(*unseen_law(2, 3))
        3/4 1/4 0
    """
    k, m = count("k", k, least=1, most=MAX_POINTS), count("m", m, most=MAX_DRAWS)
    each, whole = (exact_probability("mass", mass, closed=True) / k).as_integer_ratio()
    # Out of whole**m lists of draws, this many miss j given points.
    missing = [(whole - j * each) ** m for j in range(k + 1)]
    return [
        comb(k, u)
        * Fraction(
            sum((-1) ** j * comb(k - u, j) * missing[u + j] for j in range(k - u + 1)), whole**m
        )
        for u in range(k + 1)
    ]


def some_missed(regions: ArrayLike, m: int) -> float:
    """The chance that `m` uniform draws from at most 12 instances miss one or more of the regions.

    `regions` has a row of 0s and 1s for each region, and a column for each instance. If they are
    error regions, this is the chance that one of the hypotheses is consistent with the sample.

    Examples:
        >>> some_missed([[1, 0], [0, 1]], 3)
        0.25
    """
    rows = numbers("regions", regions)
    is_binary = ((rows == 0) | (rows == 1)).all()
    if rows.ndim != 2 or not 1 <= rows.shape[1] <= MAX_INSTANCES or not is_binary:
        raise refusal("regions", f"rows of 1 to {MAX_INSTANCES} entries, all 0 or 1", regions)
    size = rows.shape[1]
    # Bit i of a set says whether it holds instance i.
    masks = (rows @ 2 ** np.arange(size)).astype(int)
    unseen = np.arange(2**size)
    missing = unseen[(unseen[:, None] & masks == masks).any(axis=1)]
    sets = np.bincount(np.bitwise_count(missing), minlength=size + 1).tolist()
    # Sets of one size are equally likely to be the unseen one.
    law = unseen_law(size, m)
    return float(sum(law[u] * sets[u] / comb(size, u) for u in range(size + 1) if sets[u]))
