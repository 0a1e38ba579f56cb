"""A project's `mkdocs.yml`, as its author wrote it."""

import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.utils.yaml import yaml_load

from pacnotes.engine.document.settings import Settings
from pacnotes.engine.problems import PageError, Source


class Project:
    def __init__(self, config: MkDocsConfig) -> None:
        self._file = Path(config.config_file_path)
        self.folder, self.source = self._file.parent.resolve(), Source.read(self._file)
        options = config.mdx_configs.get("pacnotes", {})
        try:
            self.settings = Settings.read(options)
        except ValueError as error:
            named = (word for word in re.findall(r"[\w-]+", str(error)) if word in options)
            raise self.mistake((rf"\b{word} *:" for word in named), str(error)) from None

    @cached_property
    def written(self) -> dict[str, Any]:
        return written_in(self._file)

    def mistake(self, patterns: Iterable[str], message: str) -> PageError:
        """At the first line that has the first of these to be found."""
        lines = (line for pattern in patterns for line in self.source.matches(pattern))
        return PageError([self.source.problem(next(lines, 1), message)])


def written_in(config_file: Path) -> dict[str, Any]:
    """The settings, before MkDocs or a plugin has changed any."""
    with config_file.open("rb") as file:
        return yaml_load(file)
