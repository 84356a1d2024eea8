"""Series that share their times share their drifts, which cancel where they are compared."""

import math
from dataclasses import dataclass, replace

import numpy as np

from slrreport.stats.equal_slopes import EqualSlopes, welch
from slrreport.stats.inspection import Inspection
from slrreport.stats.intervals.usual import Intervals, Uncertainty
from slrreport.stats.judgement import Judgement
from slrreport.stats.line import Floats
from slrreport.stats.rows import Rows
from slrreport.stats.sample import Sample, at_shared_x


@dataclass(frozen=True, eq=False)
class Paired:
    """`parts` are the groups' rows at the shared times, and `first` is the first group's own."""

    parts: list[Sample]
    first: Inspection
    level: float

    @classmethod
    def of(cls, groups: list[Judgement], level: float) -> "Paired | None":
        if not all(group.seen.order and group.seen.order.is_x for group in groups):
            return None
        parts = at_shared_x([group.seen.rows.sample for group in groups])
        return cls(parts, groups[0].seen, level) if parts else None

    def _of_sum(self, weights: Floats, level: float) -> Intervals | None:
        y = weights @ np.array([part.y for part in self.parts])
        rows = Rows.of(self.parts[0].with_y(y), self.first.rows.line.has_intercept)
        if not (rows and rows.line.residual_norm):
            return None
        return Judgement.of(replace(self.first, rows=rows, lines=1), level).intervals

    def equal_slopes(self) -> EqualSlopes | None:
        """Welch's test on each series' distance from the mean of all."""
        count, slopes = len(self.parts), []
        free = (count - 1) / count  # The distances add up to zero.
        for weights in np.eye(count) - 1 / count:
            if not (own := self._of_sum(weights, self.level)):
                return None
            std_error, df = own.slope()
            widened = Uncertainty(std_error / math.sqrt(free), df * free)
            slopes.append(widened.around(own.line.slope, self.level))
        return replace(welch(slopes), test="paired")

    def gap(self, weights: Floats) -> Uncertainty | None:
        """Of the mean of a difference, at the level at which one of all pairs is shown."""
        own = self._of_sum(weights, 1 - (1 - self.level) / math.comb(len(self.parts), 2))
        return own.height(np.array([own.line.x_centre.value])) if own else None
