"""Exhaustive sweeps: a sample in every run of the tests, and the rest under `pytest -m sweep`."""

import random

import pytest


def sampled(cases, count):
    """Parameters for `parametrize`, of which all but `count` are marked `sweep`.

    A case that is a tuple gives one value to each of the test's parameters.
    """
    cases = [case if isinstance(case, tuple) else (case,) for case in cases]
    assert count > 0
    kept = random.Random(0).sample(range(len(cases)), count)
    return [
        pytest.param(*case, marks=() if place in kept else pytest.mark.sweep)
        for place, case in enumerate(cases)
    ]
