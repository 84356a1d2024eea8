"""Series that swing together are compared by their differences, in which a shared drift cancels."""

import math
from dataclasses import dataclass, replace

import numpy as np
from scipy import special

from slrreport.stats.equal_slopes import EqualSlopes, of_own_errors
from slrreport.stats.inspection import Inspection
from slrreport.stats.intervals import intervals_for
from slrreport.stats.intervals.usual import Intervals, Uncertainty
from slrreport.stats.judgement import Judgement
from slrreport.stats.line import Floats
from slrreport.stats.rows import Rows
from slrreport.stats.sample import Sample, at_shared_x

HINT = 0.1
LEAST_FREE = 1e-9  # Below this, a series is the mean but for rounding.


@dataclass(frozen=True, eq=False)
class Paired:
    """`parts` are the groups' rows at the shared times, and `seen` their own inspections."""

    parts: list[Sample]
    seen: list[Inspection]
    level: float

    @classmethod
    def of(cls, groups: list[Judgement], level: float) -> Paired | None:
        if not all(group.seen.order and group.seen.order.is_x for group in groups):
            return None
        parts = at_shared_x([group.seen.rows.sample for group in groups])
        # The difference of two holds no third series' noise, so pairing them costs nothing.
        if not (parts and (len(parts) == 2 or _swing_together(parts))):
            return None
        return cls(parts, [group.seen for group in groups], level)

    def _rows(self, y: Floats) -> Rows | None:
        rows = Rows.of(self.parts[0].with_y(y), self.seen[0].rows.line.has_intercept)
        return rows if rows and rows.line.residual_norm else None

    def _intervals(self, rows: Rows, level: float) -> Intervals:
        return intervals_for(replace(self.seen[0], rows=rows, lines=1), level)

    def equal_slopes(self) -> EqualSlopes | None:
        """Of the slopes of each series' distance from the mean of all.

        The mean is weighted by precision, or one noisy series would blur every distance.
        """
        sigmas = np.array([seen.rows.line.sigma for seen in self.seen])
        shares = (sigmas.min() / sigmas) ** 2
        shares /= shares.sum()
        ys = np.array([part.y for part in self.parts])
        slopes, misses = [], []
        # A series is part of the mean, so only the rest of its distance is free.
        for distance, free in zip(ys - shares @ ys, 1 - shares, strict=True):
            if free < LEAST_FREE or not (rows := self._rows(distance)):
                return None
            std_error, df = self._intervals(rows, self.level).slope()
            widened = Uncertainty(std_error / math.sqrt(free), df * free)
            slopes.append(widened.around(rows.line.slope, self.level))
            misses.append(rows.residual / rows.line.residual_norm * math.sqrt(free))
        return replace(of_own_errors(slopes, _independent_count(np.array(misses))), test="paired")

    def gap(self, weights: Floats) -> Uncertainty | None:
        """Of the mean of a difference, at the level at which one of all pairs is shown."""
        if not (rows := self._rows(weights @ np.array([part.y for part in self.parts]))):
            return None
        own = self._intervals(rows, 1 - (1 - self.level) / math.comb(len(self.parts), 2))
        return own.height(np.array([own.line.x_centre.value]))


def _swing_together(parts: list[Sample]) -> bool:
    """Breusch and Pagan's (1980) test of the residuals' correlations.

    Drifts make it too eager, which does little harm: pairing holds for unrelated series too.
    """
    fits = [Rows.of(part, intercept=True) for part in parts]
    misses = [r.residual / r.line.residual_norm for r in fits if r and r.line.residual_norm]
    if len(misses) < len(parts):
        return False
    squares = (float((np.linalg.svdvals(misses) ** 4).sum()) - len(parts)) / 2
    statistic = max(squares, 0.0) * (len(parts[0].x) - 2)
    return bool(special.chdtrc(math.comb(len(parts), 2), statistic) < HINT)


def _independent_count(misses: Floats) -> float:
    """Distances that swing together count for fewer (Greenhouse and Geisser 1959)."""
    variances = np.linalg.svdvals(misses) ** 2
    return float(variances.sum() ** 2 / (variances @ variances))
