"""Arrow parses the rows of a text file, and keeps only the columns that are wanted."""

import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from slrreport.data.cells import kind_of
from slrreport.data.table import Column, RawTable
from slrreport.data.text import split_rows
from slrreport.errors import SlrError


@dataclass
class RowParser:
    source: str
    separator: str
    width: int  # How many cells most rows have.
    types: dict[int, pa.DataType]
    mark: str
    bare_na_is_missing: bool

    def read_into(self, table: RawTable, blocks: Iterable[bytes], first_row: int) -> None:
        # Two cells past the last name are read too, since a value there shows a shifted row.
        spare = [len(table.names), len(table.names) + 1]
        pieces: dict[int, list[pa.Array]] = {i: [] for i in [*self.types, *spare]}
        lengths, row = [], first_row
        for block in filter(None, blocks):
            parsed, odd = self._parse_block(block, spare)
            if b'"' in block:
                self._check_quotes(block, len(parsed), row)
            for i, column in pieces.items():
                is_there = str(i) in parsed.column_names
                column += parsed[str(i)].chunks if is_there else [pa.nulls(len(parsed))]
            lengths.append(odd.set_axis(odd.index + row))
            row += len(parsed)
            table.ends_abruptly = not block.endswith(b"\n")
        table.rows = pd.RangeIndex(first_row, row)
        table.lengths = pd.concat([table.lengths, *lengths])
        for i in list(pieces):
            column = pieces.pop(i)
            if i in self.types or any(piece.type != pa.null() for piece in column):
                column = [p.cast(pa.string()) if p.type == pa.null() else p for p in column]
                table.columns[i] = Column.of(column, self.mark if i in self._floats else None)

    @property
    def _floats(self) -> list[int]:
        return [i for i, kind in self.types.items() if kind == pa.float64()]

    def _parse_block(self, block: bytes, spare: list[int]) -> tuple[pa.Table, pd.Series]:
        """The block's rows, and by position the lengths of those that are not of the usual one."""
        usual = self.types | {i: pa.string() for i in spare if i < self.width}
        as_text = dict.fromkeys(usual, pa.string())
        for types in (usual, as_text):
            with suppress(pa.ArrowInvalid):
                return self._parse(block, self.width, types), pd.Series(dtype=int)

        odd: dict[int, list[pyarrow.csv.InvalidRow]] = defaultdict(list)
        as_text |= dict.fromkeys(spare, pa.string())
        try:
            tables = [self._parse(block, self.width, as_text, odd)]
            for width, rows in odd.items():
                lines = "".join(f"{row.text}\n" for row in rows).encode()
                tables.append(self._parse(lines, width, as_text))
        except pa.ArrowInvalid as error:
            raise SlrError(
                f"{self.source} has a quote that is never closed, or a row of over 1 MB. "
                "Correct it, or save the file again as CSV."
            ) from error
        places = [row.number - 1 for rows in odd.values() for row in rows]
        lengths = pd.Series([w for w, rows in odd.items() for _ in rows], places, dtype=int)
        parsed = pa.concat_tables(tables)
        is_usual = np.ones(len(parsed), bool)
        is_usual[places] = False
        order = np.argsort(np.append(np.flatnonzero(is_usual), places), kind="stable")
        return parsed.take(order), lengths.sort_index()

    def _parse(
        self, data: bytes, width: int, types: dict[int, pa.DataType], odd: dict | None = None
    ) -> pa.Table:
        """Rows of another length go to `odd`, or without it are an error."""

        def set_aside(row: pyarrow.csv.InvalidRow) -> str:
            assert odd is not None
            odd[row.actual_columns].append(row)
            return "skip"

        return pyarrow.csv.read_csv(
            pa.BufferReader(data),
            pyarrow.csv.ReadOptions(
                column_names=[str(i) for i in range(width)],
                use_threads=odd is None,  # Only one thread can number the rows.
            ),
            pyarrow.csv.ParseOptions(
                delimiter=self.separator,
                newlines_in_values=b'"' in data,
                ignore_empty_lines=False,
                invalid_row_handler=None if odd is None else set_aside,
            ),
            pyarrow.csv.ConvertOptions(
                include_columns=[str(i) for i in types],
                include_missing_columns=True,
                column_types={str(i): kind for i, kind in types.items()},
                null_values=["", "NA"] if self.bare_na_is_missing else [""],
                strings_can_be_null=True,
                quoted_strings_can_be_null=False,
                decimal_point=self.mark,
            ),
        )

    def _check_quotes(self, block: bytes, rows: int, first_row: int) -> None:
        """Stop if a stray quote swallowed rows."""
        if block.count(b"\n", 0, -1) + 1 == rows:
            last = block[-(2**20) :].rstrip().rpartition(b"\n")[2]
            opened = b"(?:^|" + re.escape(self.separator.encode()) + b')"[^"]*$'
            if last.count(b'"') % 2 and re.search(opened, last):
                raise self._unclosed(first_row + rows - 1)
            return
        count = 0
        for count, (row, _) in enumerate(split_rows(block, self.separator), 1):
            for line in (line for cell in row if "\n" in cell for line in cell.splitlines()[1:]):
                cells = [cell.strip() for cell in line.split(self.separator)]
                if len(cells) >= self.width and any(map(kind_of, cells)):
                    raise self._unclosed(first_row + count - 1)
        if count != rows:
            raise self._unclosed(first_row + min(count, rows))

    def _unclosed(self, row: int) -> SlrError:
        return SlrError(
            f"Row {row} of {self.source} opens a quote that it does not close. "
            "The file may be cut short. Correct that row."
        )
