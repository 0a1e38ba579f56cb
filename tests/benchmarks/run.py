"""Measures each figure on the performance page beside its baseline.

Run `uv run python -m tests.benchmarks.run` on an idle machine. It needs `chromium` on the path.
"""

import shutil
import sys
import time
import timeit
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
from playwright.sync_api import sync_playwright

from pacnotes import Box, Cross, Empirical, Gaussian, Uniform, datasets, simulate
from tests.browser.visiting import first_visit
from tests.course.building import build, copy_course
from tests.course.sources import PAGES
from tests.engine.server import serving

M = 906
DAYS = datasets.seattle().points
rng = np.random.default_rng(1)


def draw_cross():
    points = np.zeros((M, 2))
    points[np.arange(M), rng.integers(2, size=M)] = rng.uniform(-1, 1, M)
    return points


# The target, the distribution, a plain draw from it, and the speed-up to reach.
CASES = {
    "uniform": (
        Box([0.2, 0.2], [0.8, 0.8]),
        Uniform(Box([0, 0], [1, 1])),
        lambda: rng.random((M, 2)),
        200,
    ),
    "Gaussian": (
        Box([-1, -1], [1, 1]),
        Gaussian([0, 0], 1),
        lambda: rng.standard_normal((M, 2)),
        200,
    ),
    "cross": (Box([-1, -1], [1, 1]), Cross(2), draw_cross, 200),
    "Seattle": (
        Box([8, 0], [24, 5]),
        Empirical(DAYS),
        lambda: DAYS[rng.integers(len(DAYS), size=M)],
        10,
    ),
}


def plain_loop(target, draw, trials):
    lower, upper = target.lower, target.upper
    for _ in range(trials):
        points = draw()
        positives = points[((lower <= points) & (points <= upper)).all(axis=1)]
        positives.min(axis=0), positives.max(axis=0)


def per_trial(experiment, trials):
    return min(timeit.repeat(lambda: experiment(trials=trials), number=1, repeat=7)) / trials


def simulations():
    for name, (target, distribution, draw, goal) in CASES.items():
        plain = per_trial(partial(plain_loop, target, draw), 2000)
        ours, huge = (
            per_trial(partial(simulate, target, distribution, m=m, rng=rng), 100_000)
            for m in (M, 10**9)
        )
        figures = f"{plain / ours:.0f}× ({ours * 1e6:.2f} µs a trial against {plain * 1e6:.0f} µs)"
        yield f"simulate, {name}, m = {M}", figures, plain / ours >= goal
        yield (
            f"simulate, {name}, m = 10⁹",
            f"{huge / ours:.2f}× the time at m = {M}",
            huge <= 2 * ours,
        )


def editing(browser, project):
    started = time.perf_counter()
    with serving(project, project) as server:
        cold, waits = time.perf_counter() - started, []
        page = browser.new_page()
        for lecture in sorted(project.glob("docs/lectures/*.md")):
            page.goto(f"http://127.0.0.1:{server.port}/lectures/{lecture.stem}/")
            started = time.perf_counter()
            with lecture.open("a", encoding="utf-8") as file:
                file.write("\nA new sentence.\n")
            page.wait_for_function(
                "document.body.textContent.includes('A new sentence.')", polling=20, timeout=300_000
            )
            waits.append(time.perf_counter() - started)
        page.close()
    wait = median(waits)
    figures = (
        f"{cold / wait:.0f}× ({wait:.1f} s, at worst {max(waits):.1f} s, against {cold:.0f} s)"
    )
    yield "prose edit, until visible", figures, cold / wait >= 10


def publishing(browser, project):
    started = time.perf_counter()
    site = build(project, project / "site")
    seconds = time.perf_counter() - started
    yield "cold build", f"{seconds:.0f} s", seconds <= 75
    weights = {url: sum(first_visit(browser, site, url).values()) for url in PAGES}
    heaviest = max(weights, key=weights.get)
    figures = (
        f"{min(weights.values()) / 1000:.0f} to {weights[heaviest] / 1000:.0f} KB ({heaviest})"
    )
    yield "first visit, gzipped", figures, weights[heaviest] <= 350_000


def measurements():
    yield from simulations()
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield from publishing(browser, copy_course(Path(folder, "built")))
        yield from editing(browser, copy_course(Path(folder, "edited")))


if __name__ == "__main__":
    missed = False
    for what, figures, reached in measurements():
        print(f"{what:<30}{figures}{'' if reached else '  MISSED'}", flush=True)
        missed |= not reached
    sys.exit(missed)
