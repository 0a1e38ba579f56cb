"""Which of a check's bindings a formula depends on."""

import pytest

from pacnotes.formulas.evaluating.bindings import gather, names_in, needs, tree
from pacnotes.formulas.evaluating.definitions import define
from pacnotes.formulas.reading.tokens import tokenise

TERMS = {"D(K)": lambda m: m, r"\sum_j": lambda n: range(n)}
SYMBOLS = dict.fromkeys(["m", "n", "i", "p", "x"], 1) | {"b": abs}


@pytest.mark.parametrize(
    ("tex", "needed"),
    [
        ("m + e", {"m"}),
        ("D(K)", {"D(K)", "m"}),
        ("q", {"q", "x"}),
        ("f(n)", {"f", "n", "q", "x"}),
        (r"\sum_{i=1}^m b_{i+p}", {"m", "b", "p"}),
        (r"\sum_{i=1}^m i + i", {"m", "i"}),
        (r"\sum_j j", {r"\sum_j", "n"}),
    ],
)
def test_what_is_needed(tex, needed):
    bound, _ = define([tokenise("q = 2x, f(p) = p + q")], gather([TERMS], SYMBOLS))
    assert needs([tree(tokenise(tex), names_in(bound))], bound) == needed
