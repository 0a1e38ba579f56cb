import re
from xml.etree import ElementTree

import matplotlib as mpl
import pytest
from matplotlib.figure import Figure

from pacnotes.figures import canvas, theme
from pacnotes.figures.svg import inline_svg


def drawing(colour=theme.BLUE):
    figure, axes = canvas(r"$\sqrt{m}$", "error")
    axes.plot([1, 2, 3], [1, 4, 9], color=colour, marker="o")
    axes.fill_between([1, 2], [3, 3], facecolor="none", hatch="//")
    return figure


def ids(svg):
    return re.findall(r' id="([^"]+)"', svg)


@pytest.fixture(scope="module")
def svg():
    return inline_svg(drawing(), alt="A curve.")


def test_it_is_one_described_element_that_search_skips():
    alt = 'A "curve" <rising> & more.'
    root = ElementTree.fromstring(inline_svg(drawing(), alt=alt))
    assert root.tag == "{http://www.w3.org/2000/svg}svg"
    assert (root.get("role"), root.get("aria-label")) == ("img", alt)
    assert root.get("data-search-exclude") == ""
    assert root.get("viewBox").startswith("0 0 ")


def test_it_brings_nothing_that_would_affect_the_page(svg):
    assert svg.startswith("<svg ")
    assert not re.search(r"<style|<metadata|<!|xlink|\n", svg)


def test_only_an_artist_with_an_id_has_a_group_of_its_own():
    figure = Figure()
    figure.text(0.1, 0.1, "plain")
    figure.text(0.5, 0.5, "named", gid="name")
    root = ElementTree.fromstring(inline_svg(figure, alt="Words."))
    assert [child.tag.rpartition("}")[2] for child in root] == ["text", "g"]


def test_every_colour_follows_the_theme(svg):
    assert f"var(--pac-blue, {theme.BLUE})" in svg
    assert "currentColor" in svg
    assert not re.findall(r'(?:fill|stroke)(?:: |=")#\w+', svg)


def test_other_colours_are_kept():
    assert "stroke: #123456" in inline_svg(drawing("#123456"), alt="A curve.")


def test_a_plain_figure_has_no_white_background_and_no_black_ink():
    figure = Figure()
    figure.add_subplot().plot([1, 2], color="black")
    assert not re.findall("#ffffff|#000000", inline_svg(figure, alt="A line."))


@pytest.mark.parametrize("fonttype", ["none", "path"])
def test_the_callers_settings_change_nothing(svg, fonttype):
    with mpl.rc_context({"svg.fonttype": fonttype, "svg.hashsalt": None, "font.size": 30}):
        assert inline_svg(drawing(), alt="A curve.") == svg


def test_the_figure_is_drawn_once_and_left_as_it_was():
    figure, draws = drawing(), []
    figure.canvas.mpl_connect("draw_event", draws.append)
    before = figure.canvas, figure.dpi, figure.get_layout_engine(), figure.patch.get_visible()
    inline_svg(figure, alt="A curve.")
    after = figure.canvas, figure.dpi, figure.get_layout_engine(), figure.patch.get_visible()
    assert (len(draws), after) == (1, before)


def test_a_colour_bar_is_drawn_beside_its_axes():
    figure, axes = canvas()
    bar = figure.colorbar(axes.pcolormesh([[0, 1]]))
    assert "<image" in inline_svg(figure, alt="A scale.")
    assert axes.get_position().x1 < bar.ax.get_position().x0 < 1


def test_the_same_drawing_gives_the_same_bytes(svg):
    assert inline_svg(drawing(), alt="A curve.") == svg


def test_every_id_is_used_and_every_use_has_its_id(svg):
    used = re.findall(r'(?:href="|url\()#([^")]+)', svg)
    assert used
    assert sorted(set(used)) == sorted(ids(svg))


@pytest.mark.parametrize(("colour", "alt"), [(theme.BLUE, "Again."), (theme.RED, "A curve.")])
def test_figures_on_one_page_share_no_id(svg, colour, alt):
    assert set(ids(svg)).isdisjoint(ids(inline_svg(drawing(colour), alt=alt)))


def test_an_image_is_embedded():
    figure, axes = canvas()
    axes.imshow([[0, 1], [1, 0]])
    assert re.search(r'<image [^>]*href="data:image/png', inline_svg(figure, alt="A board."))


def themed_colours(svg):
    """Whether the colours inside the axes, and those around them, follow the theme."""
    root = ElementTree.fromstring(svg)
    fixed = [group for group in root.iter() if group.get("fill") == "#000000"]
    inside = "".join(element.get("style", "") for group in fixed for element in group.iter())
    return not fixed or "currentColor" in inside or "var(" in inside, "currentColor" in svg


@pytest.mark.parametrize(
    "draw",
    [
        lambda axes: axes.pcolormesh([[0, 1]], cmap="gray"),
        lambda axes: axes.contourf([[0, 1], [1, 2]], cmap="Greys"),
        lambda axes: axes.scatter([0, 1], [0, 1], c=[0, 1], cmap="binary"),
        lambda axes: axes.imshow([[0, 1]], cmap="gray"),
        lambda axes: axes.bar([0, 1, 2], 1, color=["0", "0.5", "1"]),
    ],
)
def test_colours_that_are_data_stay_with_the_labels_on_them(draw):
    figure, axes = canvas()
    draw(axes)
    axes.text(0, 0, "7", color="white")
    svg = inline_svg(figure, alt="Greys.")
    assert themed_colours(svg) == (False, True)
    assert "fill: #ffffff" in svg
    assert inline_svg(figure, alt="Greys.").count("<path") == svg.count("<path")


def test_black_ink_follows_the_theme():
    figure, axes = canvas()
    axes.plot([0, 1], color="black")
    assert "#000000" not in inline_svg(figure, alt="A line.")
