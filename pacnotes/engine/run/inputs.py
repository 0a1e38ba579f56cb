"""What a page depends on besides its own text, so that a change to any of it can be noticed."""

import hashlib
import os
import re
import sys
import sysconfig
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import get_ident
from typing import Any, NamedTuple

PACKAGE = Path(__file__).parents[2]
_STANDARD = sysconfig.get_path("stdlib") + os.sep
_INSTALLED = re.compile(r"[/\\](site|dist)-packages([/\\]|$)")
_MACHINE = re.compile(r"/(proc|sys)/|/dev/null|.*\\nul$|.*__pycache__|.*\.(so[.\d]*|dylib|dll)$")

_READS = {"open", "os.listdir", "os.scandir"}
_SIDE_EFFECTS = {"os.system", "os.fork", "os.forkpty", "os.posix_spawn", "os.spawn", "os.rename"}
_SIDE_EFFECTS |= {"os.remove", "subprocess.Popen", "socket.connect", "socket.getaddrinfo"}
_SIDE_EFFECTS |= {"_winapi.CreateProcess"}


def is_library(path: str) -> bool:
    """Whether it belongs to Python or to an installed library. This package is never one."""
    inside = path.startswith(_STANDARD) or _INSTALLED.search(path)
    return bool(inside) and not path.startswith(f"{PACKAGE}{os.sep}")


def is_standard(path: str) -> bool:
    return path.startswith((_STANDARD, "<frozen ")) and not _INSTALLED.search(path)


def is_authors(path: str) -> bool:
    return path.endswith(".py") and not is_library(path) and not Path(path).is_relative_to(PACKAGE)


def own_path(name: object) -> str | None:
    """In full, unless it is Python's, a library's or the machine's own business."""
    if not isinstance(name, str | bytes | os.PathLike):
        return None
    path = os.path.abspath(os.fsdecode(name))  # noqa: PTH100
    return None if path in sys.path or is_library(path) or _MACHINE.match(path) else path


def libraries() -> list[str]:
    """The version of Python and of everything that is installed."""
    folders = (Path(folder) for folder in sys.path if _INSTALLED.search(folder))
    return [sys.version, *sorted(path.name for each in folders for path in each.glob("*-info"))]


class Stamp(NamedTuple):
    modified: int = 0
    # On Windows this is the time of creation. Elsewhere it shows an edit that hides its date.
    changed: int = 0
    size: int = -1


def stamp(path: str | Path) -> Stamp:
    """Changes when the file is edited, made or deleted, and is quicker than reading it."""
    try:
        status = os.stat(path)  # noqa: PTH116
    except OSError:
        return Stamp()
    return Stamp(status.st_mtime_ns, status.st_ctime_ns, status.st_size)


def fingerprint(path: str) -> str:
    """Of a file's contents, or of a folder's names."""
    try:
        if Path(path).is_dir():
            return hashlib.sha256(repr(sorted(Path(path).iterdir())).encode()).hexdigest()
        # Reading a device or a pipe might never end, so it matches nothing.
        if Path(path).exists() and not Path(path).is_file():
            return os.urandom(16).hex()
        return hashlib.sha256(Path(path).read_bytes()).hexdigest()
    except OSError:
        return "missing"


def fingerprints(paths: Iterable[str], *, since: int) -> dict[str, str] | None:
    """None if a path has changed since that time, when what was read may not be what is there."""
    found = {path: fingerprint(path) for path in paths}
    stamps = [stamp(path) for path in found]
    return None if any(max(each.modified, each.changed) > since for each in stamps) else found


class Reads:
    """The files and folders that this process opens while `listening`, libraries aside."""

    def __init__(self) -> None:
        self.listening: Callable[[], bool] = lambda: False
        self.side_effects = False
        self.paths: set[str] = set()
        sys.addaudithook(self._audit)

    @contextmanager
    def in_this_thread(self) -> Iterator[None]:
        thread = get_ident()
        self.listening = lambda: get_ident() == thread
        try:
            yield
        finally:
            self.listening = lambda: False

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if (event not in _READS and event not in _SIDE_EFFECTS) or not self.listening():
            return
        if event in _SIDE_EFFECTS:
            # Python moves its new bytecode into place.
            self.side_effects |= not _MACHINE.match(str(arguments[0]) if arguments else "")
            return
        path = own_path("." if arguments[0] is None else arguments[0])
        if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR):
            # A process that is spawned is seen only by the pipe that leads to it.
            self.side_effects |= bool(path) or isinstance(arguments[0], int)
        # Python lists the folders that it imports from.
        elif path and (event == "open" or not path.startswith(str(PACKAGE))):
            self.paths.add(path)
