import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from pacnotes.figures import canvas, curves, themed
from pacnotes.figures.layout import label


def rising(**options):
    curve = curves.Curve("a long name at the very end", [3, 4e4], [2, 3e7], at=1)
    return curves.plot(curve, xlabel="x", ylabel="y", **options)


def with_title():
    figure, axes = canvas("x", "y")
    axes.set_title("two\nlines")
    label(axes, "outside", 1, 0.5, offset=(40, 0))
    return figure


def with_everything():
    figure, axes = canvas("x", "y")
    axes.plot([0, 1], label="line")
    axes.twinx().set_ylabel("other")
    figure.legend(loc="outside upper center")
    figure.supxlabel("below")
    return figure


def laid_out(figure):
    with themed():
        FigureCanvasAgg(figure)
        figure.draw_without_rendering()
    return figure


@pytest.mark.parametrize("draw", [rising, lambda: rising(log="xy"), with_title, with_everything])
def test_margins_hold_every_label_and_are_those_of_constrained_layout(draw):
    ours, theirs = draw(), draw()
    theirs.set_layout_engine("constrained")
    places = [laid_out(figure).axes[0].get_position().extents for figure in (ours, theirs)]
    assert places[0] == pytest.approx(places[1], abs=0.02)
    whole = ours.get_tightbbox()
    assert np.all(whole.p0 >= 0)
    assert np.all(whole.p1 <= ours.get_size_inches())


@pytest.mark.parametrize("width", [0.9, 0.95, 1])
def test_axes_of_a_fixed_aspect_push_no_label_off_the_figure(width):
    figure, axes = canvas(ylabel="y", size=(3.1, 3))
    axes.set(xlim=(0, width), ylim=(0, 1), aspect="equal", xticks=[], yticks=[0, 0.5, 1])
    assert laid_out(figure).get_tightbbox().x0 >= 0


def test_labels_that_leave_no_room_are_reported():
    figure, _ = canvas("x", "line\n" * 40)
    with pytest.warns(UserWarning, match="collapsed to zero"):
        laid_out(figure)


def test_a_logarithmic_axis_has_the_usual_marks_and_builds_no_other():
    figure = rising(log="x")
    figure.axes[0].set_xlim(25, 1000)
    (axes,) = laid_out(figure).axes
    assert list(axes.get_xticks()) == [100, 1000]
    assert axes.xaxis.get_minor_ticks() == []
    assert list(axes.lines[0].get_xdata()) == [*range(30, 100, 10), *range(200, 1000, 100)]
