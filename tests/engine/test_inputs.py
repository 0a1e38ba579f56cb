"""How a change to a file is noticed."""

import os

import pytest

from pacnotes.engine.run import process
from pacnotes.engine.run.inputs import fingerprints, stamp

SECOND = 10**9


@pytest.fixture
def module(tmp_path, monkeypatch):
    """An old file, on a system that gives the time of creation as `st_ctime`, as Windows does."""

    def stat(path, real_stat=os.stat, **options):
        real = real_stat(path, **options)
        return os.stat_result(real, {"st_mtime_ns": real.st_mtime_ns, "st_ctime_ns": SECOND})

    path = tmp_path / "module.py"
    path.write_text("m = 1")
    os.utime(path, ns=(SECOND, SECOND))
    monkeypatch.setattr(os, "stat", stat)
    return path


def test_a_stamp_follows_an_edit_and_a_deletion_on_windows(module):
    stamps = [stamp(module)]
    assert stamp(module) == stamps[0]
    module.write_text("m = 2")
    stamps.append(stamp(module))
    module.write_text("m = 22")
    os.utime(module, ns=(SECOND, SECOND))
    stamps.append(stamp(module))
    module.unlink()
    assert len({*stamps, stamp(module)}) == 4


def test_a_file_that_was_edited_during_a_run_spoils_its_record_on_windows(module):
    assert fingerprints([str(module)], since=2 * SECOND)
    module.write_text("m = 2")
    assert fingerprints([str(module)], since=2 * SECOND) is None


def test_an_edit_to_the_package_retires_a_server_on_windows(module, monkeypatch):
    monkeypatch.setattr(process, "PACKAGE", module.parent)
    before = process._state()
    module.write_text("m = 2")
    assert process._state() != before
