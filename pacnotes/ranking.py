"""A ranking task: generated search results, and how to judge an order."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from pacnotes._arguments import Bools, Floats, Seed, count, generator, numbers

_WEIGHTS = (3.0, 1.5, 0.0)
_NOISE = 0.3


class Searches(NamedTuple):
    """One row for each query, and one column for each page that it found.

    Attributes:
        features: How well the page's words match the query, how well linked the page is, and how
            long it is, each from 0 to 1, shape (queries, pages, 3).
        relevance: Higher for a page that answers the query better, shape (queries, pages).
    """

    features: Floats
    relevance: Floats

    def comparisons(self) -> tuple[Floats, Bools]:
        """The searches as yes-or-no examples: is this page more relevant than that one?

        There is one example for each ordered pair of pages that belong to the same query and
        differ in relevance. It is the first page's features minus the second's, with a label that
        is true if the first is the more relevant.

        Examples:
            >>> one_query = Searches(np.array([[[5.0], [2.0]]]), np.array([[1.0, 0.0]]))
            >>> differences, first_is_better = one_query.comparisons()
            >>> differences.tolist(), first_is_better.tolist()
            ([[3.0], [-3.0]], [True, False])
        """
        features = numbers("features", self.features)
        relevance = numbers("relevance", self.relevance)
        if features.ndim != 3 or features.shape[:2] != relevance.shape:
            raise ValueError(
                "features and relevance must have shapes (queries, pages, d) and (queries, pages), "
                f"not {features.shape} and {relevance.shape}"
            )
        query, first, second = np.nonzero(relevance[:, :, None] != relevance[:, None, :])
        differences = features[query, first] - features[query, second]
        return differences, relevance[query, first] > relevance[query, second]


def searches(queries: int, *, pages: int, rng: Seed) -> Searches:
    """Generate search results. No real query, page or reader is behind them.

    The features are independent and uniform on [0, 1]. A page's relevance is 3 × match +
    1.5 × links, plus Gaussian noise of standard deviation 0.3. Its length plays no part.

    Examples:
        >>> found = searches(5, pages=8, rng=1)
        >>> found.features.shape, found.relevance.shape
        ((5, 8, 3), (5, 8))
    """
    shape = count("queries", queries, least=1), count("pages", pages, least=2)
    rng = generator(rng)
    features = rng.random((*shape, len(_WEIGHTS)))
    return Searches(features, features @ _WEIGHTS + rng.normal(0, _NOISE, shape))


def pair_error(scores: ArrayLike, relevance: ArrayLike) -> float:
    """The share of pairs of pages in which the less relevant page has the higher score.

    Both arguments have shape (pages,) for one query, or (queries, pages). Pages are paired only
    within a query, and the pairs of all the queries are pooled. A pair of equal relevance is left
    out, and a pair with equal scores counts as half a mistake.

    Examples:
        >>> pair_error([9, 5, 7, 1], [4, 3, 2, 1]) == 1 / 6
        True
        >>> pair_error([0, 0, 0, 0], [4, 3, 2, 1])
        0.5
    """
    scores, relevance = numbers("scores", scores), numbers("relevance", relevance)
    if scores.ndim not in (1, 2) or scores.shape != relevance.shape:
        raise ValueError(
            "scores and relevance must have the same shape, (pages,) or (queries, pages), "
            f"not {scores.shape} and {relevance.shape}"
        )
    *query, better, worse = np.nonzero(relevance[..., :, None] > relevance[..., None, :])
    if not len(better):
        raise ValueError("relevance must differ between at least two pages of one query")
    of_better, of_worse = scores[*query, better], scores[*query, worse]
    return float(np.mean((of_better < of_worse) + (of_better == of_worse) / 2))
