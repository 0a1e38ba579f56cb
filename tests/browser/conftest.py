"""A browser to read the built site with."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.visiting import serving
from tests.course.sources import SCREENS


@pytest.fixture(scope="session")
def address(site):
    with serving(site) as (address, _):
        yield address


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if not chromium:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("no `chromium` on the path; install it, for example with `apt install chromium`")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser, address):
    """Opens a page, and fails the test on a script error, a missing file or an outside request."""
    problems, contexts = [], []

    def stay_on_site(route):
        if route.request.url.startswith(address):
            route.continue_()
        else:
            problems.append(f"requested {route.request.url}")
            route.abort()

    def open_page(url, screen="desktop-light", **options):
        width, scheme = SCREENS[screen]
        context = browser.new_context(
            viewport={"width": width, "height": 900}, color_scheme=scheme, **options
        )
        contexts.append(context)
        context.route("**/*", stay_on_site)
        page = context.new_page()
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", lambda line: line.type != "error" or problems.append(line.text))
        page.on("response", lambda reply: reply.ok or problems.append(f"missing {reply.url}"))
        page.goto(address + url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []
