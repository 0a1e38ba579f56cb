"""Searches the ranges of a claim for a counterexample."""
