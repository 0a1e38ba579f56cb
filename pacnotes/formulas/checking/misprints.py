"""Ways to get one constant, one inequality or one bound of a formula wrong."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from pacnotes.formulas.reading import tokens as tex


@dataclass(frozen=True)
class Misprint:
    """The formula's `tex` has `wrong` for `right`, which lay from `offset` to `end`."""

    tex: str
    right: str
    wrong: str
    offset: int
    end: int


def of_words(formula: str, words: str, relation: str) -> Misprint:
    """The opposite of the words before it. They have no place in its TeX."""
    return Misprint(formula, f"“{words}”", tex.MIRRORED[relation], 0, 0)


def of_bounds(formula: str, *, is_compared: bool) -> Iterator[Misprint]:
    """A bound that has no constant to move, such as a lone symbol, is doubled and is halved."""
    for clause in tex.clauses(tex.tokenise(formula)):
        sides, signs = tex.split(clause, tex.RELATIONS)
        is_bound = signs[-1].text in tex.ORDER if signs else is_compared
        if is_bound and sides[-1] and {"#", r"\infty", "-"}.isdisjoint(tex.shape(sides[-1])):
            first = sides[-1][0]
            right = formula[first.start : first.end]
            for factor in "2", r"\frac{1}{2}":
                wrong = rf"{factor} \cdot {right}"
                changed = formula[: first.start] + wrong + formula[first.end :]
                yield Misprint(changed, right, wrong, first.start, first.end)


def of(formula: str) -> Iterator[Misprint]:
    """Each constant goes one up and one down in its last digit, and each inequality is turned."""
    tokens = tex.tokenise(formula)
    for index, token in enumerate(tokens):
        right = formula[token.start : token.end]
        is_inequality = token.kind == "sign" and token.text in tex.ORDER
        wrongs = [f"{tex.MIRRORED[token.text]} "] if is_inequality else []
        if token.kind == "number" and not tex.is_name(tokens, index):
            digits = token.text.replace(",", "").rstrip("%")
            if digits.replace(".", "").isdecimal():
                number = Decimal(digits)
                step = Decimal(1).scaleb(int(number.as_tuple().exponent))
                changed = [f"{each:f}" for each in (number + step, number - step) if each >= 0]
                # As a constant, the number stays in one piece wherever it stands.
                wrongs = [rf"\const{{{each}{'%' * token.text.endswith('%')}}}" for each in changed]
                if not token.whole:
                    wrongs = [
                        f"{{{each}}}"
                        if len(each) > len(right) and tokens[index - 1].text == "^"
                        else each
                        for each in changed
                    ]
        for wrong in wrongs:
            changed_tex = formula[: token.start] + wrong + formula[token.end :]
            yield Misprint(changed_tex, right, wrong.strip(), token.start, token.end)
