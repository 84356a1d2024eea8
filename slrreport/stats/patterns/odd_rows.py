"""Rows that lie far from the pattern of the others, even where they hide each other.

The search sets the suspects aside, fits the rest with a curve if they need one, and takes back
the least odd suspect until only odd ones are left (after Hadi and Simonoff 1993).
"""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import special

from slrreport.stats.line import Floats
from slrreport.stats.patterns.curves import PLAIN_SHARE, Shape, best_curve
from slrreport.stats.patterns.scatter import fits_under, plausible
from slrreport.stats.rows import NO_ROWS, Rows, largest, spaced
from slrreport.stats.source import Positions

MOST_ODD = 8


class Odd(NamedTuple):
    """`p` is the largest of theirs, adjusted for the number of rows.

    Where the others curve, `widening` is how much these rows widen the scatter about that curve.
    """

    positions: Positions
    p: float = 1.0
    widening: float = 1.0


def odd_rows(rows: Rows, alpha: float, most: int) -> Odd:
    n = rows.line.n
    examined = np.arange(n) if n <= most else _with_extremes(rows, most)
    some = rows if n <= most else rows.only(examined)
    if some is None or len(np.unique(some.sample.y)) <= 2:
        return Odd(NO_ROWS)
    odd, p, is_curved = _search(some, alpha / n)
    if not len(odd):
        odd, p = _far_cluster(some, alpha / n)
        return Odd(examined[odd], min(p * n, 1.0))
    x, y = (values / np.abs(values).max() for values in (some.sample.x, some.sample.y))
    for side in (x, -x):
        odd = np.setdiff1d(odd, _past_a_kink(side, y, odd))
    odd, widening = np.setdiff1d(odd, _in_proportion(some, odd, alpha / n)), 1.0
    if is_curved:
        odd = np.setdiff1d(odd, _steep_ends(x, y, odd))
        ratio = _widening(x, y, np.delete(np.arange(len(x)), odd), odd)
        widening = math.sqrt(1 + (ratio**2 - 1) * len(x) / n)
    return Odd(examined[odd], min(p * n, 1.0), widening)


def _with_extremes(rows: Rows, most: int) -> Positions:
    extremes = largest(np.abs(rows.unit_residual), MOST_ODD), largest(rows.leverage, MOST_ODD)
    return np.unique(np.concatenate([spaced(rows.line.n, most), *extremes]))


def _far_cluster(rows: Rows, alpha: float) -> tuple[Positions, float]:
    """A few rows beyond a gap in x that turn the others' slope round. A curve can reach them."""
    x, most = rows.sample.x, min(rows.line.n // 5, MOST_ODD)
    for side in (x, -x) if most > 1 else ():
        last = np.argsort(-side, kind="stable")[: most + 1]
        gaps = -np.diff(side[last])
        far = np.sort(last[: gaps.argmax() + 1])
        if len(far) < 2 or gaps.max() < np.ptp(x) / 4 or not (rest := rows.without(far)):
            continue
        line = rest.line
        if line.slope * rows.line.slope >= 0 or not line.sigma:
            continue
        own = line.sigma / np.broadcast_to(rows.root_weights, len(x))[far]
        misses = line.residuals(x[far], rows.sample.y[far]) / np.hypot(
            own, line.std_error_at(x[far])
        )
        p = 2 * float(special.stdtr(line.df, -np.abs(misses).min()))
        is_clear = abs(line.slope) * line.x_norm > 3 * line.sigma
        if p < alpha and is_clear and not _is_plainly_curved(rows):
            return far, p
    return NO_ROWS, 1.0


def _is_plainly_curved(rows: Rows) -> bool:
    curve = best_curve(rows, 0.01)
    return bool(curve and curve.share > PLAIN_SHARE)


def _past_a_kink(x: Floats, y: Floats, odd: Positions) -> Positions:
    """Three or more last rows that go on from the others in a new direction, without a jump."""
    rest = np.delete(np.arange(len(x)), odd)
    last = odd[x[odd] > x[rest].max()]
    if len(np.unique(x[last])) < 3 or x.max() - x[rest].max() > np.ptp(x[rest]):
        return NO_ROWS
    x, y = (np.r_[values[rest], values[last]] for values in (x - x[rest].max(), y))
    line, size = np.vander(x, 2), len(rest)
    miss = np.linalg.norm((y - line @ np.linalg.lstsq(line[:size], y[:size])[0])[size:])
    for knot in np.linspace(np.sort(x[:size])[-3], x[size:].min(), 20):
        bent = np.column_stack([line, np.maximum(x - knot, 0)])
        if np.linalg.norm((y - bent @ np.linalg.lstsq(bent, y)[0])[size:]) < 0.1 * miss:
            return last
    return NO_ROWS


def _in_proportion(rows: Rows, odd: Positions, alpha: float) -> Positions:
    """In a dilution series the top rows miss by much, and by the same small share as the rest."""
    x, y = rows.sample.x, rows.sample.y
    if not (len(odd) and 0 < 50 * x.min() < x.max() and y.min() > 0):
        return NO_ROWS
    logs = replace(rows.sample, x=np.log(x), y=np.log(y), weights=None)
    if not ((logged := Rows.of(logs, intercept=True)) and (rest := logged.without(odd))):
        return NO_ROWS
    is_slight = np.abs(logs.y[odd] - rest.line.at(logs.x[odd])) < 0.25
    return np.setdiff1d(odd[is_slight], _search(logged, alpha)[0])


def _steep_ends(x: Floats, y: Floats, odd: Positions) -> Positions:
    """The last rows of a steep curve outrun any polynomial, and are plain on a log scale."""
    rest = np.delete(np.arange(len(x)), odd)
    beyond = np.maximum(x[rest].min() - x[odd], x[odd] - x[rest].max())
    plain = NO_ROWS
    for row in odd[np.argsort(beyond)][np.sort(beyond) > 0]:
        if _widening(x, y, rest, np.r_[plain, row]) < 1.5:
            plain = np.r_[plain, row]
    return plain


def _widening(x: Floats, y: Floats, rest: Positions, added: Positions) -> float:
    """The scatter with the added rows over that without, each on its best scales."""
    typical = math.exp(np.log(y[rest]).mean()) if y[rest].min() > 0 else 1.0
    both = np.r_[rest, added]
    return _least_scatter(x[both], y[both], typical) / _least_scatter(x[rest], y[rest], typical)


def _least_scatter(x: Floats, y: Floats, typical: float) -> float:
    """About a parabola, in y's unit. On a log scale, that is the scatter at a typical y."""
    across = [x, np.log(x), x.min() / x] if x.min() > 0 else [x, np.sqrt(x - x.min())]
    upward = [(y, 1.0)]
    if y.min() > 0:
        upward.append((np.log(y), typical))
    least = np.inf
    for u in across:
        basis = np.linalg.qr(np.vander((u - u.mean()) / np.ptp(u), 3))[0]
        for v, unit in upward:
            least = min(least, unit * np.linalg.norm(v - basis @ (basis.T @ v)))
    return max(float(least) / math.sqrt(max(len(x) - 3, 1)), 1e-12)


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
    off_line = _far(_from_resistant_line(x, rows.sample.y), min(n // 3, MOST_ODD))
    far = np.union1d(_far(x, most), off_line)
    kept = np.delete(np.arange(n), far if len(far) <= n // 3 else off_line)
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
    """Its slope is the median of each row's median slope to the others (Siegel 1982)."""
    some = np.argsort(x, kind="stable")[:: len(x) // 60 + 1]
    run, rise = (np.subtract.outer(values[some], values[some]) for values in (x, y))
    if not run.any():
        return y
    slopes = np.sort(np.divide(rise, run, out=np.full_like(run, np.inf), where=run != 0))
    slope = np.median(slopes[np.arange(len(some)), np.count_nonzero(run, axis=1) // 2])
    return y - slope * (x - np.median(x))


def _misses(rows: Rows) -> Floats:
    """Studentised residuals about a polynomial."""
    n = rows.line.n
    if rows.line.residual_norm == 0:
        return np.zeros(n)
    shape = Shape(rows.line, ("square", "cube") if n >= 12 else ("square",) if n >= 7 else ())
    basis = np.linalg.qr(rows.weighted(shape.columns(rows.sample.x)))[0]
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
    # A curve with a term for nearly each level passes through them all, and says nothing of
    # another level, however well the replicates agree.
    levels = len(np.unique(x))
    spare = levels - core.line.terms - len(shape.terms)
    if spare <= 1 and len(x) >= 2 * levels and not np.isin(asked.x, x).all():
        shape = Shape(core.line)
    fits = fits_under(core, shape.columns(x), *plausible(x, x))
    expected, variance = fits.combination(shape.columns(asked.x).T)
    own = np.exp(2 * plausible(x, asked.x)[0]) / (1 if asked.weights is None else asked.weights)
    scales = np.sqrt(variance + fits.variance[:, None] * own)
    t = np.abs(miss / core.line.residual_norm - expected) / scales
    return fits.tail(t, np.zeros(1), np.ones(1)), bool(shape.terms)
