"""Puts the entries of a BibTeX file where a page says `<!-- bibliography: file.bib -->`."""

import codecs
import re
from html import escape
from typing import Any

from pacnotes.engine.document.page import Document, Target
from pacnotes.engine.problems import PageError, Source

MARK = re.compile(r"<!-- bibliography: (.+?) -->")


def expand(lines: list[str], document: Document) -> list[str]:
    expanded = []
    for line in lines:
        mark = MARK.fullmatch(line.strip())
        is_meant = mark and mark[0] in document.page.source.prose
        expanded += _listing(mark, document).split("\n") if mark and is_meant else [line]
    return expanded


def _listing(mark: re.Match[str], document: Document) -> str:
    from pybtex.database import parse_string
    from pybtex.exceptions import PybtexError

    page = document.page
    try:
        source = Source.read(page.path.parent / mark[1])
    except PageError as error:
        document.problems += error.problems
        return ""
    except OSError as error:
        document.problems += page.source.problems(
            mark[0], f"cannot read {mark[1]}: {error.strerror}"
        )
        return ""
    try:
        entries = parse_string(source.text, "bibtex").entries
    except PybtexError as error:
        repeated = source.lines(str(error).rpartition(": ")[2])[-1:]
        line = getattr(error, "lineno", None) or next(iter(repeated), 1)
        document.problems.append(source.problem(line, str(error)))
        return ""
    groups: dict[str, list[str]] = {"Textbooks": [], "Papers": []}
    for label, key, entry in sorted((_label(each), key, each) for key, each in entries.items()):
        if not (_people(entry) and entry.fields.get("title") and _year(entry)):
            document.problems += source.problems(key, f"{key} needs an author, a title and a year")
        document.sources.append(Target(f"@{key}", "source", label))
        item = f'<dt id="{escape(key)}">{escape(label)}</dt>\n<dd>{_described(entry)}</dd>'
        groups["Textbooks" if entry.type == "book" else "Papers"].append(item)
    lists = {
        title: "\n".join(["<dl>", *items, "</dl>"]) for title, items in groups.items() if items
    }
    return "\n\n".join(f"## {title}\n\n" * (len(lists) > 1) + text for title, text in lists.items())


def _label(entry: Any) -> str:
    names = [_text(" ".join(each.prelast_names + each.last_names)) for each in _people(entry)]
    many = len(names) > 4 or names[-1:] == ["others"]
    return f"{f'{names[0]} et al.' if many else _joined(names)} {_year(entry)}"


def _described(entry: Any) -> str:
    def field(*names: str) -> str:
        return escape(_text(next(filter(None, map(entry.fields.get, names)), "")), quote=False)

    people = [
        " ".join(
            each.bibtex_first_names + each.prelast_names + each.last_names + each.lineage_names
        )
        for each in _people(entry)
    ]
    title, venue = field("title"), field("journal", "journaltitle", "booktitle")
    edition = field("edition") and f", {field('edition')} edition"
    issue = field("volume") + (field("number") and f"({field('number')})")
    where = [
        venue and f"<em>{venue}</em> {issue}".strip(),
        field("pages") if venue else field("publisher", "school", "institution", "howpublished"),
        escape(_year(entry)),
    ]
    sentences = [
        escape(_text(_joined(people)), quote=False),
        f"<em>{title}</em>{edition}" if entry.type == "book" else title,
        ", ".join(filter(None, where)),
        field("note"),
        field("annote", "annotation"),
    ]
    text = " ".join(each + "." * (each[-1] not in ".?!") for each in sentences if each)
    doi = entry.fields.get("doi")
    address = f"https://doi.org/{doi}" if doi else entry.fields.get("url", "")
    return f'{text} <a href="{escape(address)}">Online</a>.' if address.startswith("http") else text


def _people(entry: Any) -> list[Any]:
    return list(entry.persons.get("author") or entry.persons.get("editor") or [])


def _year(entry: Any) -> str:
    return _text(entry.fields.get("year") or entry.fields.get("date", "")[:4])


def _joined(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _text(latex: str) -> str:
    """A field with its accents read and its braces dropped. Its formulas are left for the page."""
    import latexcodec  # noqa: F401

    parts = re.split(r"((?<!\\)\$.*?\$|\\\$|https?://[^\s{}]+)", " ".join(latex.split()))
    for index in range(0, len(parts), 2):
        plain = re.sub(
            r"\\(?:emph|text(?:it|bf|sc|rm|tt)|url|mbox)\b|(?<!\\)(?=%)",
            lambda hit: "" if hit[0] else "\\",
            parts[index],
        )
        # The decoder would drop a space at the start, as TeX does.
        decoded = codecs.decode("{}" + plain, "ulatex")  # type: ignore[call-overload]
        parts[index] = re.sub(r"[{}]", "", decoded)
    return "".join(parts)
