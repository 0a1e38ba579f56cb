from bs4 import BeautifulSoup

from pacnotes.figures import canvas, captioned

WORDS = "$5 and $6 <!-- c --> <b>a|b</b> &amp;"


def test_a_figures_words_are_text_that_jupyter_does_not_typeset():
    figure, _ = canvas(WORDS.replace("$", r"\$"))
    bundle = captioned(figure, caption=WORDS, alt=WORDS)._repr_mimebundle_()
    html = BeautifulSoup(bundle["text/html"], "html.parser")
    assert html.svg["aria-label"] == bundle["text/plain"] == WORDS
    words = html.find_all(string=WORDS)
    assert [each.parent.name for each in words] == ["text", "figcaption"]
    assert all(each.find_parent(class_="mathjax_ignore") for each in words)
