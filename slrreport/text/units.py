"""How x and y are spoken of: titles, single values, and the unit of time."""

import math
from dataclasses import dataclass

import numpy as np

from slrreport.periods import DAYS_IN, Period, Times, unit_for
from slrreport.stats.model import Fit
from slrreport.stats.variables import Variable
from slrreport.text.numbers import date, trimmed

CLOCK_UNITS = ("year", "month", "day", "hour", "minute", "second")


def title(variable: Variable) -> str:
    unit = f"({variable.unit})"
    return (
        f"{variable.label} {unit}"
        if variable.unit and unit not in variable.label
        else variable.label
    )


def value(variable: Variable, fitted_scale: float, digits: int = 6) -> str:
    """One value of a column, as the data have it."""
    if variable.kind == "date":
        # Past the years 1 to 9999, only NumPy can write a date.
        in_calendar = -719_162 <= fitted_scale < 2_932_896
        return (
            variable.period.write(fitted_scale)
            if variable.period and in_calendar
            else date(fitted_scale)
        )
    if variable.kind == "time" and variable.period and math.isfinite(fitted_scale):
        return variable.period.write(fitted_scale)
    return trimmed(variable.to_numbers(np.array([fitted_scale])).item(), digits)


@dataclass(frozen=True)
class Clock:
    """Time since the first value, in the file's own period or else one that suits the span."""

    unit: str
    days: float  # The unit's length on the scale of the fit.
    start: float
    variable: Variable

    def __str__(self) -> str:
        return f"t is {self.unit}s since {value(self.variable, self.start)}"


def clock(model: Fit) -> Clock | None:
    x, (first, last) = model.x, model.line.x_range
    if x.kind == "time" and x.period and model.line.has_intercept:
        return Clock(x.period.unit, 1.0, first, x)
    if x.kind != "date":
        return None
    has_own = isinstance(x.period, Period) and x.period.unit != "day"
    unit = x.period.unit if x.period and has_own else unit_for(last - first, CLOCK_UNITS)
    return Clock(unit, DAYS_IN[unit], first, x)


def slope_factor(model: Fit) -> float:
    """From a slope of the fit to one in the unit of the equation."""
    return time.days if (time := clock(model)) else 1.0


def slope_name(model: Fit) -> str:
    return f"slope per {time.unit}" if (time := clock(model)) else "slope"


def unit_of_differences(variable: Variable) -> str:
    if isinstance(variable.period, Times):
        return f"{variable.period.unit}s"
    return "percentage points" if variable.unit == "%" else variable.unit
