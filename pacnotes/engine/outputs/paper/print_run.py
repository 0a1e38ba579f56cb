"""Makes a build's PDFs side by side, while the rest of the site is written and checked."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pacnotes.engine.outputs.paper.printing import Printing
from pacnotes.engine.problems import PageError, Problem
from pacnotes.engine.run.runner import workers


class PrintRun:
    def __init__(self, printing: Printing, addresses: Iterable[str]) -> None:
        self._pool = ThreadPoolExecutor(workers())
        self._pdfs = {each: self._pool.submit(printing.make, each) for each in addresses}

    def write(self, site: Path) -> list[Problem]:
        """Returns what kept any of them from being made."""
        problems = []
        for address, pdf in self._pdfs.items():
            try:
                (site / address).write_bytes(pdf.result())
            except PageError as error:
                problems += error.problems
        return problems

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
