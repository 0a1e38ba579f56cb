"""Boolean conjunctions, their learner, and their exact errors on independent bits."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations_with_replacement, product
from numbers import Integral
from operator import neg

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pacnotes._arguments import (
    Bools,
    Floats,
    Seed,
    binary_labels,
    count,
    exact_probability,
    generator,
    point_rows,
    probability,
    refusal,
    same_dimension,
    vector,
)

MAX_LISTED_VARIABLES = 10
MAX_TRIED_VARIABLES = 3
MAX_TRIED_EXAMPLES = 4
MAX_BITS_AT_ONCE = 10**6
MAX_RUN_SCALE = 10**5
# An error is a difference of masses, so one that equals epsilon may come out just above it.
_ROUNDING = 1e-12
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True, init=False, repr=False)
class Conjunction:
    """An AND of literals over `n` variables. The literal `i` is xᵢ, and `-i` is its negation.

    Variables are numbered from 1. With no literals it is always true. Every contradiction is
    stored as all 2n literals, so two conjunctions are equal exactly when they are the same concept.

    Examples:
        >>> rule = Conjunction(3, [1, -2])
        >>> print(rule)
        x₁ ∧ ¬x₂
        >>> rule.contains([[1, 0, 1], [1, 1, 1]])
        array([ True, False])
    """

    n: int
    literals: frozenset[int]

    def __init__(self, n: int, literals: Iterable[int] = ()) -> None:
        n = count("n", n, least=1)
        given = list(literals) if isinstance(literals, Iterable) else None
        if given is None or not _are_literals(given, n):
            allowed = f"a list of whole numbers from {-n} to {n}, without 0"
            raise refusal("literals", allowed, given or literals)
        kept = frozenset(map(int, given))
        if not kept.isdisjoint(map(neg, kept)):
            kept = frozenset(range(-n, n + 1)) - {0}
        object.__setattr__(self, "n", n)
        object.__setattr__(self, "literals", kept)

    @classmethod
    def _permitting(cls, permitted: Bools) -> Conjunction:
        """The inverse of `_permitted`. A contradiction must permit nothing at all."""
        variables, made = np.arange(1, permitted.shape[1] + 1), cls.__new__(cls)
        literals = np.array([variables, -variables])[~permitted]
        made.__dict__.update(
            n=len(variables), literals=frozenset(literals.tolist()), _permitted=permitted
        )
        return made

    @cached_property
    def _permitted(self) -> Bools:
        """A (2, n) array: row 0 says which bits may be 0, and row 1 which may be 1."""
        permitted = np.ones((2, self.n), dtype=np.bool_)
        for literal in self.literals:
            permitted[int(literal < 0), abs(literal) - 1] = False
        return permitted

    @property
    def is_empty(self) -> bool:
        """Whether it is a contradiction, true of no instance."""
        return len(self.literals) > self.n

    def contains(self, points: ArrayLike) -> Bools:
        """Which rows of an (m, n) array of 0s and 1s satisfy every literal. Shape (m,)."""
        return _satisfied(_bit_rows(points, self.n), self._permitted)

    def __str__(self) -> str:
        if self.is_empty:
            return "false"
        names = (f"{'¬' * (i < 0)}x{abs(i)}" for i in sorted(self.literals, key=abs))
        return " ∧ ".join(names).translate(_SUBSCRIPTS) or "true"

    def __repr__(self) -> str:
        return f"Conjunction({self.n}, {sorted(self.literals, key=lambda i: (abs(i), -i))})"


def all_conjunctions(n: int) -> list[Conjunction]:
    """All 3ⁿ + 1 conjunctions over `n` variables, for `n` up to 10. The contradiction is last.

    Examples:
        >>> [str(rule) for rule in all_conjunctions(1)]
        ['true', 'x₁', '¬x₁', 'false']
    """
    n = count("n", n, least=1, most=MAX_LISTED_VARIABLES)
    choices = product(*((0, i, -i) for i in range(1, n + 1)))
    return [*(Conjunction(n, filter(None, choice)) for choice in choices), Conjunction(n, [1, -1])]


def eliminate(points: ArrayLike, labels: ArrayLike) -> Conjunction:
    """The conjunction of the literals that no positive example makes false, in O(mn) time.

    `points` is an (m, n) array of 0s and 1s. The answer is consistent with the sample whenever
    any conjunction is.

    Examples:
        >>> print(eliminate([[1, 0, 1], [1, 0, 0], [0, 0, 1]], [1, 1, 0]))
        x₁ ∧ ¬x₂
    """
    rows = _bit_rows(points)
    positives = rows[binary_labels(labels, len(rows))]
    return Conjunction._permitting(np.array([~positives.all(axis=0), positives.any(axis=0)]))


def literal_tests(positives: ArrayLike) -> int:
    """How often elimination tests a literal on these positives, an (m, n) array of 0s and 1s.

    Each example is tested against the literals that the earlier ones have left.

    Examples:
        >>> literal_tests([[1, 0, 1], [1, 0, 0], [1, 0, 0]])  # 6 + 3 + 2
        11
    """
    rows = _bit_rows(positives)
    n = rows.shape[1]
    kept, tests = set(range(-n, n + 1)) - {0}, 0
    for x in rows.tolist():
        tests += len(kept)
        kept = {i for i in kept if x[abs(i) - 1] == (i > 0)}
    return tests


def every_elimination(n: int, m: int) -> tuple[Bools, Bools, Bools]:
    """Run `eliminate` for every target over `n` variables and every sample of size `m`.

    The results are the target, the instances in the sample and the answer. Each has a row for each
    run, and a column for each of the 2ⁿ instances. Samples that differ only in order count as one.
    `n` may be at most 3, and `m` at most 4.

    Examples:
        >>> target, seen, answer = every_elimination(1, 1)
        >>> target[0].tolist(), seen[0].tolist(), answer[0].tolist()
        ([True, True], [True, False], [True, False])
    """
    n = count("n", n, least=1, most=MAX_TRIED_VARIABLES)
    m = count("m", m, least=1, most=MAX_TRIED_EXAMPLES)
    instances = np.array(list(product([False, True], repeat=n)))
    tables = {rule: rule.contains(instances) for rule in all_conjunctions(n)}
    samples = np.array(list(combinations_with_replacement(range(2**n), m)))
    # Many targets label a sample alike, and the learner need run only once for them all.
    answer = cache(lambda i, labels: tables[eliminate(instances[samples[i]], labels)])
    answers = [
        answer(i, tuple(labels))
        for table in tables.values()
        for i, labels in enumerate(table[samples].tolist())
    ]
    targets = np.repeat(list(tables.values()), len(samples), axis=0)
    seen = np.eye(2**n, dtype=np.bool_)[samples].any(axis=1)
    return targets, np.tile(seen, (len(tables), 1)), np.array(answers)


class Bits:
    """Independent bits, each equal to 1 with its own chance.

    `true_error` and `simulate` take it as the distribution for conjunctions.

    Examples:
        >>> bits = Bits([0.5, 0.25])
        >>> bits.mass(Conjunction(2, [1, -2]))
        0.375
        >>> bits.error(Conjunction(2, [1, -2]), Conjunction(2, [1]))
        0.125
    """

    def __init__(self, chances: ArrayLike) -> None:
        self.chances = vector("chances", chances)
        if self.chances.min() < 0 or self.chances.max() > 1:
            raise refusal("chances", "numbers from 0 to 1", chances)
        self.n = len(self.chances)

    @property
    def d(self) -> int:
        """The number of coordinates, which is `n`."""
        return self.n

    def sample(self, m: int, *, rng: Seed = None) -> Bools:
        """`m` independent instances, shape (m, n)."""
        return generator(rng).random((count("m", m), self.n)) < self.chances

    def mass(self, conjunction: Conjunction) -> float:
        """The exact probability that `conjunction` is true."""
        return float(_masses(_checked("conjunction", conjunction, self), self))

    def error(self, hypothesis: Conjunction, target: Conjunction) -> float:
        """The exact probability that the two disagree: the true error."""
        c, h = _checked("target", target, self), _checked("hypothesis", hypothesis, self)
        of_h, of_c, both = _masses(np.array([h, c, h & c]), self)
        return float((of_h - both) + (of_c - both))

    def __repr__(self) -> str:
        return f"Bits({self.chances.tolist()})"


def examples_needed(
    target: Conjunction, bits: Bits, *, epsilon: float, trials: int = 1000, rng: Seed = None
) -> NDArray[np.int64]:
    """For each run, how many examples `eliminate` reads until its true error is at most ε.

    Its error never rises, so a run fails at size m exactly when its count is above m. A run takes
    up to about n/ε examples. `n / epsilon` may be at most 10⁵, and `trials * n` at most 10⁶.

    Examples:
        >>> examples_needed(Conjunction(2, [1]), Bits([1, 0]), epsilon=0.1, trials=3, rng=1)
        array([1, 1, 1])
    """
    if not isinstance(bits, Bits):
        raise refusal("bits", "a Bits distribution", bits)
    truth, draws = _checked("target", target, bits), generator(rng)
    epsilon, trials = probability("epsilon", epsilon), count("trials", trials, least=1)
    if bits.n / exact_probability("epsilon", epsilon) > MAX_RUN_SCALE:
        raise refusal("n / epsilon", f"at most {MAX_RUN_SCALE:,}", bits.n / epsilon)
    if trials * bits.n > MAX_BITS_AT_ONCE:
        raise refusal("trials * n", f"at most {MAX_BITS_AT_ONCE:,}", trials * bits.n)

    # The answer lies inside the target, so its error is the mass that it still lacks.
    enough = _masses(truth, bits) - epsilon - _ROUNDING
    needed = np.zeros(trials, dtype=np.int64)
    running = np.arange(trials if enough > 0 else 0)
    seen = np.zeros((trials, 2, bits.n), dtype=np.bool_)
    while running.size:
        needed[running] += 1
        points = bits.sample(running.size, rng=draws)
        rows = np.flatnonzero(_satisfied(points, truth))
        shown = np.stack([~points[rows], points[rows]], axis=1)
        # Only a positive that deletes a literal changes the error.
        is_news = (shown & ~seen[running[rows]]).any(axis=(1, 2))
        changed = rows[is_news]
        seen[running[changed]] |= shown[is_news]
        finished = changed[_masses(seen[running[changed]], bits) >= enough]
        running = np.delete(running, finished)
    return needed


def _are_literals(values: list[int], n: int) -> bool:
    # Asking an abstract class is slow, so each type is asked about only once.
    kinds: set[type] = set(map(type, values))
    if bool in kinds or not all(issubclass(kind, Integral) for kind in kinds):
        return False
    return 0 not in values and -n <= min(values, default=0) and max(values, default=0) <= n


def _bit_rows(points: ArrayLike, n: int | None = None) -> Bools:
    # Booleans of the right shape need no copy and no further check.
    if type(points) is np.ndarray and points.dtype == np.bool_:
        width = points.shape[1] if points.ndim == 2 else 0
        if width and n in (None, width):
            return points
    rows = point_rows(points, n)
    ones: Bools = rows == 1
    if not (ones | (rows == 0)).all():
        raise refusal("points", "all 0 or 1", np.unique(rows).tolist())
    return ones


def _checked(name: str, value: object, bits: Bits) -> Bools:
    if not isinstance(value, Conjunction):
        raise refusal(name, "a Conjunction", value)
    same_dimension(**{name: value.n}, bits=bits.n)
    return value._permitted


def _satisfied(points: Bools, permitted: Bools) -> Bools:
    not_zero, not_one = ~permitted
    return np.asarray(points[:, not_zero].all(axis=1) & ~points[:, not_one].any(axis=1))


def _masses(permitted: Bools, bits: Bits) -> Floats:
    zero, one = permitted[..., 0, :], permitted[..., 1, :]
    return np.asarray((zero * (1 - bits.chances) + one * bits.chances).prod(axis=-1))
