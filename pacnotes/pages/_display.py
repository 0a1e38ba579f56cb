"""Everything reaches a page as it would reach a notebook, through Jupyter's display protocol."""

import sys
from typing import Any


def shell() -> Any:
    """The IPython shell that is running this code, if any."""
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


def display(bundle: dict[str, Any], *, caller: str) -> None:
    """Show the bundle, which holds one thing in several media types."""
    if not shell():
        raise RuntimeError(f'{caller}() works only in a page\'s `exec="on"` block, or a notebook')
    shell().display_pub.publish(bundle)
