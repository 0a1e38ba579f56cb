"""A page's source as a typed tree, with the results of its code. Nothing here needs MkDocs."""
