"""A script for the student's Python. It does the slow imports once, and forks for each notebook.

Each line of its input names a notebook, which is run in IPython up to its first error, and saved
with its outputs. The answer is a line with the fork's exit status.
"""

import gc
import importlib
import json
import os
import signal
import sys
from pathlib import Path

from IPython.core.displayhook import DisplayHook
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from pacnotes.figures import canvas
from pacnotes.figures.svg import inline_svg

SLOW = ["pacnotes.pages", "scipy.stats", "sklearn.linear_model", "sklearn.ensemble"]
SECONDS = 300


class LastValue(DisplayHook):
    """Shows a cell's last value as a notebook does, and not as a terminal does."""

    def write_output_prompt(self):
        pass

    def write_format_data(self, format_dict, md_dict=None):
        self.shell.display_pub.publish(format_dict, md_dict)


def outputs_of(source, shell):
    with capture_output() as captured:
        result = shell.run_cell(source, store_history=True)
    for name in ["stdout", "stderr"]:
        if text := getattr(captured, name):
            yield {"output_type": "stream", "name": name, "text": text}
    for shown in captured.outputs:
        yield {"output_type": "display_data", "data": shown.data, "metadata": {}}
    if not result.success:
        error = result.error_before_exec or result.error_in_exec
        kind = type(error).__name__
        yield {"output_type": "error", "ename": kind, "evalue": str(error), "traceback": []}


def run(path, shell):
    os.chdir(path.parent)
    os.dup2(2, 1)
    signal.alarm(SECONDS)
    notebook = json.loads(path.read_bytes())
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell["outputs"] = list(outputs_of("".join(cell["source"]), shell))
            if not shell.last_execution_succeeded:
                break
    path.write_text(json.dumps(notebook), encoding="utf-8")


def main():
    for name in SLOW:
        importlib.import_module(name)
    # The first figure finds the fonts, and builds matplotlib's reader of formulas.
    inline_svg(canvas("$m$", "error")[0], alt="")
    config = Config(HistoryManager={"enabled": False})
    shell = InteractiveShell.instance(config=config, displayhook_class=LastValue, separate_out2="")
    shell.showtraceback = lambda *_, **__: None
    gc.freeze()
    gc.set_threshold(50_000)
    for line in sys.stdin:
        if not (child := os.fork()):
            run(Path(line.strip()), shell)
            os._exit(0)
        print(os.waitpid(child, 0)[1], flush=True)


if __name__ == "__main__":
    main()
