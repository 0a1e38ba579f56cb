"""Code and download links, on a phone and on a wide screen."""

import pytest

from tests.course.sources import PAGES

FAULTS = """article => {
    const box = (element) => element.getBoundingClientRect();
    const meet = (a, b) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const every = (selector) =>
        [...article.querySelectorAll(selector)].filter(each => each.checkVisibility());
    const faults = {
        "is narrow": every("details.code pre").filter(pre => {
            const column = pre.closest("details").parentElement;
            const { paddingLeft, paddingRight } = getComputedStyle(column);
            const room = column.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
            return box(pre).width < room - 1;
        }),
        "can pass under its button": every("pre:has(.md-code__button) > code").filter(code => {
            const { x, y, width, height } = box(code);
            const inset = parseFloat(getComputedStyle(code).paddingTop);
            const lines = new DOMRect(x, y + inset, width, height - inset);
            return meet(lines, box(code.parentElement.querySelector(".md-code__button")));
        }),
        "is broken, covered or outside": every(".downloads a").filter(link => {
            const figure = link.closest("figure");
            const others = [...figure.querySelectorAll("summary, pre, figcaption")];
            return box(link).height > 2 * parseFloat(getComputedStyle(link).fontSize)
                || box(link).left < box(figure).left
                || others.some(other => meet(box(other), box(link)));
        }),
    };
    return Object.entries(faults).flatMap(
        ([fault, parts]) => parts.map(part => `${part.textContent.slice(0, 40)} ${fault}`));
}"""


@pytest.mark.parametrize("url", PAGES)
def test_code_has_the_whole_column_and_nothing_covers_it(url, visit):
    page = visit(url, "phone-light")
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    for width in (320, 375, 1280):
        page.set_viewport_size({"width": width, "height": 900})
        assert page.locator("article").evaluate(FAULTS) == [], width
