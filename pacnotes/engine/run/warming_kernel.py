"""Importing this does once, in the server, what each lab's kernel would otherwise do anew."""

import sys

# Nobody debugs a build. A kernel does without this library, which is slow and sets hooks.
sys.modules["debugpy"] = None  # type: ignore[assignment]
import ipykernel.debugger  # noqa: E402
import ipykernel.kernelapp  # noqa: E402, F401

del sys.modules["debugpy"]
