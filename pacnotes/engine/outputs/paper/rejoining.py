"""Lines of a formula that were broken to fit a phone, put back together for paper."""

from copy import deepcopy
from typing import Any


def rejoined(math: Any) -> Any | None:
    r"""A copy in which each row that starts `&\quad` runs on from the one above, if any does."""
    if math.get("class") == "tagged" or not any(map(_runs_on, math.iterfind("mtable/mtr"))):
        return None
    whole = deepcopy(math)
    for row in filter(_runs_on, whole.findall("mtable/mtr")):
        row.getprevious()[-1].extend(row[1][1:])
        row.getparent().remove(row)
    return whole


def _runs_on(row: Any) -> bool:
    is_pair = len(row) == 2 and row.getprevious() is not None and len(row.getprevious()) == 2
    indented = "mtd[2][*[1][self::mspace][@width='1em']][*[2][self::mo][not(@lspace)]]"
    return is_pair and not len(row[0]) and bool(row.xpath(indented))
