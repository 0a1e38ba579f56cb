"""An instructor edits a page under `mkdocs serve`, and watches it in Chromium."""

from playwright.sync_api import expect

from tests.engine.conftest import Site
from tests.engine.server import PATIENCE, serving
from tests.engine.snippets import block, statement

PAGE = (
    "# Home\n\nFirst $a$, by \\ref{b}.\n\n| Cell |\n|--|\n| ant |\n\n"
    + block("print('bee')", 'exec="on" source="above"')
    + statement("exercise | a")
    + statement("hint", "A hint.")
    + statement("solution", block("answer = 1"))
    + "Filler.\n\n" * 200
    + "## Last\n"
)
OTHER = "# 2. Other\n\n" + statement("definition | b")
IN_PLACE = [
    ("First $a$", "Second $b$, *and* more"),
    ("A hint.", "One hint.\n\nAnd another."),
    ("One hint.\n\n", ""),
    ("ant", "$x$ cat"),
    ("bee", "dog"),
    ("answer = 1", "answer = 1\nprint('A first output.')"),
    ("| Cell", "New before a table.\n\n| Cell"),
]
WORDS = """() => document.querySelector("article").textContent.split(/\\s+/).join(" ")"""


def test_an_edit_shows_in_place_and_only_what_needs_it_loads_the_page_again(browser, tmp_path):
    course, text = Site(tmp_path, {"index.md": PAGE, "other.md": OTHER}), PAGE
    with serving(tmp_path, tmp_path) as server, browser.new_page() as page:
        page.set_default_timeout(PATIENCE * 1000)

        def save(name, source):
            before = page.evaluate(WORDS)
            course.write(name, source)
            page.wait_for_function(f"before => ({WORDS})() !== before", arg=before)

        page.goto(f"http://127.0.0.1:{server.port}/")
        page.evaluate("document.querySelector('.hint').open = window.stayed = true")
        for old, new in IN_PLACE:
            save("index.md", text := text.replace(old, new, 1))
        page.evaluate("scrollTo(0, 2500)")
        save("other.md", OTHER.replace("///", "/// remark\nSo.\n///\n\n///", 1))
        assert page.evaluate("[window.stayed, scrollY, document.querySelector('.hint').open]") == [
            True,
            2500,
            True,
        ]
        patched = page.evaluate(WORDS)
        assert "Second b, and more, by Definition 2.2." in patched
        page.reload()
        assert page.evaluate(WORDS) == patched

        page.evaluate("scrollTo(0, 2500)")
        waiting = {"timeout": PATIENCE * 1000}
        course.write("index.md", text.replace("## Last", "## Final"))
        expect(page.locator(".md-sidebar--secondary")).to_contain_text("Final", **waiting)
        page.wait_for_load_state()
        assert page.evaluate("scrollY") == 2500
        course.write("other.md", f"{OTHER}\\ref{{lost}}")
        expect(page.locator("#build-errors")).to_contain_text("other.md:8", **waiting)
        course.write("other.md", OTHER)
        expect(page.locator("#build-errors")).to_have_count(0, **waiting)
