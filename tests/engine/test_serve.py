"""One real `mkdocs serve`, which runs a copy of the package that the test may edit."""

import shutil

import psutil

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
        server.page_with("bison")
        assert "bison" in server.get("/labs/lab/")

        for word in ["Once.", "Twice."]:
            course.write("index.md", f"{word}\n\n" + block("assert 1 > 2"))
            assert "docs/index.md:4: false claim" in server.page_with(word)

        course.write("index.md", "Mended.\n\n" + block(CODE))
        assert "build-errors" not in server.page_with("Mended.")
        # The lab was rendered at the start and after the package changed, and for no other edit.
        assert server.log.read_text().count("labs/lab.py") == 2

        settings = course.config_file.read_text()
        course.config_file.write_text(f"{settings}\n[")
        assert "Mended." in server.page_with("error parsing the configuration")
        course.config_file.write_text(settings)

        engine = package / "engine" / "document" / "results.py"
        engine.write_text(engine.read_text().replace('"cell-output"', '"cell-output new"'))
        server.wait_for("Serving on", times=2)
        assert "cell-output new" in server.get("/labs/lab/")


def test_where_exec_would_leave_the_terminal_the_server_waits_for_its_successor(
    site, root, tmp_path
):
    package = tmp_path / "pacnotes"
    shutil.copytree(root / "pacnotes", package)
    engine = package / "engine" / "site" / "serving.py"
    engine.write_text(engine.read_text().replace('sys.platform != "win32"', "False"))
    with serving(site({}, plugins=["pacnotes"]).root, tmp_path) as server:
        engine.write_text(f"{engine.read_text()}\n")
        server.wait_for("Serving on", times=2)
        assert "Home" in server.get("/")
        [successor] = psutil.Process(server.process.pid).children()
        successor.terminate()
        assert server.process.wait() != 0


def test_a_server_starts_in_spite_of_an_error_and_an_endless_block_gives_way_to_an_edit(
    site, tmp_path
):
    course = site({"index.md": block("1 / 0")})
    with serving(course.root, tmp_path) as server:
        assert "docs/index.md:2: ZeroDivisionError" in server.get("/")
        course.write("index.md", block("while True: pass", 'exec="on" timeout="9999"'))
        server.wait_for("Reading docs/index.md", times=2)
        course.write("index.md", "Mended.")
        assert "build-errors" not in server.page_with("Mended.")
