"""The command `pacnotes-open`, which takes a student from a notebook's address to running it."""

import json
import signal
import subprocess
import sys
from argparse import ArgumentParser
from importlib.util import find_spec
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote, urlsplit
from urllib.request import urlopen


def fetch(address: str, folder: Path) -> Path:
    """The notebook's file. One that is there already may hold the student's work, and is kept."""
    parts = urlsplit(address)
    # Windows's rules cut the name at either kind of slash.
    path = folder / PureWindowsPath(unquote(parts.path)).name
    if parts.scheme not in {"http", "https"} or path.suffix != ".ipynb":
        raise ValueError("it must start with http and end with .ipynb")
    if path.exists():
        print(f"Opening your own {path.name}. For a fresh copy, rename it and run this again.")
        return path
    with urlopen(address, timeout=60) as reply:
        content = reply.read()
    try:
        json.loads(content)["cells"]
    except (ValueError, TypeError, KeyError):
        raise ValueError("the site sent something that is not a notebook") from None
    path.write_bytes(content)
    return path


def main() -> None:
    parser = ArgumentParser(
        description="Save a lecture or lab in this folder, and open it in JupyterLab.",
        epilog="Any other options are JupyterLab's.",
    )
    parser.add_argument("address", help="the notebook's address, as its page gives it")
    arguments, options = parser.parse_known_args()
    if not find_spec("jupyterlab"):
        parser.error("JupyterLab is not installed; copy the whole command from the page")
    try:
        path = fetch(arguments.address, Path.cwd())
    except (OSError, ValueError) as error:
        sys.exit(f"Could not fetch {arguments.address}: {error}")
    with subprocess.Popen([sys.executable, "-m", "jupyterlab", path, *options]) as jupyter:
        # Ctrl+C reaches JupyterLab too, which asks before it stops.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(jupyter.returncode)
