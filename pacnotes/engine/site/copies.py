"""Finds solutions that reach the site in a file that is copied as it is, such as a backup."""

import re
from pathlib import Path

from pacnotes.engine.course.course import Course
from pacnotes.engine.problems import Problem, name_of

# In a page, a percent notebook, or the JSON of a notebook.
_ANY = re.compile(rb'(?im)(?:^|"|\\n)[#> \t]*(?:/{3,} *solution|## *solutions?)\b')
_HELD = re.compile(rb"(?m)^[#> \t]*solution: *\W?withheld")
_MESSAGE = (
    "this file holds solutions, and would be published as it is\n"
    "Move it out of the site's folder, or leave it out with `exclude_docs`."
)


def problems(docs: Path, site: Path, course: Course) -> list[Problem]:
    """A page whose solutions are released may be copied, unless it holds one back."""
    release = course.release
    released = {each.page.path for each in course.documents if release.covers(each.page)}
    built: dict[str, list[Path]] = {}
    for path in site.rglob("*"):
        built.setdefault(path.name, []).append(path)
    found = []
    for path in sorted(each for each in docs.rglob("*") if each.is_file()):
        # mkdocs-jupyter makes a page of all that a notebook holds.
        page = (site / path.relative_to(docs)).with_suffix("")
        is_shown = path.suffix == ".ipynb" and (
            (page / "index.html").exists() or page.with_suffix(".html").exists()
        )
        is_shown = is_shown and not any(path.with_suffix(s).exists() for s in (".py", ".md"))
        if not (is_shown or path.name in built):
            continue
        content = path.read_bytes()
        is_released = release.is_whole or path.resolve() in released
        mark = (_HELD if is_released else _ANY).search(content)
        copies = (each.read_bytes() for each in built.get(path.name, []) if each.is_file())
        if mark and (is_shown or content in copies):
            found.append(Problem(name_of(path), content.count(b"\n", 0, mark.end()) + 1, _MESSAGE))
    return found
