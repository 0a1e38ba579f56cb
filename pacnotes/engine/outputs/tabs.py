"""A set of tabs, for an output that shows them one after another."""

from pacnotes.engine.document import nodes as n


def of(element: n.Element) -> list[tuple[n.Node, n.Node]]:
    """Each label with its body, in either style of `pymdownx.tabbed`, if it is such a set."""
    if "tabbed-set" not in element.classes:
        return []
    parts = [each for each in n.visible(element.children) if n.tag_of(each) != "input"]
    labels, bodies = parts[::2], parts[1::2]
    if "tabbed-alternate" in element.classes and len(parts) == 2:
        labels, bodies = (n.visible(each.children) for each in parts)
    if set(map(n.tag_of, labels)) != {"label"} or len(labels) != len(bodies):
        return []
    return list(zip(labels, bodies, strict=True))
