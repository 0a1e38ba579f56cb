"""Reads tokens as arithmetic. What could be read in two ways is refused, with advice."""

from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from pacnotes.formulas.reading import nodes, operators, symbols
from pacnotes.formulas.reading import tokens as tex
from pacnotes.formulas.reading.cursor import BIND_TERMS, Cursor
from pacnotes.formulas.reading.errors import Ambiguous, Unreadable
from pacnotes.formulas.reading.nodes import Node, Vocabulary
from pacnotes.formulas.reading.tokens import Tokens

_TRIGONOMETRIC = {"sin", "cos", "tan", "sinh", "cosh", "tanh"}
FUNCTIONS = {rf"\{name}" for name in (*_TRIGONOMETRIC, "ln", "log", "exp", "arctan", "det")}
_FENCED = {"[": "", "|": "abs", r"\lvert": "abs", r"\lceil": "ceil", r"\lfloor": "floor"}
_ENDS = {*tex.RELATIONS, *tex.LOGIC, *tex.OPERATORS, *tex.CLOSING.values(), ",", "*", ""}
_TRANSPOSES = {r"\top", r"\intercal", r"\mathsf T", r"\mathrm T", r"\text{T}"}
_LEVELS = [({","}, "all"), (tex.LOGIC, "logic"), ({tex.OR}, "any"), (tex.RELATIONS, "chain")]
_INFINITY = Node("infinity", ())
_WHOLE_LINE = Node("-", (nodes.number(0), _INFINITY)), _INFINITY
_NUMBER_SETS = {
    r"\mathbb R": Node("interval", (*_WHOLE_LINE, "()")),
    r"\mathbb Z": Node("range", _WHOLE_LINE),
    r"\mathbb N": Node("range", (nodes.number(0), _INFINITY)),
}
_IN_A_FONT = {"P": "chance", "E": "mean", "1": "indicator"}
_LONGEST = 500
_NOTHING_BOUND = Vocabulary()


def read(tokens: Tokens, vocabulary: Vocabulary = _NOTHING_BOUND) -> Node:
    """An expression, a chain of relations, or several that are joined by logic."""
    for signs, operation in _LEVELS:
        parts, between = tex.split(tokens, signs)
        if not between:
            continue
        texts = tuple(sign.text for sign in between)
        found = tuple(
            Reader(part, vocabulary).collection(part)
            if before in tex.MEMBERSHIP
            else read(part, vocabulary)
            for before, part in zip(
                ("", *texts), tex.clauses(tokens) if operation == "all" else parts, strict=True
            )
        )
        return Node(operation, (found, texts))
    return Reader(tokens, vocabulary).whole()


def symbol_name(tokens: Tokens) -> str | None:
    r"""The Python name of a lone symbol, such as `y_bar` for `\bar y`."""
    node = symbols.lone_symbol(tokens)
    return node.parts[0] if node else None


def _bare(cell: Tokens) -> Tokens:
    """A cell of a list of cases, less its "if" and its punctuation."""
    start = int(bool(cell) and cell[0].kind == "words" and cell[0].text in {"if", "for", "when"})
    return cell[start:-1] if cell and cell[-1].text in {",", "."} else cell[start:]


class Reader(Cursor):
    def __init__(self, tokens: Tokens, vocabulary: Vocabulary) -> None:
        super().__init__(tokens)
        self._vocabulary = vocabulary
        if len(tokens) > _LONGEST:
            raise Unreadable("this formula is too long to be read")

    def read(self, tokens: Tokens) -> Node:
        return Reader(tokens, self._vocabulary).whole()

    def whole(self) -> Node:
        try:
            node = self._sum()
        except RecursionError:
            raise Unreadable("this formula is too deep to be read") from None
        if self.next():
            raise self.beyond()
        return node

    def _sum(self) -> Node:
        node = self._signed()
        while self.next() in {"+", "-"}:
            node = Node(self.take().text, (node, self.product()))
        return node

    def _signed(self) -> Node:
        sign = self.take().text if self.next() in {"+", "-"} else "+"
        return Node(sign, (nodes.number(0), self.product())) if sign == "-" else self.product()

    def product(self) -> Node:
        node, divided = self.power(), False
        while True:
            sign = self.next()
            if sign in {r"\cdot", r"\times", "*"}:
                self.take()
                operation = "dot" if sign == r"\cdot" else "*"
                node, divided = Node(operation, (node, self._signed_power())), False
            elif sign != "/" and sign in _ENDS:
                return node
            elif divided:
                raise self.ambiguous(r"what divides is unclear; use \frac, or brackets")
            elif sign == "/":
                self.take()
                node, divided = Node("/", (node, self._signed_power())), True
            else:
                self._refuse_run_on_number()
                node = Node("*", (node, self.power()))

    def _signed_power(self) -> Node:
        return Node("-", (nodes.number(0), self.power())) if self.skip("-") else self.power()

    def _refuse_run_on_number(self) -> None:
        before, after = self.tokens[self.position - 1], self.tokens[self.position :]
        # What is raised or lowered cannot run into what follows it.
        if self.position > 1 and self.tokens[self.position - 2].text in {"^", "_"}:
            return
        is_base = before.kind != "number" and [token.text for token in after[1:2]] == ["^"]
        is_apart = after[0].whole or is_base or before.text in {")", "}"}
        if after[0].kind == "number" and not is_apart:
            raise self.ambiguous(r"a number follows with no sign; write \cdot before it")
        is_fraction = tex.shape(after[1:7]) == list("{#}{#}") or tex.shape(after[1:2]) == ["#"]
        if before.kind == "number" and after[0].text == r"\frac" and is_fraction:
            raise self.ambiguous(r"this may be a sum or a product; write + or \cdot")

    def _refuse_exponent_notation(self) -> None:
        run = self.tokens[self.position - 1 :][:4]
        is_tight = all(a.end == b.start for a, b in pairwise(run))
        if is_tight and tex.shape(run) in (list("#e-#"), list("#e+#")):
            raise self.ambiguous(
                r"for a power of ten write \times 10^{…}, and otherwise add spaces"
            )

    def power(self) -> Node:
        node = self.atom()
        if self.skip("^"):
            if tex.shape(self.rest[:5]) in ([*"{(", x, *")}"] for x in "#ijknt"):
                raise self.ambiguous("a superscript in brackets may be an index or a power")
            node = self._raised(node)
        elif self.skip("!"):
            node = Node("factorial", (node,))
        elif self.skip(r"\%"):
            node = Node("/", (node, nodes.number(100)))
        if self.next() in {"^", "!", r"\%"}:
            raise self.ambiguous("the order of these operations is unclear; add brackets")
        return node

    def _raised(self, base: Node) -> Node:
        if self.next() == r"\frac":
            return Node("^", (base, self.atom()))
        script = [self.take(), *self.script()] if self.next() in tex.FONTS else self.script()
        if tex.spelled(script) in _TRANSPOSES:
            return Node("transpose", (base,))
        return Node("^T" if tex.spelled(script) == "T" else "^", (base, self.read(script)))

    def atom(self) -> Node:
        if self.next() in _ENDS:
            raise self.beyond()
        start, token = self.position, self.take()
        sign = token.text if token.kind == "sign" else ""
        if token.kind == "number":
            self._refuse_exponent_notation()
            return Node("number", (token.number,), unit=Fraction(10) ** token.power)
        if token.kind == "term":
            return Node("symbol", (token.text, None, ()), token.text)
        if token.kind == "words" and token.text in {"tr", "Tr", "trace"}:
            return self._function("trace")
        if sign == "(":
            return self._bracketed()
        if sign in _FENCED:
            inner = self.read(self.enclosed(sign))
            return Node(_FENCED[sign], (inner,), self.since(start)) if _FENCED[sign] else inner
        if sign in {r"\lVert", r"\|"}:
            return self._norm(sign)
        if sign == r"\langle" and len(pair := self._listed(self.enclosed(sign))) == 2:
            return Node("inner", pair, self.since(start))
        if sign in tex.MATRICES and (rows := self._rows(sign)):
            matrix = Node("matrix", tuple(Node("vector", self._listed(r, "&")) for r in rows))
            return Node("det", (matrix,)) if "vmatrix" in sign else matrix
        if sign == tex.CASES:
            return Node("cases", tuple(map(self._case, self._rows(sign))))
        if sign == "{":
            inside = Reader(self.enclosed(sign), self._vocabulary)
            node = inside.power()
            if inside.next() or (node.operation in {"^", "^T"} and self.next() == "^"):
                raise self.ambiguous("braces are not printed; use brackets to group")
            return node
        if sign == r"\frac":
            above, below = self.script(split_digits=True), self.script(split_digits=True)
            derivative = operators.derivative(self, above, below)
            return derivative or Node("/", (self.read(above), self.read(below)))
        if sign == r"\binom":
            return Node("binom", (self._argument(), self._argument()))
        if sign == r"\sqrt":
            degree = self.read(self.enclosed("[")) if self.skip("[") else nodes.number(2)
            return Node("^", (self._argument(), Node("/", (nodes.number(1), degree))))
        if sign in FUNCTIONS:
            return self._function(sign[1:])
        if sign in {r"\max", r"\min"} and self.next() in {"(", r"\{"}:
            return Node(sign[1:], self._arguments())
        if sign in operators.INDEXED and self.next() in {"_", "^"}:
            return operators.over_an_index(self, sign)
        if sign == r"\int":
            return operators.integral(self)
        if sign == r"\nabla":
            return operators.gradient(self)
        if sign == r"\{":
            return self._set(start)
        if sign == r"\infty":
            return _INFINITY
        self.position = start
        return self._operator() or self._symbol()

    def _bracketed(self) -> Node:
        """A group, a vector such as `(1, 0)`, or an entry such as `(Ax)_i`."""
        parts = self._listed(self.enclosed("("))
        node = Node("vector", parts) if len(parts) > 1 else parts[0]
        if self.skip("_"):
            return Node("entry", (node, tuple(map(self.read, symbols.indices(self.script(), 2)))))
        return node

    def _rows(self, opening: str) -> list[Tokens]:
        return [row for row in tex.split(self.enclosed(opening), {r"\\"})[0] if row]

    def _case(self, row: Tokens) -> tuple[Node, Node | None]:
        """Its value, and the indicator of its condition, unless it is for all the rest."""
        cells = [_bare(cell) for cell in tex.split(row, {"&"})[0]]
        if len(cells) != 2:
            raise Unreadable(f"each of the cases needs a value, & and a condition\n{BIND_TERMS}")
        value, condition = cells
        if len(condition) == 1 and condition[0].text.rstrip(",.") in {"otherwise", "else"}:
            return self.read(value), None
        return self.read(value), Node("indicator", (read(condition, self._vocabulary),))

    def _norm(self, opening: str) -> Node:
        start, inner = self.position - 1, self.read(self.enclosed(opening))
        if self.next() == "^" and [token.text for token in self.rest[2:3]] == ["_"]:
            # `^2_1` prints as `_1^2` does.
            self.tokens[self.position : self.position + 4] = [*self.rest[2:4], *self.rest[:2]]
        order = self.script() if self.skip("_") else ()
        if tex.spelled(order) in {"F", r"\mathrm F", r"\text{F}"}:
            return Node("frobenius", (inner,), self.since(start))
        return Node("norm", (inner, self.read(order)) if order else (inner,), self.since(start))

    def collection(self, tokens: Tokens) -> Node:
        r"""What follows `\in`: an interval, `[n]`, or a set."""
        if numbers := _NUMBER_SETS.get(tex.spelled(tokens)):
            return numbers
        if outer := tex.brackets_of_interval(tokens):
            if any(map(tex.has_bare_comma, tokens)):
                raise self.ambiguous("a comma may end a number; add a space, or write {,}")
            ends = self._listed(tokens[1:-1])
            if len(ends) == 2:
                return Node("interval", (*ends, outer), tex.spelled(tokens))
            if outer == "[]" and len(ends) == 1:
                return Node("range", (nodes.number(1), ends[0]))
        return self.read(tokens)

    def _set(self, start: int) -> Node:
        r"""`\{1, 3\}`, `\{1, \dots, n\}` or `\{x \in A : f(x) \le t\}`."""
        parts, _ = tex.split(self.enclosed(r"\{"), {":", r"\mid"})
        if len(parts) == 1:
            items = tex.split(parts[0], {","})[0]
            gaps = [n for n, item in enumerate(items) if tex.spelled(item) == r"\dots"]
            if not gaps:
                return Node("listed", tuple(map(self.read, items)))
            if len(gaps) == 1 and 0 < gaps[0] >= len(items) - 2:
                first = tuple(map(self.read, items[: gaps[0]]))
                last = self.read(items[-1]) if items[gaps[0] + 1 :] else _INFINITY
                if all(a.unit and b.parts == (a.parts[0] + 1,) for a, b in pairwise(first)):
                    return Node("range", (first[0], last))
        member, *whole = tex.split(parts[0], {r"\in"})[0]
        if len(parts) != 2 or len(whole) != 1 or not (name := symbol_name(member)):
            self.position = start
            raise self.beyond()
        return Node("set", (name, self.collection(whole[0]), read(parts[1], self._vocabulary)))

    def _symbol(self) -> Node:
        start, node = self.position, symbols.take_symbol(self, self._vocabulary.unmarked)
        if self.next() != "(":
            return node
        name, base, subscript = node.parts
        if self._arity(name) is not None:
            return Node("call", (name, self._arguments(), ()), self.since(start))
        if subscript and name not in self._vocabulary.compounds:
            # In `f_t(w)`, the function takes both. In `b_j (1 - x)`, it takes only the subscript.
            arity = self._arity(base) or 0
            is_pair = len(subscript) == 2 and all(symbols.is_letter(t.text) for t in subscript)
            indices = symbols.indices(subscript, 2 if is_pair else 1)
            if arity > len(indices):
                below = tuple(map(self.read, indices))
                return Node("call", (base, self._arguments(), below), self.since(start))
        # If it has no value, the author most likely sees one term in `R(h)`.
        end = self.position + len(Cursor(self.rest[1:]).enclosed("(")) + 2
        return replace(node, typed=tex.spelled(self.tokens[start:end]))

    def _arity(self, name: str) -> int | None:
        arities = dict(self._vocabulary.functions)
        # A primed symbol that has a meaning of its own keeps it.
        return arities.get(
            name if name in self._vocabulary.compounds else symbols.unprimed(name)[0]
        )

    def _arguments(self) -> tuple[Node, ...]:
        return self._listed(self.enclosed(self.take().text))

    def _listed(self, tokens: Tokens, between: str = ",") -> tuple[Node, ...]:
        return tuple(map(self.read, tex.split(tokens, {between})[0]))

    def _argument(self) -> Node:
        return self.read(self.script(split_digits=True))

    def _function(self, name: str) -> Node:
        base = None
        if name == "log":
            if not self.skip("_"):
                raise Unreadable(r"\log has no base; write \ln, or \log_2")
            base = self._argument()
        if self.skip("^"):
            power = self.read(self.script())
            # Only for these is a whole power customary.
            if name not in _TRIGONOMETRIC or power.operation != "number":
                raise self.ambiguous("a function with a superscript is unclear; use brackets")
            return Node("^", (self._function(name), power))
        bracketed = self.next() in {"(", "["}
        argument = self.atom() if bracketed else self.power()
        following = self.next()
        runs_on = following in {"/", r"\cdot", r"\times", "*"} or following not in _ENDS | FUNCTIONS
        if following == "^" or (runs_on and not bracketed):
            raise self.ambiguous(rf"where the argument of \{name} ends is unclear; add brackets")
        if base:
            return Node("/", (Node("ln", (argument,)), Node("ln", (base,))))
        return Node(name, (argument,))

    def _operator(self) -> Node | None:
        r"""`\Pr[…]`, `\mathbb{E}[…]` or `\mathbf{1}[…]`."""
        start = self.position
        texts = [token.text for token in self.tokens[start : start + 3]]
        if texts[:2] == [r"\mathbf", "0"]:
            self.position += 2
            return nodes.number(0)
        if texts[0] in tex.FONTS:
            name, length = _IN_A_FONT.get("".join(texts[1:2])), 2
        else:
            name, length = {r"\Pr": "chance"}.get(texts[0]), 1
        if not name or "".join(texts[length:][:1]) not in {"[", "(", r"\{"}:
            return None
        self.position += length
        inside = self.enclosed(self.take().text)
        typed = tex.spelled(self.tokens[start : self.position])
        try:
            return Node(name, (read(inside, self._vocabulary),), typed)
        except Ambiguous:
            raise
        except Unreadable:
            raise Unreadable(f"{typed} is not arithmetic, so the check must bind it") from None
