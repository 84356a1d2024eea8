"""Is the scatter even? The likelihood-ratio test of Harvey's (1976) model of the variance."""

import math

import numpy as np

from slrreport.stats.checks.check import FEWEST_TO_PASS, Check, verdict, without_residuals
from slrreport.stats.inspection import Inspection

LEAST_RATIO, STRIKING_RATIO = 1.5, 2.2


def check(seen: Inspection) -> Check:
    if not seen.has_residuals:
        return without_residuals(seen)
    if seen.is_all_curve:
        return Check("unknown", "curved")
    if not (scatter := seen.scatter):
        return Check("unknown", "one_sided" if seen.kept.line.n >= FEWEST_TO_PASS else "few_rows")
    # Between the middles of the lower and the upper half of the rows.
    places = scatter.profile.at(seen.examined.sample.x)
    reach = np.ptp(np.quantile(places, [0.2, 0.8])) or np.ptp(places)
    ratio = math.exp(abs(scatter.log_fold) * reach)
    is_striking = ratio >= STRIKING_RATIO or scatter.n < FEWEST_TO_PASS
    p = seen.adjusted(seen.scatter_p)
    # A few far rows can carry the slope. Then their scatter matters, however even the rest is.
    variances = np.exp(2 * scatter.log_fold * places)
    widening = math.sqrt(seen.examined.unit_x**2 @ variances / variances.mean())
    if ratio < LEAST_RATIO <= widening and p < 0.05:
        ratio = math.exp(abs(scatter.log_fold) * np.ptp(places))
    status = verdict(seen.scatter_p < seen.alpha, ratio >= LEAST_RATIO, is_striking, p)
    widest = ("middle", "ends") if scatter.profile.family == "ends" else ("low", "high")
    return Check(status, widest[scatter.log_fold >= 0], {"ratio": ratio, "p": p})
