"""xlsx, xls and ods workbooks."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from slrreport.columns import loose
from slrreport.data import layout
from slrreport.data.layout import HEAD_ROWS, TAIL_ROWS, Layout, Row
from slrreport.data.table import Column, Request, Table, check_limit
from slrreport.errors import SlrError, quoted

MAX_UNPACKED_BYTES = 2 * 10**9
MAX_SHEET_CELLS = 100_000_000
SHEET_REMEDY = "Choose one with --sheet (sheet= in Python)."
PERCENT_NOTE = "Any cell formatted as a percentage was read as its fraction: 15% is 0.15."


def read_workbook(data: bytes, request: Request) -> Table:
    with _reading(request.source):
        has_percents = data.startswith(b"PK") and _inspect_archive(data, request.source)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    name, sheet, found = _find_sheet(book, request)
    with _reading(request.source):
        rows = sheet.to_python(skip_empty_area=False)[found.start :]
    while rows and rows[-1].count("") == len(rows[-1]):
        rows.pop()
    tail = _as_text(rows[-TAIL_ROWS:])
    kept = len(tail) - layout.count_footer(tail, found)
    del rows[len(rows) - len(tail) + kept :]
    found.names += [""] * (sheet.end[1] + 1 - len(found.names))

    table, wanted, as_text = layout.plan(found, tail[:kept], request)
    table.notes[:0] = [f'The table is on sheet "{name}".'] * (len(book.sheet_names) > 1)
    table.columns = {i: _column([row[i] for row in rows], i in as_text) for i in wanted}
    first = found.start + 1
    table.rows = pd.RangeIndex(first, first + len(rows))
    # True numbers say nothing about how the text cells were typed.
    typed = [[c.strip() if isinstance(c, str) else "" for c in row] for row in rows[:HEAD_ROWS]]
    table.decimal_clue = layout.decimal_clue(typed, found.value_columns)
    table.drop([i for i, row in enumerate(rows, first) if not any(map(_is_filled, row))], "empty")
    table.notes += layout.footer_notes(tail[kept:], first + len(rows))
    table.notes += [PERCENT_NOTE] * has_percents
    return table


@contextmanager
def _reading(source: str) -> Iterator[None]:
    try:
        # Newer releases of calamine warn about a default for merged cells, which are not used.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            yield
    except (SlrError, KeyboardInterrupt, SystemExit):
        raise
    except PasswordError as error:
        raise SlrError(f"{source} has a password. Save a copy without one.") from error
    except BaseException as error:  # A panic in calamine is no Exception.
        raise SlrError(
            f"{source} is damaged, cut short or not a workbook. "
            "Open it in a spreadsheet program and save it again as xlsx or CSV."
        ) from error


def _inspect_archive(data: bytes, source: str) -> bool:
    """Refuse what would not fit in memory. Returns whether any cell style is a percentage."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        size = sum(member.file_size for member in archive.infolist())
        check_limit(source, size, MAX_UNPACKED_BYTES, "bytes when unpacked")
        for name in archive.namelist():
            if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                with archive.open(name) as member:
                    corner = re.search(rb'dimension ref="\w+:([A-Z]+)(\d+)', member.read(2048))
                if corner:  # calamine holds a sheet as one full rectangle.
                    width = sum((c - 64) * 26**i for i, c in enumerate(corner[1][::-1]))
                    check_limit(source, width * int(corner[2]), MAX_SHEET_CELLS, "cells in a sheet")
        if "xl/styles.xml" not in archive.namelist():
            return False
        styles = archive.read("xl/styles.xml")
    custom = re.findall(rb'numFmtId="(\d+)" formatCode="[^"]*[0#] ?%', styles)
    used = re.findall(rb'<xf [^>]*numFmtId="(\d+)"', styles.partition(b"<cellXfs")[2])
    return bool({b"9", b"10", *custom} & set(used))


def _find_sheet(book: CalamineWorkbook, request: Request) -> tuple[str, Any, Layout]:
    sheets = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
    names = [s.name for s in sheets if s.visible == SheetVisibleEnum.Visible]
    if request.sheet is not None:
        every = [s.name for s in sheets]
        names = [name for name in every if loose(name) == loose(request.sheet)]
        names = names or [n for i, n in enumerate(every, 1) if str(i) == str(request.sheet)]
        if not names:
            raise SlrError(
                f'No sheet "{request.sheet}" in {request.source}. It has {quoted(every)}.'
            )

    matches, failures = [], []
    for name in names:
        with _reading(request.source):
            sheet = book.get_sheet_by_name(name)
            head = sheet.to_python(skip_empty_area=False, nrows=HEAD_ROWS) if sheet.end else []
        if not any(any(map(_is_filled, row)) for row in head):
            continue
        found = layout.find_layout(_as_text(head), request)
        strength = min(len(found.value_columns), 2) if len(found.body) > 1 else 0
        try:
            layout.choose(layout.column_names(found.names), request)
            matches.append((strength, name, sheet, found))
        except SlrError as error:
            failures.append((strength, name, error))
    if matches:
        best = [match[1:] for match in matches if match[0] == max(m[0] for m in matches)]
        if len(best) == 1:
            return best[0]
        raise SlrError(
            f"Several sheets of {request.source} hold a table that fits: "
            f"{quoted(name for name, _, _ in best)}. {SHEET_REMEDY}"
        )
    if not failures:
        raise SlrError(f"{request.source} is empty.")
    _, name, failure = max(failures, key=lambda failure: failure[0])
    if len(failures) > 1:
        raise SlrError(f'{failure} That is sheet "{name}" of {quoted(names)}. {SHEET_REMEDY}')
    raise failure


def _is_filled(cell: object) -> bool:
    return not isinstance(cell, str) or bool(cell.strip())


def _show(cell: object) -> str:
    if isinstance(cell, str):
        return cell.strip()
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, datetime.datetime):
        return str(cell).removesuffix(" 00:00:00")
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def _as_text(rows: list[list[Any]]) -> list[Row]:
    return [[_show(cell) for cell in row] for row in rows]


def _column(cells: list[Any], as_text: bool) -> Column:
    stored = np.array([c if type(c) in (float, int) else np.nan for c in cells], float)
    absent = np.isnan(stored)
    if not as_text and absent.sum() == cells.count(""):
        return Column(pa.chunked_array([pa.array(stored, mask=absent)]))
    return Column(pa.chunked_array([pa.array(map(_show, cells), pa.string())]), stored)
