"""The value or the truth of a formula, once its symbols have their values."""
