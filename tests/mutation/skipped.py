"""Apply mutmut's operators where mutmut does not, and list the mutants that survive.

That is in constants, properties, decorators and the arguments of `len` and `isinstance`.

    uv run --with mutmut==3.10.0 python -m tests.mutation.skipped [MODULE ...]

A module is named from inside the package, as in `core.boxes`.
"""

import os
import shutil
import signal
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import libcst as cst
import pytest

# Imported once here, and not again for each mutant.
import scipy.stats  # noqa: F401
from mutmut.configuration import config
from mutmut.mutation.file_mutation import MutationVisitor
from mutmut.mutation.mutators import mutation_operators
from mutmut.mutation.pragma_handling import get_ignored_lines

from tests.mutation.plugin import own_tests

OUTCOMES = {0: "survived", -signal.SIGXCPU: "timed out"}


class Everywhere(MutationVisitor):
    def _skip_node_and_children(self, node):
        if isinstance(node, cst.AnnAssign):
            return getattr(node.annotation.annotation, "value", None) == "TypeAlias"
        return isinstance(node, cst.Annotation)


def mutants(path):
    """The source of each mutant, and a description of it."""
    source = path.read_text("utf-8")
    wrapper = cst.MetadataWrapper(cst.parse_module(source))
    # Setting a whole constant to None would only add easy kills.
    operators = [operator for operator in mutation_operators if operator[1] != "assignment"]
    ignored = get_ignored_lines(str(path), source, wrapper, None)
    usual, every = MutationVisitor(operators, ignored), Everywhere(operators, ignored)
    wrapper.visit(usual)
    wrapper.visit(every)
    covered = {
        mutation.original_node
        for mutation in usual.mutations
        if isinstance(mutation.contained_by_top_level_function, cst.FunctionDef)
    }
    for mutation in every.mutations:
        old, new = mutation.original_node, mutation.mutated_node
        if old not in covered:
            change = " -> ".join(map(wrapper.module.code_for_node, (old, new)))
            where = f"{path}:{mutation.source_span.start_line}"
            yield wrapper.module.deep_replace(old, new).code, f"{where}: {change}"


def outcome(copy, module):
    if not (child := os.fork()):
        try:
            # This tells the plugin to limit each test's time.
            os.environ["MUTANT_UNDER_TEST"] = f"pacnotes.{module}.skipped"
            os.chdir(copy)
            sys.path.insert(0, str(copy))
            for name in [name for name in sys.modules if name.partition(".")[0] == "tests"]:
                del sys.modules[name]
            sys.stdout = sys.stderr = Path(os.devnull).open("w")  # noqa: SIM115
            os._exit(pytest.main(["-x", *config().pytest_add_cli_args, *own_tests(module)]))
        finally:
            os._exit(1)
    return OUTCOMES.get(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), "killed")


def main(modules):
    # Two mutants of one size, written within a second, would share their cached bytecode.
    sys.dont_write_bytecode = True
    tally = Counter()
    with TemporaryDirectory() as folder:
        copy = Path(folder)
        for name in ("pacnotes", "tests"):
            shutil.copytree(name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy("pyproject.toml", copy)
        for path in map(Path, config().only_mutate):
            module = ".".join(path.with_suffix("").parts[1:])
            if modules and module not in modules:
                continue
            if outcome(copy, module) != "survived":
                sys.exit(f"The tests of {path} fail without any mutant")
            for source, description in mutants(path):
                (copy / path).write_text(source, "utf-8")
                tally[result := outcome(copy, module)] += 1
                if result != "killed":
                    print(f"{result}: {description}", flush=True)
            shutil.copy(path, copy / path)
    print(f"{tally.total()} mutants: {dict(tally)}")


if __name__ == "__main__":
    main(sys.argv[1:])
