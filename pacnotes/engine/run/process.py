"""Starts a page's process, holds it to its limits, and collects its record."""

import atexit
import json
import os
import pickle
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

import psutil

from pacnotes.engine.run.inputs import PACKAGE, libraries, stamp
from pacnotes.engine.run.journal import Reader
from pacnotes.engine.run.record import Job, Record

_SETTINGS = {
    # Threads cost more than they save at these sizes, and would vary the rounding.
    **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
    # glibc would hand back the memory of each large array at once, only to ask for it again.
    **dict.fromkeys(["MALLOC_MMAP_THRESHOLD_", "MALLOC_TRIM_THRESHOLD_"], str(2**25)),
    "MPLBACKEND": "agg",
    # A printed set must have one order.
    "PYTHONHASHSEED": "0",
    "PYTHONIOENCODING": "utf-8",
    # Otherwise a stream that began at a Windows console could not be sent to a file.
    "PYTHONLEGACYWINDOWSSTDIO": "1",
    "PYTHONUNBUFFERED": "1",
    # These two could drop asserts and warnings.
    "PYTHONOPTIMIZE": "",
    "PYTHONWARNINGS": "",
}
# The package imports each of these only when it is needed, for one of these names.
_IMPORTED_LATE = {
    "scipy.stats": "chances|coins|rademacher",
    "sklearn.linear_model": "spam|digits|learning_curve",
}
# Forking is unsafe on macOS and absent on Windows. There a server runs one page itself.
FORKS = sys.platform == "linux"


class _Server:
    """The builder's end of `server.py`."""

    def __init__(self) -> None:
        self.state, self._libraries = _state(), set[str]()
        script = Path(__file__).with_name("server.py")
        self.process = subprocess.Popen(
            [sys.executable, "-P", script, json.dumps([os.getpid(), _import_path(), FORKS])],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            env=os.environ | _SETTINGS,
            # Ctrl+C is for the builder, which then stops its pages. The second is for Windows.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    def send(self, job: Job, folder: Path | None) -> None:
        """Have it import the job's libraries and then, given the job's folder, run it."""
        new = [name for name in _libraries(job) if name not in self._libraries]
        self._libraries.update(new)
        assert self.process.stdin
        if new or folder:
            # If the server has died, its status says so.
            with suppress(OSError):
                self.process.stdin.write(f"{json.dumps([new, folder and str(folder)])}\n".encode())

    def status(self, folder: Path) -> int | None:
        """That of the page's process, once it has ended."""
        ended = folder / "ended"
        return int(ended.read_text()) if ended.exists() else self.process.poll()

    def kill_children(self) -> None:
        with suppress(psutil.Error):
            for child in psutil.Process(self.process.pid).children(recursive=True):
                with suppress(psutil.Error):
                    child.kill()

    def kill(self) -> None:
        if self.process.poll() is None:
            self.kill_children()
        self.process.kill()
        self.process.communicate()


_idle: list[_Server] = []
_idle_lock = Lock()


def run(job: Job, *, abandon: Callable[[float], bool] = lambda seconds: False) -> Record:
    """Run the job. `abandon` is told how long the present block has taken, and may stop it."""
    if not job.blocks:
        return Record([], inputs={})
    with TemporaryDirectory(prefix="pacnotes-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        reader = Reader(job, folder)
        # The author's own IPython profile must not change a page.
        environment = os.environ | _SETTINGS | {"IPYTHONDIR": name}
        surroundings = {"environment": environment, "path": _import_path()}
        (folder / "surroundings.json").write_text(json.dumps(surroundings))
        (folder / "job").write_bytes(pickle.dumps(job))
        is_cut_short = False
        with _lent_server(folder) as server:
            server.send(job, folder)
            while server.status(folder) is None:
                reader.advance()
                is_cut_short |= reader.stopped or abandon(reader.seconds)
                # All that is left of a lab is the kernel's shutdown, and a needless conversion.
                if is_cut_short or (job.kernel and reader.done):
                    # A server that has forked is spared, with its imports.
                    (server.kill_children if FORKS and reader.has_begun else server.kill)()
                time.sleep(0.005)
            status = None if is_cut_short else server.status(folder)
        return reader.close(status)


def prepare(job: Job | None = None) -> None:
    """Have a server import the libraries, and this job's too, while the caller does other work."""
    with _idle_lock:
        if not _idle:
            _idle.append(_Server())
        if job:
            _idle[-1].send(job, None)


@atexit.register
def stop_servers() -> None:
    with _idle_lock:
        while _idle:
            _idle.pop().kill()


@contextmanager
def _lent_server(folder: Path) -> Iterator[_Server]:
    state = _state()
    with _idle_lock:
        while _idle and (_idle[-1].process.poll() is not None or _idle[-1].state != state):
            _idle.pop().kill()
        server = _idle.pop() if _idle else _Server()
    try:
        yield server
    finally:
        if (folder / "ended").exists():
            with _idle_lock:
                _idle.append(server)
        else:
            server.kill()


def _state() -> object:
    """Of the code that a server imports."""
    return {path: stamp(path) for path in PACKAGE.rglob("*.py")}, libraries(), FORKS


def _import_path() -> list[str]:
    return [str(Path(each).absolute()) for each in sys.path]


def _libraries(job: Job) -> list[str]:
    """The slow imports that the job's process would make."""
    code = "\n".join(block.text for block in job.blocks)
    named = re.findall(r"(?m)^(?:from|import) ((?:scipy|sklearn)\.[\w.]+)", code)
    implied = [name for name, users in _IMPORTED_LATE.items() if re.search(rf"\b({users})\b", code)]
    jupyter = ["mkdocs_jupyter.convert", *["ipykernel.kernelapp"] * FORKS] if job.kernel else []
    return [*named, *implied, *jupyter]
