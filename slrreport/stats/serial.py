"""Residuals in time order: how alike neighbours are, and what that does to the slope."""

import math
import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from slrreport.columns import loose
from slrreport.stats.line import Floats, dot
from slrreport.stats.rows import Rows
from slrreport.stats.variables import Variable

TIME_NAME = re.compile(
    r"((calendar|fiscal|elapsed)[ _])?"
    r"(time|timestamp|date|year|yr|quarter|month|week|day|hour|minute|second"
    r"|jahr|datum|zeit|année|annee|año|ano|anno|fecha)"
    r"( ?[(\[].*|_(ms|s|sec|min|h|hr|d|days))?"
)
BLOCKS = 50


def is_time(x: Variable) -> bool:
    return x.kind == "date" or any(TIME_NAME.fullmatch(loose(n)) for n in (x.name, x.label))


@dataclass(frozen=True, eq=False)
class Series:
    """One entry per distinct time, in order. Rows of one time are summed."""

    residual: Floats
    pull: Floats  # On the slope: unit x times unit residual.

    @classmethod
    def of(cls, rows: Rows) -> "Series":
        x, residual, pull = rows.sample.x, rows.unit_residual, rows.unit_x * rows.unit_residual
        if (x[1:] < x[:-1]).any():
            order = np.argsort(x)
            x, residual, pull = x[order], residual[order], pull[order]
        is_new = x[1:] > x[:-1]
        series = cls(residual, pull)
        return series if is_new.all() else series.summed(np.flatnonzero(np.r_[True, is_new]))

    def summed(self, starts: np.ndarray) -> "Series":
        return Series(np.add.reduceat(self.residual, starts), np.add.reduceat(self.pull, starts))

    @cached_property
    def correlation(self) -> float:
        """Between neighbours. Extreme residuals are clipped, or one outlier would hide it."""
        limit = 3 * float(np.abs(self.residual).mean())
        clipped = self.residual.clip(-limit, limit)
        clipped -= clipped.mean()
        total = dot(clipped, clipped)
        return dot(clipped[1:], clipped[:-1]) / total if total > 1e-20 else 0.0

    def slope_uncertainty(self) -> tuple[float, float]:
        """A standard error in the units of `pull`, and its degrees of freedom.

        Blocks absorb short-lived dependence. What lasts from block to block is taken as AR(1),
        and lowers the effective number of blocks.
        """
        count = min(len(self.residual), BLOCKS)
        blocks = self.summed(np.arange(count) * len(self.residual) // count)
        # Removing a trend biases the correlation down by about (2 + 5 rho) / count.
        rho = min(max((count * blocks.correlation + 2) / (count - 5), 0.0), 1.0)
        effective = max(count * (1 - rho) / (1 + rho), 3.0)
        variance = dot(blocks.pull, blocks.pull) * count / (effective - 2)
        return math.sqrt(variance), effective
