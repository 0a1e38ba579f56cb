"""The options of `pacnotes` under `markdown_extensions`."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Settings:
    # True, or the patterns of the pages where every formula is tested and no result is typed.
    rigorous: bool | list[str] = False

    @classmethod
    def read(cls, options: dict[str, Any]) -> "Settings":
        known = [each.name for each in fields(cls)]
        if unknown := options.keys() - known:
            raise ValueError(f"pacnotes has no option {min(unknown)!r}; it has {', '.join(known)}")
        settings = cls(**options)
        patterns = [] if isinstance(settings.rigorous, bool) else settings.rigorous
        if not (isinstance(patterns, list) and all(isinstance(each, str) for each in patterns)):
            raise ValueError("rigorous must be true, false, or a list such as [lectures/*]")
        return settings

    def is_rigorous(self, page: Path) -> bool:
        chosen = self.rigorous
        return chosen if isinstance(chosen, bool) else any(map(page.match, chosen))
