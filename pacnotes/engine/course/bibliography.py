"""A source that is cited only where nothing is published is not listed either."""

from urllib.parse import unquote

from pacnotes.engine.course.references import named_by_deck
from pacnotes.engine.document.nodes import Element, Node, Nodes, Reference, Text, tag_of, visible
from pacnotes.engine.document.page import Document

# An empty list's heading stays, since the table of contents has it.
_NONE = Element.of("p", [Text("The published pages cite none.")])


def trim(present: list[Document], absent: list[Document]) -> None:
    """One that nothing at all cites is there as further reading, and stays."""
    withheld = {each.id for it in present + absent for each in it.withheld_references}
    if not (unseen := withheld | _named_by(absent)):
        return
    unseen -= _named_by(present)
    for document in present:
        anchors = {each.anchor for each in document.sources if each.id in unseen}
        for parent in [document, *document.all(Node)] if anchors else ():
            for listing in [each for each in parent.children if tag_of(each) == "dl"]:
                document.amend(listing, _without(anchors, listing.children))
                if not visible(listing.children):
                    beside = [_NONE if each is listing else each for each in parent.children]
                    document.amend(parent, beside)


def _named_by(documents: list[Document]) -> set[str]:
    on_pages = (each.derived(_named_on_page) for each in documents)
    return set[str]().union(*on_pages, *(named_by_deck(each.page) for each in documents))


def _named_on_page(document: Document) -> set[str]:
    """A link to an entry's anchor counts as a citation."""
    links = [each.attributes for each in document.all(Element) if each.tag in {"a", "autoref"}]
    anchors = (
        it.get("identifier") or unquote(it.get("href", "").partition("#")[2]) for it in links
    )
    return {each.id for each in document.all(Reference)} | {f"@{each}" for each in anchors}


def _without(anchors: set[str], entries: Nodes) -> Nodes:
    """An entry runs from its `dt` to the next."""
    kept, is_kept = [], True
    for node in entries:
        if isinstance(node, Element) and node.tag == "dt":
            is_kept = node.attributes.get("id") not in anchors
        if is_kept:
            kept.append(node)
    return kept
