import pytest

from pacnotes import Rate
from pacnotes.figures import curves


def test_rates_are_drawn_with_their_intervals():
    rates = [Rate(1, 10), Rate(5, 10)]
    axes = curves.plot(curves.Curve("rate", [1, 2], rates), xlabel="m", ylabel="p").axes[0]
    assert axes.lines[0].get_xydata().tolist() == [[1, 0.1], [2, 0.5]]
    bars = [segment[:, 1].tolist() for segment in axes.collections[0].get_segments()]
    assert bars == [[rate.low, rate.high] for rate in rates]


def test_a_label_stands_on_its_curve_and_axes_are_as_asked():
    curve = curves.Curve("square", [1, 2, 3], [1, 4, 9], at=1)
    axes = curves.plot(curve, xlabel="x", ylabel="y", log="x", percent="y").axes[0]
    assert [(text.get_text(), text.xy) for text in axes.texts] == [("square", (3, 9))]
    assert (axes.get_xscale(), axes.get_yscale()) == ("log", "linear")
    assert axes.yaxis.get_major_formatter()(0.25, 0) == "25%"


def test_an_unknown_look_is_refused():
    with pytest.raises(ValueError, match="look must be one of blue"):
        curves.plot(curves.Curve("a", [1], [1], "pink"), xlabel="x", ylabel="y")


def test_a_short_logarithmic_axis_has_more_than_one_label():
    (axes,) = curves.plot(
        curves.Curve("a", [30, 600], [1, 2]), xlabel="m", ylabel="y", log="x"
    ).axes
    assert [tick for tick in axes.get_xticks() if 30 <= tick <= 600] == [30, 100, 300]
