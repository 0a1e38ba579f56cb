"""Plants misprints in a page's formulas, one at a time, and sees which its checks let through."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from pacnotes.engine.document import rigour
from pacnotes.engine.document.context import PageContext
from pacnotes.engine.document.draft import Draft
from pacnotes.engine.document.kinds import RESULTS
from pacnotes.engine.problems import PageError
from pacnotes.engine.run.record import Trial
from pacnotes.formulas.reading import misprints, plain
from pacnotes.formulas.reading import tokens as tex
from pacnotes.formulas.reading.errors import Ambiguous
from pacnotes.formulas.reading.formula import FalseFormula
from pacnotes.formulas.reading.misprints import Misprint


@dataclass
class Planted:
    file: str
    line: int
    in_statement: bool
    misprint: Misprint
    # The reason that its formula is marked with, if any.
    unchecked: str
    caught: bool = False

    def __str__(self) -> str:
        change, start = self.misprint, max(self.misprint.offset - 30, 0)
        around = " ".join(tex.UNCHECKED.sub("", change.tex)[start : change.offset + 30].split())
        note = f" (unchecked: {self.unchecked})" if self.unchecked else ""
        return (
            f"{self.file}:{self.line}: {change.wrong} for {change.right} survives: {around}{note}"
        )


def plant(page: PageContext, ids: Collection[str] = ()) -> list[Planted]:
    """Every misprint in the formulas that a rigorous page must test, each with its fate."""
    # Formulas that no check reads are no error here, where their misprints are listed.
    page.settings = replace(page.settings, rigorous=False)
    draft = Draft(page.source.text.split("\n"), page)
    rigour.enforce(draft)
    if page.problems:
        raise PageError(page.problems)
    planted, trials = [], {}
    for inline in draft.inlines:
        if not inline.is_owed or (ids and inline.located.holder.id not in ids):
            continue
        marked = tex.UNCHECKED.search(inline.span.content)
        for misprint in misprints.of(inline.span.content):
            place = page.source.name, inline.line_at(misprint.offset)
            is_stated = inline.located.holder.kind in RESULTS
            one = Planted(*place, is_stated, misprint, marked[1][1:-1] if marked else "")
            one.caught = not marked and _is_false_by_itself(misprint.tex, draft)
            planted.append(one)
            if not one.caught and inline.position in draft.record.read:
                last = draft.record.read[inline.position]
                trials[
                    Trial(
                        inline.position,
                        misprint.end,
                        misprint.wrong.strip("{}" * (misprint.wrong[0] == "{")),
                        last,
                    )
                ] = one
    if trials:
        record = page.run(replace(draft.job, trials=tuple(trials)))
        if record.faults:
            raise PageError(map(draft.located, record.faults))
        for number, one in enumerate(trials.values()):
            one.caught = record.caught[number]
    return planted


def _is_false_by_itself(formula: str, draft: Draft) -> bool:
    try:
        plain.test_numbers(plain.filled(tex.tokenise(formula), draft.record.values))
    except (FalseFormula, Ambiguous):
        return True
    return False
