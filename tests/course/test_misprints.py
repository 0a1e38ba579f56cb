"""A misprint in a formula of the course stops the build."""

import random
import re

import pytest
from click.testing import CliRunner

from pacnotes.engine.command import main
from tests.course.sources import DOCS, ROOT

SAMPLE = random.Random(0).sample(sorted(DOCS.glob("lectures/*.md")), 3)


@pytest.mark.parametrize(
    "pages",
    [pytest.param(SAMPLE, id="sample"), pytest.param([], id="all", marks=pytest.mark.sweep)],
)
def test_every_misprint_in_a_statement_is_caught_and_nine_in_ten_of_the_rest(pages):
    arguments = ["misprints", "-f", ROOT / "mkdocs.yml", *pages]
    result = CliRunner().invoke(main, list(map(str, arguments)))
    counts = re.findall(r"(?m)^In .*, (\d+) of (\d+) misprints", result.output)
    (stated, in_statements), (argued, in_arguments) = ((int(a), int(b)) for a, b in counts)
    assert result.exit_code == 0, result.output
    assert stated == in_statements > 0
    assert argued >= 0.9 * in_arguments > 0, result.output
