"""An author's comments are not published. A mark is a comment that the site acts on."""

import re

# The last is where Material's blog ends an excerpt.
_MARK = re.compile(
    r"<!-- (?:index of results|glossary|table of bounds|address of the \w+|more) -->"
)
_IN_HTML = re.compile(r"(?si)<(script|style|textarea)\b.*?</\1>|(?P<comment><!--.*?-->)")


def is_mark(comment: str) -> bool:
    return bool(_MARK.fullmatch(comment))


def stripped(html: str) -> str:
    """Shown code is escaped by now, so it keeps its comments."""

    def kept(found: re.Match[str]) -> str:
        return "" if found["comment"] and not is_mark(found[0]) else found[0]

    return _IN_HTML.sub(kept, html) if "<!--" in html else html
