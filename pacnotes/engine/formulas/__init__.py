"""A page's mathematics."""
