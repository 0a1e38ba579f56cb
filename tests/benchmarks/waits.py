"""How long an author waits. Each measurement yields its name, its figures, and its verdict."""

import re
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import psutil

from pacnotes.engine.document.page import Page
from pacnotes.engine.problems import Source
from pacnotes.engine.run import process
from tests.benchmarks import quarto
from tests.course.building import build
from tests.course.sources import ROOT
from tests.engine.reading import job_of
from tests.engine.server import PATIENCE, serving
from tests.release.commands import run

LECTURE = "06-rectangles"
# Remembers when the words first reach the screen, also if the page has to load again.
WATCH = """
const look = () => {
    const words = sessionStorage.awaited;
    if (words && document.querySelector("article")?.textContent.includes(words)) {
        delete sessionStorage.awaited;
        requestAnimationFrame(() => setTimeout(() => (window.shownAt = Date.now())));
    }
};
new MutationObserver(look).observe(document, { childList: true, subtree: true });
"""


def builds(courses):
    # A shared machine's speed drifts, so the builds take turns, and the best of each counts.
    turns = [(courses.plain, 2), (courses.plain, 1), (courses.without_paper, 2)]
    turns += [(courses.earlier, 2)] if courses.against else []
    rounds = [[_build(course(), cores) for course, cores in turns] for _ in range(3)]
    two, one, unprinted, *before = map(min, zip(*rounds, strict=True))
    yield _faster("cold build, two cores against one", two, one, least=1.6)
    yield _share("two cores, with PDFs against without", two, unprinted, most=1.25)
    for earlier in before:
        yield _share(f"cold build, against {courses.against}", two, earlier, most=1)


def edits(courses, browser):
    course = courses.plain()
    with _opened(course, browser) as (page, cold):
        prose = _each_lecture(course, page, _add_sentence)
        code = _each_lecture(course, page, _add_print)
    with _opened(course, browser) as (page, warm):
        own = [_edit(page, _lecture(course), _add_sentence) for _ in range(5)]
    doubled = courses.doubled()
    with _opened(doubled, browser) as (page, _):
        twice = _each_lecture(doubled, page, _add_sentence)
    wait = median(prose.values())
    yield _faster("second serve, against the first", warm, cold, least=4)
    yield _faster("prose edit, against the cold start", wait, cold, least=70)
    yield "the slowest lecture's", f"{max(prose.values()):.2f} s", True
    yield _share("prose edit, lectures doubled", median(twice.values()), wait, most=1.25)
    yield _faster("prose edit, against Quarto", median(own), quarto.edit(course, LECTURE), least=10)
    beyond = median(seconds - _own_run(lecture, course) for lecture, seconds in code.items())
    yield _faster("code edit less its run, against the start", beyond, cold, least=70)


def check(courses):
    turns = [courses.plain(), *([courses.earlier()] if courses.against else [])]
    rounds = [[_check(course) for course in turns] for _ in range(5)]
    seconds, *before = map(median, zip(*rounds, strict=True))
    cold = _build(turns[0], 2)
    yield _faster("check of a lecture, against a build", seconds, cold, least=12)
    for earlier in before:
        yield _share(f"check, against {courses.against}", seconds, earlier, most=1)


def tests(courses):
    cold = min(_build(courses.plain(), 2) for _ in range(2))
    with _pinned(2):
        seconds = _timed(run, sys.executable, "-m", "pytest", "-q", "-n2", cwd=ROOT)
    yield _share("all the tests, against a cold build", seconds, cold, most=15)


def _faster(what, ours, theirs, *, least):
    figures = f"{theirs / ours:.2f}× as fast ({ours:.2f} s against {theirs:.1f} s)"
    return what, f"{figures}, goal at least {least}×", theirs / ours >= least


def _share(what, ours, theirs, *, most):
    figures = f"{ours / theirs:.2f}× the time ({ours:.2f} s against {theirs:.2f} s)"
    return what, f"{figures}, goal at most {most:.2f}×", ours / theirs <= most


def _timed(function, *arguments, **options):
    started = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - started


def _build(course, cores):
    with _pinned(cores):
        return _timed(build, course.folder, course.folder / "site", course.python)


def _check(course):
    command = Path(course.python).with_name("pacnotes")
    return _timed(run, command, "check", _lecture(course), cwd=course.folder)


def _own_run(lecture, course):
    """With the libraries already imported, as a server has them."""
    job = job_of(Page(Source.read(lecture), lecture, course.folder))
    return min(_timed(process.run, job) for _ in range(2))


@contextmanager
def _pinned(cores):
    """Every process that is started meanwhile inherits the affinity."""
    own = psutil.Process()
    usable = own.cpu_affinity()
    if len(usable) < cores:
        sys.exit(f"This measurement needs {cores} cores, and has {len(usable)}.")
    own.cpu_affinity(usable[:cores])
    try:
        yield
    finally:
        own.cpu_affinity(usable)


@contextmanager
def _opened(course, browser):
    """A tab on the served course, and the seconds from the start until it showed a lecture."""
    with browser.new_page() as page:
        page.add_init_script(WATCH)
        started = time.perf_counter()
        with serving(course.folder, course.folder) as server:
            page.goto(f"http://127.0.0.1:{server.port}/lectures/{LECTURE}/")
            yield page, time.perf_counter() - started


def _lecture(course):
    return course.folder / "docs" / "lectures" / f"{LECTURE}.md"


def _each_lecture(course, page, change):
    lectures = sorted(course.folder.glob("docs/lectures/[0-9]*.md"))
    return {lecture: _edit(page, lecture, change) for lecture in lectures}


def _edit(page, lecture, change):
    """The seconds from saving the lecture until the browser has painted the new words."""
    assert page.goto(re.sub(r"[^/]*/$", f"{lecture.stem}/", page.url)).ok
    words = "Added " + "".join(chr(ord("a") + int(digit)) for digit in str(time.time_ns()))
    page.evaluate("words => { sessionStorage.awaited = words; scrollTo(0, 3000) }", words)
    # An author reads for a moment, while the page settles.
    page.wait_for_timeout(1000)
    text = change(lecture.read_text(encoding="utf-8"), words)
    saved = time.time()
    lecture.write_text(text, encoding="utf-8")
    shown = page.wait_for_function("window.shownAt", polling=200, timeout=PATIENCE * 1000)
    seconds = shown.json_value() / 1000 - saved
    assert page.evaluate("scrollY") > 2000
    # A server stays up after a failed build, whose time would mean nothing.
    assert page.reload().ok
    assert not (errors := page.locator("#build-errors").all_text_contents()), errors
    return seconds


def _add_sentence(text, words):
    """At the start of the section in the middle."""
    headings = list(re.finditer(r"(?m)^## .*\n\n", text))
    middle = headings[len(headings) // 2].end()
    return f"{text[:middle]}{words}.\n\n{text[middle:]}"


def _add_print(text, words):
    """At the end of the last block."""
    before, fence, after = text.rpartition("\n```\n")
    return f"{before}\nprint({words!r}){fence}{after}"
