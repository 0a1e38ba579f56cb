"""The formulas of the page that is running, and which of them its checks have read."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from pacnotes.formulas.reading import tokens as tex
from pacnotes.formulas.reading.formula import Formula, Witness
from pacnotes.formulas.reading.plain import filled
from pacnotes.formulas.reading.tokens import Tokens
from pacnotes.formulas.tex.rewriting import standard


@dataclass(frozen=True)
class Printed:
    """A formula that the code may read. Its `part` is the name of the function that finds it."""

    part: str
    id: str
    tex: str


@dataclass
class Book(Witness):
    formulas: Sequence[Printed] = ()
    # The id of the statement whose block is running.
    current: str = ""
    values: dict[str, int | float | str] = field(default_factory=dict)
    # For each position in `formulas` that this block has read, the uses that confirm it.
    read: Counter[int] = field(default_factory=Counter)
    # Is given whatever is about to be evaluated, and may plant a misprint in it.
    tamper: Callable[[Tokens], Tokens] = lambda tokens: tokens

    def find_all(
        self, part: str, starts: Sequence[str], of: str | None, nth: int | None
    ) -> Formula:
        if not all(isinstance(start, str) for start in starts):
            raise TypeError(f"say how each formula starts in a string, not {starts!r:.60}")
        if nth is not None and len(starts) > 1:
            raise ValueError("nth chooses among the matches of one formula; fetch that one alone")
        return Formula.together([self.find(part, start, of, nth) for start in starts])

    def find(self, part: str, start: str, of: str | None, nth: int | None) -> Formula:
        if not (self.formulas or self.current):
            raise ValueError(
                "there is no printed formula here to read\n"
                "A check runs on its page, or in the notebook that its page offers."
            )
        name = "" if part == "prose" else of or self.current
        if part != "prose" and not name:
            raise ValueError(f'outside a check or a solution, say whose {part} with of="id"')
        where = f"the {part} of {name}" if name else "the prose"
        candidates = {
            index: tex.tokenise(each.tex)
            for index, each in enumerate(self.formulas)
            if (each.part, each.id) == (part, name)
        }
        wanted = tex.shape(tex.tokenise(standard(start)))
        found = [n for n, its in candidates.items() if tex.shape(its) == wanted]
        found = found or [
            n for n, its in candidates.items() if tex.shape(its)[: len(wanted)] == wanted
        ]
        if not found or (nth is not None and not 1 <= nth <= len(found)):
            raise ValueError(
                f"no {'such ' * bool(found)}formula in {where} starts with {start}\n"
                f"{self._listing(candidates)}"
            )
        if nth is None and len(found) > 1:
            raise ValueError(
                f"{len(found)} formulas in {where} start with {start}; give more of one, or nth=\n"
                f"{self._listing({n: candidates[n] for n in found})}"
            )
        index = found[(nth or 1) - 1]
        try:
            tokens = filled(candidates[index], self.values)
        except ValueError as error:
            raise ValueError(f"{error}\nPublish a formula's values before it is fetched.") from None
        return Formula([replace(token, origin=index) for token in tokens], self)

    def reads(self, tokens: Tokens) -> Tokens:
        self.read.update(_origins(tokens))
        return self.tamper(tokens)

    def withdraw(self, tokens: Tokens) -> None:
        self.read.subtract(_origins(tokens))

    def _listing(self, formulas: Mapping[int, object]) -> str:
        lines = [f"${' '.join(self.formulas[index].tex.split()):.70}$" for index in formulas]
        return "\n".join(lines[:30]) or "It has none with a number, a relation or arithmetic."


def _origins(tokens: Tokens) -> list[int]:
    return sorted({token.origin for token in tokens if token.origin is not None})


book = Book()
