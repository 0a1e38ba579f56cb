"""Brings TeX into one standard form, which is both drawn and read."""
