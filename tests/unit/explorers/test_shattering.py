"""What the shattering explorer is given."""

import json

import numpy as np
import pytest

from pacnotes.explorers.shattering import MENU, MOST_COORDINATE, MOST_POINTS, PRESETS, shattering
from pacnotes.shattering import FAMILIES, shatter


def test_it_opens_on_the_given_points_and_survives_json():
    explorer = shattering(np.array([[0.0, MOST_COORDINATE], [3, 3], [3, 3]]), "half-planes")
    data = json.loads(json.dumps(explorer.data, allow_nan=False))
    assert (data["family"], data["points"]) == ("half-planes", [[0, 8], [3, 3], [3, 3]])
    assert {family.theorem for family in MENU.values()} < set(explorer.statements)
    assert shattering([], "thresholds").data["points"] == []


@pytest.mark.parametrize("name", MENU)
def test_the_presets_fit_the_grid_and_reach_the_dimension(name):
    family = MENU[name]
    assert family.d == FAMILIES[name]
    presets = PRESETS[family.d].values()
    assert all(shattering(points, name).data["points"] == points for points in presets)
    largest = max(len(points) for points in presets if shatter(points, name))
    assert largest == (family.vc_dim or MOST_POINTS)


def test_the_circle_is_one():
    offsets = np.subtract(PRESETS[2]["Circle of eight"], MOST_COORDINATE / 2)
    assert len(set((offsets**2).sum(axis=1))) == 1


@pytest.mark.parametrize(
    ("points", "family", "message"),
    [
        ([[1, 1]], "boxes", "family must be one of thresholds, intervals, rectangles"),
        ([[1, 1]], ["rectangles"], "family must be"),
        ([[1, 1]], "intervals", r"points must have shape \(m, 1\)"),
        ([[1]], "polygons", r"points must have shape \(m, 2\)"),
        ([[1]] * (MOST_POINTS + 1), "intervals", "points must number at most 8, not 9"),
        ([[0.5]], "intervals", "points must be whole numbers from 0 to 8"),
        ([[-1]], "intervals", "points must be whole"),
        ([[MOST_COORDINATE + 1]], "intervals", "points must be whole"),
        ([[np.nan]], "intervals", "points must be numbers"),
        ([["1"]], "intervals", "points must be"),
    ],
)
def test_bad_arguments_are_refused(points, family, message):
    with pytest.raises(ValueError, match=message):
        shattering(points, family)
