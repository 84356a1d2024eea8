"""Rows that lie far from the pattern of the others, even where they hide each other.

The search sets the suspects aside, fits the rest with a curve if they need one, and takes back
the least odd suspect until only odd ones are left (after Hadi and Simonoff 1993).
"""

import numpy as np

from slrreport.stats.line import Floats
from slrreport.stats.patterns.curves import Shape, best_curve
from slrreport.stats.patterns.scatter import fits_under, plausible
from slrreport.stats.rows import NO_ROWS, Rows, largest, spaced
from slrreport.stats.source import Positions

MOST_ODD = 5


def odd_rows(rows: Rows, alpha: float, most: int) -> tuple[Positions, float]:
    """Their positions, and the largest of their p-values, adjusted for the number of rows."""
    n = rows.line.n
    examined = np.arange(n) if n <= most else _with_extremes(rows, most)
    some = rows if n <= most else rows.only(examined)
    if some is None or len(np.unique(some.sample.y)) <= 2:
        return NO_ROWS, 1.0
    odd, p, is_curved = _search(some, alpha / n)
    if len(odd) and is_curved and some.sample.y.min() > 0:
        # The last rows of a steep curve outrun any polynomial, and are plain on a log scale.
        logged = Rows.of(some.sample.with_y(np.log(some.sample.y)), intercept=True)
        ends = _at_an_end(some.sample.x, odd)
        if logged and ends.any():
            odd = odd[~ends | np.isin(odd, _search(logged, alpha / n)[0])]
    return examined[odd], min(p * n, 1.0)


def _with_extremes(rows: Rows, most: int) -> Positions:
    extremes = largest(np.abs(rows.unit_residual), MOST_ODD), largest(rows.leverage, MOST_ODD)
    return np.unique(np.concatenate([spaced(rows.line.n, most), *extremes]))


def _at_an_end(x: Floats, odd: Positions) -> np.ndarray:
    rest = np.delete(x, odd)
    return (x[odd] < rest.min()) | (x[odd] > rest.max())


def _search(rows: Rows, alpha: float) -> tuple[Positions, float, bool]:
    suspects = _suspects(rows)
    while len(suspects):
        p, is_curved = _surprise(rows, suspects)
        if p.max() < alpha:
            return np.sort(suspects), float(p.max()), is_curved
        suspects = np.delete(suspects, p.argmax())
    return NO_ROWS, 1.0, False


def _suspects(rows: Rows) -> Positions:
    """Rows far out in x or off a resistant line, then one by one those off a flexible curve."""
    x, n = rows.sample.x, rows.line.n
    most = min(max((n - 2) // 3, 1), MOST_ODD)
    far = np.union1d(_far(x, most), _far(_from_resistant_line(x, rows.sample.y), most))
    kept = np.delete(np.arange(n), far if n >= 10 and len(far) <= n // 3 else NO_ROWS)
    last_odd = kept
    for _ in range(most):
        if len(kept) < max(5, n // 2 + 2) or not (core := rows.only(kept)):
            break
        misses = np.abs(_misses(core))
        if len(kept) == len(last_odd) or misses.max() > 3:
            last_odd = np.delete(kept, misses.argmax())
        kept = np.delete(kept, misses.argmax())
    return np.delete(np.arange(n), last_odd)


def _far(values: Floats, most: int) -> Positions:
    distance = np.abs(values - np.median(values))
    far, usual = largest(distance, most), np.median(distance)
    return far[distance[far] > 8 * usual] if usual else NO_ROWS


def _from_resistant_line(x: Floats, y: Floats) -> Floats:
    """Its slope is the median of those between rows half the data apart (Theil 1950)."""
    order, half = np.argsort(x, kind="stable"), len(x) // 2
    run, rise = (values[order[-half:]] - values[order[:half]] for values in (x, y))
    slope = np.median(rise[run > 0] / run[run > 0]) if run.any() else 0.0
    return y - slope * (x - np.median(x))


def _misses(rows: Rows) -> Floats:
    """Studentised residuals about a polynomial."""
    n = rows.line.n
    if rows.line.residual_norm == 0:
        return np.zeros(n)
    shape = Shape(rows.line, ("square", "cube") if n >= 12 else ("square",) if n >= 7 else ())
    basis = np.linalg.qr(shape.columns(rows.sample.x) * np.reshape(rows.root_weights, (-1, 1)))[0]
    residual = rows.unit_residual - basis @ (basis.T @ rows.unit_residual)
    scaled = residual / np.sqrt(np.maximum(1 - (basis**2).sum(axis=1), 1e-9))
    left = np.maximum(residual @ residual - scaled**2, 1e-20)
    return scaled / np.sqrt(left / (n - basis.shape[1] - 1))


def _surprise(rows: Rows, suspects: Positions) -> tuple[Floats, bool]:
    """Each suspect's p-value as a new row, given the others; and whether those curve."""
    core, asked = rows.without(suspects), rows.sample.take(suspects)
    if core is None or core.line.df < 2:
        return np.ones(len(suspects)), False
    miss = asked.y - core.line.at(asked.x)
    if core.line.residual_norm == 0:
        step = max(4 * rows.resolution, 1e-9 * rows.line.y_norm)
        return (np.abs(miss) < step).astype(float), False
    curve = best_curve(core, 0.02)
    shape = curve.shape if curve and curve.is_real(0.02) else Shape(core.line)
    x = core.sample.x
    fits = fits_under(core, shape.columns(x), *plausible(x, x))
    expected, variance = fits.combination(shape.columns(asked.x).T)
    own = np.exp(2 * plausible(x, asked.x)[0]) / (1 if asked.weights is None else asked.weights)
    scales = np.sqrt(variance + fits.variance[:, None] * own)
    t = np.abs(miss / core.line.residual_norm - expected) / scales
    return fits.tail(t, np.zeros(1), np.ones(1)), bool(shape.terms)
