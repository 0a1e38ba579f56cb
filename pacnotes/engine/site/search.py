"""Mends Material's search for pages that are mostly drawings and formulas."""

import re

_UNSEARCHED = re.compile(r"<(svg|math|details)\b[^>]* data-search-exclude.*?</\1>", re.DOTALL)
_PLACE = re.compile(r"<!--set aside (\d+)-->")


def set_aside(content: str) -> tuple[str, list[str]]:
    """The content less its drawings, formulas and folded code, which are slow to skip."""
    parts: list[str] = []

    def place(part: re.Match[str]) -> str:
        parts.append(re.sub(' data-search-exclude(="")?', "", part[0], count=1))
        return f"<!--set aside {len(parts) - 1}-->"

    return _UNSEARCHED.sub(place, content), parts


def put_back(content: str, parts: list[str]) -> str:
    return _PLACE.sub(lambda place: parts[int(place[1])], content)


def name_dialog(html: str) -> str:
    dialog = 'data-md-component="search" role="dialog"'
    return html.replace(dialog, f'{dialog} aria-label="Search"')
