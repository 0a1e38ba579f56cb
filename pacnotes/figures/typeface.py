"""The shapes and sizes of a figure's words and symbols.

A page's text is in the reader's own Helvetica, Arial or the like. The font here has their widths,
so it measures the words for the page, and draws them where there is no page.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path as File
from typing import Any

from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font, weight_dict
from matplotlib.path import Path
from matplotlib.textpath import TextPath, text_to_path

# The second has the signs and scripts that the first lacks.
FAMILIES = ["Pacnotes Sans", "DejaVu Sans"]
# Everything here is measured at this font size.
EM: float = text_to_path.FONT_SCALE

for _file in sorted(File(__file__).with_name("fonts").glob("*.ttf")):
    fontManager.addfont(_file)

_glyphs: dict[str, Any] = {}


@dataclass(frozen=True)
class Words:
    width: float
    # Each glyph's name, and its place to the right and up.
    glyphs: list[tuple[str, float, float]]


@dataclass(frozen=True)
class Formula:
    width: float
    ascent: float
    descent: float
    outline: Path


def is_bold(weight: str | int) -> bool:
    return int(weight_dict.get(str(weight), weight)) > weight_dict["medium"]


@lru_cache(maxsize=4096)
def words(text: str, *, bold: bool, italic: bool) -> Words:
    font = _font(bold, italic)
    if not text.isascii():
        # This is what warns of a missing glyph.
        font.set_text(text)
    # matplotlib measures only ink. Where a further glyph would start is the width with its spaces.
    placed, new, _ = text_to_path.get_glyphs_with_font(
        font, f"{text}|", glyph_map=_glyphs, return_new_glyphs_only=True
    )
    _glyphs.update(new)
    *glyphs, (_, width, _) = [(name, float(x), float(y)) for name, x, y, _ in placed]
    return Words(width, glyphs)


def glyph_outline(name: str) -> list[tuple[Any, list[float]]]:
    """The path codes and points of a glyph that `words` has named."""
    points, codes = _glyphs[name]
    return list(zip(codes.tolist(), points.tolist(), strict=True))


@lru_cache(maxsize=1024)
def formula(tex: str) -> Formula:
    """Mathematics in STIX, as on the page."""
    font = FontProperties(family=FAMILIES, size=EM, math_fontfamily="stix")
    width, height, descent = text_to_path.get_text_width_height_descent(f"${tex}$", font, True)
    return Formula(width, height - descent, descent, TextPath((0, 0), f"${tex}$", prop=font))


def _font(bold: bool, italic: bool) -> Any:
    font = get_font(_files(bold, italic))
    font.set_size(EM, text_to_path.DPI)
    return font


@cache
def _files(bold: bool, italic: bool) -> tuple[str, ...]:
    look: dict[str, Any] = {
        "weight": "bold" if bold else "normal",
        "style": "italic" if italic else "normal",
    }
    return tuple(findfont(FontProperties(family=[family], **look)) for family in FAMILIES)
