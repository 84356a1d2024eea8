"""Which columns to read: those asked for, and a few that help to understand the rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from slrreport.columns import find_column, loose
from slrreport.data.cells import (
    YEAR,
    cells_of,
    count_filled,
    is_word,
    kind_of,
    may_be_months,
    mostly,
)
from slrreport.data.header import Header
from slrreport.data.table import RawTable, Request, Row

MOST_UNASKED = 12
MOST_EXTRA_CELLS = 3_000_000


@dataclass(frozen=True)
class Choice:
    converted: dict[int, list[int]]  # Each with the columns beside it that share its heading.
    text: list[int]
    by_name: dict[str, int]

    @property
    def positions(self) -> set[int]:
        return {*self.converted, *self.text}.union(*self.converted.values())


def column_names(titles: Sequence[str]) -> list[str]:
    return [title or f"column {i + 1}" for i, title in enumerate(titles)]


def choose(titles: list[str], request: Request) -> Choice:
    names, found, beside = column_names(titles), {}, {}
    for wanted in request.asked:
        same = [i for i, title in enumerate(titles) if title and loose(title) == loose(wanted)]
        first = same[0] if same else len(titles)
        others = range(first + 1, len(titles))
        under = list(takewhile(lambda i: titles[i] in ("", titles[first]), others))  # noqa: B023
        if same and set(same[1:]) <= set(under):
            found[str(wanted)], beside[first] = first, under
        else:
            found[str(wanted)] = find_column(names, wanted, request.source)
    text = [found[str(wanted)] for wanted in request.text]
    if request.columns is None:
        return Choice({i: [] for i in range(len(names)) if i not in text}, text, found)
    converted = {i: beside.get(i, []) for i in (found[str(wanted)] for wanted in request.columns)}
    return Choice(converted, [i for i in text if i not in converted], found)


def plan_table(
    header: Header, request: Request, rows: int
) -> tuple[RawTable, list[int], list[int]]:
    """A table still without rows, the columns to read, and those of them that must stay text."""
    choice = choose(header.names, request)
    others = [i for i in range(len(header.names)) if i not in choice.positions]
    unasked = structure_columns(header.data_rows, others)
    worded = [i for i in others if i not in header.kinds]
    numeric = [i for i in others if i in header.kinds]
    # The first column names a total; one with gaps at the end shows a shifted row.
    ends = [i for i in others if i == 0 or (i == len(header.names) - 1 and i in worded)]
    extra = list(dict.fromkeys([*ends, *unasked, *worded[:3], *numeric[:6]]))
    extra = extra[: max(MOST_EXTRA_CELLS // max(rows, 1), len(ends))]
    table = RawTable(request.source, header.names, notes=header.notes, units=header.units)
    table.unasked = [i for i in unasked if i in extra]
    table.naming = naming_columns(header.data_rows, range(len(header.names)))
    return table, sorted({*choice.positions, *extra}), choice.text


def naming_columns(data_rows: Sequence[Row], columns: Sequence[int]) -> list[int]:
    """The columns of words that are nearly all different."""
    rows, found = [row for row in data_rows if count_filled(row) > 1], []
    for i in columns[:200]:
        cells = cells_of(rows, i)
        if len(set(cells)) >= max(0.9 * len(rows), 2) and mostly(is_word, cells[:20]):
            found.append(i)
    return found


def structure_columns(data_rows: Sequence[Row], columns: list[int]) -> list[int]:
    """The columns of times, then those of names or whole numbers that repeat."""
    ranks = {}
    for i in columns[:200]:
        cells = cells_of(data_rows, i)
        some = cells[:: max(1, len(cells) // 20)]
        if not cells:
            continue
        calendar = all(YEAR.match(c) and c.isdigit() and len(c) in (4, 6, 8) for c in some)
        if calendar or may_be_months(some) or mostly(lambda c: kind_of(c) == "time", some):
            ranks[i] = 0
        elif all(cell.isdigit() or kind_of(cell) != "number" for cell in some):
            ranks[i] = 1 if len(set(cells)) < len(cells) else 2
    # Subjects may first recur below the sampled rows.
    found = [i for i, rank in ranks.items() if rank < 2 or len(data_rows) > 300]
    return sorted(found, key=lambda i: ranks[i])[:MOST_UNASKED]
