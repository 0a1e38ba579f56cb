"""Keeps an exam, a key or a list of students from where a site or git would publish it."""

import os
import subprocess
from pathlib import Path
from shutil import which

import click
from mkdocs.config.defaults import MkDocsConfig

from pacnotes.engine.problems import name_of
from pacnotes.engine.run.inputs import PACKAGE


def refuse_on_site(path: Path, what: str, config: MkDocsConfig) -> None:
    """The package is published too, for the notebooks. So is all that a link in `docs` leads to."""
    folders = [config.docs_dir, config.site_dir, config.theme.custom_dir, PACKAGE]
    for folder, inner, files in os.walk(config.docs_dir):
        folders += (it for name in inner + files if (it := Path(folder, name)).is_symlink())
    for each in filter(None, folders):
        if path.resolve().is_relative_to(Path(each).resolve()):
            raise click.UsageError(
                f"{what} would be published with all else in {each}. "
                "Keep it in a folder of its own, such as private/."
            )


def refuse_in_git(
    path: Path, what: str, config: MkDocsConfig, *, will_be_ignored: bool = False
) -> None:
    """Only in the course's own repository. Another may well be private."""
    top = _repository_of(Path(config.config_file_path))
    if not top or _repository_of(path) != top:
        return

    def git(*arguments: str) -> int:
        command = ["git", "-C", str(top), *arguments, "--", str(path.resolve())]
        return subprocess.run(command, capture_output=True, check=False).returncode

    # It is 0 if the path is ignored, and 1 if not. What git tracks is not ignored.
    status = git("check-ignore", "--quiet") if which("git") else None
    if status == 0:
        return
    if status != 1:
        raise click.UsageError(
            f"git could not tell whether it would publish {what}. "
            f"See that `git status` works in {top}, or keep {name_of(path)} outside it."
        )
    if not git("--literal-pathspecs", "ls-files", "--error-unmatch"):
        raise click.UsageError(
            f"{what} is in git, for all who can read the repository. Take it out with "
            f"`git rm -r --cached {name_of(path)}`, and list it in .gitignore. "
            "Any commit that has it still does."
        )
    if not will_be_ignored:
        raise click.UsageError(
            f"{what} would be published by the next `git add`. List {name_of(path)} or its "
            "folder in .gitignore, or keep it outside the repository."
        )


def _repository_of(path: Path) -> Path | None:
    path = path.resolve()
    return next((each for each in [path, *path.parents] if (each / ".git").exists()), None)


def refuse_public(path: Path, what: str, config: MkDocsConfig) -> None:
    refuse_on_site(path, what, config)
    refuse_in_git(path, what, config)
