"""Reads a PDF as a test needs to."""

import unicodedata
from io import BytesIO
from pathlib import Path

from pypdf import PdfReader


def opened(pdf):
    return PdfReader(pdf if isinstance(pdf, Path) else BytesIO(pdf))


def pages_of(pdf):
    """Each page's text, with plain letters for mathematical ones, and single spaces."""
    texts = (unicodedata.normalize("NFKC", page.extract_text()) for page in opened(pdf).pages)
    return [" ".join(text.replace("\xad\n", "").replace("\u2060", "").split()) for text in texts]


def text_of(pdf):
    return " ".join(pages_of(pdf))


def links_of(pdf):
    """The addresses that it links to, and the pages, from 0, that its inner links lead to."""
    reader = opened(pdf)
    links = [each.get_object() for page in reader.pages for each in page.get("/Annots", [])]
    inner = [each["/Dest"] for each in links if "/Dest" in each]
    named = reader.named_destinations
    places = [named[each].page if isinstance(each, str) else each[0] for each in inner]
    return (
        [each["/A"]["/URI"] for each in links if "/A" in each],
        [reader.get_page_number(place.get_object()) for place in places],
    )


def bookmarks_of(pdf):
    def titles(items):
        return [titles(each) if isinstance(each, list) else each.title for each in items]

    return titles(opened(pdf).outline)
