"""Plants misprints in a page's formulas, one at a time, and sees which its checks let through."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace

from markdown import Markdown

from pacnotes.engine.document.completing import complete, located
from pacnotes.engine.document.draft import Draft
from pacnotes.engine.document.kinds import RESULTS
from pacnotes.engine.document.nodes import Formula
from pacnotes.engine.document.page import Page
from pacnotes.engine.problems import PageError
from pacnotes.engine.run.record import Job, Record, Trial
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


def plant(
    page: Page, md: Markdown, run: Callable[[Job], Record], ids: Collection[str] = ()
) -> list[Planted]:
    """Every misprint in the formulas that a rigorous page must test, each with its fate."""
    # Formulas that no check reads are no error here, where their misprints are listed.
    draft = Draft(replace(page, settings=replace(page.settings, rigorous=False)))
    html = draft.parse(page.source.text, md)
    document = complete(draft, html, record := run(draft.job))
    if document.problems:
        raise PageError(document.problems)
    owed = (each for each in document.all(Formula) if each.is_owed)
    planted, trials = [], {}
    for formula in (each for each in owed if not ids or each.holder.id in ids):
        for one in _misprints(formula, page.source.name, record):
            planted.append(one)
            if not one.caught and formula.position in record.read:
                wrong = one.misprint.wrong
                bare = wrong[1:-1] if wrong.startswith("{") else wrong
                last = record.read[formula.position]
                trials[Trial(formula.position, one.misprint.end, bare, last)] = one
    if trials:
        tried = run(replace(draft.job, trials=tuple(trials)))
        if tried.faults:
            raise PageError(located(each, draft) for each in tried.faults)
        for number, one in enumerate(trials.values()):
            # A token that nothing evaluates is never tried.
            one.caught = tried.caught.get(number, False)
    return planted


def _misprints(formula: Formula, file: str, record: Record) -> Iterator[Planted]:
    """Those that make the formula false by its numbers alone are caught already."""
    marked = tex.UNCHECKED.search(formula.tex)
    for misprint in misprints.of(formula.tex):
        yield Planted(
            file,
            line=formula.line_at(misprint.offset),
            in_statement=formula.holder.kind in RESULTS,
            misprint=misprint,
            unchecked=marked[1][1:-1] if marked else "",
            caught=not marked and _is_false_by_itself(misprint.tex, record),
        )


def _is_false_by_itself(formula: str, record: Record) -> bool:
    try:
        plain.test_numbers(plain.filled(tex.tokenise(formula), record.values))
    except (FalseFormula, Ambiguous):
        return True
    return False
