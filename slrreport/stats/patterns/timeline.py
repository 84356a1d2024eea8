"""Residuals in time order, and how alike neighbours are."""

import math
from functools import cached_property

import numpy as np
from scipy import special

from slrreport.stats.line import Floats, dot
from slrreport.stats.patterns.mixture import Mixture
from slrreport.stats.rows import MOST_EXAMINED

# AR(1) correlations from none to a random walk, even in arcsine, with extra weight on the ends.
CORRELATIONS = np.r_[np.sin(np.linspace(0, np.pi / 2, 26))[:-1], 0.99999]
PRIOR = np.array([75, *[1] * 24, 16], dtype=float)
# A season's terms use up the freedom in which a drift would show, so less is taken on trust.
SEASONAL_PRIOR = np.r_[15, PRIOR[1:]]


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
