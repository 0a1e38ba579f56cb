import numpy as np
import pytest

from pacnotes import Trials
from pacnotes.figures import histograms


@pytest.mark.parametrize("upto", [None, 0.05, 0.3])
def test_the_bars_split_at_epsilon_and_lose_no_run(upto):
    runs = Trials(5, np.array([0, 0.05, 0.1, 0.8 - 0.7, 0.1001, 0.2, 0.25, 1]))
    axes = histograms.errors(runs, epsilon=0.1, upto=upto).axes[0]
    passed, failed = (patch.get_data() for patch in axes.patches[:2])
    assert passed.edges[-1] == failed.edges[0] == pytest.approx(0.1)
    assert (passed.values.sum(), failed.values.sum()) == (0.5, 0.5)
    assert "50% fail" in [text.get_text() for text in axes.texts]


def test_true_error_is_across_and_empirical_error_is_up():
    axes = histograms.training_and_true([0, 0.5], [0.25, 0.75], title="t", upto=1).axes[0]
    _, samples, average = axes.lines
    assert samples.get_xydata().tolist() == [[0.25, 0], [0.75, 0.5]]
    assert average.get_xydata().tolist() == [[0.5, 0.25]]
