"""Parquet files, which name and type their own columns."""

from typing import BinaryIO

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from slrreport.data.cells import HEAD_ROWS
from slrreport.data.choice import MOST_EXTRA_CELLS, choose, naming_columns, structure_columns
from slrreport.data.table import MAX_COLUMNS, Column, RawTable, Request, Row, check_limit
from slrreport.errors import SlrError


def read_parquet(stream: BinaryIO, request: Request) -> RawTable:
    try:
        file = pq.ParquetFile(stream)
        fields, size = file.schema_arrow.names, file.metadata.num_rows
        check_limit(request.source, len(fields), MAX_COLUMNS, "columns")
        names = [name.strip() for name in fields]
        table = RawTable(request.source, names, rows=pd.RangeIndex(1, size + 1))
        choice = choose(table.names, request)
        if size:
            head, columns = _head(file), range(len(fields))
            others = [i for i in columns if i not in choice.positions]
            table.unasked = structure_columns(head, others)[: MOST_EXTRA_CELLS // size]
            table.naming = naming_columns(head, columns)
        wanted = sorted({*choice.positions, *table.unasked})
        parsed = file.read([fields[i] for i in wanted]).select([fields[i] for i in wanted])
        parsed.validate(full=True)
    except SlrError:
        raise
    except (pa.ArrowException, OSError, ValueError, KeyError) as error:
        raise SlrError(
            f"{request.source} is a damaged or incomplete Parquet file, or repeats a column name. "
            "Export it again."
        ) from error

    for i, cells in zip(wanted, parsed.columns, strict=True):
        try:
            table.columns[i] = _column(cells, i in choice.text)
        except pa.ArrowException as error:
            if request.columns is not None or i in choice.text:
                raise SlrError(
                    f'Column "{table.names[i]}" of {request.source} holds {cells.type}, '
                    "not numbers, dates or text. Choose another column."
                ) from error
            table.notes.append(f"Column {i + 1} was left out: it holds no numbers, dates or text.")
        if getattr(cells.type, "tz", None) not in (None, "UTC") and i in choice.converted:
            table.notes.append(f'In "{table.names[i]}", times were converted to UTC.')
    return table


def _head(file: pq.ParquetFile) -> list[Row]:
    """The first rows as text. Columns that cannot name, group or order rows count as missing."""
    kinds = ("int", "uint", "bool", "date", "timestamp", "string", "large_string", "dictionary")
    names = [field.name for field in file.schema_arrow if str(field.type).startswith(kinds)][:24]
    if not names:
        return []
    head = next(file.iter_batches(HEAD_ROWS, columns=names))
    cells = {name: head[name].cast(pa.string()).fill_null("").to_pylist() for name in names}
    columns = [cells.get(name, ["NA"] * len(head)) for name in file.schema_arrow.names]
    return [list(row) for row in zip(*columns, strict=True)]


def _column(cells: pa.ChunkedArray, as_text: bool) -> Column:
    kind = cells.type
    if as_text:
        return Column.of(cells.cast(pa.string()).chunks)
    if pa.types.is_timestamp(kind) or pa.types.is_duration(kind):
        return Column(cells.to_numpy().copy(), pa.array([], pa.large_string()), np.empty(0, int))
    if pa.types.is_integer(kind) or pa.types.is_floating(kind):
        return Column.of(cells.cast(pa.float64(), safe=False).chunks)
    cells = cells.cast(pa.string())  # Dates and categories too are read from their text.
    # Through text, a decimal is rounded correctly.
    return Column.of((cells.cast(pa.float64()) if pa.types.is_decimal(kind) else cells).chunks)
