"""Replicates that miss the line together."""

import numpy as np

from slrreport.stats.patterns.curves import Shape
from slrreport.stats.patterns.scatter import fits_under, plausible
from slrreport.stats.rows import Rows

MOST_LEVELS = 30


def lack_of_fit(rows: Rows) -> dict[str, float] | None:
    """The F test of the means at each x against the scatter of their replicates."""
    x = rows.sample.x
    levels, codes = np.unique(x, return_inverse=True)
    between, within = len(levels) - rows.line.terms, len(x) - len(levels)
    if between < 1 or within < 3 or len(levels) > MOST_LEVELS:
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
