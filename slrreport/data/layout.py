"""Find a table in the first and last rows of a file or a sheet."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache

from slrreport.columns import find_column, loose
from slrreport.data.dates import is_date
from slrreport.data.missing import MARKS
from slrreport.data.numbers import is_number, marks_shown
from slrreport.data.table import MAX_COLUMNS, Request, Table, check_limit, left_out
from slrreport.errors import SlrError

Row = list[str]
HEAD_ROWS = 400
TAIL_ROWS = 100
SUMMARY = (
    r"(?i)^\W*(?:grand |sub-? ?)?(?:totals?|totale|totaal|sum|summe|suma|soma|gesamt|insgesamt"
    r"|overall|all|mean|average|avg|mittelwert|durchschnitt|moyenne|m[eé]dia|promedio|median"
    r"|min|minimum|max|maximum|count|n|sd|std|stdev|s\.d|st\.? dev|standard deviation|variance)"
    r"(?:$|[ :.(*])|^\W*(?:итого|всего|合计|总计|合計)|.\b(?:sub-?)?(?:total|mean|average):?$"
)
UNIT = re.compile(
    r"[(\[].*[)\]]|.*[°%/$€£²³µμ].*|[kcmnudM]?(?:[gmsLlNJWVA]|Pa|Hz|mol|Wh)|(?i:units?|lbs?|oz|in"
    r"|ft|mi|mp[gh]|hp|pp[mb]|min|h|hrs?|sec|(?:day|year|hour|week|month)s?|deg ?[CF]|usd|eur|-)"
)
YEAR = re.compile(r"(19|20)\d\d")
FOOTNOTE = re.compile(r"[#*†‡©]|```|(?:sources?|notes?|quelle|fonte|fuente)\b", re.I)


@dataclass
class Layout:
    names: list[str]
    start: int  # How many rows stand above the data.
    body: list[Row]  # The first rows of data.
    value_columns: list[int]  # Those that hold numbers or dates.
    units: dict[int, str]
    notes: list[str]
    header: int | None  # The header's row, from 0.


@lru_cache(maxsize=4096)
def is_value(cell: str) -> bool:
    return is_number(cell) or is_date(cell)


def cells_of(rows: Sequence[Row], index: int) -> list[str]:
    """A column's cells, without the empty and the missing ones."""
    cells = (row[index] for row in rows if index < len(row))
    return [cell for cell in cells if cell and cell.lower() not in MARKS]


def filled(row: Row) -> int:
    return len(row) - row.count("")


def extent(row: Row) -> int:
    return next((i for i in range(len(row), 0, -1) if row[i - 1]), 0)


def spread(rows: Sequence[Row], count: int) -> Sequence[Row]:
    return rows[:: max(1, len(rows) // count)]


def find_layout(head: list[Row], request: Request) -> Layout:
    """The header is the row that holds the names asked for, or else heads the numbers."""
    width = max(map(extent, head), default=0)
    if not width:
        raise SlrError(f"{request.source} is empty.")
    check_limit(request.source, width, MAX_COLUMNS, "columns")
    head = [row[:width] + [""] * (width - len(row)) for row in head]
    marks = {mark for mark in request.na if not is_value(mark)}
    masked = [["NA" if cell in marks else cell for cell in row] for row in head] if marks else head
    numeric = _value_columns(masked)
    first = _first_data_row(masked, numeric)
    header = _row_with_names(head, first, request)
    if header is None:
        header = _row_above_numbers(masked, first, numeric)

    units: dict[int, str] = {}
    if header is None:
        while first and any(head[first - 1]) and not _words(head[first - 1], numeric):
            first -= 1
        top = start = first
        notes = ["The file has no header, so its columns are named by position."]
    else:
        top, start, notes = header, header + 1, []
        numeric = _value_columns(masked[start:])
        if start + 1 < len(head) and _is_units(masked[start], numeric):
            units = {
                i: re.sub(r"^[(\[](.*)[)\]]$", r"\1", unit)
                for i in numeric
                for unit in cells_of([head[start]], i)
            }
            start += 1
            notes.append(f"Row {start} was read as units.")
        if start < len(head) and re.fullmatch(r"[-=:+]*[-=]{3}[-=:+]*", "".join(head[start])):
            start += 1
            notes.append(left_out([start], "a rule below the header"))
    if top:
        notes.insert(0, left_out(range(1, top + 1), "above the table"))
    width = max(map(extent, head[top:]))
    titles = [""] * width if header is None else head[header][:width]
    return Layout(titles, start, head[start:], numeric, units, notes, header)


def _value_columns(rows: list[Row]) -> list[int]:
    rows = [row for row in rows if any(map(is_value, row))]
    rows = list(spread(rows[len(rows) // 3 :], 20))
    columns = (cells_of(rows, i) for i in range(len(rows[0]) if rows else 0))
    return [i for i, cells in enumerate(columns) if cells and mostly(is_value, cells)]


def mostly(test: Callable[[str], object], cells: Collection[str]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) >= len(cells)


def _words(row: Row, numeric: list[int]) -> set[str]:
    """What could be column names above the numbers."""
    cells = {row[i] for i in numeric if row[i].lower() not in MARKS and not is_value(row[i])}
    return {cell for cell in cells if cell and not re.fullmatch(r"[-<>~≤≥=:\d., ]+", cell)}


def _first_data_row(head: list[Row], numeric: list[int]) -> int:
    def is_data(row: Row) -> bool:
        enough = 2 * sum(bool(row[i]) for i in numeric) > len(numeric)
        return enough and not _words(row, numeric) and any(is_value(row[i]) for i in numeric)

    # One such row may be an export date; two running are a table.
    rows = [i for i, row in enumerate(head) if any(row)]
    pairs = zip(rows, [*rows[1:], rows[-1]], strict=True)
    running = (i for i, after in pairs if is_data(head[i]) and is_data(head[after]))
    with_value = (i for i in rows if any(is_value(head[i][j]) for j in numeric))
    first = next(running, None)
    return next(with_value, rows[0]) if first is None else first


def _row_with_names(head: list[Row], first: int, request: Request) -> int | None:
    positions = {str(i + 1) for i in range(len(head[0]))}
    names = {loose(name) for name in request.asked if str(name) not in positions}
    if not names:
        return None
    # A name such as 2024 may also be a cell of the data.
    below = range(first + 1, 0 if all(map(is_value, names)) else len(head))
    above = sorted(range(first + 1), key=lambda i: (i == first, -filled(head[i]), -i))
    return next((i for i in [*above, *below] if names <= set(map(loose, head[i]))), None)


def _row_above_numbers(head: list[Row], first: int, numeric: list[int]) -> int | None:
    if not numeric:
        return max(range(min(len(head), 20)), key=lambda i: filled(head[i]))

    def are_years(row: Row) -> bool:
        return all(YEAR.fullmatch(row[i]) for i in numeric)

    def score(i: int) -> tuple[int, int, int]:
        years = {head[i][j] for j in numeric if YEAR.fullmatch(head[i][j])}
        return len(_words(head[i], numeric) | years), filled(head[i]), i

    # A title fills only the first cell.
    candidates = [
        i
        for i in range(first + 1)
        if _words(head[i], numeric) and (extent(head[i]) > 1 or len(head[i]) == 1)
    ]
    header = max(candidates, key=score, default=None)
    if header is None or len(_words(head[header], numeric)) < len(numeric):
        following = head[first + 1 : first + 4]
        if len(numeric) > 1 and are_years(head[first]) and not any(map(are_years, following)):
            return first
    if header and header - 1 in candidates and filled(head[header - 1]) >= filled(head[header]):
        units = [head[header][i] for i in numeric if head[header][i]]
        if mostly(UNIT.fullmatch, units):
            return header - 1
    return header


def _is_units(row: Row, numeric: list[int]) -> bool:
    words = _words(row, numeric)
    if not words or any(is_value(row[i]) for i in numeric):
        return False
    unlabelled = filled(row) == sum(bool(row[i]) for i in numeric)
    return mostly(UNIT.fullmatch, words) or (unlabelled and not re.search(r"\d", "".join(words)))


def count_footer(tail: list[Row], layout: Layout) -> int:
    """How many of the last rows are empty or footnotes."""
    count = 0
    for i in reversed(range(len(tail))):
        row = tail[i]
        cells = [row[j] for j in layout.value_columns if j < len(row)]
        values = sum(is_value(cell) or cell.lower() in MARKS for cell in cells)
        cued = any(row) and FOOTNOTE.match(next(filter(None, row)))
        apart = filled(row) == 1 or (i and not any(tail[i - 1])) or len(row) < len(layout.names)
        is_note = (cued and values < len(layout.value_columns)) or (apart and not values)
        if any(row) and not (layout.value_columns and is_note):
            break
        count += 1
    return count


def footer_notes(footer: list[Row], first_row: int) -> list[str]:
    rows = [first_row + i for i, row in enumerate(footer) if any(row)]
    return [left_out(rows, "a footnote, or a last row without numbers")] if rows else []


def decimal_clue(rows: Sequence[Row], columns: Sequence[int]) -> str | None:
    """The decimal mark of the numeric columns, if they show one and agree."""
    rows = spread(rows, 50)
    samples = [cells_of(rows, i) for i in columns]
    # A leading zero, as in 01.2024, shows a column of months or codes.
    samples = [cells for cells in samples if not any(re.match(r"0\d", cell) for cell in cells)]
    marks = {mark for cells in samples for mark in marks_shown(cells)}
    return marks.pop() if len(marks) == 1 else None


def _label_columns(layout: Layout, tail: list[Row]) -> list[int]:
    """The columns in which a row is labelled like a total, or the last row has no label."""
    pattern, labels = re.compile(SUMMARY), []
    for i in range(len(layout.names)):
        worded = i not in layout.value_columns
        cells = cells_of(layout.body + tail if worded or i < 3 else tail[-10:], i)
        unlabelled = (worded or not i) and len(cells_of(tail[:-1], i)) == len(tail) - 1 > 2
        if any(map(pattern.search, set(cells))) or (unlabelled and not cells_of(tail[-1:], i)):
            labels.append(i)
    return labels


def _has_structure(cells: list[str]) -> bool:
    """Times, or names and whole numbers that repeat."""
    if mostly(is_date, cells[:20]) or all(map(YEAR.fullmatch, cells)):
        return bool(cells)
    measured = any(is_number(cell) and not cell.isdigit() for cell in cells)
    return not measured and len(set(cells)) < len(cells)


def column_names(titles: Sequence[str]) -> list[str]:
    return [title or f"column {i + 1}" for i, title in enumerate(titles)]


def choose(names: list[str], request: Request) -> tuple[list[int], list[int]]:
    """The positions of the columns to convert, and of those to keep as text."""
    text = [find_column(names, wanted, request.source) for wanted in request.text]
    if request.columns is None:
        return [i for i in range(len(names)) if i not in text], text
    converted = [find_column(names, wanted, request.source) for wanted in request.columns]
    return converted, [i for i in text if i not in converted]


def plan(layout: Layout, tail: list[Row], request: Request) -> tuple[Table, list[int], set[int]]:
    """A table still without rows, the columns to read, and those of them that must stay text."""
    converted, text = choose(column_names(layout.names), request)
    labels = _label_columns(layout, tail)
    # A few more columns help to tell a total from a record.
    witnesses = layout.value_columns[:6] if labels else []
    table = Table(layout.names, notes=layout.notes, units=layout.units, label_columns=labels)
    others = (i for i in range(len(layout.names)) if i not in {*converted, *text})
    table.unasked = [i for i in others if _has_structure(cells_of(layout.body, i))][:12]
    return table, sorted({*converted, *text, *labels, *witnesses, *table.unasked}), {*text, *labels}
