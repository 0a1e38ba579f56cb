"""Does the slow imports once, and then forks a process for each page.

It never imports an author's module, and is replaced when the package or a library changes.
Its argument holds the builder's process id, its `sys.path`, and whether to fork. Each line of its
input names libraries to import, and perhaps the folder of a job. It ends when its input does.
"""

import atexit
import gc
import importlib
import io
import json
import multiprocessing
import os
import select
import signal
import sys
from contextlib import suppress
from pathlib import Path
from threading import Thread

import psutil

# IPython imports these only when a shell is made.
_SHELL = [
    f"IPython.core.{name}" for name in ("application", "completer", "completerlib", "oinspect")
]


def preload(libraries: list[str]) -> None:
    for name in libraries:
        # The page will meet the same error, and report it.
        with suppress(Exception):
            importlib.import_module(name)
    # The collector would copy every shared page of memory, and slow each exit.
    gc.freeze()


def next_job(*, forks: bool) -> Path:
    """Returns only in the process that is to run the job."""
    while line := sys.stdin.readline():
        libraries, name = json.loads(line)
        preload(libraries)
        if name is None:
            continue
        folder = Path(name)
        if not forks or not (child := os.fork()):
            return folder
        while not (ended := os.waitpid(child, os.WNOHANG))[0]:
            if select.select([sys.stdin], [], [], 0.005)[0]:
                os.killpg(0, signal.SIGKILL)
        (folder / "ending").write_text(str(os.waitstatus_to_exitcode(ended[1])))
        (folder / "ending").rename(folder / "ended")
    sys.exit()


def end_with(builder: int) -> None:
    """With no fork, nothing else is left to stop an endless page if its builder is killed."""
    with suppress(psutil.NoSuchProcess):
        psutil.Process(builder).wait()
    for process in [*psutil.Process().children(recursive=True), psutil.Process()]:
        with suppress(psutil.Error):
            process.kill()


def enter(folder: Path) -> None:
    """Take on the builder's present surroundings, and leave its terminal."""
    surroundings = json.loads((folder / "surroundings.json").read_bytes())
    os.environ.clear()
    os.environ.update(surroundings["environment"])
    sys.path[:] = surroundings["path"]
    importlib.invalidate_caches()
    with Path(os.devnull).open("rb") as nothing, (folder / "log").open("ab") as log:
        for stream, file in enumerate([nothing, log, log]):
            os.dup2(file.fileno(), stream)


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
    # What is imported stays, so a search for garbage would only take time.
    gc.disable()
    builder, sys.path[:], forks = json.loads(sys.argv[1])
    preload(["pacnotes.engine.run.warming", *_SHELL])
    folder = next_job(forks=forks)
    enter(folder)
    if forks:
        # Any other method would look for the page's functions in a Python file.
        multiprocessing.set_start_method("fork", force=True)
    else:
        Thread(target=end_with, args=[builder], daemon=True).start()
    # Few of a page's many small objects are in cycles, and looking for those is slow.
    gc.set_threshold(50_000)
    gc.enable()
    importlib.import_module("pacnotes.engine.run.hosts").run(folder, forks=forks)


if __name__ == "__main__":
    main()
