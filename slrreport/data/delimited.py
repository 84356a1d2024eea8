"""CSV, TSV and text columns. Python looks at the first and last rows; Arrow parses the rest."""

import re
from itertools import islice
from statistics import mode

from slrreport.data import layout
from slrreport.data.body import BLOCK_BYTES, Body
from slrreport.data.layout import HEAD_ROWS, TAIL_ROWS, Layout, Row
from slrreport.data.numbers import marks_shown
from slrreport.data.table import Request, Table
from slrreport.data.text import SPACES_NOTE, find_separator, records, to_utf8
from slrreport.errors import SlrError


def read_delimited(data: bytes, request: Request) -> Table:
    data, notes = to_utf8(data, request)
    data, separator, separator_notes = find_separator(data)
    head = list(islice(records(data[:BLOCK_BYTES], separator), HEAD_ROWS + 1))
    if len(data) > BLOCK_BYTES and len(head) > 2:
        head.pop()  # It may be cut.
    spaced = SPACES_NOTE in separator_notes
    found = layout.find_layout([row for row, _ in head], request)
    first_rows = [row for row, _ in head[found.start :] if any(row)]
    if found.header is not None and first_rows:
        _fit_header(found, len(head[found.header][0]), first_rows, separator)
        if spaced:
            _fit_spaced_header(found, first_rows, request.source)

    start = head[found.start - 1][1] if found.start else 0
    tail, footer, stop = _find_end(data, start, separator, found)
    table, wanted, as_text = layout.plan(found, tail, request)
    table.notes[:0] = notes + separator_notes
    table.separator = separator
    table.decimal_clue = layout.decimal_clue(found.body, found.value_columns)
    if start >= stop:
        return table

    mark = request.decimal or table.decimal_clue or "."
    # Outside comma-separated files, 1.250 needs a closer look and a note.
    sure = bool(request.decimal) or "," in (separator, mark)
    floats = {i for i in wanted if i not in as_text and _is_plain(found.body + tail, i, mark, sure)}
    width = max(mode([len(row) for row in first_rows] or [0]), len(found.names))
    body = Body(data, start, stop, separator, width, found, request.source, spaced)
    count = body.read_into(table, wanted, floats, mark)
    table.notes += layout.footer_notes(footer, found.start + count + 1)
    if any(len(row) > 1 and not any(row) for row in footer):
        table.notes.append("Empty rows below the table were left out.")
    return table


def _fit_header(found: Layout, cells: int, rows: list[Row], separator: str) -> None:
    """Rows wider than their header start with a label, or else are refused when parsed."""
    if all(layout.extent(row) <= cells for row in rows):
        return
    labels = [row[0] for row in rows]
    named_rows = 0 not in found.value_columns or labels[:3] in (list("123"), list("012"))
    found.names = found.names[:cells]
    if separator != "," and named_rows and all(len(row) == cells + 1 for row in rows):
        found.names.insert(0, "")  # As R and pandas print them.
        found.notes.append("The header is one cell short, so column 1 was read as row labels.")
    found.value_columns = [i for i in found.value_columns if i < len(found.names)]


def _fit_spaced_header(found: Layout, rows: list[Row], source: str) -> None:
    """Spaces cannot show an empty cell, so a longer header would shift the names."""
    if all(len(row) != len(found.names) for row in rows):
        if found.names[0] != "#" or len(found.names) != len(rows[0]) + 1:
            raise SlrError(
                f"The header of {source} has {len(found.names)} words, but its first row "
                f"has {len(rows[0])} cells. Put quotes around names that hold a space."
            )
        del found.names[0]  # NumPy and gnuplot write the header as a comment.


def _find_end(
    data: bytes, start: int, separator: str, found: Layout
) -> tuple[list[Row], list[Row], int]:
    """The last rows of data, the rows below them, and the offset between the two."""
    last, padding = len(data), f" \t\r\n\x1a{separator}".encode()
    while last > start and data[last - 1] in padding:  # Exports can end in a million empty rows.
        block = data[max(start, last - 65536) : last]
        last -= len(block) - len(block.rstrip(padding))
    end = data.find(b"\n", last) + 1 or len(data)
    size = 200 * max(TAIL_ROWS, len(found.names))
    begin = max(start, data.rfind(b"\n", start, max(start, last - size)) + 1)
    ending = list(records(data[begin:end], separator))
    if not ending or begin + ending[-1][1] < end:
        return [], [], end
    rows = [row for row, _ in ending]
    kept = len(rows) - layout.count_footer(rows, found)
    empty = [["", ""]] if separator.encode() in data[end:] else []
    stop = begin + (ending[kept - 1][1] if kept else 0)
    return rows[:kept][-TAIL_ROWS:], rows[kept:] + empty, stop


def _is_plain(rows: list[Row], index: int, mark: str, sure: bool) -> bool:
    """Whether Arrow can parse a column as it stands. A mark that is not sure must show in it."""
    number = re.compile(rf"-?\d+(?:[{mark}]\d+)?(?:[eE][-+]?\d+)?", re.A)
    cells = [row[index] for row in rows if index < len(row) and row[index]]
    return bool(cells and all(map(number.fullmatch, cells)) and (sure or marks_shown(cells)))
