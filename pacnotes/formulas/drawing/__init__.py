"""Draws standard TeX as MathML."""
