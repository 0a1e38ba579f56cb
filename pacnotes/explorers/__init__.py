"""What each interactive figure starts from. Its scripts and styles stand beside it."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Explorer:
    """An interactive figure, for `show(..., explorer=)`.

    Attributes:
        name: The name of its package, with hyphens.
        data: What the script is given, as JSON.
        statements: The ids of the statements that it links to, on a site that has them.
    """

    name: str
    data: Mapping[str, object]
    statements: tuple[str, ...] = ()
