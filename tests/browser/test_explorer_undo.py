"""Whatever changes a reader's points or target can be taken back."""

import pytest
from playwright.sync_api import expect

from tests.browser.exploring import ALONE, Visitor
from tests.sampling import sampled


def drag(visitor, selector):
    visitor.find(selector).hover()
    box = visitor.find(selector).bounding_box()
    visitor.page.mouse.down()
    visitor.page.mouse.move(box["x"] + 90, box["y"] + 70, steps=4)
    visitor.page.mouse.up()


def edits(visitor, name):
    if name == "rectangles":
        return [
            lambda: drag(visitor, "[data-handle=left]"),
            visitor.button("New sample").click,
            lambda: visitor.field("right").fill("0.9"),
            lambda: visitor.menu("Distribution").select_option("gaussian"),
        ]
    return [
        visitor.button("Add").click,
        lambda: drag(visitor, ".chosen"),
        lambda: visitor.press("Space"),
        lambda: visitor.press("Delete"),
        lambda: visitor.menu("Points").select_option(index=2),
        visitor.button("Clear").click,
    ]


@pytest.mark.parametrize("name", sampled(["rectangles", "boosting", "shattering"], 1))
def test_each_edit_is_undone_in_turn(name, visit):
    visitor = Visitor(visit(ALONE[name]))
    link, earlier = visitor.find(".share"), []
    for edit in edits(visitor, name):
        earlier.append(link.get_attribute("href"))
        edit()
        expect(link).not_to_have_attribute("href", earlier[-1])
    visitor.button("Undo").click()
    expect(link).to_have_attribute("href", earlier.pop())
    while earlier:
        visitor.press("Control+z")
        expect(link).to_have_attribute("href", earlier.pop())
    expect(visitor.button("Undo")).to_be_disabled()
    expect(visitor.button("Undo")).to_be_focused()
