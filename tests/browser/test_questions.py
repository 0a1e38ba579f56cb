"""The quick questions that end each lecture."""

from itertools import product

import pytest
from playwright.sync_api import expect

from tests.browser.reading import COLOUR_RULES, barriers, resize, switch_theme

LECTURE = "lectures/06-rectangles/"


@pytest.mark.parametrize("has_script", [True, False])
def test_the_keyboard_reaches_each_choice_and_opens_its_reply(has_script, visit):
    page = visit(LECTURE, java_script_enabled=has_script)
    choices = page.locator(".statement.question").first.locator("details").all()
    choices[0].locator("summary").focus()
    for choice in choices[1:]:
        page.keyboard.press("Tab")
        expect(choice.locator("summary")).to_be_focused()
    for choice, key in zip(choices, ["Enter", "Space"] * 2, strict=False):
        expect(choice.locator(".lead")).to_be_hidden()
        choice.locator("summary").press(key)
        expect(choice.locator(".lead")).to_be_visible()
    verdicts = [choice.locator(".lead").text_content() for choice in choices]
    assert sorted(verdicts) == ["Not quite."] * (len(choices) - 1) + ["Right."]


def test_a_choice_gives_nothing_away_until_it_is_opened(visit):
    page = visit(LECTURE)
    page.locator("article > :not(.statement.question, .answer-key)").evaluate_all(
        "others => others.forEach(other => other.remove())"
    )
    folds = page.locator(".choices details")
    looks = """folds => folds.map(fold => [fold, fold.firstElementChild].map(part => {
        const { color, backgroundColor, borderColor, fontWeight } = getComputedStyle(part);
        return [color, backgroundColor, borderColor, fontWeight];
    }).join())"""
    unfold = "(folds, open) => folds.forEach(fold => fold.open = open)"
    for width, rules in product([1280, 375], [None, COLOUR_RULES]):
        folds.evaluate_all(unfold, False)
        resize(page, width)
        switch_theme(page)
        assert len(set(folds.evaluate_all(looks))) == 1, width
        expect(page.locator(".answer-key")).to_have_css("display", "none")
        folds.evaluate_all(unfold, True)
        assert len(set(folds.evaluate_all(looks))) == 2, width
        assert barriers(page, ".statement.question", rules=rules) == [], width
