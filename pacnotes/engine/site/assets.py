"""The style sheets, font and scripts that every site gets from the package."""

from pathlib import Path

import mkdocs

from pacnotes.engine.run.inputs import PACKAGE

_FOLDER = "assets/pacnotes"
_SHEETS = ["course", "math", "finding", "running", "way", "questions", "search/style", "focus"]
_MODULES = ["explorers/load", "addresses", "previews", "focus", "progress"]
STYLES = [f"{_FOLDER}/{name}.css" for name in [*_SHEETS, "print"]]
SCRIPTS = [f"{_FOLDER}/{name}.js" for name in _MODULES]
# Only a page with the search dialog loads this one.
SEARCH = f"{_FOLDER}/search/dialog.js"
_LUNR = Path(mkdocs.__file__).parent / "contrib/search/templates/search/lunr.js"


def files() -> dict[str, Path]:
    """Each file, by its address in the site."""
    own = PACKAGE / "engine" / "site" / "theme"
    found = {path.relative_to(own): path for path in own.rglob("*.*")}
    found[Path("search/lunr.js")] = _LUNR
    for suffix in ("js", "css"):
        found |= {
            path.relative_to(PACKAGE): path for path in PACKAGE.glob(f"explorers/**/*.{suffix}")
        }
    return {f"{_FOLDER}/{name.as_posix()}": path for name, path in sorted(found.items())}
