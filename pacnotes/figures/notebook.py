"""A figure in a notebook, which has none of the site's style sheets."""

from html import escape

from pacnotes.figures.theme import CSS_VARIABLES, DARK, INK, PAPER

_DARK_COLOURS = "".join(f"{CSS_VARIABLES[light]}: {dark}; " for light, dark in DARK.items())
# JupyterLab says when it is dark. Anywhere else the figure brings its own white paper.
_STYLE = (
    f".pacnotes-figure {{ --pac-paper: {PAPER}; background: var(--pac-paper); color: {INK}; "
    "margin: 0; max-width: 100%; padding: 0.5em; width: fit-content; box-sizing: border-box } "
    ".pacnotes-figure figcaption { contain: inline-size; margin-top: 0.5em } "
    f'[data-jp-theme-light="false"] .pacnotes-figure {{ {_DARK_COLOURS}'
    "--pac-paper: var(--jp-layout-color0); color: var(--jp-content-font-color1) }"
)
# Jupyter would typeset whatever stands between two dollar signs. MathJax 2 knows the second name.
_NOT_TEX = "mathjax_ignore tex2jax_ignore"


def notebook_html(svg: str, caption: str = "") -> str:
    words = f"<figcaption>{escape(caption)}</figcaption>" if caption else ""
    return (
        f'<figure class="pacnotes-figure {_NOT_TEX}"><style>{_STYLE}</style>{svg}{words}</figure>'
    )
