"""Classes by which the theme enlarges each accent, and sets it clear of its letter."""

import re
import unicodedata

_BROAD = "ˆ˜¯ˇ˘"
_ACCENT = re.compile(
    r"(?:<mi>(?P<letter>[^<])</mi>)?<mo"
    rf"""(?=(?: stretchy="false")?>(?P<sign>[{_BROAD}˙¨´`˚\u20db\u20dc])</mo></mover>)"""
)


def marked(mathml: str) -> str:
    return _ACCENT.sub(lambda found: f'{found[0]} class="{_classes(**found.groupdict())}"', mathml)


def _classes(letter: str | None, sign: str) -> str:
    holds = {
        "accent": True,
        "broad": sign in _BROAD,
        "combining": unicodedata.combining(sign),
        "leaning": letter and _is_italic(letter),
    }
    return " ".join(name for name in holds if holds[name])


def _is_italic(letter: str) -> bool:
    # A browser makes a lone Latin or Greek letter italic.
    return bool(re.match(r"LATIN|GREEK|MATHEMATICAL .*ITALIC", unicodedata.name(letter, "")))
