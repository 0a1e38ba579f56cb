"""Turns pages into a site.

1. `markdown.parsing` finds a page's blocks and formulas.
2. `run` runs the blocks in a process of their own. All that leaves it is a `record`.
3. `markdown` renders the page from its text and its record, and outlines it for the other pages.
4. `site` joins the pages, checks the result, and publishes it.
5. `paper` sets the joined pages as PDFs.
"""
