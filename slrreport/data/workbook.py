"""xlsx, xls and ods workbooks: find the sheet, and take its columns."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from slrreport.columns import loose
from slrreport.data.cells import HEAD_ROWS, decimal_clue
from slrreport.data.choice import choose, plan_table
from slrreport.data.header import Header, find_header
from slrreport.data.sheets import ods, xlsx
from slrreport.data.sheets.sheet import Sheet, Tab, shown
from slrreport.data.table import Column, RawTable, Request, check_limit
from slrreport.errors import SlrError, quoted
lazy from slrreport.data.sheets import xls

MAX_UNPACKED_BYTES = 2 * 10**9
SHEET_REMEDY = "Choose one with --sheet (sheet= in Python)."


def read_workbook(data: bytes, request: Request) -> RawTable:
    with _reading(request.source):
        tabs = _tabs(data, request.source)
    name, sheet, header = _find_sheet(tabs, request)
    first = list(islice(sheet.rows(), HEAD_ROWS))
    header.names += [""] * (len(first[0]) - len(header.names))
    table, wanted, as_text = plan_table(header, request, sheet.height)
    table.notes[:0] = [f'The table is on sheet "{name}".'] if len(tabs) > 1 else []
    table.notes += sheet.notes
    with _reading(request.source):
        rows = [[row[i] for i in wanted] for row in islice(sheet.rows(), header.start, None)]
    for place, i in enumerate(wanted):
        table.columns[i] = _column([row[place] for row in rows], i in as_text)
    table.rows = pd.RangeIndex(header.start + 1, sheet.height + 1)
    table.hidden = [row + 1 for row in sheet.hidden]
    # True numbers and percentages say nothing about how the text cells were typed.
    typed = [
        [cell.strip() if isinstance(cell, str) and "%" not in cell else "" for cell in row]
        for row in first[header.start :]
    ]
    table.decimal_clue = decimal_clue(typed, header.kinds)
    return table


def _tabs(data: bytes, source: str) -> list[Tab]:
    if not data.startswith(b"PK"):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise SlrError(f"{source} has a password. Save a copy without one.")
        return xls.tabs(data, source)
    archive = zipfile.ZipFile(io.BytesIO(data))
    size = sum(member.file_size for member in archive.infolist())
    check_limit(source, size, MAX_UNPACKED_BYTES, "bytes when unpacked")
    if "content.xml" in archive.namelist():
        return ods.tabs(archive, source)
    return xlsx.tabs(data, archive, source)


@contextmanager
def _reading(source: str) -> Iterator[None]:
    try:
        # Newer releases of calamine warn about their default for merged cells.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            yield
    except SlrError, ImportError, KeyboardInterrupt, SystemExit:
        raise
    except BaseException as error:  # A panic in calamine is no Exception.
        raise SlrError(
            f"{source} is damaged, cut short, locked by a password or not a workbook. "
            "Open it in a spreadsheet program and save it again as xlsx or CSV."
        ) from error


def _candidates(tabs: list[Tab], request: Request) -> list[Tab]:
    if request.sheet is None:
        return [tab for tab in tabs if tab.is_visible]
    named = [tab for tab in tabs if loose(tab.name) == loose(request.sheet)]
    named = named or [tab for i, tab in enumerate(tabs, 1) if str(i) == str(request.sheet)]
    if not named:
        every = quoted(tab.name for tab in tabs)
        raise SlrError(f'No sheet "{request.sheet}" in {request.source}. It has {every}.')
    return named


def _find_sheet(tabs: list[Tab], request: Request) -> tuple[str, Sheet, Header]:
    tabs = _candidates(tabs, request)
    matches, failures = [], []
    for tab in tabs:
        with _reading(request.source):
            sheet = tab.load()
            head = [[shown(cell) for cell in row] for row in islice(sheet.rows(), HEAD_ROWS)]
        if not any(map(any, head)):
            continue
        header = find_header(head, request)
        strength = min(len(header.kinds), 2) if len(header.data_rows) > 1 else 0
        try:
            choose(header.names, request)
            matches.append((strength, tab.name, sheet, header))
        except SlrError as error:
            failures.append((strength, tab.name, error))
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
        every = quoted(tab.name for tab in tabs)
        raise SlrError(f'{failure} That is sheet "{name}" of {every}. {SHEET_REMEDY}')
    raise failure


def _column(cells: list[Any], as_text: bool) -> Column:
    numeric = () if as_text else (float, int)
    column = Column.of(
        [pa.array(["" if type(c) in numeric else shown(c) for c in cells], "string")]
    )
    column.stored = np.array([cell if type(cell) in numeric else np.nan for cell in cells], float)
    return column
