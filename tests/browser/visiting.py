"""Serves a built site, and weighs a first visit to one of its pages."""

import gzip
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

# The most that a first visit may cost, in bytes.
FIRST_VISIT = 250_000


class _Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        html = self.server.extra.get(urlsplit(self.path).path.split("/", 2)[-1])
        if html is None:
            return super().do_GET()
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        return self.wfile.write(html.encode())

    def end_headers(self):
        # As on GitHub Pages. A browser would otherwise ask again for each newly built file.
        self.send_header("Cache-Control", "max-age=600")
        super().end_headers()

    def copyfile(self, source, output):
        self.server.sent.append(Path(source.name))
        super().copyfile(source, output)


@contextmanager
def serving(site, extra=()):
    """Yields the site's address, under a sub-path, and the list of the files sent so far.

    `extra` has the HTML of further pages, by their addresses in the site.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=site.parent)) as server:
        server.sent, server.extra = [], dict(extra)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}/", server.sent
        server.shutdown()


def weight(path):
    return len(gzip.compress(path.read_bytes(), 6))


def first_visit(browser, site, url):
    """The gzipped size of each file that a browser with an empty cache fetches for the page."""
    with serving(site) as (address, sent), browser.new_context() as context:
        page = context.new_page()
        page.goto(address + url)
        page.wait_for_selector(".explorer[hidden]", state="detached")
        page.evaluate("document.fonts.ready")
        _wait_for_quiet(page, sent)
        return {path.relative_to(site).as_posix(): weight(path) for path in sent}


def _wait_for_quiet(page, sent):
    """Half a second with no file sent. Playwright's "networkidle" now and then never comes."""
    for _ in range(60):
        before = len(sent)
        page.wait_for_timeout(500)
        if len(sent) == before:
            return
    raise AssertionError(f"the page keeps fetching files, such as {sent[-1]}")
