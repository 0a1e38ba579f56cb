"""A saved e-mail as the text that its reader sees: the subject, and then the body.

Base64, quoted-printable and the message's character set are decoded. Of a plain and an HTML
version, the plain one is read, unless it is blank. HTML loses its markup. The other headers, and
attachments, are left out.
"""

import codecs
import re
from email import errors, message_from_bytes, policy
from email.message import EmailMessage
from html.parser import HTMLParser
from os import PathLike
from pathlib import Path
from typing import cast

from pacnotes._arguments import refusal

__all__ = ["read", "text"]

# One of these may begin any note. Two make it an e-mail.
_HEADERS = {"from", "to", "date", "subject", "received", "message-id", "return-path"}
_HEADERS |= {"mime-version", "content-type", "content-transfer-encoding"}
_ENCRYPTED = {"multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime"}
_UNSEEN_TAGS = {"script", "style", "title"}
# fmt: off
_BLOCK_TAGS = {
    "address", "article", "blockquote", "br", "center", "dd", "div", "dt", "footer", "h1", "h2",
    "h3", "h4", "h5", "h6", "header", "hr", "li", "p", "pre", "section", "table", "td", "th", "tr",
}
# fmt: on


def read(path: str | PathLike[str]) -> str:
    """The text of an e-mail saved as an `.eml` file, or of a plain UTF-8 file."""
    if not isinstance(path, str | PathLike):
        raise refusal("path", "the path of a saved e-mail", path)
    if not (data := Path(path).read_bytes()).strip():
        raise ValueError(f"{path} is empty. Save the message again.")
    try:
        if message := _parsed(data):
            return _shown(message, is_decoded=False)
        if b"\0" not in data:
            return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        pass
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    raise ValueError(
        f"{path} is neither an e-mail nor UTF-8 text. Save the message as an .eml file, "
        f"or paste its text."
    )


def text(source: str) -> str:
    r"""The text of an e-mail, given its source with the headers. Any other text is unchanged.

    Examples:
        >>> text("Subject: Hello\nContent-Transfer-Encoding: base64\n\nRlJFRSBtb25leQ==")
        'Hello\n\nFREE money'
        >>> text("Note: FREE money")
        'Note: FREE money'
    """
    if not isinstance(source, str):
        raise refusal("source", "a string", source)
    message = _parsed(source.encode(errors="replace"))
    return _shown(message, is_decoded=True) if message else source


def _parsed(data: bytes) -> EmailMessage | None:
    source = data.removeprefix(codecs.BOM_UTF8).lstrip()
    try:
        message = message_from_bytes(source, policy=policy.default)
    except IndexError:
        raise ValueError("the e-mail has a damaged header. Open it, and paste its text.") from None
    names = {name.lower() for name, _ in message.raw_items()}
    return message if len(names & _HEADERS) >= 2 else None


def _shown(message: EmailMessage, *, is_decoded: bool) -> str:
    body = _body(message, is_decoded).replace("\r\n", "\n")
    if shown := f"{message.get('subject', '').strip()}\n\n{body}".strip():
        return shown
    raise ValueError("the e-mail has no subject and no text, outside any attachments")


def _body(part: EmailMessage, is_decoded: bool) -> str:
    kind = part.get_content_type()
    if kind in _ENCRYPTED:
        raise ValueError("the e-mail is encrypted. Open it, and paste its text.")
    if part.is_multipart():
        inner = [p for p in cast(list[EmailMessage], part.get_payload()) if not p.is_attachment()]
        if kind == "multipart/alternative":
            inner.sort(key=lambda version: version.get_content_type() != "text/plain")
            return next(filter(None, (_body(version, is_decoded) for version in inner)), "")
        return "\n\n".join(filter(None, (_body(each, is_decoded) for each in inner)))
    if kind.startswith("multipart/"):
        raise ValueError("the e-mail is damaged: its parts cannot be found. Save it again.")
    if kind == "text/html":
        return _Page(_content(part, is_decoded)).text()
    return _content(part, is_decoded).strip() if kind == "text/plain" else ""


def _content(part: EmailMessage, is_decoded: bool) -> str:
    # The parser would take an encoding with a space after its name for no encoding.
    if transfer := part.get("content-transfer-encoding"):
        part.replace_header("content-transfer-encoding", transfer.cte)
    data = cast(bytes, part.get_payload(decode=True))
    if any(isinstance(defect, errors.InvalidBase64LengthDefect) for defect in part.defects):
        raise ValueError("the e-mail is damaged: its base64 is cut short. Save it again.")
    # Whoever made a string of the source has already decoded what was not wrapped in ASCII.
    is_wrapped = transfer and transfer.cte in {"base64", "quoted-printable"}
    charset = part.get_content_charset() or "utf-8"
    if is_decoded and not is_wrapped and not data.isascii():
        charset = "utf-8"
    try:
        return data.decode(charset, errors="replace")
    except LookupError:
        raise ValueError(
            f"the e-mail's character set, {charset!r}, is unknown. Open it, and paste its text."
        ) from None


class _Page(HTMLParser):
    """The words of an HTML document, with a line for each block."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self._pieces: list[str] = []
        self._is_seen = True
        # A browser skips such a section, where the parser may raise an error.
        self.feed(html.replace("<![", "<!"))
        self.close()

    def text(self) -> str:
        lines = (" ".join(line.split()) for line in "".join(self._pieces).split("\n"))
        return "\n".join(filter(None, lines))

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._is_seen = tag not in _UNSEEN_TAGS
        self._pieces.append("\n" * (tag in _BLOCK_TAGS))

    def handle_endtag(self, tag: str) -> None:
        self._is_seen = True
        self._pieces.append("\n" * (tag in _BLOCK_TAGS))

    def handle_data(self, data: str) -> None:
        if self._is_seen:
            self._pieces.append(re.sub(r"\s", " ", data))
