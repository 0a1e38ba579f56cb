"""The words in figures, in whatever font the reader has, and figures in a notebook."""

import pytest

from pacnotes.figures import curves, theme
from pacnotes.figures.layout import figure_bundle
from tests.course.sources import LECTURES, PAGES

WITH_FIGURES = ["", *LECTURES, *(url for url in PAGES if url.startswith("labs/"))]
FAULTS = """plots => plots.flatMap(plot => {
    const frame = plot.getBoundingClientRect();
    const texts = [...plot.querySelectorAll("text")];
    // From the top of a capital to the foot of a p. A font's own box is looser.
    const boxes = texts.map(text => {
        const size = parseFloat(text.style.fontSize), { x, width } = text.getBBox();
        const [a, b] = [[x, -0.72 * size], [x + width, 0.2 * size]].map(
            corner => new DOMPoint(...corner).matrixTransform(text.getScreenCTM()));
        return new DOMRect(a.x, a.y, b.x - a.x, b.y - a.y);
    });
    const meet = (a, b) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const inside = (a, b) =>
        a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;
    const font = (element) => getComputedStyle(element).fontFamily;
    return texts.flatMap((text, i) => [
        font(text) !== font(plot.closest("article")) && "has another font",
        !inside(boxes[i], frame) && "is clipped",
        boxes.some((box, j) => j < i && meet(box, boxes[i])) && "meets another label",
    ].filter(Boolean).map(fault => `${text.textContent} ${fault}`));
})"""


@pytest.mark.parametrize("url", WITH_FIGURES)
def test_labels_take_the_pages_font_and_keep_their_room_in_a_wider_one(url, visit):
    page = visit(url, "phone-dark")
    # Paper shows the figures that explorers stand in for.
    page.emulate_media(media="print")
    page.add_style_tag(content="details { display: block !important }")
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    plots = page.locator("svg.plot:visible")
    assert plots.count() == page.locator("svg.plot").count()
    assert plots.count() == 0 or plots.locator("text").count() > 0
    assert plots.evaluate_all(FAULTS) == []
    page.add_style_tag(content="body { font-family: monospace !important }")
    assert plots.evaluate_all(FAULTS) == []


def test_notebooks_and_the_site_have_the_same_dark_colours(visit):
    body = visit("", "desktop-dark").locator("body")
    for light, dark in theme.DARK.items():
        read = "(body, name) => getComputedStyle(body).getPropertyValue(name)"
        assert body.evaluate(read, theme.CSS_VARIABLES[light]) == dark


def rgb(colour):
    return "rgb({}, {}, {})".format(*bytes.fromhex(colour[1:]))


DARK_PAGE = "background: #111111; color: #eeeeee"
JUPYTER_DARK = "--jp-layout-color0: #111111; --jp-content-font-color1: #eeeeee"


@pytest.mark.parametrize(
    ("body", "paper", "ink", "blue"),
    [
        ('data-jp-theme-light="true"', theme.PAPER, theme.INK, theme.BLUE),
        (f'style="{DARK_PAGE}"', theme.PAPER, theme.INK, theme.BLUE),
        (
            f'data-jp-theme-light="false" style="{DARK_PAGE}; {JUPYTER_DARK}"',
            "#111111",
            "#eeeeee",
            theme.DARK[theme.BLUE],
        ),
    ],
    ids=["light JupyterLab", "another dark program", "dark JupyterLab"],
)
def test_a_figure_in_a_notebook_fits_and_can_be_read(body, paper, ink, blue, browser):
    figure = curves.plot(curves.Curve("curve", [1, 2], [1, 2]), xlabel="across", ylabel="up")
    html = figure_bundle(figure, alt="A line.", caption="It rises.")["text/html"]
    with browser.new_page(viewport={"width": 320, "height": 600}) as page:
        page.set_content(f"<!doctype html><body {body}>{html}")

        def style(selector, name):
            return page.locator(selector).evaluate(f"part => getComputedStyle(part).{name}")

        assert style("figure", "backgroundColor") == rgb(paper)
        assert style("path[style*='--pac-paper']", "fill") == rgb(paper)
        assert style("text:text-is('across')", "fill") == style("figcaption", "color") == rgb(ink)
        assert style("text:text-is('curve')", "fill") == rgb(blue)
        assert page.evaluate("document.documentElement.scrollWidth") == 320
