"""Intervals where the scatter changes with x: a sandwich with the fitted variances.

HC2 (MacKinnon and White 1985) takes its place wherever it is larger, so a variance that has the
wrong shape cannot narrow the interval.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from slrreport.stats.intervals.sandwich import Sandwich, basis
from slrreport.stats.intervals.usual import Uncertainty
from slrreport.stats.line import Floats


@dataclass(frozen=True, eq=False)
class UnequalSpread(Sandwich):
    way = "spread"

    @cached_property
    def _meats(self) -> Floats:
        """With the fitted variances, those times each row's place, and the rows' own."""
        assert self.scatter
        rows, columns = self.rows, basis(self.rows)
        fitted = (self.scatter.sd(rows.sample.x) / self.line.residual_norm) ** 2
        placed = fitted * self.scatter.profile.at(rows.sample.x)
        own = np.nan_to_num(rows.unit_residual * rows.deleted_residual)
        return np.array([columns.T @ (columns * each[:, None]) for each in (fitted, placed, own)])

    def of(self, contrasts: Floats) -> Uncertainty:
        assert self.scatter
        fitted, placed, own = np.einsum("mi,kij,mj->km", contrasts, self._meats, contrasts)
        df = self.scatter.df_at(placed / np.maximum(fitted, 1e-300))
        return Uncertainty(np.sqrt(np.maximum(fitted, own).clip(0)) * self.line.residual_norm, df)
