"""The site in Chromium, served under a sub-path."""

import re

import pytest

from tests.browser.reading import barriers
from tests.browser.visiting import FIRST_VISIT, first_visit
from tests.course.sources import PAGES, SCREENS

PROSE = """() => {
    const article = document.querySelector("article").cloneNode(true);
    article.querySelectorAll("code, pre, script, svg").forEach(part => part.remove());
    return article.textContent;
}"""


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("url", PAGES)
def test_a_page_fits_the_screen_and_is_accessible(url, screen, visit):
    page = visit(url, screen)
    page.wait_for_selector(".explorer[hidden]", state="detached")
    page.evaluate("document.fonts.ready")
    page.evaluate("document.querySelectorAll('.hint, .solution').forEach(d => d.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth <= window.innerWidth")
    assert not re.findall(r"\\[a-zA-Z]+", page.evaluate(PROSE))

    # Drawings and formulas are thousands of elements, none of them a control.
    page.evaluate("document.querySelectorAll('svg.plot, math').forEach(e => e.textContent += '')")
    assert barriers(page) == []


@pytest.mark.parametrize("url", PAGES)
def test_a_first_visit_is_light(url, browser, site):
    sizes = first_visit(browser, site, url)
    assert not [name for name in sizes if re.search("search_index|lunr|worker", name)]
    assert sum(sizes.values()) <= FIRST_VISIT, sizes


def test_a_figure_changes_colour_with_the_theme(visit):
    def colours(screen):
        page = visit("lectures/06-rectangles/", screen)
        target = page.locator('#seattle-strips path[style*="--pac-blue"]').first
        return target.evaluate(
            "line => [getComputedStyle(line).stroke, getComputedStyle(line).color]"
        )

    light, dark = colours("desktop-light"), colours("phone-dark")
    assert light[0] != dark[0]
    assert light[1] != dark[1]
