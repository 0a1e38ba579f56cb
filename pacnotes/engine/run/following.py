"""Follows a page's process, to learn whether the files that it reads are all that it depends on."""

import ast
import os
import re
import sys
from collections.abc import Callable, Sequence
from functools import wraps
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from stat import S_ISDIR
from types import CodeType, FrameType
from typing import Any

from pacnotes.engine.run import claims
from pacnotes.engine.run.inputs import PACKAGE, Reads, is_authors, is_library, is_standard, own_path

_IMPORTING = re.compile(r"^<frozen importlib|importlib.(metadata|resources)")
_OURS = f"{PACKAGE}{os.sep}"
# Any other library might open files from compiled code, where Python cannot see it.
_FOLLOWED = sys.stdlib_module_names | {"matplotlib", "numpy", "pacnotes", "scipy", "sklearn"}
_FOLLOWED -= {"ctypes", "dbm", "shelve", "sqlite3", "posix", "nt"}
# These tell the time, or keep and run code that is not seen.
_FOLLOWED -= {"datetime", "time", "timeit", "linecache", "importlib", "runpy", "zipimport"}
# The audit events of listing, making and changing things.
_OUTSIDE = ("os.", "glob.", "pathlib.", "shutil.")
# These ask after a file or the environment, and raise no audit event.
_QUESTIONS = {
    os: ["stat", "lstat", "fstat", "statvfs", "access", "readlink"],
    # On Windows they do not go through those above.
    os.path: ["exists", "lexists", "isfile", "isdir", "islink", "realpath"],
    type(os.environ): ["__getitem__", "__iter__", "__len__", "__repr__"],
}


class PageInputs:
    """It is also an import finder, for the author's own modules."""

    def __init__(self, *, follow: bool) -> None:
        self._imported: set[str] = set()
        self._own_modules: set[str] = set()
        self._sought: set[str] = set()
        # Whether the author's code has looked at anything but the contents of a file.
        self._looked_around = False
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        self._reads = Reads() if follow else None
        if self._reads:
            self._reads.listening = lambda: True
            sys.addaudithook(self._audit)
            for owner, names in _QUESTIONS.items():
                for name in set(names).intersection(dir(owner)):
                    self._watch(owner, name)

    def add_code(self, tree: ast.AST) -> None:
        for node in ast.walk(tree) if self._reads else ():
            match node:
                case ast.Import(names=names):
                    self._imported |= {alias.name.partition(".")[0] for alias in names}
                case ast.ImportFrom(module=str(module), level=0):
                    self._imported.add(module.partition(".")[0])
                # Either may import anything, and IPython turns each magic into the second.
                case ast.Name("__import__" | "get_ipython") | ast.Attribute(attr="__import__"):
                    self._looked_around = True

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        if spec and spec.origin and is_authors(spec.origin):
            spec.loader = _FromSource(name, spec.origin)
            self._own_modules.add(name.partition(".")[0])
            self.add_code(ast.parse(Path(spec.origin).read_bytes(), spec.origin))
        elif spec or not path:
            return spec
        # A new file could take this module's place, or supply a package's missing part.
        places = [Path(each, name.rpartition(".")[2]) for each in path or sys.path]
        files = [str(file) for each in places for file in (f"{each}.py", each / "__init__.py")]
        self._sought |= {file for file in files if not is_library(file)}
        return spec

    def paths(self) -> list[str] | None:
        """All that was read, or None if the page may depend on something else too."""
        if not self._reads:
            return None
        self._reads.listening = lambda: False
        unknown = self._imported - _FOLLOWED - self._own_modules
        if unknown or self._looked_around or self._reads.side_effects:
            return None
        files = (vars(module).get("__file__") for module in list(sys.modules.values()) if module)
        modules = {file for file in files if file and file.endswith(".py") and not is_library(file)}
        page = vars(sys.modules["__main__"]).get("__file__")
        return sorted(self._reads.paths | self._sought | (modules - {page}))

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "exec":
            # Only directly: the standard library runs text of its own, as it does for a dataclass.
            self._looked_around |= _is_page_code(sys._getframe(1).f_code.co_filename)
        elif event.startswith(_OUTSIDE):
            asker = _asker(sys._getframe().f_back)
            self._looked_around |= _is_page_code(asker)
            # A library may use up the author's listing of a folder that `Reads` leaves out.
            if event in {"os.listdir", "os.scandir"} and not is_standard(asker):
                folder = os.path.abspath(str(arguments[0] or "."))  # noqa: PTH100
                self._sought |= {folder} & {each for each in sys.path if not is_library(each)}

    def _watch(self, owner: Any, name: str) -> None:
        question = getattr(owner, name)

        @wraps(question)
        def watched(*arguments: Any, **options: Any) -> Any:
            self._looked_around |= _is_page_code(_asker(sys._getframe().f_back))
            # A library asks before it opens, so a file that is missing is an input too.
            if arguments and (path := own_path(arguments[0])) and not _is_folder(path):
                self._sought.add(path)
            return question(*arguments, **options)

        # Pickle finds a function by its module, and shutil asks this set what a function can do.
        watched.__module__ = owner.__name__
        if question in os.supports_follow_symlinks:
            os.supports_follow_symlinks.add(watched)
        setattr(owner, name, watched)


def _is_folder(path: str, stat: Callable[[str], os.stat_result] = os.stat) -> bool:
    """It keeps the `stat` that is not watched."""
    try:
        return S_ISDIR(stat(path).st_mode)
    except (OSError, ValueError):
        return False


def _asker(frame: FrameType | None) -> str:
    """The file of the code at whose bidding the frame runs.

    The standard library and the guard around `all` and `any` only pass a request on. Python's
    importing asks for itself.
    """
    while frame:
        file = frame.f_code.co_filename
        if file != claims.__file__ and (not is_standard(file) or _IMPORTING.search(file)):
            return file
        frame = frame.f_back
    return ""


def _is_page_code(file: str) -> bool:
    """Whatever is not known to be another's counts as the author's."""
    return not (is_standard(file) or is_library(file) or file.startswith(_OURS))


class _FromSource(SourceFileLoader):
    """Bytecode would hide an edit that keeps a file's size and its second."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)
