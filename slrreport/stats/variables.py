"""One column as numbers, with what is needed to speak of it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api import types

from slrreport.errors import SlrError
from slrreport.stats.line import Floats

Kind = Literal["number", "date", "boolean"]

MICROSECONDS_A_DAY = 86_400e6
# Past this, sums of a column overflow.
LARGEST = 1e290


@dataclass(frozen=True)
class Variable:
    """Dates count in days since 1970-01-01, booleans as 0 and 1, and logs are natural."""

    name: str
    label: str
    unit: str = ""
    kind: Kind = "number"
    log: bool = False

    @property
    def is_time(self) -> bool:
        """Dates, calendar periods, times of day and durations."""
        return self.kind == "date"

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
    if types.is_timedelta64_dtype(column):
        raise SlrError(
            f"{where(0)} holds a duration. Turn the column into numbers first, "
            "for example with .dt.total_seconds()."
        )
    if types.is_datetime64_any_dtype(column):
        return days_of(column), "date"
    if types.is_complex_dtype(column):
        column = column.astype(str)
    if types.is_numeric_dtype(column):
        kind: Kind = "boolean" if types.is_bool_dtype(column) else "number"
        return column.to_numpy(dtype=float, na_value=np.nan), kind
    return _from_objects(column, where)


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
    if len(unread):
        raise SlrError(
            f'{where(int(unread[0]))} holds "{text.iloc[unread[0]][:40]}", which is not a {kind}. '
            "Correct that cell, or leave it empty."
        )
    return values, kind


def on_fit_scale(values: Any, variable: Variable) -> Floats:
    """Values that a user asks about, checked as the column itself was."""
    column = pd.Series(
        np.ravel(values) if np.ndim(values) > 1 else values if np.ndim(values) else [values]
    )
    if variable.kind == "boolean":
        column = column.astype(str).str.lower().replace({"true": "1", "false": "0"})

    def where(position: int) -> str:
        return f'The value asked for "{variable.name}", "{column.iloc[position]}",'

    example = "2024-12-31" if variable.kind == "date" else "2.5"
    problem = f"cannot be used. Write it like {example}."
    try:
        numbers, kind = numbers_of(column, where)
    except SlrError as error:
        raise SlrError(f"{str(error).partition(' holds ')[0]} {problem}") from None
    wrong_kind = (kind == "date") != (variable.kind == "date")
    refuse_any(~(np.abs(numbers) <= LARGEST) | wrong_kind, where, problem)
    if not variable.log:
        return numbers
    refuse_any(numbers <= 0, where, "has no logarithm. Give a value above zero.")
    return np.log(numbers)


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
