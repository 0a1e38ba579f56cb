"""Boxes, colours and labels on a formula, which do not change what it says."""

import re

BRACED = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_NOTHING = re.compile(rf"\\(?:color|[hv]space\*?|[hv]?phantom)\s*{BRACED}")
_AROUND = re.compile(
    rf"(?:\\(?:boxed|(?:under|over)brace)|\\(?:textcolor|overset|underset|stackrel)\s*{BRACED}"
    rf"|\\(?:mathbf|boldsymbol)(?=\s*\{{(?![01]\}})[\d.]+\}}))\s*(?P<inside>{BRACED})"
    rf"(?P<label>\s*[_^]\s*(?:{BRACED}|\\?\w+))?"
)


def undecorated(tex: str) -> str:
    """The TeX with spaces for its decorations, so that all else keeps its position."""
    tex = _NOTHING.sub(lambda found: " " * len(found[0]), tex)
    while found := _AROUND.search(tex):
        inside = found["inside"][1:-1]
        is_whole = re.search(r"[=<>]|\\[lg]eq?\b|\\approx|\\iff|\\implies", inside)
        # The eye takes what is in a box, or over a brace, as one thing.
        opening, closing = "  " if is_whole or re.fullmatch(r"[\d.]+", inside) else "()"
        end = found.end() if "brace" in found[0][:12] else found.end("inside")
        bare = f"{opening}{inside}{closing}".rjust(found.end("inside") - found.start())
        tex = tex[: found.start()] + bare.ljust(end - found.start()) + tex[end:]
    return tex
