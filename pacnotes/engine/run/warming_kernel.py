"""Importing this does once, in the server, what each lab's kernel would otherwise do anew."""

import sqlite3  # noqa: F401
import sys

import ipykernel.kernelapp
import IPython.core.debugger  # noqa: F401
import nbformat

# Nobody debugs a build. A kernel does without this library, which is slow and sets hooks.
sys.modules["debugpy"] = None  # type: ignore[assignment]
import ipykernel.debugger  # noqa: E402, F401

del sys.modules["debugpy"]

# The first of each compiles its schema.
nbformat.validate(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell()]))
