"""One column as numbers, with what is needed to speak of it."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api import types

from slrreport.errors import SlrError
from slrreport.periods import DAYS_IN, Period, Times, read_clock, unit_for
from slrreport.stats.line import Floats

Kind = Literal["number", "date", "time", "boolean"]

MICROSECONDS_A_DAY = 86_400e6
# Past this, sums of a column overflow.
LARGEST = 1e290


@dataclass(frozen=True)
class Variable:
    """Dates count in days since 1970-01-01, booleans as 0 and 1, and logs are natural.

    Times of day (of kind "time") and durations (numbers) count in the unit of their `period`.
    """

    name: str
    label: str
    unit: str = ""
    kind: Kind = "number"
    log: bool = False
    period: Period | Times | None = None

    @property
    def is_time(self) -> bool:
        """Dates, calendar periods, times of day and durations."""
        return self.kind == "date" or self.period is not None

    def to_numbers(self, values: Floats) -> Floats:
        """From the scale of the fit to the column's own."""
        with np.errstate(over="ignore"):
            return np.exp(values) if self.log else values

    def to_column(self, values: Floats) -> NDArray[Any]:
        """As `to_numbers`, but dates are dates again."""
        return as_dates(values) if self.kind == "date" else self.to_numbers(values)


def as_dates(days: Floats) -> NDArray[np.datetime64]:
    # Rounding to milliseconds drops the noise that a count of days leaves in the last digits.
    known = np.where(np.abs(days) < 1e8, days, np.nan)
    return np.round(known * MICROSECONDS_A_DAY / 1000).astype("datetime64[ms]")


def numbers_of(column: pd.Series, where: Callable[[int], str]) -> tuple[Floats, Kind]:
    """The values as floats, NaN where missing. `where` names a position in messages."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        column = column.astype(object).infer_objects()
    if isinstance(column.dtype, pd.PeriodDtype):
        column = column.dt.to_timestamp()
    if isinstance(times := period_of(column), Times):
        seconds = _seconds_of(column)
        # No day begins at 0:05:30 or has 30 hours.
        is_clock = 3600 <= np.nanmin(seconds) < 86_400 and np.nanmax(seconds) < 2 * 86_400
        return seconds / round(86_400 * DAYS_IN[times.unit]), "time" if is_clock else "number"
    if types.is_datetime64_any_dtype(column):
        return days_of(column), "date"
    if types.is_complex_dtype(column):
        column = column.astype(str)
    if types.is_numeric_dtype(column):
        kind: Kind = "boolean" if types.is_bool_dtype(column) else "number"
        return column.to_numpy(dtype=float, na_value=np.nan), kind
    return _from_objects(column, where)


def period_of(column: pd.Series, as_read: Period | None = None) -> Period | Times | None:
    """What one value of a column stands for, if it holds times."""
    if isinstance(column.dtype, pd.PeriodDtype):
        return Period({"M": "month", "Q-DEC": "quarter"}.get(column.array.freqstr, "day"))
    if column.dtype.kind == "M":
        return as_read
    if column.dtype.kind != "m" and (column.dtype != object or types.infer_dtype(column) != "time"):
        return None
    seconds = _seconds_of(column)
    if np.isnan(seconds).all():
        return None
    first, last = np.nanmin(seconds) / 86_400, np.nanmax(seconds) / 86_400
    unit = unit_for(last - first, ("hour", "minute", "second"))
    return Times(unit, first / DAYS_IN[unit] if 1 / 24 <= first < 1 <= last else 0.0)


def _seconds_of(column: pd.Series) -> Floats:
    if column.dtype.kind == "m":
        return column.dt.total_seconds().to_numpy(float, na_value=np.nan)
    return np.array([read_clock(str(time)) for time in column], float)


def days_of(column: pd.Series) -> Floats:
    if getattr(column.dtype, "tz", None):
        column = column.dt.tz_convert(None)
    moments = column.to_numpy("datetime64[us]")
    return np.where(np.isnat(moments), np.nan, moments.view(np.int64) / MICROSECONDS_A_DAY)


def _from_objects(column: pd.Series, where: Callable[[int], str]) -> tuple[Floats, Kind]:
    contents = types.infer_dtype(column)
    if contents == "boolean":
        return numbers_of(column.astype("boolean"), where)
    text = column.astype("string").str.strip()
    present = text.fillna("").ne("").to_numpy(bool)
    if present.any() and text[present].str.match(r"\d{4}-\d\d-\d\d").iloc[0]:
        moments = pd.to_datetime(text, format="ISO8601", errors="coerce", utc=True)
        values, kind = numbers_of(moments, where)
    else:
        values, kind = numbers_of(pd.to_numeric(text, errors="coerce").astype("Float64"), where)
    unread = np.flatnonzero(present & np.isnan(values))
    if len(unread) > 1 and 2 * len(unread) > present.sum():
        raise SlrError(
            f'Column "{column.name}" holds text such as "{text.iloc[unread[0]][:40]}", not numbers '
            "or dates. Choose another column, or write numbers like 1234.5 and dates like "
            "2024-01-31."
        )
    if len(unread):
        cells = "that cell" if len(unread) == 1 else f"it and {len(unread) - 1:,} more like it"
        raise SlrError(
            f'{where(int(unread[0]))} holds "{text.iloc[unread[0]][:40]}", which is not a {kind}. '
            f"Correct {cells}, or leave {'it' if len(unread) == 1 else 'them'} empty."
        )
    return values, kind


def on_fit_scale(values: Any, variable: Variable) -> Floats:
    """Values that a user asks about, checked as the column itself was."""
    values = np.ravel(values) if np.ndim(values) > 1 else values
    column = pd.Series(values if np.ndim(values) else [values])
    if variable.kind == "boolean":
        column = column.astype(str).str.lower().replace({"true": "1", "false": "0"})

    def where(position: int) -> str:
        return f'The value asked for "{variable.name}", "{column.iloc[position]}",'

    period = variable.period or (Period() if variable.kind == "date" else None)
    if period:
        numbers = np.array([_read_time(value, period, variable) for value in column], float)
    else:
        numbers = pd.to_numeric(column.astype(str).str.strip(), errors="coerce").to_numpy(float)
        numbers = column.to_numpy(float) if column.dtype.kind in "fiu" else numbers
    example = period.example if period else "2.5"
    refuse_any(~(np.abs(numbers) <= LARGEST), where, f"cannot be used. Write it like {example}.")
    if not variable.log:
        return numbers
    refuse_any(numbers <= 0, where, "has no logarithm. Give a value above zero.")
    return np.log(numbers)


def _read_time(value: object, period: Period | Times, variable: Variable) -> float | None:
    if isinstance(period, Period):
        return period.read(str(value))
    if isinstance(value, dt.timedelta):
        return value.total_seconds() / round(86_400 * DAYS_IN[period.unit])
    if variable.kind == "number" and ":" not in str(value):  # A duration, in its unit.
        return pd.to_numeric(str(value), errors="coerce")
    return period.read(str(value))


def recorded_decimals(values: Floats) -> int | None:
    """The decimal places to which finite values were recorded. None for computed ones."""
    if not (np.abs(values) < 1e15).all():
        return None
    return next((places for places in range(7) if (values.round(places) == values).all()), None)


def refuse_any(bad: NDArray[np.bool_], where: Callable[[int], str], problem: str) -> None:
    count = int(np.count_nonzero(bad))
    if count:
        others = f" {count - 1:,} more like it follow." if count > 1 else ""
        raise SlrError(f"{where(int(bad.argmax()))} {problem}{others}")
