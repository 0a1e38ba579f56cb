"""Has each formula's steps tested as soon as the code has said all that it will of its symbols."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from pacnotes.engine.run.faults import cause_of
from pacnotes.engine.run.record import Gap, Job
from pacnotes.formulas.checking import steps
from pacnotes.formulas.checking.book import book
from pacnotes.formulas.checking.testing import FalseFormula
from pacnotes.formulas.reading.errors import Undecided


class Stepper:
    def __init__(self, job: Job, write: Callable[..., None]) -> None:
        self._job, self._write = job, write
        self._last_blocks = {block.scope: index for index, block in enumerate(job.blocks)}
        self._waiting = [n for n, formula in enumerate(job.formulas) if formula.is_step]
        self._errors: dict[int, list[steps.Outcome]] = {}

    def after(self, block: int) -> int:
        """Test what is due after this block, and count the steps tried in its own scope."""
        due = [each for each in self._waiting if self._is_due(each, block)]
        self._waiting = [each for each in self._waiting if each not in due]
        tried = []
        for position in due:
            for outcome in steps.test(book, position):
                if outcome.error:
                    self._errors.setdefault(position, []).append(outcome)
                if outcome.has_failed or not outcome.error:
                    tried.append(position)
                # A trial need go no further.
                if outcome.has_failed and not outcome.may_define:
                    self._write("steps", confirmed=[], automatic=[], unconfirmed=[position])
        # Only now, since a definition is confirmed by the steps after it.
        whole = {each for each in due if not book.lacking(each)}
        self._write(
            "steps",
            confirmed=[*whole],
            automatic=[*whole & {*tried}],
            unconfirmed=[*{*due} - whole],
        )
        return sum(book.formulas[each].scope == book.scope for each in tried)

    def gaps(self) -> list[tuple[int, dict[str, Any] | None]]:
        """For each formula with all its values, what is still wrong with it, if anything."""
        gaps = {n: self._gap(n) for n in range(len(book.formulas)) if book.is_filled(n)}
        return [(position, asdict(gap) if gap else None) for position, gap in gaps.items()]

    def _is_due(self, position: int, block: int) -> bool:
        end = len(self._job.blocks) - 1
        last = self._last_blocks.get(book.formulas[position].scope, end)
        return block >= last and book.is_filled(position)

    def _gap(self, position: int) -> Gap | None:
        if not (part := book.lacking(position)):
            return None
        # Code may since have read it as a hypothesis, which need not be true.
        errors = [it for it in self._errors.get(position, []) if not book.ledger.has(it.sign)]
        errors = [it for it in errors if it.has_failed or it.sign in part]
        if not errors:
            return Gap(part[0].start, part[0].end and part[-1].end)
        first = max(errors, key=lambda each: each.has_failed)
        assert first.error
        cause = cause_of(first.error)
        if first.has_failed:
            is_false = isinstance(first.error, FalseFormula | Undecided)
            return Gap(first.sign.start, first.sign.end, cause, has_failed=True, is_false=is_false)
        return Gap(part[0].start, part[-1].end, cause)
