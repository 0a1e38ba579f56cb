"""A browser to read the built site with."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.exploring import explorers_alone
from tests.browser.tabs import Tabs
from tests.browser.visiting import serving

# No request can leave the machine, and drawing is cheaper with no imitation of a graphics card.
ARGUMENTS = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-gpu"]

# Only a failure waits this long, and the machine may be busy.
expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def address(site):
    with serving(site, explorers_alone(site)) as (address, _):
        yield address


# While Playwright runs, no other test can start an event loop.
@pytest.fixture(scope="package")
def browser():
    # The shell is the same browser without its windows, and is quicker.
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    if not chromium:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("no `chromium` on the path; install it, for example with `apt install chromium`")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=ARGUMENTS)


@pytest.fixture(scope="package")
def tabs(browser):
    return Tabs(browser)


def _visits(tabs, address, request):
    """Opens a page, and fails the test on a script error, a missing file or an outside request."""
    taken, failures = [], request.session.testsfailed

    def open_page(url, screen="desktop-light", reduced_motion="no-preference", **options):
        taken.append(tab := tabs.take(options))
        tab.open(address + url, screen, reduced_motion)
        return tab.page

    yield open_page
    problems = [problem for tab in taken for problem in tab.clear(address)]
    for tab in taken:
        # A test that failed may have left a finger or a key down.
        if request.session.testsfailed > failures:
            tab.page.context.close()
        else:
            tabs.keep(tab)
    assert problems == []


visit = pytest.fixture(_visits, name="visit")
# For a page that serves all the tests of a file.
shared_visit = pytest.fixture(_visits, name="shared_visit", scope="module")
