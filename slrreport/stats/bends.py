"""How much of what a line leaves is a bend."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from slrreport.stats.estimates import two_sided_p
from slrreport.stats.line import Floats, dot
from slrreport.stats.rows import Rows
from slrreport.stats.serial import FEWEST_TIMES, Series, Timeline

# A bend this large is a curve even over time: a line is then no summary of the drift either.
PLAIN_SHARE = 0.6


@dataclass(frozen=True, eq=False)
class Bend:
    """A power of x, beyond the lower ones. `rest` is what remains in time order without it."""

    degree: int
    share: float
    p: float
    rest: Series | None


def bends(rows: Rows, timeline: Timeline | None) -> Iterator[Bend]:
    line, residual, left = rows.line, rows.unit_residual, 1.0
    slack = 1 - rows.leverage
    degrees = (2, 3) if line.has_intercept else (0, 2, 3)
    for count, (degree, term) in enumerate(
        zip(degrees, _orthonormal_powers(rows), strict=False), 1
    ):
        gain = dot(term, residual)
        residual = residual - gain * term
        left = max(left - gain**2, 1e-300)
        df = line.df - count
        # The wider of the usual and the HC2 error, so unequal spread is not taken for a curve.
        slack = np.maximum(slack - term**2, 1e-3)
        pull = term * residual / np.sqrt(slack)
        variance = max(left / df, dot(pull, pull))
        rest = timeline.series(residual) if timeline else None
        if rest and len(rest.residual) >= FEWEST_TIMES and gain**2 < PLAIN_SHARE:
            variance *= rest.redundancy(line.terms + count)  # Slow drifts look like curves.
        p = len(degrees) * two_sided_p(gain / math.sqrt(variance), df)
        yield Bend(degree, gain**2, min(p, 1.0), rest)


def _orthonormal_powers(rows: Rows) -> Iterator[Floats]:
    """The powers of x that the line lacks, for as long as there are enough different x."""
    line = rows.line
    x = rows.unit_x if rows.sample.weights is None else rows.unit_x / rows.root_weights
    level = np.broadcast_to(rows.root_weights / math.sqrt(line.total_weight), line.n)
    basis = [level, rows.unit_x] if line.has_intercept else [rows.unit_x]
    term = rows.unit_x * x if line.has_intercept else level.copy()
    while True:
        size = dot(term, term)
        for known in basis:
            term -= dot(term, known) * known
        if (left := dot(term, term)) < 1e-16 * size:
            return
        term /= math.sqrt(left)
        basis.append(term)
        yield term
        term = (rows.unit_x if len(basis) == 2 else term) * x
