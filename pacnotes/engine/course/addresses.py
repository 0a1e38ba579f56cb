"""Addresses in the site. One from its top has no slash before it, as in `lectures/a/#b`."""

import posixpath
from functools import lru_cache
from urllib.parse import urljoin, urlsplit


def is_local(link: str) -> bool:
    parts = urlsplit(link)
    return not (parts.scheme or parts.netloc)


def from_top(link: str, page: str) -> str:
    """The address that a local link on this page leads to."""
    return urljoin(f"/{page}", link)[1:]


def relative(address: str, page: str) -> str:
    """The link on this page that leads to the address."""
    path, _, fragment = address.partition("#")
    if not fragment:
        return _between(page, path)
    return f"{'' if path == page else _between(page, path)}#{fragment}"


# Many links join the same two pages.
@lru_cache(maxsize=8192)
def _between(page: str, path: str) -> str:
    return posixpath.relpath(f"/{path}", posixpath.dirname(f"/{page}")) + "/" * path.endswith("/")
