import pytest

from pacnotes.pages.links import problems


@pytest.fixture
def problems_in(tmp_path):
    site = tmp_path / "site"
    (site / "a b").mkdir(parents=True)
    (site / "a b" / "index.html").write_text('<p id="there"></p>')
    (site / "404.html").write_text('<a href="/elsewhere/"></a>')
    (tmp_path / "outside.txt").touch()

    def problems_in(html):
        (site / "index.html").write_text(html)
        return problems(site)

    return problems_in


def test_good_links_pass(problems_in):
    html = (
        '<a id="here" href="#here"></a><a href="a%20b/?q=1#there"></a><a href="."></a>'
        '<a href="https://example.org/"></a><a href="mailto:a@example.org"></a>'
        '<link rel="canonical" href="https://example.org/"><img src="data:image/png;base64,">'
    )
    assert problems_in(html) == []


@pytest.mark.parametrize(
    ("html", "cause"),
    [
        ('<a href="other.md"></a>', "'other.md' leads nowhere"),
        ('<a href="../outside.txt"></a>', "leads nowhere"),
        ('<img src="missing.png">', "leads nowhere"),
        ('<a href="#here"></a>', "names no anchor"),
        ('<a href="a%20b/#here"></a>', "names no anchor"),
        ('<a href="/a%20b/"></a>', "breaks under a sub-path"),
        ('<p id="x"></p><p id="x"></p>', "the id 'x' is used twice"),
        ('<script src="https://example.org/a.js"></script>', "third party"),
        ('<link rel="stylesheet" href="//example.org/a.css">', "third party"),
        ('<img src="https://example.org/a"><a href="https://example.org/a"></a>', "third party"),
    ],
)
def test_a_bad_link_is_reported_with_its_page(problems_in, html, cause):
    (problem,) = problems_in(html)
    assert problem.startswith("index.html: ")
    assert cause in problem
