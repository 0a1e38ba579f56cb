"""A printed formula, as a function that a check can call."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

from pacnotes.formulas.checking import clauses, combining, testing
from pacnotes.formulas.checking.meanings import Meanings, Question
from pacnotes.formulas.evaluating import arithmetic
from pacnotes.formulas.evaluating.bindings import gather
from pacnotes.formulas.evaluating.evaluation import Point
from pacnotes.formulas.evaluating.scope import RELATIONS
from pacnotes.formulas.hunting import ranges, search
from pacnotes.formulas.reading import tokens as tex
from pacnotes.formulas.reading.tokens import Token, Tokens

if TYPE_CHECKING:
    from pacnotes.formulas.checking.book import Book

Terms: TypeAlias = Mapping[str, Any]
Given: TypeAlias = "Formula | str | Iterable[Formula | str]"
Operand: TypeAlias = "Formula | str | float | Fraction"


class Formula:
    r"""A formula as it is printed, or a part of one.

    Symbols get their values by keyword: `m=30`, `epsilon=0.1` for `\varepsilon`, `x_i=2`,
    `y_bar=0`, `R_star=0`, `f_prime=g`. A symbol that is given a function is applied to what follows
    it in brackets, or to its subscript. Any other term is bound in a dictionary, as in
    `{r"D(K_j)": 0.25}`. A function there computes the term from the symbols that it names.

    `given` takes printed formulas, or TeX of your own. An equation whose left side has no value
    defines it, and anything else is a condition. Once `g(x)` is defined, `g'` and `g''` are its
    derivatives.

    Whatever a call leaves out is taken from `let` and `instance`.

    `+`, `-`, `*`, `/` and the inequalities make a new formula from expressions, numbers and TeX of
    your own, as in `1 - failure >= sure`. Like any other, it is tested only once it is evaluated.
    """

    # Otherwise NumPy would take the operators over.
    __array_ufunc__ = None

    def __init__(self, tokens: Tokens, book: "Book") -> None:
        self._tokens, self._book = tuple(tokens), book

    @classmethod
    def together(cls, formulas: Sequence["Formula"]) -> "Formula":
        """One formula whose clauses are these."""
        return cls(combining.joined(",", [each._tokens for each in formulas]), formulas[0]._book)

    def __repr__(self) -> str:
        return testing.quoted(self._tokens)

    def __bool__(self) -> bool:
        raise TypeError("a formula is not true or false until it is evaluated; use .holds(…)")

    def __getitem__(self, which: int | slice) -> "Formula":
        r"""One clause of several, or else one side of an `\iff`, or else one side of a relation.

        An interval's parts are its ends.
        """
        parts, signs = self._parts
        chosen = range(len(parts))[which]
        first, *rest = [chosen] if isinstance(chosen, int) else chosen
        tokens = [*parts[first], *(each for n in rest for each in [signs[n - 1], *parts[n]])]
        return self._with(tokens)

    @property
    def left(self) -> "Formula":
        """The first part."""
        return self[0]

    @property
    def right(self) -> "Formula":
        """The last part."""
        return self[-1]

    @property
    def chance(self) -> "Formula":
        r"""This event inside `\Pr[…]`."""
        return self._with(combining.enclosed(r"\Pr[", self._tokens, "]"))

    @property
    def mean(self) -> "Formula":
        r"""This expression inside `\mathbb{E}[…]`."""
        inside = combining.expression(self._tokens)
        return self._with(combining.enclosed(r"\mathbb{E}[", inside, "]"))

    def said_of(self, subject: Operand) -> "Formula":
        r"""The relation that the words before it state, with this on its left.

        After "at most", `f.said_of("R(h)")` is $R(h) \le f$. The subject is a formula, a number,
        TeX, or a word such as `"error"`, which is then a symbol.
        """
        is_word = isinstance(subject, str) and subject.isidentifier() and len(subject) > 2
        left = [Token("term", str(subject))] if is_word else _tokens_of(subject)
        said = []
        for clause in tex.clauses(self._tokens):
            if not (sign := self._book.comparison(clause)):
                raise ValueError(f'no words such as "at most" stand right before {self}')
            said.append([*combining.expression(left), sign, *clause])
        return self._with(combining.joined(",", said))

    def __add__(self, other: Operand) -> "Formula":
        return self._operated(self, "+", other)

    def __radd__(self, other: Operand) -> "Formula":
        return self._operated(other, "+", self)

    def __sub__(self, other: Operand) -> "Formula":
        return self._operated(self, "-", other)

    def __rsub__(self, other: Operand) -> "Formula":
        return self._operated(other, "-", self)

    def __mul__(self, other: Operand) -> "Formula":
        return self._operated(self, r"\cdot", other)

    def __rmul__(self, other: Operand) -> "Formula":
        return self._operated(other, r"\cdot", self)

    def __truediv__(self, other: Operand) -> "Formula":
        return self._operated(self, "/", other)

    def __rtruediv__(self, other: Operand) -> "Formula":
        return self._operated(other, "/", self)

    def __lt__(self, other: Operand) -> "Formula":
        return self._compared("<", other)

    def __le__(self, other: Operand) -> "Formula":
        return self._compared(r"\le", other)

    def __gt__(self, other: Operand) -> "Formula":
        return self._compared(">", other)

    def __ge__(self, other: Operand) -> "Formula":
        return self._compared(r"\ge", other)

    def __call__(self, *terms: Terms, given: Given = (), **symbols: Any) -> Any:
        """A relation's truth, or an expression's value. That is exact if it is rational."""
        setting = self._question(terms, given, symbols).latest()
        point, node = Point(setting.bound), setting.node
        if not all(map(point.is_true, setting.conditions)):
            raise ValueError(f"a condition that is given for {self} is false here")
        is_relation = node.operation in RELATIONS
        result = point.is_true(node) if is_relation else arithmetic.plain(point.value(node))
        if not is_relation or result:
            self._book.confirm(setting)
        return result

    def sides(self, *terms: Terms, given: Given = (), **symbols: Any) -> list[Any]:
        """The value of each side of a chain, or of each end of an interval."""
        return [self[n](*terms, given=given, **symbols) for n in range(len(self._parts[0]))]

    def holds(self, *terms: Terms, given: Given = (), **symbols: Any) -> bool:
        """Test each link, and raise at the first counterexample.

        A symbol may be given a list of values, or a range: `"(0, 1)"`, `"[1, inf)"`, `"1, 2, ..."`,
        or a printed interval. A range is sampled, and then searched for the point at which the
        claim comes nearest to failing.
        """
        return self._holds(terms, given, symbols, is_narrowed=True)

    def is_tight(self, *terms: Terms, given: Given = (), **symbols: Any) -> bool:
        """Test that an inequality holds with equality, over ranges as for `holds`."""
        sides, signs = self._parts
        if not signs or any(sign.text not in {r"\le", r"\ge"} for sign in signs):
            raise ValueError(rf"only a chain of \le or \ge can be tight, and {self} is not one")
        return self._with(combining.joined("=", sides))._holds(terms, given, symbols)

    def equals(self, other: "Formula", *terms: Terms, given: Given = (), **symbols: Any) -> bool:
        """Test that two expressions have one value, over ranges as for `holds`."""
        return self._joined("=", other)._holds(terms, given, symbols)

    def iff(self, other: "Formula", *terms: Terms, given: Given = (), **symbols: Any) -> bool:
        """Test that two relations are true at the same points, over ranges as for `holds`."""
        return self._joined(r"\iff", other)._holds(terms, given, symbols)

    def least(self, symbol: str, *terms: Terms, given: Given = (), **symbols: Any) -> int:
        """The least whole number, from 0, from which the relation stays true."""
        return self._edge(search.least, symbol, terms, given, symbols)

    def least_is(
        self, symbol: str, size: Callable[..., int], *terms: Terms, given: Given = (), **ranged: Any
    ) -> bool:
        """Test that the relation is true at `size(…)` and false at one less, over ranges.

        `size` is called with the symbols that are given by keyword, and any others that it names.
        """
        question = self._question(terms, given, {**ranged, symbol: 0})
        self._book.confirm(testing.least(question, symbol, size, ranged))
        return True

    def most(self, symbol: str, *terms: Terms, given: Given = (), **symbols: Any) -> int:
        """The greatest whole number up to which the relation is true, counting from 1."""
        return self._edge(search.most, symbol, terms, given, symbols)

    @property
    def points(self) -> tuple[Fraction, ...]:
        """The numbers that stand for a printed interval, in order, with its edges."""
        return tuple(Fraction(*ranges.ratio(point)) for point in self.interval().points)

    def interval(self) -> ranges.Interval:
        if not self._ends():
            raise ValueError(f"{self} is not an interval")
        opening, closing = self._tokens[0].text, self._tokens[-1].text
        return ranges.Interval.between(opening, self.left(), self.right(), closing)

    def _ends(self) -> tuple[list[Tokens], list[Token]] | None:
        ends = tex.split(self._tokens[1:-1], {","})
        return ends if tex.brackets_of_interval(self._tokens) and len(ends[1]) == 1 else None

    @cached_property
    def _parts(self) -> tuple[list[Tokens], list[Token]]:
        splits = (tex.split(self._tokens, signs) for signs in ({","}, tex.LOGIC, tex.RELATIONS))
        return next((each for each in splits if each[1]), self._ends() or ([self._tokens], []))

    def _with(self, tokens: Tokens) -> "Formula":
        return Formula(tokens, self._book)

    def _question(self, terms: Iterable[Terms], given: Given, symbols: Terms) -> Question:
        own = Meanings(gather(terms, symbols), clauses_of(given))
        return Question(self._tokens, own, self._book.meanings(self._tokens), self._book.reads)

    def _edge(
        self,
        find: Callable[..., int],
        symbol: str,
        terms: Iterable[Terms],
        given: Given,
        symbols: Terms,
    ) -> int:
        setting = self._question(terms, given, {**symbols, symbol: 0}).latest()
        edge = find(symbol, setting.nodes, setting.bound, str(self))
        self._book.confirm(setting)
        return edge

    def _holds(
        self, terms: Iterable[Terms], given: Given, symbols: Terms, *, is_narrowed: bool = False
    ) -> bool:
        settings = testing.everywhere(
            self._question(terms, given, symbols), is_narrowed=is_narrowed
        )
        if not testing.is_vacuous(settings):
            for setting in settings:
                self._book.confirm(setting)
        return True

    def _joined(self, sign: str, other: "Formula") -> "Formula":
        if not isinstance(other, Formula):
            raise TypeError(f"a formula can be set only against another, not {other!r:.60}")
        return self._with(combining.related(self._tokens, sign, other._tokens))

    def _compared(self, sign: str, other: Operand) -> "Formula":
        left, right = map(combining.expression, (self._tokens, _tokens_of(other)))
        return self._with(combining.related(left, sign, right))

    def _operated(self, left: Operand, sign: str, right: Operand) -> "Formula":
        return self._with(combining.operated(_tokens_of(left), sign, _tokens_of(right)))


def clauses_of(given: Given) -> list[Tokens]:
    formulas = [given] if isinstance(given, Formula | str) else given
    read = (clauses.with_membership(_tokens_of(each)) for each in formulas)
    return [clause for tokens in read for clause in tex.clauses(tokens)]


def _tokens_of(operand: object) -> Tokens:
    return operand._tokens if isinstance(operand, Formula) else combining.own(operand)
