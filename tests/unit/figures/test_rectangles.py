import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacnotes import Box, Uniform, datasets, true_error
from pacnotes.figures import rectangles

WINDOW = Box([0, 0], [10, 10])
VIEW = rectangles.View(WINDOW)
corners = st.lists(st.tuples(st.integers(-2, 12), st.integers(-2, 12)), min_size=2, max_size=2)
boxes = st.just(Box.empty(2)) | corners.map(lambda pair: Box(*np.sort(pair, axis=0)))


def drawn(figure):
    axes = figure.axes[0]
    return {artist.get_label(): artist for artist in [*axes.lines, *axes.patches]}


@given(boxes, boxes)
def test_the_shaded_cells_have_the_area_of_the_true_error(first, second):
    cells = rectangles.error_cells(first, second, WINDOW)
    shaded = sum(map(Uniform(WINDOW).mass, cells))
    assert shaded == pytest.approx(true_error(first, second, Uniform(WINDOW)), abs=1e-12)


def test_a_scene_draws_each_part_where_it_is():
    points, labels = [[2, 3], [4, 5], [9, 9], [50, 50]], [1, 1, -1, -1]
    target, fit = Box([1, 1], [6, 7]), Box([2, 3], [4, 5])
    parts = drawn(rectangles.scene(VIEW, sample=(points, labels), target=target, hypothesis=fit))

    assert parts["positive"].get_xydata().tolist() == [[2, 3], [4, 5]]
    assert parts["negative"].get_xydata().tolist() == [[9, 9]]
    assert {*map(tuple, parts["target"].get_xydata())} == {(1, 1), (6, 1), (6, 7), (1, 7)}
    assert parts["target"].get_linestyle() != parts["hypothesis"].get_linestyle()
    region = parts["error region"].get_path()
    assert region.contains_points([[5, 6], [3, 4], [8, 8]]).tolist() == [True, False, False]


def test_an_empty_hypothesis_and_an_infinite_target_can_be_drawn():
    half_plane = Box([5, -np.inf], [np.inf, np.inf])
    parts = drawn(rectangles.scene(VIEW, target=half_plane, hypothesis=Box.empty(2)))
    assert len(parts["hypothesis"].get_xydata()) == 0
    assert parts["error region"].get_path().get_extents().bounds == (5, 0, 5, 10)


def test_a_flat_strip_is_drawn_as_a_line():
    strips = [Box([1, 1], [2, 9]), Box([8, 1], [9, 9]), Box([1, 1], [9, 1]), Box([1, 7], [9, 9])]
    parts = drawn(rectangles.strips(VIEW, Box([1, 1], [9, 9]), strips))
    assert set(parts["bottom"].get_ydata()) == {1}
    assert parts["top"].get_path().get_extents().bounds == (1, 7, 8, 2)


def test_each_sweep_shades_only_its_own_ground():
    left = [Box([0.25, 0], [1, 1]), Box([0.25, 0], [0.75, 1])]
    stops = [[0.25, 0.5], [0.75, 0.5]]
    parts = drawn(rectangles.sweeps(stops, stops, left))
    assert parts["sweep 2"].get_path().get_extents().bounds == (0.75, 0, 0.25, 1)


def test_a_view_of_the_weather_follows_the_town_and_the_target():
    points, dates = seattle = datasets.seattle()
    close_up = rectangles.weather_view(seattle, Box([8, 0], [24, 5]), close=True)
    assert close_up.window == Box([3, -0.9], [29, 6.5])
    hot = datasets.Weather(np.add(points, [15, 0]), dates)
    assert rectangles.weather_view(hot, Box([25, 0], [35, 25])).window == Box([13, -6], [51, 50])
