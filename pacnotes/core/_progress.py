"""Long loops: a progress bar on a terminal, and an early stop to one that would take hours."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import RLock
from time import thread_time

from tqdm import tqdm

MAX_SECONDS = 3600
_PATIENCE = 2.0


class _Bar(tqdm):  # type: ignore[type-arg]
    # The default lock spans processes, and on Python 3.14 starts one to look after it.
    _lock = RLock()
    monitor_interval = 0


@contextmanager
def paced(total: int, what: str) -> Iterator[Callable[[float], None]]:
    """Yields a function to be called with each amount of `total` that gets done.

    No size says what a user's learner costs, so the pace is measured. It is judged once, in
    processor time, and without the first step, which may pay for imports.
    """
    done, judged = 0.0, False
    first: tuple[float, float] | None = None
    layout = "{l_bar}{bar}| {elapsed} so far, {remaining} left"
    # With disable=None there is a bar only on a terminal.
    with _Bar(
        total=total, desc=what, bar_format=layout, delay=_PATIENCE, leave=False, disable=None
    ) as bar:

        def advance(amount: float) -> None:
            nonlocal done, first, judged
            done += amount
            bar.update(min(amount, total - bar.n))
            if first is None:
                first = thread_time(), done
            elif not judged and (spent := thread_time() - first[0]) > _PATIENCE:
                judged = True
                left = spent * (total - done) / (done - first[1])
                if left > MAX_SECONDS:
                    raise ValueError(
                        f"{total:,} {what} would take about {left / 60:,.0f} minutes, and the "
                        f"limit is {MAX_SECONDS // 60}; ask for fewer, or for smaller samples"
                    )

        yield advance
