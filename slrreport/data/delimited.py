"""CSV, TSV and text columns. Python looks at the first rows; Arrow parses them all, in blocks."""

import re
from collections import Counter
from itertools import chain, islice
from typing import BinaryIO

import pyarrow as pa

from slrreport.columns import loose
from slrreport.data import text
from slrreport.data.cells import HEAD_ROWS, cells_of, decimal_clue, may_be_months, used_width
from slrreport.data.choice import plan_table
from slrreport.data.csv_rows import RowParser
from slrreport.data.header import Header, find_header
from slrreport.data.numbers import marks_shown
from slrreport.data.table import RawTable, Request, Row
from slrreport.errors import SlrError


def read_delimited(file: BinaryIO, size: int, request: Request) -> RawTable:
    notes: list[str] = []
    blocks = text.whole_rows(text.decoded(file, request, notes))
    data = next(blocks)
    _refuse_other_formats(data, request)
    if told := re.match(rb'"?sep=([\t !#-~])"?[;,]*\r?\n', data, re.I):
        # Excel hides this line, so it has no row number.
        data, dialect = data[told.end() :], text.Dialect(told[1].decode())
        notes.append("The first line names the separator.")
    else:
        dialect = text.find_dialect(data)
        if name := "spaces" if dialect.gap else text.SEPARATORS[dialect.separator]:
            notes.append(f"Columns are separated by {name}.")

    data = dialect.tidy(data)
    head = list(islice(text.split_rows(data, dialect.separator), HEAD_ROWS))
    rows = [row for row, _ in head]
    if dialect.gap:
        rows = _uncomment_header(rows, request)
    header = find_header(rows, request)
    data_rows = [row for row in rows[header.start :] if any(row)]
    if header.row is not None and data_rows:
        _fit_header(header, rows, data_rows, dialect, request.source)

    table, wanted, as_text = plan_table(header, request, size * len(head) // head[-1][1])
    table.separator = " " if dialect.gap else dialect.separator
    table.decimal_clue = decimal_clue(header.data_rows, header.kinds)
    mark = request.decimal or table.decimal_clue or "."
    types = {
        i: pa.string()
        if i in as_text
        else _plain_type(cells_of(data_rows, i), mark, table.separator)
        for i in wanted
    }
    start = head[header.start - 1][1] if header.start else 0
    # R quotes all text, so a bare NA is missing and a quoted one is a name.
    quotes_text = data.startswith(b'"') and b'"' in data[start : head[-1][1]]
    usual = Counter(map(len, data_rows)).most_common(1)[0][0] if data_rows else 1
    usual = max(usual, len(header.names)) if dialect.gap else usual
    parser = RowParser(request.source, dialect.separator, usual, types, mark, quotes_text)
    parser.read_into(table, chain([data[start:]], map(dialect.tidy, blocks)), header.start + 1)
    table.notes[:0] = notes
    return table


def _refuse_other_formats(data: bytes, request: Request) -> None:
    if len(re.findall(rb"[\x00-\x08]", data[:1024])) > 2:
        raise text.not_text(request)
    if re.match(rb'(?i)\s*(?:<!doctype|<html|<\?xml|<table|\[?\s*\{\s*"|%PDF)', data):
        raise SlrError(
            f"{request.source} holds HTML, XML, JSON or PDF, not a table. Save it as CSV or xlsx."
        )


def _uncomment_header(rows: list[Row], request: Request) -> list[Row]:
    """NumPy and gnuplot write the names as the last comment. Other comments are emptied."""
    first = next((i for i, row in enumerate(rows) if any(row) and row[0][:1] != "#"), 0)
    comments = [i for i in range(first) if len(rows[i]) > 1]
    asked = {loose(name) for name in request.asked if not str(name).isdigit()}
    named = [i for i in comments if asked and asked <= set(map(loose, rows[i]))]
    rows = rows.copy()
    for i in comments:
        cells = (
            rows[i][1:] if rows[i][0] == "#" and len(rows[i]) == len(rows[first]) + 1 else rows[i]
        )
        rows[i] = cells if i == (named or comments)[-1] else ["#"]
    return rows


def _fit_header(
    header: Header, rows: list[Row], data_rows: list[Row], dialect: text.Dialect, source: str
) -> None:
    """Make the names agree with the rows, where a cell of either may be absent."""
    assert header.row is not None
    cells = len(rows[header.row])
    if dialect.gap and any(len(row) != cells for row in rows[header.row : header.start] if row):
        header.units = {}  # Spaces do not show to which columns they belong.
    if cells < len(header.names) or any(used_width(row) > cells for row in data_rows):
        header.names = header.names[:cells]
        labels = [row[0] for row in data_rows[:3]]
        named_rows = 0 not in header.kinds or labels in (list("123"), list("012"))
        shifted = all(len(row) == cells + 1 for row in data_rows) and cells in header.kinds
        if dialect.separator != "," and named_rows and shifted:
            header.names.insert(0, "")  # As R and pandas print them.
            header.notes.append("The header is one cell short, so column 1 was read as row labels.")
    elif dialect.gap and all(len(row) != cells for row in data_rows):
        raise SlrError(
            f"The header of {source} has {cells} words, but its first row "
            f"has {len(data_rows[0])} cells. Put quotes around names that hold a space."
        )


def _plain_type(cells: list[str], mark: str, separator: str) -> pa.DataType:
    """The type as which Arrow can parse a column, if its first cells leave no doubt."""
    number = re.compile(rf"-?(?:0|[1-9]\d*)(?:[{mark}]\d+)?(?:[eE][-+]?\d+)?", re.A)
    if not cells or not all(map(number.fullmatch, cells)) or may_be_months(cells):
        return pa.string()
    marked = sum(mark in cell for cell in cells)
    if not marked:
        return pa.int64()  # A later 1.250 then gets a closer look.
    is_sure = marks_shown(cells[:50]) or (separator == "," and marked == len(cells))
    return pa.float64() if is_sure else pa.string()
