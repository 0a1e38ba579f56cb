"""The map of the lectures, and what the browser remembers of its reader."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.reading import barriers

LECTURE = "lectures/03-runner/"
FORGET = "Forget all my places and answers"
KEYS = "Object.keys(localStorage).filter(key => key.startsWith('pacnotes:'))"


def choice(page, number, kind):
    return page.locator(".statement.question").nth(number).locator(f"details.{kind}").first


def test_the_map_leads_to_boosting_by_keyboard_with_no_script(visit, address):
    page = visit("", "phone-dark", java_script_enabled=False)
    row = page.locator('.course-map [data-lecture$="boosting/"]')
    expect(row.locator(".stop.read")).to_contain_text(["11", "12"])
    row.locator("summary").press("Enter")
    expect(row.locator("li.read").last).to_contain_text("How many examples as far as Lemma")
    page.keyboard.press("Tab")
    expect(row.locator("a").first).to_be_focused()
    row.locator("li").last.locator("a").press("Enter")
    expect(page).to_have_url(f"{address}lectures/16-boosting/")


def test_the_place_and_the_answers_come_back_until_they_are_forgotten(visit, address):
    page = visit(LECTURE)
    expect(page.locator(".reminder")).to_have_count(0)
    for number, kind in (0, "right"), (1, "wrong"), (1, "right"):
        choice(page, number, kind).locator("summary").press("Enter")
    page.evaluate("""new Promise(moved => {
        addEventListener("scroll", () => moved());
        document.getElementById("what-to-remember").scrollIntoView();
    })""")

    page.goto(address)
    expect(page.locator(f'[data-lecture="{LECTURE}"]')).to_contain_text("2 answered")
    assert barriers(page, ".reminder, .course-map") == []
    page.get_by_role("link", name="Resume at “3. The runner: What to remember”").click()
    expect(page.locator("#what-to-remember")).to_be_in_viewport()
    expect(page.locator(".choices details[open]")).to_have_count(3)
    expect(page.locator(".tally")).to_contain_text("got 1 right at the first try")

    page.goto(f"{address}{LECTURE}index.html")
    expect(page.get_by_role("link", name="Resume at “What to remember”")).to_be_visible()
    page.locator(".resume").get_by_role("button", name=FORGET).click()
    expect(page.locator(".reminder")).to_have_text(["Forgotten."])
    expect(page.locator(".choices details[open]")).to_have_count(0)
    page.goto(address)
    assert page.evaluate(KEYS) == []


def test_each_site_on_a_host_has_its_own_memory_and_damage_is_ignored(visit, site):
    page = visit(LECTURE)
    place = {"anchor": "exercises", "section": "<b>Far</b>", "title": "T"}
    stored = {
        "pacnotes:/another/": {"places": {LECTURE: place | {"section": "Elsewhere"}}},
        f"pacnotes:/{site.name}/": {
            "places": {LECTURE: place, "a/": None},
            "answers": {LECTURE: 7},
        },
    }
    for key, value in stored.items():
        page.evaluate("pair => localStorage.setItem(...pair)", [key, json.dumps(value)])
    page.reload()
    expect(page.locator(".reminder a")).to_have_text("Resume at “<b>Far</b>”")
    page.get_by_role("button", name=FORGET).click()
    assert page.evaluate(KEYS) == ["pacnotes:/another/"]


@pytest.mark.parametrize("methods", [["setItem"], ["getItem", "setItem", "removeItem"]])
def test_questions_work_where_storage_is_full_or_blocked(visit, methods):
    page = visit(LECTURE)
    page.evaluate(
        "names => names.forEach(name => Storage.prototype[name] = () => { throw Error(name) })",
        methods,
    )
    for number in 0, 1:
        choice(page, number, "right").locator("summary").click()
    expect(page.locator(".tally")).to_contain_text("answered 2 of")
    page.get_by_role("button", name="Try these again").click()
    expect(page.locator(".choices details[open], .tally")).to_have_count(0)
    choice(page, 0, "wrong").locator("summary").click()
    page.get_by_role("button", name=FORGET).click()
    expect(page.locator(".tally")).to_have_text("Forgotten.")
