"""Markdown's step that sets raw HTML aside, mended so that it cannot move text about."""

from markdown.extensions.md_in_html import HTMLExtractorExtra
from markdown.preprocessors import Preprocessor


class RawHtml(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        extractor = _Extractor(self.md)
        extractor.feed("\n".join(lines))
        extractor.close()
        return "".join(extractor.cleandoc).split("\n")


class _Extractor(HTMLExtractorExtra):
    def get_endtag_text(self, tag: str) -> str:
        """After unfinished markup, Markdown loses its place, and would copy some later text."""
        typed = super().get_endtag_text(tag)
        return typed if typed.lower().startswith(f"</{tag}") else f"</{tag}>"
