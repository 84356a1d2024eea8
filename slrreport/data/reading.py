"""Read a table from a file as people save it."""

import hashlib
import io
import os
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, BinaryIO

import pandas as pd
import pyarrow as pa

from slrreport.data import edges, ragged, summaries, values
from slrreport.data.choice import Choice, choose
from slrreport.data.delimited import read_delimited
from slrreport.data.frame import to_frame
from slrreport.data.table import RawTable, Request, check_limit
from slrreport.errors import SlrError
lazy from slrreport.data.parquet import read_parquet
lazy from slrreport.data.workbook import read_workbook

COMPRESSED = (b"\x1f\x8b", b"BZh91AY", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"7z\xbc\xaf")
MAX_FILE_BYTES = 16 * 10**9
# In a longer column, a few rows that are not the table's cannot sway the reading of the rest.
MOST_CELLS_READ_AGAIN = 20_000


def read_data(
    source: str | os.PathLike[str],
    columns: Sequence[str | int] | None = None,
    *,
    text: Sequence[str | int] = (),
    sheet: str | int | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    na: str | float | Sequence[str | float] = (),
    date_order: str | None = None,
) -> pd.DataFrame:
    """Read CSV, TSV, text columns, xlsx, xls, ods or Parquet; "-" is standard input.

    `columns` are converted to numbers, times or booleans where they hold them, and `text`
    columns are kept as written; both go by name or by position from 1. The index is the row
    number in a spreadsheet. `attrs` holds "source", "sha256", "notes", "units" and "chosen".
    What the file cannot settle raises an SlrError that names the option to give.
    """
    if decimal not in (None, ".", ","):
        raise SlrError(f'--decimal (decimal= in Python) must be "." or ",", not "{decimal}".')
    if date_order not in (None, "dmy", "mdy", "ymd"):
        raise SlrError(
            f'--date-order (date_order= in Python) must be dmy, mdy or ymd, not "{date_order}".'
        )
    name = "standard input" if source == "-" else Path(source).name or str(source)
    name = name.encode(errors="replace").decode()
    marks = [str(mark).strip() for mark in _listed(na)]
    columns = None if columns is None else _listed(columns)
    request = Request(name, columns, _listed(text), sheet, encoding, decimal, marks, date_order)

    if request.columns is not None and not request.asked:
        raise SlrError("columns is empty. Name at least one, or leave it out to read them all.")

    try:
        opened, size = _opener(source, name)
        with opened() as file, opened() as same, ThreadPoolExecutor(1) as pool:
            digest = pool.submit(hashlib.file_digest, same, "sha256")
            table, is_bare_table = _read_cells(file, size, request)
            choice = choose(table.names, request)
            _parse_columns(table, choice, request)
            if not is_bare_table:
                _keep_the_table(table, choice, request)
            if not len(table.rows):
                raise SlrError(f"{name} has no rows of data.")
            frame = to_frame(table, choice, request, digest.result().hexdigest())
    except FileNotFoundError as error:
        raise SlrError(f'No file "{source}". Check its name and folder.') from error
    except OSError as error:
        cause = "it is a folder" if Path(source).is_dir() else error.strerror
        raise SlrError(f'Cannot read "{source}": {cause}.') from error
    del table
    pa.default_memory_pool().release_unused()
    return frame


def _listed(choice: object) -> list:
    return list(choice) if pd.api.types.is_list_like(choice) else [choice]  # type: ignore[call-overload]


def _opener(source: str | os.PathLike[str], name: str) -> tuple[Callable[[], Any], int]:
    """A way to open the bytes more than once, and their size. Only a pipe's are held in memory."""
    path = Path(source).expanduser()
    if source == "-":
        if sys.stdin is None or sys.stdin.isatty():
            raise SlrError('Nothing is piped to standard input. Name a file in place of "-".')
        data = _drain(sys.stdin.buffer, name)
    elif path.is_file():
        check_limit(name, path.stat().st_size, MAX_FILE_BYTES, "bytes")
        return lambda: path.open("rb"), path.stat().st_size
    else:
        with path.open("rb") as pipe:
            data = _drain(pipe, name)
    return lambda: io.BufferedReader(io.BytesIO(data)), len(data)


def _drain(stream: BinaryIO, name: str) -> bytes:
    data = io.BytesIO()
    while data.write(stream.read(2**24)):
        check_limit(name, data.tell(), MAX_FILE_BYTES, "bytes or more")
    return data.getvalue()


def _read_cells(file: BinaryIO, size: int, request: Request) -> tuple[RawTable, bool]:
    """The cells, and whether the format holds nothing but a table."""
    start = file.read(8)
    file.seek(0)
    if start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return read_workbook(file.read(), request), False
    if start.startswith(COMPRESSED):
        raise SlrError(f"{request.source} is compressed. Unpack it first.")
    if request.sheet is not None:
        raise SlrError(
            f"{request.source} is not a workbook, so leave out --sheet (sheet= in Python)."
        )
    if start.startswith(b"PAR1") and not start[4:5].isalnum():
        return read_parquet(file, request), True
    return read_delimited(file, size, request), False


def _parse_columns(table: RawTable, choice: Choice, request: Request) -> None:
    for i, column in table.columns.items():
        known = table.parsed.get(i)
        is_settled = known and not known.doubt and len(column.text) > MOST_CELLS_READ_AGAIN
        if i < len(table.names) and not is_settled:
            is_asked = i in choice.by_name.values() and i not in choice.text
            table.parsed[i] = values.parse(table, i, request, is_asked)


def _keep_the_table(table: RawTable, choice: Choice, request: Request) -> None:
    """Leave out every row that is not a record."""
    before = len(table.rows)
    set_apart = edges.trim(table)
    if len(table.rows) < before:
        _parse_columns(table, choice, request)
    before = len(table.rows)
    summaries.drop_summaries(table, set_apart)
    if len(table.rows) < before:
        _parse_columns(table, choice, request)
    if table.separator and len(table.rows):
        ragged.check_rows(table)
