"""The rectangles explorer: a target to drag, its tightest fit and its four strips."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from pacnotes import datasets
from pacnotes._arguments import Floats, count, point_rows, probability, refusal
from pacnotes.core.boxes import Box
from pacnotes.core.distributions import Cross, Empirical, Gaussian, Uniform
from pacnotes.explorers import Explorer

LEAST_M, MOST_M = 1, 10_000
LEAST_EPSILON, MOST_EPSILON = 0.001, 0.9
TRIALS = 1000
_RUNNER = Box([8, 0], [24, 5])


class Axis(NamedTuple):
    """One coordinate of the picture.

    Attributes:
        label: What it measures.
        stops: Where a dragged edge may rest, in order. The first and last bound the window.
        magnets: The stops that attract an edge, because the mass jumps or ends there.
    """

    label: str
    stops: list[float]
    magnets: tuple[float, ...] = ()


class Scene(NamedTuple):
    """A distribution on the menu, with the target that it starts from."""

    title: str
    distribution: Uniform | Gaussian | Cross | Empirical
    target: Box
    axes: tuple[Axis, Axis]


def scenes(*, town: datasets.Weather | None = None, target: Box | None = None) -> dict[str, Scene]:
    """The distributions that the reader can choose, by name.

    The last is a `town`'s weather with the runner's `target`. Its name is "seattle" for Seattle,
    which is the default, and "town" for any other.
    """
    town = datasets.seattle() if town is None else town
    if not isinstance(town, datasets.Weather):
        raise refusal("town", "a Weather, such as datasets.weather(...) returns", town)
    square = Uniform(Box([0, 0], [1, 1]))
    return {
        "uniform": Scene("Uniform", square, Box([0.15, 0.2], [0.85, 0.8]), _plane(0, 1, 0.005)),
        "gaussian": Scene(
            "Gaussian", Gaussian([0, 0], 1), Box([-1, -1.5], [2.2, 1.5]), _plane(-3, 3, 0.025)
        ),
        "cross": Scene(
            "Cross", Cross(2), Box([-1, -1], [1, 1]), _plane(-1.2, 1.2, 0.01, (-1, 0, 1))
        ),
        "seattle" if town.name == "Seattle" else "town": _town(
            town, _RUNNER if target is None else target
        ),
    }


def rectangles(
    scene: str,
    sample: ArrayLike,
    *,
    epsilon: float,
    town: datasets.Weather | None = None,
    target: Box | None = None,
) -> Explorer:
    """The explorer, opening on one of the `scenes` and a `sample` from it, of shape (m, 2).

    The scene "town" shows the weather of `town`, by default Seattle, with the runner's `target`.

    Examples:
        >>> sample = scenes()["cross"].distribution.sample(30, rng=1)
        >>> rectangles("cross", sample, epsilon=0.2).name
        'rectangles'
    """
    menu = scenes(town=town, target=target)
    if isinstance(scene, str) and scene == "town":
        scene = list(menu)[-1]
    if not isinstance(scene, str) or scene not in menu:
        raise refusal("scene", f"one of {', '.join(menu)}", scene)
    points = point_rows(sample, 2, name="sample")
    m = count("the size of sample", len(points), least=LEAST_M, most=MOST_M)
    epsilon = probability("epsilon", epsilon)
    if not LEAST_EPSILON <= epsilon <= MOST_EPSILON:
        raise refusal("epsilon", f"from {LEAST_EPSILON} to {MOST_EPSILON}", epsilon)
    data = {
        "scenes": {name: _described(choice) for name, choice in menu.items()},
        "scene": scene,
        "sample": points.tolist(),
        "m": {"value": m, "least": LEAST_M, "most": MOST_M},
        "epsilon": {"value": epsilon, "least": LEAST_EPSILON, "most": MOST_EPSILON},
        "trials": TRIALS,
    }
    statements = ("hit-all-four", "four-strips", "binomial-bound", "one-region")
    return Explorer("rectangles", data, statements)


def _town(town: datasets.Weather, target: Box) -> Scene:
    days, frame = town.points, town.window(target)
    # Room below the dry days, so that an edge can be dragged past them.
    window = Box(frame.lower - [0, frame.upper[1] / 10], frame.upper)

    def stops(axis: int) -> list[float]:
        # The mass changes only at a recorded value, so those are the places worth stopping at.
        low, high, values = window.lower[axis], window.upper[axis], days[:, axis]
        below = np.arange(low, min(values.min(), high), max(0.25, (high - low) / 200))
        ends = [target.lower[axis], target.upper[axis], high]
        return _in_order(np.concatenate([below, values[values <= high], ends]))

    axes = Axis("highest temperature (°C)", stops(0)), Axis("precipitation (mm)", stops(1), (0,))
    return Scene(town.name, Empirical(days), target, axes)


def _plane(
    low: float, high: float, step: float, magnets: tuple[float, ...] = ()
) -> tuple[Axis, Axis]:
    stops = _in_order(np.arange(low, high + step / 2, step))
    return Axis("x₁", stops, magnets), Axis("x₂", stops, magnets)


def _in_order(values: Floats) -> list[float]:
    # Rounding gives the float that a typed decimal would, and adding zero turns −0 into 0.
    return [float(value) + 0 for value in np.unique(values.round(9))]


def _sides(box: Box) -> list[float]:
    """Left, right, bottom and top, which is the order of the strips."""
    return [float(side) for pair in zip(box.lower, box.upper, strict=True) for side in pair]


def _described(scene: Scene) -> dict[str, object]:
    law: dict[str, object]
    match scene.distribution:
        case Uniform(box=box):
            law = {"kind": "uniform", "box": _sides(box)}
        case Gaussian(mean=mean, sd=sd):
            law = {"kind": "gaussian", "mean": mean.tolist(), "sd": sd.tolist()}
        case Cross():
            law = {"kind": "cross"}
        case Empirical(points=points):
            law = {"kind": "empirical", "points": points.tolist()}
    axes = [axis._asdict() for axis in scene.axes]
    return {"title": scene.title, "law": law, "target": _sides(scene.target), "axes": axes}
