"""Ends a process, with all that it has started."""

from contextlib import suppress

import psutil


def kill_family(pid: int) -> None:
    with suppress(psutil.Error):
        parent = psutil.Process(pid)
        for process in [*parent.children(recursive=True), parent]:
            with suppress(psutil.Error):
                process.kill()
