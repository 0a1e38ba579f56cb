"""Binomial tails and the confidence limits that invert them. Callers check the arguments."""

from collections.abc import Callable
from decimal import Context, Decimal, localcontext
from fractions import Fraction

import scipy
from flint import arb, ctx, fmpq

# Beyond this, floating point cannot tell a binomial tail at n from the one at n + 1.
MAX_BINOMIAL_SIZE = 10**13
_MOST_TERMS = 1000
# Between neighbouring floats, the two terms of kl cancel to some 53 bits.
_KL_BITS = 192


def at_most(k: int, n: int, p: Fraction) -> Decimal:
    """Pr[Binomial(n, p) ≤ k] for 0 < p < 1, good to 40 digits if k is below 1,000."""
    if k >= n:
        return Decimal(1)
    if 2 * p == 1 and n == 2 * k + 1:
        # By symmetry, which SciPy's rounding can miss.
        return Decimal("0.5")
    if k >= _MOST_TERMS:
        return Decimal.from_float(float(scipy.special.betaincc(k + 1, n - k, float(p))))
    # SciPy loses five digits near n = 10⁹, which is enough to move a sample size by one.
    with localcontext(Context(prec=60)):
        hit, miss = Decimal(p.numerator), Decimal(p.denominator - p.numerator)
        total = term = (miss / p.denominator) ** n
        for i in range(k):
            term *= (n - i) * hit / ((i + 1) * miss)
            total += term
        return Context(prec=40).plus(total)


def upper_limit(k: int, n: int, tail: float) -> float:
    """The rate at which `k` or fewer events in `n` trials have probability `tail`."""
    return 1.0 if k == n else least_rate(lambda p: scipy.special.betaincc(k + 1, n - k, p) <= tail)


def lower_limit(k: int, n: int, tail: float) -> float:
    """The rate at which `k` or more events in `n` trials have probability `tail`."""
    return 0.0 if k == 0 else least_rate(lambda p: scipy.special.betainc(k, n - k + 1, p) >= tail)


def kl(q: float, p: float) -> float:
    """kl(q ‖ p), the exponent in Chernoff's bound on a tail."""
    # Rounding can take the sum a little below 0.
    return max(0.0, float(scipy.special.rel_entr(q, p) + scipy.special.rel_entr(1 - q, 1 - p)))


def kl_limit(share: Fraction, budget: arb | fmpq) -> float:
    """The largest p with kl(`share` ‖ p) ≤ `budget`, rounded up."""
    q = fmpq(share.numerator, share.denominator)

    def is_beyond(rate: float) -> bool:
        p = fmpq(*rate.as_integer_ratio())
        if p <= q:
            return False
        tails = (1 - q) * arb((p - q) / (1 - p)).log1p()
        heads = q * arb((p - q) / q).log1p() if q else 0
        return bool(tails - heads >= budget)

    with ctx.workprec(_KL_BITS):
        return least_rate(is_beyond)


def least_rate(enough: Callable[[float], bool]) -> float:
    """The least float in (0, 1] from which on `enough` holds."""
    # SciPy's inverses give NaN far into the tail, and wrong values when a shape is exactly 1,000.
    low, high = 0.0, 1.0
    while low < (middle := (low + high) / 2) < high:
        low, high = (low, middle) if enough(middle) else (middle, high)
    return high
