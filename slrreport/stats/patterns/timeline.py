"""Residuals in time order: how alike neighbours are, and whether they follow a season."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import special

from slrreport.stats.line import Floats, dot
from slrreport.stats.patterns.mixture import Mixture
from slrreport.stats.rows import MOST_EXAMINED

# AR(1) correlations from none to a random walk, even in arcsine, with extra weight on the ends.
CORRELATIONS = np.r_[np.sin(np.linspace(0, np.pi / 2, 26))[:-1], 0.99999]
PRIOR = np.array([75, *[1] * 24, 16])
# A season's terms use up the freedom in which a drift would show, so less is taken on trust.
SEASONAL_PRIOR = np.r_[15, PRIOR[1:]]

CYCLES_IN_DAYS = {"day": 1.0, "week": 7.0, "year": 365.25}
CYCLES_IN_STEPS = (4, 7, 12, 24)
LEAST_SEASONAL_SHARE = 0.25


class Timeline:
    """Rows in time order. Those of one time count as their weighted mean."""

    def __init__(self, times: Floats, weights: Floats | None) -> None:
        self._order = np.argsort(times) if (times[1:] < times[:-1]).any() else slice(None)
        ordered = times[self._order]
        is_new = np.r_[True, ordered[1:] > ordered[:-1]]
        self._starts = None if is_new.all() else np.flatnonzero(is_new)
        self._row_weights = np.ones(len(times)) if weights is None else weights
        self.times = ordered if self._starts is None else ordered[self._starts]
        self.weights = self._sums(self._row_weights)
        self.rows_per_time = len(times) / len(self.times)

    def __len__(self) -> int:
        return len(self.times)

    def _sums(self, values: Floats) -> Floats:
        ordered = values[self._order]
        return ordered if self._starts is None else np.add.reduceat(ordered, self._starts)

    def means(self, values: Floats) -> Floats:
        if self._starts is None:
            return values[self._order]
        return self._sums(values * self._row_weights) / self.weights

    @cached_property
    def step(self) -> float:
        """The usual distance between times. Months differ in length, so it is an average."""
        gaps = np.diff(self.times[:MOST_EXAMINED])
        return float(gaps.sum() / np.round(gaps / np.median(gaps)).sum())

    def fits(self, columns: Floats, response: Floats, prior: Floats = PRIOR) -> Mixture:
        """`response` on `columns`, one entry per time, under each AR(1) correlation.

        A few lagged sums serve all correlations.
        """
        table = np.column_stack([columns, response]) * np.sqrt(self.weights[: len(columns), None])
        steps, before, first = np.diff(table, axis=0), table[:-1], np.outer(table[0], table[0])
        crossed, rho = steps.T @ before, CORRELATIONS[:, None, None]
        # Written in the steps, which keeps the digits as the correlation nears one.
        grams = steps.T @ steps + (1 - rho) * (crossed + crossed.T)
        grams = grams + (1 - rho) ** 2 * (before.T @ before) + (1 - rho**2) * first
        df = max(len(table) - columns.shape[1], 1)
        return Mixture(grams, np.log(prior) + np.log1p(-(CORRELATIONS**2)) / 2, df, 1e-30)

    def correlation(self, residual: Floats, terms: int) -> tuple[float, float]:
        """Between neighbours, with its one-sided p. Extremes are clipped, or one would hide it."""
        values = self.means(residual) * np.sqrt(self.weights)
        limit = 3 * float(np.abs(values).mean())
        values = values.clip(-limit, limit)
        values -= values.mean()
        total, times = dot(values, values), len(values)
        r = dot(values[1:], values[:-1]) / total if total > 1e-20 else 0.0
        # Each fitted term lowers the correlation of independent errors by about 1 / times.
        return r, float(special.ndtr(-abs(r + terms / times) * (times + 2) / math.sqrt(times)))


@dataclass(frozen=True, eq=False)
class Season:
    """What each phase of a cycle adds. `cycle` is a day, week or year, or empty for plain steps."""

    cycle: str
    period: float  # In steps.
    start: float
    step: float
    effects: Floats
    share: float
    p: float

    def at(self, times: Floats) -> Floats:
        return self.effects[self.phases(times)]

    def phases(self, times: Floats) -> np.ndarray:
        return _phases((times - self.start) / self.step, self.period)


def _phases(steps: Floats, period: float) -> np.ndarray:
    """Long cycles are cut into twelve parts."""
    parts = round(period) if period < 25 else 12
    return ((np.round(steps) + 0.5) % period / period * parts).astype(np.intp).clip(0, parts - 1)


def find_season(
    timeline: Timeline, columns: Floats, residual: Floats, day: float | None, alpha: float
) -> Season | None:
    """The cycle that explains most of what `columns` leave. `day` is its length on the timeline."""
    times = timeline.times[:MOST_EXAMINED]
    columns, residual = columns[:MOST_EXAMINED], residual[:MOST_EXAMINED]
    steps, found = (times - times[0]) / timeline.step, []
    periods = [("", float(period)) for period in CYCLES_IN_STEPS]
    if day:
        periods = [(name, days * day / timeline.step) for name, days in CYCLES_IN_DAYS.items()]
    periods = [(name, round(exact) if exact < 25 else exact) for name, exact in periods]
    periods = [(name, period) for name, period in periods if 3 <= period <= (steps[-1] + 1.5) / 2]
    for cycle, period in periods:
        phases = _phases(steps, period)
        seen = np.unique(phases)[1:]
        if not 0 < len(seen) <= len(times) - columns.shape[1] - 4:
            continue
        fits = timeline.fits(np.column_stack([columns, phases[:, None] == seen]), residual)
        effects = np.zeros(_phases(np.arange(math.ceil(period) * 1.0), period).max() + 1)
        each = np.eye(columns.shape[1] + len(seen))[:, -len(seen) :]
        effects[seen] = fits.shares @ fits.combination(each)[0]
        effects -= effects[phases].mean()
        explained = float((fits.gains[0, -len(seen) :] ** 2).sum())
        total = explained + fits.variance[0] * fits.df
        share = 1 - fits.variance[0] * (fits.df + len(seen)) / total
        p = fits.p_of_last(len(seen))
        if period >= 6:  # A smooth wave takes two terms, and shows in fewer cycles.
            angles = 2 * np.pi * steps / period
            wave = np.column_stack([columns, np.sin(angles), np.cos(angles)])
            p = 2 * min(p, timeline.fits(wave, residual).p_of_last(2))
        p = min(len(periods) * p, 1.0)
        swing = effects[phases]
        if swing[1:] @ swing[:-1] < -0.75 * swing @ swing:  # Up and down in turn is no season.
            continue
        if p < alpha / 2 and share >= LEAST_SEASONAL_SHARE:
            found.append(Season(cycle, period, times[0], timeline.step, effects, share, p))
    # Twice the true period fits as well, so the shorter one is favoured.
    return max(found, key=lambda season: season.share - 0.004 * len(season.effects), default=None)
