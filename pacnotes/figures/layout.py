"""Blank figures, and the labels that every kind of figure shares."""

from dataclasses import dataclass
from typing import Any
from weakref import WeakSet

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from pacnotes.figures.margins import Margins
from pacnotes.figures.notebook import notebook_html
from pacnotes.figures.svg import inline_svg
from pacnotes.figures.theme import themed

# Sizes in inches. At these widths the text can still be read on a phone.
WIDE = (5.0, 3.3)
HALF = (3.1, 3.0)

FIGURE = "application/vnd.pacnotes.figure+json"
# Those that have been made ready for display.
bundled: WeakSet[Figure] = WeakSet()


class _NotebookFigure(Figure):
    def _repr_html_(self) -> str:
        return notebook_html(inline_svg(self, alt=""))


@themed()
def canvas(
    xlabel: str = "", ylabel: str = "", *, size: tuple[float, float] = WIDE
) -> tuple[Figure, Axes]:
    """A blank figure and its axes, in the course's style."""
    figure = _NotebookFigure(figsize=size, layout=Margins())
    axes = figure.add_subplot(xlabel=xlabel, ylabel=ylabel)
    # They reach no further than the tick labels, and are slow to measure.
    axes.spines[:].set_in_layout(False)
    return figure, axes


def label(
    axes: Axes, text: str, x: float, y: float, *, offset: tuple[float, float] = (0, 0), **style: Any
) -> None:
    """Write `text` beside the point (x, y), on the side that `offset`, in points, leads to."""
    right, up = offset
    placement: dict[str, Any] = {
        "ha": "left" if right > 0 else "right" if right < 0 else "center",
        "va": "bottom" if up > 0 else "top" if up < 0 else "center",
    }
    axes.annotate(text, (x, y), xytext=offset, textcoords="offset points", **placement | style)


def heading(axes: Axes, text: str) -> None:
    # With no height given, matplotlib would measure the axes again and again to find one.
    axes.set_title(text, y=1)


def picture(axes: Axes, xlim: tuple[float, float], ylim: tuple[float, float]) -> None:
    """Show this much of the plane, at one scale across and up, with no axes."""
    axes.set(xlim=xlim, ylim=ylim, aspect="equal")
    axes.set_axis_off()


def figure_bundle(figure: Figure, *, alt: str, caption: str = "", **more: object) -> dict[str, Any]:
    """The figure for Jupyter's display protocol: as HTML for a notebook, and as data for a page."""
    if not isinstance(figure, Figure):
        raise ValueError(f"figure must be a matplotlib Figure, not {figure!r:.60}")
    if not alt.strip():
        raise ValueError("alt must describe the figure")
    svg = inline_svg(figure, alt=alt)
    bundled.add(figure)
    return {
        FIGURE: {"text": svg, "caption": caption, **more},
        "text/html": notebook_html(svg, caption),
        "text/plain": alt,
    }


@dataclass(frozen=True)
class _Captioned:
    bundle: dict[str, Any]

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return self.bundle


def captioned(figure: Figure, *, caption: str, alt: str) -> object:
    """For a notebook cell's last line: the figure with its caption and alt text, both plain."""
    return _Captioned(figure_bundle(figure, alt=alt, caption=caption))
