"""The formulas of the page that is running, what it says of their symbols, and what is tested."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property, lru_cache

from pacnotes.formulas.checking import clauses, plain
from pacnotes.formulas.checking.formula import Formula
from pacnotes.formulas.checking.ledger import Ledger
from pacnotes.formulas.checking.meanings import Meanings, Setting
from pacnotes.formulas.reading import tokens as tex
from pacnotes.formulas.reading.tokens import Token, Tokens
from pacnotes.formulas.tex.rewriting import standard

# The part of a formula that another page prints.
BORROWED = "borrowed"


@dataclass(frozen=True)
class Printed:
    """A formula that the code may read. Its `part` is the name of the function that finds it."""

    part: str
    id: str
    tex: str
    # Whose meanings it takes, beside those of the whole page: a result's, or a block's.
    scope: str = ""
    # The relation that the words before it state.
    comparison: str = ""
    # Whether it is to be tested by those meanings, where no code reads it.
    is_step: bool = False
    # Whether it is in the statement of a result, where those words must be tested too.
    is_stated: bool = False
    # Whether an argument arrives at it, so that it cannot give a symbol a second definition.
    is_deduced: bool = False

    @cached_property
    def name(self) -> str:
        found = tex.NAME.search(self.tex)
        return found[1][1:-1].strip() if found else ""


@dataclass
class Book:
    formulas: Sequence[Printed] = ()
    # The id of the statement whose block is running, and the scope of what that block says.
    current: str = ""
    scope: str = ""
    values: dict[str, int | float | str] = field(default_factory=dict)
    # What `let` and `instance` have said in each scope. The whole page's has no name.
    said: dict[str, Meanings] = field(default_factory=dict)
    # The positions in `formulas` that have been evaluated, since this was last cleared.
    read: set[int] = field(default_factory=set)
    ledger: Ledger = field(default_factory=Ledger)
    # Those with a step that failed, which cannot pass for a definition.
    doubted: set[int] = field(default_factory=set)
    # Is given whatever is about to be evaluated, and may plant a misprint in it.
    tamper: Callable[[Tokens], Tokens] = lambda tokens: tokens
    _definitions: dict[int, list[Tokens]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._places = defaultdict(list)
        for position, each in enumerate(self.formulas):
            self._places[each.scope, each.part, each.id].append(position)

    def open(self, formulas: Sequence[Printed]) -> None:
        """Forget all of any earlier page."""
        vars(self).update(vars(Book(formulas, values=self.values)))

    @contextmanager
    def inside(self, scope: str) -> Iterator[None]:
        outer, self.scope = self.scope, scope
        try:
            yield
        finally:
            self.scope = outer

    def say(self, meanings: Meanings) -> None:
        self.said[self.scope] = self.said.get(self.scope, Meanings()) | meanings

    def named(self, name: str, of: str | None = None) -> Formula:
        """The one in this scope, or else the only one on the page."""
        found = [n for n, each in enumerate(self.formulas) if each.name == name]
        owner = self.scope if of is None else of
        near = [n for n in found if owner in {self.formulas[n].scope, self.formulas[n].id or None}]
        own = [n for n in found if self.formulas[n].part != BORROWED]
        found = near if near or of is not None else own
        if len(found) > 1:
            raise ValueError(
                f'{len(found)} formulas are named {name}; rename one, or write printed["id"].{name}'
                f"\n{self._listing(found)}"
            )
        if not found:
            raise ValueError(self._unknown(name, of))
        return Formula(self.tokens(found[0]), self)

    def find_all(
        self, part: str, starts: Sequence[str], of: str | None, nth: int | None
    ) -> Formula:
        if not all(isinstance(start, str) for start in starts):
            raise TypeError(f"say how each formula starts in a string, not {starts!r:.60}")
        if nth is not None and len(starts) > 1:
            raise ValueError("nth chooses among the matches of one formula; fetch that one alone")
        found = [self.tokens(self._find(part, start, of, nth)) for start in starts]
        return Formula.together([Formula(tokens, self) for tokens in found])

    def _find(self, part: str, start: str, of: str | None, nth: int | None) -> int:
        if not (self.formulas or self.current):
            raise ValueError(
                "there is no printed formula here to read\n"
                "A check runs on its page, or in the notebook that its page offers."
            )
        name = "" if part == "prose" else of or self.current
        if part != "prose" and not name:
            raise ValueError(f'outside a check or a solution, say whose {part} with of="id"')
        where = f"the {part} of {name}" if name else "the prose"
        places = enumerate((each.part, each.id) for each in self.formulas)
        candidates = [position for position, place in places if place == (part, name)]
        found = self._starting(start, candidates)
        if not found or (nth is not None and not 1 <= nth <= len(found)):
            raise ValueError(
                f"no {'such ' * bool(found)}formula in {where} starts with {start}\n"
                f"{self._listing(candidates)}"
            )
        if nth is None and len(found) > 1:
            raise ValueError(
                f"{len(found)} formulas in {where} start with {start}; give more of one, or nth=\n"
                f"{self._listing(found)}"
            )
        return found[(nth or 1) - 1]

    def tokens(self, position: int) -> Tokens:
        try:
            tokens = plain.filled(tex.tokenise(self.formulas[position].tex), self.values)
        except ValueError as error:
            raise ValueError(f"{error}\nPublish a formula's values before it is fetched.") from None
        return _placed(tuple(tokens), position)

    def is_filled(self, position: int) -> bool:
        """Whether all its values have been published."""
        try:
            self.tokens(position)
        except ValueError:
            return False
        return True

    def lacking(self, position: int) -> Tokens:
        """The first of its parts that nothing has confirmed, if any."""
        tokens = self.tokens(position)
        words = self.comparison(tokens)
        if words and self.formulas[position].is_stated and not self.ledger.has(words):
            return [words]
        return self.ledger.lacking(tokens, may_define=position not in self.doubted)

    def reads(self, tokens: Tokens) -> Tokens:
        """The tokens to be evaluated in their place."""
        self.read |= _origins(tokens)
        return self.tamper(tokens)

    def confirm(self, setting: Setting) -> None:
        """It was evaluated, and was not found false."""
        for tokens in setting.sources:
            self.ledger.confirm(tokens)
        for tokens in setting.definitions:
            self.ledger.use(tokens)

    def may_define(self, position: int, link: Tokens) -> bool:
        """Whether it could be a definition, though it fails as a claim."""
        name, said = clauses.defined_name(link), self.meanings(())
        if not name or any(name in values for values in (said.values, *said.instances)):
            return False
        earlier = [n for n in self._near([position]) if n < position]
        defined = {clauses.defined_name(each) for n in earlier for each in self._definitions_in(n)}
        return not (self.formulas[position].is_deduced and name in defined)

    def meanings(self, tokens: Tokens) -> Meanings:
        said = self.said.get("", Meanings())
        if self.scope and self.scope in self.said:
            said |= self.said[self.scope]
        if not said or not (origins := _origins(tokens)):
            return said
        definitions = [each for n in self._near(origins) for each in self._definitions_in(n)]
        return said | Meanings(definitions=definitions)

    def comparison(self, tokens: Tokens) -> Token | None:
        """The relation that the words before them state."""
        origin = tokens[0].origin if tokens else None
        if origin is None or not self.formulas[origin].comparison:
            return None
        # In "at most $a \le b$", the words say more of `a` than they do of `b`.
        skipped = [each for each in self.tokens(origin) if each.end <= tokens[0].start]
        if tex.split(skipped, tex.ORDER)[1]:
            return None
        return Token("sign", self.formulas[origin].comparison, origin=origin)

    def _near(self, origins: Collection[int]) -> list[int]:
        """Those beside it and in its statement: the nearest above it first, then those below."""
        own = [self.formulas[each] for each in origins]
        places = {(it.scope, part, it.id) for it in own for part in (it.part, "statement")}
        near, last = [n for place in places for n in self._places[place]], max(origins)
        return sorted(near, key=lambda n: (n > last, abs(n - last)))

    def _definitions_in(self, position: int) -> list[Tokens]:
        if position not in self._definitions:
            if not self.is_filled(position):
                return []
            parts = tex.clauses(clauses.with_membership(self.tokens(position)))
            firsts = [next(clauses.links(each), None) for each in parts]
            links = (link for _, link in filter(None, firsts) if clauses.defined_name(link))
            # One that just names a number is an example, and would leave the rest untested.
            self._definitions[position] = [each for each in links if not clauses.is_setting(each)]
        return self._definitions[position]

    def _starting(self, start: str, candidates: list[int]) -> list[int]:
        """A match in full comes first, and a formula that says something before a lone symbol."""
        wanted = tex.shape(tex.tokenise(standard(start)))
        ranks = {}
        for position in candidates:
            tokens = tex.tokenise(self.formulas[position].tex)
            if (shape := tex.shape(tokens))[: len(wanted)] == wanted:
                is_bare = not (plain.says_something(tokens) or plain.has_relation(tokens))
                ranks[position] = is_bare, shape != wanted
        return [position for position, rank in ranks.items() if rank == min(ranks.values())]

    def _unknown(self, name: str, of: str | None) -> str:
        names = {each.name for each in self.formulas} - {name}
        advice = rf"Put \name{{{name}}} inside it."
        advice += "".join(f" Did you mean {each}?" for each in get_close_matches(name, names, 1))
        if of and of.endswith(".md"):
            advice += r" Give the file as a link would. It must be in a statement, with no \val."
        return f"no formula {f'of {of}' if of else 'on this page'} is named {name}\n{advice}"

    def _listing(self, formulas: list[int]) -> str:
        lines = [f"${' '.join(self.formulas[index].tex.split()):.70}$" for index in formulas]
        return "\n".join(lines[:30]) or "It has none with a number, a relation or arithmetic."


@lru_cache(maxsize=4096)
def _placed(tokens: Tokens, origin: int) -> Tokens:
    return tuple(token._replace(origin=origin) for token in tokens)


@tex.remembered
def _origins(tokens: Tokens) -> set[int]:
    return {token.origin for token in tokens if token.origin is not None}


book = Book()
