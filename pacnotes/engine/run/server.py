"""Does the slow imports once, and then forks a process for each page.

It never imports an author's module, and is replaced when the package or a library changes.
Each line of its input names libraries to import, and perhaps the folder of a job. It prints a
line when a page ends. When its input ends, so do it and its pages.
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

from pacnotes.engine.run.stopping import kill_family


def preload(libraries: list[str]) -> None:
    for name in libraries:
        # The page will meet the same error, and report it.
        with suppress(Exception):
            importlib.import_module(name)
    # The collector would copy every shared page of memory, and slow each exit.
    gc.freeze()


def next_job() -> Path | None:
    """Do what the next line of input asks, and give its folder if it has one."""
    # What a buffer had read ahead, a page could read too.
    with io.FileIO(0, closefd=False) as requests:
        if not (line := requests.readline()):
            kill_family(os.getpid())
    libraries, folder = json.loads(line)
    preload(libraries)
    return Path(folder) if folder else None


def fork_for_each_job() -> Path:
    """Returns only in the process that is to run a job."""
    pages: dict[int, Path] = {}

    def note_endings(*_: object) -> None:
        for page in list(pages):
            # The signal may come again meanwhile.
            with suppress(OSError):
                ended, status = os.waitpid(page, os.WNOHANG)
                if ended:
                    (pages.pop(page) / "ended").write_text(str(os.waitstatus_to_exitcode(status)))
                    os.write(1, b"\n")

    signal.signal(signal.SIGCHLD, note_endings)
    while True:
        # A signal that comes just before a wait is not handled until after it.
        if not (select.select([0], [], [], 0.25)[0] and (folder := next_job())):
            continue
        if not (page := os.fork()):
            break
        pages[page] = folder
        note_endings()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    # A signal that a page sends to its own group must reach no other page.
    os.setpgid(0, 0)
    (folder / "pid").write_text(str(os.getpid()))
    # Any other method would look for the page's functions in a Python file.
    multiprocessing.set_start_method("fork", force=True)
    return folder


def wait_for_one_job(builder: int) -> Path:
    while not (folder := next_job()):
        pass
    Thread(target=end_with, args=[builder], daemon=True).start()
    return folder


def end_with(builder: int) -> None:
    """With no fork, nothing else is left to stop an endless page if its builder is killed."""
    with suppress(psutil.NoSuchProcess):
        psutil.Process(builder).wait()
    kill_family(os.getpid())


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


def main(builder: int, *, forks: bool) -> None:
    # The first to be registered is the last to be called.
    atexit.register(leave)
    # What is imported stays, so a search for garbage would only take time.
    gc.disable()
    # The engine has no use for the bounds, but nearly every page has.
    preload(["pacnotes.engine.run.warming", "pacnotes.bounds"])
    folder = fork_for_each_job() if forks else wait_for_one_job(builder)
    enter(folder)
    # Few of a page's many small objects are in cycles, and looking for those is slow.
    gc.set_threshold(200_000)
    gc.enable()
    importlib.import_module("pacnotes.engine.run.hosts").run(folder, forks=forks)
