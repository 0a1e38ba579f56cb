import sys
from pathlib import Path

import matplotlib as mpl
import numpy as np
import pytest

from tests.engine.snippets import block


def test_a_crash_shows_the_traceback_of_the_page_only(refusal):
    message = refusal(block("def ratio():\n    return 1 / 0") + block("ratio()"))
    assert message.startswith("block 2 (line 6) failed")
    assert 'File "<block 1 (line 1)>", line 2, in ratio' in message
    assert "ZeroDivisionError" in message
    assert "execution.py" not in message


# The suite's own filter would otherwise make these pass.
@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("import sys\nsys.exit(0)", "SystemExit"),
        ("x = (", "SyntaxError"),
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


@pytest.mark.filterwarnings("ignore")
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
    assert convert(block("import numpy as np\nprint(np.exp(-1e4))")).text == "0.0"


def test_blocks_share_a_namespace_and_pages_do_not(convert, refusal):
    assert convert(block("x = 6") + block("print(x * 7)")).text.strip() == "42"
    assert "NameError" in refusal(block("print(x)"))


def test_all_printing_is_captured(convert):
    code = "import pprint, sys\npprint.pprint(1)\nsys.stdout.write('2')"
    assert convert(block(code)).text.split() == ["1", "2"]


def test_settings_last_for_one_block(convert):
    def settings():
        return mpl.rcParams["font.size"], np.geterr(), np.get_printoptions(), Path.cwd(), sys.stdout

    before = settings()
    change = (
        "import os, warnings, matplotlib as mpl, numpy as np\n"
        "mpl.rcParams['font.size'] = 99\n"
        "np.seterr(all='ignore')\n"
        "np.set_printoptions(precision=1)\n"
        "os.chdir('..')"
    )
    page = convert(block(change) + block("print(mpl.rcParams['font.size'] == 99)"))
    assert page.text.strip() == "False"
    assert settings() == before


def test_silencing_warnings_lasts_for_one_block(refusal):
    silence = "import warnings, numpy as np\nwarnings.simplefilter('ignore')\nnp.log(-1.0)"
    assert refusal(block(silence) + block("np.log(-1.0)")).startswith("block 2")


def test_a_pyplot_figure_does_not_reach_the_next_page(convert):
    start = "import matplotlib.pyplot as plt\nplt.switch_backend('agg')\n"
    convert(block(f"{start}plt.plot([1, 2])"))
    assert convert(block(f"{start}print(len(plt.get_fignums()))")).text == "0"
