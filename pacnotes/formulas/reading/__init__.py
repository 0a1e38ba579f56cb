"""Reads standard TeX as arithmetic, for a check to test. It needs nothing that only a site does."""
