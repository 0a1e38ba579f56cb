"""Every accent over every letter, measured in pixels at the size of the text."""

import io
from string import ascii_letters

import numpy as np
import pytest
from matplotlib.image import imread

from pacnotes.formulas.drawing.mathml import mathml

BROAD = ["hat", "widehat", "tilde", "bar", "check", "breve", "overline", "vec"]
NARROW = ["dot", "ddot", "dddot", "acute", "grave", "mathring"]
LETTERS = [*ascii_letters, *"αβδεθλμξπρσφψωΓΔΘΣΩ", r"\mathcal{H}", r"\mathbf{w}", r"\ell"]
CELL, ZOOM = 48, 2
STYLE = f"""
    #sheet {{ background: white; display: flex; flex-wrap: wrap; width: {10 * CELL}px }}
    #sheet > div {{ height: {CELL}px; line-height: {CELL}px; text-align: center; width: {CELL}px }}
    #sheet mi {{ color: red }}
    #sheet mo {{ color: blue }}
"""


@pytest.fixture(scope="module")
def page(shared_visit):
    return shared_visit("reference/data/", device_scale_factor=ZOOM)


@pytest.mark.parametrize("accent", BROAD + NARROW)
def test_an_accent_stands_clear_above_its_letter(accent, page):
    formulas = [mathml(rf"\{accent}{{{letter}}}", str, display=False) for letter in LETTERS]
    cells = "".join(f"<div>{formula}</div>" for formula in formulas)
    page.locator("article").evaluate(
        "(article, html) => article.innerHTML = html",
        f'<style>{STYLE}</style><div id="sheet">{cells}</div>',
    )
    pixels = imread(io.BytesIO(page.locator("#sheet").screenshot()))
    side = CELL * ZOOM
    for place, letter in enumerate(LETTERS):
        row, column = (side * each for each in divmod(place, 10))
        red, _, blue, *_ = pixels[row : row + side, column : column + side].transpose(2, 0, 1)
        # In CSS pixels, down and across.
        base, sign = (np.argwhere(ink < 0.5).T / ZOOM for ink in (blue, red))
        assert base[0].min() - sign[0].max() - 1 / ZOOM >= 1.5, letter
        assert abs(sign[1].mean() - base[1].mean()) <= 4, letter
        if accent in BROAD and letter.isupper():
            assert np.ptp(sign[1]) + 1 / ZOOM >= 6, letter
