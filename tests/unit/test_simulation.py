import tracemalloc
from collections import Counter
from fractions import Fraction
from itertools import product
from math import inf, log, nan, prod
from statistics import NormalDist
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.stats import beta, binom, binomtest, kstest

from pacnotes import (
    Box,
    Cross,
    Empirical,
    Gaussian,
    Trials,
    Uniform,
    simulate,
    threshold_fit,
    tightest_fit,
    true_error,
)
from pacnotes.core import distributions, simulation
from tests.unit.refusals import assert_refused

# For each comparison. The suite makes fewer than a thousand, so any seeds pass.
FALSE_ALARM = 1e-9
SQUARE = Box([0, 0], [1, 1])
MIDDLE = Box([0.2, 0.2], [0.8, 0.8])


def assert_failure_rate(runs, epsilon, exact):
    rate = runs.failure_rate(epsilon)
    assert binomtest(rate.events, rate.trials, exact).pvalue > FALSE_ALARM, (rate, exact)


def rectangle_failure(m, epsilon, mass):
    """Pr[error > ε] for two continuous independent coordinates and a target of this mass."""
    n = np.arange(2, m + 1)
    a, s = n - 1, 1 - epsilon / mass
    given_n = n**2 * s**a * (1 - 2 * a - a * log(s)) + a**2 * s**n * (1 + 2 * n - n * log(s))
    return binom.cdf(1, m, mass) + binom.pmf(n, m, mass) @ given_n


@pytest.fixture(params=[False, True], ids=["shortcut", "direct"])
def direct(request):
    return request.param


def whole_sample_fit(points, labels):
    """The tightest fit under another name, which takes the route for users' learners."""
    return tightest_fit(points, labels)


class Recorded:
    """A user's distribution that remembers every point that it gave out."""

    def __init__(self, source):
        self.d, self.mass, self.source, self.drawn = source.d, source.mass, source, []

    def sample(self, m, *, rng=None):
        self.drawn.append(self.source.sample(m, rng=rng))
        return self.drawn[-1]


@pytest.mark.parametrize(
    ("d", "m", "epsilon"), [(1, 8, 0.3), (2, 4, 0.25), (2, 30, 0.1), (2, 392, 0.01), (5, 90, 0.1)]
)
def test_the_cross_attains_the_binomial_law(d, m, epsilon, direct):
    runs = simulate(Box([-1] * d, [1] * d), Cross(d), m=m, direct=direct, rng=1)
    assert_failure_rate(runs, epsilon, binom.cdf(2 * d - 1, m, epsilon))


@pytest.mark.parametrize(
    ("target", "mass", "m", "epsilon", "reference"),
    [
        (SQUARE, 1, 30, 0.1, 0.623182418744),
        (SQUARE, 1, 392, 0.01, 0.446330390783),
        (MIDDLE, 0.36, 30, 0.1, 0.576314325582),
    ],
)
def test_the_uniform_rectangle_law(target, mass, m, epsilon, reference, direct):
    assert rectangle_failure(m, epsilon, mass) == pytest.approx(reference, rel=1e-7)
    runs = simulate(target, Uniform(SQUARE), m=m, direct=direct, rng=2)
    assert_failure_rate(runs, epsilon, reference)


def test_gaussians_obey_the_rectangle_law(direct):
    mass = NormalDist().cdf(1) * (NormalDist().cdf(2) - 0.5)
    runs = simulate(
        Box([-inf, -2], [4, -1]), Gaussian([1, -2], [3, 0.5]), m=25, direct=direct, rng=3
    )
    for epsilon in (0.05, 0.15, 0.3):
        assert_failure_rate(runs, epsilon, rectangle_failure(25, epsilon, mass))


def test_thresholds_attain_their_bound():
    line = Uniform(Box([0], [1]))
    runs = simulate(Box([0.3], [inf]), line, m=5, trials=2000, learner=threshold_fit, rng=4)
    for epsilon in (0.05, 0.2, 0.6):
        assert_failure_rate(runs, epsilon, (1 - epsilon) ** 5)


@pytest.mark.parametrize("m", [1, 2, 4])
def test_atoms_match_an_enumeration_of_every_sample(m, direct):
    atoms = {(0, 0): 1, (0, 2): 2, (1, 1): 3, (2, 0): 1, (3, 3): 3}
    positives = [atom for atom in atoms if atom != (3, 3)]
    law = Counter()
    for sample in product(atoms, repeat=m):
        seen = [atom for atom in sample if atom in positives]
        missed = sum(
            atoms[atom]
            for atom in positives
            if any(
                all(x[i] < atom[i] for x in seen) or all(x[i] > atom[i] for x in seen)
                for i in (0, 1)
            )
        )
        law[missed] += prod(Fraction(atoms[atom], 10) for atom in sample)

    population = Empirical(list(atoms), list(atoms.values()))
    runs = simulate(Box([0, 0], [2, 2]), population, m=m, trials=20_000, direct=direct, rng=5)
    assert set(runs.errors) <= {tenths / 10 for tenths in law}
    for tenths in range(1, 8):
        exact = sum(chance for missed, chance in law.items() if missed > tenths)
        assert_failure_rate(runs, tenths / 10, float(exact))


@pytest.mark.parametrize("m", [7, 8, 9, 17])
def test_the_law_survives_small_chunks(monkeypatch, m):
    monkeypatch.setattr(simulation, "_COORDINATES_AT_ONCE", 8)
    line = Box([0], [1])
    runs = simulate(line, Uniform(line), m=m, trials=600, direct=True, rng=6)
    assert kstest(runs.errors, beta(2, m - 1).cdf).pvalue > FALSE_ALARM


@pytest.mark.parametrize("learner", [tightest_fit, whole_sample_fit])
@pytest.mark.parametrize(("m", "noise"), [(1, 0.3), (6, 0.1), (20, 0.01)])
def test_noise_obeys_the_law_of_a_positive_and_a_negative_atom(m, noise, learner):
    # The fit holds an atom exactly when some copy of it is labelled positive.
    population = Empirical([[0], [1]], [0.25, 0.75])
    hit, stray = 0.25 * (1 - noise), 0.75 * noise
    neither = (1 - hit - stray) ** m
    runs = simulate(
        Box([0], [0]), population, m=m, trials=3000, learner=learner, noise=noise, rng=12
    )
    assert_failure_rate(runs, 0.1, 1 - (1 - stray) ** m + neither)
    assert_failure_rate(runs, 0.5, 1 - (1 - stray) ** m)
    assert_failure_rate(runs, 0.9, (1 - hit) ** m - neither)


@pytest.mark.parametrize("at_once", [8, 2**16])
def test_noise_stretches_the_fit_by_the_interval_law(monkeypatch, at_once):
    # With an empty target, the error is the range of the flipped points.
    monkeypatch.setattr(simulation, "_COORDINATES_AT_ONCE", at_once)
    m, noise, flipped = 20, 0.2, np.arange(2, 21)
    runs = simulate(Box.empty(1), Uniform(Box([0], [1])), m=m, trials=2000, noise=noise, rng=13)
    for epsilon in (0.2, 0.5, 0.8):
        exact = binom.pmf(flipped, m, noise) @ beta.sf(epsilon, flipped - 1, 2)
        assert_failure_rate(runs, epsilon, exact)


def test_noise_of_one_flips_every_label_but_not_the_target():
    def learner(points, labels):
        assert np.array_equal(labels, ~MIDDLE.contains(points))
        return MIDDLE

    runs = simulate(MIDDLE, Uniform(SQUARE), m=50, trials=3, learner=learner, noise=1, rng=14)
    assert runs.errors.tolist() == [0, 0, 0]


def test_no_noise_draws_nothing_but_the_points():
    used, fresh = np.random.default_rng(15), np.random.default_rng(15)
    simulate(MIDDLE, Uniform(SQUARE), m=7, trials=3, noise=0, direct=True, rng=used)
    Uniform(SQUARE).sample(21, rng=fresh)
    assert used.random() == fresh.random()


CHUNK = simulation._COORDINATES_AT_ONCE // 2


@pytest.mark.parametrize("learner", [tightest_fit, whole_sample_fit])
@pytest.mark.parametrize(
    ("m", "trials"),
    [
        *[(m, 3) for m in (1, CHUNK // 2 + 1, CHUNK - 1, CHUNK, CHUNK + 1, 2 * CHUNK + 1)],
        *[(CHUNK // 4, trials) for trials in (1, 3, 4, 5, 9)],
    ],
)
def test_each_point_serves_exactly_one_trial(m, trials, learner):
    source = Recorded(Uniform(SQUARE))
    runs = simulate(MIDDLE, source, m=m, trials=trials, learner=learner, rng=7)
    samples = np.concatenate(source.drawn).reshape(trials, m, 2)
    fits = [tightest_fit(rows, MIDDLE.contains(rows)) for rows in samples]
    assert runs.m == m
    assert runs.errors.tolist() == [true_error(fit, MIDDLE, source.source) for fit in fits]
    assert len(np.unique(samples[:, 0, 0])) == trials


@pytest.mark.parametrize("pairs", [1, 30, 35])
def test_batches_of_boxes_do_not_change_a_populations_errors(monkeypatch, pairs):
    population = Empirical(Uniform(SQUARE).sample(10, rng=8))
    expected = simulate(SQUARE, population, m=3, trials=20, rng=8).errors
    monkeypatch.setattr(distributions, "_PAIRS_AT_ONCE", pairs)
    assert np.array_equal(simulate(SQUARE, population, m=3, trials=20, rng=8).errors, expected)


@pytest.mark.parametrize("comparisons", [1, 7])
def test_a_large_population_is_worked_through_in_short_steps(monkeypatch, comparisons):
    monkeypatch.setattr(simulation, "_COMPARISONS_AT_ONCE", comparisons)
    runs = simulate(Box([0], [1]), Empirical([[0], [1]]), m=1, trials=10, rng=16)
    assert runs.errors.tolist() == [0.5] * 10


def test_a_users_distribution_obeys_the_interval_law():
    class Exponential:
        d = 1

        def sample(self, m, *, rng=None):
            return np.random.default_rng(rng).exponential(size=(m, 1))

        def mass(self, box):
            return np.exp(-max(box.lower[0], 0)) - np.exp(-max(box.upper[0], 0))

    runs = simulate(Box([0], [inf]), Exponential(), m=6, trials=1000, rng=9)
    assert kstest(runs.errors, beta(2, 5).cdf).pvalue > FALSE_ALARM


@pytest.mark.parametrize("learner", [tightest_fit, whole_sample_fit])
def test_no_examples_and_no_positives(learner):
    square = Uniform(SQUARE)
    assert simulate(MIDDLE, square, m=0, trials=2, learner=learner).errors == pytest.approx(0.36)
    assert simulate(Box.empty(2), square, m=5, trials=1, learner=learner).errors.tolist() == [0]


def test_a_learners_false_positives_count():
    runs = simulate(MIDDLE, Uniform(SQUARE), m=3, trials=2, learner=lambda *_: SQUARE)
    assert runs.errors == pytest.approx(0.64)


@pytest.mark.parametrize("epsilon", [0.3, 0.1, 0.01, 1e-5, 1e-6, 1e-7, 1e-9])
def test_an_error_equal_to_epsilon_is_a_success(epsilon):
    line = Box([0], [1])
    for distribution in (Uniform(line), Empirical([[0], [1]], [epsilon, 1 - epsilon])):
        runs = simulate(line, distribution, m=1, trials=2, learner=lambda *_: Box([epsilon], [1]))
        assert runs.failure_rate(epsilon).value == 0
        assert runs.failure_rate(epsilon - 1e-13).value == 1


def test_the_allowance_for_rounding_never_swamps_epsilon():
    assert Trials(1, np.array([0, 1e-20, 1.01e-20])).failures(1e-20).tolist() == [0, 0, 1]


def test_summaries():
    runs = Trials(5, np.array([0, 0.25, 0.25, 1]))
    assert (runs.failure_rate(0.2).events, runs.failure_rate(0.2).trials) == (3, 4)
    assert runs.mean_error().value == 0.375


def test_a_seed_repeats_and_a_generator_moves_on():
    def errors(rng):
        return simulate(SQUARE, Uniform(SQUARE), m=5, trials=5, rng=rng).errors.tolist()

    rng = np.random.default_rng(10)
    assert errors(rng) == errors(10) != errors(rng)


def test_results_are_read_only():
    runs = simulate(SQUARE, Cross(2), m=1)
    assert runs.errors.shape == (10_000,)
    assert not runs.errors.flags.writeable
    with pytest.raises(AttributeError):
        runs.m = 2


def test_results_are_compared_by_identity():
    assert len({Trials(1, np.zeros(2)), Trials(1, np.zeros(2))}) == 2


@pytest.mark.parametrize(
    ("distribution", "small", "large"),
    [
        (Uniform(SQUARE), (100_000, 1), (2_000_000, 1)),
        (Empirical(np.linspace([0, 0], [1, 1], 100)), (100_000, 1), (2_000_000, 1)),
        (Cross(2), (10, 20_000), (10, 200_000)),
        (Gaussian([0, 0], 1), (0, 100_000), (0, 500_000)),
        (Empirical(np.linspace([0, 0], [1, 1], 200)), (2, 20_000), (2, 200_000)),
    ],
)
def test_memory_beyond_the_results_stays_flat(distribution, small, large, direct):
    def overhead(m, trials):
        tracemalloc.start()
        try:
            runs = simulate(SQUARE, distribution, m=m, trials=trials, direct=direct, rng=11)
            return tracemalloc.get_traced_memory()[1] - runs.errors.nbytes
        finally:
            tracemalloc.stop()

    assert overhead(*large) < overhead(*small) + 1_000_000


def run(**changes):
    return simulate(**{"target": SQUARE, "distribution": Cross(2), "m": 3, "trials": 5} | changes)


def sampling(sample):
    return SimpleNamespace(d=2, sample=lambda m, rng: sample(m), mass=Cross(2).mass)


def test_the_limits_themselves_are_allowed(monkeypatch):
    monkeypatch.setattr(simulation, "MAX_COORDINATES", 3 * 5 * 2)
    monkeypatch.setattr(simulation, "MAX_HELD", 3 * 2)
    assert len(run(learner=whole_sample_fit).errors) == 5
    # The tightest fit never holds its sample, and the shortcut never draws it.
    assert len(run(m=15, trials=1, direct=True).errors) == 1
    assert len(run(m=10**13).errors) == 5


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        *[
            ({"m": m}, "m must be a whole number, from 0 to 10,000,000,000,000")
            for m in (-1, 2.5, nan, inf, True, 10**13 + 1)
        ],
        *[({"trials": n}, "trials must be .* from 1 to 100,000,000") for n in (0, 1.5, 10**8 + 1)],
        ({"m": 10**10 + 1, "direct": True}, r"m \* trials \* d must be at most 100,000,000,000"),
        ({"m": 10**10 + 1, "noise": 0.1}, r"m \* trials \* d must be at most 100,000,000,000"),
        ({"m": 10**8 // 2 + 1, "learner": whole_sample_fit}, r"m \* d must be at most 100,000,000"),
        ({"direct": "no"}, "direct must be True or False"),
        ({"target": Box([0], [1])}, "target has 1, distribution has 2"),
        ({"target": [[0, 0], [1, 1]]}, "target must be a Box"),
        ({"distribution": SQUARE}, "distribution must be .* d, sample and mass"),
        ({"learner": "tightest"}, "learner must be a function"),
        ({"learner": lambda *_: None}, "learner's result must be a Box"),
        ({"learner": lambda *_: Box([0], [1])}, "learner's result has 1, distribution has 2"),
        ({"rng": -1}, "rng must be"),
        *[
            ({"noise": noise}, "noise must be a number from 0 to 1")
            for noise in (-0.1, 1.1, nan, True, "0.1", None)
        ],
        *[
            ({"distribution": sampling(sample)}, r"distribution.sample\(m\) must")
            for sample in (
                lambda m: np.zeros((2, m)),
                lambda m: np.zeros((m + 1, 2)),
                lambda m: np.full((m, 2), nan),
                lambda m: np.full((m, 2), 1j),
                lambda m: np.full((m, 2), "0"),
            )
        ],
    ],
)
def test_bad_input(changes, message):
    with pytest.raises(ValueError, match=message):
        run(**changes)


@pytest.mark.parametrize("epsilon", [0, 1, -0.1, 5, nan])
def test_bad_epsilon(epsilon):
    with pytest.raises(ValueError, match="epsilon must be a number strictly between 0 and 1"):
        Trials(1, np.zeros(2)).failure_rate(epsilon)


@pytest.mark.parametrize("errors", [[], [0, nan], [-0.1, 0], [0, 1.1], [[0, 1]]])
def test_bad_errors(errors):
    with pytest.raises(ValueError, match="errors must be a list of numbers from 0 to 1"):
        Trials(1, np.array(errors))


@pytest.mark.parametrize(
    ("call", "name", "rule", "value"),
    [
        (lambda: Trials(1, [2]), "errors", "0 to 1", "[2]"),
        (lambda: run(learner=3), "learner", "function", "3"),
        (lambda: run(learner=lambda *_: 3), "the learner's result", "Box", "3"),
        (lambda: run(direct=1), "direct", "True or False", "1"),
        (lambda: run(m=10**10 + 1, direct=True), "m * trials * d", f"{10**11:,}", str(10**11 + 10)),
        (lambda: run(m=10**8, learner=whole_sample_fit), "m * d", f"{10**8:,}", str(2 * 10**8)),
        (
            lambda: run(distribution=sampling(lambda m: [[0]])),
            "distribution.sample(m)",
            "(m, 2)",
            "(1, 1)",
        ),
        (
            lambda: run(distribution=sampling(lambda m: [[0, 0]])),
            "distribution.sample(m)",
            "15",
            "1",
        ),
    ],
)
def test_a_refusal_says_what_to_change(call, name, rule, value):
    assert_refused(call, name, rule, value)


@pytest.mark.parametrize("noise", [0, 0.1])
@pytest.mark.parametrize("m", [0, 1, 6])
def test_thresholds_fitted_together_are_those_fitted_one_by_one(m, noise):
    def one_by_one(points, labels):
        return threshold_fit(points, labels)

    target, line = Box([0.6], [inf]), Uniform(Box.interval(0, 1))
    together, apart = (
        simulate(target, line, m=m, trials=50, learner=learner, noise=noise, rng=5)
        for learner in (threshold_fit, one_by_one)
    )
    assert together.errors.tolist() == apart.errors.tolist()
