"""Parquet files, which name and type their own columns."""

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from slrreport.data import layout
from slrreport.data.table import MAX_COLUMNS, Column, Request, Table, check_limit
from slrreport.errors import SlrError


def read_parquet(data: pa.Buffer, request: Request) -> Table:
    try:
        file = pq.ParquetFile(pa.BufferReader(data))
        fields = file.schema_arrow.names
        check_limit(request.source, len(fields), MAX_COLUMNS, "columns")
        titles = [name.strip() for name in fields]
        converted, text = layout.choose(layout.column_names(titles), request)
        wanted = sorted({*converted, *text})
        names = [fields[i] for i in wanted]
        parsed = file.read(names).select(names)
        parsed.validate(full=True)
    except SlrError:
        raise
    except (pa.ArrowException, OSError, ValueError, KeyError) as error:
        raise SlrError(
            f"{request.source} is a damaged or incomplete Parquet file, or repeats a column name. "
            "Export it again."
        ) from error

    table = Table(titles, {}, pd.RangeIndex(1, len(parsed) + 1))
    for i, cells in zip(wanted, parsed.columns, strict=True):
        try:
            table.columns[i] = Column(_simplify(cells, i in text))
        except pa.ArrowException as error:
            if request.columns is not None or i in text:
                raise SlrError(
                    f'Column "{titles[i]}" of {request.source} holds {cells.type}, '
                    "not numbers, dates or text. Choose another column."
                ) from error
            table.notes.append(f"Column {i + 1} was left out: it holds no numbers, dates or text.")
    return table


def _simplify(cells: pa.ChunkedArray, as_text: bool) -> pa.ChunkedArray:
    kind = cells.type
    if not as_text:
        if pa.types.is_boolean(kind) or pa.types.is_timestamp(kind):
            return cells
        if pa.types.is_integer(kind) or pa.types.is_floating(kind):
            return cells.cast(pa.float64(), safe=False)
        if pa.types.is_decimal(kind):  # Through text, which rounds correctly.
            return cells.cast(pa.string()).cast(pa.float64())
    if pa.types.is_duration(kind):
        raise pa.ArrowNotImplementedError  # Its cast to text drops the unit.
    return cells.cast(pa.string())  # Dates and categories too are read from their text.
