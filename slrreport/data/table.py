"""What passes between the parts of the reader."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from slrreport.errors import SlrError
from slrreport.periods import Period

MAX_COLUMNS = 20_000
Row = list[str]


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
    """A column's cells: the values that a library has parsed, and the rest as text."""

    stored: np.ndarray  # NaN where a cell is text or empty.
    text: pa.Array  # Trimmed, and none empty.
    text_rows: np.ndarray  # The position of each text.
    mark: str | None = None  # The decimal mark with which `stored` was parsed.

    @classmethod
    def of(cls, pieces: Sequence[pa.Array], mark: str | None = None) -> Column:
        """From consecutive pieces, each of numbers or of text."""
        size = sum(map(len, pieces))
        has_numbers = any(piece.type != pa.string() for piece in pieces)
        stored = np.empty(size) if has_numbers else np.broadcast_to(np.nan, size)
        texts, places, start = [pa.array([], pa.large_string())], [np.empty(0, np.int32)], 0
        for piece in pieces:
            is_text = piece.type == pa.string()
            if is_text:
                cells = pc.utf8_trim_whitespace(piece)
                filled = pc.not_equal(cells, "").fill_null(False)
                texts.append(cells.filter(filled).cast(pa.large_string()))
                places.append((start + np.flatnonzero(filled)).astype(np.int32))
            if has_numbers:
                numbers = np.nan if is_text else piece.to_numpy(zero_copy_only=False)
                stored[start : start + len(piece)] = numbers
            start += len(piece)
        text, at = pa.concat_arrays(texts), np.concatenate(places)
        return cls(stored, text, at, mark if has_numbers else None)

    def keep(self, rows: np.ndarray) -> Column:
        kept, gone = rows[self.text_rows], np.flatnonzero(~rows)
        at = self.text_rows[kept] - np.searchsorted(gone, self.text_rows[kept])
        return Column(self.stored[rows], self.text.filter(kept), at, self.mark)

    def text_flags(self, chosen: np.ndarray | bool = True) -> np.ndarray:
        """A flag for each row, from one for each text."""
        rows = np.zeros(len(self.stored), bool)
        rows[self.text_rows] = chosen
        return rows

    def matches(self, pattern: str, among: np.ndarray | None = None) -> np.ndarray:
        """Flags the rows whose text has a pattern. Few rows to look `among` save time."""
        looked = np.ones(len(self.text_rows), bool) if among is None else among[self.text_rows]
        found = pc.match_substring_regex(self.text.filter(looked), pattern)
        looked[np.flatnonzero(looked)] = np.asarray(found)
        return self.text_flags(looked)

    def filled(self) -> np.ndarray:
        return self.text_flags() | ~np.isnan(self.stored)

    def cell(self, position: int) -> str:
        # In the array's own type, or NumPy casts the whole array.
        i = int(self.text_rows.searchsorted(self.text_rows.dtype.type(position)))
        if i < len(self.text_rows) and self.text_rows[i] == position:
            return self.text[i].as_py()
        return "" if np.isnan(self.stored[position]) else f"{self.stored[position]:.15g}"


@dataclass
class Parsed:
    """A column's meaning. Nothing is refused yet, as the rows at fault may not be the table's."""

    kind: str  # "number", "date", "time", "boolean" or "text".
    values: np.ndarray  # NaN or NaT where there is none.
    notes: list[str] = field(default_factory=list)
    # Flags the cells that are neither a value nor a mark for a missing one.
    strays: np.ndarray = field(default_factory=lambda: np.zeros(0, bool))
    missing: list[str] = field(default_factory=list)  # The marks that counted as missing.
    unit: str = ""
    mark: str = "."
    period: Period | None = None
    doubt: str = ""  # What the file cannot settle.


@dataclass
class RawTable:
    """The rows below the header, with the columns that were read, by position."""

    source: str
    names: list[str]
    columns: dict[int, Column] = field(default_factory=dict)
    rows: pd.Index = field(default_factory=lambda: pd.RangeIndex(0))
    notes: list[str] = field(default_factory=list)
    units: dict[int, str] = field(default_factory=dict)
    parsed: dict[int, Parsed] = field(default_factory=dict)
    unasked: Sequence[int] = ()  # Columns that were read for the structure that they may show.
    naming: Sequence[int] = ()  # Columns that could name the rows, whether read or not.
    decimal_clue: str | None = None  # The mark that the file's unambiguous numbers use.
    separator: str | None = None
    # In text files: each row's count of cells where that is unusual, by row number.
    lengths: pd.Series = field(default_factory=lambda: pd.Series(dtype=int))
    ends_abruptly: bool = False
    hidden: Sequence[int] = ()

    def drop(self, unwanted: np.ndarray, reason: str = "") -> None:
        """Leave out the flagged rows, and say so if there is a reason to give."""
        if not unwanted.any():
            return
        if reason:
            self.notes.append(left_out(self.rows[unwanted], reason))
        keep = ~unwanted
        self.rows = self.rows[keep]
        self.columns = {i: column.keep(keep) for i, column in self.columns.items()}
        for parsed in self.parsed.values():
            parsed.values, parsed.strays = parsed.values[keep], parsed.strays[keep]

    def of_kind(self, *kinds: str) -> list[int]:
        return [i for i, parsed in self.parsed.items() if parsed.kind in kinds]

    @property
    def valued(self) -> list[int]:
        return self.of_kind("number", "date", "time")

    def describe(self, index: int) -> str:
        name = self.names[index] or f"column {index + 1}"
        return f'column "{name}" of {self.source}'


def name_rows(rows: Sequence[int] | pd.Index) -> str:
    """Row numbers for a note, in bounded length."""
    if len(rows) == 1:
        return f"row {rows[0]}"
    if len(rows) > 2 and rows[-1] - rows[0] == len(rows) - 1:
        return f"rows {rows[0]} to {rows[-1]}"
    if len(rows) > 6:
        return f"rows {', '.join(map(str, rows[:5]))} and {len(rows) - 5:,} more"
    return f"rows {', '.join(map(str, rows[:-1]))} and {rows[-1]}"


def left_out(rows: Sequence[int] | pd.Index, reason: str) -> str:
    return f"Left out {name_rows(rows)}: {reason}."


def check_limit(source: str, amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise SlrError(
            f"{source} has {amount:,} {what}, and the limit is {limit:,}. "
            "Save only the rows and columns that you need, as CSV or Parquet."
        )
