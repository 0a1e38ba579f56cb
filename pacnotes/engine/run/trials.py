"""Tries misprints. Where a page first reads a formula, it forks once for each of its own."""

import os
import signal
from dataclasses import replace
from typing import Any

from pacnotes.engine.run.journal import Writer
from pacnotes.engine.run.record import Job, Trial
from pacnotes.engine.run.recorder import Recorder
from pacnotes.formulas.reading.book import book
from pacnotes.formulas.reading.tokens import tokenise


class _UntilFault(Writer):
    def __init__(self) -> None:
        nowhere = os.open(os.devnull, os.O_WRONLY)
        for stream in (1, 2):
            os.dup2(nowhere, stream)

    def write(self, event: str, **details: Any) -> None:
        if event == "fault":
            os._exit(1)


class Trials:
    def __init__(self, job: Job, recorder: Recorder) -> None:
        self._job, self._recorder = job, recorder
        self._untried = dict(enumerate(job.trials))
        # In a fork, the one that it is trying.
        self._trying: Trial | None = None
        book.on_read = self._try_misprints

    def end_block(self, index: int) -> None:
        if self._trying and index == self._trying.last:
            os._exit(0)

    def _try_misprints(self, formula: int) -> None:
        for number in [n for n, each in self._untried.items() if each.formula == formula]:
            trial = self._untried.pop(number)
            if not (child := os.fork()):
                self._plant(trial)
                return
            caught = os.waitpid(child, 0)[1] != 0
            self._recorder.journal.write("trial", number=number, caught=caught)

    def _plant(self, trial: Trial) -> None:
        self._trying, self._untried = trial, {}
        # A block that the misprint makes endless would fail the build too.
        signal.setitimer(signal.ITIMER_REAL, self._job.blocks[trial.last].timeout / 2)
        self._recorder.journal = _UntilFault()
        (wrong,) = tokenise(trial.wrong)
        book.misprinted[trial.formula, trial.end] = replace(wrong, origin=trial.formula)
