"""A page's TeX."""
