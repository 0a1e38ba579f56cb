"""Runs a page's code in a process of its own, and returns its record."""
