"""Arrow parses the data rows of a text file. Odd rows are put back, left out or refused."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from slrreport.data.layout import Layout, is_value
from slrreport.data.table import Column, Table, name_rows
from slrreport.data.text import records
from slrreport.errors import SlrError

BLOCK_BYTES = 2**22


def ragged(source: str, row: int, cells: int, width: int) -> SlrError:
    cause = "The file may be cut short, or a cell left out"
    if cells > width:
        cause = "A cell may hold the separator without quotes around it"
    return SlrError(
        f"Row {row} of {source} has {cells} cell{'s' * (cells != 1)} where the table has {width} "
        f"columns. {cause}. Correct or remove that row."
    )


@dataclass
class Body:
    """The text from `start` to `stop`, between header and footer. `width` is a row's cells."""

    text: bytes
    start: int
    stop: int
    separator: str
    width: int
    found: Layout
    source: str
    spaced: bool

    @cached_property
    def data(self) -> bytes:
        """A copy of the rows, which a tidy file does without."""
        return self.text[self.start : self.stop]

    @cached_property
    def has_quotes(self) -> bool:
        return self.text.find(b'"', self.start, self.stop) >= 0

    def read_into(self, table: Table, wanted: list[int], floats: set[int], mark: str) -> int:
        """Fill the table's columns and rows. Returns how many rows the text has."""
        # Cells past the last name are read too, since a value there shows a shifted row.
        spare = range(len(self.found.names), self.width)
        types = {str(i): pa.float64() if i in floats else pa.string() for i in [*wanted, *spare]}
        odd: list[pyarrow.csv.InvalidRow] = []
        try:
            parsed = self._parse(types, mark, None)
        except pa.ArrowInvalid:  # A cell or a row unlike those at the two ends.
            try:
                parsed = self._parse(dict.fromkeys(types, pa.string()), mark, odd)
            except pa.ArrowInvalid as error:
                raise SlrError(
                    f"{self.source} has a quote that is never closed, or a row of over 4 MB. "
                    "Correct it, or save the file again as CSV."
                ) from error

        count = len(parsed) + len(odd)
        table.rows = pd.RangeIndex(count) + self.found.start + 1
        multiline = self.has_quotes and self._check_quotes(count)
        parsed, comments = self._put_back(parsed, odd, table) if odd else (parsed, [])
        for i in spare:
            if (row := pc.index(_is_blank(parsed[str(i)]), False).as_py()) >= 0:
                raise ragged(self.source, table.rows[row], i + 1, spare.start)
        table.columns = {i: Column(parsed[str(i)], mark=mark) for i in wanted}
        table.drop(comments, "a comment")
        if all(pc.any(_is_blank(cells)).as_py() for cells in parsed.columns):
            table.drop(self._empty_rows(multiline), "empty")
        return count

    def _parse(self, types: dict[str, pa.DataType], mark: str, odd: list | None) -> pa.Table:
        """Rows of another length go to `odd`, or without it are an error."""

        def set_aside(row: pyarrow.csv.InvalidRow) -> str:
            assert odd is not None
            odd.append(row)
            return "skip"

        return pyarrow.csv.read_csv(
            pa.BufferReader(pa.py_buffer(self.text)[self.start : self.stop]),
            pyarrow.csv.ReadOptions(
                column_names=[str(i) for i in range(self.width)],
                block_size=BLOCK_BYTES,
                use_threads=odd is None,  # Only one thread can number the rows.
            ),
            pyarrow.csv.ParseOptions(
                delimiter=self.separator,
                newlines_in_values=self.has_quotes,
                ignore_empty_lines=False,
                invalid_row_handler=None if odd is None else set_aside,
            ),
            pyarrow.csv.ConvertOptions(
                include_columns=list(types),
                column_types=types,
                null_values=[""],
                decimal_point=mark,
            ),
        )

    def _put_back(self, parsed: pa.Table, odd: list, table: Table) -> tuple[pa.Table, list[int]]:
        """Pad the odd rows in which no value can have moved. Also returns those of comments."""
        width = len(table.names)
        last_value = max(self.found.value_columns, default=width - 1)
        needed = width if self.spaced else last_value + 1  # Spaces hide which cell is absent.
        padded, comments = [], []
        short: list[int] = []
        for invalid in odd:
            number = self.found.start + invalid.number
            row = next(records(invalid.text.encode(), self.separator), ([invalid.text], 0))[0]
            cut_off = number == table.rows[-1] and not self.data.endswith(b"\n") and not short
            if invalid.text.startswith("#") and not any(map(is_value, row)):
                comments.append(number)
                row = []
            elif any(row[width:]) or (any(row) and len(row) < (width if cut_off else needed)):
                raise ragged(self.source, number, len(row), width)
            elif any(row) and len(row) < width:
                short.append(number)
            padded.append(row + [""] * self.width)
        if short:
            note = f"The last cells of {name_rows(short)} are absent and count as empty."
            table.notes.append(note)
        extra = pa.table({i: [row[int(i)] for row in padded] for i in parsed.column_names})
        places = [invalid.number - 1 - before for before, invalid in enumerate(odd)]
        order = np.insert(np.arange(len(parsed)), places, len(parsed) + np.arange(len(odd)))
        return pa.concat_tables([parsed, extra]).take(order), comments

    def _check_quotes(self, rows: int) -> bool:
        """Stop if a stray quote swallowed rows. Returns whether any cell spans lines."""
        if self.data.count(b"\n", 0, -1) + 1 == rows:
            last = self.data[-BLOCK_BYTES:].rstrip().rpartition(b"\n")[2]
            opened = b"(?:^|" + re.escape(self.separator.encode()) + b')"[^"]*$'
            if last.count(b'"') % 2 and re.search(opened, last):
                raise self._unclosed(rows)
            return False
        count = 0
        for count, (row, _) in enumerate(records(self.data, self.separator), 1):
            for line in (line for cell in row if "\n" in cell for line in cell.splitlines()[1:]):
                cells = [cell.strip() for cell in line.split(self.separator)]
                if len(cells) >= self.width and any(map(is_value, cells)):
                    raise self._unclosed(count)
        if count != rows:
            raise self._unclosed(min(count, rows) + 1)
        return True

    def _unclosed(self, row: int) -> SlrError:
        return SlrError(
            f"Row {self.found.start + row} of {self.source} opens a quote that it does not close. "
            "The file may be cut short. Correct that row."
        )

    def _empty_rows(self, multiline: bool) -> list[int]:
        """The rows that are empty in every column, also those that were not read."""
        first = self.found.start + 1
        if multiline:
            rows = enumerate(records(self.data, self.separator), first)
            return [number for number, (row, _) in rows if not any(row)]
        text = b"\n" + self.data.translate(None, f' \t\r"{self.separator}'.encode())
        ends = np.flatnonzero(np.frombuffer(text, np.uint8) == ord("\n"))
        return (first + np.flatnonzero(np.diff(ends) == 1)).tolist()


def _is_blank(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    if cells.type == pa.string():
        return pc.or_(pc.equal(cells, ""), pc.utf8_is_space(cells))
    return cells.is_null()
