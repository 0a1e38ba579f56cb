from math import nan, sqrt

import numpy as np
import pytest
from scipy.stats import binom

from pacnotes import Mean, Rate
from pacnotes.core.estimates import FALSE_ALARM


@pytest.mark.parametrize(
    ("events", "trials"), [(1, 2), (9, 10), (446, 1000), (999, 10**8), (1000, 10**9)]
)
def test_each_end_of_a_rates_interval_leaves_its_tail(events, trials):
    rate = Rate(events, trials)
    assert rate.low < rate.value == events / trials < rate.high
    assert binom.sf(events - 1, trials, rate.low) == pytest.approx(0.025)
    assert binom.cdf(events, trials, rate.high) == pytest.approx(0.025)


def test_never_and_always():
    never, always = Rate(0, 20), Rate(20, 20)
    assert (never.low, always.high) == (0, 1)
    assert always.low == pytest.approx(0.025 ** (1 / 20))
    assert never.high == pytest.approx(1 - always.low)
    assert never.could_be(0)
    assert always.could_be(1)
    assert not Rate(1, 20).could_be(0)
    assert not Rate(19, 20).could_be(1)


@pytest.mark.parametrize("truth", [0.02, 0.5, 0.9])
def test_a_rate_rejects_exactly_the_two_far_tails(truth):
    events = np.arange(101)
    nearer_tail = np.minimum(binom.cdf(events, 100, truth), binom.sf(events - 1, 100, truth))
    accepted = [Rate(k, 100).could_be(truth) for k in events]
    assert accepted == (nearer_tail > 0.5e-9).tolist()


@pytest.mark.parametrize(("chance", "accepted"), [(0.499e-9, False), (0.501e-9, True)])
def test_each_tail_gets_half_of_the_false_alarm_rate(chance, accepted):
    truth = chance ** (1 / 20)
    assert Rate(20, 20).could_be(truth) == Rate(0, 20).could_be(1 - truth) == accepted


@pytest.mark.parametrize("truth", [0.02, 0.5, 0.9])
def test_a_mean_of_coin_flips_rarely_raises_a_false_alarm(truth):
    rejected = [k for k in range(201) if not Mean(np.arange(200) < k).could_be(truth)]
    assert FALSE_ALARM / 1000 < binom.pmf(rejected, 200, truth).sum() <= FALSE_ALARM


def test_a_mean_rejects_where_chernoffs_bound_reaches_the_false_alarm_rate():
    # 2⁻³⁰ > 10⁻⁹ / 2 > 2⁻³¹.
    for value in (0, 1):
        assert Mean([value] * 30).could_be(0.5)
        assert not Mean([value] * 31).could_be(0.5)
        assert Mean([value] * 31).could_be(value)


@pytest.mark.parametrize("estimate", [Rate(5000, 10_000), Mean([0, 1] * 5000)])
def test_one_sided_claims(estimate):
    claims = [0, 0.46, 0.48, 0.5, 0.52, 0.54, 1]
    assert [estimate.could_be(x) for x in claims] == [0, 0, 1, 1, 1, 0, 0]
    assert [estimate.could_be_at_most(x) for x in claims] == [0, 0, 1, 1, 1, 1, 1]
    assert [estimate.could_be_at_least(x) for x in claims] == [1, 1, 1, 1, 1, 0, 0]


def test_a_means_interval():
    mean, margin = Mean([0.4, 0.4, 0.7]), 1.959964 * sqrt(0.03 / 3)
    assert (mean.low, mean.value, mean.high) == pytest.approx((0.5 - margin, 0.5, 0.5 + margin))
    assert (Mean([0, 1]).low, Mean([0, 1]).high) == (0, 1)


def test_how_estimates_are_written():
    rate = Rate.of([True] * 446 + [False] * 554)
    assert repr(rate) == "Rate(events=446, trials=1000)"
    assert rate.brief == "44.6% (41.5% to 47.7%)"
    assert str(rate) == "44.6% (95% interval 41.5% to 47.7%; 1,000 trials)"
    assert repr(Mean([0.25, 0.25])) == "<Mean 25% (95% interval 25% to 25%; 2 trials)>"


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        *[(Rate, [k, 10], "events must be a whole number, from 0 to 10") for k in (-1, 11, 0.5)],
        *[(Rate, [0, n], "trials must be a whole number, from 1") for n in (0, 1.5, 10**21)],
        *[
            (Rate.of, [outcomes], "outcomes must be a list of booleans")
            for outcomes in ([], [0.5], [1, 0], [[True]], True, np.ma.array([True], mask=True))
        ],
        *[
            (Mean, [values], "measurements must be")
            for values in ([], [0.5], [0, 1.1], [-0.1, 1], [0, nan], [[0, 1], [0, 1]])
        ],
    ],
)
def test_bad_input(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)


@pytest.mark.parametrize(
    ("method", "name"),
    [("could_be", "truth"), ("could_be_at_most", "bound"), ("could_be_at_least", "bound")],
)
def test_a_claim_must_be_a_probability(method, name):
    for claim in (-0.1, 1.1, nan, "0.5"):
        with pytest.raises(ValueError, match=f"{name} must be a number from 0 to 1"):
            getattr(Rate(1, 2), method)(claim)
