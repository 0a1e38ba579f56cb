"""Searches all that a built site holds, whatever it is packed or escaped in."""

import gzip
import html
import json
import re
import unicodedata
from zipfile import ZipFile

from pypdfium2 import PdfDocument


def texts(site):
    """Each file's text, both as it is and as a reader would see it."""
    found = {}
    for path in (each for each in site.rglob("*") if each.is_file()):
        name = path.relative_to(site).as_posix()
        if path.suffix in {".whl", ".zip"}:
            with ZipFile(path) as archive:
                for member in archive.namelist():
                    found[f"{name}/{member}"] = _read(member, archive.read(member))
        else:
            found[name] = _read(name, path.read_bytes())
    assert found
    return found


def holders(found, words):
    """The names of the files that hold the words, however they are spaced."""
    return sorted(name for name, text in found.items() if "".join(words.split()) in text)


def pdf_pages(pdf):
    """Each page's text, with plain letters for mathematical ones, and single spaces."""
    with PdfDocument(pdf) as document:
        pages = [page.get_textpage().get_text_range() for page in document]
    # PDFium gives U+FFFE for a hyphen at the end of a line.
    plain = (re.sub("[\ufffe\u2060]", "", unicodedata.normalize("NFKC", text)) for text in pages)
    return [" ".join(text.split()) for text in plain]


def _read(name, data):
    if name.endswith(".pdf") and data:
        data = "".join(pdf_pages(data)).encode()
    text = (gzip.decompress(data) if name.endswith(".gz") else data).decode(errors="replace")
    if name.endswith((".json", ".ipynb")):
        text = "".join(_strings(json.loads(text)))
    if name.endswith((".json", ".html", ".svg")):
        text += html.unescape(re.sub(r"<[^<>]*>", "", text))
    return "".join(text.split())


def _strings(value):
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        for each in value:
            yield from _strings(each)
    else:
        yield str(value)
