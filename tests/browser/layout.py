"""What can be wrong with the look of a page. Each function takes a page that is already loaded."""

import re

# A4 less the margins in print.css, in CSS pixels.
PRINTED_WIDTH = 627
CODE = """() => {
    const article = document.querySelector("article");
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
LABELS = """plots => plots.flatMap(plot => {
    const frame = plot.getBoundingClientRect();
    const texts = [...plot.querySelectorAll("text")];
    if (!plot.checkVisibility()) return `${plot.ariaLabel} is hidden`;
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
PAPER = """() => {
    const every = (selector) => [...document.querySelectorAll(selector)];
    const isDarkOnWhite = (style) =>
        style.color === "rgb(0, 0, 0)" && style.getPropertyValue("--pac-paper") === "#fff";
    const plots = every("svg.plot:not(.solution *)");
    const faults = {
        "is too wide": every("article :is(math, table, svg.plot)").filter(part =>
            part.checkVisibility() && part.getBoundingClientRect().right > innerWidth + 1),
        "is missing": plots.filter(plot => !plot.checkVisibility()),
        "is not dark on white": plots.filter(plot => !isDarkOnWhite(getComputedStyle(plot))),
        "is printed": every(".explorer").filter(explorer => explorer.checkVisibility()),
    };
    return Object.entries(faults).flatMap(([fault, parts]) =>
        parts.map(part => `${part.ariaLabel ?? part.textContent.slice(0, 80)} ${fault}`));
}"""
PROSE = """() => {
    const article = document.querySelector("article").cloneNode(true);
    article.querySelectorAll("code, pre, script, svg").forEach(part => part.remove());
    return article.textContent;
}"""


def raw_tex(page):
    return re.findall(r"\\[a-zA-Z]+", page.evaluate(PROSE))


def screen_faults(page):
    """The page must fit the screen, and code have its whole column with nothing over it."""
    fits = page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    return page.evaluate(CODE) + ([] if fits else ["the page scrolls sideways"])


def paper_faults(page):
    """Paper must hold every formula and figure whole, and dark on white."""
    return page.evaluate(PAPER)


def label_faults(page):
    """The words in figures must take the page's font, and keep their room in a wider one."""
    plots = page.locator("svg.plot")
    faults = plots.evaluate_all(LABELS)
    if plots.count() and not plots.locator("text").count():
        faults.append("no figure has its words as text")
    page.add_style_tag(content="article { font-family: monospace !important }")
    return faults + [f"{fault} in a wider font" for fault in plots.evaluate_all(LABELS)]
