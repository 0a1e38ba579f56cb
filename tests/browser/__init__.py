"""A package, so that a worker keeps its browser for all these tests and for no others."""
