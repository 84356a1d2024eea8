"""A table of text, and how any DataFrame becomes one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from pandas.api import types

from slrreport.stats.source import as_text
from slrreport.stats.variables import recorded_decimals
from slrreport.text.markup import escape, one_line
from slrreport.text.numbers import UNDEFINED, counted, fixed, number, p_cell


@dataclass(frozen=True, repr=False)
class Table:
    """`align` has an "l" or an "r" for each column."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    align: str

    def __repr__(self) -> str:
        widths = [max(map(len, column)) for column in self._columns()]
        sides = self.align.translate(str.maketrans("lr", "<>"))
        pattern = "  ".join(
            f"{{:{side}{width}}}" for side, width in zip(sides, widths, strict=True)
        )
        lines = (pattern.format(*map(one_line, row)) for row in (self.header, *self.rows))
        return "\n".join(line.rstrip() for line in lines)

    def _repr_markdown_(self) -> str:
        # Pandoc takes the widths of the columns from these rules, if they outrun a line.
        widths = [_width(column) for column in self._columns()]
        dashes = ["-" * math.ceil(100 * width / sum(widths)) for width in widths]
        rules = [f":{d}" if a == "l" else f"{d}:" for d, a in zip(dashes, self.align, strict=True)]
        lines = [map(escape, self.header), rules, *(map(escape, row) for row in self.rows)]
        return "\n".join(f"| {' | '.join(line)} |" for line in lines)

    def _columns(self) -> list[tuple[str, ...]]:
        return list(zip(self.header, *self.rows, strict=True))


def _width(column: Sequence[str]) -> int:
    """Room for the longest word, and for some of what could wrap."""
    header, *cells = column
    word = min(max((len(word) for text in column for word in text.split()), default=0), 24)
    whole = max(len(header) // 3, *map(len, cells), word)
    return word + min((whole - word) * 2 // 3, 30) + 4


def table(frame: pd.DataFrame, digits: int = 4, most_rows: int | None = None) -> Table:
    """A DataFrame as a table for any format. An index that holds names becomes a column."""
    is_cut = most_rows is not None and len(frame) > most_rows
    shown = frame.head(most_rows) if most_rows is not None else frame
    if not types.is_integer_dtype(shown.index) or shown.index.name is not None:
        names = [name or "" for name in shown.index.names]
        shown = shown.reset_index(names=names, allow_duplicates=True)
    header = [" ".join(map(str, n)) if isinstance(n, tuple) else str(n) for n in shown.columns]
    columns = [shown.iloc[:, i] for i in range(len(header))]
    rows = list(zip(*(cells_of(column, digits) for column in columns), strict=True))
    if is_cut:
        rows.append(
            (f"… {counted(len(frame) - len(shown), 'more row')}", *[""] * (len(header) - 1))
        )
    return Table(header, rows, "".join("r" if _is_number(column) else "l" for column in columns))


def _is_number(column: pd.Series) -> bool:
    return types.is_any_real_numeric_dtype(column)


def cells_of(column: pd.Series, digits: int = 4) -> list[str]:
    if types.is_bool_dtype(column):
        column = column.map({True: "yes", False: "no"})
    if not _is_number(column) or types.is_integer_dtype(column):  # Which may be codes.
        return [UNDEFINED if pd.isna(value) else as_text(value) for value in column]
    values = column.to_numpy(dtype=float, na_value=np.nan)
    if column.name in ("p", "f_p") and not (values > 1).any() and not (values < 0).any():
        return [p_cell(p) for p in values]
    # Measured values show as they were recorded; computed ones are rounded.
    if (decimals := recorded_decimals(values[np.isfinite(values)])) is not None:
        return [fixed(v, decimals) if math.isfinite(v) else number(v) for v in values]
    return [number(value, digits) for value in values]
