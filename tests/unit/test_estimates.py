import re
from math import nan

import numpy as np
import pytest
from scipy.stats import binom

from pacnotes import Box, Mean, Rate, Uniform, simulate
from pacnotes.core.estimates import FALSE_ALARM, require_power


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


def test_equal_measurements_rule_out_a_half_within_two_trials_of_any_valid_test():
    # 2⁻³⁰ > 10⁻⁹ / 2 > 2⁻³¹.
    for value in (0, 1):
        assert Mean([value] * 30).could_be(0.5)
        assert not Mean([value] * 32).could_be(0.5)
        assert Mean([value] * 32).could_be(value)
    assert not Mean([0, 1e-9]).could_be(0)
    assert not Mean([1, 0.999]).could_be(1)


def test_a_small_steady_mean_is_told_from_half_and_double():
    square, truth = Box([0, 0], [1, 1]), 1 - (905 / 907) ** 2
    mean = simulate(square, Uniform(square), m=906, trials=10_000, rng=0).mean_error()
    assert [mean.could_be(truth * k) for k in (0.5, 0.9, 1, 2)] == [False, False, True, False]


@pytest.mark.parametrize("estimate", [Rate(5000, 10_000), Mean([0, 1] * 5000)])
def test_one_sided_claims(estimate):
    claims = [0, 0.46, 0.48, 0.5, 0.52, 0.54, 1]
    assert [estimate.could_be(x) for x in claims] == [0, 0, 1, 1, 1, 0, 0]
    assert [estimate.could_be_at_most(x) for x in claims] == [0, 0, 1, 1, 1, 1, 1]
    assert [estimate.could_be_at_least(x) for x in claims] == [1, 1, 1, 1, 1, 0, 0]


@pytest.mark.parametrize(
    ("usual", "rare", "chance"),
    [(0, 0.01, 0.02), (0, 1, 0.01), (0.004, 1, 0.03), (0.9, 0, 0.05), (0.2, 0.4, 0.5)],
)
def test_a_means_guarantees_hold_exactly_on_two_point_laws(usual, rare, chance):
    n, truth = 60, usual + chance * (rare - usual)
    means = [Mean([rare] * k + [usual] * (n - k)) for k in range(n + 1)]
    law = binom.pmf(range(n + 1), n, chance)
    assert law @ [mean.low > truth for mean in means] <= 0.025
    assert law @ [mean.high < truth for mean in means] <= 0.025
    assert law @ [not mean.could_be(truth) for mean in means] <= FALSE_ALARM


def test_a_means_interval_is_narrow_and_ignores_the_order():
    values = np.random.default_rng(0).beta(2, 8, 100_000)
    mean, turned = Mean(values), Mean(values[::-1])
    assert (mean.low, mean.value, mean.high) == (turned.low, turned.value, turned.high)
    error = values.std() / len(values) ** 0.5
    assert 2 * error < mean.high - mean.value < 3.6 * error
    assert 2 * error < mean.value - mean.low < 3.6 * error
    assert 1 - 0.025 ** (1 / 1000) < Mean(np.zeros(1000)).high < 0.005


@pytest.fixture
def demanding(monkeypatch):
    """As in a check. A real audit hook could never be removed."""
    monkeypatch.setattr("sys.audit", lambda _, *arguments: require_power(*arguments))


def trials_asked(compare, claim):
    with pytest.raises(ValueError, match="too few") as refusal:
        compare(claim)
    return int(re.search(r"about ([\d,]+)", str(refusal.value))[1].replace(",", ""))


@pytest.mark.usefixtures("demanding")
@pytest.mark.parametrize(
    ("method", "claim", "rival"),
    [
        ("could_be_at_most", 0.02, 0.04),
        ("could_be_at_least", 0.02, 0.01),
        ("could_be", 0.02, 0.01),
        ("could_be_at_most", 0.6, 0.8),
        ("could_be_at_least", 0.98, 0.96),
    ],
)
def test_the_trials_asked_for_reject_a_near_miss(method, claim, rival):
    [n] = {trials_asked(getattr(Rate(k, 4), method), claim) for k in range(5)}
    assert getattr(Rate(round(n * claim), n), method)(claim)
    for events in binom.ppf([0.1, 0.9], n, rival):
        assert not getattr(Rate(events, n), method)(claim)


@pytest.mark.usefixtures("demanding")
@pytest.mark.parametrize("shape", [0.05, 4])
def test_a_mean_asks_for_trials_that_every_run_finds_enough(shape):
    rng = np.random.default_rng(0)
    n = trials_asked(Mean(rng.beta(shape, 49 * shape, 500)).could_be, 0.02)
    for _ in range(5):
        assert Mean(rng.beta(shape, 49 * shape, n)).could_be(0.02)
        assert not Mean(rng.beta(shape, 99 * shape, n)).could_be(0.02)


@pytest.mark.usefixtures("demanding")
@pytest.mark.parametrize("never", [Rate(0, 50), Mean([0] * 50)])
def test_power_at_the_extremes(never):
    assert never.could_be(0)
    assert never.could_be_at_most(0)
    assert not never.could_be(0.9)
    with pytest.raises(ValueError, match="no simulation could"):
        never.could_be(1e-300)
    for compare, bound in ((never.could_be_at_most, 1), (never.could_be_at_least, 0)):
        with pytest.raises(ValueError, match="every measurement"):
            compare(bound)


@pytest.mark.parametrize("estimate", [Rate(1, 2), Mean([0, 1])])
def test_an_estimate_has_no_truth_value(estimate):
    with pytest.raises(TypeError, match="could_be"):
        bool(estimate)


def test_how_estimates_are_written():
    rate = Rate.of([True] * 446 + [False] * 554)
    assert repr(rate) == "Rate(events=446, trials=1000)"
    assert rate.brief == "44.6% (41.4% to 47.8%)"
    assert str(rate) == "44.6% (95% interval 41.4% to 47.8%; 1,000 trials)"
    assert repr(Mean([0, 0])) == "<Mean 0% (95% interval 0% to 86.5%; 2 trials)>"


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
