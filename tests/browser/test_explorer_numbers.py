"""Every field of every explorer reads numbers as people type them, and never guesses."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from pacnotes.formatting import percent, significant
from tests.browser.exploring import ALONE, Visitor

SPELLINGS = {
    0.001: ["10^-3", "10^(-3)", "10**−3", "10⁻³", "1e-3", "1E−3", "1/1000", "1/10^3", "0,001"],
    0.05: ["5%", " 5 % ", ".05", ",05", "1 / 20", "5 × 10⁻²", "5x10^-2", "5·10^-2", "0,5e-1"],
    1 / 3: ["1/3"],
    2**-60: ["2^-60", "0.5^60", "1/2⁶⁰"],
    -1234.5: ["−1,234.5", "-1.234,5", "–1 234,5", "-1'234.5", "-1.2345e3"],
}
COUNTS = {
    0: ["0", "00", "0.0"],
    30: ["30.0", "30.00", "30.", "30,0", "30.0000", "3.0e1"],
    1234: ["1,234.0", "1.234,0", "1234.000"],
    1000: ["1.000", "1,000", "1 000", "1\u202f000", "1’000", "1_000", "10^3", "10³", "1.000e3"],
    2_500_000: ["2.500.000", "2,500,000", "2,5e6", "2.5 × 10⁶", "+2500000"],
    2**20: ["2^20", "2**20", "2²⁰"],
    3**1000 - 1: ["3^1000 − 1"],
}
NONSENSE = [
    *("", " ", ".", "%", "e3", "1e", "ten", "NaN", "Infinity", "0x10", "<b>1</b>", "--1", "5%%"),
    *("1 2", "1,2,3", "1.2.3", "1,00,000", "1.000,000.5", "10-3", "1 1/2", "1/0", "0^-1", "1/2/3"),
    *("2²3", "9^9^9", "1/2*10^3", "1/2^3+1", "-2^3+1", "9^999999999", "1e999999999", "9" * 50_000),
]
NO_COUNT = ["10,00", "30.01", "1.5", "1,0000", "0.500", "1.000,5", "1e-3", "1/3"]


@pytest.fixture
def explore(visit):
    return lambda name: Visitor(visit(ALONE[name]))


@pytest.fixture(scope="module")
def page(shared_visit):
    """For the tests that only compute."""
    return shared_visit("reference/data/")


def meanings(page, reader, texts):
    found = page.evaluate(
        """async ([reader, texts]) => {
            const numbers = await import("../../assets/pacnotes/explorers/numbers.js");
            return texts.map((text) => numbers[reader](text).map(String));
        }""",
        [reader, texts],
    )
    kind = int if reader == "countsIn" else float
    return {text: list(map(kind, each)) for text, each in zip(texts, found, strict=True)}


def test_each_spelling_has_its_value_and_nonsense_has_none(page):
    for reader, spellings, refused in [
        ("numbersIn", SPELLINGS, NONSENSE),
        ("countsIn", COUNTS, NONSENSE + NO_COUNT),
    ]:
        expected = {text: [value] for value, texts in spellings.items() for text in texts}
        expected |= {text: [] for text in refused}
        assert meanings(page, reader, list(expected)) == expected
    both = {"1,500": [1500, 1.5], "1.500": [1.5, 1500]}
    assert meanings(page, "numbersIn", list(both)) == both


def test_what_the_course_prints_can_be_typed_back(page):
    rng = np.random.default_rng(0)
    values = (rng.choice([-1, 1], 300) * 10 ** rng.uniform(-32, 18, 300)).tolist()
    exact = {repr(value): value for value in values}
    rounded = {write(value): value for value in values for write in (significant, percent)}
    found = meanings(page, "numbersIn", [*exact, *rounded])
    assert {text: found[text][0] for text in exact} == exact
    assert {text: found[text][0] for text in rounded} == pytest.approx(rounded, rel=0.005, abs=0)


@pytest.mark.parametrize("direction", ["up", "down"])
def test_a_bound_is_rounded_as_the_pages_round_it(page, direction):
    small = 10 ** np.random.default_rng(0).uniform(-6, 0.3, 300)
    shares = [0, 1, 0.1, 1 - 0.98, 0.1 + 0.2, 0.9999, *small.tolist(), *(1 - small).tolist()]
    shown = page.evaluate(
        """async ([shares, direction]) => {
            const { percent } = await import("../../assets/pacnotes/explorers/format.js");
            return shares.map((share) => percent(share, direction));
        }""",
        [shares, direction],
    )
    assert shown == [percent(share, direction) for share in shares]


def test_a_field_takes_the_one_reading_in_its_range_or_asks(page):
    judged = page.evaluate(
        """async () => {
            const { numberField } = await import("../../assets/pacnotes/explorers/fields.js");
            return [[0, 2], [2, 2000], [0, 2000]].map(([least, most]) => {
                const field = numberField({ label: "", value: "1,500", least, most });
                return field.value ?? field.element.textContent;
            });
        }"""
    )
    assert judged[:2] == [1.5, 1500]
    assert re.search("two readings.*such as", judged[2])


@pytest.mark.parametrize(
    ("name", "count", "result"),
    [("rectangles", "Sample size", ".readout"), ("sample-sizes", "Errors seen", ".answers")],
)
def test_another_spelling_gives_the_same_result(name, count, result, explore):
    visitor = explore(name)

    def results(label, *texts):
        shown = []
        for text in texts:
            visitor.field(label).fill(text)
            shown.append(visitor.find(result).inner_text())
        return shown

    same, other = results("Allowed error", "0.01", "1/100", "10^-2", "1%"), results("ε", "0.1")
    if name == "sample-sizes":
        visitor.root.get_by_label("What does my sample buy?").check()
        visitor.menu("Class").select_option("test")
    thousand, one = results(count, "1000", "1000.0", "1.000", "1,000", "10³"), results(count, "1")
    assert [len(set(each)) for each in (same, same + other, thousand, thousand + one)] == [1, 2] * 2
    assert results(count, "10,00") == [""]


def test_every_field_answers_nonsense_with_examples_that_it_accepts(explore):
    def check_fields(visitor):
        for field in visitor.find(".field:visible:has(input)").all():
            entry, problem = field.get_by_role("textbox"), field.locator(".problem")
            before = entry.input_value()
            entry.fill("a few")
            [examples] = re.findall(r"such as (.*)\.$", problem.inner_text())
            for example in [*re.split(", | or ", examples), before]:
                entry.fill(example)
                expect(problem).to_be_empty()

    check_fields(explore("rectangles"))
    visitor = explore("sample-sizes")
    for question, kinds in [("m", ["boxes", "finite", "vc"]), ("epsilon", ["test"])]:
        visitor.find(f"[type=radio][value={question}]").check()
        for kind in kinds:
            visitor.menu("Class").select_option(kind)
            check_fields(visitor)
