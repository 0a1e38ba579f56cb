"""What a page depends on besides its own text, so that a change to any of it can be noticed."""

import ast
import hashlib
import os
import re
import sys
import sysconfig
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from threading import get_ident
from types import CodeType
from typing import Any, NamedTuple

PACKAGE = Path(__file__).parents[2]
_STANDARD = sysconfig.get_path("stdlib") + os.sep
_INSTALLED = re.compile(r"[/\\](site|dist)-packages([/\\]|$)")
_MACHINE = re.compile(r"/(proc|sys)/|/dev/null|.*__pycache__")

# Any other library might open files from compiled code, where Python cannot see it.
_FOLLOWED = sys.stdlib_module_names | {"matplotlib", "numpy", "pacnotes", "scipy", "sklearn"}
_FOLLOWED -= {
    "ctypes",
    "dbm",
    "shelve",
    "sqlite3",
    "datetime",
    "time",
    "linecache",
    "importlib",
    "zipimport",
}
# Code with these names may ask after a file, a folder or the environment, without opening it.
_UNSEEN = re.compile(
    r"l?exists|is_?(file|dir|symlink|link)|l?stat|access|get(size|.time)|resolve|realpath"
    r"|[ri]?glob|(list|scan|iter)dir|walk"
    r"|environ|getenv|expand(user|vars)|get_ipython|__import__|eval|exec"
    r"|(OS|IO|FileNotFound|Import|ModuleNotFound)Error|(Base)?Exception"
)
_READS = {"open", "os.listdir", "os.scandir"}
_SIDE_EFFECTS = {"os.system", "os.fork", "os.forkpty", "os.posix_spawn", "os.spawn", "os.rename"}
_SIDE_EFFECTS |= {"os.remove", "subprocess.Popen", "socket.connect", "socket.getaddrinfo"}


def is_library(path: str) -> bool:
    """Whether it belongs to Python or to an installed library. This package is never one."""
    inside = path.startswith(_STANDARD) or _INSTALLED.search(path)
    return bool(inside) and not path.startswith(f"{PACKAGE}{os.sep}")


def is_authors(path: str) -> bool:
    return path.endswith(".py") and not is_library(path) and not Path(path).is_relative_to(PACKAGE)


def libraries() -> list[str]:
    """The version of Python and of everything that is installed."""
    folders = (Path(folder) for folder in sys.path if _INSTALLED.search(folder))
    return [sys.version, *sorted(path.name for each in folders for path in each.glob("*-info"))]


class Stamp(NamedTuple):
    modified: int = 0
    # On Windows this is the time of creation. Elsewhere it shows an edit that hides its date.
    changed: int = 0
    size: int = -1


def stamp(path: Path) -> Stamp:
    """Changes when the file is edited, made or deleted, and is quicker than reading it."""
    try:
        status = path.stat()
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
    stamps = [stamp(Path(path)) for path in found]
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
        if event in _READS and not isinstance(arguments[0], int):
            path = os.path.abspath(os.fsdecode(arguments[0] or "."))  # noqa: PTH100
            # Python lists the folders that it imports from.
            imported = path in sys.path or (event != "open" and path.startswith(str(PACKAGE)))
            if imported or is_library(path) or _MACHINE.match(path):
                return
            if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR):
                self.side_effects = True
            else:
                self.paths.add(path)
        elif event in _SIDE_EFFECTS:
            # Python moves its new bytecode into place.
            self.side_effects |= not _MACHINE.match(str(arguments[0]) if arguments else "")


class PageInputs:
    """Follows a page's process. It is also an import finder, for the author's own modules."""

    def __init__(self, *, follow: bool) -> None:
        self._nodes: list[ast.AST] = []
        self._own_modules: set[str] = set()
        self._rivals: set[str] = set()
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        self._reads = Reads() if follow else None
        if self._reads:
            self._reads.listening = lambda: True

    def add_code(self, tree: ast.AST) -> None:
        self._nodes += ast.walk(tree)

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        if spec and spec.origin and is_authors(spec.origin):
            spec.loader = _FromSource(name, spec.origin)
            # A new file, earlier on the path, would take this one's place.
            rivals = (Path(each, f"{name.rpartition('.')[2]}.py") for each in path or sys.path)
            self._rivals |= {str(each) for each in rivals if not is_library(str(each))}
            self._own_modules.add(name.partition(".")[0])
            self.add_code(ast.parse(Path(spec.origin).read_bytes(), spec.origin))
        return spec

    def paths(self) -> list[str] | None:
        """All that was read, or None if the page may depend on something else too."""
        if not self._reads:
            return None
        self._reads.listening = lambda: False
        if self._reads.side_effects or not all(map(self._is_followed, self._nodes)):
            return None
        files = (vars(module).get("__file__") for module in list(sys.modules.values()) if module)
        modules = {file for file in files if file and file.endswith(".py")}
        page = vars(sys.modules["__main__"]).get("__file__")
        return sorted(
            self._reads.paths | self._rivals | {f for f in modules - {page} if not is_library(f)}
        )

    def _is_followed(self, node: ast.AST) -> bool:
        known = _FOLLOWED | self._own_modules
        match node:
            case ast.Import(names=names):
                return all(alias.name.partition(".")[0] in known for alias in names)
            case ast.ImportFrom(module=str(module), level=0):
                return module.partition(".")[0] in known
            case ast.Name(id=name) | ast.Attribute(attr=name) | ast.alias(name=name):
                return not _UNSEEN.fullmatch(name)
            case ast.ExceptHandler(type=None):
                return False
        return True


class _FromSource(SourceFileLoader):
    """Bytecode would hide an edit that keeps a file's size and its second."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)
