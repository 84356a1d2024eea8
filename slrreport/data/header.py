"""Find a table's header, with its subheadings and units, in the first rows of a file or sheet."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from slrreport.columns import loose
from slrreport.data.cells import (
    YEAR,
    cells_of,
    count_filled,
    is_word,
    kind_of,
    sample_rows,
    used_width,
)
from slrreport.data.missing import MARKS
from slrreport.data.table import MAX_COLUMNS, Request, Row, check_limit, left_out
from slrreport.errors import SlrError

Kinds = dict[int, str]  # "number" or "time", for each column of values.
UNIT = re.compile(
    r"[(\[].*[)\]]|(?![<>≤≥~]|\d+(?:[.,]\d+)? |\w/\w$(?<![sgLlhm])).*[°%/$€£²³µμ].*"
    r"|[kcmnudM]?(?:[gmsLlNJWVAMK]|Pa|Hz|mol|Wh)|(?i:units?|lbs?|oz|in|ft|mi|mp[gh]|hp|pp[mb]"
    r"|min|h|hrs?|sec|(?:day|year|hour|week|month)s?|deg ?[CF]|usd|eur)"
)
REPLICATE_NUMBER = r"(?<!\d)\d\d?\b|\b(?:[A-Za-z]|I+|IV)$"


@dataclass
class Header:
    names: list[str]
    start: int  # How many rows stand above the data.
    data_rows: list[Row]  # The first rows of data.
    kinds: Kinds  # Of the columns that hold numbers or times.
    units: dict[int, str]
    notes: list[str]
    row: int | None  # Where the names stand, from 0.


def find_header(head: list[Row], request: Request) -> Header:
    """The header is the row that holds the names asked for, or else heads the numbers."""
    width = max(map(used_width, head), default=0)
    if not width:
        raise SlrError(f"{request.source} is empty.")
    check_limit(request.source, width, MAX_COLUMNS, "columns")
    head = [row[:width] + [""] * (width - len(row)) for row in head]
    marks = {mark for mark in request.na if not kind_of(mark)}
    rows = [["NA" if cell in marks else cell for cell in row] for row in head] if marks else head

    first, kinds, width = _first_data(rows, 0)
    # A comment is a header only if it has a name for each column.
    rows = [
        [""] * len(row) if i < first and row[0][:1] == "#" and used_width(row) != width else row
        for i, row in enumerate(rows)
    ]
    top = _row_with_names(rows, first, request)
    if top is None:
        top = _row_above_numbers(rows, first, kinds, width)
    if top is None:
        while first and any(rows[first - 1]) and not _words_of(rows[first - 1], kinds):
            first -= 1
        notes = [left_out(range(1, first + 1), "above the table")] if first else []
        notes.append("The file has no header, so its columns are named by position.")
        return Header([""] * width, first, head[first:], kinds, {}, notes, None)

    first, kinds, width = _first_data(rows, top + 1)
    names = _names(rows, top)
    names = names[: max(width, used_width(names))]
    above = top - (names != rows[top][: len(names)])
    notes = [left_out(range(1, above + 1), "above the table")] if above else []
    if loose(bare := names[0].lstrip("# ")) in map(loose, request.asked):
        names[0] = bare  # NumPy writes the header as a comment.
    start = top + 1
    if start < len(rows) and (subheaded := _with_subheadings(names, rows[start], kinds)):
        names, start = subheaded, start + 1
    start, units, more = _read_descriptions(rows, range(start, first + 1), names, kinds)
    return Header(names, start, head[start:], kinds, units, notes + more, top)


def _first_data(rows: list[Row], begin: int) -> tuple[int, Kinds, int]:
    """The first table's first row of data, its columns of values, and its width."""
    run = _first_run(rows, begin)
    if not run:
        return begin, {}, max(map(used_width, rows[begin:]), default=0)
    sample = sample_rows([rows[i] for i in run[len(run) // 3 :]], 20)
    kinds = {}
    for column in range(len(rows[0])):
        found = Counter(map(kind_of, cells_of(sample, column)))
        if found and 2 * found[""] <= found.total():
            kinds[column] = max(("number", "time"), key=lambda kind: found[kind])

    def is_data(row: Row) -> bool:
        return 2 * sum(bool(row[i]) for i in kinds) > len(kinds) and not _words_of(row, kinds)

    # One such row may be an export date; two running are a table.
    running = (i for i, after in pairwise(run) if is_data(rows[i]) and is_data(rows[after]))
    width = Counter(used_width(rows[i]) for i in run).most_common(1)[0][0]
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
    if not top or count_filled(rows[top - 1]) < 2 or used_width(rows[top - 1]) > used_width(names):
        return names
    counts, above = Counter(names), rows[top - 1]
    headings = _headings_of(above)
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
    above = sorted(range(first + 1), key=lambda i: (i == first, -count_filled(rows[i]), -i))
    for i in [*above, *below]:
        if names <= {*map(loose, rows[i]), *map(loose, _names(rows, i) if i < first else ())}:
            own = names & set(map(loose, rows[i]))
            if own or not names & set(map(loose, rows[i - 1])):
                return rows.index(rows[i])  # Each printed page may repeat it.
    return None


def _row_above_numbers(rows: list[Row], first: int, kinds: Kinds, width: int) -> int | None:
    if not kinds:
        return max(range(min(len(rows), 20)), key=lambda i: count_filled(rows[i]))

    def score(i: int) -> tuple[int, int, int]:
        years = {rows[i][j] for j in kinds if YEAR.fullmatch(rows[i][j])}
        return len(_words_of(rows[i], kinds) | years), -abs(count_filled(rows[i]) - width), i

    def are_years(row: Row) -> bool:
        return sum(bool(YEAR.fullmatch(row[i])) for i in kinds) > max(1, len(kinds) - 2)

    # A title fills only the first cell.
    worded = [i for i in range(first + 1) if _words_of(rows[i], kinds)]
    worded = [i for i in worded if used_width(rows[i]) > 1 or width == 1]
    top = max(worded, key=score, default=None)
    is_partial = top is None or len(_words_of(rows[top], kinds)) < len(kinds)
    if is_partial and are_years(rows[first]) and not any(map(are_years, rows[first + 1 :][:3])):
        return first
    if top is None:
        return None
    # Of several rows that name every column, the lower ones describe them.
    if any(kind_of(cell) == "time" for cell in rows[top][1:]) and 0 in kinds:
        return min(i for i in worded if all(map(any, rows[i:top])))  # Such as a release date.
    inner = {i: kind for i, kind in kinds.items() if i}
    for i in range(top - 1, -1, -1):
        if used_width(rows[i]) != used_width(rows[top]) or not all(rows[i][j] for j in inner):
            break
        if len(_words_of(rows[i], inner)) == len(inner) > 1:
            top = i
    if top - 1 in worded and count_filled(rows[top - 1]) >= count_filled(rows[top]):
        top -= _are_units(_words_of(rows[top], kinds))
    return rows.index(rows[top])


def _words_of(row: Row, kinds: Kinds) -> set[str]:
    """What could be names above the columns of values. A period may head numbers."""
    cells = {row[i] for i, kind in kinds.items() if kind_of(row[i]) not in (kind, "number")}
    cells = {cell for cell in cells if cell and cell.lower() not in MARKS}
    return {cell for cell in cells if kind_of(cell) or not re.fullmatch(r"[-<>~≤≥=:\d., ]+", cell)}


def _headings_of(row: Row) -> Row:
    """A heading holds for the empty cells to its right."""
    headings = row.copy()
    for i in range(1, len(row)):
        headings[i] = row[i] or headings[i - 1]
    return headings


def _with_subheadings(names: Row, row: Row, kinds: Kinds) -> Row | None:
    """The names, if this row tells apart the columns under one heading. Replicates keep theirs."""
    under = {i for i in kinds if i - 1 in kinds and names[i] in ("", names[i - 1])}
    under |= {i - 1 for i in under}
    cells = [row[i] for i in sorted(under)]
    numbers = [cell for cell in cells if not is_word(cell) and not YEAR.fullmatch(cell)]
    counts = [str(n + 1) for n in range(len(numbers))]
    others = [row[i] for i in kinds if i not in under]
    is_record = numbers != counts or any(map(kind_of, others)) or len(numbers) == len(kinds)
    if is_record or all(map(UNIT.fullmatch, cells)):
        return None
    headings = _headings_of(names)
    stems = {i: (headings[i], re.sub(REPLICATE_NUMBER, "", row[i])) for i in under}
    unlike = {i for i in under if list(stems.values()).count(stems[i]) == 1}
    return [f"{headings[i]} {row[i]}".strip() if i in unlike else n for i, n in enumerate(names)]


def _read_descriptions(
    rows: list[Row], between: range, names: Row, kinds: Kinds
) -> tuple[int, dict[int, str], list[str]]:
    """Where the data start, their units, and notes. `between` ends on a sure record."""
    places = [i for i in between if i < len(rows) - 1 and any(rows[i])]
    described = _descriptions(rows, places, rows[between.stop - 1 :], kinds)
    units, notes = {}, []
    if unit_row := next((i for i in described if _are_units(_words_of(rows[i], kinds))), None):
        cells = {i: rows[unit_row][i] for i in kinds if rows[unit_row][i] != names[i]}
        if len(described) > 1:  # The first cell names the row.
            cells.pop(0, None)
        units = {i: re.sub(r"^[(\[](.*)[)\]]$", r"\1", c) for i, c in cells.items() if is_word(c)}
        notes.append(f"Row {unit_row + 1} was read as units.")
    if others := [i + 1 for i in described if i != unit_row]:
        notes.append(left_out(others, "between the header and the data"))
    return described[-1] + 1 if described else between.start, units, notes


def _are_units(words: set[str]) -> bool:
    return bool(words) and 2 * sum(bool(UNIT.fullmatch(word)) for word in words) >= len(words)


def _descriptions(rows: list[Row], between: list[int], data: list[Row], kinds: Kinds) -> list[int]:
    """Of the rows between header and data, those down to the last that speaks of the columns."""
    count = 0
    for place, i in enumerate(between):
        values = sum(kind_of(rows[i][j]) == kind for j, kind in kinds.items())
        if 0 < values == len(kinds):
            break
        if not values and _describes(rows[i], data, kinds, follows_others=place > 0):
            count = place + 1
    return between[:count]


def _describes(row: Row, data: list[Row], kinds: Kinds, follows_others: bool) -> bool:
    """Whether a row without values cannot be a record whose values are all unread."""
    if re.fullmatch(r"[-=:+]*[-=]{2}[-=:+]*", "".join(row)):
        return True
    words = _words_of(row, kinds)
    if not words or any(word in record for record in data for word in words):
        return False
    if _are_units(words):
        return True
    if count_filled(row) == 1 and row[0]:  # Alone, it heads the first of several sections.
        return follows_others
    if any(kind == "time" and is_word(row[i]) for i, kind in kinds.items()):
        return True
    if any(re.match(r"[<>≤≥~]|[-\d.,]+ ?\D{,4}$", word) for word in words):  # Measurements.
        return False
    labels = [i for i in range(len(row)) if i not in kinds and cells_of(data[:1], i)]
    unlabelled = bool(labels) and not any(row[i] for i in labels)
    each_its_own = len(words) == sum(bool(row[i]) for i in kinds) > 1 and min(map(len, words)) > 3
    return follows_others or unlabelled or each_its_own
