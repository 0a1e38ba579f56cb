"""These tests download packages and build the course five times, so they run only when named:
`uv run pytest tests/release`. They test the last commit.
"""

import pytest

from tests.course.sources import ROOT
from tests.release.commands import run


@pytest.fixture(scope="module", autouse=True)
def _nothing_inherited():
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONPATH", raising=False)
        yield


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    run("git", "clone", "--quiet", ROOT, folder)
    return folder
