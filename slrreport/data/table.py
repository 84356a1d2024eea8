"""What passes between the parts of the reader, and the limits that they share."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from slrreport.errors import SlrError

MAX_FILE_BYTES = 16 * 10**9
MAX_UNPACKED_BYTES = 2 * 10**9
MAX_SHEET_CELLS = 100_000_000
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
    notes: list[str] = field(default_factory=list)

    def filter(self, keep: np.ndarray) -> "Column":
        count = int(keep.sum())
        cells = self.cells[:count] if keep[:count].all() else self.cells.filter(pa.array(keep))
        return Column(cells, None if self.stored is None else self.stored[keep], self.notes)


@dataclass
class Table:
    """The rows below the header, with the columns that were read, by position."""

    names: list[str]
    columns: dict[int, Column]
    rows: range | np.ndarray
    notes: list[str] = field(default_factory=list)
    units: dict[int, str] = field(default_factory=dict)
    decimal_clue: str | None = None  # The mark that the file's unambiguous numbers use.
    separator: str | None = None
    label_columns: Sequence[int] = ()  # Where a word such as Total was seen.

    def drop(self, unwanted: np.ndarray, reason: str) -> None:
        """Leave out the rows of a mask, and say so."""
        if not unwanted.any():
            return
        self.notes.append(left_out([self.rows[i] for i in np.flatnonzero(unwanted)], reason))
        count = len(unwanted) - int(unwanted.sum())
        at_end = not unwanted[:count].any()
        self.rows = self.rows[:count] if at_end else as_array(self.rows)[~unwanted]
        self.columns = {i: column.filter(~unwanted) for i, column in self.columns.items()}


def as_array(rows: range | np.ndarray) -> np.ndarray:
    return np.arange(rows.start, rows.stop) if isinstance(rows, range) else rows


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
