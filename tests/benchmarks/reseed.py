"""Builds the course again and again with every seed changed, to show that none was picked.

Run `uv run python -m tests.benchmarks.reseed`, or add the first and last round, as in `21 40`.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.course.building import build, copy_course

# Python runs this as it starts, in the notebooks' kernels too.
SITECUSTOMIZE = """
import numpy as np

original = np.random.default_rng


def default_rng(seed=None):
    return original([{round}, seed] if isinstance(seed, int | np.integer) else seed)


np.random.default_rng = default_rng
"""


def main(first=1, last=20):
    failed, homes = 0, []
    for number in range(first, last + 1):
        with TemporaryDirectory() as name:
            project = copy_course(Path(name))
            (project / "sitecustomize.py").write_text(SITECUSTOMIZE.format(round=number))
            try:
                site = build(project, project / "site", PYTHONPATH=name)
            except AssertionError as error:
                failed += 1
                print(f"round {number} failed:\n{str(error).partition('ERROR')[2]}", flush=True)
                continue
            homes.append((site / "index.html").read_bytes())
            assert len(set(homes)) == len(homes), "the seeds did not change"
            print(f"round {number} passed", flush=True)
    return failed


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
