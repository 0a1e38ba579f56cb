"""Which solutions a build publishes, as the environment variable `SOLUTIONS` says."""

import os
import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from mkdocs.exceptions import PluginError


@dataclass(frozen=True)
class Release:
    # `all`, `none`, or the number of the last lecture whose solutions are published.
    setting: str = "all"
    # The id of each lecture, in order.
    lectures: tuple[str, ...] = ()

    @classmethod
    def read(cls, lectures: Collection[Path] | None = None) -> "Release":
        """Nothing is guessed, since a published solution cannot be taken back."""
        setting = os.environ.get("SOLUTIONS", "all")
        if not re.fullmatch(r"all|none|[1-9][0-9]{0,5}", setting):
            raise PluginError(
                f"SOLUTIONS is {setting!r}. It must be all, none, or the number of the last "
                "lecture whose solutions are to be published, such as 6."
            )
        if lectures is not None and setting.isdigit() and int(setting) > len(lectures):
            last = f"the last is number {len(lectures)}" if lectures else "the site has none"
            raise PluginError(f"SOLUTIONS={setting} names no lecture: {last}. Write all or none.")
        return cls(setting, tuple(map(lecture_id, lectures or ())))

    def covers(self, lecture: int | None) -> bool:
        """A page that belongs to no lecture waits until all are released."""
        if self.setting.isdigit():
            return lecture is not None and lecture <= int(self.setting)
        return self.setting == "all"


def lecture_id(page: Path) -> str:
    return "lec:" + re.sub(r"^\d+[-_]", "", page.stem)
