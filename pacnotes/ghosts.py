"""Swapping points between a sample and its ghost, in every way that the coins can fall."""

from itertools import combinations, product

import numpy as np
from numpy.typing import NDArray

from pacnotes._arguments import Bools, count

MAX_COUPLES = 14


def swap_intervals(couples: int) -> tuple[NDArray[np.int_], Bools]:
    """For each labelling by an interval: its mistakes, and the tosses that send all to the ghost.

    The target is empty. There are 2 × `couples` points on a line, for up to 14 couples, and point
    i is coupled with point i + `couples`. A coin for each couple sends one point to the ghost.

    The first result counts each labelling's mistakes. The second has a row for each way that the
    coins can fall and a column for each labelling, and is true where the sample gets no mistake.

    Examples:
        >>> mistakes, on_ghost = swap_intervals(1)
        >>> mistakes.tolist(), on_ghost.mean(axis=0).tolist()
        ([0, 1, 2, 1], [1.0, 0.5, 0.0, 0.5])
    """
    couples = count("couples", couples, least=1, most=MAX_COUPLES)
    places = np.arange(2 * couples)
    ends = [(0, 0), *combinations(range(2 * couples + 1), 2)]
    wrong = np.array([(start <= places) & (places < stop) for start, stop in ends])
    coins = np.array(list(product([False, True], repeat=couples)))
    in_sample = np.hstack([coins, ~coins]).astype(np.float32)
    return wrong.sum(axis=1), in_sample @ wrong.T == 0
