from xml.etree import ElementTree

import pytest
from matplotlib.figure import Figure

from pacnotes.figures import canvas, theme
from pacnotes.figures.svg import inline_svg, standalone_svg


def lettered(text, **style):
    with theme.themed():
        figure = Figure()
        figure.text(0.1, 0.5, text, **style)
    return inline_svg(figure, alt="Words.")


def found(svg, tag):
    return ElementTree.fromstring(svg).findall(f".//{{*}}{tag}")


def test_words_name_no_font_and_are_as_wide_as_in_helvetica():
    (text,) = found(lettered("sample", size=100), "text")
    assert "family" not in text.get("style")
    # From Helvetica's published widths: 500 + 556 + 833 + 556 + 222 + 556.
    assert float(text.get("textLength")) == pytest.approx(322.3, abs=0.5)


@pytest.mark.parametrize(
    ("label", "words", "symbols"),
    [
        ("sample size, $m$", ["sample size,"], 1),
        (r"with ε = 0.1 and $\frac{1}{\delta}$", ["with", "= 0.1 and"], 2),
        (r"\$5 for $n$", ["$5 for"], 1),
        ("$5 and $6", ["$5 and $6"], 0),
        ("$3-$4.50, or $2$", ["$3-$4.50, or"], 1),
        ("two  spaces\ntwo lines", ["two", "spaces", "two lines"], 0),
        ("λόγος", ["λόγος"], 0),
        ('<b>&amp; x="1.2345" #ffffff', ['<b>&amp; x="1.2345" #ffffff'], 0),
    ],
)
def test_words_are_text_and_symbols_are_shapes(label, words, symbols):
    svg = lettered(label)
    assert [text.text for text in found(svg, "text")] == words
    assert len(found(svg, "path")) == symbols


def test_a_lone_greek_letter_is_the_symbol_of_the_formulas():
    typed, written = (found(lettered(label), "path")[0] for label in ("ε", r"$\varepsilon$"))
    assert typed.get("d") == written.get("d")


def test_a_plain_figure_gets_the_pages_font_too():
    figure = Figure()
    figure.suptitle("A title")
    assert [text.text for text in found(inline_svg(figure, alt="A title."), "text")] == ["A title"]


def test_a_typeface_that_was_asked_for_is_kept_as_outlines():
    svg = lettered("code", family="monospace")
    assert (len(found(svg, "text")), len(found(svg, "use"))) == (0, 4)


def test_a_file_has_outlines_of_each_weight_and_slant():
    looks = [{"weight": w, "style": s} for w in ("normal", "bold") for s in ("normal", "italic")]
    files = [standalone_svg(lettered("é✓", **look)) for look in looks]
    assert [(len(found(svg, "text")), len(found(svg, "use"))) for svg in files] == [(0, 2)] * 4
    assert len({found(svg, "path")[0].get("d") for svg in files}) == 4


def test_a_sign_that_no_font_has_is_reported():
    with pytest.warns(UserWarning, match="missing from font"):
        inline_svg(canvas("学")[0], alt="A word.")
