"""Every class on a few points, and what it shatters."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pacnotes._arguments import count

MAX_POINTS = 4


@dataclass(frozen=True, eq=False)
class Survey:
    """Facts about each set F of labellings of m points, in arrays that are indexed by F.

    A labelling is an m-bit number y, and bit y of F says whether F holds it. So the high half of
    F's bits is the set of its members that label the last point 1, and the low half is the rest.

    Attributes:
        size: How many labellings F holds.
        shattered: How many subsets of the points it shatters.
        dimension: The size of the largest of those, or −1 if F is empty.
    """

    size: NDArray[np.int_]
    shattered: NDArray[np.int_]
    dimension: NDArray[np.int_]


def survey(m: int) -> Survey:
    """Try every subset against every set of labellings of `m` points, for `m` up to 4.

    Examples:
        >>> classes = survey(1)
        >>> classes.size.tolist(), classes.shattered.tolist(), classes.dimension.tolist()
        ([0, 1, 1, 2], [0, 1, 1, 2], [-1, 0, 0, 1])
    """
    # A subset of the points is an m-bit number, as a labelling is.
    words = range(2 ** count("m", m, most=MAX_POINTS))
    classes = np.arange(2 ** len(words))
    shatters = np.ones((len(words), len(classes)), dtype=np.bool_)
    for subset in words:
        for pattern in {y & subset for y in words}:
            showing = sum(1 << y for y in words if y & subset == pattern)
            shatters[subset] &= classes & showing != 0
    members = np.array([[subset.bit_count()] for subset in words])
    return Survey(
        size=np.bitwise_count(classes).astype(int),
        shattered=shatters.sum(axis=0),
        dimension=np.where(shatters, members, -1).max(axis=0),
    )
