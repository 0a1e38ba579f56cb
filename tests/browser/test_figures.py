"""The colours of figures, on the site and in a notebook."""

import pytest

from pacnotes.figures import curves, theme
from pacnotes.figures.layout import figure_bundle
from tests.browser.reading import switch_theme


def test_a_figure_changes_colour_with_the_theme(visit):
    page = visit("lectures/06-rectangles/")
    target = page.locator('#seattle-strips path[style*="--pac-blue"]').first
    colours = "line => [getComputedStyle(line).stroke, getComputedStyle(line).color]"
    light = target.evaluate(colours)
    switch_theme(page)
    dark = target.evaluate(colours)
    assert light[0] != dark[0]
    assert light[1] != dark[1]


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
