"""Addresses in the site. One from its top has no slash before it, as in `lectures/a/#b`."""

import posixpath
from functools import lru_cache
from urllib.parse import urldefrag, urljoin, urlsplit


def is_local(link: str) -> bool:
    parts = urlsplit(link)
    return not (parts.scheme or parts.netloc)


def from_top(link: str, page: str) -> str:
    """The address that a local link on this page leads to."""
    return urljoin(f"/{page}", link)[1:]


# Each edit under `mkdocs serve` asks for the same links again.
@lru_cache(maxsize=8192)
def relative(address: str, page: str) -> str:
    """The link on this page that leads to the address."""
    path, fragment = urldefrag(address)
    link = posixpath.relpath(f"/{path}", posixpath.dirname(f"/{page}")) + "/" * path.endswith("/")
    return f"{'' if path == page else link}#{fragment}" if fragment else link
