"""Where Chromium puts large brackets and root signs."""

import pytest

from pacnotes.formulas.drawing.mathml import mathml


@pytest.fixture(scope="module")
def boxes(shared_visit):
    """Those of the parts of a formula in running text."""
    page = shared_visit("reference/bibliography/")

    def boxes(tex, selector):
        html = f"<p>{mathml(tex, str, display=False)}<span>next</span></p>"
        page.locator("article").evaluate("(article, html) => article.innerHTML = html", html)
        page.evaluate("document.fonts.ready")
        return [each.bounding_box() for each in page.locator("article").locator(selector).all()]

    return boxes


@pytest.mark.parametrize("script", ["^2", "_0", "_0^1"])
def test_a_large_bracket_keeps_its_size_under_a_script(script, boxes):
    opening, closing = boxes(rf"\Bigl( x \Bigr){script}", "mo")
    assert closing["height"] == pytest.approx(opening["height"], abs=1)


def test_a_root_of_a_low_letter_neither_sinks_nor_leaves_a_gap(boxes):
    low, tall = boxes(r"\sqrt{m} \sqrt{k}", "msqrt")
    assert low["y"] == pytest.approx(tall["y"], abs=1.5)
    for tex, following in [(r"\sqrt{m}", "span"), (r"\sqrt{m} 2", "mn")]:
        root, after = boxes(tex, f"msqrt mi, {following}")
        assert 0 <= after["x"] - root["x"] - root["width"] < 3
