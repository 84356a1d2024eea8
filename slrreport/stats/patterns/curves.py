"""The bends that a line can miss."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from slrreport.stats.line import Floats, Line
from slrreport.stats.patterns.mixture import Mixture
from slrreport.stats.patterns.scatter import fits_under, plausible
from slrreport.stats.rows import Rows

Term = Literal["intercept", "square", "cube", "log"]

LEAST_SHARE = 0.05
# A bend this large is a curve, even if a slow drift or a few far rows could have made it.
PLAIN_SHARE = 0.7


@dataclass(frozen=True)
class Shape:
    """A line's own terms, and some more."""

    line: Line
    terms: tuple[Term, ...] = ()
    log_offset: float = 0.0

    def columns(self, x: Floats) -> Floats:
        line, (low, high) = self.line, self.line.x_range
        centred = (x - low) / (high - low) * 2 - 1
        ones = np.ones(len(x))
        more: dict[Term, Callable[[], Floats]] = {
            # Far from zero, a constant is too like x itself to be told from it.
            "intercept": lambda: centred if low * high > 0 else ones,
            "square": lambda: centred * centred,
            "cube": lambda: centred * centred * centred,
            "log": lambda: np.log((np.maximum(x, low) + self.log_offset) / high),
        }
        own = [ones, centred] if line.has_intercept else [x / max(high, -low)]
        return np.column_stack([*own, *(more[term]() for term in self.terms)])


@dataclass(frozen=True, eq=False)
class Curve:
    """`share` is the part of the line's squared residuals that the curve accounts for."""

    shape: Shape
    coefficients: Floats
    share: float
    p: float  # Adjusted for the number of shapes that were tried.

    def departure(self, x: Floats) -> Floats:
        return self.shape.columns(x) @ self.coefficients

    def at(self, x: Floats) -> Floats:
        return self.shape.line.at(x) + self.departure(x)

    def is_real(self, alpha: float) -> bool:
        return self.p < alpha and self.share >= LEAST_SHARE


def straightened(rows: Rows, curve: Curve | None) -> Rows:
    """The rows with a curve taken out, so that it is not mistaken for something else."""
    if not curve:
        return rows
    return rows.with_y(rows.sample.y - curve.departure(rows.sample.x)) or rows


def best_curve(
    rows: Rows, alpha: float, fits_of: Callable[[Shape], Mixture] | None = None
) -> Curve | None:
    """The real curve that explains most, else the nearest to real. None for too few x values.

    `fits_of` gives the error models to test under, where rows are not independent.
    """
    x, shapes, curves = rows.sample.x, list(_shapes(rows)), []
    log_sds, log_prior = plausible(x, x)
    for shape in shapes:
        columns = shape.columns(x)
        fits = fits_under(rows, columns, log_sds, log_prior)
        coefficients = fits.combination(np.eye(columns.shape[1]))[0][0] * rows.line.residual_norm
        share = min(float((fits.gains[0] ** 2).sum()), 1.0)
        p = len(shapes) * (fits_of(shape) if fits_of else fits).p_of_last(1)
        curves.append(Curve(shape, coefficients, share, min(p, 1.0)))
    if real := [curve for curve in curves if curve.is_real(alpha)]:
        return max(real, key=lambda curve: curve.share)
    return min(curves, key=lambda curve: (curve.p, len(curve.shape.terms)), default=None)


def _shapes(rows: Rows) -> Iterator[Shape]:
    line, x = rows.line, rows.sample.x
    values = len(np.unique(x))
    first: tuple[Term, ...] = () if line.has_intercept else ("intercept",)
    if first and line.n >= 4:
        yield Shape(line, first)
    if values >= 3 and line.n >= 5:
        yield Shape(line, (*first, "square"))
    if values >= 4 and line.n >= 7:
        yield Shape(line, (*first, "square", "cube"))
    low, high = line.x_range
    if values >= 4 and line.n >= 5 and low >= 0 and high >= 4 * np.median(x):
        # Where x crowds at its low end, no polynomial follows a curve that levels off.
        yield Shape(line, (*first, "log"), 0.0 if low else float(x[x > 0].min()))
