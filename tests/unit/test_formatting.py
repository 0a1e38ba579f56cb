from fractions import Fraction
from math import inf, nan

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacnotes.formatting import percent, significant, written


def read(text):
    """The number that a reader would take the text for."""
    plain = text.translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ","))
    if "×" not in text and not text.isascii() and not text[-1].isdecimal():
        plain = f"1 × {plain}"
    return float(plain.replace(" × 10", "e"))


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (0, "0"),
        (-0.0, "0"),
        (1, "1"),
        (0.1 + 0.2, "0.3"),
        (-12.345, "−12.3"),
        (99.94, "99.9"),
        (99.96, "100"),
        (1234.6, "1,235"),
        (-1234.6, "−1,235"),
        (0.999, "0.999"),
        (0.9996, "0.9996"),
        (1 - 2**-53, "0.9999999999999999"),
        (0.0001, "0.0001"),
        (0.0000999, "9.99 × 10⁻⁵"),
        (1e-6, "10⁻⁶"),
        (-1e-6, "−1 × 10⁻⁶"),
        (1.1e-6, "1.1 × 10⁻⁶"),
        (10**15 - 1, "999,999,999,999,999"),
        (1e15, "10¹⁵"),
        (1.2345e15, "1.23 × 10¹⁵"),
        pytest.param(3**1000, "1.32 × 10⁴⁷⁷", id="3**1000"),
        (Fraction(1, 3), "0.333"),
        (np.int64(2120), "2,120"),
        (np.float32(0.1), "0.1"),
    ],
)
def test_significant(number, text):
    assert significant(number) == text


@pytest.mark.parametrize(
    ("share", "text"),
    [
        (0, "0%"),
        (1, "100%"),
        (0.07, "7%"),
        (-0.12345, "−12.3%"),
        (0.99996, "99.996%"),
        (1e-6, "0.0001%"),
        (2.5e-9, "2.5 × 10⁻⁷%"),
    ],
)
def test_percent(share, text):
    assert percent(share) == text


@given(st.floats(-1e300, 1e300, allow_subnormal=False))
def test_what_is_written_is_within_half_a_percent(number):
    assert read(significant(number)) == pytest.approx(number, rel=0.005, abs=0)


@given(st.floats(0, 1, exclude_min=True, exclude_max=True))
def test_an_uncertain_event_is_never_written_as_certain(share):
    assert significant(share) not in ("0", "1")
    assert percent(share) not in ("0%", "100%")


@pytest.mark.parametrize("write", [significant, percent])
@pytest.mark.parametrize("number", [nan, inf, -inf])
def test_only_finite_numbers_are_written(write, number):
    with pytest.raises(ValueError, match="must be finite"):
        write(number)


@pytest.mark.parametrize("style", ["", "%", ".2f", ",.0f", ".1%", ".3g", ".2e", ".2", "f"])
def test_up_and_down_enclose_the_number_and_one_of_them_is_nearest(style):
    def shown(number, direction):
        text = written(number, f"{style} {direction}".strip())
        return read(text.removesuffix("%")) / (100 if "%" in text else 1)

    rng = np.random.default_rng(0)
    sizes = rng.choice([-1, 1], 300) * 10 ** rng.uniform(-4, 5, 300)
    for number in [*sizes.tolist(), *(1 - 10 ** rng.uniform(-8, -2, 50)).tolist()]:
        low, high = shown(number, "down"), shown(number, "up")
        assert low <= number <= high
        assert shown(number, "") in (low, high)


@pytest.mark.parametrize(
    ("number", "style", "text"),
    [
        (0.1, "", "0.1"),
        (1 - 0.98, "%", "2%"),
        (0.1 + 0.2, ".2f", "0.30"),
        (1 - 0.9999, "%", "0.01%"),
        (1 - 1e-10, "", "0.9999999999"),
        (0.0, "%", "0%"),
        (2120, "", "2,120"),
        (10**30 + 1, "d", str(10**30 + 1)),
    ],
)
def test_float_noise_is_not_rounded_outward(number, style, text):
    assert written(number, f"{style} up") == written(number, f"{style} down") == text


def test_a_bound_never_becomes_a_certainty():
    assert written(1e-20, ".2f up") == "0.01"
    assert percent(0.99996, "up") == "99.996%"
    assert percent(0.999964, "down") == "99.996%"
    assert significant(3**1000, "up") == "1.33 × 10⁴⁷⁷"


def test_an_unknown_direction_is_refused():
    with pytest.raises(ValueError, match=r"^direction must"):
        percent(0.5, "upward")
