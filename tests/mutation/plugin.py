"""The pytest plugin of a mutation run: each module must be guarded by its own tests."""

import os
import resource
import time

import pytest
from hypothesis import Phase, settings

# Any other module is tested in the file with the last part of its name.
TESTED_IN = {
    "_binomial": ["bounds", "estimates"],
    "bounds._rounding": ["bounds", "general_bounds", "later_bounds"],
    "bounds.boosting": ["later_bounds"],
    "bounds.boxes": ["bounds"],
    "bounds.certificates": ["later_bounds"],
    "bounds.finite": ["bounds", "general_bounds"],
    "bounds.holdout": ["bounds"],
    "bounds.margins": ["later_bounds"],
    "bounds.online": ["later_bounds"],
    "bounds.vc": ["bounds", "general_bounds", "later_bounds"],
    "core._betting": ["estimates"],
    "core._shortcuts": ["shortcuts"],
    "core.distributions": ["distributions", "hypotheses"],
    "core.learners": ["learners", "hypotheses"],
    "core.simulation": ["simulation", "progress", "hypotheses"],
    "core.trials": ["simulation", "progress", "learning_curves"],
    "core.true_errors": ["hypotheses", "distributions", "simulation"],
}
# Processor time, which a busy machine does not stretch. The slowest test takes about two seconds.
SECONDS_FOR_A_TEST = 6


def own_tests(module):
    """The test files of a module, which is named from inside the package, as in `core.boxes`."""
    names = TESTED_IN.get(module, [module.rpartition(".")[2]])
    return [f"tests/unit/test_{name}.py" for name in names]


def mutated_module():
    package, _, mutant = os.environ.get("MUTANT_UNDER_TEST", "").partition(".")
    return mutant.rpartition(".")[0] if package == "pacnotes" else None


@pytest.hookimpl(trylast=True)
def pytest_configure(config):
    # A mutant is dead at its first failure, which need not be shrunk.
    phases = [Phase.explicit, Phase.generate]
    settings.register_profile("mutation", settings.get_profile("quick"), phases=phases)
    settings.load_profile("mutation")

    if module := mutated_module():
        files = own_tests(module)
        config.args = [test for test in config.args if test.partition("::")[0] in files] or files


def pytest_runtest_setup():
    if mutated_module():
        _, most = resource.getrlimit(resource.RLIMIT_CPU)
        limit = round(time.process_time()) + SECONDS_FOR_A_TEST
        if most == resource.RLIM_INFINITY or limit < most:
            resource.setrlimit(resource.RLIMIT_CPU, (limit, most))
