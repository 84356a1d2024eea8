"""The user's table: its columns by name, as checked numbers, and what its rows are called."""

from collections.abc import Mapping, Sequence
from copy import copy
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
lazy import pyarrow

from slrreport.columns import find_column
from slrreport.conditions import Condition
from slrreport.errors import SlrError
from slrreport.headings import words_and_unit
from slrreport.origin import Origin
from slrreport.periods import Times
from slrreport.stats.line import Floats
from slrreport.stats.variables import LARGEST, Kind, Variable, numbers_of, period_of, refuse_any

Positions = NDArray[np.intp]


class Source:
    """The user's table, whose columns are asked for by name or given as arrays."""

    def __init__(self, data: Any) -> None:
        if isinstance(data, pd.DataFrame):
            frame = data.copy(deep=False)  # Copy on write: later edits cannot reach the fit.
        elif isinstance(data, Mapping):
            shapes = {np.shape(values) for values in data.values()}
            if len(shapes) > 1 or () in shapes:
                raise SlrError("Give each column one value per row.")
            frame = pd.DataFrame(data)
        else:
            frame = pyarrow.table(data).to_pandas(date_as_object=False)
        self.origin = Origin.of(frame)
        frame.attrs = {}  # pandas would copy these at every look at a column.
        self.frame = frame
        self.name = self.origin.source
        self.conditions: tuple[Condition, ...] = ()
        self._part_of: tuple[Source, np.ndarray] | None = None

    def where(self, conditions: Sequence[Condition], is_kept: np.ndarray) -> Source:
        """These rows alone."""
        part = copy(self)
        part.frame, part.conditions = self.frame[is_kept], tuple(conditions)
        part._part_of = self, is_kept
        return part

    def column(self, wanted: Any, role: str) -> pd.Series:
        if self._part_of and np.ndim(wanted) == 1 and len(wanted) != len(self.frame):
            whole, is_kept = self._part_of
            return whole.column(wanted, role)[is_kept]
        if np.ndim(wanted) == 0:
            wanted = self.origin.chosen.get(str(wanted), wanted)
            names = list(self.frame.columns)
            return self.frame.iloc[:, find_column(names, wanted, self.name)]
        if np.ndim(wanted) > 1:
            raise SlrError(f"{role} has the shape {np.shape(wanted)}. Give one value per row.")
        if len(wanted) != len(self.frame):
            raise SlrError(
                f"{role} has {len(wanted):,} values for {len(self.frame):,} rows. "
                "Give one value per row."
            )
        name = getattr(wanted, "name", None) or role
        if isinstance(wanted, np.ma.MaskedArray):
            wanted = np.ma.filled(wanted.astype(float), np.nan)
        if isinstance(wanted, pd.Series):
            wanted = self._aligned(wanted, role)
        return pd.Series(wanted, name=name, copy=True).set_axis(self.frame.index)

    def _aligned(self, series: pd.Series, role: str) -> pd.Series:
        """Rows pair by their index; by position only where one side just counts from zero."""
        ours, theirs = self.frame.index, series.index
        if ours.equals(theirs):
            return series
        if ours.is_unique and ours.isin(theirs).all():
            return series.loc[ours]
        if pd.RangeIndex(len(ours)).equals(ours) or pd.RangeIndex(len(ours)).equals(theirs):
            return series
        raise SlrError(
            f"The index of {role} names other rows than the rest of the data. "
            "To pair them by position, give its .to_numpy()."
        )

    def label_of(self, name: str) -> str:
        return self.origin.labels.get(name) or words_and_unit(name)[0]

    def variable(
        self, column: pd.Series, kind: Kind, log: bool, label: str | None, unit: str | None
    ) -> Variable:
        name = str(column.name)
        label, written = label or self.label_of(name), words_and_unit(name)[1]
        unit = written or self.origin.units.get(name, "") if unit is None else unit
        if getattr(column.dtype, "tz", None):
            unit = "UTC"
        period = period_of(column, self.origin.periods.get(name)) if kind != "boolean" else None
        if isinstance(period, Times):
            unit = f"{period.unit}s" if kind == "number" else ""
        return Variable(name, str(label), str(unit), kind, log, period)

    @property
    def notes(self) -> tuple[str, ...]:
        """How the file was read."""
        return self.origin.notes

    @property
    def label_column(self) -> str | None:
        """The column that names the rows of a bundled data set."""
        name = self.origin.label_column
        return name if name in self.frame.columns else None

    def all_columns(self) -> pd.DataFrame:
        """The frame's rows, with every column in which structure can be looked for."""
        unasked = self.origin.unasked_beside(self.frame)
        return self.frame if unasked is None else pd.concat([self.frame, unasked], axis=1)

    def row_names(self, positions: Positions) -> list[str]:
        keys = self.frame.index.take(positions)
        return [f"row {key}" if isinstance(key, int) else as_text(key) for key in keys.tolist()]

    def cell(self, column: pd.Series, position: int) -> str:
        return f'Column "{column.name}", row {as_text(column.index[position])},'

    def numbers(self, column: pd.Series, log: bool = False) -> tuple[Floats, Kind, bool]:
        """The values on the scale of the fit, their kind, and whether all are present."""
        where = partial(self.cell, column)
        try:
            values, kind = numbers_of(column, where)
        except SlrError as error:
            # The reader knows the file's row, and the option that helps.
            fault = self.origin.faults.get(str(column.name))
            if fault and column.name in self.origin.unchanged_columns(self.frame):
                raise SlrError(fault) from error
            raise
        # One pass finds both gaps and values that are too large, as neither compares as less.
        with np.errstate(over="ignore"):
            is_whole = bool(values @ values < np.inf)
        if not is_whole:
            problem = "is infinite or too large. Correct that cell, or leave it empty."
            refuse_any(np.abs(values) > LARGEST, where, problem)
        if log:
            if kind != "number":
                raise SlrError(f'Column "{column.name}" holds {kind}s, which have no logarithm.')
            problem = "is zero or negative and has no logarithm. Drop the log, or that row."
            refuse_any(values <= 0, where, problem)
            values = np.log(values)
        return values, kind, is_whole


def as_text(value: object) -> str:
    """A label as people write it: 4 for 4.0, and a date without its midnight."""
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, pd.Timestamp):
        return str(value).removesuffix(" 00:00:00")
    return str(value).removeprefix("0 days ") if isinstance(value, pd.Timedelta) else str(value)
