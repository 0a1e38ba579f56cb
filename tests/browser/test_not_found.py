"""The 404 page, which a host shows at any depth."""

import threading
from contextlib import contextmanager
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.course.building import build

SETTINGS = """
site_name: Sums & <b>products</b>
site_url: !ENV [SITE_URL, null]
theme: {name: material, font: false}
markdown_extensions: [pymdownx.superfences, pacnotes]
plugins: [search, markdown-exec, pacnotes]
"""
MISSING = ["gone", "gone/", "sums/far/too/deep.html?page=/a/b#c"]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    @cache
    def built(site_url):
        project = tmp_path_factory.mktemp("project")
        (project / "mkdocs.yml").write_text(SETTINGS)
        (project / "docs").mkdir()
        (project / "docs" / "index.md").write_text("# Welcome\n")
        (project / "docs" / "sums.md").write_text("# Addition\n\nTo carry a digit.\n")
        return build(project, project / "site", SITE_URL=site_url)

    return built


@contextmanager
def hosting(site, root):
    """Serves the site under `root`, and its 404 page for everything else."""

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

        def translate_path(self, path):
            within = path.removeprefix(root) if path.startswith(root) else "outside"
            return super().translate_path(f"/{within}")

        def send_error(self, code, *_):
            self.send_response(code)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            if self.command == "GET":
                self.wfile.write((site / "404.html").read_bytes())

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=site)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{root}"
        server.shutdown()


@pytest.mark.parametrize(
    ("site_url", "root"), [("", "/"), ("", "/~me/course/"), ("https://example.org/a/b/", "/a/b/")]
)
def test_the_page_has_the_theme_and_leads_back_into_the_site(site_url, root, built, browser):
    with hosting(built(site_url), root) as address, browser.new_page() as page:
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        for missing in MISSING:
            page.goto(address + missing)
            expect(page.locator("article h1")).to_have_text("404 - Not found")
            expect(page.locator(".md-header .md-logo svg")).to_have_css("width", "24px")
            assert page.url == address + missing
        page.wait_for_load_state()
        page.get_by_role("textbox", name="Search").press_sequentially("carry", delay=30)
        page.locator(".md-search-result__link").first.click()
        expect(page.locator("h1")).to_contain_text("Addition")
        page.go_back()
        page.locator(".md-header .md-logo").click()
        expect(page.locator("h1")).to_contain_text("Welcome")
        assert errors == []


def test_with_no_script_and_no_address_it_is_plain_text(built, browser):
    with (
        hosting(built(""), "/course/") as address,
        browser.new_page(java_script_enabled=False) as page,
    ):
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address + "far/gone/")
        assert page.locator("body").inner_text().split("\n\n") == [
            "404 - Not found",
            "Sums & <b>products</b> has no page at this address.",
        ]
        assert requests == [address + "far/gone/"]
