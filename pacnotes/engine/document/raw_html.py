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
    # The open elements that have the attribute `markdown`.
    mdstack: list[str]

    def get_endtag_text(self, tag: str) -> str:
        """After unfinished markup, Markdown loses its place, and would copy some later text."""
        typed = super().get_endtag_text(tag)
        return typed if typed.lower().startswith(f"</{tag}") else f"</{tag}>"

    def handle_empty_tag(self, data: str, is_block: bool) -> None:
        """Markdown would hold back what follows a block on its line, until the next raw HTML."""
        if self.intail and not (self.inraw or self.mdstack):
            self.cleandoc.append(self.md.htmlStash.store(data))
        else:
            super().handle_empty_tag(data, is_block)
