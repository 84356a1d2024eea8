"""Is the line straight? A test of added terms, and of lack of fit where x has replicates."""

from slrreport.stats.checks.check import Check, verdict, without_residuals
from slrreport.stats.inspection import FEWEST_ROWS, Inspection
from slrreport.stats.patterns.curves import LEAST_SHARE

STRIKING_SHARE = 0.3


def check(seen: Inspection) -> Check:
    if not seen.has_residuals:
        return without_residuals(seen)
    if not (curve := seen.curve or seen.best_curve):
        return Check("unknown", "two_values" if seen.kept.line.n >= FEWEST_ROWS else "few_rows")
    misfit = seen.misfit
    if misfit and seen.levels_miss:
        return Check("concern", "lack_of_fit", misfit | {"p": seen.adjusted(misfit["p"])})
    evidence = {"share": curve.share, "p": seen.adjusted(curve.p)}
    evidence |= {f"lack_of_fit_{key}": value for key, value in (misfit or {}).items()}
    status = verdict(
        bool(seen.curve), curve.share >= LEAST_SHARE, curve.share >= STRIKING_SHARE, evidence["p"]
    )
    return Check(status, "origin" if curve.shape.terms == ("intercept",) else "curve", evidence)
