from pacnotes.figures import canvas
from pacnotes.figures.svg import inline_svg
from pacnotes.pages.downloads import offer_figures


def exhibit(attributes, *alts):
    plots = "".join(inline_svg(canvas()[0], alt=alt) for alt in alts)
    return f"<figure{attributes}>{plots}<figcaption>Caption</figcaption></figure>"


def test_each_plot_gets_its_own_file_and_a_table_gets_none():
    content = (
        exhibit(' id="pair"', "left", "right")
        + exhibit(' id="pair-1"', "single")
        + exhibit(' id="only-a-table"')
        + exhibit("", "first in a lab")
        + exhibit("", "second in a lab")
    )
    content, files = offer_figures(content, "lab")
    titles = {name: text.partition("<title>")[2].partition("<")[0] for name, text in files.items()}
    assert titles == {
        "pair.1.svg": "left",
        "pair.2.svg": "right",
        "pair-1.svg": "single",
        "lab.figure-1.svg": "first in a lab",
        "lab.figure-2.svg": "second in a lab",
    }
    assert [content.count(f'href="{name}" download') for name in files] == [1] * 5


def test_alt_text_stays_text_in_the_file():
    _, files = offer_figures(exhibit(' id="a"', "</svg><script>"), "page")
    assert "<title>&lt;/svg&gt;&lt;script&gt;</title>" in files["a.svg"]
