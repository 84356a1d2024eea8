"""Intervals for a series in time, with no test for dependence first.

The line is fitted by generalised least squares for each AR(1) correlation from none to a random
walk, and each fit is weighted by its REML likelihood (a Bayesian average, as in Zellner and Tiao
1964). The interval is the one around the least-squares value that holds the level of that mixture.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import special

from slrreport.stats.intervals.sandwich import Sandwich
from slrreport.stats.intervals.subjects import Periods
from slrreport.stats.intervals.usual import Uncertainty, summed_alike, wider
from slrreport.stats.line import Floats
from slrreport.stats.patterns.curves import Shape
from slrreport.stats.patterns.mixture import Mixture
from slrreport.stats.patterns.seasons import Season
from slrreport.stats.patterns.timeline import CORRELATIONS, PRIOR, SEASONAL_PRIOR, Timeline
from slrreport.stats.rows import MOST_EXAMINED

STRETCHES = 20
LONG = 100
# Fewer degrees of freedom would follow the far tail better, with a standard error that misleads.
DFS = np.geomspace(1000, 5, 60)


def stretches(times: Floats, count: int = STRETCHES) -> np.ndarray:
    """Cuts the rows into at most `count` runs of time, of about equal size."""
    edges = np.unique(np.quantile(times[:: len(times) // 5000 + 1], np.linspace(0, 1, count + 1)))
    codes = np.searchsorted(edges[1:-1], times, side="right")
    return (np.cumsum(np.bincount(codes) > 0) - 1)[codes]


@dataclass(frozen=True, eq=False)
class Series(Sandwich):
    """`times` are the rows' own. `log_x` is None unless x itself is the time."""

    times: Floats
    log_x: bool | None = None
    season: Season | None = None
    is_dependent: bool = False
    way = "series"

    def _relative_sd(self, x: Floats) -> Floats:
        return self.scatter.sd(x) / self.scatter.sigma if self.scatter else np.ones(len(x))

    @cached_property
    def _timeline(self) -> Timeline:
        weights = self._relative_sd(self.rows.sample.x) ** -2 * self.rows.root_weights**2
        return Timeline(self.times, weights)

    @cached_property
    def _shape(self) -> Shape:
        return self.curve.shape if self.curve else Shape(self.line)

    @cached_property
    def _residual(self) -> Floats:
        """Of each row, without the season, on the scale of unit residuals."""
        season = self.season.at(self.times) if self.season else 0.0
        return (self.rows.residual - season) / self.line.residual_norm

    @cached_property
    def _table(self) -> tuple[Floats, Floats]:
        """The terms and the residual at each time."""
        means = self._timeline.means
        return self._terms(means(self.rows.sample.x), self._timeline.times), means(self._residual)

    def _terms(self, x: Floats, times: Floats) -> Floats:
        """The shape's, and then the season's. Effects that were held fixed would pass for drift."""
        own = self._shape.columns(x)
        if not self.season or len(self._timeline) > MOST_EXAMINED:  # Then they are all but known.
            return own
        seen, counts = np.unique(self.season.phases(self._timeline.times), return_counts=True)
        phases = (self.season.phases(times)[:, None] == seen) - counts / counts.sum()
        return np.column_stack([own, phases[:, 1:]])

    @cached_property
    def _fits(self) -> Mixture:
        return self._timeline.fits(*self._table, SEASONAL_PRIOR if self.season else PRIOR)

    def _holding(self, offsets: Floats, variances: Floats) -> Uncertainty:
        """The t interval that is as wide as the mixture's, at the level and further out."""
        scales = np.sqrt(variances.clip(1e-300))
        tails, margins = (1 - self.level) / np.array([1, 10]), []
        for tail in tails:
            each = np.abs(offsets) - special.stdtrit(self._fits.df, tail / 2) * scales
            low, high = each.min(axis=0) / 2, each.max(axis=0)
            for _ in range(24):
                middle = np.sqrt(low * high)
                is_short = self._fits.tail(middle, offsets, scales) > tail
                low, high = np.where(is_short, middle, low), np.where(is_short, high, middle)
            margins.append(high)
        near, far = -special.stdtrit(DFS, tails[:, None] / 2)
        df = np.interp(margins[1] / margins[0], far / near, DFS).clip(None, self._fits.df)
        std_error = margins[0] / -special.stdtrit(df, tails[0] / 2)
        return Uncertainty(std_error * self.line.residual_norm, df)

    @cached_property
    def _of_line(self) -> tuple[Uncertainty, Uncertainty]:
        """The height at the centre and the slope, as weights on the two columns of `basis`."""
        line, sample, timeline = self.line, self.rows.sample, self._timeline
        x = timeline.means(sample.x)
        weights = (Timeline(self.times, sample.weights) if self.scatter else timeline).weights
        level = weights * math.sqrt(line.centre_variance)
        tilt = weights * line.x_centre.offsets(x) / line.x_norm
        tilt /= tilt @ line.x_centre.offsets(x) / line.x_norm
        contrasts = self._table[0].T @ np.column_stack([level, tilt])
        contrasts[self._shape.columns(x[:1]).shape[1] :] = 0  # The season is no part of the trend.
        offsets, variances = self._fits.combination(contrasts)
        # A random walk has no mean. Its height is taken to be as uncertain as one row.
        variances[:, 0] = np.minimum(variances[:, 0], 1.0)
        both = self._holding(offsets, variances)
        height, slope = (Uncertainty(*pair) for pair in zip(*both, strict=True))
        return height, slope

    @cached_property
    def _by_stretches(self) -> Periods | None:
        """A long series can remember more than AR(1) allows. Its stretches show that."""
        if not self.is_dependent or len(self._timeline) < LONG:
            return None
        y = self._residual * self.line.residual_norm
        y = y - self.curve.departure(self.rows.sample.x) if self.curve else y
        if not (rows := self.rows.with_y(y)):
            return None
        count = min(max(len(self._timeline) // 15, 8), STRETCHES)
        return Periods(rows.line, self.level, rows, None, None, stretches(self.times, count))

    def of(self, contrasts: Floats) -> Uncertainty:
        (height, slope), long = self._of_line, self._by_stretches
        total = summed_alike(height.times(contrasts[:, 0]), slope.times(contrasts[:, 1]))
        return wider(total, long.of(contrasts), self.level) if long else total

    def new_row(self, x: Floats, weight: Floats | float) -> Uncertainty:
        """Beyond either end, the series goes on from its last value."""
        std_error, df = map(np.array, np.broadcast_arrays(*self._among_the_rows(x, weight)))
        if self.log_x is None:
            return Uncertainty(std_error, df)
        times = np.exp(np.minimum(x, 700)) if self.log_x else x
        weights, ends = np.broadcast_to(weight, len(x)), self._timeline.times[[0, -1]]
        for end, beyond in ((0, times < ends[0]), (-1, times > ends[1])):
            if beyond.any():
                at, own = x[beyond], weights[beyond]
                ahead = self._holding(*self._ahead(at, times[beyond], own, end))
                least = self._around_mean(self.height(at), self._unforeseen(at, own))
                std_error[beyond], df[beyond] = wider(ahead, least, self.level)
        return Uncertainty(std_error, df)

    def _unforeseen(self, x: Floats, weight: Floats) -> Floats:
        """The SD of what is new in a row, even if the one before it is known."""
        fits = self._fits
        variance = fits.shares @ fits.variance / self._timeline.rows_per_time + self._within_times
        return self._relative_sd(x) * np.sqrt(variance / weight) * self.line.residual_norm

    def _among_the_rows(self, x: Floats, weight: Floats | float) -> Uncertainty:
        own = self.own_scatter(x, weight)
        if self.season and self.scatter:  # The scatter was measured without the season.
            own = Uncertainty(np.hypot(own.std_error, self.season.effects.std()), own.df)
        return self._together(self.height(x), own)

    def new_sum(self, x: Floats, weight: Floats, shares: Floats) -> Uncertainty:
        times = np.exp(np.minimum(x, 700)) if self.log_x else x
        if self.log_x is None or times.min() <= self._timeline.times[-1]:
            return super().new_sum(x, weight, shares)
        ahead = self._holding(*self._ahead(x, times, weight, -1, shares))
        height = self.height(np.array([np.average(x, weights=shares)])).times(shares.sum())
        own = np.hypot.reduce(shares * self._unforeseen(x, weight), keepdims=True)
        return wider(ahead, self._around_mean(height, own), self.level)

    def _of_sum(self, std_errors: Floats) -> float:
        return float(std_errors.sum())

    def _ahead(
        self, x: Floats, times: Floats, weight: Floats, end: int, shares: Floats | None = None
    ) -> tuple[Floats, Floats]:
        """Under each model, how far new rows will lie from the line: their means and variances.

        With `shares`, those of the rows' sum.
        """
        timeline, fits, (columns, residual) = self._timeline, self._fits, self._table
        steps = np.maximum(np.abs(times - timeline.times[end]) / timeline.step, 1.0)
        rho = CORRELATIONS[:, None]
        own_sd = self._relative_sd(x) / np.sqrt(weight)
        time_sd = own_sd / math.sqrt(timeline.rows_per_time)
        carried = rho**steps * time_sd * math.sqrt(timeline.weights[end])
        terms = self._terms(x, times).T - carried[:, None, :] * columns[end][:, None]
        known = carried * residual[end]
        new = (1 - rho ** (2 * steps)) / (1 - rho**2)
        if self.season:
            known += self.season.at(times) / self.line.residual_norm
        within = self._within_times * own_sd**2
        if shares is None:
            new *= time_sd**2
        else:  # Two future rows share what is new up to the earlier, fading with their distance.
            earlier = np.where(steps[:, None] < steps, new[:, :, None], new[:, None, :])
            both = earlier * rho[:, :, None] ** np.abs(steps[:, None] - steps)
            new = (both @ (shares * time_sd) @ (shares * time_sd))[:, None]
            terms, known = terms @ shares[:, None], known @ shares[:, None]
            within = within @ shares**2
        offsets, variances = fits.combination(terms)
        return offsets + known, variances + fits.variance[:, None] * new + within

    @cached_property
    def _within_times(self) -> float:
        """The variance of rows about the mean of their time."""
        timeline, rows = self._timeline, self.rows
        if timeline.rows_per_time == 1:
            return 0.0
        weighted = self._residual * rows.root_weights / self._relative_sd(rows.sample.x)
        between = timeline.weights @ self._table[1] ** 2
        return max(float(weighted @ weighted - between), 0.0) / self.line.n
