"""Runs pages side by side."""

import os
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace

import psutil

from pacnotes.engine.run import process
from pacnotes.engine.run.cache import Cache
from pacnotes.engine.run.inputs import fingerprint
from pacnotes.engine.run.record import Job, Record

# Without a fork, each worker holds its own copy of the libraries.
_MOST_WORKERS = 8
# Under `serve`, a block that has run this long gives way to a newer save of its page.
_PATIENCE = 5.0


def workers() -> int:
    if chosen := os.environ.get("PACNOTES_WORKERS"):
        if not chosen.isdecimal() or not int(chosen):
            raise ValueError(f"PACNOTES_WORKERS must be a whole number from 1, not {chosen!r}")
        return int(chosen)
    usable = getattr(psutil.Process(), "cpu_affinity", None)
    return min(_MOST_WORKERS, len(usable()) if usable else os.cpu_count() or 1)


class Runner:
    """Runs each job once. With a cache, it reuses each record that is still true."""

    def __init__(self, cache: Cache | None = None) -> None:
        self._cache = cache
        self._pool = ThreadPoolExecutor(workers())
        self._started: dict[Job, Future[Record]] = {}
        self._closed = False

    def start(self, job: Job) -> Future[Record]:
        if job not in self._started:
            self._started[job] = self._pool.submit(self._record, job)
        return self._started[job]

    def record(self, job: Job) -> Record:
        return self.start(job).result()

    def close(self) -> None:
        self._closed = True
        self._pool.shutdown(cancel_futures=True)

    def _record(self, job: Job) -> Record:
        if not (self._cache and job.blocks):
            return process.run(job, abandon=lambda seconds: self._closed)
        name = f"record of {job.path}"
        record: Record | None = self._cache.get(name, job)
        if record is None:
            saved = fingerprint(job.path)
            record = process.run(
                replace(job, reusable=True),
                abandon=lambda seconds: (
                    self._closed or (seconds > _PATIENCE and fingerprint(job.path) != saved)
                ),
            )
            self._cache.put(name, job, record, record.inputs)
        # The page may be edited next, which should cost no more than its own run.
        process.prepare(job)
        return record
