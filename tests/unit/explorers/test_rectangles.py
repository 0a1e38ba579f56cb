"""What the rectangles explorer is given."""

import json

import numpy as np
import pytest

from pacnotes import Box, datasets
from pacnotes.explorers.rectangles import MOST_M, rectangles, scenes

POINT = [[0.5, 0.5]]


def test_it_opens_on_the_given_sample_and_survives_json():
    explorer = rectangles("cross", [[0, 0.5], [-1, 0]], epsilon=0.1)
    data = json.loads(json.dumps(explorer.data, allow_nan=False))
    assert (data["scene"], data["sample"]) == ("cross", [[0, 0.5], [-1, 0]])
    assert (data["m"]["value"], data["epsilon"]["value"]) == (2, 0.1)
    assert data["scenes"]["seattle"]["target"] == [8, 24, 0, 5]
    assert data["scenes"]["seattle"]["law"]["points"] == datasets.seattle().points.tolist()


@pytest.mark.parametrize("scene", scenes().values(), ids=scenes())
def test_the_target_and_the_magnets_rest_on_stops(scene):
    for axis, low, high in zip(scene.axes, scene.target.lower, scene.target.upper, strict=True):
        assert (np.diff(axis.stops) > 0).all()
        assert {low, high, *axis.magnets} <= set(axis.stops)
        assert "-0.0" not in map(str, axis.stops)


def test_an_edge_can_rest_on_every_recorded_value_in_the_window():
    for axis, values in zip(scenes()["seattle"].axes, datasets.seattle().points.T, strict=True):
        assert set(values[values <= axis.stops[-1]]) <= set(axis.stops)


@pytest.mark.parametrize(
    ("scene", "sample", "epsilon", "message"),
    [
        ("mars", POINT, 0.1, "scene must be one of uniform, gaussian, cross, seattle"),
        (["uniform"], POINT, 0.1, "scene must be"),
        ("uniform", [], 0.1, "the size of sample"),
        ("uniform", np.zeros((MOST_M + 1, 2)), 0.1, "the size of sample"),
        ("uniform", [[1, 2, 3]], 0.1, "sample must have shape"),
        ("uniform", [[np.nan, 0]], 0.1, "sample must be numbers"),
        ("uniform", POINT, "0.1", "epsilon must be"),
        ("uniform", POINT, 1e-4, "epsilon must be from"),
        ("uniform", POINT, 0.95, "epsilon must be from"),
    ],
)
def test_bad_arguments_are_refused(scene, sample, epsilon, message):
    with pytest.raises(ValueError, match=message):
        rectangles(scene, sample, epsilon=epsilon)


def test_another_town_brings_its_name_its_days_and_its_window():
    points, dates = datasets.seattle()
    town = datasets.Weather(np.add(points, [15, 0]), dates, "Cross")
    data = rectangles("town", POINT, epsilon=0.1, town=town, target=Box([25, 0], [35, 20])).data
    assert list(data["scenes"]) == ["uniform", "gaussian", "cross", "town"]
    scene = data["scenes"][data["scene"]]
    assert (scene["title"], scene["target"]) == ("Cross", [25, 35, 0, 20])
    assert scene["law"]["points"] == town.points.tolist()
    assert [(axis["stops"][0], axis["stops"][-1]) for axis in scene["axes"]] == [(13, 51), (-4, 40)]


def test_the_town_is_seattle_by_default():
    named = rectangles("town", POINT, epsilon=0.1, town=datasets.seattle())
    assert named == rectangles("seattle", POINT, epsilon=0.1)
