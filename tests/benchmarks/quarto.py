"""The same lecture in Quarto, which also runs a page's code and keeps the results."""

import os
import shutil
import sys
import time
from statistics import median

from tests.course.building import build
from tests.release.commands import run


def edit(course, lecture):
    """The seconds that it takes to render an edit to the prose, with its cache on."""
    if not shutil.which("quarto"):
        sys.exit("This measurement needs `quarto` on the path.")
    site = build(course.folder, course.folder / "site")
    folder = course.folder / "quarto"
    folder.mkdir()
    shutil.copy(site / "lectures" / lecture / f"{lecture}.ipynb", folder / "lecture.ipynb")
    run("quarto", "convert", "lecture.ipynb", cwd=folder)
    (folder / "lecture.ipynb").unlink()
    os.environ["QUARTO_PYTHON"] = sys.executable
    waits = []
    for _ in range(6):
        with (folder / "lecture.qmd").open("a", encoding="utf-8") as file:
            file.write("\n\nA new sentence.\n")
        started = time.perf_counter()
        run("quarto", "render", "lecture.qmd", "--cache", cwd=folder)
        waits.append(time.perf_counter() - started)
    # The first ran the code.
    return median(waits[1:])
