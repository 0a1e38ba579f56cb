"""A page's process, forked from a server as on Linux, or started afresh as on macOS and Windows."""

import os
import subprocess
import sys
import time
from contextlib import closing, suppress

import psutil
import pytest

from pacnotes.engine.run import process
from pacnotes.engine.run.cache import Cache
from pacnotes.engine.run.record import Code, Holder, Job
from pacnotes.engine.run.runner import Runner
from pacnotes.formulas.checking.book import Printed

LECTURE = """
from pacnotes import Rate
from pacnotes.figures import canvas
from pacnotes.pages import publish, show, statement

assert statement("x").holds(x="[0, 1]") and Rate(5000, 10000).could_be(0.5)
figure, axes = canvas("ε")
axes.plot([1, 2])
show(figure, alt="A line.")
publish(m=906)
print("δ ≤ ε\\nline two")
"""
PARENT = "import os\nprint(os.getppid())"
with_fork = pytest.mark.skipif(not process.FORKS, reason="this system does not fork")


@pytest.fixture
def job(tmp_path):
    def job(*blocks, timeout=120, **settings):
        code = tuple(Code(text, timeout, Holder("check", "a")) for text in blocks)
        return Job(str(tmp_path / "page.md"), str(tmp_path), code, **settings)

    return job


@pytest.fixture
def no_fork(monkeypatch):
    """The server is put aside, so that later tests need not import everything again."""
    monkeypatch.setattr(process, "FORKS", False)
    monkeypatch.setattr(process, "_server", None)
    yield
    process.stop_servers()


def texts(record):
    return [output.text for block in record.blocks for output in block.outputs]


def test_a_lecture_has_the_same_record_without_a_fork(job, request):
    lecture = job(LECTURE, formulas=(Printed("statement", "a", r"x^2 \le x"),))
    usual = process.run(lecture)
    request.getfixturevalue("no_fork")
    assert process.run(lecture) == usual
    assert (usual.faults, usual.values["m"], usual.confirmed) == ([], 906, {0})
    assert texts(usual)[0].startswith("<svg")
    assert texts(usual)[1] == "δ ≤ ε\nline two\n"


@pytest.mark.usefixtures("no_fork")
def test_without_a_fork_a_lab_runs_in_a_kernel_of_its_own(job):
    cells = "x = 6\nprint('δ')", "x * 7", "print(type(get_ipython()).__name__)", "x = 1\nx / 0"
    record = process.run(job(*cells, kernel="python3"))
    assert texts(record) == ["δ\n", "42\n", "ZMQInteractiveShell\n"]
    assert [fault.places for fault in record.faults] == [[[3, 2]]]


@pytest.mark.usefixtures("no_fork")
def test_without_a_fork_a_lab_is_reusable(job):
    assert process.run(job("print(1)", kernel="python3", reusable=True)).inputs


@pytest.mark.usefixtures("no_fork")
def test_without_a_fork_errors_and_a_crash_are_reported(job):
    few = "from pacnotes import Rate\nassert Rate(1, 2).could_be(0.5)"
    record = process.run(job("assert 1 > 2", few, "import os\nos._exit(3)"))
    first, second, third = (fault.message for fault in record.faults)
    assert first == "false claim\nassert 1 > 2"
    assert "2 trials are too few" in second
    assert third == "the page's process ended in this block: exit status 3"


@pytest.mark.usefixtures("no_fork")
def test_without_a_fork_an_endless_block_is_stopped(job):
    record = process.run(job("import os\nprint(os.getpid())", "while True: pass", timeout=0.5))
    [fault] = record.faults
    assert fault.message.startswith("this block was stopped at its time limit of 0.5 seconds")
    assert not psutil.pid_exists(int(texts(record)[0]))


@pytest.mark.usefixtures("no_fork")
def test_without_a_fork_a_record_is_reusable_and_a_server_awaits_the_next_edit(job, tmp_path):
    (tmp_path / "n.txt").write_text("1")
    with closing(Runner(Cache(tmp_path))) as runner:
        record = runner.start(job("print(open('n.txt').read())")).result()
    assert str(tmp_path / "n.txt") in record.inputs
    assert process._server.process.poll() is None


@pytest.mark.parametrize("forks", sorted({False, process.FORKS}))
def test_an_endless_page_ends_with_a_builder_that_is_killed(tmp_path, forks):
    page = (
        "import os, psutil, time\nopen('pid', 'w').write(str(os.getpid()))\n"
        "psutil.Process(int(os.environ['BUILDER'])).kill()\ntime.sleep(60)\nopen('late', 'w')"
    )
    builder = (
        "import os\nfrom pacnotes.engine.run import process, record\n"
        f"process.FORKS, os.environ['BUILDER'] = {forks}, str(os.getpid())\n"
        f"process.run(record.Job('page.md', os.getcwd(), (record.Code({page!r}),)))"
    )
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    subprocess.run([sys.executable, "-c", builder], cwd=tmp_path, env=environment, check=False)
    with suppress(psutil.NoSuchProcess):
        orphan = psutil.Process(int((tmp_path / "pid").read_text()))
        while orphan.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.01)
    assert not (tmp_path / "late").exists()


@with_fork
def test_a_server_outlives_a_page_that_is_stopped(job):
    stopped = process.run(job(PARENT, "while True: pass", timeout=0.5))
    assert len(stopped.faults) == 1
    assert texts(process.run(job(PARENT))) == texts(stopped)


@with_fork
@pytest.mark.parametrize(
    "mishap",
    ["os._exit(3)", "os.killpg(0, signal.SIGKILL)", "time.sleep(60)", "input()"],
    ids=["a crash", "a signal to its group", "its time limit", "reading its input"],
)
def test_pages_share_a_server_and_one_is_unhurt_by_another(job, tmp_path, monkeypatch, mishap):
    monkeypatch.setenv("PACNOTES_WORKERS", "2")
    waiting = "import time\nwhile not os.path.exists({!r}): time.sleep(0.01)"
    patient = job(PARENT, "open('begun', 'w').close()", waiting.format("go"))
    with closing(Runner()) as runner:
        runner.start(patient)
        runner.record(job("import os", waiting.format("begun")))
        hurt = runner.record(job(PARENT, f"import signal, time\n{mishap}", timeout=1))
        (tmp_path / "go").touch()
        unhurt = runner.record(patient)
    assert (len(hurt.faults), unhurt.faults) == (1, [])
    assert texts(hurt)[0] == texts(unhurt)[0]


@with_fork
def test_a_server_that_is_replaced_finishes_its_page_and_then_ends(job):
    def replace_server(seconds):
        process.stop_servers()
        return False

    record = process.run(job(PARENT, "import time\ntime.sleep(0.1)"), abandon=replace_server)
    assert record.faults == []
    assert not psutil.pid_exists(int(texts(record)[0]))


def test_only_a_check_or_a_solution_must_have_enough_trials(tmp_path):
    few = "from pacnotes import Rate\nassert Rate(1, 2).could_be_at_most(0.5)"
    kinds = ["", "check", "proof", "solution", ""]
    blocks = tuple(Code(few, holder=Holder(kind, "a")) for kind in kinds)
    record = process.run(Job(str(tmp_path / "page.md"), str(tmp_path), blocks))
    assert [block.finished for block in record.blocks] == [True, False, True, False, True]
    assert all("2 trials are too few" in fault.message for fault in record.faults)
