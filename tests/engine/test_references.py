import pytest

from tests.engine.snippets import calling, result, statement

CITED = '    cited: "[Valiant](../index.md#home)"\n    untestable: it is general.\n\nWords.'
PAGES = {
    "index.md": "# Home\n\n\\ref{sums}\n\n" + calling(r"print(r'\ref{box}')"),
    # The order of the navigation is not that of the alphabet.
    "lectures/z.md": "# 1. Sums & Valiant's\n\n\\ref{sums} \\ref{hard}\n\n"
    + result("sums", title=r"After \ref{box}")
    + statement("exercise | try"),
    "lectures/a.md": "# 2. Boxes\n\n"
    + statement("definition | box | Box")
    + statement("theorem | hard", CITED),
    "results.md": "# Results\n\n<!-- index of results -->\n",
}


@pytest.fixture(scope="module")
def built(site):
    return site(PAGES).build()


def links(element):
    return [(link.text.replace("\xa0", " "), link["href"]) for link in element.select("a")]


def test_a_reference_gets_its_text_and_address_from_the_build(built):
    assert links(built.article().p) == [("Theorem 1.1", "lectures/z/#sums")]
    assert links(built.article("lectures/z").select_one("article > p")) == [
        ("Theorem 1.1", "#sums"),
        ("Theorem 2.2", "../a/#hard"),
    ]


def test_a_printed_reference_is_resolved(built):
    printed = built.article().select_one(".block")
    assert links(printed) == [("Definition 2.1", "lectures/a/#box")]


def test_the_index_lists_results_in_reading_order(built):
    index = built.article("results")
    assert [title.text for title in index.select("h2")] == ["1. Sums & Valiant’s", "2. Boxes"]
    assert [" ".join(row.text.split()) for row in index.select("li")] == [
        "Theorem 1.1 After Definition 2.1 proved here · checked numerically",
        "Definition 2.1 Box",
        "Theorem 2.2 cited: Valiant · not checked",
    ]


def test_links_in_the_index_work_from_there(built):
    proved, _, cited = built.article("results").select("li")
    assert ("proved here", "../lectures/z/#proof-sums") in links(proved)
    assert ("Valiant", "..#home") in links(cited)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (r"\ref{bxo}", r"b.md:1: \ref{bxo} names no statement"),
        (statement("exercise | box"), "b.md:1: the id 'box' is already used in docs/a.md"),
        (
            "# 1. Copy\n" + statement("definition | c"),
            "b.md:2: Definition\xa01.1 is also in docs/a.md",
        ),
    ],
)
def test_a_clash_between_pages_stops_the_build(site, failure, text, cause):
    pages = {"a.md": "# 1. Boxes\n" + statement("definition | box"), "b.md": text}
    assert cause in failure(site(pages))
