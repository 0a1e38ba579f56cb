"""Searches all that a built site holds, whatever it is packed or escaped in."""

import gzip
import html
import json
import re
from io import BytesIO
from zipfile import ZipFile

from pypdf import PdfReader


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


def _read(name, data):
    if name.endswith(".pdf") and data:
        data = "".join(page.extract_text() for page in PdfReader(BytesIO(data)).pages).encode()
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
