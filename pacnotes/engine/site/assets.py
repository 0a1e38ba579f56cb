"""The style sheets, font and scripts that every site gets from the package."""

from pathlib import Path

from pacnotes.engine.run.inputs import PACKAGE

_FOLDER = "assets/pacnotes"
STYLES = [f"{_FOLDER}/{name}.css" for name in ("course", "finding", "running", "print")]
SCRIPTS = [f"{_FOLDER}/{name}.js" for name in ("explorers/load", "addresses", "previews", "print")]


def files() -> dict[str, Path]:
    """Each file, by its address in the site."""
    own = PACKAGE / "engine" / "site" / "theme"
    found = {path.relative_to(own): path for path in own.rglob("*.*")}
    for suffix in ("js", "css"):
        found |= {
            path.relative_to(PACKAGE): path for path in PACKAGE.glob(f"explorers/**/*.{suffix}")
        }
    return {f"{_FOLDER}/{name.as_posix()}": path for name, path in sorted(found.items())}
