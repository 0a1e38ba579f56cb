"""What `mkdocs serve` keeps between rebuilds, and between starts. The folder may be deleted."""

import hashlib
import os
import pickle
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from pacnotes.engine.run.inputs import PACKAGE, fingerprint, libraries


def engine_version() -> str:
    """Changes with the code that the builder itself runs."""
    patterns = "engine/**/*.py", "formulas/**/*.py", "formatting.py", "_outward.py"
    sources = [path for pattern in patterns for path in sorted(PACKAGE.glob(pattern))]
    return _digest([libraries(), [fingerprint(str(path)) for path in sources]])


# That of the code which this process has imported.
_running_version = cache(engine_version)


class Cache:
    """One entry for each name. It serves one build, during which each input is read once."""

    def __init__(self, project: Path) -> None:
        self._folder = project / ".cache" / "pacnotes"
        self._version = _running_version()
        self._fingerprint = cache(fingerprint)

    def get(self, name: str, key: object) -> Any:
        """The value that was stored with this key, if none of its inputs has changed."""
        try:
            with (self._folder / _digest(name)).open("rb") as file:
                if file.readline() != self._heading(key):
                    return None
                inputs, value = pickle.load(file)
        # A damaged pickle can raise nearly anything.
        except Exception:
            return None
        fresh = all(self._fingerprint(path) == found for path, found in inputs.items())
        return value if fresh else None

    def put(self, name: str, key: object, value: object, inputs: dict[str, str] | None) -> None:
        if inputs is None:
            return
        # A folder that cannot be written costs only time.
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            (self._folder / ".gitignore").write_text("*\n")
            with NamedTemporaryFile(dir=self._folder, delete=False) as file:
                file.write(self._heading(key) + pickle.dumps((inputs, value)))
            os.replace(file.name, self._folder / _digest(name))  # noqa: PTH105

    def _heading(self, key: object) -> bytes:
        return f"{_digest([self._version, key])}\n".encode()


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()
