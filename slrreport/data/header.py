"""Find where a table begins, in the first rows of a file or a sheet."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from slrreport.columns import loose
from slrreport.data.cells import YEAR, cells_of, extent, filled, is_word, kind_of, spread
from slrreport.data.descriptions import (
    Kinds,
    are_units,
    headings_of,
    read_descriptions,
    with_subheadings,
    words_of,
)
from slrreport.data.table import MAX_COLUMNS, Request, Row, check_limit, left_out
from slrreport.errors import SlrError


@dataclass
class Header:
    names: list[str]
    start: int  # How many rows stand above the data.
    body: list[Row]  # The first rows of data.
    kinds: Kinds  # Of the columns that hold numbers or times.
    units: dict[int, str]
    notes: list[str]
    row: int | None  # Where the names stand, from 0.


def find_header(head: list[Row], request: Request) -> Header:
    """The header is the row that holds the names asked for, or else heads the numbers."""
    width = max(map(extent, head), default=0)
    if not width:
        raise SlrError(f"{request.source} is empty.")
    check_limit(request.source, width, MAX_COLUMNS, "columns")
    head = [row[:width] + [""] * (width - len(row)) for row in head]
    marks = {mark for mark in request.na if not kind_of(mark)}
    rows = [["NA" if cell in marks else cell for cell in row] for row in head] if marks else head

    first, kinds, width = _first_data(rows, 0)
    # A comment is a header only if it has a name for each column.
    rows = [
        [""] * len(row) if i < first and row[0][:1] == "#" and extent(row) != width else row
        for i, row in enumerate(rows)
    ]
    top = _row_with_names(rows, first, request)
    if top is None:
        top = _row_above_numbers(rows, first, kinds, width)
    if top is None:
        while first and any(rows[first - 1]) and not words_of(rows[first - 1], kinds):
            first -= 1
        notes = [left_out(range(1, first + 1), "above the table")] if first else []
        notes.append("The file has no header, so its columns are named by position.")
        return Header([""] * width, first, head[first:], kinds, {}, notes, None)

    first, kinds, width = _first_data(rows, top + 1)
    names = _names(rows, top)
    names = names[: max(width, extent(names))]
    above = top - (names != rows[top][: len(names)])
    notes = [left_out(range(1, above + 1), "above the table")] if above else []
    if loose(bare := names[0].lstrip("# ")) in map(loose, request.asked):
        names[0] = bare  # NumPy writes the header as a comment.
    start = top + 1
    if start < len(rows) and (subheaded := with_subheadings(names, rows[start], kinds)):
        names, start = subheaded, start + 1
    start, units, more = read_descriptions(rows, range(start, first + 1), names, kinds)
    return Header(names, start, head[start:], kinds, units, notes + more, top)


def _first_data(rows: list[Row], begin: int) -> tuple[int, Kinds, int]:
    """The first table's first row of data, its columns of values, and its width."""
    run = _first_run(rows, begin)
    if not run:
        return begin, {}, max(map(extent, rows[begin:]), default=0)
    sample = spread([rows[i] for i in run[len(run) // 3 :]], 20)
    kinds = {}
    for column in range(len(rows[0])):
        found = Counter(map(kind_of, cells_of(sample, column)))
        if found and 2 * found[""] <= found.total():
            kinds[column] = max(("number", "time"), key=lambda kind: found[kind])

    def is_data(row: Row) -> bool:
        return 2 * sum(bool(row[i]) for i in kinds) > len(kinds) and not words_of(row, kinds)

    # One such row may be an export date; two running are a table.
    running = (i for i, after in pairwise(run) if is_data(rows[i]) and is_data(rows[after]))
    width = Counter(extent(rows[i]) for i in run).most_common(1)[0][0]
    return next(running, run[0]), kinds, max(width, max(kinds, default=0) + 1)


def _first_run(rows: list[Row], begin: int) -> list[int]:
    """The first rows of values that make a table with no heading between them, else the most."""
    runs: list[list[int]] = [[]]
    for i, row in enumerate(rows[begin:], begin):
        if any(map(kind_of, row)):
            runs[-1] += [] if row[0].startswith("# ") else [i]
        elif sum(map(is_word, row)) > 1 or (any(row) and not any(rows[i - 1])):
            runs.append([])
    return next((run for run in runs if _is_table([rows[i] for i in run])), max(runs, key=len))


def _is_table(rows: list[Row]) -> bool:
    """Settings have few rows or one value a row. Descriptions give now a date, now a count."""
    full = sum(sum(bool(kind_of(cell)) for cell in row[:12]) > 1 for row in rows)
    if full <= max(2, len(rows) / 2):
        return False
    return not {"number", "time"} <= {kind_of(row[1]) for row in rows[:8]}


def _names(rows: list[Row], top: int) -> Row:
    """A row's names. The row above supplies one that is absent, and tells repeated ones apart."""
    names = rows[top]
    if not top or filled(rows[top - 1]) < 2 or extent(rows[top - 1]) > extent(names):
        return names
    counts, above = Counter(names), rows[top - 1]
    headings = headings_of(above)
    return [
        f"{heading} {name}".strip() if name and counts[name] > 1 and heading != name else name or up
        for name, up, heading in zip(names, above, headings, strict=True)
    ]


def _row_with_names(rows: list[Row], first: int, request: Request) -> int | None:
    positions = {str(i + 1) for i in range(len(rows[0]))}
    names = {loose(name) for name in request.asked if str(name) not in positions}
    if not names:
        return None
    # A name such as 2024 may also be a cell of the data.
    below = range(first + 1, 0 if all(map(kind_of, names)) else len(rows))
    above = sorted(range(first + 1), key=lambda i: (i == first, -filled(rows[i]), -i))
    for i in [*above, *below]:
        if names <= {*map(loose, rows[i]), *map(loose, _names(rows, i) if i < first else ())}:
            own = names & set(map(loose, rows[i]))
            if own or not names & set(map(loose, rows[i - 1])):
                return rows.index(rows[i])  # Each printed page may repeat it.
    return None


def _row_above_numbers(rows: list[Row], first: int, kinds: Kinds, width: int) -> int | None:
    if not kinds:
        return max(range(min(len(rows), 20)), key=lambda i: filled(rows[i]))

    def score(i: int) -> tuple[int, int, int]:
        years = {rows[i][j] for j in kinds if YEAR.fullmatch(rows[i][j])}
        return len(words_of(rows[i], kinds) | years), -abs(filled(rows[i]) - width), i

    def are_years(row: Row) -> bool:
        return sum(bool(YEAR.fullmatch(row[i])) for i in kinds) > max(1, len(kinds) - 2)

    # A title fills only the first cell.
    worded = [i for i in range(first + 1) if words_of(rows[i], kinds)]
    worded = [i for i in worded if extent(rows[i]) > 1 or width == 1]
    top = max(worded, key=score, default=None)
    is_partial = top is None or len(words_of(rows[top], kinds)) < len(kinds)
    if is_partial and are_years(rows[first]) and not any(map(are_years, rows[first + 1 :][:3])):
        return first
    if top is None:
        return None
    # Of several rows that name every column, the lower ones describe them.
    if any(kind_of(cell) == "time" for cell in rows[top][1:]) and 0 in kinds:
        return min(i for i in worded if all(map(any, rows[i:top])))  # Such as a release date.
    inner = {i: kind for i, kind in kinds.items() if i}
    for i in range(top - 1, -1, -1):
        if extent(rows[i]) != extent(rows[top]) or not all(rows[i][j] for j in inner):
            break
        if len(words_of(rows[i], inner)) == len(inner) > 1:
            top = i
    if top - 1 in worded and filled(rows[top - 1]) >= filled(rows[top]):
        top -= are_units(words_of(rows[top], kinds))
    return rows.index(rows[top])
