"""Starts a page's process, holds it to its limits, and collects its record."""

import atexit
import json
import os
import pickle
import re
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from queue import Empty, LifoQueue
from tempfile import TemporaryDirectory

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
    "PYTHONUNBUFFERED": "1",
    # These two could drop asserts and warnings.
    "PYTHONOPTIMIZE": "",
    "PYTHONWARNINGS": "",
}
# Each server, with the state of the code that it has imported.
_idle: LifoQueue[tuple["subprocess.Popen[bytes]", object]] = LifoQueue()


def run(job: Job, *, abandon: Callable[[float], bool] = lambda seconds: False) -> Record:
    """Run the job. `abandon` is told how long the present block has taken, and may stop it."""
    if not job.blocks:
        return Record([], inputs={})
    with TemporaryDirectory(prefix="pacnotes-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        reader = Reader(job, folder)
        state = _state()
        server = _submit(job, folder, state)
        try:
            for look in count():
                if (status := _status(server, folder)) is not None:
                    break
                # The journal is far slower to look at, and only a lab's tells when to stop.
                if job.kernel or not look % 10:
                    reader.advance()
                if reader.stopped or abandon(reader.seconds):
                    break
                if job.kernel and reader.done:
                    # The rest is the kernel's shutdown, and a conversion that nobody reads.
                    _kill_page(server)
                time.sleep(0.01)
        finally:
            if (folder / "ended").exists():
                _idle.put((server, state))
            else:
                _kill(server)
        return reader.close(status)


def prepare() -> None:
    """Start a server now, so that it imports the libraries while the caller does other work."""
    if _idle.empty():
        _idle.put((_new_server(), _state()))


def _new_server() -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-P", Path(__file__).with_name("server.py")],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        env=os.environ | _SETTINGS,
        # Ctrl+C is for the builder, which then stops its pages.
        start_new_session=True,
    )


def _state() -> object:
    sources = [(path, stamp(path)) for path in sorted(PACKAGE.rglob("*.py"))]
    return sources, libraries()


def _submit(job: Job, folder: Path, state: object) -> "subprocess.Popen[bytes]":
    # The author's own IPython profile must not change a page.
    environment = os.environ | _SETTINGS | {"IPYTHONDIR": str(folder)}
    surroundings = {"environment": environment, "path": [str(Path(p).absolute()) for p in sys.path]}
    (folder / "surroundings.json").write_text(json.dumps(surroundings))
    (folder / "job").write_bytes(pickle.dumps(job))
    try:
        while (idle := _idle.get_nowait())[0].poll() is not None or idle[1] != state:
            _kill(idle[0])
        server = idle[0]
    except Empty:
        server = _new_server()
    assert server.stdin
    server.stdin.write(f"{json.dumps([str(folder), _libraries(job)])}\n".encode())
    return server


def _libraries(job: Job) -> list[str]:
    """The slow imports that the job's process would make."""
    code = "\n".join(block.text for block in job.blocks)
    named = re.findall(r"(?m)^(?:from|import) ((?:scipy|sklearn)\.[\w.]+)", code)
    # The package imports scikit-learn only when it is needed.
    fitting = ["sklearn.linear_model"] * bool(re.search(r"\b(spam|digits|learning_curve)\b", code))
    jupyter = ["mkdocs_jupyter.convert", "ipykernel.kernelapp"] * bool(job.kernel)
    return ["pacnotes.engine.run.warming", *named, *fitting, *jupyter]


def _status(server: "subprocess.Popen[bytes]", folder: Path) -> int | None:
    ended = folder / "ended"
    return int(ended.read_text()) if ended.exists() else server.poll()


def _kill_page(server: "subprocess.Popen[bytes]") -> None:
    with suppress(psutil.NoSuchProcess):
        for process in psutil.Process(server.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                process.kill()


def _kill(server: "subprocess.Popen[bytes]") -> None:
    if server.poll() is None:
        _kill_page(server)
    server.kill()
    server.communicate()


@atexit.register
def stop_servers() -> None:
    while not _idle.empty():
        _kill(_idle.get()[0])
