import os
import re
import signal
import subprocess
import sys
import time

import psutil
import pytest

from tests.engine.snippets import block, calling, drawing, lines_of, result, statement

LECTURE = (
    "---\ntitle: Sums\n---\n\n# 1. Sums\n\nFindable: $\\text{formulaic} = \\val{m}$.\n\n"
    + calling("publish(m=2)\ntable(['a'], [['''two\nlines''']])")
    + "$$\nx^2\n$$\n\n"
    + result("sums")
    + statement("theorem | hard", "    cited: Valiant\n    untestable: it is general.\n\nWords.")
    + statement("figure | line", drawing() + "Caption.")
)
FALSE = "---\ntitle: Sums\n---\n\n# 1. Sums\n\n" + block("x = 1") + block("assert x > 2")


@pytest.fixture(scope="module")
def built(site):
    return site({"sums.md": LECTURE}).build()


@pytest.mark.parametrize(
    "saved", [LECTURE, LECTURE.replace("\n", "\r\n"), f"\ufeff{LECTURE}"], ids=["LF", "CRLF", "BOM"]
)
def test_a_page_gives_the_same_bytes_however_it_is_saved(site, built, saved):
    assert site({"sums.md": saved}).build().read("sums/index.html") == built.read("sums/index.html")


@pytest.mark.parametrize("name", ["index.html", "404.html"])
def test_the_search_dialog_has_a_name(built, name):
    assert 'role="dialog" aria-label="Search"' in built.read(name)


def test_one_build_reports_the_errors_of_every_page_and_keeps_the_last_site(site, failure):
    course = site({"sums.md": "# Sums", "links.md": "# Links"}).build()
    course.write("sums.md", FALSE)
    links = ["[Home](index.md#nowhere)", "[Gone](gone.md)", r"\ref{gone}", "[Box][no.such.name]"]
    course.write("links.md", "\n".join([*links, block("print('[Next](next.md)')")]))
    course.write("forgotten.md", "# Not in the navigation")
    found = re.findall(r"(?m)^docs/(\S+): (.*)", failure(course))
    causes = {
        "forgotten.md:1": "not included in the",
        "links.md:1": "names no anchor",
        "links.md:2": "leads nowhere",
        "links.md:3": "names no statement",
        "links.md:4": "Could not find cross-reference",
        "links.md:6": "leads nowhere",
        "sums.md:12": "false claim",
    }
    assert [place for place, _ in found] == list(causes)
    assert all(causes[place] in message for place, message in found)


@pytest.mark.parametrize("name", ["lectures/a.md", "lectures/a.slides", "lectures/a.bib"])
def test_a_file_that_is_not_utf8_is_named_with_its_line(site, failure, name):
    course = site({"lectures/a.md": "# A\n\n<!-- bibliography: a.bib -->", "lectures/a.bib": ""})
    course.write(name, "# Old\n\ncafé".encode("latin-1"))
    assert f"docs/{name}:3: this file is not saved as UTF-8" in failure(course)


def test_a_good_build_replaces_the_site_but_for_its_hidden_files(site):
    course = site({}).build()
    (course.output / ".git").write_text("kept")
    (course.output / "stale.html").touch()
    course.build()
    assert [path.name for path in course.output.glob(".*")] == [".git"]
    assert not (course.output / "stale.html").exists()


@pytest.mark.parametrize("sign", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_build_keeps_the_last_site_and_leaves_no_page_running(site, sign):
    course = site({}).build()
    before, mark = course.files(), course.root / "running"
    course.write(
        "index.md",
        block("import os\nopen('new', 'w').write(str(os.getpid()))\nos.rename('new', 'running')")
        + block("while True: pass"),
    )
    with subprocess.Popen(
        [sys.executable, "-m", "mkdocs", "build", "-q"],
        cwd=course.root,
        env=os.environ | {"TMPDIR": str(course.root)},
        # A shell tells a job in the background to ignore Ctrl+C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as builder:
        while not mark.exists():
            assert builder.poll() is None
            time.sleep(0.05)
        page = psutil.Process(int(mark.read_text()))
        builder.send_signal(sign)
    assert builder.returncode != 0
    assert course.files() == before
    _, alive = psutil.wait_procs([page], timeout=10)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)


def test_a_quiet_build_fails_on_a_warning(site):
    course = site({})
    course.write("forgotten.md", "# Not in the navigation")
    done = course.run("mkdocs", "build", "-q")
    assert done.returncode == 1
    assert "docs/forgotten.md:1: " in done.stdout
    assert not course.output.exists()


def test_no_option_lets_a_false_claim_through(site):
    course = site({"sums.md": "# Sums"}).build()
    course.write("sums.md", FALSE)
    # A newer output is one that `--dirty` would keep.
    (course.output / "sums" / "index.html").touch()
    done = course.run("mkdocs", "build", "-q", "--dirty", "--no-strict", PYTHONOPTIMIZE="1")
    assert done.returncode == 1
    assert "docs/sums.md:12: false claim" in done.stdout
    assert "Traceback" not in done.stdout


def test_no_code_of_a_page_runs_in_the_builder_or_beside_another_pages(site):
    code = block("import os\nprint(os.getpid())")
    course = site({"index.md": code, "other.md": code}).build()
    ids = {int(course.article(url).select_one(".block").text) for url in ["", "other"]}
    assert len(ids - {os.getpid()}) == 2


def test_an_error_in_or_after_a_snippet_keeps_its_line(site, failure):
    text = '# Title\n\n--8<-- "part.txt"\n\n' + block("assert x > 2")
    course = site(
        {"index.md": text}, markdown_extensions=["pymdownx.snippets", "pymdownx.superfences"]
    )
    (course.root / "part.txt").write_text(block("x = 1") + block("1 / 0"))
    assert lines_of(failure(course)) == [3, 6]
