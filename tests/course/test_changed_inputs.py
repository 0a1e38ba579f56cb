"""A student changes the inputs of a lecture's notebook, and pastes the code that its page shows."""

import ast
import json
import os
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest
from markdown import Markdown
from mkdocs.config import load_config

from pacnotes.engine.document.draft import Draft
from pacnotes.engine.document.nodes import Block
from pacnotes.engine.document.page import Page
from pacnotes.engine.document.settings import Settings
from pacnotes.engine.outputs import notebook
from pacnotes.engine.problems import Source
from tests.course.sources import DOCS, ROOT
from tests.engine.reading import read

LECTURES = sorted(DOCS.glob("lectures/*.md"))
INPUT = re.compile(r"(?m)^(\w+) = (.+?)  # try (.+)$")
SHARED = {"fine_epsilon", "fine_delta"}
MACHINERY = re.compile(r"(?m)^ *(?:assert |publish\(|let\(|instance\()")


def page_at(path):
    return Page(Source.read(path), path, ROOT, Settings(notebooks=True))


def halved(value):
    if type(value) is int:
        return [max(value // 2, 1)]
    return [value / 2] if type(value) is float else []


def changes(cells):
    """Each suggested value, which must show, and half of each number, which may not."""
    for index, cell in enumerate(cells):
        for found in INPUT.finditer(cell):
            # An input that the lectures share starts as a name from course.py.
            now = None if found[2] in SHARED else ast.literal_eval(found[2])
            tried = ast.literal_eval(f"[{found[3]}]")
            for value in [*tried, *(each for each in halved(now) if each not in [now, *tried])]:
                line = f"{found[1]} = {value!r}"
                text = cell[: found.start()] + line + cell[found.end() :]
                yield line, index, text, value in tried


def faults(path, most=None):
    config = load_config(str(ROOT / "mkdocs.yml"), plugins=[])
    md = Markdown(extensions=config.markdown_extensions, extension_configs=config.mdx_configs)
    document = read(page_at(path), md)
    stored = json.loads(notebook.content(document, ""))["cells"]
    cells = ["".join(each["source"]) for each in stored if each["cell_type"] == "code"][1:]
    set_up, *blocks = document.all(Block)
    is_open = (each for each in blocks if each.fence.options.get("source", "folded") != "folded")
    every = list(changes(cells))
    assert every
    job = {
        "cells": cells,
        "set_up": set_up.code,
        "open": [each.code for each in is_open],
        "changes": random.Random(0).sample(every, min(most or len(every), len(every))),
    }
    done = subprocess.run(
        [sys.executable, "-P", Path(__file__).with_name("changing.py")],
        input=json.dumps(job),
        env=os.environ | {"MPLBACKEND": "agg", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.sweep
@pytest.mark.parametrize("path", LECTURES, ids=lambda path: path.stem)
def test_a_notebook_bears_every_change_and_its_open_blocks_run_alone(path):
    assert not (found := faults(path)), found


def test_a_notebook_bears_a_sample_of_changes():
    assert not (found := faults(random.Random(0).choice(LECTURES), most=6)), found


@pytest.mark.parametrize("path", LECTURES, ids=lambda path: path.stem)
def test_an_experiment_shows_no_machinery_and_each_of_its_claims_has_words(path):
    for block in Draft.scanned(page_at(path)).blocks:
        if block.holder.kind in {"check", "solution"}:
            continue
        shown, _, own = block.fence.code.partition("# For the page:")
        if "source" not in block.fence.options:
            assert not MACHINERY.search(shown), f"line {block.line}"
        assert bool(INPUT.search(shown)) == bool(re.search("(?m)^# Try", shown)), block.line
        claims = [each for each in ast.walk(ast.parse(own)) if isinstance(each, ast.Assert)]
        assert [ast.unparse(each) for each in claims if not each.msg] == []
