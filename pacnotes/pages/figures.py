"""Figures, and the explorers that may stand in for them."""

import json
from tempfile import NamedTemporaryFile

from matplotlib.figure import Figure

from pacnotes.explorers import Explorer
from pacnotes.figures.layout import FIGURE, figure_bundle
from pacnotes.figures.svg import standalone_svg
from pacnotes.pages._display import display, shell


def show(figure: Figure, *, alt: str, explorer: Explorer | None = None) -> None:
    """Put a matplotlib figure on the page. `alt` describes it for a reader who cannot see it.

    An `explorer` takes the figure's place on a screen. Print, and a browser without JavaScript,
    show the figure. So does a notebook. A script saves it in a temporary file, and says where.
    """
    bundle = figure_bundle(figure, alt=alt, explorer=_described(explorer))
    if not shell():
        with NamedTemporaryFile("w", encoding="utf-8", suffix=".svg", delete=False) as file:
            file.write(standalone_svg(bundle[FIGURE]["text"]))
        bundle["text/plain"] += f"\nSaved as {file.name}"
    display(bundle)


def _described(explorer: Explorer | None) -> dict[str, object] | None:
    if explorer is None:
        return None
    if not isinstance(explorer, Explorer):
        raise ValueError(f"explorer must come from pacnotes.explorers, not {explorer!r:.60}")
    data = json.dumps(explorer.data, allow_nan=False, separators=(",", ":"))
    return {"name": explorer.name, "data": data, "statements": explorer.statements}
