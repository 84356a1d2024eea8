"""Residuals in time order: how alike neighbours are, and what that does to the slope."""

import math
import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import special

from slrreport.columns import loose
from slrreport.stats.estimates import REAL
from slrreport.stats.line import Floats, dot
from slrreport.stats.rows import Rows
from slrreport.stats.variables import Variable

TIME_NAME = re.compile(
    r"((calendar|fiscal|elapsed)[ _])?"
    r"(t|time|timestamp|date|(year|yr|quarter|month|week|day|hour|minute|second)s?"
    r"|jahr|datum|zeit|année|annee|año|ano|anno|fecha)"
    r"( ?[(\[].*|_(ms|s|sec|min|h|hr|d|days))?"
)
BLOCKS = 50
FEWEST_TIMES = 12
CORRELATION = 0.3


def is_time(x: Variable) -> bool:
    return x.kind == "date" or any(TIME_NAME.fullmatch(loose(n)) for n in (x.name, x.label))


@dataclass(frozen=True, eq=False)
class Series:
    """One entry per distinct time, in order. Rows of one time are summed."""

    residual: Floats
    pull: Floats  # On the slope: unit x times unit residual.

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

    @property
    def p(self) -> float:
        """Without dependence, residuals from a trend correlate at about -2 / times."""
        times = len(self.residual)
        return float(special.ndtr(-(self.correlation + 2 / times) * math.sqrt(times)))

    @property
    def is_dependent(self) -> bool:
        enough = len(self.residual) >= FEWEST_TIMES
        return enough and self.p < REAL and self.correlation >= CORRELATION

    def redundancy(self, terms: int) -> float:
        """How many times it takes, under AR(1), to say as much as one independent time."""
        times = len(self.residual)
        # Fitting a polynomial biases the correlation down by (terms + (terms + 3) rho) / times.
        rho = (times * self.correlation + terms) / (times - terms - 3)
        return times if rho >= 1 else min(max((1 + rho) / (1 - rho), 1.0), times)

    def slope_uncertainty(self) -> tuple[float, float]:
        """A standard error in the units of `pull`, and its degrees of freedom.

        Blocks absorb short-lived dependence. What lasts from block to block is taken as AR(1),
        and lowers the effective number of blocks.
        """
        count = min(len(self.residual), BLOCKS)
        blocks = self.summed(np.arange(count) * len(self.residual) // count)
        effective = max(count / blocks.redundancy(terms=2), 3.0)
        variance = dot(blocks.pull, blocks.pull) * count / (effective - 2)
        return math.sqrt(variance), effective


class Timeline:
    """The order of the rows in time."""

    def __init__(self, rows: Rows) -> None:
        x = rows.sample.x
        self.order = np.argsort(x) if (x[1:] < x[:-1]).any() else slice(None)
        self.unit_x, x = rows.unit_x[self.order], x[self.order]
        is_new = x[1:] > x[:-1]
        self.starts = None if is_new.all() else np.flatnonzero(np.r_[True, is_new])

    def series(self, unit_residual: Floats) -> Series:
        residual = unit_residual[self.order]
        series = Series(residual, self.unit_x * residual)
        return series if self.starts is None else series.summed(self.starts)
