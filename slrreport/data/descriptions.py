"""The rows between a header and its data: subheadings, units and descriptions."""

import re

from slrreport.data.cells import YEAR, cells_of, filled, is_word, kind_of
from slrreport.data.missing import MARKS
from slrreport.data.table import Row, left_out

Kinds = dict[int, str]  # "number" or "time", for each column of values.
UNIT = re.compile(
    r"[(\[].*[)\]]|(?![<>≤≥~]|\d+(?:[.,]\d+)? |\w/\w$(?<![sgLlhm])).*[°%/$€£²³µμ].*"
    r"|[kcmnudM]?(?:[gmsLlNJWVAMK]|Pa|Hz|mol|Wh)|(?i:units?|lbs?|oz|in|ft|mi|mp[gh]|hp|pp[mb]"
    r"|min|h|hrs?|sec|(?:day|year|hour|week|month)s?|deg ?[CF]|usd|eur)"
)
REPLICATE_NUMBER = r"(?<!\d)\d\d?\b|\b(?:[A-Za-z]|I+|IV)$"


def words_of(row: Row, kinds: Kinds) -> set[str]:
    """What could be names above the columns of values. A period may head numbers."""
    cells = {row[i] for i, kind in kinds.items() if kind_of(row[i]) not in (kind, "number")}
    cells = {cell for cell in cells if cell and cell.lower() not in MARKS}
    return {cell for cell in cells if kind_of(cell) or not re.fullmatch(r"[-<>~≤≥=:\d., ]+", cell)}


def headings_of(row: Row) -> Row:
    """A heading holds for the empty cells to its right."""
    headings = row.copy()
    for i in range(1, len(row)):
        headings[i] = row[i] or headings[i - 1]
    return headings


def with_subheadings(names: Row, row: Row, kinds: Kinds) -> Row | None:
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
    headings = headings_of(names)
    stems = {i: (headings[i], re.sub(REPLICATE_NUMBER, "", row[i])) for i in under}
    unlike = {i for i in under if list(stems.values()).count(stems[i]) == 1}
    return [f"{headings[i]} {row[i]}".strip() if i in unlike else n for i, n in enumerate(names)]


def read_descriptions(
    rows: list[Row], between: range, names: Row, kinds: Kinds
) -> tuple[int, dict[int, str], list[str]]:
    """Where the data start, their units, and notes. `between` ends on a sure record."""
    places = [i for i in between if i < len(rows) - 1 and any(rows[i])]
    described = _descriptions(rows, places, rows[between.stop - 1 :], kinds)
    units, notes = {}, []
    if unit_row := next((i for i in described if are_units(words_of(rows[i], kinds))), None):
        cells = {i: rows[unit_row][i] for i in kinds if rows[unit_row][i] != names[i]}
        if len(described) > 1:  # The first cell names the row.
            cells.pop(0, None)
        units = {i: re.sub(r"^[(\[](.*)[)\]]$", r"\1", c) for i, c in cells.items() if is_word(c)}
        notes.append(f"Row {unit_row + 1} was read as units.")
    if others := [i + 1 for i in described if i != unit_row]:
        notes.append(left_out(others, "between the header and the data"))
    return described[-1] + 1 if described else between.start, units, notes


def are_units(words: set[str]) -> bool:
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
    words = words_of(row, kinds)
    if not words or any(word in record for record in data for word in words):
        return False
    if are_units(words):
        return True
    if filled(row) == 1 and row[0]:  # Alone, it heads the first of several sections.
        return follows_others
    if any(kind == "time" and is_word(row[i]) for i, kind in kinds.items()):
        return True
    if any(re.match(r"[<>≤≥~]|[-\d.,]+ ?\D{,4}$", word) for word in words):  # Measurements.
        return False
    labels = [i for i in range(len(row)) if i not in kinds and cells_of(data[:1], i)]
    unlabelled = bool(labels) and not any(row[i] for i in labels)
    each_its_own = len(words) == sum(bool(row[i]) for i in kinds) > 1 and min(map(len, words)) > 3
    return follows_others or unlabelled or each_its_own
