"""Runs a lecture's own claims in a notebook, where a student's changes may well make them false."""

import ast
from collections.abc import Iterator
from typing import Any

from pacnotes.formulas.checking.testing import FalseFormula
from pacnotes.pages._display import display

DOUBT = "application/vnd.pacnotes.doubt+json"


def errors_of(code: str, namespace: dict[str, Any]) -> Iterator[tuple[Exception, ast.stmt]]:
    """Run every statement, since later cells may need it, and give each error with its own."""
    for statement in ast.parse(code).body:
        try:
            exec(compile(ast.Module([statement], []), "<lecture>", "exec"), namespace)
        except Exception as error:
            yield error, statement


def sentence_of(error: Exception) -> str:
    """What the lecture says, if this shows it to be false."""
    if isinstance(error, FalseFormula):
        return str(error)
    return str(error) if isinstance(error, AssertionError) else ""


def doubt(text: str, error: Exception) -> None:
    display({"text/plain": text, DOUBT: {"error": type(error).__name__}})
