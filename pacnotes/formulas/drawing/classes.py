"""Classes by which the theme mends what browsers draw badly."""

import re
import unicodedata

_PRIME = re.compile("<mo(?=[^<>]*>[′″]</mo>)[^<>]*")
# A browser stretches or enlarges a sign only from an element's first font, and the small font
# file lacks these.
_RARE_SIGN = re.compile("<mo(?=[^<>]*>[⎴⎵⏜⏝∬∭⨌∮∯∐⨀⨁⨂⨄⨅⨆⟦⟧⟮⟯⇑⇓↕⇕↩↪⇀↼⇌↠]<)")
# The theme draws these as shapes where a browser would not stretch them.
_SHAPES = {"\u0302": "hat", "~": "tilde", "ˇ": "caron", "\u0332": "line", "⏞": "brace"}
_SHAPES |= {"⏟": "brace", "→": "arrow", "\u20d7": "arrow", "←": "arrow back"}
_WIDE = re.compile(
    rf"""<mo(?=(?: stretchy="true"| stretchy="false"(?=>\u20d7))?>([{"".join(_SHAPES)}])</mo>"""
    r"</m(?:over|under)>)"
)
# A root sign hangs from the top of what it holds, and would sink below the line beside these.
_LOW_ROOT = re.compile("<msqrt(?=><mi>[acemnorsuvwxzαεκνπστω]</mi></msqrt>)")
# Chromium gives a sign such as \Bigr) its size only in a row, and not directly under a script.
_SIZED_BASE = re.compile("(<msu[a-z]+>)(<mo [^<>]*minsize[^<>]*>[^<>]*</mo>)")
# The theme enlarges each accent, and sets it clear of its letter.
_BROAD = "ˆ˜¯ˇ˘"
_ACCENT = re.compile(
    r"(?:<mi>(?P<letter>[^<])</mi>)?<mo"
    rf"""(?=(?: stretchy="false")?>(?P<sign>[{_BROAD}˙¨´`˚\u20db\u20dc])</mo></mover>)"""
)


def with_classes(mathml: str) -> str:
    mathml = _PRIME.sub(r'\g<0> class="prime"', mathml)
    mathml = _WIDE.sub(lambda sign: f'<mo class="wide {_SHAPES[sign[1]]}"', mathml)
    mathml = _LOW_ROOT.sub('<msqrt class="low"', mathml)
    mathml = _SIZED_BASE.sub(r"\1<mrow>\2<mi></mi></mrow>", mathml)
    mathml = _ACCENT.sub(_accent, mathml)
    return _RARE_SIGN.sub('<mo class="rare"', mathml)


def _accent(found: re.Match[str]) -> str:
    letter = unicodedata.name(found["letter"] or " ", "")
    holds = {
        "accent": True,
        "broad": found["sign"] in _BROAD,
        "combining": unicodedata.combining(found["sign"]),
        # A browser makes a lone Latin or Greek letter italic.
        "leaning": re.match(r"LATIN|GREEK|MATHEMATICAL .*ITALIC", letter),
    }
    return f'{found[0]} class="{" ".join(name for name in holds if holds[name])}"'
