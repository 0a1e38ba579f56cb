"""Reads standard TeX as a tree of arithmetic, and refuses what could be read in two ways."""
