"""A student's computer: an environment with Jupyter, and nothing of this checkout."""

import os
import shutil
import subprocess
import sys

import nbformat

from tests.course.notebooks import code

_ELSEWHERE = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def command(*words, cwd=None):
    result = subprocess.run(words, cwd=cwd, env=_ELSEWHERE, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def environment(folder, *requirements):
    uv = os.environ.get("UV") or shutil.which("uv")
    command(uv, "venv", "--no-project", "--python", sys.executable, folder)
    install = [uv, "pip", "install", "--compile-bytecode", "--python", folder]
    command(*install, "ipykernel", "nbclient", *requirements)


def execute(notebook, folder, python):
    """The notebook, run by that Python's Jupyter. An error or a warning fails the test."""
    nbformat.write(notebook, path := folder / "notebook.ipynb")
    command(python.with_name("jupyter-execute"), "--inplace", path, cwd=folder)
    ran = nbformat.read(path, 4)
    outputs = [output for cell in code(ran.cells) for output in cell.outputs]
    assert [output for output in outputs if output.get("name") == "stderr"] == []
    return ran
