"""Is the line straight? A test of added terms, and of lack of fit where x has replicates."""

import numpy as np

from slrreport.stats.checks.check import Check, verdict, without_residuals
from slrreport.stats.inspection import FEWEST_ROWS, Inspection
from slrreport.stats.patterns.curves import LEAST_SHARE, Shape
from slrreport.stats.patterns.scatter import fits_under, plausible

MOST_LEVELS = 30
STRIKING_SHARE = 0.3


def check(seen: Inspection) -> Check:
    if not seen.has_residuals:
        return without_residuals(seen)
    if not (curve := seen.curve or seen.best_curve):
        return Check("unknown", "two_values" if seen.kept.line.n >= FEWEST_ROWS else "few_rows")
    misfit = lack_of_fit(seen)
    if not seen.curve and misfit and misfit["p"] < seen.alpha and misfit["share"] >= LEAST_SHARE:
        return Check("concern", "lack_of_fit", misfit | {"p": seen.adjusted(misfit["p"])})
    evidence = {"share": curve.share, "p": seen.adjusted(curve.p)}
    evidence |= {f"lack_of_fit_{key}": value for key, value in (misfit or {}).items()}
    status = verdict(
        bool(seen.curve), curve.share >= LEAST_SHARE, curve.share >= STRIKING_SHARE, evidence["p"]
    )
    return Check(status, "origin" if curve.shape.terms == ("intercept",) else "curve", evidence)


def lack_of_fit(seen: Inspection) -> dict[str, float] | None:
    """The F test of the means at each x against the scatter of their replicates."""
    rows = seen.examined
    x = rows.sample.x
    levels, codes = np.unique(x, return_inverse=True)
    between, within = len(levels) - rows.line.terms, len(x) - len(levels)
    is_clustered = seen.is_series or seen.subjects is not None
    if is_clustered or between < 1 or within < 3 or len(levels) > MOST_LEVELS:
        return None
    if np.count_nonzero(np.bincount(codes) > 1) < len(levels) / 3:  # Ties by chance.
        return None
    if len(np.unique(x + 1j * rows.sample.y)) == len(levels):  # Copies, not replicates.
        return None
    own = np.argsort(np.abs(levels))[:-1] if not rows.line.has_intercept else np.arange(between) + 1
    columns = np.column_stack([Shape(rows.line).columns(x), codes[:, None] == own])
    fits = fits_under(rows, columns, *plausible(x, x))
    f = float((fits.gains[0, -between:] ** 2).mean() / fits.variance[0])
    share = 1 - float(fits.variance[0]) * rows.line.df
    return {"f": f, "df": between, "df_pure": within, "share": share, "p": fits.p_of_last(between)}
