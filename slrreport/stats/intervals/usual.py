"""The textbook intervals, and the interface that every other way to get one meets."""

import math
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple

import numpy as np

from slrreport.stats.estimates import Estimate, t_quantile
from slrreport.stats.line import Floats, Line

Way = Literal["usual", "spread", "series", "subjects", "levels"]


class Uncertainty(NamedTuple):
    """Standard errors and their degrees of freedom, as numbers or as arrays."""

    std_error: Any
    df: Any

    def margin(self, level: float) -> Floats:
        return t_quantile(level, self.df) * self.std_error

    def times(self, factor: Any) -> Uncertainty:
        return Uncertainty(self.std_error * np.abs(factor), self.df)

    def around(self, value: float, level: float) -> Estimate:
        return Estimate(value, np.asarray(self.std_error).item(), np.asarray(self.df).item(), level)


def summed(*parts: Uncertainty) -> Uncertainty:
    """Of a sum of independent parts, with Satterthwaite's degrees of freedom."""
    total = np.hypot.reduce(np.broadcast_arrays(*(part.std_error for part in parts)))
    scale = np.where(total > 0, total, 1.0)
    doubt = sum((part.std_error / scale) ** 4 / part.df for part in parts)
    return Uncertainty(total, 1 / np.maximum(doubt, 1e-12))


def summed_alike(first: Uncertainty, second: Uncertainty) -> Uncertainty:
    """Parts that come from the same residuals have no more freedom together than alone."""
    std_error, df = summed(first, second)
    return Uncertainty(std_error, np.minimum(df, np.maximum(first.df, second.df)))


def wider(first: Uncertainty, second: Uncertainty, level: float) -> Uncertainty:
    is_first = first.margin(level) >= second.margin(level)
    return Uncertainty(*(np.where(is_first, a, b) for a, b in zip(first, second, strict=True)))


@dataclass(frozen=True, eq=False)
class Intervals:
    """For independent rows that scatter evenly. All values are on the scale of the fit."""

    line: Line
    level: float
    way: ClassVar[Way] = "usual"

    def slope(self) -> Uncertainty:
        return Uncertainty(self.line.sigma / self.line.x_norm, self.line.df)

    def height(self, x: Floats) -> Uncertainty:
        return Uncertainty(self.line.std_error_at(x), self.line.df)

    def own_scatter(self, x: Floats, weight: Floats | float) -> Uncertainty:
        """Of a row of that weight about the true line."""
        return Uncertainty(self.line.sigma / np.sqrt(weight), self.line.df)

    def new_row(self, x: Floats, weight: Floats | float) -> Uncertainty:
        """Of the distance from the fitted line to a new observation."""
        return self._together(self.height(x), self.own_scatter(x, weight))

    def new_sum(self, x: Floats, weight: Floats, shares: Floats) -> Uncertainty:
        """Of the sum of such distances, each times its share."""
        height = self.height(np.array([np.average(x, weights=shares)])).times(shares.sum())
        own = self.own_scatter(x, weight)
        own = Uncertainty(self._of_sum(own.std_error * shares), np.min(own.df))
        return self._together(height, own)

    def _of_sum(self, std_errors: Floats) -> float:
        return math.hypot(*std_errors)

    def _together(self, height: Uncertainty, own: Uncertainty) -> Uncertainty:
        return Uncertainty(np.hypot(height.std_error, own.std_error), self.line.df)

    @property
    def slope_estimate(self) -> Estimate:
        return self.slope().around(self.line.slope, self.level)

    def height_estimate(self, x: float) -> Estimate:
        at = np.array([x])
        return self.height(at).around(self.line.at(at).item(), self.level)
