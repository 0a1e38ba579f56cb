import io
import sys

import pytest

from pacnotes import Box, Uniform, simulate
from pacnotes.core import _progress

LINE = Box([0], [1])


class SlowLearner:
    """Takes the given seconds, on a clock of its own, and the first call takes longer."""

    def __init__(self, monkeypatch, seconds, start_up=0):
        self.calls, self.seconds, self.now = 0, seconds, 0.0
        self.start_up = start_up
        monkeypatch.setattr(_progress, "thread_time", lambda: self.now)

    def __call__(self, points, labels):
        self.now += self.seconds + (0 if self.calls else self.start_up)
        self.calls += 1
        return LINE


def test_a_run_that_would_take_hours_is_refused_in_its_first_seconds(monkeypatch):
    learner = SlowLearner(monkeypatch, seconds=1)
    with pytest.raises(ValueError, match=r"7,204 trials .* about 120 minutes, and the limit is 60"):
        simulate(LINE, Uniform(LINE), m=1, trials=7204, learner=learner)
    assert learner.calls == 4


def test_a_run_within_the_hour_finishes_however_slow_its_first_call(monkeypatch):
    learner = SlowLearner(monkeypatch, seconds=60, start_up=1000)
    assert len(simulate(LINE, Uniform(LINE), m=1, trials=62, learner=learner).errors) == 62


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_only_on_a_terminal(monkeypatch, terminal):
    screen = io.StringIO()
    screen.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr(_progress, "_PATIENCE", 0)
    simulate(LINE, Uniform(LINE), m=1, trials=2)
    assert ("trials:" in screen.getvalue()) == terminal


@pytest.mark.parametrize(
    "options",
    [
        {"m": 5},
        {"m": 0, "direct": True},
        {"m": 100_000, "direct": True},
        {"m": 5, "learner": lambda *_: LINE},
    ],
)
def test_every_route_reports_all_its_work(monkeypatch, options):
    reported = []
    monkeypatch.setattr(_progress.tqdm, "update", lambda _, amount: reported.append(amount))
    simulate(LINE, Uniform(LINE), trials=3, **options)
    assert sum(reported) == pytest.approx(3)
