"""A lab's cells, run by mkdocs-jupyter in a Jupyter kernel that keeps the page's journal."""

import json
import os
import sys
from pathlib import Path
from typing import Any

from pacnotes.engine.run.record import Job

_ARGUMENTS = [
    "--IPKernelApp.capture_fd_output=False",
    "--Application.log_level=CRITICAL",
    "--HistoryManager.hist_file=:memory:",
]
# Jupyter starts this in place of a kernel. It passes on an address, and ends when its reader does.
_RELAY = """
import select, sys
pipe, ending = open(sys.argv[1], "w"), select.poll()
print(sys.argv[2], file=pipe, flush=True)
ending.register(pipe, 0)
ending.poll()
"""


def run(job: Job, folder: Path, *, forks: bool) -> None:
    assert job.kernel
    os.environ["JUPYTER_CONFIG_DIR"] = str(folder)
    if not forks or job.kernel != "python3":
        _send_cells(job, job.kernel, folder)
        return
    # This process has imported the libraries, so it becomes the kernel, and a fork drives it.
    address = folder / "address"
    os.mkfifo(address)
    if not os.fork():
        command = [sys.executable, "-S", "-c", _RELAY, str(address), "{connection_file}"]
        (folder / "kernels" / "relay").mkdir(parents=True)
        spec = {"argv": command, "display_name": "Python", "language": "python"}
        (folder / "kernels" / "relay" / "kernel.json").write_text(json.dumps(spec))
        os.environ["JUPYTER_PATH"] = str(folder)
        _send_cells(job, "relay", folder)
        return
    from ipykernel.kernelapp import IPKernelApp

    with address.open() as pipe:
        IPKernelApp.launch_instance(["-f", pipe.readline().strip(), *_ARGUMENTS])


def _send_cells(job: Job, kernel: str, folder: Path) -> None:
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
    settings: dict[str, Any] = {"ExecutePreprocessor": {"extra_arguments": _ARGUMENTS}}
    if sys.platform != "win32":
        # Kernels that start together can pick the same TCP port.
        settings["KernelManager"] = {"transport": "ipc", "ip": str(folder / "kernel")}
    (folder / "jupyter_nbconvert_config.json").write_text(json.dumps(settings))
    nb2md(str(folder / "lab.ipynb"), execute=True, kernel_name=kernel)
