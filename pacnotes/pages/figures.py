"""Figures, and the explorers that may stand in for them."""

import json

from matplotlib.figure import Figure

from pacnotes.explorers import Explorer
from pacnotes.figures.layout import figure_bundle
from pacnotes.pages._display import display


def show(figure: Figure, *, alt: str, explorer: Explorer | None = None) -> None:
    """Put a matplotlib figure on the page. `alt` describes it for a reader who cannot see it.

    An `explorer` takes the figure's place on a screen. Print, and a browser without JavaScript,
    show the figure.
    """
    display(figure_bundle(figure, alt=alt, explorer=_described(explorer)), caller="show")


def _described(explorer: Explorer | None) -> dict[str, object] | None:
    if explorer is None:
        return None
    if not isinstance(explorer, Explorer):
        raise ValueError(f"explorer must come from pacnotes.explorers, not {explorer!r:.60}")
    data = json.dumps(explorer.data, allow_nan=False, separators=(",", ":"))
    return {"name": explorer.name, "data": data, "statements": explorer.statements}
