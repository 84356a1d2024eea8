"""Tables of y from x and of x from y, each from its group's own line where there are groups."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from slrreport.errors import SlrError
from slrreport.stats.model import Fit
from slrreport.stats.variables import days_of
from slrreport.text.numbers import UNDEFINED, alike, date, percent, trimmed
from slrreport.text.tables import Table
from slrreport.text.units import DAYS, title


def predicted(model: Fit, x: Any) -> Table:
    """y at each x, with both intervals."""
    return _by_group(model, lambda line: _predicted(line, x))


def calibrated(model: Fit, y: Any = True) -> Table:
    """x for each y. True stands for the rows of the data that have a y and no x."""
    if y is True and model.groups:
        raise SlrError("With groups, give the readings to calibrate as numbers.")
    return _by_group(model, lambda line: _calibrated(line, y))


def _by_group(model: Fit, make: Callable[[Fit], Table]) -> Table:
    rows = []
    for name, group in model.groups.items():
        try:
            table = make(group)
        except SlrError as error:
            raise SlrError(f'In group "{name}": {error}') from None
        rows += [(name, *row) for row in table.rows]
    return Table(["Group", *table.header], rows, "l" + table.align) if rows else make(model)


def _predicted(model: Fit, x: Any) -> Table:
    rows = []
    for row in model.predict(x, weight=None).itertuples():
        fitted, lower, upper = alike([row.fitted, row.confidence_lower, row.confidence_upper])
        single = " to ".join(alike([row.prediction_lower, row.prediction_upper]))
        intervals = (f"{lower} to {upper}", single) if model.sigma else (UNDEFINED, UNDEFINED)
        rows.append((_asked(row.x), fitted, *intervals, _remark(model, row)))
    level, mean = percent(model.level), "typical value" if model.y.log else "mean"
    intervals = f"{level} CI for the {mean}", f"{level} for one new row"
    return Table([title(model.x), title(model.y), *intervals, "Note"], rows, "rrrrl")


def _calibrated(model: Fit, y: Any) -> Table:
    rows = []
    for row in model.calibrate(y).itertuples():
        found = [row.x, row.lower, row.upper] if model.sigma else [row.x] * 3
        x, lower, upper = _dates(found) if model.x.kind == "date" else alike(found)
        interval = f"{lower} to {upper}" if row.bounded else "unbounded: the slope could be zero"
        reading = (
            _asked(row.y) if row.readings == 1 else f"{trimmed(row.y, 6)} (mean of {row.readings})"
        )
        name = [row.Index] if y is True else []
        rows.append(
            (*name, reading, x, interval if model.sigma else UNDEFINED, _remark(model, row))
        )
    header = [title(model.y), title(model.x), f"{percent(model.level)} interval", "Note"]
    return Table(["Sample", *header], rows, "lrrrl") if y is True else Table(header, rows, "rrrl")


def _dates(moments: list[pd.Timestamp]) -> list[str]:
    """A date and its limits, rounded to the largest unit that still tells them apart."""
    days = days_of(pd.Series(moments, dtype="datetime64[ms]"))
    width = days[2] - days[1]
    unit = next((DAYS[u] for u in ("day", "minute") if not width < 4 * DAYS[u]), DAYS["second"])
    return [date(day) for day in np.round(days / unit) * unit]


def _asked(asked: float | pd.Timestamp) -> str:
    return date(asked.timestamp() / 86_400) if isinstance(asked, pd.Timestamp) else trimmed(asked)


def _remark(model: Fit, row: Any) -> str:
    place = "extrapolation" if row.extrapolation else "in range"
    return f"{place}, doubtful" if model.checks.concerns else place
