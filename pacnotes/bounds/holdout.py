"""What a test set says about one hypothesis."""

from pacnotes._arguments import count, probability, refusal
from pacnotes._binomial import MAX_BINOMIAL_SIZE, upper_limit
from pacnotes.bounds._rounding import round_up

# Further out, SciPy's beta tail can underflow.
_LEAST_HOLDOUT_DELTA = 1e-200


def holdout_error(errors: int, n: int, *, delta: float) -> float:
    """An upper bound on the true error that holds with probability at least 1 − δ.

    The hypothesis made `errors` mistakes on `n` independent test points that played no part in
    choosing it. This is the one-sided Clopper–Pearson bound. `n` may be at most 10¹³, and
    `delta` no less than 10⁻²⁰⁰.

    Examples:
        >>> round(holdout_error(0, 100, delta=0.05), 4)
        0.0295
    """
    n = count("n", n, least=1, most=MAX_BINOMIAL_SIZE)
    errors, delta = count("errors", errors, most=n), probability("delta", delta)
    if delta < _LEAST_HOLDOUT_DELTA:
        raise refusal("delta", f"at least {_LEAST_HOLDOUT_DELTA}", delta)
    return upper_limit(errors, n, delta)


def holdout_size(*, epsilon: float, delta: float) -> int:
    """Test points that put the test error within ε of the true error: ln(2/δ)/(2ε²).

    Examples:
        >>> holdout_size(epsilon=0.01, delta=0.05)
        18445
    """
    return round_up(lambda eps, delta: (2 / delta).log() / (2 * eps**2), epsilon, delta)
