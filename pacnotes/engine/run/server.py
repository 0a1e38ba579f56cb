"""Does the slow imports once, and then forks a process for each page.

It never imports an author's module, and is replaced when the package or a library changes.
Each line of its input names a job's folder and libraries, and it ends when its input does.
"""

import atexit
import gc
import importlib
import io
import json
import os
import select
import signal
import sys
from contextlib import suppress
from pathlib import Path


def preload(libraries: list[str]) -> None:
    for name in libraries:
        # The page will meet the same error, and report it.
        with suppress(Exception):
            importlib.import_module(name)
    # The collector would copy every shared page of memory, and slow each exit.
    gc.freeze()


def next_job() -> Path:
    """Returns only in the process that is to run the job."""
    while line := sys.stdin.readline():
        name, libraries = json.loads(line)
        folder = Path(name)
        surroundings = json.loads((folder / "surroundings.json").read_bytes())
        os.environ.clear()
        os.environ.update(surroundings["environment"])
        sys.path[:] = surroundings["path"]
        importlib.invalidate_caches()
        preload(libraries)
        # Forking is unsafe on macOS and absent on Windows. There a server runs one page itself.
        if sys.platform != "linux" or not (child := os.fork()):
            return folder
        while not (ended := os.waitpid(child, os.WNOHANG))[0]:
            if select.select([sys.stdin], [], [], 0.01)[0]:
                os.killpg(0, signal.SIGKILL)
        (folder / "ending").write_text(str(os.waitstatus_to_exitcode(ended[1])))
        (folder / "ending").rename(folder / "ended")
    sys.exit()


def leave() -> None:
    """Taking the libraries apart is slow, and all that matters of it is that files are written."""
    for thing in gc.get_objects():
        if issubclass(type(thing), io.TextIOWrapper | io.BufferedWriter | io.BufferedRandom):
            with suppress(OSError, ValueError):
                thing.flush()
    os._exit(0)


def main() -> None:
    # The first to be registered is the last to be called.
    atexit.register(leave)
    preload(["scipy.special", "matplotlib.figure", "IPython.core.interactiveshell", "mpmath"])
    folder = next_job()
    with Path(os.devnull).open("rb") as nothing, (folder / "log").open("ab") as log:
        for stream, file in enumerate([nothing, log, log]):
            os.dup2(file.fileno(), stream)
    # Few of a page's many small objects are in cycles, and looking for those is slow.
    gc.set_threshold(50_000)
    importlib.import_module("pacnotes.engine.run.hosts").run(folder)


if __name__ == "__main__":
    main()
