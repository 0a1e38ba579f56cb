"""What a page's code calls to put values, figures and tables on the page, or in a notebook."""

from pacnotes.formatting import percent, written
from pacnotes.formulas.checking.formula import Formula
from pacnotes.pages.figures import show
from pacnotes.pages.formulas import instance, let, printed, proof, prose, solution, statement
from pacnotes.pages.tables import Markup, table
from pacnotes.pages.values import publish

__all__ = [
    "Formula",
    "Markup",
    "instance",
    "let",
    "percent",
    "printed",
    "proof",
    "prose",
    "publish",
    "show",
    "solution",
    "statement",
    "table",
    "written",
]
