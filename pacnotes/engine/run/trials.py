"""Tries misprints, each in a fork that starts where the page first evaluates the token in question.

Up to there a misprint changes nothing, and from there the fork is the build with that misprint.
"""

import os
import signal
from typing import Any

from pacnotes.engine.run.journal import Writer
from pacnotes.engine.run.record import Job, Trial
from pacnotes.engine.run.recorder import Recorder
from pacnotes.formulas.checking.book import book
from pacnotes.formulas.reading.tokens import Tokens, tokenise


class _UntilFault(Writer):
    def __init__(self, needed: frozenset[int]) -> None:
        self._needed = needed
        nowhere = os.open(os.devnull, os.O_WRONLY)
        for stream in (1, 2):
            os.dup2(nowhere, stream)

    def write(self, event: str, **details: Any) -> None:
        if event == "fault" or self._needed.intersection(details.get("unconfirmed", ())):
            os._exit(1)


class Trials:
    def __init__(self, job: Job, recorder: Recorder) -> None:
        self._job, self._recorder = job, recorder
        # Each trial's number, by its token's formula and end.
        self._untried: dict[tuple[int | None, int], list[int]] = {}
        for number, trial in enumerate(job.trials):
            self._untried.setdefault((trial.formula, trial.end), []).append(number)
        # In a fork, the one that it is trying.
        self._trying: Trial | None = None
        if job.trials:
            book.tamper = self._try_misprints

    def end_block(self, index: int) -> None:
        if self._trying and index == self._trying.last:
            os._exit(0)

    def _try_misprints(self, tokens: Tokens) -> Tokens:
        for token in tokens:
            for number in self._untried.pop(token.place, ()):
                if not (child := os.fork()):
                    self._plant(self._job.trials[number])
                    return book.tamper(tokens)
                caught = os.waitpid(child, 0)[1] != 0
                self._recorder.journal.write("trial", number=number, caught=caught)
        return tokens

    def _plant(self, trial: Trial) -> None:
        self._trying = trial
        # A block that the misprint makes endless would fail the build too.
        signal.setitimer(signal.ITIMER_REAL, self._job.blocks[trial.last].timeout / 2)
        self._recorder.journal = _UntilFault(trial.needed)
        wrong = [it._replace(origin=trial.formula, end=trial.end) for it in tokenise(trial.wrong)]
        place = wrong[0].place
        book.tamper = lambda tokens: [
            each for token in tokens for each in (wrong if token.place == place else [token])
        ]
