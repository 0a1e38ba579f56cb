"""Keeps `mkdocs serve` answering: it shows errors in the browser, and never runs an old engine."""

import gc
import logging
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from html import escape
from pathlib import Path
from typing import NoReturn
from wsgiref.types import StartResponse, WSGIEnvironment

from jinja2.bccache import Bucket, BytecodeCache
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.livereload import LiveReloadServer
from mkdocs.utils.yaml import yaml_load
from watchdog.observers.polling import PollingObserver

from pacnotes.engine.outputs.paper.printing import Printing
from pacnotes.engine.problems import PageError
from pacnotes.engine.run import process

log = logging.getLogger("mkdocs.plugins.pacnotes")

# On Windows `exec` starts another process, which the terminal and its Ctrl+C know nothing of.
_CAN_REPLACE_ITSELF = sys.platform != "win32"
_PANEL = re.compile(rb'<pre id="build-errors".*?</pre>', re.DOTALL)
_STYLE = (
    "position:fixed;z-index:9;inset:auto 0 0;max-height:45vh;margin:0;padding:1em 1.5em;"
    "overflow:auto;white-space:pre-wrap;font:14px/1.5 monospace;"
    "color:#fff;background:#5c1010;border-top:4px solid #e5484d"
)


class _Templates(BytecodeCache):
    """The theme's compiled templates. Jinja itself notices when one has changed."""

    def __init__(self) -> None:
        self._compiled: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self._compiled.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._compiled[bucket.key] = bucket.bytecode_to_string()


TEMPLATES = _Templates()


def show_errors(site: Path, report: str) -> None:
    """Put the report, if there is one, on every page in place of any earlier one."""
    panel = report and (
        f'<pre id="build-errors" role="alert" tabindex="0" style="{_STYLE}">{escape(report)}</pre>'
    )
    for page in site.rglob("*.html"):
        start, end, rest = _PANEL.sub(b"", page.read_bytes()).rpartition(b"</body>")
        page.write_bytes(start + panel.encode("ascii", "xmlcharrefreplace") + end + rest)


def hasten(server: LiveReloadServer, docs: str) -> None:
    """Look at the pages twenty times a second, and at all else twice, as MkDocs does."""
    usual, server.build_delay = server.observer, 0.02
    server.unwatch(docs)
    server.observer = PollingObserver(timeout=0.05)
    server.watch(docs)
    server.observer.start()
    server.observer = usual
    # Each rebuild would otherwise search all the libraries for garbage.
    gc.freeze()


def public_url(config: MkDocsConfig) -> str | None:
    """The site's own address, which the server has replaced. A PDF outlives the server."""
    with Path(config.config_file_path).open("rb") as file:
        url: str | None = yaml_load(file).get("site_url")
    return url and f"{url.rstrip('/')}/"


def print_on_request(server: LiveReloadServer, latest: Callable[[], Printing]) -> None:
    """Make a PDF when it is opened, so that no edit waits for one, and none is stale."""
    serve_file = server.get_app()
    assert serve_file

    def serve(environ: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        path = environ["PATH_INFO"].encode("latin-1").decode(errors="replace")
        if (address := path.removeprefix(server.mount_path)) not in latest().pdfs:
            return serve_file(environ, respond)
        # MkDocs answers only once any rebuild has ended.
        b"".join(serve_file(environ, lambda *_: lambda _: None))
        try:
            status, kind, body = "200 OK", "application/pdf", latest().make(address)
        except PageError as error:
            log.error(error.message)
            status, kind = "500 Internal Server Error", "text/plain; charset=utf-8"
            body = error.message.encode()
        respond(status, [("Content-Type", kind), ("Cache-Control", "no-store")])
        return [body]

    server.set_app(serve)


@contextmanager
def showing_any_error(site: Path) -> Iterator[None]:
    """MkDocs's server would wait for ever after one."""
    try:
        yield
    except Exception as error:
        # MkDocs ends a failed build with an error of its own, whose context is the cause.
        cause = error.__context__ if isinstance(error, SystemExit) else None
        report = f"The site was not rebuilt. {cause or error}"
        log.error(report)
        show_errors(site, report)


def restart(server: LiveReloadServer) -> NoReturn:
    log.info("The page engine or a library has changed, so the server starts again")
    process.stop_servers()
    shutil.rmtree(server.root, ignore_errors=True)
    command = [sys.executable, *sys.orig_argv[1:]]
    if _CAN_REPLACE_ITSELF:
        os.execv(sys.executable, command)
    server.shutdown()
    sys.exit(subprocess.call(command))
