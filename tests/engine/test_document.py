"""The tree of a page, and what every output owes to it."""

import pickle
import re
from dataclasses import dataclass

import pytest
from bs4 import BeautifulSoup
from markdown import Markdown
from markdown_it import MarkdownIt

from pacnotes.engine.document import nodes
from pacnotes.engine.document.tree import Builder
from pacnotes.engine.outputs import html, notebook, search
from pacnotes.engine.outputs.cells import cells
from tests.engine.snippets import block, calling, statement

PAGE = (
    "# Coins\n\n## Runs\n\nA \\term{run} of \\const{3},\nas in \\ref{a}.[^n]\n\n"
    + statement("definition | a | Title", "$$x$$\n\n" + block("print(1)"))
    + "### Under\n\n[@key]\n\n## Next\n\n[^n]: Note.\n"
)


def test_each_of_the_projects_own_nodes_has_its_kind_and_its_line(render):
    document = render(PAGE)[1]
    found = [
        (type(each).__name__, each.line)
        for each in document.all(nodes.Node)
        if each.line and not isinstance(each, nodes.Text | nodes.Element)
    ]
    assert found == [
        *[("Term", 5), ("Value", 5), ("Reference", 6), ("Statement", 8), ("Formula", 9)],
        *[("Block", 11), ("Citation", 20), ("Reference", 20), ("Note", 24)],
    ]
    _, runs, following = document.children
    assert [nodes.text_of([each.heading]) for each in (runs, runs.children[-1], following)] == [
        "Runs",
        "Under",
        "Next",
    ]
    assert html.content(pickle.loads(pickle.dumps(document))) == html.content(document)


@dataclass(eq=False)
class Novel(nodes.Node):
    pass


@pytest.mark.parametrize(
    "output",
    [html.content, lambda it: notebook.content(it, ""), lambda it: search.entries(it, {})],
    ids=["html", "notebook", "search"],
)
def test_an_output_with_no_case_for_a_node_fails(render, output):
    document = render("Words.")[1]
    document.children.append(Novel())
    with pytest.raises(NotImplementedError, match="no case for Novel"):
        output(document)


@pytest.mark.parametrize(
    "typed",
    [
        "<div CLASS=a data-x='&amp;&'>AT&T &copy &#x41; 1 < 2<br/><hr></div>",
        '<svg viewBox="0 0 1 1"><svg><path d="M0"/></svg><text>&lt;</text></svg>',
        "<table><tr><td>a<td>b<tr><td>c</table>",
        "<div><b>a<i>b</b>c</i></span></div>",
        "<script>if (a < b && c) '</p>'</script>",
    ],
)
def test_an_authors_html_reaches_the_page_as_it_was_typed(render, typed):
    document = render("")[1]
    document.children = Builder().build(typed)
    assert html.content(document).replace("\n", "") == typed


def test_a_statement_in_indented_code_is_only_shown(convert):
    shown = "/// theorem | a | On $x$\n    cited: B\n\nWords, \\ref{b}.\n///\n"
    typed = "".join(f"    {line}".rstrip() + "\n" for line in shown.splitlines())
    assert convert(f"So:\n\n{typed}\nThus.").code.text == shown


def test_another_extensions_blocks_nest_with_ours(convert):
    text = (
        "//// note | Outer\n"
        + statement("remark")
        + "////\n\n//// remark\n/// note\nIn.\n///\n////"
    )
    page = convert(text, extensions=["pymdownx.blocks.admonition", "pacnotes"])
    assert page.select_one(".note > .remark").p.text.strip() == "Remark\xa01"
    assert page.select_one(".remark > .note").text.split() == ["Note", "In."]


def test_a_statement_that_markdown_would_not_read_is_refused(refusal):
    assert "page.md:2: this line stands in raw HTML" in refusal(
        f"<div>\n{statement('remark')}</div>"
    )


def test_one_markdown_reads_one_text_after_another():
    md = Markdown(extensions=["toc", "pacnotes"])
    for word in "One", "Two":
        page = md.reset().convert(f"## {word}\n\n" + block(f"print('*{word}*')"))
        assert f"<em>{word}</em>" in page
        assert [each["name"] for each in md.toc_tokens] == [word]


def test_printed_html_has_its_formulas_and_values_but_not_its_prices_or_code(convert):
    cell = r"<td>$\mu^2$ and \val{m}</td><td>$5 &amp; $6</td><td><code>$x$</code></td>"
    code = f"publish(m=7)\nprint(r'<table><tr>{cell}</tr></table>')"
    formula, prices, shown = convert(calling(code, 'exec="on" html="on"')).select("td")
    assert (formula.math.msup.text, formula.select_one(".val").text) == ("μ2", "7")
    assert (prices.text, shown.text) == ("$5 & $6", "$x$")


TEXTS = ["a|b", "<!-- c -->", "$5 and $6", r"\(x\) \[y\]", "*a* _b_ `c` ~~d~~", "[a](b) &amp; <b>"]
TEXTS += ["# a", "- a", "1. a", "> a", "---", "{: a }", "```", "@@0@@", "https://a.org/b_c"]
PLACES = [
    "\\val{s}",
    "| Cell |\n|--|\n| \\val{s} |",
    "- \\val{s}",
    "[\\val{s}](https://example.org/)",
    statement("remark | a | \\val{s}"),
    statement("question | q", "So?\n\n- [x] \\val{s}\n    > Yes.\n- [ ] No.\n    > No."),
]


@pytest.mark.parametrize("text", TEXTS)
def test_a_published_string_is_text_wherever_it_stands_in_a_notebook(render, text):
    document = render(calling(f"publish(s={text!r})") + "\n\n".join(PLACES))[1]
    markdown = "\n\n".join(each.source for each in cells(document, "") if each.kind == "markdown")
    shown = BeautifulSoup(
        MarkdownIt("gfm-like", {"linkify": False}).render(markdown), "html.parser"
    )
    assert shown.text.count(text) == len(PLACES)
    assert len(shown.select("td")) == 1
    # Jupyter takes any formula from the source, and then from each run of text.
    assert not re.search(r"\$|@@", markdown)
    assert not [each for each in shown.strings if re.search(r"\$.|\\[(\[]", each)]
