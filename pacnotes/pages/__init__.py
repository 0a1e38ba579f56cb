"""What a page's code calls to put values, figures and tables on the page, or in a notebook."""

from pacnotes.formatting import percent
from pacnotes.pages.figures import show
from pacnotes.pages.tables import Markup, table
from pacnotes.pages.values import publish

__all__ = ["Markup", "percent", "publish", "show", "table"]
