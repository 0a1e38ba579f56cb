import os
from functools import partial
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from hypothesis import HealthCheck, settings

from tests.course.building import SHARED_WORKERS, build, once
from tests.course.sources import PAGES, ROOT

# The same examples on every run, and nothing that depends on how busy the machine is.
settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def site(tmp_path_factory, worker_id):
    """The real site, built once by the real command, for the course and browser tests."""
    if built := os.environ.get("PACNOTES_TEST_SITE"):
        return Path(built)
    make = partial(build, ROOT, PACNOTES_WORKERS=str(SHARED_WORKERS))
    return once(tmp_path_factory, worker_id, "host/course", make)


@pytest.fixture(scope="session")
def articles(site):
    """Each page's content, without the theme around it."""
    return {
        url: BeautifulSoup((site / url / "index.html").read_bytes(), "html.parser").article
        for url in PAGES
    }
