"""An axis: its title, its range and its ticks."""

import math
import textwrap
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from slrreport.periods import DAYS_IN, MONTHS_IN, Period, Times
from slrreport.stats.line import Floats
from slrreport.stats.variables import Variable, as_dates, days_of
from slrreport.text.markup import one_line
from slrreport.text.names import width_of
from slrreport.text.numbers import trimmed
from slrreport.text.phrases import grouped

Scale = Literal["linear", "log", "date"]

# Lengths in days, with the pandas frequency and the format of each.
CALENDAR = [
    *[(n / 86_400, f"{n}s", "%H:%M:%S") for n in (1, 5, 15)],
    *[(n / 1440, f"{n}min", "%H:%M") for n in (1, 2, 5, 15, 30)],
    *[(n / 24, f"{n}h", "%d %b\n%H:%M") for n in (1, 2, 3, 6, 12)],
    *[(n, f"{n}D", "%d %b\n%Y") for n in (1, 2, 7, 14)],
    (30.4, "MS", "%b %Y"),
    (91.3, "QS", "%b %Y"),
    (182.6, "2QS", "%b %Y"),
]


@dataclass(frozen=True)
class Axis:
    """Its ends, like every mark, are on the scale of the fit: natural logs, or days."""

    title: str
    low: float
    high: float
    scale: Scale = "linear"
    period: Period | Times | None = None  # In which the ticks are written.

    @classmethod
    def around(
        cls,
        title: str,
        *values: Floats,
        scale: Scale = "linear",
        period: Period | Times | None = None,
    ) -> Axis:
        low, high = min(float(v.min()) for v in values), max(float(v.max()) for v in values)
        margin = 0.05 * (high - low or abs(high) or 1.0)
        return cls(title, low - margin, high + margin, scale, period)

    def shown(self, values: Floats) -> Floats:
        """What a renderer puts on its own linear or log axis."""
        if self.scale != "log":
            return np.asarray(values)
        reach = 2 * (self.high - self.low)  # Far off the panel, short of overflowing.
        return np.exp(np.clip(values, max(self.low - reach, -690), min(self.high + reach, 690)))

    @property
    def shown_ends(self) -> tuple[float, float]:
        low, high = self.shown(np.array([self.low, self.high]))
        return float(low), float(high)

    def fraction(self, values: Floats) -> Floats:
        return (values - self.low) / (self.high - self.low)

    def ticks(self, most: int = 7) -> tuple[Floats, list[str]]:
        if self.period:
            return self._period_ticks(self.period, most)
        if self.scale == "date":
            return self._date_ticks(most)
        if self.scale == "log":
            low, high = self.shown_ends
            values = _log_steps(low, high, most)
            return np.log(values), _alike([trimmed(value) for value in values])
        values = round_steps(self.low, self.high, most)
        labels = [trimmed(value, 15) for value in values]
        if most > 4 and max(map(len, labels), default=0) > 8:
            return self.ticks(4)
        return values, _alike(labels)

    def _period_ticks(self, period: Period | Times, most: int) -> tuple[Floats, list[str]]:
        """Round times of day, or every so many of the file's periods."""
        if isinstance(period, Times):
            sizes = [days / DAYS_IN[period.unit] for days, _, _ in CALENDAR]
            size = next((s for s in sizes if self.high - self.low <= s * most), sizes[-1])
            values = size * np.arange(math.ceil(self.low / size), math.floor(self.high / size) + 1)
        elif period.unit in MONTHS_IN:
            own = MONTHS_IN[period.unit]
            sizes = [n for n in (1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200) if n % own == 0]
            span = (self.high - self.low) / DAYS_IN["month"]
            size = next((n for n in sizes if span <= n * (most - 1)), sizes[-1])
            if span < 2.5 * size and size > 12 and own < 12:  # Years alone take less room.
                return self._date_ticks(most + 1)
            first, last = as_dates(np.array([self.low, self.high])).astype("M8[M]").astype(int)
            months = np.arange(first + 1, last + 1)
            values = months[(months + 1970 * 12) % size == 0].astype("M8[M]").astype("M8[D]")
        else:
            size = DAYS_IN[period.unit]
            monday = 4  # 5 January 1970.
            every = size * math.ceil((self.high - self.low) / size / (most - 1))
            values = np.arange(
                monday + size * math.ceil((self.low - monday) / size), self.high, every
            )
        return values.astype(float), [period.write(value) for value in values.astype(float)]

    def _date_ticks(self, most: int) -> tuple[Floats, list[str]]:
        first, last = map(pd.Timestamp, as_dates(np.array([self.low, self.high])))
        for days, frequency, pattern in CALENDAR:
            if self.high - self.low <= days * most:
                start = first.ceil(frequency if days < 1 else "D")
                moments = pd.date_range(start, last, freq=frequency)
                return days_of(moments.to_series()), list(moments.strftime(pattern))
        years = round_steps(first.year + 0.5, last.year + 0.5, most)
        labels = [f"{year:04.0f}" for year in years if year.is_integer()]
        return days_of(pd.Series(np.array(labels, dtype="datetime64[s]"))), labels


def _alike(labels: list[str]) -> list[str]:
    """5,000 beside 10,000. Alone, four digits go without a separator, as years do."""
    return list(map(grouped, labels)) if any("," in label for label in labels) else labels


def scale_of(variable: Variable) -> Scale:
    return "log" if variable.log else "date" if variable.kind == "date" else "linear"


def period_shown(variable: Variable) -> Period | Times | None:
    """The period in which an axis is labelled. Full dates and durations have ticks of their own."""
    period = variable.period
    is_plain_date = isinstance(period, Period) and period.unit == "day" and not period.first_month
    return None if is_plain_date or variable.kind == "number" else period


def round_steps(low: float, high: float, most: int) -> Floats:
    """Multiples of 1, 2 or 5 times a power of ten."""
    power = 10.0 ** math.floor(math.log10((high - low) / most))
    step = next(power * n for n in (1, 2, 5, 10) if power * n * most >= high - low)
    values = [step * n for n in range(math.ceil(low / step), math.floor(high / step) + 1)]
    # One tick alone gives no scale.
    return np.array(values) if len(values) > 1 or most > 9 else round_steps(low, high, most + 1)


def _log_steps(low: float, high: float, most: int) -> Floats:
    if high < 8 * low:
        return round_steps(low, high, most)
    powers = np.arange(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    for multiples in ((1, 2, 5), (1, 3), (1,)):
        values = np.outer(10.0**powers, multiples).ravel()
        values = values[(values >= low) & (values <= high)]
        if len(values) <= most:
            break
    return values[:: math.ceil(len(values) / most)]


def wrapped(text: str, inches: float) -> str:
    """Break a title into lines that fit a length."""
    text = one_line(text)
    width = int(inches * 8 * len(text) / width_of(text)) if text else 1
    return "\n".join(textwrap.wrap(text, max(width, 8), break_on_hyphens=False))
