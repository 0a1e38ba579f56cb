"""Formulas and explorers in Firefox, on a phone's width."""

import re

import pytest

from pacnotes import bounds
from pacnotes.formatting import percent
from pacnotes.shattering import count_labellings
from tests.browser import exploring
from tests.browser.firefox import ARROW_UP, SHIFT, launched
from tests.course.sources import LECTURES
from tests.sampling import sampled

VARIED = "lectures/17-margins/"
# For each construction, how many there are and the text of those that are not laid out as one.
LAYOUT = """(() => {
    const box = (element) => element.getBoundingClientRect();
    const middle = (element) => (box(element).top + box(element).bottom) / 2;
    const isOver = (upper, lower) =>
        box(upper).bottom <= box(lower).top + 1 &&
        Math.abs(box(upper).left + box(upper).right - box(lower).left - box(lower).right) < 8;
    const em = (element) => parseFloat(getComputedStyle(element).fontSize);
    const shown = (selector) =>
        [...document.querySelectorAll(`article ${selector}`)].filter((e) => box(e).width);
    const sums = shown("math[display=block] :is(munder, munderover)").filter(
        (e) => e.firstElementChild.textContent === "∑" && getComputedStyle(e).mathStyle === "normal"
    );
    const judged = (all, isRight) =>
        [all.length, all.filter((e) => !isRight(e, ...e.children)).map((e) => e.textContent)];
    return {
        fractions: judged(shown("mfrac"), (_, above, below) => isOver(above, below)),
        sums: judged(sums, (sum, sign, from, to) =>
            box(sign).height > 1.2 * em(sum) && isOver(sign, from) && (!to || isOver(to, sign))),
        powers: judged(shown("msup"), (_, base, power) =>
            middle(power) < middle(base) && em(power) <= em(base)),
        roots: judged(shown("msqrt"), (root, first) => box(first).left > box(root).left + 3),
        // A wide formula may scroll in its own box, but both of its ends must be reachable.
        formulas: judged(shown("math"), (math) => {
            let frame = math.parentElement;
            while (frame && getComputedStyle(frame).overflowX !== "auto") {
                frame = frame.parentElement;
            }
            const { left, right } = box(frame ?? math);
            return left >= 0 && right <= innerWidth + 1 && box(math).left >= left - 1;
        }),
    };
})()"""
# Firefox's own record of the fonts that drew each letter and sign.
FONTS = """[...new Set([...document.querySelectorAll("article :is(mi, mn, mo)")].flatMap((sign) => {
    const range = document.createRange();
    range.selectNodeContents(sign);
    return InspectorUtils.getUsedFontFaces(range).map((font) => font.URI || font.name);
}))]"""


@pytest.fixture(scope="module")
def firefox(address, tmp_path_factory):
    with launched(address, tmp_path_factory.mktemp("firefox")) as browser:
        yield browser


def constructions_in(firefox, url):
    """The kinds that the page has, once they are seen to be right."""
    firefox.open(url)
    firefox.evaluate("document.querySelectorAll('.hint, .solution').forEach(d => d.open = 1)")
    firefox.settle()
    assert firefox.evaluate("document.documentElement.scrollWidth") <= 375
    layout = firefox.evaluate(LAYOUT)
    assert {kind: wrong for kind, (_, wrong) in layout.items() if wrong} == {}
    fonts = firefox.evaluate(FONTS, sandbox="system")
    assert fonts
    assert [font for font in fonts if "/fonts/stix-two-math" not in font] == []
    return {kind for kind, (count, _) in layout.items() if count}


def test_every_construction_is_laid_out(firefox):
    seen = constructions_in(firefox, VARIED)
    assert seen == {"fractions", "sums", "powers", "roots", "formulas"}


@pytest.mark.parametrize("url", sampled([*LECTURES, "reference/probability/"], 1))
def test_formulas_are_laid_out_in_the_courses_font_and_fit_the_screen(url, firefox):
    assert "formulas" in constructions_in(firefox, url)


@pytest.mark.parametrize(("width", "rows"), [(375, 2), (1280, 1)])
def test_a_display_rejoins_on_a_wide_screen(width, rows, firefox):
    firefox.open("lectures/13-rademacher/", width)
    shown = """[...document.querySelector("#rademacher-bound [data-room]").children]
        .filter(form => form.checkVisibility()).map(form => form.querySelectorAll("mtr").length)"""
    assert firefox.evaluate(shown) == [rows]


def assert_a_reload_changes_nothing(firefox):
    shown = """[
        Math.round(document.querySelector(".explorer").getBoundingClientRect().top),
        [...document.querySelectorAll(".explorer :is(.stage, .promises, .answers)")]
            .map((part) => part.textContent),
    ]"""
    firefox.until("location.search === document.querySelector('.share').search")
    firefox.evaluate(
        "scrollBy(0, document.querySelector('.explorer').getBoundingClientRect().top + 400)"
    )
    top, texts = firefox.evaluate(shown)
    firefox.driver.refresh()
    firefox.settle()
    firefox.until("!document.querySelector('.progress')?.textContent.endsWith('…')")
    assert firefox.evaluate(shown) == [pytest.approx(top, abs=2), texts]
    assert firefox.evaluate("document.documentElement.scrollWidth") <= 375


def test_the_rectangles_explorer(firefox):
    firefox.open(exploring.ALONE["rectangles"])
    firefox.fill("Sample size", "1.000")
    firefox.fill("Allowed error", "1/200")
    firefox.drag("[data-handle=left] .area", -70, 0)
    firefox.find("[data-handle=top]").send_keys(".", SHIFT, ARROW_UP)
    assert firefox.text(".mass") == f"The target has mass {percent(0.85 * 0.625)}."

    before = firefox.find(".plane .positive").get_attribute("d")
    firefox.click(".sampling button")
    assert firefox.find(".plane .positive").get_attribute("d") != before
    firefox.click(".experiment button")
    firefox.until("document.querySelector('.progress').textContent.includes('failed')")
    promise = percent(bounds.box_failure(1000, epsilon=1 / 200), "up")
    assert firefox.text("[data-row=binomial-bound] td") == f"at most {promise}"
    assert firefox.find(".histogram svg").rect["height"] > 100
    assert_a_reload_changes_nothing(firefox)


def test_the_shattering_explorer(firefox):
    firefox.open(exploring.ALONE["shattering"])
    firefox.click(".tools button")
    firefox.click("[aria-label^='0 0 0 0 0']")
    before = firefox.find(".point[data-name=E]").get_attribute("aria-label")
    firefox.drag(".point[data-name=E]", 65, -32)
    labels = firefox.evaluate(
        "[...document.querySelectorAll('.point:not([hidden])')].map((point) => point.ariaLabel)"
    )
    points = [list(map(int, re.findall(r"\d", label))) for label in labels]
    x, y = map(int, re.findall(r"\d", before))
    assert points[-1] == [x + 2, y + 1]
    count = count_labellings(points, "rectangles")
    assert firefox.text(".verdict") == f"Not shattered: {count} of 32 labellings."
    assert firefox.text(".explanation").startswith("(0, 0, 0, 0, 0) is given.")
    assert f"{32 - count} are impossible" in firefox.text(".explanation")
    firefox.click(".share")
    firefox.until("document.querySelector('.copied').textContent === 'Copied.'")
    assert_a_reload_changes_nothing(firefox)


def test_the_sample_size_explorer(firefox):
    def assert_shows(epsilon):
        for name in ("box_exact", "four_strips"):
            m = getattr(bounds, name)(epsilon=epsilon, delta=0.05, d=3)
            assert firefox.text(f"li[data-bound={name}] .value") == f"m = {m:,}"

    firefox.open(exploring.LECTURES["sample-sizes"] + "?class=boxes&d=3&epsilon=0.1&delta=0.05")
    assert (
        48
        <= firefox.evaluate(
            "document.querySelector('.explorer .question').getBoundingClientRect().top"
        )
        < 120
    )
    assert_shows(0.1)
    firefox.fill("Allowed error", "10^-2")
    assert_shows(0.01)
    firefox.drag(".ruler .strip", 40, 0)
    firefox.until("/epsilon=0.0[2-9]/.test(location.search)")
    assert_shows(float(firefox.evaluate("new URLSearchParams(location.search).get('epsilon')")))
    assert_a_reload_changes_nothing(firefox)


def test_the_boosting_explorer(firefox):
    firefox.open(exploring.ALONE["boosting"] + "?points=A2.6_B6.6_C10.6&labels=101&round=2")
    firefox.click(".stepping button:nth-child(3)")
    assert firefox.text(".verdict") == "Round 3: the vote gets none of 3 wrong."
    firefox.drag(".point[data-name=B]", 0, -44)
    assert firefox.text(".verdict") == "Round 1: the vote gets none of 3 wrong."
    firefox.until("/B6.8/.test(location.search)")
    assert_a_reload_changes_nothing(firefox)
