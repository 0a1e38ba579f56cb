import matplotlib as mpl

from pacnotes.figures import theme, themed


def test_the_style_holds_inside_and_the_callers_own_comes_back():
    with mpl.rc_context({"font.size": 30, "axes.grid": True}):
        with themed():
            assert (mpl.rcParams["font.size"], mpl.rcParams["axes.grid"]) == (
                theme.FONT_SIZE,
                False,
            )
        assert (mpl.rcParams["font.size"], mpl.rcParams["axes.grid"]) == (30, True)


def test_a_page_still_learns_of_the_figures_that_pyplot_makes():
    with mpl.rc_context({"figure.hooks": ["page:adopt"]}), themed():
        assert mpl.rcParams["figure.hooks"] == ["page:adopt"]
