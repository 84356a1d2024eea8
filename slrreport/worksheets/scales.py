"""The values that a column can take on a sheet, each known by a whole number: its tick."""

import math
from dataclasses import dataclass
from decimal import Decimal

import numpy as np
from numpy.typing import NDArray

from slrreport.errors import SlrError
from slrreport.periods import DAYS_IN, MONTHS_IN, Period
from slrreport.stats.line import Floats
from slrreport.stats.variables import Variable, recorded_decimals
from slrreport.text.units import value

Ticks = NDArray[np.int64]

MOST_DIGITS = 12
TIME_UNITS = ("year", "month", "week", "day", "hour", "minute", "second")


@dataclass(frozen=True)
class Numbers:
    """`start` and `step` count the last decimal place. Tick `last` is the data's greatest value."""

    start: int
    step: int
    decimals: int
    last: int

    @classmethod
    def of(cls, variable: Variable, values: Floats, detail: float) -> Numbers:
        """Rounded like the data. Computed values get the decimals that resolve `detail`."""
        decimals = recorded_decimals(values)
        if decimals is None:
            decimals = max(1 - math.floor(math.log10(detail)), 0)
        if decimals > MOST_DIGITS or np.abs(values).max() >= 10.0 ** (MOST_DIGITS - decimals):
            raise SlrError(
                f'"{variable.name}" has too many digits to work with by hand. '
                "Change its unit, or subtract a round number."
            )
        counts = np.round(values * 10**decimals).astype(np.int64)
        start = int(counts.min())
        step = int(np.gcd.reduce(counts - start)) or 1
        return cls(start, step, decimals, (int(counts.max()) - start) // step)

    def finer(self) -> Numbers:
        return Numbers(10 * self.start, 1, self.decimals + 1, 10 * self.step * self.last)

    def nearest(self, values: Floats) -> Ticks:
        return np.round((values * 10**self.decimals - self.start) / self.step).astype(np.int64)

    def on_fit_scale(self, ticks: Ticks) -> Floats:
        return (self.start + self.step * ticks) / 10**self.decimals

    def number(self, tick: int) -> Decimal:
        return Decimal(self.start + self.step * tick).scaleb(-self.decimals)


@dataclass(frozen=True)
class Timeline:
    """Whole periods since the first: nobody can take the mean of eight dates by hand."""

    variable: Variable
    unit: str
    moments: Floats

    @classmethod
    def of(cls, variable: Variable, values: Floats, least: int) -> Timeline:
        """In the data's own period, or else in the longest that gives `least` ticks."""
        first, last = values.min(), values.max()
        unit = variable.period.unit if variable.period else "day"
        days = DAYS_IN[unit] if variable.kind == "time" else 1.0  # Of 1 on the scale of the fit.
        if variable.kind == "time" or unit == "day":
            is_daily = variable.kind == "date" and not (values % 1).any()
            units = TIME_UNITS[: TIME_UNITS.index("day") + 1] if is_daily else TIME_UNITS
            span = (last - first) * days
            unit = next((u for u in units if span / DAYS_IN[u] > least - 1.1), units[-1])
        length = DAYS_IN[unit] / days
        ticks = np.arange(int((last - first) / length + 0.1) + 1)
        if len(ticks) < 2:
            raise SlrError(f'"{variable.name}" spans less than a second. Give it as numbers.')
        if unit in MONTHS_IN:
            return cls(variable, unit, np.array([Period(unit).after(first, int(t)) for t in ticks]))
        return cls(variable, unit, first + length * ticks)

    @property
    def last(self) -> int:
        return len(self.moments) - 1

    def on_fit_scale(self, ticks: Ticks) -> Floats:
        return self.moments[ticks]

    def number(self, tick: int) -> Decimal:
        return Decimal(tick)

    def written(self, tick: int | Decimal) -> str:
        return value(self.variable, float(self.moments[int(tick)]))
