"""Where the course's sources are, and the pages that they become."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
SITE_URL = "https://example.org/course/"
# Where a site gets the package's styles, font and scripts.
ASSETS = "assets/pacnotes"

SOURCES = sorted([*DOCS.rglob("*.md"), *DOCS.glob("labs/*.py")])
PAGES = [
    "" if path.name == "index.md" else f"{path.relative_to(DOCS).with_suffix('').as_posix()}/"
    for path in SOURCES
]
LECTURES = [url for url in PAGES if url.startswith("lectures/")]
SCREENS = {
    f"{device}-{scheme}": (width, scheme)
    for device, width in [("desktop", 1280), ("phone", 375)]
    for scheme in ["light", "dark"]
}
