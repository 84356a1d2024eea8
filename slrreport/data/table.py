"""What passes between the parts of the reader."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pyarrow as pa

from slrreport.errors import SlrError

MAX_COLUMNS = 20_000


@dataclass(frozen=True)
class Request:
    """The caller's choices. `source` is the file's name, for messages."""

    source: str
    columns: Sequence[str | int] | None
    text: Sequence[str | int]
    sheet: str | int | None
    encoding: str | None
    decimal: str | None
    na: Sequence[str]
    date_order: str | None

    @property
    def asked(self) -> list[str | int]:
        return [*(self.columns or ()), *self.text]


@dataclass
class Column:
    """Cells as text, or as the values that a library has already parsed."""

    cells: pa.ChunkedArray
    stored: np.ndarray | None = None  # A workbook's true numbers among text cells, else NaN.
    mark: str = "."  # The decimal mark with which Arrow parsed it.

    def filter(self, keep: np.ndarray) -> "Column":
        stored = None if self.stored is None else self.stored[keep]
        return Column(self.cells.filter(keep), stored, self.mark)


@dataclass
class Table:
    """The rows below the header, with the columns that were read, by position."""

    names: list[str]
    columns: dict[int, Column] = field(default_factory=dict)
    rows: pd.Index = field(default_factory=lambda: pd.RangeIndex(0))
    notes: list[str] = field(default_factory=list)
    units: dict[int, str] = field(default_factory=dict)
    decimal_clue: str | None = None  # The mark that the file's unambiguous numbers use.
    separator: str | None = None
    unasked: Sequence[int] = ()
    label_columns: Sequence[int] = ()  # Where a word such as Total was seen.

    def drop(self, rows: Sequence[int], reason: str) -> None:
        """Leave out the rows with these numbers, and say so."""
        if rows:
            self.notes.append(left_out(rows, reason))
            keep = ~self.rows.isin(rows)
            self.rows = self.rows[keep]
            self.columns = {i: column.filter(keep) for i, column in self.columns.items()}


def name_rows(rows: Sequence[int]) -> str:
    """Row numbers for a note, in bounded length."""
    if len(rows) == 1:
        return f"row {rows[0]}"
    if len(rows) > 2 and rows[-1] - rows[0] == len(rows) - 1:
        return f"rows {rows[0]} to {rows[-1]}"
    if len(rows) > 6:
        return f"rows {', '.join(map(str, rows[:5]))} and {len(rows) - 5:,} more"
    return f"rows {', '.join(map(str, rows[:-1]))} and {rows[-1]}"


def left_out(rows: Sequence[int], reason: str) -> str:
    return f"Left out {name_rows(rows)}: {reason}."


def check_limit(source: str, amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise SlrError(
            f"{source} has {amount:,} {what}, and the limit is {limit:,}. "
            "Save only the rows and columns that you need, as CSV or Parquet."
        )
