import pytest

from pacnotes.engine.document.comparisons import before


@pytest.mark.parametrize(
    ("text", "phrase", "relation"),
    [
        ("The error is at most ", "at most", r"\le"),
        ("At least $", "at least", r"\ge"),
        ("It is **less\nthan** \\(", "less than", "<"),
        ("It *exceeds*~", "exceeds", ">"),
        ("It is at most\n\n$$\n", "at most", r"\le"),
        ("It stays under ", "stays under", "<"),
        ("It is no more than ", "no more than", r"\le"),
        ("It is not below ", "not below", r"\ge"),
        ("It doesn't exceed ", "doesn't exceed", r"\le"),
        ("It never errs by more than ", "never errs by more than", r"\le"),
        ("It is not zero but above ", "above", ">"),
        ("It is less than or equal to ", "less than or equal to", r"\le"),
        ("It errs on at most a share ", "at most a share", r"\le"),
        ("It does not fail with probability at least ", "at least", r"\ge"),
        ("If not, it is below ", "below", "<"),
        ("The error with no noise is below ", "below", "<"),
    ],
)
def test_a_comparison_is_read_with_its_negation(text, phrase, relation):
    assert before(text) == (phrase, relation)


@pytest.mark.parametrize(
    "text", ["", "See below. ", "The mean over ", "Its error under $", "What most ", "at most one "]
)
def test_other_words_compare_nothing(text):
    assert before(text) is None


@pytest.mark.parametrize("text", ["As shown above ", "With the notation above ", "They add up to "])
def test_a_place_on_the_page_or_a_total_is_no_comparison(text):
    assert before(text) is None
