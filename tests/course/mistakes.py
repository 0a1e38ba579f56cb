"""The mistakes that people make with each bound. A page's own process imports this."""

import math
from functools import partial

from pacnotes import bounds


def scaled(factor):
    return lambda right, *args, **kwargs: math.ceil(factor * right(*args, **kwargs))


def shifted(step):
    return lambda right, *args, **kwargs: right(*args, **kwargs) + step


def one_region(right, *, epsilon, delta, d=2):
    return bounds.threshold(epsilon=epsilon, delta=delta)


def in_the_plane(right, *, epsilon, delta, d=2):
    return right(epsilon=epsilon, delta=delta)


def no_union_bound(right, *, epsilon, delta, d=2):
    return math.ceil(2 * d / epsilon * math.log(1 / delta))


def one_point_more(right, m, **kwargs):
    return right(m + 1, **kwargs)


def one_sided(right, *, epsilon, delta):
    return right(epsilon=epsilon, delta=2 * delta)


def one_error_fewer(right, errors, n, *, delta):
    return right(max(errors - 1, 0), n, delta=delta)


def two_sided(right, errors, n, *, delta):
    return right(errors, n, delta=delta / 2)


def one_hypothesis(right, size, **goal):
    return right(1, **goal)


def one_dimension_more(right, vc_dim, **goal):
    return right(vc_dim + 1, **goal)


MISTAKES = {
    "one-region size for the four-strip one": ("four_strips", one_region),
    "three quarters of the four-strip size": ("four_strips", scaled(3 / 4)),
    "four-strip size rounded down": ("four_strips", shifted(-1)),
    "four strips without the union bound": ("four_strips", no_union_bound),
    "four strips in every dimension": ("four_strips", in_the_plane),
    "exact size one too small": ("box_exact", shifted(-1)),
    "exact size one too large": ("box_exact", shifted(1)),
    "three quarters of the exact size": ("box_exact", scaled(3 / 4)),
    "binomial tail at the wrong m": ("box_failure", one_point_more),
    "three quarters of the threshold size": ("threshold", scaled(3 / 4)),
    "threshold size one too large": ("threshold", shifted(1)),
    "three quarters of the test-set size": ("holdout_size", scaled(3 / 4)),
    "test-set size for one tail": ("holdout_size", one_sided),
    "test-set bound for one error fewer": ("holdout_error", one_error_fewer),
    "test-set bound for two tails": ("holdout_error", two_sided),
    "finite class without ln|H|": ("finite_realizable", one_hypothesis),
    "a third of the finite-class size": ("finite_realizable", scaled(1 / 3)),
    "agnostic size without its factor 4": ("finite_agnostic", scaled(1 / 4)),
    "agnostic size without ln|H|": ("finite_agnostic", one_hypothesis),
    "a third of the agnostic size": ("finite_agnostic", scaled(1 / 3)),
    "a third of the VC size": ("vc_upper", scaled(1 / 3)),
    "VC size with natural logarithms": ("vc_upper", scaled(math.log(2))),
    "VC lower bound with v for v - 1": ("vc_lower", one_dimension_more),
    "a third of the VC lower bound": ("vc_lower", scaled(1 / 3)),
    "two-point bound without 1 - epsilon": ("two_point_lower", one_region),
}


def plant(mistake):
    name, wrong = MISTAKES[mistake]
    setattr(bounds, name, partial(wrong, getattr(bounds, name)))
