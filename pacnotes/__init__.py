"""PAC learning, computed: concepts, distributions, learners, simulations and bounds."""

from pacnotes import bounds, datasets
from pacnotes.core.boxes import Box
from pacnotes.core.distributions import (
    Cross,
    Diagonal,
    Distribution,
    Empirical,
    Gaussian,
    Uniform,
)
from pacnotes.core.estimates import Mean, Rate
from pacnotes.core.hypotheses import Hypothesis
from pacnotes.core.learners import empirical_error, threshold_fit, tightest_fit
from pacnotes.core.learning_curves import learning_curve
from pacnotes.core.simulation import simulate
from pacnotes.core.trials import Trials
from pacnotes.core.true_errors import true_error

__all__ = [
    "Box",
    "Cross",
    "Diagonal",
    "Distribution",
    "Empirical",
    "Gaussian",
    "Hypothesis",
    "Mean",
    "Rate",
    "Trials",
    "Uniform",
    "bounds",
    "datasets",
    "empirical_error",
    "learning_curve",
    "simulate",
    "threshold_fit",
    "tightest_fit",
    "true_error",
]
