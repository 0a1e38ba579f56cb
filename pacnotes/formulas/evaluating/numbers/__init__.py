"""The kinds of number behind `arithmetic`. Each builds on the last: balls, layers, rough, duals.

Each has an `apply`, whose second number is None for a function of one.
"""
