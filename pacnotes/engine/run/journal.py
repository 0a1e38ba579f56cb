"""How a record leaves a page's process: bit by bit, so that a crash loses nothing before it.

What is printed, by any means, lands in one file. Every other event is a line of JSON in a second
file, and says how long the first was at that moment.
"""

import json
import os
import re
import sys
import time
from contextlib import suppress
from io import TextIOWrapper
from pathlib import Path
from typing import Any, cast

from pacnotes.engine.run import inputs
from pacnotes.engine.run.record import Fault, Gap, Job, Output, Record

MOST_PRINTED = 10**6
MOST_SHOWN = 20 * 10**6


class Writer:
    """Takes over the standard output and error of its process."""

    def __init__(self, folder: Path) -> None:
        self._printed = (folder / "printed").open("ab", buffering=0)
        self._events = (folder / "events").open("ab", buffering=0)
        for stream in (1, 2):
            os.dup2(self._printed.fileno(), stream)
        sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
        for text in sys.stdout, sys.stderr:
            # Windows would end each line with a carriage return.
            cast(TextIOWrapper, text).reconfigure(newline="\n")

    def write(self, event: str, **details: Any) -> None:
        # The page may have put a buffered stream in place, or closed this one.
        with suppress(AttributeError, ValueError):
            sys.stdout.flush()
        position = os.fstat(self._printed.fileno()).st_size
        self._events.write(f"{json.dumps([event, position, details])}\n".encode())


class Reader:
    """Builds the record as the journal grows. It is `stopped` once the page is past a limit."""

    def __init__(self, job: Job, folder: Path) -> None:
        self.stopped = False
        self._job, self._folder = job, folder
        self._record = Record.unrun(job)
        self._printed, self._events = folder / "printed", folder / "events"
        self._printed.touch()
        self._events.touch()
        self._printed_read = self._events_read = self._block = 0
        self._began, self._started = time.monotonic(), time.time_ns()
        self.done: dict[str, Any] | None = None

    @property
    def seconds(self) -> float:
        """How long the present block has run."""
        return time.monotonic() - self._began if self._events_read else 0

    def advance(self) -> None:
        # Measured first, so that any block that began before this text did is known below.
        printed = self._printed.stat().st_size
        if self._events.stat().st_size > self._events_read:
            self._take_events()
        self._limit_size(printed)
        # The first block's time includes the start of the process, which a small limit must not.
        limit = self._job.blocks[self._block].timeout
        if time.monotonic() - self._began > (limit if self._events_read else max(limit, 120)):
            self._stop(
                f"this block was stopped at its time limit of {limit:g} seconds\n"
                f'If it is slow and not endless, give it the option timeout="{limit * 5:g}".'
            )

    def close(self, status: int | None) -> Record:
        """The record, given the process's exit status, or None if it was killed."""
        self.advance()
        self._take_printed(self._printed.stat().st_size)
        if status is None:
            self._stop("this block was stopped before it ended")
        elif self.done is None:
            log = self._folder / "log"
            said = log.read_text("utf-8", errors="replace").strip() if log.exists() else ""
            cause = said.rpartition("\n")[2] or f"exit status {status}"
            self._stop(f"the page's process ended in this block: {cause}")
        elif self.done["inputs"] is not None and not self._record.faults:
            self._record.inputs = inputs.fingerprints(self.done["inputs"], since=self._started)
        return self._record

    def _take_events(self) -> None:
        with self._events.open("rb") as events:
            events.seek(self._events_read)
            while not self.stopped and (line := events.readline()).endswith(b"\n"):
                self._events_read += len(line)
                event, position, details = json.loads(line)
                self._take_printed(position)
                self._take(event, details)

    def _take(self, event: str, details: dict[str, Any]) -> None:
        if self.stopped:
            return
        record, result = self._record, self._record.blocks[self._block]
        match event:
            case "begin":
                self._block, self._began = details["block"], time.monotonic()
            case "end":
                result.asserts, result.finished = details["asserts"], details["finished"]
                result.read = details["read"]
                record.read |= dict.fromkeys(result.read + details["read_by_steps"], self._block)
            case "steps":
                record.stepped |= dict.fromkeys(details["confirmed"], self._block)
                record.automatic.update(details["automatic"])
            case "trial":
                record.caught[details["number"]], self._began = details["caught"], time.monotonic()
            case "output":
                result.outputs.append(Output(**details))
            case "values":
                result.published += [name for name in details["values"] if "." not in name]
                self._publish(details["values"])
            case "fault" | "notice":
                found = Fault(**details)
                (record.faults if event == "fault" else record.notices).append(found)
            case "done":
                self.done = details
                record.confirmed = {formula for formula, gap in details["gaps"] if not gap}
                record.gaps = {formula: Gap(**gap) for formula, gap in details["gaps"] if gap}

    def _publish(self, values: dict[str, int | float | str]) -> None:
        for name in sorted(values.keys() & self._record.values.keys()):
            if "." not in name:
                code = self._job.blocks[self._block].text
                calls = [call.start() for call in re.finditer(r"\bpublish\(", code)]
                line = code.count("\n", 0, calls[-1]) + 1 if calls else 1
                message = f"{name!r} is already published on this page; choose a new name"
                self._record.faults.append(Fault(message, [(self._block, line)]))
        self._record.values = values | self._record.values

    def _take_printed(self, end: int) -> None:
        self._limit_size(end)
        if self.stopped or end <= self._printed_read:
            return
        with self._printed.open("rb") as file:
            file.seek(self._printed_read)
            text = file.read(end - self._printed_read).decode(errors="backslashreplace")
        self._printed_read = end
        outputs = self._record.blocks[self._block].outputs
        if outputs and outputs[-1].kind == "printed":
            text = outputs.pop().text + text
        outputs.append(Output("printed", text))

    def _limit_size(self, printed: int) -> None:
        for size, most, what in [
            (printed, MOST_PRINTED, "printed text"),
            (self._events_read, MOST_SHOWN, "figures, tables and values"),
        ]:
            if size > most:
                self._stop(
                    f"this block takes the page past its limit of {most / 1e6:g} MB of {what}"
                )

    def _stop(self, message: str) -> None:
        if not self.stopped:
            self.stopped = True
            self._record.blocks[self._block].outputs.clear()
            self._record.blocks[self._block].finished = False
            self._record.faults.append(Fault(message, [(self._block, 0)]))
