"""Printed formulas as a check meets them: their meanings, their steps, and what is confirmed."""
