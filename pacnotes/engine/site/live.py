"""Tells the browser of each edit, so that it changes a page in place and keeps the reader's place.

It answers in the place of MkDocs's own script, which loads every open page anew after any change.
"""

import json
import re
import time
from collections.abc import Iterable
from pathlib import Path
from threading import Condition
from typing import Any
from urllib.parse import parse_qs
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

_ADDRESS = "/pacnotes-edits"
_SCRIPT = Path(__file__).with_suffix(".js")
_MKDOCS_SCRIPT = re.compile(rb"<script>\s*var livereload\b.*?</script>", re.DOTALL)
_ARTICLE = re.compile(rb"<article\b.*</article>", re.DOTALL)
_LONGEST_WAIT = 60


class Live:
    """A version is a time, so that it still grows when the server starts again."""

    def __init__(self, serve_file: WSGIApplication, mount_path: str) -> None:
        self._serve_file, self._mount_path = serve_file, mount_path
        self._news = Condition()
        # By a page's path: the version of its last new article, and that article.
        self._articles: dict[str, tuple[int, bytes]] = {}
        # By the same: the last version that takes a reload. The empty path stands for every page.
        self._reloads = {"": time.time_ns()}

    def show(self, path: str, before: bytes, now: bytes) -> None:
        """The page at this path in the site has been written again."""
        article = _ARTICLE.search(now)
        if not article or _ARTICLE.sub(b"", before) != _ARTICLE.sub(b"", now):
            self.reload(path)
        elif before != now:
            with self._news:
                self._articles[path] = time.time_ns(), article[0]
                self._news.notify_all()

    def reload(self, path: str = "") -> None:
        with self._news:
            self._reloads[path] = time.time_ns()
            self._news.notify_all()

    def __call__(self, environ: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        if environ["PATH_INFO"] == _ADDRESS:
            query = parse_qs(environ["QUERY_STRING"])
            return self._wait(query["page"][0], int(query["since"][0]), respond)
        if not environ["PATH_INFO"].endswith(("/", ".html")):
            return self._serve_file(environ, respond)

        def of_any_length(status: str, headers: list[tuple[str, str]], *_: Any) -> Any:
            return respond(status, [each for each in headers if each[0] != "Content-Length"])

        version = time.time_ns()
        page = b"".join(self._serve_file(environ, of_any_length))
        script = f'<script data-edits="{_ADDRESS}" data-version="{version}">'.encode()
        script += _SCRIPT.read_bytes() + b"</script>"
        return [_MKDOCS_SCRIPT.sub(lambda _: script, page)]

    def _wait(self, address: str, since: int, respond: StartResponse) -> list[bytes]:
        path = address.removeprefix(self._mount_path) + "index.html" * address.endswith("/")

        def must_reload() -> bool:
            return max(self._reloads[""], self._reloads.get(path, 0)) > since

        def latest() -> tuple[int, bytes]:
            return self._articles.get(path, (0, b""))

        with self._news:
            self._news.wait_for(lambda: must_reload() or latest()[0] > since, _LONGEST_WAIT)
            (version, article), is_stale = latest(), must_reload()
        news = {"version": str(version), "article": article.decode()} if version > since else {}
        respond("200 OK", [("Content-Type", "application/json")])
        return [json.dumps({"mustReload": True} if is_stale else news).encode()]
