import codecs
import shutil

import pytest

from tests.course.building import SHARED_WORKERS, build, copy_course, differences
from tests.course.sources import ROOT, SOURCES


@pytest.mark.long
def test_another_checkout_builds_the_same_bytes(request, tmp_path):
    """Saved on Windows, at an awkward path, in another time zone, and with fewer workers."""
    project = copy_course(tmp_path / "cours d'été (2)")
    shutil.copytree(ROOT / "pacnotes", project / "pacnotes")
    for source in [*SOURCES, ROOT / "mkdocs.yml"]:
        text = source.read_bytes().replace(b"\n", b"\r\n")
        (project / source.relative_to(ROOT)).write_bytes(codecs.BOM_UTF8 + text)
    again = build(
        project,
        project / "site",
        PYTHONPATH=str(project),
        TZ="Pacific/Kiritimati",
        PACNOTES_WORKERS=str(SHARED_WORKERS - 1),
    )
    # Asked for last, so as not to wait while another worker builds it.
    assert differences(request.getfixturevalue("site"), again) == []
