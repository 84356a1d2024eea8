"""The next times of a series, in the rhythm that its own times keep."""

from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from slrreport.errors import SlrError
from slrreport.stats.model import Fit
from slrreport.stats.spacing import is_evenly_spaced

MOST_AHEAD = 400


def next_times(model: Fit, count: int) -> Any:
    """As values of the x column. They follow the last row, also if that one is excluded."""
    if not isinstance(count, Integral) or not 1 <= count <= MOST_AHEAD:
        raise SlrError(f"--ahead takes a whole number from 1 to {MOST_AHEAD}, not {count}.")
    x, order = model.x, model.structure.order
    values = np.unique(x.to_numbers((model.with_excluded or model).sample.x))
    if not (x.is_time or (order and order.is_x) or is_evenly_spaced(values)):
        raise SlrError(
            f'--ahead needs an x of dates, years or even steps, unlike "{x.name}". Use --predict.'
        )
    steps, recent = np.arange(1, count + 1), values[-200:]
    if x.kind != "date":
        gap = np.quantile(np.diff(recent), 0.5, method="lower")
        return [float(f"{at:.12g}") for at in recent[-1] + gap * steps]
    return _next_dates(pd.DatetimeIndex(x.to_column(recent)), count)


def _next_dates(dates: pd.DatetimeIndex, count: int) -> list[pd.Timestamp]:
    last, gap = dates[-1], pd.Series(dates[1:] - dates[:-1]).quantile(0.5, interpolation="lower")
    months = round(gap / pd.Timedelta(days=30.44))
    is_monthly = months and abs(gap / pd.Timedelta(days=30.44) - months) < 0.12
    if is_monthly and dates.is_month_end.all():
        return [last + pd.offsets.MonthEnd(months * step) for step in range(1, count + 1)]
    if is_monthly and gap.days != 28:  # Four weeks are no month.
        return [last + pd.DateOffset(months=months * step) for step in range(1, count + 1)]
    if gap == pd.Timedelta(days=1) and (last - dates[0]).days >= 13:
        days = pd.date_range(last + gap, periods=7 * count)
        is_open = days.day_of_week.isin(dates.day_of_week)  # A shop may close on Sundays.
        return list(days[is_open][:count])
    return [last + gap * step for step in range(1, count + 1)]
