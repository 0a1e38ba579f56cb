"""PAC learning, computed: concepts, distributions, learners, simulations and bounds."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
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
else:

    def __getattr__(name: str) -> object:
        """Nothing is imported until it is used, so the `pacnotes` command starts pages at once."""
        if name not in __all__:
            raise AttributeError(f"module 'pacnotes' has no attribute {name!r}")
        import pacnotes.bounds
        import pacnotes.datasets
        from pacnotes.core import (
            boxes,
            distributions,
            estimates,
            hypotheses,
            learners,
            learning_curves,
            simulation,
            trials,
            true_errors,
        )

        homes = pacnotes, boxes, distributions, estimates, hypotheses, learners
        homes += learning_curves, simulation, trials, true_errors
        return next(vars(home)[name] for home in homes if name in vars(home))

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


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
