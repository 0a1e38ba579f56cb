"""The page's own process. A lecture runs in an IPython shell, and a lab in a Jupyter kernel."""

import ast
import json
import os
import pickle
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from pacnotes.engine.record import Job
from pacnotes.engine.run.recorder import Recorder
from pacnotes.engine.run.trials import Trials
from pacnotes.figures.theme import themed


def run(folder: Path) -> None:
    job: Job = pickle.loads((folder / "job").read_bytes())
    if job.kernel is None:
        _run_lecture(job, folder)
    else:
        _run_lab(job, folder)


class _Shell(InteractiveShell):
    def transform_cell(self, raw_cell: str) -> str:
        """Leave valid Python exactly as it was typed."""
        with suppress(SyntaxError, ValueError):
            ast.parse(raw_cell)
            return raw_cell
        return str(super().transform_cell(raw_cell))  # type: ignore[no-untyped-call]

    def enable_gui(self, gui: Any = None) -> None:
        """A page has no windows, but `%matplotlib` asks."""


def _run_lecture(job: Job, folder: Path) -> None:
    shell: Any = _Shell.instance(config=Config(HistoryManager={"enabled": False}))
    with themed():
        trials = Trials(job, Recorder(shell, folder))
        for index, block in enumerate(job.blocks):
            shell.run_cell(block.text if block.text.strip() else "pass", store_history=True)
            trials.end_block(index)


def _run_lab(job: Job, folder: Path) -> None:
    """mkdocs-jupyter runs the cells, after one that starts the recorder in the kernel."""
    import nbformat
    from mkdocs_jupyter.convert import nb2md

    start = (
        "__import__('pacnotes.engine.run.recorder', fromlist=['Recorder'])"
        f".Recorder(get_ipython(), __import__('pathlib').Path({str(folder)!r}));"
    )
    # Without their tags, no cell can be skipped.
    cells = [start, *(block.text for block in job.blocks)]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    nbformat.write(notebook, folder / "lab.ipynb")
    arguments = ["--IPKernelApp.capture_fd_output=False", "--Application.log_level=CRITICAL"]
    settings: dict[str, Any] = {"ExecutePreprocessor": {"extra_arguments": arguments}}
    if sys.platform != "win32":
        # Kernels that start together can pick the same TCP port.
        settings["KernelManager"] = {"transport": "ipc", "ip": str(folder / "kernel")}
    (folder / "jupyter_nbconvert_config.json").write_text(json.dumps(settings))
    os.environ["JUPYTER_CONFIG_DIR"] = str(folder)
    nb2md(str(folder / "lab.ipynb"), execute=True, kernel_name=job.kernel)
