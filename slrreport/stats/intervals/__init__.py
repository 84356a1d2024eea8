"""The ways to get an interval, and the choice among them. The line is always least squares."""

import numpy as np

from slrreport.stats.checks import independence, linearity
from slrreport.stats.inspection import Inspection
from slrreport.stats.intervals.series import Series, stretches
from slrreport.stats.intervals.spread import UnequalSpread
from slrreport.stats.intervals.subjects import Levels, Periods, Subjects
from slrreport.stats.intervals.usual import Intervals

# Allowing for unequal spread costs little, so a hint of it is enough.
SPREAD_HINT, LEAST_LOG_FOLD = 0.07, 0.3
FEWEST_LEVELS = 5


def intervals_for(seen: Inspection, level: float) -> Intervals:
    rows, scatter, order = seen.rows, seen.scatter, seen.order
    if not rows.line.residual_norm:
        return Intervals(rows.line, level)
    # Scatter that is widest in the middle narrows the intervals, which takes more than a hint.
    is_bulge = scatter and scatter.profile.family == "ends" and scatter.log_fold < 0
    enough = seen.alpha if is_bulge else SPREAD_HINT
    if not scatter or seen.scatter_p > enough or abs(scatter.log_fold) < LEAST_LOG_FOLD:
        scatter = None
    common = rows.line, level, rows, scatter
    if seen.subjects is not None:
        return Subjects(*common, seen.curve, seen.subjects)
    if order and seen.timeline and seen.is_series:
        times = rows.sample.of_source(order.times)
        if not order.is_x and seen.timeline.rows_per_time > 1.5:
            return Periods(*common, seen.curve, stretches(times))
        # A curve that a drift could have made is left in, to count as drift.
        curve = seen.curve if seen.curve is seen.best_curve else None
        log_x = seen.is_log_x if order.is_x else None
        is_dependent = independence.check(seen).status == "concern"
        return Series(*common, curve, times, log_x, seen.season, is_dependent)
    if linearity.check(seen).reason == "lack_of_fit":
        levels, codes = np.unique(rows.sample.x, return_inverse=True)
        if len(levels) >= FEWEST_LEVELS:
            return Levels(*common, None, codes)
    return UnequalSpread(*common, seen.curve) if scatter else Intervals(rows.line, level)
