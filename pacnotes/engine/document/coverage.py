"""A formula that claims something is tested, repeats a tested one, or is marked with a reason."""

from itertools import chain

from pacnotes.engine.document import readable
from pacnotes.engine.document.kinds import RESULTS, SUMMARY
from pacnotes.engine.document.nodes import Block, Choice, Formula, Proof, Statement, find, text_of
from pacnotes.engine.document.page import Document
from pacnotes.engine.run.record import Gap, Record
from pacnotes.formulas.checking import plain, quoting
from pacnotes.formulas.checking.testing import FalseFormula
from pacnotes.formulas.reading import tokens as tex
from pacnotes.formulas.reading.errors import Unreadable

_MARK = r"or put \unchecked{the reason} inside it."


def account(document: Document, record: Record) -> None:
    """Give each formula its fate, and refuse those that are false or that a rigorous page owes."""
    proved = {proof.id for proof in document.all(Proof)}
    reasons = {
        each.id: text_of(each.options["untestable"])
        for each in document.all(Statement)
        if "untestable" in each.options
    }
    # A wrong answer is meant to be false.
    answers = (each.text for each in document.all(Choice) if not each.is_right)
    wrong = find(chain.from_iterable(answers), Formula)
    formulas = [each for each in document.all(Formula) if each not in wrong]
    for formula in formulas:
        formula.is_owed = _is_owed(formula, proved)
        _refuse_bad_marks(formula, document)
        if marked := tex.UNCHECKED.search(formula.tex):
            formula.fate, formula.reason = "marked", marked[1][1:-1]
        elif _holds_by_itself(formula, document) or formula.position in record.confirmed:
            formula.fate, formula.is_stepped = "tested", formula.position in record.automatic
        elif formula.holder.id in reasons:
            formula.fate, formula.reason = "marked", reasons[formula.holder.id]

    finished = all(block.result.finished for block in document.all(Block))
    for formula in (each for each in formulas if not each.fate and finished):
        gap = record.gaps.get(formula.position, Gap())
        if formula.is_owed and originals(formula, document):
            formula.fate = "repeated"
        elif gap.has_failed:
            document.refuse(formula.line_at(gap.start), _failure(gap))
        elif formula.is_owed and document.page.is_rigorous and not document.page.is_deck:
            document.refuse(formula.line_at(gap.start), _lack(formula, gap))


def originals(formula: Formula, document: Document) -> list[Formula]:
    """The tested formulas that it repeats. A proof may repeat only what its own result has."""
    holder = formula.holder
    if holder.kind in RESULTS:
        return []
    others = (each for each in document.all(Formula) if each is not formula)
    if holder.kind == SUMMARY:
        others = (each for each in others if each.holder.kind != SUMMARY)
    else:
        others = (each for each in others if each.fate == "tested")
    if holder.kind in {"proof", SUMMARY}:
        others = (each for each in others if each.holder.id == holder.id)
    return [each for each in others if repeats(formula, each)]


def repeats(formula: Formula, original: Formula) -> bool:
    words = formula.comparison if formula.holder.kind == SUMMARY else ""
    return quoting.repeats(formula.tex, f"{original.comparison} {original.tex}", after=words)


def _is_owed(formula: Formula, proved: set[str]) -> bool:
    holder = formula.holder
    if holder.kind in RESULTS and holder.id in proved:
        return readable.says_something(formula)
    return readable.is_claim(formula) or (holder.kind == SUMMARY and bool(formula.comparison))


def _refuse_bad_marks(formula: Formula, document: Document) -> None:
    if (marked := tex.UNCHECKED.search(formula.tex)) and not marked[1][1:-1].strip():
        document.refuse(formula.line, r"\unchecked needs a reason between its braces")
    names = [each[1:-1].strip() for each in tex.NAME.findall(formula.tex)]
    if len(names) > 1 or not all(it.isidentifier() and it[0] != "_" for it in names):
        advice = r"a formula takes one \name, which is a Python name such as last_step"
        document.refuse(formula.line, advice)


def _holds_by_itself(formula: Formula, document: Document) -> bool:
    """One that is refused here needs no second error."""
    try:
        tokens = plain.filled(tex.tokenise(formula.tex), document.values)
    except ValueError:
        # The missing value is reported where the formula is drawn.
        return True
    try:
        is_stated = formula.comparison and formula.holder.kind in RESULTS
        return plain.test_numbers(tokens) and not is_stated
    except FalseFormula as error:
        advice = r"For a rounded number write \approx, and let nothing be rounded before it."
        document.refuse(formula.line_at(error.offset), f"false as printed: {error}\n{advice}")
    except Unreadable as error:
        document.refuse(formula.line, str(error))
    return True


def _failure(gap: Gap) -> str:
    if not gap.is_false:
        return f"this formula cannot be tested: {gap.cause}"
    return (
        f"false formula: {gap.cause}\n"
        "If it is about particular values, give them with let(…). If it rests on a hypothesis, or "
        r"is one, put \name{large} inside that and write let(given=printed.large)."
    )


def _lack(formula: Formula, gap: Gap) -> str:
    whole = shown(formula.tex)
    side = "after" if formula.words.startswith("or ") else "before"
    if formula.holder.kind == SUMMARY:
        words = f"“{formula.words}” {side} " * bool(formula.words)
        return f"this summary has {words}${whole}$, and its result does not"
    if gap.is_in_words:
        return (
            f"no check reads the words “{formula.words}” {side} ${whole}$\n"
            r'Put \name{bound} inside it, and test printed.bound.said_of("error").holds(error=…).'
        )
    part = shown(formula.tex[gap.start : gap.end]) if gap.end else whole
    is_whole = len(tex.tokenise(part)) == len(tex.tokenise(whole))
    what = f"the formula {whole}" if is_whole else f"{part}, in the formula {whole}"
    advice = f"Say what its symbols mean with let(…), or test it in code, {_MARK}"
    return "\n".join(filter(None, [f"no check reads {what}", gap.cause, advice]))


def shown(formula: str) -> str:
    """On one line, and without its marks."""
    bare = tex.NAME.sub("", tex.UNCHECKED.sub("", formula))
    return f"{' '.join(bare.replace('&', '').split()):.80}"
