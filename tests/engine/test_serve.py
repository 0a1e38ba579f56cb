"""One real `mkdocs serve`, which runs a copy of the package that the test may edit."""

import shutil

from tests.engine.server import serving
from tests.engine.snippets import block, code_cell, text_cell

CODE = "from pacnotes.edited import WORD\nprint(WORD)"


def test_edits_show_without_a_restart(site, root, tmp_path):
    package = tmp_path / "pacnotes"
    shutil.copytree(root / "pacnotes", package, ignore=shutil.ignore_patterns("__pycache__"))
    (package / "edited.py").write_text("WORD = 'aardvark'")
    course = site({"index.md": block(CODE), "labs/lab.py": text_cell("# Lab") + code_cell(CODE)})

    with serving(course.root, tmp_path) as server:
        assert "aardvark" in server.get("/")
        assert "aardvark" in server.get("/labs/lab/")

        (package / "edited.py").write_text("WORD = 'bison'")
        server.wait_for("Reloading browsers")
        assert "bison" in server.get("/")
        assert "bison" in server.get("/labs/lab/")

        course.write("index.md", block("assert 1 > 2"))
        server.wait_for("block 1 (line 1) found a false claim")

        course.write("index.md", "Mended.\n\n" + block(CODE))
        server.wait_for("Reloading browsers", times=2)
        assert "Mended." in server.get("/")
        assert "bison" in server.get("/")
        # The lab ran at the start and after the package changed, but not for another page's edits.
        assert server.log.read_text().count("labs/lab.py") == 2
