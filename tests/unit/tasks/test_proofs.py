import re
from itertools import product

import numpy as np
import pytest
from scipy.stats import binom

from pacnotes import Box, Empirical, Gaussian, Uniform, bounds, tightest_fit, true_error
from pacnotes.formatting import percent
from pacnotes.tasks import proofs

GOAL = {"epsilon": 0.1, "delta": 0.05}
SQUARE = Box([0, 0], [1, 1])
EDGES = [[0, 0.5], [1, 0.5], [0.5, 0], [0.5, 1]]


def two_sided(q, far=10):
    return Empirical([[-far], [-1], [1], [far]], [0.5 - q, q, q, 0.5 - q])


def erring(p):
    return Empirical([[0], [1]], [p, 1 - p])


def by_enumeration(distribution, m, fails):
    samples = map(list, product(range(len(distribution.points)), repeat=m))
    return sum(distribution.weights[s].prod() for s in samples if fails(distribution.points[s]))


@pytest.mark.parametrize(("epsilon", "delta"), list(product([0.001, 0.2], repeat=2)))
def test_every_claim_can_be_broken_at_the_ends_of_the_labs_range(epsilon, delta):
    goal = {"epsilon": epsilon, "delta": delta}
    assert proofs.thick_strips(Uniform(SQUARE), **goal)
    assert proofs.area(Empirical([[0.5, 0.5]]), **goal)
    assert proofs.error_bar(erring(0.005), n=100, delta=delta)
    assert proofs.midpoint(two_sided(1.001 * epsilon), **goal)


def test_other_counterexamples_are_right():
    two_a_side = Empirical(
        [*EDGES, *(0.25 + np.array(EDGES) / 2), [0.5, 0.5]], [0.051] * 8 + [0.592]
    )
    assert "with probability" in proofs.thick_strips(two_a_side, **GOAL).reason
    assert proofs.thick_strips(Gaussian([0.5, 0.5], 0.1), **GOAL)
    assert proofs.area(Uniform(Box([0, 0], [0.5, 1])), **GOAL)
    assert proofs.error_bar(Gaussian([3.5], 1), n=100, delta=0.05)
    assert proofs.midpoint(Empirical([[-1], [1], [9]], [0.101, 0.101, 0.798]), **GOAL)


@pytest.mark.parametrize(
    ("check", "answer", "reason"),
    [
        (proofs.thick_strips, Empirical([*EDGES, [0.5, 0.5]], [11] * 4 + [56]), "each side"),
        (proofs.thick_strips, Uniform(Box([0, 0], [9, 9])), "mass at most ε"),
        (proofs.thick_strips, Gaussian([0], 1), "in the plane"),
        (proofs.area, Uniform(SQUARE), "too easily"),
        (proofs.area, Empirical(EDGES), "too easily"),
        (proofs.area, Empirical([[5, 5]]), "in the unit square"),
        (proofs.midpoint, Uniform(Box([-1], [1])), "either side"),
        (proofs.midpoint, Uniform(SQUARE), "on a line"),
        (proofs.midpoint, two_sided(0.1), "either side"),
        (proofs.midpoint, two_sided(0.101, far=2), "either side"),
        (proofs.midpoint, two_sided(0.13), "either side"),
        (proofs.midpoint, Uniform(Box([0], [1])), "one side only"),
    ],
)
def test_a_near_miss_is_explained(check, answer, reason):
    verdict = check(answer, **GOAL)
    assert verdict.status == "not yet"
    assert reason in verdict.reason


def test_the_error_bar_is_judged_exactly():
    # With one test point the bar has no length, so the claim fails whenever that point is right.
    assert proofs.error_bar(erring(0.7499), n=1, delta=0.25)
    assert not proofs.error_bar(erring(0.75), n=1, delta=0.25)
    for p in (0, 0.5, 1):
        assert "true error" in proofs.error_bar(erring(p), n=100, delta=0.05).reason


@pytest.mark.parametrize(("n", "p"), list(product([1, 7, 100], [0.005, 0.1, 0.6, 0.999])))
def test_the_error_bars_chance_is_the_sum_over_the_results_that_mislead(n, p):
    misleading = [k for k in range(n + 1) if k / n + (k * (n - k) / n**3 / 0.2) ** 0.5 < p]
    chance = percent(binom.pmf(misleading, n, p).sum())
    assert f"probability {chance}," in proofs.error_bar(erring(p), n=n, delta=0.2).reason


def test_the_exact_chance_agrees_with_listing_every_sample():
    goal = {"epsilon": 0.3, "delta": 0.8}
    plane = Empirical([[0, 0], [1, 0.5], [0.5, 1], [2, 2]], [35, 20, 15, 30])
    listed = by_enumeration(
        plane,
        bounds.finite_realizable(4, **goal),
        lambda x: true_error(tightest_fit(x, SQUARE.contains(x)), SQUARE, plane) > 0.3,
    )
    assert f"probability {percent(listed)}," in proofs.thick_strips(plane, **goal).reason

    def misled(x):
        if x.min() >= 0 or x.max() < 0:
            return True
        return not -1 < (x[x < 0].max() + x[x >= 0].min()) / 2 <= 1

    listed = by_enumeration(two_sided(0.32), 4, misled)
    verdict = proofs.midpoint(two_sided(0.32), epsilon=0.3, delta=0.35)
    assert f"probability {percent(listed)}," in verdict.reason


def simulated(distribution):
    """The same distribution, with too many points to be judged exactly."""
    return Empirical(np.tile(distribution.points, (4, 1)), np.tile(distribution.weights, 4))


def trials_run(verdict):
    return int(re.search(r"([\d,]+) trials", verdict.reason)[1].replace(",", ""))


def test_a_close_result_gets_more_trials_and_a_clear_one_does_not():
    # On this line the claim fails 5.71% of the time.
    close = proofs.thick_strips(Uniform(Box([0, 0.5], [1, 0.5])), **GOAL)
    assert close
    for clear in (Uniform(SQUARE), Uniform(Box([0, 0], [9, 9]))):
        assert trials_run(proofs.thick_strips(clear, **GOAL)) < trials_run(close)
    assert proofs.midpoint(simulated(two_sided(0.117)), **GOAL)


def test_a_margin_too_slim_for_the_trials_is_not_shown_as_settled(monkeypatch):
    monkeypatch.setattr(proofs, "_DOUBLINGS", 0)
    assert proofs.midpoint(two_sided(0.117), **GOAL)
    verdict = proofs.midpoint(simulated(two_sided(0.117)), **GOAL)
    assert not verdict
    assert "too close" in verdict.reason
    assert "interval" not in verdict.reason


def test_more_trials_do_not_break_a_claim_that_only_just_holds():
    goal = {"epsilon": 0.2, "delta": 0.2}
    # The learner fails just when it misses the first point, which the claim barely allows.
    tight = Empirical([[-1], [9]], [0.2001, 0.7999])
    assert not proofs.midpoint(tight, **goal)
    assert not proofs.midpoint(simulated(simulated(tight)), **goal)


def test_a_students_own_distribution_is_judged_or_its_error_reported():
    class Centre:
        d = 2

        def sample(self, m, *, rng=None):
            return np.full((m, 2), 0.5)

        def mass(self, box):
            return float(box.contains([[0.5, 0.5]])[0])

    class Unfinished(Centre):
        def sample(self, m, *, rng=None):
            raise NotImplementedError

    assert proofs.area(Centre(), **GOAL)
    assert "raised NotImplementedError" in proofs.area(Unfinished(), **GOAL).reason
