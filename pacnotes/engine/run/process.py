"""Starts a page's process, holds it to its limits, and collects its record."""

import json
import os
import pickle
import re
import subprocess
import sys
import weakref
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Condition, Lock, Thread

from pacnotes.engine.run.inputs import PACKAGE, libraries, stamp
from pacnotes.engine.run.journal import Reader
from pacnotes.engine.run.record import Job, Record
from pacnotes.engine.run.stopping import kill_family

_SETTINGS = {
    # Threads cost more than they save at these sizes, and would vary the rounding.
    **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
    # glibc would hand back the memory of each large array at once, only to ask for it again.
    **dict.fromkeys(["MALLOC_MMAP_THRESHOLD_", "MALLOC_TRIM_THRESHOLD_"], str(2**25)),
    "MPLBACKEND": "agg",
    # Importing nbconvert would make one of each of its exporters, just to word its help.
    "NBCONVERT_DISABLE_CONFIG_EXPORTERS": "1",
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
    "scipy.stats": "binomial|worst_miss|hardest_error|coins|random_class_complexity|rival_survives",
    "sklearn.linear_model": "spam|digits|learning_curve",
}
_KERNEL = "pacnotes.engine.run.warming_kernel"
# Forking is unsafe on macOS and absent on Windows. There a server runs one page itself.
FORKS = sys.platform == "linux"


class _Server:
    """The builder's end of `server.py`, which is stopped when nothing refers to this any more."""

    def __init__(self) -> None:
        self.state = _state()
        script = (
            f"import sys; sys.path[:] = {_import_path()!a}; "
            "from pacnotes.engine.run import server; "
            f"server.main({os.getpid()}, forks={FORKS})"
        )
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", script],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _SETTINGS,
            # Ctrl+C is for the builder, which then stops its pages. The second is for Windows.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._news = Condition()
        Thread(target=_listen, args=[self.process, self._news], daemon=True).start()
        weakref.finalize(self, _stop_server, self.process)

    def send(self, job: Job, folder: str | None) -> None:
        """Have it import the job's libraries and then, given the job's folder, run it."""
        assert self.process.stdin
        # If the server has died, its status says so.
        with suppress(OSError):
            self.process.stdin.write(f"{json.dumps([_libraries(job), folder])}\n".encode())

    def wait(self, folder: Path, seconds: float) -> int | None:
        """The exit status of the page's process, if it ends in that time."""
        with self._news:
            if self._status(folder) is None and not self._news.wait(seconds):
                return None
        return self._status(folder)

    def stop(self, folder: Path) -> None:
        """Stop the page's process, or the server if it has yet to get that far."""
        if _number_in(folder / "ended") is None:
            page = _number_in(folder / "pid") if FORKS else None
            if page or self.process.returncode is None:
                kill_family(page or self.process.pid)

    def _status(self, folder: Path) -> int | None:
        ended = _number_in(folder / "ended")
        return self.process.returncode if ended is None else ended


# The one that will take the next job. If it forks, it takes all the others too.
_server: _Server | None = None
_lock = Lock()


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
        server, is_cut_short = _submit(job, name), False
        try:
            # A page's end wakes this at once, but a lab's is only found by looking.
            while (status := server.wait(folder, 0.01 if job.kernel else 0.05)) is None:
                reader.advance()
                is_cut_short |= reader.stopped or abandon(reader.seconds)
                # All that is left of a lab is the kernel's shutdown, and a needless conversion.
                if is_cut_short or (job.kernel and reader.done):
                    server.stop(folder)
        finally:
            server.stop(folder)
        return reader.close(None if is_cut_short else status)


def prepare(job: Job | None = None) -> None:
    """Have a server import the libraries, and this job's too, while the caller does other work."""
    global _server
    with _lock:
        _server = _server or _Server()
        if job:
            _server.send(job, None)


def stop_servers() -> None:
    """One that is running a page stops after it."""
    global _server
    with _lock:
        _server = None


def _submit(job: Job, folder: str) -> _Server:
    global _server
    state = _state()
    with _lock:
        is_fit = _server and _server.process.returncode is None and _server.state == state
        server = _server if _server and is_fit else _Server()
        server.send(job, folder)
        _server = server if FORKS else None
    return server


def _listen(server: subprocess.Popen[bytes], news: Condition) -> None:
    """Wake those who wait whenever the server says that a page has ended, and when it ends."""
    assert server.stdout
    with server.stdout:
        while server.returncode is None:
            if not server.stdout.read(1):
                server.wait()
            with news:
                news.notify_all()


def _stop_server(server: subprocess.Popen[bytes]) -> None:
    assert server.stdin
    if server.returncode is None:
        kill_family(server.pid)
    server.stdin.close()
    server.wait()


def _number_in(file: Path) -> int | None:
    """None until it has been written."""
    try:
        return int(file.read_bytes())
    except (FileNotFoundError, ValueError):
        return None


def _state() -> object:
    """Of the code that a server imports."""
    sources = (
        os.path.join(folder, name)  # noqa: PTH118
        for folder, _, names in os.walk(PACKAGE)
        for name in names
        if name.endswith(".py")
    )
    return {path: stamp(path) for path in sources}, libraries(), FORKS


def _import_path() -> list[str]:
    return [str(Path(each).absolute()) for each in sys.path]


def _libraries(job: Job) -> list[str]:
    """The slow imports that the job's process would make."""
    code = "\n".join(block.text for block in job.blocks)
    named = re.findall(r"(?m)^(?:from|import) ((?:scipy|sklearn)\.[\w.]+)", code)
    implied = [name for name, users in _IMPORTED_LATE.items() if re.search(rf"\b({users})\b", code)]
    jupyter = ["mkdocs_jupyter.convert", *[_KERNEL] * FORKS] if job.kernel else []
    return [*named, *implied, *jupyter]
