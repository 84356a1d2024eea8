"""Are the rows independent? Not if one subject's rows are alike, or neighbours in time."""

from slrreport.stats.checks.check import Check, verdict, without_residuals
from slrreport.stats.inspection import FEWEST_TIMES_TO_TEST, LEAST_CORRELATION, REAL, Inspection
from slrreport.stats.patterns.categories import likeness
from slrreport.stats.patterns.curves import straightened

LEAST_SHARE, STRIKING_SHARE = 0.1, 0.3


def check(seen: Inspection) -> Check:
    if not seen.has_residuals:
        return without_residuals(seen)
    if seen.subjects is not None:
        share, p = likeness(straightened(seen.rows, seen.curve), seen.subjects, own_slopes=True)
        is_real, p = p < seen.alpha, seen.adjusted(p)
        status = verdict(is_real, share >= LEAST_SHARE, share >= STRIKING_SHARE, p)
        count = int(seen.subjects.max()) + 1
        return Check(status, "subjects", {"subjects": count, "share": share, "p": p})
    if season := seen.season:
        evidence = {"period": season.period, "share": season.share, "p": seen.adjusted(season.p)}
        return Check("concern", f"season_{season.cycle or 'steps'}", evidence)
    if not seen.timeline:
        return Check("unknown", "no_order")
    if len(seen.timeline) < FEWEST_TIMES_TO_TEST:
        return Check("unsure", "few_times") if seen.is_series else Check("unknown", "no_order")
    if not seen.is_series and seen.is_all_curve:
        return Check("unknown", "curved")
    r, p = seen.neighbours
    # Either sign is looked for. Alternation is rarer, so it needs more evidence.
    p = seen.adjusted(min(p if r > 0 else 4 * p, 1.0))
    is_large = abs(r) >= LEAST_CORRELATION
    is_real = p < REAL and (seen.is_series or r < 0)
    status = verdict(is_real, is_large, abs(r) >= LEAST_CORRELATION + 0.1 * (r < 0), p)
    return Check(status, "positive" if r > 0 else "negative", {"correlation": r, "p": p})
