"""What the intervals that rest on a sandwich estimate share."""

import math
from dataclasses import dataclass

import numpy as np

from slrreport.stats.estimates import t_quantile
from slrreport.stats.intervals.usual import Intervals, Uncertainty, summed_alike, wider
from slrreport.stats.line import Floats
from slrreport.stats.patterns.curves import Curve
from slrreport.stats.patterns.scatter import Scatter
from slrreport.stats.rows import Rows


def basis(rows: Rows) -> Floats:
    """Orthonormal columns for the line's height at its centre, and for its slope."""
    level = rows.root_weights * math.sqrt(rows.line.centre_variance)
    return np.column_stack([np.broadcast_to(level, rows.line.n), rows.unit_x])


@dataclass(frozen=True, eq=False)
class Sandwich(Intervals):
    """`scatter` is None where it is even. It was measured about `curve`, if there is one."""

    rows: Rows
    scatter: Scatter | None
    curve: Curve | None

    def of(self, contrasts: Floats) -> Uncertainty:
        """For each row of weights on the two columns of `basis`."""
        raise NotImplementedError

    def slope(self) -> Uncertainty:
        return self.of(np.array([[0.0, 1.0]])).times(1 / self.line.x_norm)

    def height(self, x: Floats) -> Uncertainty:
        level = np.full(len(x), math.sqrt(self.line.centre_variance))
        return self.of(np.column_stack([level, self.line.x_centre.offsets(x) / self.line.x_norm]))

    def own_scatter(self, x: Floats, weight: Floats | float) -> Uncertainty:
        if not (scatter := self.scatter):
            return super().own_scatter(x, weight)
        sd = scatter.sd(x) / np.sqrt(weight)
        if self.curve:
            sd = np.hypot(sd, self.curve.departure(np.clip(x, *self.line.x_range)))
        return Uncertainty(sd, scatter.df_at(scatter.profile.at(x)))

    def _together(self, height: Uncertainty, own: Uncertainty) -> Uncertainty:
        return wider(
            summed_alike(height, own), self._around_mean(height, own.std_error), self.level
        )

    def _around_mean(self, height: Uncertainty, sd: Floats) -> Uncertainty:
        """The least for a new row: the mean's margin, and that of a known scatter on top of it.

        A sum's degrees of freedom can rise so fast that it would come out narrower than the mean.
        """
        normal, t = t_quantile(self.level, np.inf), t_quantile(self.level, height.df)
        return Uncertainty(np.hypot(height.std_error, sd * normal / t), height.df)
