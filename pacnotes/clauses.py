"""Learning a 3-CNF by deleting clauses, on a few variables.

A concept on n variables is its truth table: 2ⁿ booleans, in the order of `product([0, 1], …)`.
"""

from itertools import combinations_with_replacement, product

import numpy as np
from numpy.typing import ArrayLike

from pacnotes._arguments import Bools, point_rows, refusal

MAX_TABULATED_VARIABLES = 10
MAX_VARIABLES = 50


def delete_clauses(positives: ArrayLike) -> Bools:
    """The truth table of the "and" of all the clauses that no positive example makes false.

    `positives` has 2ⁿ booleans, true at the instances seen with label 1, for `n` from 1 to 10. It
    may have a row for each of many samples, and the answer then has too.

    Examples:
        >>> delete_clauses([False, True, True, False])
        array([False,  True,  True, False])
    """
    seen = np.asarray(positives)
    sizes = [2**n for n in range(1, MAX_TABULATED_VARIABLES + 1)]
    if seen.dtype != np.bool_ or seen.ndim not in (1, 2) or seen.shape[-1] not in sizes:
        allowed = f"rows of 2ⁿ booleans, for n from 1 to {MAX_TABULATED_VARIABLES}"
        raise refusal("positives", allowed, positives)
    instances = np.array(list(product([False, True], repeat=sizes.index(seen.shape[-1]) + 1)))
    # Floats are multiplied fastest.
    false_at = (~_clauses(instances)).astype(np.float32)
    kept = seen @ false_at.T == 0
    return np.asarray(kept @ false_at == 0)


def clause_tests(positives: ArrayLike) -> int:
    """How often the learner tests a clause on these positives: (m, n) bits, for `n` up to 50.

    Each example is tested against the clauses that the earlier ones have left.

    Examples:
        >>> clause_tests([[1], [1]])  # four clauses, of which ¬x₁ ∨ ¬x₁ ∨ ¬x₁ goes at once
        7
    """
    rows = point_rows(positives, name="positives")
    if rows.shape[1] > MAX_VARIABLES or not ((rows == 0) | (rows == 1)).all():
        raise refusal("positives", f"rows of at most {MAX_VARIABLES} bits, all 0 or 1", positives)
    values = _clauses(rows == 1)
    kept, tests = np.arange(len(values)), 0
    for is_true in values.T:
        tests += len(kept)
        kept = kept[is_true[kept]]
    return tests


def _clauses(instances: Bools) -> Bools:
    """A row for each choice of three literals, true at the instances that satisfy one of them."""
    literals = np.concatenate([instances.T, ~instances.T])
    triples = np.array(list(combinations_with_replacement(range(len(literals)), 3)))
    return np.asarray(literals[triples].any(axis=1))
