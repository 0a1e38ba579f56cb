"""Which solutions a build publishes, as the environment variable `SOLUTIONS` says."""

import os
import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from pacnotes.engine.document.page import Page, lecture_id


@dataclass(frozen=True)
class Release:
    # `all`, `none`, or the number of the last lecture whose solutions are published.
    setting: str = "all"
    # The id of each lecture, in order.
    lectures: tuple[str, ...] = ()
    # Whether the result is for the instructor alone, so that no solution is withheld.
    is_private: bool = False

    @classmethod
    def read(cls, lectures: Collection[Path], *, is_private: bool = False) -> "Release":
        """Nothing is guessed, since a published solution cannot be taken back."""
        setting = os.environ.get("SOLUTIONS", "all")
        if not re.fullmatch(r"all|none|[1-9][0-9]{0,5}", setting):
            raise ValueError(
                f"SOLUTIONS is {setting!r}. It must be all, none, or the number of the last "
                "lecture whose solutions are to be published, such as 6."
            )
        if setting.isdigit() and int(setting) > len(lectures):
            last = f"the last is number {len(lectures)}" if lectures else "the site has none"
            raise ValueError(f"SOLUTIONS={setting} names no lecture: {last}. Write all or none.")
        return cls(setting, tuple(map(lecture_id, lectures)), is_private)

    @property
    def is_whole(self) -> bool:
        return self.is_private or self.setting == "all"

    def covers(self, page: Page) -> bool:
        """A page that belongs to no lecture waits until all are released."""
        if self.is_whole or self.setting == "none":
            return self.is_whole
        numbers = {name: number for number, name in enumerate(self.lectures, 1)}
        lecture = numbers.get(page.follows or "", page.lecture)
        return lecture is not None and lecture <= int(self.setting)
