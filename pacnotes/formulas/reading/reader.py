"""Reads tokens as arithmetic. What could be read in two ways is refused, with advice."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from pacnotes.formulas.reading import tokens as tex
from pacnotes.formulas.reading.errors import Ambiguous, Unreadable
from pacnotes.formulas.reading.tokens import Token, Tokens

_GREEK = re.compile(
    r"\\(?i:alpha|beta|gamma|delta|epsilon|zeta|eta|theta|iota|kappa|lambda|mu|nu|xi|pi|rho|sigma"
    r"|tau|phi|chi|psi|omega|ell)"
)
_FUNCTIONS = {r"\ln", r"\log", r"\exp", r"\sin", r"\cos", r"\tan", r"\tanh"}
_FENCED = {"(": "", "[": "", "|": "abs", r"\lvert": "abs", r"\lceil": "ceil", r"\lfloor": "floor"}
_ENDS = {*tex.RELATIONS, *tex.LOGIC, *tex.OPERATORS, *tex.CLOSING.values(), ",", "*", ""}
_LONGEST = 500


@dataclass(frozen=True)
class Node:
    """An operation on its parts. `typed` is the TeX that a message about it would quote."""

    operation: str
    parts: tuple[Any, ...]
    typed: str = ""
    # The place value of a printed number's last digit.
    unit: Fraction | None = None


def read(tokens: Tokens, functions: Collection[str] = ()) -> Node:
    """An expression or a chain. `f(x)` is a product unless `f` is among the `functions`."""
    for signs, operation in [({","}, "all"), (tex.LOGIC, "logic"), (tex.RELATIONS, "chain")]:
        parts, between = tex.split(tokens, signs)
        if between:
            nodes = tuple(read(part, functions) for part in parts)
            return Node(operation, (nodes, tuple(sign.text for sign in between)))
    return _Reader(tokens, functions).whole()


def symbol_name(tokens: Tokens) -> str | None:
    r"""The Python name of a lone symbol, such as `y_bar` for `\bar y`."""
    try:
        node = _Reader(tokens, ()).whole()
    except Unreadable:
        return None
    return node.parts[0] if node.operation == "symbol" else None


class _Reader:
    def __init__(self, tokens: Tokens, functions: Collection[str]) -> None:
        self._tokens, self._functions = list(tokens), functions
        self._position = 0
        if len(tokens) > _LONGEST:
            raise Unreadable("this formula is too long to be read")

    def whole(self) -> Node:
        try:
            node = self._sum()
        except RecursionError:
            raise Unreadable("this formula is too deep to be read") from None
        if self._next():
            raise self._beyond()
        return node

    def _sum(self) -> Node:
        node = self._signed()
        while self._next() in {"+", "-"}:
            node = Node(self._take().text, (node, self._product()))
        return node

    def _signed(self) -> Node:
        sign = self._take().text if self._next() in {"+", "-"} else "+"
        return Node(sign, (_number(0), self._product())) if sign == "-" else self._product()

    def _product(self) -> Node:
        node, divided = self._power(), False
        while True:
            sign = self._next()
            if sign in {r"\cdot", r"\times", "*"}:
                self._take()
                factor = self._signed_power() if self._next() == "-" else self._power()
                node, divided = Node("*", (node, factor)), False
            elif sign != "/" and sign in _ENDS:
                return node
            elif divided:
                raise self._ambiguous(r"what divides is unclear; use \frac, or brackets")
            elif sign == "/":
                self._take()
                node, divided = Node("/", (node, self._power())), True
            else:
                self._refuse_run_on_number()
                node = Node("*", (node, self._power()))

    def _signed_power(self) -> Node:
        self._take()
        return Node("-", (_number(0), self._power()))

    def _refuse_run_on_number(self) -> None:
        before, after = self._tokens[self._position - 1], self._tokens[self._position :]
        # What is raised or lowered cannot run into what follows it.
        if self._position > 1 and self._tokens[self._position - 2].text in {"^", "_"}:
            return
        is_base = before.kind != "number" and [token.text for token in after[1:2]] == ["^"]
        is_apart = after[0].whole or is_base or before.text in {")", "}"}
        if after[0].kind == "number" and not is_apart:
            raise self._ambiguous(r"a number follows with no sign; write \cdot before it")
        is_fraction = tex.shape(after[1:7]) == list("{#}{#}") or tex.shape(after[1:2]) == ["#"]
        if before.kind == "number" and after[0].text == r"\frac" and is_fraction:
            raise self._ambiguous(r"this may be a sum or a product; write + or \cdot")

    def _power(self) -> Node:
        node = self._atom()
        if self._next() == "^":
            self._take()
            if tex.shape(self._tokens[self._position :][:5]) in (
                [*"{(", x, *")}"] for x in "#ijknt"
            ):
                raise self._ambiguous("a superscript in brackets may be an index or a power")
            node = Node("^", (node, self._argument(script=True)))
        elif self._next() in {"!", r"\%"}:
            sign = self._take().text
            node = Node("factorial", (node,)) if sign == "!" else Node("/", (node, _number(100)))
        if self._next() in {"^", "!", r"\%"}:
            raise self._ambiguous("the order of these operations is unclear; add brackets")
        return node

    def _atom(self) -> Node:
        if self._next() in _ENDS - {"|"}:
            raise self._beyond()
        start, token = self._position, self._take()
        sign = token.text if token.kind == "sign" else None
        if token.kind == "number":
            return Node("number", (token.number,), unit=token.unit)
        if token.kind == "term":
            return Node("symbol", (token.text, None, ()), token.text)
        if sign in _FENCED:
            inner = self._read(self._enclosed(sign))
            return Node(_FENCED[sign], (inner,)) if _FENCED[sign] else inner
        if sign == "{":
            inside = _Reader(self._enclosed(sign), self._functions)
            node = inside._power()
            if inside._next() or (node.operation == "^" and self._next() == "^"):
                raise self._ambiguous("braces are not printed; use brackets to group")
            return node
        if sign in {r"\frac", r"\binom"}:
            return Node("/" if sign == r"\frac" else "binom", (self._argument(), self._argument()))
        if sign == r"\sqrt":
            degree = self._read(self._enclosed(self._take().text)) if self._next() == "[" else None
            return Node("^", (self._argument(), Node("/", (_number(1), degree or _number(2)))))
        if sign in _FUNCTIONS:
            return self._function(token.text[1:])
        if sign in {r"\max", r"\min"} and self._next() in {"(", r"\{"}:
            return Node(token.text[1:], self._arguments())
        if sign in {r"\sum", r"\prod"} and self._next() in {"_", "^"}:
            return self._series(token.text[1:], start)
        if sign == r"\{":
            return self._set(start)
        if sign == r"\infty":
            return Node("infinity", ())
        self._position = start
        return self._operator() or self._symbol()

    def _function(self, name: str) -> Node:
        base = None
        if name == "log":
            if self._next() != "_":
                raise Unreadable(r"\log has no base; write \ln, or \log_2")
            self._take()
            base = self._argument()
        if self._next() == "^":
            self._take()
            power = self._argument(script=True)
            # Only for these is a whole power customary.
            if name not in {"sin", "cos", "tan"} or power.operation != "number":
                raise self._ambiguous("a function with a superscript is unclear; use brackets")
            return Node("^", (self._function(name), power))
        bracketed = self._next() in {"(", "["}
        argument = self._atom() if bracketed else self._power()
        following = self._next()
        runs_on = (
            following in {"/", r"\cdot", r"\times", "*"} or following not in _ENDS | _FUNCTIONS
        )
        if following == "^" or (runs_on and not bracketed):
            raise self._ambiguous(rf"where the argument of \{name} ends is unclear; add brackets")
        if base:
            return Node("/", (Node("ln", (argument,)), Node("ln", (base,))))
        return Node(name, (argument,))

    def _series(self, operation: str, start: int) -> Node:
        scripts: dict[str, Tokens] = {}
        while self._next() in {"_", "^"} - scripts.keys():
            mark = self._take().text
            scripts[mark] = self._script()
        below, equals = tex.split(scripts.get("_", ()), {"="})
        index = symbol_name(below[0])
        if not index or len(equals) != ("^" in scripts):
            self._position = start
            raise self._beyond()
        if not equals:
            return Node(operation, (index, None, self._product()), rf"\{operation}_{index}")
        limits = self._read(below[1]), self._read(scripts["^"])
        return Node(operation, (index, limits, self._product()))

    def _set(self, start: int) -> Node:
        r"""`\{x \in A : f(x) \le t\}`."""
        parts, _ = tex.split(self._enclosed(r"\{"), {":", r"\mid"})
        member, *whole = tex.split(parts[0], {r"\in"})[0]
        if len(parts) != 2 or len(whole) != 1 or not (name := symbol_name(member)):
            self._position = start
            raise self._beyond()
        return Node("set", (name, self._read(whole[0]), read(parts[1], self._functions)))

    def _operator(self) -> Node | None:
        r"""`\Pr[…]`, `\mathbb{E}[…]` or `\mathbf{1}[…]`."""
        start = self._position
        texts = [token.text for token in self._tokens[start : start + 3]]
        if texts[0] in tex.FONTS:
            name, length = (
                {"P": "chance", "E": "mean", "1": "indicator"}.get("".join(texts[1:2])),
                2,
            )
        else:
            name, length = {r"\Pr": "chance"}.get(texts[0]), 1
        if not name or "".join(texts[length:][:1]) not in {"[", "(", r"\{"}:
            return None
        self._position += length
        inside = self._enclosed(self._take().text)
        typed = tex.spelled(self._tokens[start : self._position])
        try:
            return Node(name, (read(inside, self._functions),), typed)
        except Ambiguous:
            raise
        except Unreadable:
            raise Unreadable(f"{typed} is not arithmetic, so the check must bind it") from None

    def _symbol(self) -> Node:
        start, marks = self._position, []
        while self._next() in tex.ACCENTS | tex.FONTS:
            command = self._take().text
            marks += [command[1:]] if command in tex.ACCENTS else []
        letter = self._next()
        if not (re.fullmatch(r"[^\W\d_]", letter) or _GREEK.fullmatch(letter)):
            raise self._beyond()
        base = "_".join([self._take().text.lstrip("\\"), *marks])
        subscript: Tokens = ()
        while True:
            if self._next() == "'":
                base += "_prime"
            elif [token.text for token in self._tokens[self._position :][:2]] == ["^", "*"]:
                base += "_star"
                self._take()
            elif self._next() == "_" and not subscript:
                self._take()
                subscript = self._script()
                continue
            else:
                break
            self._take()
        name = "_".join([base, *(token.text.lstrip("\\") for token in subscript)])
        if self._next() == "(" and name in self._functions:
            return Node("call", (name, self._arguments()))
        end = self._position
        # If it has no value, the author most likely sees one term in `R(h)`.
        if self._next() == "(":
            end += len(_Reader(self._tokens[end + 1 :], ())._enclosed("(")) + 2
        return Node("symbol", (name, base, tuple(subscript)), tex.spelled(self._tokens[start:end]))

    def _arguments(self) -> tuple[Node, ...]:
        return tuple(map(self._read, tex.split(self._enclosed(self._take().text), {","})[0]))

    def _argument(self, *, script: bool = False) -> Node:
        """A group in braces, or the one token that TeX would take."""
        if self._next() == r"\frac" and script:
            return self._atom()
        return self._read(self._script(split_digits=not script))

    def _script(self, *, split_digits: bool = False) -> Tokens:
        if not self._next():
            raise self._beyond()
        token = self._take()
        if token.kind == "sign" and token.text == "{":
            return self._enclosed("{")
        if token.kind == "number" and len(token.text) > 1 and not token.whole:
            if not (split_digits and token.text.isdecimal()):
                raise self._ambiguous("TeX takes only one digit here; add braces")
            self._position -= 1
            self._tokens[self._position] = tex.printed(token.text[1:], whole=False)
            return [replace(token, number=Fraction(token.text[0]), text=token.text[0])]
        return [token]

    def _enclosed(self, opening: str) -> Tokens:
        """The tokens up to the bracket that closes the one just taken."""
        rest = self._tokens[self._position :]
        closing = tex.CLOSING.get(opening, opening)
        for index, token in tex.outermost(
            rest if opening == "|" else [Token("sign", opening), *rest]
        ):
            length = index - (opening != "|")
            if length >= 0 and token.kind == "sign" and token.text == closing:
                self._position += length + 1
                if opening != "{" and any(map(_has_bare_comma, rest[:length])):
                    raise self._ambiguous("a comma may end a number; add a space, or write {,}")
                return rest[:length]
            if length >= 0 and opening != "|":
                break
        raise Unreadable(f"{opening} is not closed by {closing} in {tex.spelled(self._tokens)}")

    def _read(self, tokens: Tokens) -> Node:
        return _Reader(tokens, self._functions).whole()

    def _next(self) -> str:
        if self._position == len(self._tokens):
            return ""
        token = self._tokens[self._position]
        return token.text if token.kind == "sign" else f"<{token.kind}>"

    def _take(self) -> Token:
        self._position += 1
        return self._tokens[self._position - 1]

    def _beyond(self) -> Unreadable:
        at = tex.spelled(self._tokens[self._position :][:6]) or "the end"
        return Unreadable(
            f"cannot read {tex.spelled(self._tokens) or 'an empty side'} as arithmetic, at {at}\n"
            'Bind each term that is not arithmetic, as in {r"D(K_j)": mass}.'
        )

    def _ambiguous(self, advice: str) -> Ambiguous:
        return Ambiguous(f"{tex.spelled(self._tokens)} can be read in two ways: {advice}")


def _has_bare_comma(token: Token) -> bool:
    return (
        "," in token.text and token.kind == "number" and len(token.text) == token.end - token.start
    )


def _number(value: int | Fraction) -> Node:
    return Node("number", (Fraction(value),))
