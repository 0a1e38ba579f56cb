"""Numbers as a reader wants them: three significant digits and no false certainty."""

import math
import re
from collections.abc import Mapping
from decimal import Decimal
from difflib import get_close_matches
from numbers import Integral, Real

from pacnotes._outward import Direction, for_format, to_place

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_ROUNDED_TEXT = re.compile(r"[−-]?[\d,]+(?:\.\d+%?|%)")


def significant(number: float, direction: Direction | None = None) -> str:
    """Three significant digits, but every digit of a whole part, and never 1 for just under 1.

    Examples:
        >>> [significant(x) for x in (0.44633, 2119.3, 0.99996, -1.0523e-6)]
        ['0.446', '2,119', '0.99996', '−1.05 × 10⁻⁶']
    """
    return _written(_rounded(number, direction))


def percent(share: float, direction: Direction | None = None) -> str:
    """A share as a percentage, to three significant digits.

    Give an upper bound the `direction` "up", and a lower bound "down".

    Examples:
        >>> [percent(x) for x in (0.02, 0.44633, 0.99996)]
        ['2%', '44.6%', '99.996%']
        >>> percent(0.029513, "up"), percent(1 - 0.98, "up")
        ('2.96%', '2%')
    """
    return f"{_written(100 * _rounded(share, direction))}%"


def written(value: object, style: str = "") -> str:
    """A value as plain text. `style` is empty, `%`, or a Python format such as `.2f`.

    It may end in the word `up` or `down`, which says how to round.

    Examples:
        >>> written(2 / 3, ".2f"), written(2 / 3, ".2f down"), written(1 / 3, "up")
        ('0.67', '0.66', '0.334')
    """
    style, direction = split_style(style)
    if direction and isinstance(value, str) and _ROUNDED_TEXT.fullmatch(value):
        raise ValueError(
            f"{value!r} is already text, and cannot be rounded {direction}\n"
            "Publish the number itself, and give its format here."
        )
    if isinstance(value, Integral) and not isinstance(value, bool):
        plain = f"{int(value):,}".replace("-", "−")
    elif isinstance(value, Real) and not isinstance(value, bool):
        if value and not float(value):
            raise ValueError("the number is too small for a float, and would be shown as 0")
        value = float(value)
        plain = significant(value, direction)
    elif isinstance(value, str) or hasattr(value, "brief"):
        plain = str(value)
    else:
        raise ValueError(f"a value must be a number, a string, a Rate or a Mean, not {value!r:.60}")
    if style == "%":
        if not isinstance(value, Real):
            raise ValueError(f"only a number can be shown as a percentage, not {value!r:.60}")
        return percent(float(value), direction)
    if direction and isinstance(value, Real):
        number = int(value) if isinstance(value, Integral) else float(value)
        value = for_format(number, style, direction)
    return re.sub(r"^-(?=\d)", "−", format(value, style)) if style else plain


def split_style(style: str) -> tuple[str, Direction | None]:
    """The format, and the direction that follows it."""
    rest, _, last = style.rpartition(" ")
    if last == "up":
        return rest, "up"
    return (rest, "down") if last == "down" else (style, None)


def value_name(use: str) -> str:
    r"""The name under which the value of `\val{use}` is published."""
    return re.split("[.:]", use.strip())[0]


def value_text(use: str, values: Mapping[str, object]) -> str:
    r"""The text for `\val{use}`, where `use` is `name`, `name.attribute` or `name:style`."""
    path, _, style = use.strip().partition(":")
    name, _, attribute = path.partition(".")
    try:
        if path in values:
            return written(values[path], style)
        if name in values:
            raise ValueError(f"{name} has no attribute {attribute!r} that can be shown")
        hint = "".join(f"\nDid you mean {near}?" for near in get_close_matches(name, values, 1))
        raise ValueError(f"no block on this page publishes that name{hint}")
    except (OverflowError, TypeError, ValueError) as error:
        raise ValueError(rf"\val{{{use}}}: {error}") from None


def _rounded(number: float, direction: Direction | None) -> Decimal:
    if direction not in (None, "up", "down"):
        raise ValueError(f'direction must be "up" or "down", not {direction!r:.60}')
    nearest = _nearest(number)
    if not direction:
        return nearest
    number = number if isinstance(number, int) else float(number)
    return to_place(number, _last_place(number), direction)


def _last_place(number: float) -> int:
    """The power of ten of the last digit that `_nearest` keeps."""
    if 0.999 < number < 1:
        return Decimal(1 - number).adjusted()
    return 0 if 100 <= abs(number) < 1e15 else Decimal(number).adjusted() - 2


def _nearest(number: float) -> Decimal:
    if isinstance(number, int) and abs(number) >= 10**15:
        # An int such as 3**1000 has no float.
        return Decimal(f"{Decimal(number):.3g}")
    if not math.isfinite(number):
        raise ValueError(f"a number to be shown must be finite, not {number}")
    number = float(number)
    if 0.999 < number < 1:
        return 1 - Decimal(f"{1 - number:.1g}")
    return Decimal(f"{number:.0f}" if 100 <= abs(number) < 1e15 else f"{number:.3g}")


def _written(number: Decimal) -> str:
    if not number:
        return "0"
    exponent = number.adjusted()
    if -5 < exponent < 15:
        return f"{number.normalize():,f}".replace("-", "−")
    power = f"10{str(exponent).translate(_SUPERSCRIPTS)}"
    return f"{_written(number.scaleb(-exponent))} × {power}".removeprefix("1 × ")
