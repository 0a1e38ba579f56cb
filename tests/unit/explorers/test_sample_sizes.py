"""What the sample-size explorer is given."""

import json
import math

import pytest

from pacnotes import _binomial, bounds
from pacnotes.explorers.sample_sizes import LIMITS, MOST_SIZE_POWER, VC_LOWER, sample_sizes


def test_it_opens_on_the_given_boxes_and_survives_json():
    data = json.loads(json.dumps(sample_sizes(epsilon=0.1, delta=0.05, d=3).data, allow_nan=False))
    start = data["start"]
    assert [start[name] for name in ("class", "epsilon", "delta", "d")] == ["boxes", 0.1, 0.05, 3]
    for name, limits in data["limits"].items():
        assert limits["least"] <= start[name] <= limits["most"]


def test_the_largest_sizes_are_exact_in_javascript():
    goal = {"epsilon": LIMITS["epsilon"][0], "delta": LIMITS["delta"][0]}
    d = int(LIMITS["d"][1])
    assert bounds.finite_agnostic(10**MOST_SIZE_POWER, **goal) < 2**53
    assert bounds.vc_upper(int(LIMITS["v"][1]), **goal) < 2**53
    assert bounds.box_exact(d=d, **goal) < LIMITS["m"][1] <= _binomial.MAX_BINOMIAL_SIZE
    assert 2 * d - 1 < _binomial._MOST_TERMS


def test_the_conditions_of_the_lower_bound_are_those_that_python_enforces():
    v, epsilon, delta = VC_LOWER.values()
    assert bounds.vc_lower(v, epsilon=epsilon, delta=delta) == 1
    for beyond in [
        (v - 1, epsilon, delta),
        (v, math.nextafter(epsilon, 1), delta),
        (v, epsilon, math.nextafter(delta, 1)),
    ]:
        with pytest.raises(ValueError, match="must be"):
            bounds.vc_lower(beyond[0], epsilon=beyond[1], delta=beyond[2])


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("epsilon", value) for value in (0, 1e-6, 0.9999, math.nan, "0.1")),
        *(("delta", value) for value in (1, 1e-31, None)),
        *(("d", value) for value in (0, 501, 1.5, True)),
    ],
)
def test_a_bad_argument_is_refused_by_name(name, value):
    with pytest.raises(ValueError, match=f"^{name} must be"):
        sample_sizes(**{"epsilon": 0.1, "delta": 0.1, name: value})
