import pytest

from tests.engine.snippets import block, calling, lines_of, statement

FALSE = "assert 1 > 2"


def test_a_block_shows_only_its_output_read_as_markdown(convert):
    page = convert(block("print('*six* is', 2 * 3)"))
    assert str(page.select_one(".block").p) == "<p><em>six</em> is 6</p>"
    assert not page.code


@pytest.mark.parametrize(
    "source", ["above", "below", "block", "console", "tabbed-left", "tabbed-right", "folded"]
)
def test_the_code_shown_is_the_code_that_ran(convert, source):
    page = convert(block("print(6 * 7)", f'exec="on" source="{source}"'))
    assert "print(6 * 7)" in page.code.text
    assert "42" in page.text
    assert bool(page.details) == (source == "folded")


def test_tabs_of_two_blocks_are_independent(convert):
    page = convert(block("print(1)", 'exec="on" source="tabbed-left"') * 2)
    ids = [tab["id"] for tab in page.select("input")]
    assert len(set(ids)) == 4
    assert [label["for"] for label in page.select("label")] == ids
    assert len({tab["name"] for tab in page.select("input")}) == 2


def test_output_can_be_plain_text_or_html(convert):
    plain = convert(block(r"print('# *a*\tb $')", 'exec="on" result="text"'))
    assert plain.code.text.split() == ["#", "*a*", "b", "$"]
    assert convert(block("print('<b>*a*</b>')", 'exec="on" html="on"')).b.text == "*a*"


@pytest.mark.parametrize(
    ("text", "parent"),
    [
        ('Before.\n```python exec="on"\nprint(42)\n```\nAfter.', "[document]"),
        ('~~~py exec="yes"\nprint(42)\n~~~', "[document]"),
        ('- Item\n\n    ```python exec="on"\n    print(42)\n    ```', "li"),
        ('> ```python exec="on"\n> print(42)\n> ```', "blockquote"),
        ('!!! note\n    ```python exec="on"\n    print(42)\n    ```', "div"),
    ],
)
def test_a_block_runs_wherever_it_stands(convert, text, parent):
    output = convert(text).select_one(".block")
    assert (output.text.strip(), output.parent.name) == ("42", parent)


@pytest.mark.parametrize(
    "text",
    [
        block(FALSE, 'exec="off"'),
        block(FALSE, 'exec="off" source="above"'),
        f"````markdown\n{block(FALSE)}````",
        f"```text\n{FALSE}\n```",
    ],
)
def test_code_can_be_shown_without_running(convert, text):
    assert FALSE in convert(text).code.text


def test_an_ordinary_python_fence_is_only_shown(convert):
    assert convert(block("1 / 0", 'title="Oops"')).code.text == "1 / 0\n"


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        ('python exce="on"', "unknown option 'exce'"),
        ('python exec="on" sorce="above"', "unknown option 'sorce'"),
        ('python exec="on" session="a"', "unknown option 'session'"),
        ('pythonexec="on"', "unknown option"),
        ('python exec="on" timeout="soon"', "number of seconds"),
        ('python exec="onn"', 'write exec="on"'),
        ("python exec", 'write exec="on"'),
        ('python source="above"', 'write exec="on"'),
        ('python exec="on" source="abve"', "source must be one of above"),
        ('python exec="on" html="of"', "html must be"),
        ('python3 exec="on"', "only `python`"),
        ('Python exec="on"', "only `python`"),
        ('exec="on"', "only `python`"),
        ("python exec=on", "quote its options"),
        ("python exec=“on”", "quote its options"),
        ('python exec = "on"', "quote its options"),
        ('python exec="on", source="above"', "quote its options"),
        ('python\nexec="on"', "would not run"),
        ('\npython exec="on"', "would not run"),
    ],
)
def test_a_mistyped_header_is_refused(refusal, header, cause):
    assert cause in refusal(f"```{header}\nprint(1)\n```")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('```python exec="on"\nx = 1\n', "page.md:1: this fence is not closed"),
        ('  ```python exec="on"\nx = 1\n  ```', "indent its lines alike"),
        ('```python exec="on"\nx = 1\n  ```', "indent its lines alike"),
        ('``python exec="on"\nx = 1\n``', "three backticks"),
        ("'''python exec=\"on\"\nx = 1\n'''", "three backticks"),
        ('Text.\n\n    ```python exec="on"\n    x = 1\n    ```', "indented too far"),
        (f"<!--\n{block('x = 1')}-->", "in a comment"),
        (f"```text\nNever closed.\n\n{block(FALSE)}", "is not closed"),
    ],
)
def test_a_misshapen_fence_is_refused(refusal, text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize("code", [FALSE, f"for x in []:\n    {FALSE}", "publish(m=1)"])
def test_a_claim_in_a_fence_without_exec_is_refused(refusal, code):
    message = refusal(block(code, ""))
    assert message.startswith("page.md:1: this block would not run")


def test_an_error_uses_the_id_of_the_block(refusal):
    assert refusal(block("1 / 0", 'exec="on" id="ratio"')).endswith("in block ratio")


def test_blocks_with_the_same_code_are_told_apart(refusal):
    step = "n -= 1\nq = 1 / n"
    text = block("n = 2") + block(step) + block(step, "") + block(step)
    assert lines_of(refusal(text)) == [17]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    "other",
    [
        "extra",
        "pymdownx.extra",
        "pymdownx.arithmatex",
        "fenced_code",
        "codehilite",
        "nl2br",
        "pymdownx.blocks.admonition",
        "meta",
    ],
)
def test_common_extensions_work_in_any_order(convert, other, order):
    tabs = block("print('$x^2$')", 'exec="on" source="tabbed-left"')
    text = statement("definition | a", f"$a_1 * b_1$\n\n$$c$$\n\n{tabs}| a |\n|--|\n| 1 |")
    page = convert(text, ["pymdownx.superfences", "pacnotes", other][::order])
    assert [formula.text for formula in page.select("#a math")] == ["a1∗b1", "c", "x2"]
    assert [label.text for label in page.select(".tabbed-labels label")] == ["Source", "Result"]
    assert page.td.text == "1"


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (r"print(r'$\frak{$')", "cannot read the formula"),
        (r"print('$2 \times 3$')", "control character"),
        (r"print('$\frac12$')", "control character"),
        (r"print('$a \neq b$')", "control character"),
        (r"print('\val{m}')", "control character"),
        ("Markup('# Trials')", "a heading is not listed"),
        (r"Markup('/// definition | a\nWords.\n///')", "a statement must be typed"),
        (r"""print('```python exec="on"\nx = 1\n```')""", "another block"),
    ],
)
def test_a_mistake_in_printed_markdown_names_its_block(refusal, code, cause):
    message = refusal("Words.\n\n" + calling(code))
    assert lines_of(message) == [3]
    assert cause in message
