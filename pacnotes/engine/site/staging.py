"""A site is built elsewhere, and takes the last one's place only when it is whole and right."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory


def publish(built: Path, site: Path) -> None:
    """Replace the site's contents. Like MkDocs, keep the folder itself and its hidden files."""
    site.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=site, prefix=".") as name:
        new, old = Path(name, "new"), Path(name, "old")
        # Across disks this is a slow copy, so it comes before anything is touched.
        shutil.move(built, new)
        old.mkdir()
        incoming = [(path, site / path.name) for path in new.iterdir()]
        outgoing = [
            (path, old / path.name)
            for path in site.iterdir()
            if not path.name.startswith(".") or (new / path.name).exists()
        ]
        # Ctrl+C reaches only the main thread.
        with ThreadPoolExecutor(1) as uninterrupted:
            uninterrupted.submit(_rename_all, outgoing + incoming).result()


def _rename_all(moves: list[tuple[Path, Path]]) -> None:
    for done, (origin, destination) in enumerate(moves):
        try:
            origin.rename(destination)
        except OSError:
            for back, moved in reversed(moves[:done]):
                moved.rename(back)
            raise
