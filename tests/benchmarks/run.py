"""Measures each figure on the performance page beside its baseline, and fails if one is missed.

Run `uv run python -m tests.benchmarks.run` on an idle Linux machine with two cores or more. It
needs `chromium`, `quarto` and `uv` on the path.
"""

import argparse
import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.benchmarks import waits
from tests.benchmarks.boosting import boosting
from tests.benchmarks.courses import Courses
from tests.benchmarks.simulation import simulations
from tests.browser.visiting import FIRST_VISIT, first_visit
from tests.course.building import build
from tests.course.sources import PAGES


def weight(courses, browser):
    folder = courses.plain().folder
    site = build(folder, folder / "site")
    sizes = {url: sum(first_visit(browser, site, url).values()) / 1000 for url in PAGES}
    heaviest = max(sizes, key=sizes.get)
    figures = f"{min(sizes.values()):.0f} to {sizes[heaviest]:.0f} KB ({heaviest})"
    goal = FIRST_VISIT / 1000
    yield "first visit, gzipped", f"{figures}, goal at most {goal:.0f} KB", sizes[heaviest] <= goal


def in_chromium(measure):
    def section(courses):
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            yield from measure(courses, browser)

    return section


SECTIONS = {
    "simulate": lambda courses: simulations(),
    "boost": lambda courses: boosting(),
    "build": waits.builds,
    "edit": in_chromium(waits.edits),
    "check": waits.check,
    "tests": waits.tests,
    "weight": in_chromium(weight),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)}; default all")
    parser.add_argument("--against", metavar="COMMIT", help="also compare `build` and `check`")
    arguments = parser.parse_args()
    chosen = arguments.sections or list(SECTIONS)
    if unknown := [name for name in chosen if name not in SECTIONS]:
        parser.error(f"there is no section {unknown[0]!r}; choose from {', '.join(SECTIONS)}")
    # The workers must follow the cores, and an earlier commit must import its own package.
    for name in ("PACNOTES_WORKERS", "PYTHONPATH"):
        os.environ.pop(name, None)

    missed = False
    with TemporaryDirectory() as folder:
        courses = Courses(Path(folder), arguments.against)
        for name in chosen:
            for what, figures, reached in SECTIONS[name](courses):
                print(f"{what:<44}{figures}{'' if reached else '  MISSED'}", flush=True)
                missed |= not reached
    return missed


if __name__ == "__main__":
    sys.exit(main())
