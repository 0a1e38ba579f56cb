"""Everything reaches a page as it would reach a notebook, through Jupyter's display protocol."""

import sys
from typing import Any


def shell() -> Any:
    """The IPython shell that is running this code, if any."""
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


def display(bundle: dict[str, Any]) -> None:
    """Show the bundle, which holds one thing in several media types. A script prints its text."""
    if shell():
        shell().display_pub.publish(bundle)
    else:
        print(bundle["text/plain"])
