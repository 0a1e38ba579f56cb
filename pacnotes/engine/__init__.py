"""Turns pages into a site.

1. `run` runs a page's blocks in a process of their own. All that leaves it is a record.
2. `document` makes a typed tree of the page, and fills it from the record.
3. `course` prunes and links the trees.
4. `outputs` writes them as HTML, search entries, notebooks and PDFs.
5. `site` connects all that to MkDocs and to Zensical, checks the result, and publishes it.
"""
