import pytest

from tests.engine.snippets import block, calling, lines_of, statement


def test_a_crash_gives_its_cause_its_line_and_its_callers_and_no_traceback(refusal):
    assert refusal(block("def ratio():\n    return 1 / 0") + block("ratio()")) == (
        "page.md:3: ZeroDivisionError: division by zero\n    return 1 / 0\n    called from line 7"
    )


def test_a_false_claim_shows_its_values(refusal):
    assert refusal(block("m, e = 71, 0.5\nassert m * e < 3")) == (
        "page.md:3: false claim\n    assert m * e < 3\n    where m = 71, e = 0.5"
    )


@pytest.mark.parametrize(
    "claim",
    ["all(m < e for m, _ in [(1, 2)])", "[m for m in [1] if m < e]", "(lambda m: m < e)(1)"],
)
def test_a_false_claim_shows_no_value_for_a_variable_of_its_own(refusal, claim):
    assert refusal(block(f"m, e = 0, 0.5\nassert {claim}")).endswith("where e = 0.5")


def test_an_error_in_the_authors_module_names_that_line_too(refusal, tmp_path):
    (tmp_path / "helper.py").write_text("def ratio():\n    return 1 / 0\n")
    assert f"in {tmp_path / 'helper.py'}:2" in refusal(block("import helper\nhelper.ratio()"))


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("import sys\nsys.exit(0)", "SystemExit"),
        ("x = (", "SyntaxError"),
        ("exit()", "SystemExit"),
        ("input()", "EOFError"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
        ("import os\nos._exit(0)", "process ended in this block"),
        ("import ctypes\nctypes.string_at(0)", "process ended in this block"),
        ("%no_such_magic", "not found"),
        ("import threading\nthreading.Thread(target=lambda: 1 / 0).start()", "ZeroDivision"),
        ("import numpy as np\nprint(np.log(-1.0))", "RuntimeWarning"),
        ("import numpy as np\nprint(np.mean([]))", "RuntimeWarning"),
        ("import warnings\nwarnings.warn('did not converge')", "did not converge"),
        (r"print('$a \le b$')", "invalid escape sequence"),
        ("assert 1 > 2, 'one is small'", "one is small"),
        ("import numpy as np\nassert np.arange(3) > 5", "ambiguous"),
    ],
)
def test_nothing_goes_wrong_quietly(refusal, code, cause):
    assert cause in refusal(block(code))


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("assert (1 > 2, 'message')", "always true"),
        ("assert (x > 5 for x in range(3))", "use all()"),
        ("assert [x > 5 for x in range(3)]", "use all()"),
        ("import numpy as np\nassert (np.arange(3) > 5).all", "call it"),
    ],
)
def test_an_assert_that_cannot_fail_is_refused(refusal, code, cause):
    assert cause in refusal(block(code))


def test_underflow_is_allowed(convert):
    assert convert(block("import numpy as np\nprint(np.exp(-1e4))")).text.strip() == "0.0"


def test_blocks_share_a_namespace_and_pages_do_not(convert, refusal):
    assert convert(block("x = 6") + block("print(x * 7)")).text.strip() == "42"
    assert "NameError" in refusal(block("print(x)"))


ORDINARY = {
    "a tab in a string": ("print(len('a\tb'))", "3"),
    "spaces in a string": ("print(len(" + "'" * 3 + "a\n  \n\xa0\n> b\n///" + "'" * 3 + "))", "14"),
    "a prompt in a string": ("s = " + '"' * 3 + "\n>>> 1\n" + '"' * 3 + "\nprint(len(s))", "7"),
    "pickle": (
        "import pickle\nclass A: x = 5\nprint(pickle.loads(pickle.dumps(A())).x)",
        "5",
    ),
    "annotations": (
        "from __future__ import annotations\nfrom dataclasses import dataclass\n"
        "from typing import get_type_hints\n@dataclass\nclass A:\n    b: B\n"
        "class B: ...\nprint(get_type_hints(A)['b'].__name__)",
        "B",
    ),
    "its own source": (
        "import inspect\ndef f(): return 1\nprint(inspect.getsource(f))",
        "def f(): return 1",
    ),
    "its own file": ("from pathlib import Path\nprint(Path(__file__).name)", "page.md"),
    "a main guard": (
        "import argparse\nif __name__ == '__main__':\n"
        "    print(argparse.ArgumentParser().parse_args())",
        "Namespace()",
    ),
    "a pool": (
        "from multiprocessing import Pool\ndef f(x):\n    assert x\n    return -x\n"
        "with Pool(1) as pool:\n    print(pool.map(f, [2]))",
        "[-2]",
    ),
    "await": ("import asyncio\nprint(await asyncio.sleep(0, 7))", "7"),
    "an event loop": ("import asyncio\nprint(asyncio.run(asyncio.sleep(0, 7)))", "7"),
    "magics": ("%matplotlib inline\nx = !echo 7\nprint(x[0])", "7"),
    "an underscore": ("_ = 4\n2 + 3\nprint(_)", "5 4"),
    "a caught assert": ("try:\n    assert 1 > 2\nexcept AssertionError:\n    print(7)", "7"),
    "a tried comparison": ("try:\n    1 < 'a'\nexcept TypeError:\n    print(7)", "7"),
    "a popped truth": ("stack = [True]\nstack.pop()\nprint(stack)", "[]"),
    "a caught warning": (
        "import warnings\nwith warnings.catch_warnings(record=True) as seen:\n"
        "    warnings.warn('x')\nprint(len(seen))",
        "1",
    ),
    "a library's notice": ("import warnings\nwarnings.warn('x', FutureWarning)\nprint(7)", "7"),
    "a saved figure": (
        "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.savefig('a.svg')\nprint(7)",
        "7",
    ),
    "nothing": ("", ""),
}


@pytest.mark.parametrize(("code", "shown"), ORDINARY.values(), ids=ORDINARY)
def test_ordinary_code_runs_as_typed(convert, code, shown):
    assert convert(block(code)).get_text(" ").split() == shown.split()


def test_settings_last_for_the_page_and_no_longer(convert):
    change = "import numpy as np\nnp.set_printoptions(precision=1)"
    use = block("import numpy as np\nprint(np.array([0.123]))")
    assert convert(block(change) + use).text.strip() == "[0.1]"
    assert convert(use).text.strip() == "[0.123]"


def test_unseeded_pages_differ_and_a_set_has_one_order(convert):
    page = block("import numpy as np\nprint(np.random.rand())") + block("print(set('abcdefgh'))")
    first, second = ([part.text for part in convert(page).select(".block")] for _ in range(2))
    assert first[0] != second[0]
    assert first[1] == second[1]


@pytest.mark.parametrize(
    "line",
    [
        "m == 4",
        "0 < m < 2",
        "m in [1]",
        "not m",
        "m > 1 and m < 2",
        "m == 4, 'why'",
        "all([m > 3])",
    ],
)
@pytest.mark.parametrize("place", ["{}", "{}\nprint(m)", "for _ in 'a':\n    {}"])
def test_a_claim_without_its_assert_is_refused(refusal, line, place):
    assert "put `assert` before it" in refusal(block("m = 3\n" + place.format(line)))


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("m = 3\nm", "3"),
        ("m = 3\nm + 1\nprint(5)", "4 5"),
        ("max(3, 4)", "4"),
        ("max(3, 4);", ""),
        ("def population(): return 44\npopulation()", "44"),
        ("def right(): return False\nright()\nx = 1", "False"),
        ("def update(): return True\nfor _ in 'ab':\n    update()", ""),
        ("max(3, 4)\nx = 1", ""),
        ("object()", ""),
        ("[print(x) for x in 'ab']", "a b"),
        ("from pacnotes.figures import canvas\n_, axes = canvas()\naxes.plot([1])", ""),
        ("from pacnotes.figures import canvas\n_, axes = canvas()\naxes.set_xlim(0, 1)", ""),
    ],
)
def test_a_value_on_a_line_of_its_own_is_shown(convert, code, shown):
    assert convert(block(code)).get_text(" ").split() == shown.split()


PYPLOT = "import matplotlib.pyplot as plt\nplt.plot([1, 2])\n"


@pytest.mark.parametrize(
    "code",
    [
        f"{PYPLOT}plt.show()",
        f"{PYPLOT}plt.savefig('a.svg')\nplt.show()\nplt.close()",
        f"{PYPLOT}plt.gcf().show()",
        PYPLOT,
        "from pacnotes.figures import canvas\nfigure, _ = canvas()\nfigure",
        "from matplotlib.figure import Figure\nFigure()\nprint(1)",
        "from IPython.display import SVG\nSVG('<svg></svg>')",
    ],
)
def test_a_figure_that_would_be_lost_is_refused(refusal, code):
    assert "Call pacnotes.pages.show" in refusal(block(code))


def test_a_pyplot_figure_may_be_shown_by_a_later_block(convert):
    shown = statement("figure | a", calling("show(figure, alt='A line.')") + "Caption.")
    assert convert(block(f"{PYPLOT}figure = plt.gcf()") + shown).svg


@pytest.mark.parametrize("code", ["while True: pass", "10**10**10", "import time\ntime.sleep(1e6)"])
def test_an_endless_block_is_stopped_and_named(refusal, convert, code):
    message = refusal(block("x = 1") + block(code, 'exec="on" timeout="0.5"'))
    assert message.startswith("page.md:5: this block was stopped at its time limit of 0.5 seconds")
    assert convert(block("print(7)")).text.strip() == "7"


@pytest.mark.parametrize(
    ("code", "limit"),
    [
        ("while True: print('a' * 99)", "1 MB of printed text"),
        ("print('a' * 10**6)", "1 MB of printed text"),
        ("publish(a='a' * 20 * 10**6)", "20 MB of figures"),
    ],
)
def test_too_much_output_is_refused(refusal, code, limit):
    message = refusal(block("print(1)") + calling(code) + block("print(2)"))
    assert lines_of(message) == [5]
    assert limit in message


def test_one_run_finds_every_error_but_none_that_only_follows_from_another(refusal):
    page = [
        '```python exec="on"',
        "from pacnotes.pages import publish, table",
        "rows, m = [], 3",
        "assert m == 4  # wrong",
        "n = 5",
        "assert m == 5  # wrong",
        "assert n == 5",
        "```",
        '```python exec="on"',
        "for k in range(m):",
        "    rows.append([k / 0])  # wrong",
        "publish(size=len(rows))",
        "```",
        '```python exec="on"',
        "table(['k'], rows)",
        "```",
        '```python exec="on"',
        "from math import log",
        "q = (1,  # wrong",
        "```",
        '```python exec="on"',
        "print(log(q))",
        "```",
        '```python exec="on"',
        "n = 6",
        "print(n, mm)  # wrong",
        "```",
        r"So \val{size}.",
        r"And \val{sise}, wrong.",
        r"$\frak{$ is wrong.",
        "",
        "/// theorm | a | wrong",
        "Words.",
        "///",
        "/// proof | a",
        "Words.",
        "///",
        "",
        "/// lemma | wrong",
        "Words.",
        "///",
    ]
    expected = [number for number, line in enumerate(page, 1) if "wrong" in line]
    assert lines_of(refusal("\n".join(page))) == expected


def test_what_follows_a_failure_in_its_block_is_not_done(refusal, tmp_path):
    refusal(block("assert 1 > 2\nopen('done', 'w').close()"))
    assert not (tmp_path / "done").exists()


def test_a_page_ends_as_a_script_does(convert, tmp_path):
    code = (
        "import atexit, os\nos.left = open('a', 'w')\nos.left.write('b')\natexit.register(print, 7)"
    )
    assert convert(block(code)).text.strip() == "7"
    assert (tmp_path / "a").read_text() == "b"
