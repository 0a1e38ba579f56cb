import numpy as np
import pytest

from pacnotes.figures import spam


def row_names(axes):
    return [tick.get_text() for tick in axes.get_yticklabels()]


def bars(axes):
    """For each labelled histogram, the heights that are not 0, by the bar's left edge."""
    drawn = {patch.get_label(): patch.get_data() for patch in axes.patches}
    return {
        name: {edge: height for edge, height in zip(edges, heights, strict=False) if height}
        for name, (heights, edges, _) in drawn.items()
        if name
    }


def test_clues_plots_each_share_in_its_row():
    (axes,) = spam.clues({"free": (0.1, 0.5), "george": (0.3, 0.0)}).axes
    good, junk = axes.lines
    assert (good.get_label(), good.get_xydata().tolist()) == ("good mail", [[0.1, 0], [0.3, 1]])
    assert (junk.get_label(), junk.get_xydata().tolist()) == ("spam", [[0.5, 0], [0.0, 1]])
    assert good.get_marker() != junk.get_marker()
    assert row_names(axes) == ["“free”", "“george”"]


def test_weights_shows_the_heaviest_on_each_side():
    names = ["a", "b", "capitals_total", "d", "e", "f"]
    (axes,) = spam.weights([1, -3, 4, -0.5, 2, -1], names, each=2).axes
    assert [bar.get_width() for bar in axes.patches] == [4, 2, -1, -3]
    assert row_names(axes) == ["capitals, total", "“e”", "“f”", "“b”"]


def test_weights_shows_no_feature_twice():
    (axes,) = spam.weights([1, 0, 2], ["a", "b", "c"], each=5).axes
    assert [bar.get_width() for bar in axes.patches] == [2, 1]


def test_dollar_signs_are_not_read_as_math():
    figure = spam.weights([1, -1], ["$$", "$"])
    figure.draw_without_rendering()
    assert not any(tick.get_parse_math() for tick in figure.axes[0].get_yticklabels())


def test_scores_separates_the_mistakes_and_flags_a_score_at_the_threshold():
    values, labels = [0, 2.4, 2.5, 2, 2.2, 2.5, 4], [0, 0, 0, 1, 1, 1, 1]
    (axes,) = spam.scores(values, labels, threshold=2.5, title="").axes
    assert bars(axes) == {
        "spam": {2.5: 1, 3.5: 1},
        "missed": {1.5: 2},
        "good mail": {-0.5: -1, 1.5: -1},
        "lost": {2.5: -1},
    }
    assert {"2 missed", "1 lost"} <= {text.get_text() for text in axes.texts}


@pytest.mark.parametrize("threshold", [-20, 0.3, 20])
def test_scores_draws_every_message_once(threshold):
    rng = np.random.default_rng(1)
    values, labels = rng.normal(0, 3, 200), rng.random(200) < 0.4
    (axes,) = spam.scores(values, labels, threshold=threshold, title="").axes
    totals = {name: abs(sum(heights.values())) for name, heights in bars(axes).items()}
    assert sum(totals.values()) == 200
    assert totals["lost"] == np.sum((values >= threshold) & ~labels)
    assert totals["missed"] == np.sum((values < threshold) & labels)


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda: spam.clues({}), "shares"),
        (lambda: spam.clues({"free": (10, 50)}), "shares must be from 0 to 1"),
        (lambda: spam.clues({"free": (0.1,)}), "shares must have shape"),
        (lambda: spam.weights([1, 2], ["a"]), "names"),
        (lambda: spam.weights([0], ["a"]), "values"),
        (lambda: spam.weights([1], ["a"], each=0), "each"),
        (lambda: spam.scores([1, 2], [1], threshold=0, title=""), "labels"),
    ],
)
def test_bad_input_is_refused(call, complaint):
    with pytest.raises(ValueError, match=complaint):
        call()
