"""The courses that are timed: this one, this one with twice the lectures, and an earlier one."""

import compileall
import re
import sys
import sysconfig
import tarfile
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from tests.course.building import copy_course
from tests.course.sources import ROOT
from tests.course.student import python_in
from tests.release.commands import run


class Course(NamedTuple):
    folder: Path
    python: str


class Courses:
    """Each call makes a new copy, with no cache. Every package in use has compiled bytecode."""

    def __init__(self, folder, against=None):
        self._folder, self.against = folder, against
        for packages in (ROOT / "pacnotes", sysconfig.get_path("purelib")):
            compileall.compile_dir(packages, quiet=2)

    def plain(self):
        return Course(copy_course(self._new()), sys.executable)

    def without_paper(self):
        course = self.plain()
        settings = course.folder / "mkdocs.yml"
        text, found = re.subn(r"      paper:\n(?: {8}.*\n)+", "", settings.read_text("utf-8"))
        assert found
        settings.write_text(text, encoding="utf-8")
        return course

    def doubled(self):
        course = self.plain()
        settings = course.folder / "mkdocs.yml"
        nav = settings.read_text(encoding="utf-8")
        lectures = sorted(course.folder.glob("docs/lectures/*.md"))
        for lecture in lectures:
            twin = lecture.with_name(f"again-{lecture.name}")
            text = _with_own_ids(lecture.read_text(encoding="utf-8"))
            twin.write_text(text, encoding="utf-8")
            nav = re.sub(rf"(?m)^(.*lectures/){lecture.name}$", rf"\g<0>\n\g<1>{twin.name}", nav)
        settings.write_text(nav, encoding="utf-8")
        return course

    def earlier(self):
        """The course as the commit to compare with has it."""
        checkout, python = self._installed
        return Course(copy_course(self._new(), checkout), str(python))

    @cached_property
    def _installed(self):
        folder = self._new()
        run("git", "archive", "--output", folder / "source.tar", self.against, cwd=ROOT)
        with tarfile.open(folder / "source.tar") as archive:
            archive.extractall(folder / "source", filter="data")
        # The same library versions, so that only the project's own code differs.
        versions = run("uv", "pip", "freeze", "--exclude-editable", "--python", sys.executable)
        (folder / "versions.txt").write_text(versions)
        run("uv", "venv", "--python", sys.executable, "env", cwd=folder)
        python = python_in(folder / "env")
        options = ["--python", python, "--compile-bytecode", "--constraint", "versions.txt"]
        run("uv", "pip", "install", *options, "./source[site]", cwd=folder)
        return folder / "source", python

    def _new(self):
        return Path(mkdtemp(dir=self._folder))


def _with_own_ids(lecture):
    """The lecture with ids of its own, so that it can stand beside the original."""
    opening = r"/{3,} *[\w-]+ *\| *"
    names = "|".join(re.findall(rf"(?:{opening}|\\label\{{)([\w:-]+)", lecture))
    uses = rf"{opening}|\\(?:label|ref|eqref)\{{|\]\(#|of=.|printed\[."
    return re.sub(rf"({uses})({names})(?![\w:-])", r"\1\2-again", lecture)
