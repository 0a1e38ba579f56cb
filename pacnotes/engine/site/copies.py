"""Finds solutions that reach the site in a file that is copied as it is, such as a backup."""

import re
from collections.abc import Collection
from pathlib import Path

from pacnotes.engine.document import labs
from pacnotes.engine.document.release import Release
from pacnotes.engine.problems import Problem, name_of

# In a page, a percent notebook, or the JSON of a notebook.
_ANY = re.compile(rb'(?im)(?:^|"|\\n)[#> \t]*(?:/{3,} *solution|## *solutions?)\b')
_LAB_HEADING = re.compile(rb"(?im)^(?:# )?## *solutions?\b")
_HELD = re.compile(rb"(?m)^[#> \t]*solution: *\W?withheld")
_MESSAGE = (
    "this file holds solutions, and would be published as it is\n"
    "Move it out of the site's folder, or leave it out with `exclude_docs`."
)


def cut_labs(site: Path) -> None:
    """End each lab that was copied as source at its heading of solutions."""
    for path in site.rglob("*.py"):
        if heading := _LAB_HEADING.search(source := path.read_bytes()):
            # It may be a link to the author's own file.
            path.unlink()
            path.write_bytes(source[: heading.start()] + f"# *{labs.NOTICE}*\n".encode())


def problems(
    docs: Path, site: Path, release: Release, released: Collection[Path] = ()
) -> list[Problem]:
    """The `released` pages may be copied, unless they hold a solution back."""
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
        is_released = release.covers(None) or path.resolve() in released
        mark = (_HELD if is_released else _ANY).search(content)
        copies = (each.read_bytes() for each in built.get(path.name, []) if each.is_file())
        if mark and (is_shown or content in copies):
            found.append(Problem(name_of(path), content.count(b"\n", 0, mark.end()) + 1, _MESSAGE))
    return found
