"""The sample-size explorer: every bound for a class, read from ε to m or from m to ε."""

from pacnotes import bounds
from pacnotes._arguments import count, probability, refusal
from pacnotes.explorers import Explorer

# Within these limits every size is below 2⁵³, so that a JavaScript number holds it exactly, and
# every binomial tail in `box_exact` is one that `pacnotes.bounds` sums in decimals.
LIMITS: dict[str, tuple[float, float]] = {
    "epsilon": (1e-5, 0.999),
    "delta": (1e-30, 0.999),
    "d": (1, 500),
    "v": (1, 10**6),
    "m": (1, 10**12),
    "errors": (0, 10**6),
}
# A finite class may have up to 10 to this power members.
MOST_SIZE_POWER = 10_000
VC_LOWER = {
    "leastV": bounds.VC_LOWER_LEAST_V,
    "mostEpsilon": bounds.VC_LOWER_MOST_EPSILON,
    "mostDelta": bounds.VC_LOWER_MOST_DELTA,
}

STATEMENTS = (
    "holdout-size",
    "holdout-error",
    "four-strips",
    "boxes",
    "binomial-bound",
    "cross-attains",
    "finite-realizable",
    "finite-agnostic",
    "vc-upper",
    "vc-lower",
    "two-point-lower",
)


def sample_sizes(*, epsilon: float, delta: float, d: int = 2) -> Explorer:
    """The explorer, opening on the sizes for boxes in `d` dimensions.

    Examples:
        >>> sample_sizes(epsilon=0.01, delta=0.01).name
        'sample-sizes'
    """
    given = {
        "epsilon": probability("epsilon", epsilon),
        "delta": probability("delta", delta),
        "d": count("d", d, least=1),
    }
    for name, value in given.items():
        least, most = LIMITS[name]
        if not least <= value <= most:
            raise refusal(name, f"from {least} to {most}", value)
    others = {"class": "boxes", "find": "m", "size": "3^100", "v": 10, "m": 10_000, "errors": 10}
    data = {
        "start": given | others,
        "limits": {name: {"least": least, "most": most} for name, (least, most) in LIMITS.items()},
        "mostSizePower": MOST_SIZE_POWER,
        "vcLower": VC_LOWER,
    }
    return Explorer("sample-sizes", data, STATEMENTS)
