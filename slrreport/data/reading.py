"""Read a table from a file as people save it."""

import hashlib
import os
import sys
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import BinaryIO

import pandas as pd
import pyarrow as pa

from slrreport.columns import find_column
from slrreport.data import layout, values
from slrreport.data.delimited import read_delimited
from slrreport.data.table import Request, Table, check_limit
from slrreport.data.totals import drop_totals
from slrreport.errors import SlrError, quoted
from slrreport.origin import stamp

COMPRESSED = (b"\x1f\x8b", b"BZh91AY", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"7z\xbc\xaf")
MAX_FILE_BYTES = 16 * 10**9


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

    `columns` are converted to numbers, dates or booleans where they hold them, and `text`
    columns are kept as written; both go by name or by position from 1. The index is the row
    number in a spreadsheet. `attrs` holds "source", "sha256", "notes", "units" and "chosen".
    What the file cannot settle raises an SlrError that names the option to give.
    """
    if decimal not in (None, ".", ","):
        raise SlrError(f'--decimal (decimal= in Python) must be "." or ",", not "{decimal}".')
    if date_order not in (None, "dmy", "mdy"):
        raise SlrError(
            f'--date-order (date_order= in Python) must be dmy or mdy, not "{date_order}".'
        )
    name = "standard input" if source == "-" else Path(source).name or str(source)
    name = name.encode(errors="replace").decode()
    marks = [str(mark).strip() for mark in _listed(na)]
    columns = None if columns is None else _listed(columns)
    request = Request(name, columns, _listed(text), sheet, encoding, decimal, marks, date_order)

    if request.columns is not None and not request.asked:
        raise SlrError("columns is empty. Name at least one, or leave it out to read them all.")

    data = _load(source, name)
    with ThreadPoolExecutor(3) as pool:
        digest = pool.submit(hashlib.sha256, data)
        table = _read_table(data, request)
        drop_totals(table, request)
        frame = _to_frame(table, request, pool)
        attrs, frame.attrs = frame.attrs, {}
        stamp(frame, digest.result().hexdigest(), _unasked(table, request), source=name, **attrs)
    del table
    pa.default_memory_pool().release_unused()
    return frame


def _unasked(table: Table, request: Request) -> pd.DataFrame:
    columns = {}
    for i in table.unasked[: 4_000_000 // len(table.rows)]:
        try:
            cells = pd.Series(values.convert(table, i, request).values, table.rows)
        except SlrError:
            cells = pd.Series(values.as_text(table.columns[i]).values, table.rows)
        columns[table.names[i]] = cells
    return pd.DataFrame(columns, table.rows)


def _listed(choice: object) -> list:
    return list(choice) if pd.api.types.is_list_like(choice) else [choice]  # type: ignore[call-overload]


def _load(source: str | os.PathLike[str], name: str) -> bytes:
    try:
        if source == "-":
            if sys.stdin is None or sys.stdin.isatty():
                raise SlrError('Nothing is piped to standard input. Name a file in place of "-".')
            return _drain(sys.stdin.buffer, name)
        with Path(source).expanduser().open("rb") as file:
            return _drain(file, name, os.fstat(file.fileno()).st_size)
    except FileNotFoundError as error:
        raise SlrError(f'No file "{source}". Check its name and folder.') from error
    except OSError as error:
        cause = "it is a folder" if Path(source).is_dir() else error.strerror
        raise SlrError(f'Cannot read "{source}": {cause}.') from error


def _drain(stream: BinaryIO, name: str, size: int = 0) -> bytes:
    """A file comes in one block. A pipe has no size, so its limit is checked on the way."""
    check_limit(name, size, MAX_FILE_BYTES, "bytes")
    blocks = []
    while block := stream.read(max(size, 2**24)):
        blocks.append(block)
        check_limit(name, sum(map(len, blocks)), MAX_FILE_BYTES, "bytes or more")
    return b"".join(blocks)


def _read_table(data: bytes, request: Request) -> Table:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from slrreport.data.workbook import read_workbook

        return read_workbook(data, request)
    if data.startswith(COMPRESSED):
        raise SlrError(f"{request.source} is compressed. Unpack it first.")
    if request.sheet is not None:
        raise SlrError(
            f"{request.source} is not a workbook, so leave out --sheet (sheet= in Python)."
        )
    if data.startswith(b"PAR1\x15") or data[:4] == data[-4:] == b"PAR1":
        from slrreport.data.parquet import read_parquet

        return read_parquet(pa.py_buffer(data), request)
    return read_delimited(data, request)


def _to_frame(table: Table, request: Request, pool: ThreadPoolExecutor) -> pd.DataFrame:
    if not len(table.rows):
        raise SlrError(f"{request.source} has no rows of data.")
    titles, table.names = table.names, layout.column_names(table.names)
    converted, text = layout.choose(table.names, request)
    order = sorted(table.columns) if request.columns is None else dict.fromkeys(converted + text)

    def result_of(i: int) -> values.Converted:
        return values.as_text(table.columns[i]) if i in text else values.convert(table, i, request)

    results = dict(zip(order, pool.map(result_of, order), strict=True))
    if request.columns is None:
        empty = [i for i in order if not titles[i] and pd.isna(results[i].values).all()]
        results = {i: result for i, result in results.items() if i in text or i not in empty}
        table.notes += ["Empty columns were left out."] * bool(empty)

    names: dict[int, str] = {}
    columns_by_note = defaultdict(list)
    for i, result in results.items():
        name = table.names[i]
        while name in names.values():
            name += f" (column {i + 1})"
        names[i] = name
        for note in result.notes:
            columns_by_note[note].append(names[i])
    notes = [f"In {quoted(where, 4)}, {note}." for note, where in columns_by_note.items()]
    if len(notes) > 12:
        notes[11:] = [f"{len(notes) - 11} more such readings apply; choose columns to see them."]

    frame = pd.DataFrame({names[i]: r.values for i, r in results.items()}, table.rows, copy=False)
    units = {names[i]: r.unit or table.units.get(i) for i, r in results.items()}
    frame.attrs = {
        "notes": table.notes + notes,
        "units": {name: unit for name, unit in units.items() if unit},
        "chosen": {
            str(asked): names[find_column(table.names, asked, request.source)]
            for asked in request.asked
        },
    }
    return frame
