"""A real `mkdocs serve`, on a free port of this machine."""

import os
import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection

# Only a broken server takes this long.
PATIENCE = 120


class Server:
    def __init__(self, process, port, log):
        self.process, self.port, self.log = process, port, log

    def wait_for(self, message, times=1):
        deadline = time.monotonic() + PATIENCE
        while (log := self.log.read_text(errors="replace")).count(message) < times:
            assert self.process.poll() is None, log
            assert time.monotonic() < deadline, log
            time.sleep(0.05)

    def get(self, path):
        return self.fetch(path).decode()

    def fetch(self, path):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            connection.request("GET", path)
            return connection.getresponse().read()

    def page_with(self, words):
        """The home page, once it holds these words."""
        deadline = time.monotonic() + PATIENCE
        while words not in (page := self.get("/")):
            assert time.monotonic() < deadline, page
            time.sleep(0.05)
        return page


@contextmanager
def serving(folder, python_path):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    log = folder / "serve.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            [sys.executable, "-m", "mkdocs", "serve", "-a", f"127.0.0.1:{port}"],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(python_path), "TMPDIR": str(python_path)},
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    try:
        server = Server(process, port, log)
        server.wait_for("Serving on")
        yield server
    finally:
        process.terminate()
        process.wait()
