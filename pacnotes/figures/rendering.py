"""matplotlib's SVG of a figure, drawn once, with words as text and symbols as shapes."""

# mypy: allow-untyped-calls, no-warn-return-any
# matplotlib's SVG backend has no annotations.

import io
import math
import re
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.backend_bases import FigureCanvasBase, GraphicsContextBase
from matplotlib.backends.backend_mixed import MixedModeRenderer
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure, FigureBase
from matplotlib.font_manager import FontProperties
from matplotlib.transforms import Affine2D

from pacnotes.figures import typeface
from pacnotes.figures.theme import themed

_POINTS_PER_INCH = 72
# In ems. Every line of words is as high, so that labels in a row share a baseline.
_ASCENT, _DESCENT = 0.73, 0.21
# STIX is small for its size, and the page enlarges it too.
_FORMULA_SCALE = 1.15
_DOLLAR = re.compile(r"(?<!\\)\$")
# matplotlib takes any two dollars for a formula.
_TWO_PRICES = re.compile(r"(?<!\\)\$(\d[^$\\^_{]*)\$(?=\d)")
_LONE_GREEK = re.compile(r"(?<!\w)([α-ωϑϕϵ])(?!\w)")
# A browser would collapse any other space.
_PHRASE = re.compile(r"(\S+(?: \S+)*)")


def render(figure: Figure) -> str:
    """As `savefig` with no background, which would first draw it all once more for the layout."""
    buffer = io.StringIO()
    with themed(), ExitStack() as undo:
        mpl.rcParams["svg.fonttype"] = "none"
        for patch in _backgrounds(figure):
            undo.callback(patch.set_visible, patch.get_visible())
            patch.set_visible(False)
        image_dpi = figure.dpi
        undo.callback(figure.set_canvas, figure.canvas)
        canvas = _Canvas(figure)
        undo.callback(figure.set_dpi, image_dpi)
        figure.set_dpi(_POINTS_PER_INCH)
        width, height = figure.get_size_inches()
        vectors = _Renderer(figure.bbox.width, figure.bbox.height, buffer, image_dpi)
        canvas.renderer = MixedModeRenderer(figure, width, height, image_dpi, vectors)
        figure.draw(canvas.renderer)
        vectors.finalize()
    return buffer.getvalue()


def _backgrounds(part: Any) -> Iterator[Any]:
    yield part.patch
    for child in part.child_axes if isinstance(part, Axes) else part.get_children():
        if isinstance(child, Axes | FigureBase):
            yield from _backgrounds(child)


class _Canvas(FigureCanvasBase):
    """Lends the layout engine the renderer that will draw, and so its measure of text."""

    renderer: Any

    def get_renderer(self) -> Any:
        return self.renderer


@dataclass(frozen=True)
class _Line:
    """Phrases and formulas, each with its distance from the start. Lengths are in ems."""

    phrases: list[tuple[float, str]]
    formulas: list[tuple[float, float, typeface.Formula]]
    width: float
    ascent: float
    descent: float


class _Renderer(RendererSVG):
    def __init__(self, width: float, height: float, file: io.StringIO, image_dpi: float) -> None:
        no_metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        super().__init__(width, height, file, image_dpi=image_dpi, metadata=no_metadata)
        self._group_ids: list[str | None] = []

    def open_group(self, s: str, gid: str | None = None) -> None:
        """Every artist asks for a group, but only one with an id has a use for it."""
        self._group_ids.append(gid)
        if gid:
            super().open_group(s, gid)

    def close_group(self, s: str) -> None:
        if self._group_ids.pop():
            super().close_group(s)

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        if not (line := _line(s, prop, ismath)):
            return super().get_text_width_height_descent(s, prop, ismath)
        size = prop.get_size_in_points()
        return size * line.width, size * (line.ascent + line.descent), size * line.descent

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        if not (line := _line(s, prop, ismath)):
            with mpl.rc_context({"svg.fonttype": "path"}):
                super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)
            return
        size, turn = prop.get_size_in_points(), math.radians(angle)
        right, up = size * math.cos(turn), size * math.sin(turn)
        for start, phrase in line.phrases:
            super().draw_text(gc, x + start * right, y - start * up, phrase, prop, angle)
        gc.set_linewidth(0)
        for start, scale, formula in line.formulas:
            # Text comes with y downwards, and paths with y upwards.
            place = x + start * right, self.height - y + start * up
            transform = Affine2D().scale(size * scale).rotate(turn).translate(*place)
            self.draw_path(gc, formula.outline, transform, gc.get_rgb())


def _line(text: str, font: FontProperties, ismath: Any) -> _Line | None:
    """None for text that asks for a typeface of its own."""
    if ismath == "TeX" or font.get_family()[0] not in {typeface.FAMILIES[0], "sans-serif"}:
        return None
    is_bold = typeface.is_bold(font.get_weight())
    return _set_line(text, bool(ismath), is_bold, font.get_style() != "normal")


@lru_cache(maxsize=4096)
def _set_line(text: str, ismath: bool, bold: bool, italic: bool) -> _Line:
    phrases, formulas = [], []
    width, ascent, descent = 0.0, _ASCENT, _DESCENT
    for piece, is_formula in _pieces(text, ismath):
        if is_formula:
            formula = typeface.formula(piece)
            # matplotlib's own tick labels are formulas in the font of the words.
            scale = (1 if r"\mathdefault" in piece else _FORMULA_SCALE) / typeface.EM
            formulas.append((width, scale, formula))
            width += scale * formula.width
            ascent = max(ascent, scale * formula.ascent)
            descent = max(descent, scale * formula.descent)
        else:
            if not piece.isspace():
                phrases.append((width, piece))
            width += typeface.words(piece, bold=bold, italic=italic).width / typeface.EM
    return _Line(phrases, formulas, width, ascent, descent)


def _pieces(text: str, ismath: bool) -> Iterator[tuple[str, bool]]:
    """Phrases, spaces and formulas, and whether each is a formula. A lone Greek letter is one."""
    parts = _DOLLAR.split(_TWO_PRICES.sub(r"\\$\1\\$", text)) if ismath else [text]
    for place, part in enumerate(parts):
        if place % 2:
            yield part, True
            continue
        for turn, run in enumerate(_LONE_GREEK.split(part.replace(r"\$", "$") if ismath else part)):
            yield from ((piece, bool(turn % 2)) for piece in _PHRASE.split(run) if piece)
