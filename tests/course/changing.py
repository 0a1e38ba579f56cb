"""A script that does to a lecture's notebook what a student would.

Its input is JSON: the code `cells`, the `set_up` and `open` blocks of the page, and the `changes`,
each a cell's index and its new text. It runs all the cells, and then makes each change in a fork,
which runs that cell again with the later ones that it bears on. It prints what went wrong.
"""

import ast
import json
import os
import sys
import traceback

from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from pacnotes.pages._softly import DOUBT


def run(cell):
    """What it shows, less the page's remarks, and whether it doubts the lecture."""
    with capture_output() as captured:
        result = InteractiveShell.instance().run_cell(cell)
    result.raise_error()
    bundles = [each.data for each in captured.outputs]
    doubts = [each["text/plain"] for each in bundles if DOUBT in each]
    own = (it for it in bundles if DOUBT not in it and it.keys() != {"text/markdown", "text/plain"})
    return [captured.stdout, *own], doubts


def names(cell, use):
    nodes = ast.walk(ast.parse(cell.partition("\n")[2] if cell.startswith("%%") else cell))
    found = set()
    for node in nodes:
        if isinstance(node, ast.Name) and isinstance(node.ctx, use):
            found.add(node.id)
        elif isinstance(node, ast.FunctionDef) and use is ast.Store:
            found.add(node.name)
    return found


def change(cells, shown, index, text, *, must_differ):
    follows = run(text)[0] != shown[index]
    # The inputs of a cell that shows nothing are for a later cell's figure.
    is_silent = not any(shown[index])
    changed = names(text, ast.Store)
    for cell, before in zip(cells[index + 1 :], shown[index + 1 :], strict=True):
        own = names(cell, ast.Store)
        # A check cannot stop a notebook.
        if changed & (names(cell, ast.Load) - own) and not cell.startswith("%%check"):
            follows |= run(cell)[0] != before and is_silent
            changed |= own
    assert follows or not must_differ, "the output does not follow the input"


def in_a_fork(what, function, *arguments, **options):
    sys.stdout.flush()
    if child := os.fork():
        if os.waitpid(child, 0)[1]:
            print(f"{what}: the process died")
        return
    try:
        function(*arguments, **options)
    except Exception as error:
        places = traceback.format_tb(error.__traceback__)[-2:]
        print(f"{what}: {type(error).__name__}: {error}\n{''.join(places)}", flush=True)
    os._exit(0)


def main():
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.showtraceback = lambda *_, **__: None
    job = json.load(sys.stdin)
    for block in job["open"]:
        in_a_fork(f"pasted, {block[:60]!r}", run, f"{job['set_up']}\n{block}")
    shown = []
    for cell in job["cells"]:
        outputs, doubts = run(cell)
        shown.append(outputs)
        for doubt in doubts:
            print(f"with no change, {cell[:60]!r}: {doubt}")
    for what, index, text, must_differ in job["changes"]:
        in_a_fork(what, change, job["cells"], shown, index, text, must_differ=must_differ)


if __name__ == "__main__":
    main()
