"""How x and y are spoken of: titles, amounts, and the step that a slope refers to."""

import math
import re
from dataclasses import dataclass

import numpy as np

from slrreport.periods import DAYS_IN, Period, Times, unit_for
from slrreport.stats.estimates import Estimate
from slrreport.stats.model import Fit
from slrreport.stats.variables import Variable
from slrreport.text.numbers import alike, date, percent, trimmed

DAYS = {unit: DAYS_IN[unit] for unit in ("year", "month", "day", "hour", "minute", "second")}
TIME_UNIT = re.compile(r"(year|quarter|month|week|day|hour|minute|second)s?", re.IGNORECASE)


def title(variable: Variable) -> str:
    unit = f"({variable.unit})"
    return (
        f"{variable.label} {unit}"
        if variable.unit and unit not in variable.label
        else variable.label
    )


def with_unit(amount: str, unit: str) -> str:
    if unit[:1].isdigit():  # "3 1000 lb" would read as one number.
        return f"{amount} × {unit}"
    return amount + unit if unit in ("", "%") else f"{amount} {unit}"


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
    unit = x.period.unit if x.period and has_own else unit_for(last - first, tuple(DAYS))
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


@dataclass(frozen=True)
class Step:
    """A step in x: its size on the scale of the fit, and its words."""

    size: float
    words: str


def step(model: Fit) -> Step:
    x = model.x
    if time := clock(model):
        return Step(time.days, f"per {time.unit}")
    if x.kind == "boolean":
        return Step(1.0, f"where {x.label} is true than where it is false")
    if x.log:
        return Step(math.log(1.01), f"for each 1% increase in {x.label}")
    if model.y.log and abs(model.slope) > 2:  # A whole unit would give an absurd percentage.
        size = 10.0 ** math.floor(-math.log10(abs(model.slope)))
        return Step(size, f"for each increase of {with_unit(trimmed(size), x.unit)} in {x.label}")
    if isinstance(x.period, Times):
        return Step(1.0, f"per {x.period.unit}")
    if not x.unit and (named := TIME_UNIT.fullmatch(x.label)):
        return Step(1.0, f"per {named[1].lower()}")
    timed = TIME_UNIT.fullmatch(x.unit)
    unit = timed[1] if timed else {"": "unit", "%": "percentage point"}.get(x.unit, x.unit)
    return Step(1.0, f"for each additional {unit} of {x.label}")


def change(model: Fit, slope: Estimate) -> tuple[list[float], str]:
    """The difference in y over one step, its two limits, and their unit."""
    values = np.array([slope.estimate, *slope.ci]) * step(model).size
    if model.y.log:
        return (100 * np.expm1(np.minimum(values, 700))).tolist(), "%"
    if model.y.kind == "boolean":
        return (100 * values).tolist(), "percentage points"
    return values.tolist(), unit_of_differences(model.y)


def difference(model: Fit, slope: Estimate) -> str:
    """Such as "5.34 mpg lower for each additional 1000 lb of weight (95% CI 4.20 to 6.49)"."""
    (estimate, *limits), unit = change(model, slope)
    direction = "lower" if estimate < 0 else "higher"
    words = step(model).words
    if slope.std_error == slope.estimate == 0:
        return f"unchanged {words}"
    if slope.std_error == 0:
        return f"{with_unit(trimmed(abs(estimate), 6), unit)} {direction} {words}"
    if slope.excludes_zero:
        limits = sorted(limits, key=abs)
    amount, first, second = alike([abs(estimate), *map(abs, limits)])
    sign = "%" if unit == "%" else ""
    interval = f"{first}{sign} to {second}{sign}"
    if not slope.excludes_zero:
        interval = f"{first}{sign} lower to {second}{sign} higher"
    level = percent(slope.level)
    return f"{with_unit(amount, unit)} {direction} {words} ({level} CI {interval})"
