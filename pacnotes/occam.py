"""A description language for conjunctions, and the exact chance that Occam's razor is wrong."""

from collections.abc import Iterable
from itertools import pairwise, product

import numpy as np
from numpy.typing import ArrayLike

from pacnotes._arguments import count, numbers, refusal
from pacnotes.conjunctions import MAX_TRIED_VARIABLES, Conjunction, all_conjunctions
from pacnotes.unseen import some_missed


def describe(conjunction: Conjunction) -> str:
    """For each literal a 1, a bit for its sign and its variable in ⌈log₂ n⌉ bits, and then a 0.

    A contradiction is written as x₁ ∧ ¬x₁.

    Examples:
        >>> describe(Conjunction(3, [1, -3]))
        '100011100'
    """
    if not isinstance(conjunction, Conjunction):
        raise refusal("conjunction", "a Conjunction", conjunction)
    literals = [1, -1] if conjunction.is_empty else sorted(conjunction.literals, key=abs)
    width = (conjunction.n - 1).bit_length()
    codes = ((2 + (literal < 0)) * 2**width + abs(literal) - 1 for literal in literals)
    return "".join(f"{code:b}" for code in codes) + "0"


def is_prefix_free(words: Iterable[str]) -> bool:
    """Whether no word is the beginning of another, or is there twice.

    Examples:
        >>> is_prefix_free(["0", "10", "11"]), is_prefix_free(["1", "10"])
        (True, False)
    """
    listed = list(words) if isinstance(words, Iterable) and not isinstance(words, str) else None
    if listed is None or not all(isinstance(word, str) for word in listed):
        raise refusal("words", "a list of strings", words)
    return not any(later.startswith(word) for word, later in pairwise(sorted(listed)))


def chance_of_breach(allowed: ArrayLike, *, n: int, m: int) -> float:
    """The chance that some conjunction fits `m` examples, yet has more than its allowed error.

    The examples are uniform over `n` bits, for `n` up to 3, and the target is the conjunction that
    makes this chance greatest. `allowed` is one error, or one for each of `all_conjunctions(n)`.

    Examples:
        >>> chance_of_breach(0.25, n=1, m=3)
        0.25
    """
    rules = all_conjunctions(count("n", n, least=1, most=MAX_TRIED_VARIABLES))
    limits = numbers("allowed", allowed)
    if limits.shape not in {(), (len(rules),)}:
        raise refusal("allowed", f"one number, or a list of {len(rules)}", allowed)
    instances = np.array(list(product([False, True], repeat=rules[0].n)))
    tables = np.array([rule.contains(instances) for rule in rules])
    mistakes = (tables != target for target in tables)
    return max(some_missed(wrong[wrong.mean(axis=1) > limits], m) for wrong in mistakes)
