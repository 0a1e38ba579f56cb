"""The page's own process. A lecture runs in an IPython shell, and a lab in a Jupyter kernel."""

import ast
import pickle
from contextlib import suppress
from pathlib import Path
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from pacnotes.engine.run import kernel
from pacnotes.engine.run.record import Job
from pacnotes.engine.run.recorder import Recorder
from pacnotes.engine.run.trials import Trials
from pacnotes.figures.theme import themed


def run(folder: Path, *, forks: bool) -> None:
    job: Job = pickle.loads((folder / "job").read_bytes())
    if job.kernel is None:
        _run_lecture(job, folder)
    else:
        kernel.run(job, folder, forks=forks)


class _Shell(InteractiveShell):
    def transform_cell(self, raw_cell: str) -> str:
        """Leave valid Python exactly as it was typed."""
        with suppress(SyntaxError, ValueError):
            ast.parse(raw_cell)
            return raw_cell
        return str(super().transform_cell(raw_cell))  # type: ignore[no-untyped-call]

    def should_run_async(self, raw_cell: str, **options: Any) -> bool:
        """IPython finds out by compiling the cell one more time."""
        is_possible = "await" in raw_cell or "async" in raw_cell
        return is_possible and super().should_run_async(raw_cell, **options)

    def showtraceback(self, *_: Any, **__: Any) -> None:
        """Errors go into the record, and not among what was printed."""

    showsyntaxerror = showtraceback

    def enable_gui(self, gui: Any = None) -> None:
        """A page has no windows, but `%matplotlib` asks."""


def _run_lecture(job: Job, folder: Path) -> None:
    shell: Any = _Shell.instance(config=Config(HistoryManager={"enabled": False}))
    with themed():
        trials = Trials(job, Recorder(shell, folder))
        for index, block in enumerate(job.blocks):
            # With a history, IPython would spend a tenth of a second on the text of each error.
            shell.run_cell(block.text if block.text.strip() else "pass")
            trials.end_block(index)
    # At its exit IPython would search all the page's objects for garbage, to empty this cache.
    shell.displayhook.do_full_cache = False
