"""The ways to the lectures, in words: one under each lecture's title, and all of them as a map."""

from collections.abc import Mapping, Sequence

from pacnotes.engine.course.addresses import relative
from pacnotes.engine.course.needs import Link, Stop, Way
from pacnotes.engine.document.nodes import Element, Node, Nodes, Text

# No more numbers than this stand side by side on a phone.
_MOST_COLUMNS = 20
_KEY = {
    "read": "Read some or all of it.",
    "looked-up": "Look up a definition.",
    "destination": "The lecture that you want.",
}
_UNSEARCHED = {"data-search-exclude": ""}


def overview(way: Way, here: str) -> Element:
    """How long the lecture is and what it needs, folded round the way to it."""
    length = f"About {_duration(way.destination.minutes)} to read"
    if way.exercises:
        length += f", and {way.exercises} exercise{'s' * (way.exercises > 1)}"
    summary = _of("summary", f"{length}. {_needs(way)}")
    return Element.of("details", [summary, *_steps(way, here)], {"class": "needs", **_UNSEARCHED})


def course_map(ways: Mapping[str, Way], here: str) -> Nodes:
    """A row for each lecture, with a column for each that it may need."""
    columns = {address: column for column, address in enumerate(ways, 1)}
    meanings = (_of("span", _of("span", kind=f"stop {it}"), f" {_KEY[it]} ") for it in _KEY)
    key = _of("p", *meanings, kind="key")
    rows = [_row(way, columns, here) for way in ways.values()]
    attributes = {
        "class": "course-map on-screen" + " crowded" * (len(ways) > _MOST_COLUMNS),
        "style": f"--lectures: {len(ways)}",
    }
    return [Element.of("div", [key, *rows], attributes | _UNSEARCHED)] if ways else []


def _row(way: Way, columns: Mapping[str, int], here: str) -> Element:
    goal = way.destination
    stops = [each for each in [*way.before, goal] if each.number]
    stops.sort(key=lambda each: columns[each.page.address])
    dots: Nodes = []
    for stop in stops:
        kind = "destination" if stop is goal else "read" if stop.minutes else "looked-up"
        place = {"class": f"stop {kind}", "style": f"--column: {columns[stop.page.address]}"}
        dots += [Element.of("span", [Text.of(stop.number)], place), Text(" ")]
    first, last = (columns[each.page.address] for each in (stops[0], stops[-1]))
    line = {"class": "line", "style": f"--first: {first}; --last: {last}", "aria-hidden": "true"}
    summary = _of(
        "summary",
        _of("span", f"{goal.page.label} ", kind="name"),
        _of("span", f"{_duration(way.minutes, is_brief=True)} ", kind="time"),
        Element.of("span", dots, line),
        # For a reader who cannot see the line.
        _of("span", _needs(way), kind="spoken"),
    )
    address = {"data-lecture": relative(goal.page.address, here)}
    return Element.of("details", [summary, *_steps(way, here)], address)


def _needs(way: Way) -> str:
    read = [each for each in way.before if each.minutes]
    looked_up = [each.number for each in way.before if each.number and not each.minutes]
    needs = []
    if whole := [each.number for each in read if not each.last]:
        needs.append(_lectures(whole))
    if partly := [each.number for each in read if each.last]:
        needs.append(f"part{'s' * (len(partly) > 1)} of {_lectures(partly)}")
    if looked_up:
        needs.append(f"definitions from {_lectures(looked_up)}")
    return f"Needs {', and '.join(needs)}." if needs else "Needs no other lecture."


def _steps(way: Way, here: str) -> Nodes:
    goal, blocks = way.destination, list[Node]()
    if way.before:
        steps = [_step(each, here) for each in way.before]
        steps.append(_of("li", "Read ", _link(goal.page, here), f": {_duration(goal.minutes)}."))
        lead = f"The shortest way takes about {_duration(way.minutes)} in all."
        blocks += [_of("p", lead), _of("ul", *steps, kind="way")]
    else:
        lead = " rest on no other page, so you can start there."
        blocks.append(_of("p", "The statements and proofs of ", _link(goal.page, here), lead))
    for words, links in ("text also mentions", way.mentioned), ("exercises use", way.practised):
        if links:
            numbers = _listed([[_link(each, here)] for each in links])
            blocks.append(_of("p", f"Its {words} lecture{'s' * (len(links) > 1)} ", *numbers, "."))
    return blocks


def _step(stop: Stop, here: str) -> Element:
    page = _link(stop.page, here)
    wanted = _listed([_named(each, here) for each in stop.wanted])
    if not stop.minutes:
        return _of("li", "In ", page, ", look up ", *wanted, ".")
    said: list[Node | str] = ["Read ", page]
    if stop.last:
        said += [" as far as ", _link(stop.last, here)]
    said.append(f": {_duration(stop.minutes)}.")
    if wanted:
        said += [" You need ", *wanted, "."]
    return _of("li", *said, kind="read")


def _named(link: Link, here: str) -> Nodes:
    return [_link(link, here), Text.of(link.title and f" ({link.title})")]


def _link(link: Link, here: str) -> Node:
    if link.address == here:
        return Text.of(link.label)
    attributes = {"href": relative(link.address, here), "class": "reference"}
    return Element.of("a", [Text.of(link.label)], attributes)


def _lectures(numbers: Sequence[str]) -> str:
    *others, last = numbers
    return f"lectures {', '.join(others)} and {last}" if others else f"lecture {last}"


def _listed(items: list[Nodes]) -> Nodes:
    """As in "a, b and c"."""
    nodes: Nodes = []
    for number, item in enumerate(items, 1):
        if nodes:
            nodes.append(Text(" and " if number == len(items) else ", "))
        nodes += item
    return nodes


def _duration(minutes: int, *, is_brief: bool = False) -> str:
    hours, rest = divmod(minutes, 60)
    units = ("h", "min") if is_brief else ("hour" + "s" * (hours > 1), "minutes")
    counts = zip((hours, rest), units, strict=True)
    return " ".join(f"{count}\xa0{unit}" for count, unit in counts if count)


def _of(tag: str, *children: Node | str, kind: str = "") -> Element:
    nodes = [Text.of(each) if isinstance(each, str) else each for each in children]
    return Element.of(tag, nodes, {"class": kind} if kind else {})
