import re
from itertools import combinations

import numpy as np
import pytest
from matplotlib.patches import PathPatch

from pacnotes import datasets
from pacnotes.figures import examples, theme
from pacnotes.figures.svg import inline_svg
from pacnotes.ranking import pair_error

IMAGES, LABELS = datasets.digits()
AXES = {"xlabel": "x", "ylabel": "y"}
POINTS = [[9, 1], [0, 2], [8, 3], [1, 4]]


def texts(figure):
    return [text.get_text() for text in figure.axes[0].texts]


def lines(figure):
    return {line.get_label(): line for line in figure.axes[0].lines}


def ink_at(figure, left, top):
    """The opacity of each pixel of the digit whose corner is at (left, top)."""
    centres = [(left + column + 0.5, top + row + 0.5) for row, column in np.ndindex(8, 8)]
    shades = [patch for patch in figure.axes[0].patches if isinstance(patch, PathPatch)]
    ink = sum(shade.get_alpha() * shade.get_path().contains_points(centres) for shade in shades)
    return ink.reshape(8, 8)


def test_gallery_draws_each_digit_upright_with_its_label():
    figure = examples.gallery(IMAGES[:6], LABELS[:6])
    assert figure.axes[0].yaxis_inverted()
    assert texts(figure) == list("012345")
    for image, name in zip(IMAGES, figure.axes[0].texts, strict=False):
        middle, bottom = name.xy
        assert ink_at(figure, middle - 4, bottom - 8) == pytest.approx(image / 16)


def test_pixels_writes_each_amount_in_its_own_square():
    figure = examples.pixels(IMAGES[7])
    assert len(texts(figure)) == 64
    for text in figure.axes[0].texts:
        column, row = map(int, text.xy)
        assert float(text.get_text()) == IMAGES[7, row, column]


def test_neighbours_puts_the_nearest_below_and_marks_only_mistakes():
    figure = examples.neighbours(IMAGES[:2], [0, 1], nearest=IMAGES[[10, 8]], predicted=[0, 8])
    assert texts(figure)[:4] == ["0", "0 ✓", "1", "8 ✗"]
    assert ink_at(figure, 10, 0) == pytest.approx(IMAGES[1] / 16)
    assert ink_at(figure, 10, 10) == pytest.approx(IMAGES[8] / 16)


def test_orders_puts_the_best_on_top_and_dashes_the_lines_that_cross():
    figure = examples.orders([9, 5, 7, 1], [4, 3, 2, 1], title="learned")
    assert figure.axes[0].yaxis_inverted()
    drawn = {
        name: (*line.get_ydata(), line.get_linestyle()) for name, line in lines(figure).items()
    }
    assert drawn == {"A": (1, 1, "-"), "B": (3, 2, "--"), "C": (2, 3, "--"), "D": (4, 4, "-")}


@pytest.mark.parametrize("seed", range(5))
def test_orders_has_one_crossing_for_each_wrong_pair(seed):
    scores, relevance = np.random.default_rng(seed).random((2, 8))
    ends = [
        line.get_ydata() for line in lines(examples.orders(scores, relevance, title="")).values()
    ]
    crossed = [np.prod(one - other) < 0 for one, other in combinations(ends, 2)]
    assert np.mean(crossed) == pytest.approx(pair_error(scores, relevance))


def test_regression_joins_each_point_to_its_prediction():
    figure = examples.regression([3, 1], [7, 1], predicted=[6, 2], baseline=4, **AXES)
    assert {name: line.get_xydata().tolist() for name, line in lines(figure).items()} == {
        "examples": [[3, 7], [1, 1]],
        "learned line": [[1, 2], [3, 6]],
        "baseline": [[1, 4], [3, 4]],
    }
    misses = figure.axes[0].collections[0].get_segments()
    assert np.array_equal(misses, [[[3, 7], [3, 6]], [[1, 1], [1, 2]]])


def test_the_same_split_looks_the_same_whatever_the_groups_are_called():
    numbered = examples.groups(POINTS, [0, 1, 0, 1], title="", **AXES)
    named = examples.groups(POINTS, ["b", "a", "b", "a"], title="", **AXES)
    for figure in (numbered, named):
        left, right = lines(figure).values()
        assert left.get_xydata().tolist() == [[0, 2], [1, 4]]
        assert (left.get_color(), right.get_color()) == (theme.BLUE, theme.ORANGE)
        assert left.get_marker() != right.get_marker()
    assert (texts(numbered), texts(named)) == ([], ["a", "b"])


def test_more_neighbours_are_drawn_no_smaller():
    def inches_a_pixel(count):
        blank, zeros = np.zeros((count, 8, 8)), [0] * count
        figure = examples.neighbours(blank, zeros, nearest=blank, predicted=zeros)
        return figure.get_figwidth() / np.ptp(figure.axes[0].get_xlim())

    assert inches_a_pixel(20) == pytest.approx(inches_a_pixel(6), rel=0.05)


def test_many_groups_all_look_different():
    drawn = lines(examples.groups(np.ones((25, 2)), range(25), title="", **AXES)).values()
    assert len({(line.get_color(), line.get_marker()) for line in drawn}) == 25


def test_groups_marks_the_centres():
    figure = examples.groups(POINTS, [0, 1, 0, 1], centres=[[8, 2], [1, 3]], title="", **AXES)
    assert lines(figure)["centres"].get_xydata().tolist() == [[8, 2], [1, 3]]


@pytest.mark.parametrize(
    "draw",
    [
        lambda: examples.gallery(IMAGES[:2], [0, 1]),
        lambda: examples.pixels(IMAGES[0]),
        lambda: examples.neighbours(IMAGES[:2], [0, 1], nearest=IMAGES[:2], predicted=[0, 2]),
        lambda: examples.orders([1, 2, 3], [2, 1, 3], title="t"),
        lambda: examples.regression([3, 1], [7, 1], predicted=[6, 2], baseline=4, **AXES),
        lambda: examples.groups(POINTS, list("abab"), centres=[[1, 1]], title="t", **AXES),
    ],
)
def test_every_colour_follows_the_theme(draw):
    svg = inline_svg(draw(), alt="a figure")
    assert "<image" not in svg
    assert not re.search(r"(fill|stroke): #", svg)


@pytest.mark.parametrize(
    ("name", "draw"),
    [
        ("images", lambda: examples.gallery(IMAGES[0], [0])),
        ("images", lambda: examples.gallery(IMAGES[:0], [])),
        ("labels", lambda: examples.gallery(IMAGES[:2], [0])),
        ("image", lambda: examples.pixels(255 * IMAGES[0])),
        ("nearest", lambda: examples.neighbours(IMAGES[:1], [0], nearest=IMAGES, predicted=[0])),
        ("scores", lambda: examples.orders(range(27), range(27), title="")),
        ("relevance", lambda: examples.orders([1, 2], [1], title="")),
        ("x", lambda: examples.regression([], [], predicted=[], baseline=0, **AXES)),
        ("y", lambda: examples.regression([1, 2], [1], predicted=[1, 2], baseline=0, **AXES)),
        ("membership", lambda: examples.groups(POINTS, [0], title="", **AXES)),
        ("membership", lambda: examples.groups(np.ones((26, 2)), range(26), title="", **AXES)),
    ],
)
def test_bad_input_is_named(name, draw):
    with pytest.raises(ValueError, match=f"^{name} must"):
        draw()
