"""What each row contributes to a line."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from slrreport.stats.line import Floats, Line, dot, fit_line
from slrreport.stats.sample import Sample
from slrreport.stats.source import Positions
from slrreport.stats.variables import recorded_decimals

# A row this close to leverage one has no residual to speak of.
FULL_LEVERAGE = 1 - 1e-10
# A pattern that matters shows in this many rows, so no more are searched for one.
MOST_EXAMINED = 5000
NO_ROWS: Positions = np.array([], dtype=np.intp)


@dataclass(frozen=True, eq=False)
class Rows:
    """Per-row values, computed on first use. NaN marks what a row does not have."""

    sample: Sample
    line: Line

    @classmethod
    def of(cls, sample: Sample, intercept: bool) -> Rows | None:
        """None where the rows are too few for a line, or have one x alone."""
        if len(sample.x) <= 1 + intercept or sample.x.min() == sample.x.max():
            return None
        return cls(sample, fit_line(sample.x, sample.y, sample.weights, intercept))

    def only(self, positions: Positions) -> Rows | None:
        return Rows.of(self.sample.take(positions), self.line.has_intercept)

    def without(self, positions: Positions) -> Rows | None:
        return self.only(np.delete(np.arange(self.line.n), positions))

    def with_y(self, y: Floats) -> Rows | None:
        """None also where those values leave no residuals."""
        found = Rows.of(self.sample.with_y(y), self.line.has_intercept)
        return found if found and found.line.residual_norm else None

    def weighted(self, columns: Floats) -> Floats:
        return columns * np.reshape(self.root_weights, (-1, 1))

    def thinned(self, most: int = MOST_EXAMINED) -> Rows:
        some = self.only(spaced(self.line.n, most)) if self.line.n > most else None
        return some if some and some.line.residual_norm else self

    @cached_property
    def resolution(self) -> float:
        """The last decimal place to which y was recorded, or 0 where it shows none."""
        places = recorded_decimals(self.sample.y[:1000])
        return 0.0 if places is None else 10.0**-places

    @property
    def rounding_variance(self) -> float:
        """Rounded values may tie exactly, but scatter at least this much, as unit residuals."""
        step = self.resolution / self.line.residual_norm
        return max(step * step / 12 * self.line.total_weight / self.line.n, 1e-30)

    @cached_property
    def root_weights(self) -> Floats | float:
        return 1.0 if self.sample.weights is None else np.sqrt(self.sample.weights)

    @cached_property
    def residual(self) -> Floats:
        return self.line.residuals(self.sample.x, self.sample.y)

    @property
    def weighted_residual(self) -> Floats:
        return self.residual if self.sample.weights is None else self.residual * self.root_weights

    @cached_property
    def unit_x(self) -> Floats:
        """Weighted, centred x, scaled to length one."""
        offsets = self.line.x_centre.offsets(self.sample.x)
        offsets *= self.root_weights / self.line.x_norm
        return offsets

    @cached_property
    def unit_residual(self) -> Floats:
        """Weighted residuals, scaled to length one."""
        return self.weighted_residual / (self.line.residual_norm or math.nan)

    @cached_property
    def leverage(self) -> Floats:
        leverage = self.unit_x**2
        leverage += self.root_weights**2 * self.line.centre_variance
        leverage[leverage > FULL_LEVERAGE] = 1.0
        return leverage

    @cached_property
    def deleted_residual(self) -> Floats:
        """Each row's unit residual from the line that is fitted without it."""
        slack = 1 - self.leverage
        slack[slack == 0] = np.nan
        return np.divide(self.unit_residual, slack, out=slack)

    @cached_property
    def standardised(self) -> Floats:
        scale = np.sqrt(self.line.df * (1 - self.leverage))
        return np.multiply(self.deleted_residual, scale, out=scale)

    def studentised(self, rows: Positions | slice = slice(None)) -> Floats:
        """Infinite for a row whose companions lie exactly on a line."""
        r, df = self.standardised[rows], self.line.df
        rest = df - r**2
        rest[rest < 1e-12 * df] = 0
        with np.errstate(divide="ignore", invalid="ignore"):
            return r * np.sqrt((df - 1) / rest)

    def cooks_distance(self, rows: Positions | slice = slice(None)) -> Floats:
        scale = self.line.df / self.line.terms
        return self.deleted_residual[rows] ** 2 * self.leverage[rows] * scale

    @cached_property
    def hc3_std_errors(self) -> tuple[float, float]:
        """Of the intercept and the slope."""
        line = self.line
        if line.residual_norm == 0:
            return 0.0, 0.0
        on_slope = self.unit_x * self.deleted_residual
        on_intercept = self.deleted_residual * (self.root_weights * line.centre_variance)
        on_intercept -= line.x_centre.value / line.x_norm * on_slope
        return (
            line.residual_norm * math.sqrt(dot(on_intercept, on_intercept)),
            line.residual_norm / line.x_norm * math.sqrt(dot(on_slope, on_slope)),
        )

    @cached_property
    def most_influential(self) -> Positions:
        """The rows of greatest Cook's distance. A row of leverage one comes first."""
        return largest(np.where(self.leverage == 1, np.inf, self.cooks_distance()))


def spaced(n: int, count: int = MOST_EXAMINED) -> Positions:
    """One row from each of `count` stretches, picked by a seed so that no cycle is met."""
    places = np.arange(count) + np.random.default_rng(0).random(count)
    return np.unique((places * (n / count)).astype(np.intp))


def largest(values: Floats, count: int = 5) -> Positions:
    """The positions of the largest values, largest first, in time linear in their number."""
    # The largest of a thin sample cannot exceed the true ones, so it rules out nearly all rows.
    thin = np.sort(values[:: max(1, len(values) // 10_000)])
    floor = thin[~np.isnan(thin)][-count:]
    candidates = np.flatnonzero(values >= floor.min(initial=np.inf))
    return candidates[np.argsort(-values[candidates], kind="stable")[:count]]
