"""A student's computer: an environment with Jupyter, and nothing of this checkout."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import nbformat
from nbclient.exceptions import CellExecutionError

from pacnotes.pages._softly import DOUBT
from tests.course.notebooks import code

# The first two lead back to this checkout. With the last, each import would be compiled anew.
_UNSET = {"PYTHONPATH", "VIRTUAL_ENV", "PYTHONDONTWRITEBYTECODE"}


def _elsewhere():
    return {name: value for name, value in os.environ.items() if name not in _UNSET}


def command(*words, cwd=None):
    result = subprocess.run(words, cwd=cwd, env=_elsewhere(), capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def environment(folder, *requirements):
    uv = os.environ.get("UV") or shutil.which("uv")
    command(uv, "venv", "--no-project", "--python", sys.executable, folder)
    install = [uv, "pip", "install", "--no-compile-bytecode", "--python", folder]
    command(*install, "ipykernel", "nbclient", *requirements)


def python_in(folder):
    return folder / ("Scripts" if sys.platform == "win32" else "bin") / "python"


def in_jupyter(python, notebook, folder):
    """The notebook, run by that Python's Jupyter. An error, a warning or a doubt fails the test."""
    nbformat.write(notebook, path := folder / "notebook.ipynb")
    command(python.with_name("jupyter-execute"), "--inplace", "--allow-errors", path, cwd=folder)
    return _faultless(path)


@contextmanager
def forks(python, log):
    """Yields a function that does as `in_jupyter` does, without a new interpreter's imports."""
    script = [python, "-P", Path(__file__).with_name("forking.py")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with (
        log.open("w") as written,
        log.open(encoding="utf-8") as said,
        subprocess.Popen(script, env=_elsewhere(), stderr=written, **pipes) as server,
    ):

        def run(notebook, folder):
            nbformat.write(notebook, path := folder / "notebook.ipynb")
            print(path, file=server.stdin, flush=True)
            assert (server.stdout.readline(), said.read()) == ("0\n", "")
            return _faultless(path)

        yield run


def _faultless(path):
    ran = nbformat.read(path, 4)
    for cell in code(ran.cells):
        for output in cell.outputs:
            if output.output_type == "error":
                raise CellExecutionError(
                    f"{cell.source}\n\n{output.ename}: {output.evalue}", output.ename, output.evalue
                )
            if doubt := output.get("data", {}).get(DOUBT):
                said = output.data["text/plain"]
                raise CellExecutionError(f"{cell.source}\n\n{said}", doubt["error"], said)
            assert output.get("name") != "stderr", f"{cell.source}\n\n{output.text}"
    return ran
