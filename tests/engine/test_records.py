"""When the record of a page's code is reused, and when the code runs again."""

import os
import py_compile
from contextlib import closing

import pytest

from pacnotes.engine.run.cache import Cache
from pacnotes.engine.run.record import Code, Job
from pacnotes.engine.run.runner import Runner

# Prints something new on every real run.
STAMP = "\nimport uuid\nprint(uuid.uuid4().hex)"


@pytest.fixture
def project(tmp_path):
    (tmp_path / "project" / "sub").mkdir(parents=True)
    return tmp_path / "project"


@pytest.fixture
def printed(project):
    """The words that the code prints in a rebuild."""

    def printed(code, kernel=None):
        job = Job(str(project / "sub" / "page.md"), str(project), (Code(code),), kernel)
        with closing(Runner(Cache(project))) as runner:
            record = runner.start(job).result()
        assert record.faults == []
        return "".join(output.text for output in record.blocks[0].outputs).split()

    return printed


def edit_unseen(path, text):
    """Leaves the file's date as it was."""
    before = path.stat()
    path.write_text(text)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


READERS = {
    "open": "print(open('sub/n.txt').read())",
    "numpy": "import numpy as np\nprint(int(np.loadtxt('sub/n.txt')))",
    "compiled": "import numpy as np\nprint(int(np.fromfile('sub/n.txt', sep=' ')[0]))",
    "another folder": "import os\nos.chdir('sub')\nprint(open('n.txt').read())",
    "a program": (
        "import subprocess, sys\ncode = 'print(open(\"sub/n.txt\").read())'\n"
        "print(subprocess.check_output([sys.executable, '-c', code], text=True))"
    ),
    "a thread": (
        "from concurrent.futures import ThreadPoolExecutor as Pool\n"
        "print(Pool().submit(lambda: open('sub/n.txt').read()).result())"
    ),
    "a spawned process": (
        "import multiprocessing, pathlib\ndel __file__\n"
        "with multiprocessing.get_context('spawn').Pool(1) as pool:\n"
        "    print(pool.apply(pathlib.Path('sub/n.txt').read_text))"
    ),
}


@pytest.mark.parametrize("code", READERS.values(), ids=READERS)
def test_a_changed_data_file_is_noticed_though_its_size_and_date_are_not(printed, project, code):
    (project / "sub" / "n.txt").write_text("1")
    assert printed(code) == printed(code) == ["1"]
    edit_unseen(project / "sub" / "n.txt", "2")
    assert printed(code) == ["2"]


@pytest.mark.parametrize(
    "found",
    [
        "Path('new.csv').exists()",
        "any(Path().glob('*.csv'))",
        "bool(list(cbook.flatten(Path().glob('*.csv'))))",
        "'new.csv' in os.listdir()",
        "any('new.csv' in files for _, _, files in os.walk('.'))",
        "os.access('new.csv', os.R_OK)",
        "os.path.lexists('new.csv')",
        "getattr(os.path, 'is' + 'file')('new.csv')",
        "np.vectorize(os.path.exists)(['new.csv'])[0]",
        "ThreadPoolExecutor().submit(os.path.exists, 'new.csv').result()",
    ],
)
def test_a_new_file_is_noticed_and_so_is_its_going(printed, project, found):
    code = (
        "import os, numpy as np\nfrom concurrent.futures import ThreadPoolExecutor\n"
        f"from matplotlib import cbook\nfrom pathlib import Path\nprint({found})"
    )
    assert printed(code) == ["False"]
    (project / "new.csv").touch()
    assert printed(code) == ["True"]
    (project / "new.csv").unlink()
    assert printed(code) == ["False"]


@pytest.mark.parametrize(
    "code",
    [
        "import yaml",
        "from sqlite3 import connect",
        "open('out.txt', 'w').close()",
        "import os\nos.makedirs('out', exist_ok=True)",
        "import os\nwhen = os.path.getmtime('sub')",
        "from time import time",
        "exec('import time')",
        "run = eval\nrun('1')",
        "__import__('time')",
        "import os\nis_set = any(map(os.getenv, ['WORD']))",
        "%cd -q sub",
    ],
)
def test_code_that_cannot_be_followed_always_runs(printed, code):
    assert printed(code + STAMP) != printed(code + STAMP)


INNOCENT = """
import math, os
from dataclasses import dataclass

@dataclass
class Walk:
    exists: bool = True
    stat: float = math.pi
    def resolve(self): return self.stat
    def eval(self): return self.exists

def access(environ, glob=1): return environ + glob

walk = Walk()
try:
    listdir = access(walk.resolve()) / (walk.eval() - 1)
except Exception:
    getenv = os.path.join("a", "b")

def never_called(): return os.listdir()
"""


@pytest.mark.parametrize("kernel", [None, "python3"])
def test_a_name_alone_never_turns_reuse_off(printed, kernel):
    assert printed(INNOCENT + STAMP, kernel) == printed(INNOCENT + STAMP, kernel)


def test_what_is_watched_works_as_ever(printed):
    code = (
        "import os, pickle\nassert pickle.loads(pickle.dumps(os.path.exists)) is os.path.exists\n"
        "print(os.stat in os.supports_follow_symlinks, os.path.isdir('sub'))"
    )
    assert printed(code) == [str(os.stat in os.supports_follow_symlinks), "True"]


@pytest.mark.parametrize("inside", [True, False])
def test_an_edited_helper_is_fresh_wherever_it_is_and_an_untouched_one_reused(
    printed, project, tmp_path, monkeypatch, inside
):
    monkeypatch.syspath_prepend(tmp_path)
    code = "from own_helper import WORD\nprint(WORD)" + STAMP
    helper = (project if inside else tmp_path) / "own_helper.py"
    helper.write_text("WORD = 'ant'")
    py_compile.compile(helper)
    first = printed(code)
    assert printed(code) == first
    edit_unseen(helper, "WORD = 'bee'")
    assert [first[0], printed(code)[0]] == ["ant", "bee"]


@pytest.mark.parametrize(
    "code",
    [
        "import os\nword = os.environ['WORD']",
        "import os\nword = os.getenv('WORD')",
        "import os\nword = dict(os.environ)['WORD']",
        "import os\nword = os.path.expandvars('$WORD')",
        "from helper import word",
    ],
)
def test_a_variable_of_the_environment_is_noticed(printed, project, monkeypatch, code):
    (project / "helper.py").write_text("from os import environ as names\nword = names['WORD']")
    for value in ["ant", "bee"]:
        monkeypatch.setenv("WORD", value)
        assert printed(f"{code}\nprint(word)") == [value]


@pytest.mark.parametrize(
    ("attempt", "file"),
    [
        ("import numpy as np; m = int(np.loadtxt('m.txt'))", "m.txt"),
        ("m = open('m.txt').read()", "m.txt"),
        ("import sub.part; m = 2", "sub/part.py"),
        ("import whole; m = 2", "whole.py"),
    ],
)
def test_a_missing_file_that_was_done_without_is_noticed(printed, project, attempt, file):
    code = f"try:\n    {attempt}\nexcept Exception:\n    m = 0\nprint(m)"
    (project / "sub" / "__init__.py").touch()
    assert printed(code) == ["0"]
    (project / file).write_text("2")
    assert printed(code) == ["2"]


def test_a_new_module_that_takes_anothers_place_is_noticed(printed, project):
    for path, m in [("inputs.py", "1"), ("sub/inputs.py", "2")]:
        (project / path).write_text(f"m = {m}")
        assert printed("from inputs import m\nprint(m)") == [m]


def test_fitting_a_model_does_not_tie_a_lab_to_its_folder(printed, project):
    code = "from pacnotes import datasets, spam\nrule = spam.train(datasets.spambase())" + STAMP
    first = printed(code, "python3")
    (project / "unrelated.txt").touch()
    assert printed(code, "python3") == first
