"""Importing this does once, in the server, what each page's process would otherwise do anew."""

# IPython imports these only when a shell is made.
import IPython.core.application
import IPython.core.completer
import IPython.core.completerlib
import IPython.core.oinspect  # noqa: F401
import scipy.special  # noqa: F401

import pacnotes.core.learning_curves
import pacnotes.core.simulation
import pacnotes.datasets
import pacnotes.engine.run.hosts
import pacnotes.figures.curves
import pacnotes.pages  # noqa: F401
from pacnotes.figures import canvas
from pacnotes.figures.svg import inline_svg

# The first figure finds the fonts, and builds matplotlib's reader of formulas.
inline_svg(canvas("$m$", "error")[0], alt="")
