"""What one line's residuals show. Each pattern is sought with the earlier ones taken out.

In turn: a season, odd rows, a curve, and then scatter and dependence. So none hides another, and
none is reported twice under different names.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from slrreport.stats.line import Floats
from slrreport.stats.patterns.curves import LEAST_SHARE, PLAIN_SHARE, Curve, Shape, best_curve
from slrreport.stats.patterns.levels import lack_of_fit
from slrreport.stats.patterns.mixture import Mixture
from slrreport.stats.patterns.odd_rows import odd_rows
from slrreport.stats.patterns.scatter import Scatter, fit_scatter
from slrreport.stats.patterns.seasons import Season, find_season
from slrreport.stats.patterns.timeline import Timeline
from slrreport.stats.rows import MOST_EXAMINED, NO_ROWS, Rows
from slrreport.stats.source import Positions
from slrreport.stats.spacing import is_evenly_spaced
from slrreport.stats.structure import Order, Structure

REAL = 0.01  # A pattern is real where its p, adjusted for the number of lines, falls below this.
FEWEST_ROWS = 5
FEWEST_TIMES, FEWEST_TIMES_TO_TEST = 5, 12
LEAST_CORRELATION = 0.3
# Odd rows matter where they move the slope by this share, or widen the scatter by this factor.
SLOPE_SHARE, WIDENING = 0.1, 1.5
ALL_CURVE = 0.92


@dataclass(frozen=True, eq=False)
class Inspection:
    """`lines` counts the lines that are inspected side by side.

    A derived line stands for a comparison of groups: a series that keeps all of its rows.
    """

    rows: Rows
    structure: Structure
    lines: int = 1
    is_log_x: bool = False
    is_derived: bool = False

    @property
    def alpha(self) -> float:
        return REAL / self.lines

    @property
    def _most_examined(self) -> int:
        return max(MOST_EXAMINED // self.lines, 600)

    def adjusted(self, p: float) -> float:
        return min(p * self.lines, 1.0)

    @property
    def can_judge(self) -> bool:
        return self.rows.line.n >= FEWEST_ROWS and self.rows.line.residual_norm > 0

    @cached_property
    def subjects(self) -> np.ndarray | None:
        """A code for each row, counted from zero."""
        if not (found := self.structure.subjects):
            return None
        codes = self.rows.sample.of_source(found.codes)
        codes = (np.cumsum(np.bincount(codes) > 0) - 1)[codes]
        return codes if codes.any() else None

    @cached_property
    def order(self) -> Order | None:
        """The rows' time. Evenly spaced x stands in for it, until the residuals are seen."""
        structure, sample = self.structure, self.rows.sample
        if self.subjects is not None or structure.chosen_order is False or not self.can_judge:
            return None
        order, x = structure.order, structure.x
        if not order and is_evenly_spaced(x.to_numbers(sample.of_source(structure.x_values))):
            order = Order(x.name, x.to_numbers(structure.x_values), True, None)
        if order and len(np.unique(sample.of_source(order.times)[:MOST_EXAMINED])) < FEWEST_TIMES:
            return order if len(self._timeline(self.rows, order)) >= FEWEST_TIMES else None
        return order

    @staticmethod
    def _timeline(rows: Rows, order: Order) -> Timeline:
        return Timeline(rows.sample.of_source(order.times), rows.sample.weights)

    @cached_property
    def _whole_timeline(self) -> Timeline | None:
        return self._timeline(self.rows, self.order) if self.order else None

    @cached_property
    def timeline(self) -> Timeline | None:
        """Of the kept rows."""
        if self.order and len(self.odd):
            return self._timeline(self.kept, self.order)
        return self._whole_timeline

    @cached_property
    def season(self) -> Season | None:
        timeline, rows = self._whole_timeline, self.rows
        if not (self.order and timeline) or len(timeline) < FEWEST_TIMES_TO_TEST:
            return None
        shape = Shape(rows.line, ("square",) if self.order.is_x else ())
        columns = shape.columns(timeline.means(rows.sample.x)[:MOST_EXAMINED])
        residual = timeline.means(rows.residual) / rows.line.residual_norm
        season = find_season(timeline, columns, residual, self.order.day, self.alpha)
        return season and replace(season, effects=season.effects * rows.line.residual_norm)

    @cached_property
    def _without_season(self) -> Rows:
        if not (self.order and self.season):
            return self.rows
        sample = self.rows.sample
        y = sample.y - self.season.at(sample.of_source(self.order.times))
        return Rows.of(sample.with_y(y), self.rows.line.has_intercept) or self.rows

    @cached_property
    def _odd(self) -> tuple[Positions, float, Rows]:
        rows = self._without_season
        if self.can_judge and rows.line.residual_norm and not self.is_derived:
            odd, p, about_curve = odd_rows(rows, self.alpha, self._most_examined)
            if len(odd) and (rest := rows.without(odd)):
                widens = about_curve > WIDENING or rows.line.sigma > WIDENING * rest.line.sigma
                if widens or decides_slope(rows, rest):
                    return odd, p, rest
        return NO_ROWS, 1.0, rows

    @property
    def odd(self) -> Positions:
        """The rows that are far from the others' pattern, if they matter."""
        return self._odd[0]

    @property
    def odd_p(self) -> float:
        return self._odd[1]

    @property
    def kept(self) -> Rows:
        """Without the season and the odd rows."""
        return self._odd[2]

    @property
    def has_residuals(self) -> bool:
        return self.can_judge and self.kept.line.residual_norm > 0

    @cached_property
    def examined(self) -> Rows:
        return self.kept.thinned(self._most_examined)

    @cached_property
    def _curve_if_independent(self) -> Curve | None:
        return best_curve(self.examined, self.alpha) if self.has_residuals else None

    @cached_property
    def best_curve(self) -> Curve | None:
        """Real or not. In a series, a slow drift could have made it, and its p allows for that."""
        curve = self._curve_if_independent
        if not (curve and curve.is_real(self.alpha) and self.timeline and self.is_series):
            return curve
        return best_curve(self.examined, self.alpha, self._fits_over_time)

    def _fits_over_time(self, shape: Shape) -> Mixture:
        timeline, kept = self.timeline, self.kept
        assert timeline is not None
        residual = timeline.means(kept.residual) / kept.line.residual_norm
        return timeline.fits(shape.columns(timeline.means(kept.sample.x)), residual)

    @cached_property
    def curve(self) -> Curve | None:
        if (curve := self.best_curve) and curve.is_real(self.alpha):
            return curve
        plain = self._curve_if_independent
        return plain if plain and plain.is_real(self.alpha) and plain.share >= PLAIN_SHARE else None

    @property
    def is_all_curve(self) -> bool:
        """Then what is left shows how the curve was drawn, and little of the data's own errors."""
        return bool(self.curve and self.curve.share > ALL_CURVE)

    def _about(self, curve: Curve | None) -> Floats:
        kept = self.kept
        residual = kept.residual - curve.departure(kept.sample.x) if curve else kept.residual
        return residual / kept.line.residual_norm

    @cached_property
    def residual(self) -> Floats:
        """Of the kept rows about their curve, on the scale of unit residuals but unweighted."""
        return self._about(self.curve)

    def _neighbours(self, curve: Curve | None) -> tuple[float, float]:
        assert self.order and self.timeline
        terms = 2 + len(curve.shape.terms if curve else ()) if self.order.is_x else 1
        return self.timeline.correlation(self._about(curve), terms)

    @cached_property
    def neighbours(self) -> tuple[float, float]:
        """The correlation of neighbouring times' residuals, and its p."""
        return self._neighbours(self.curve) if self.timeline and self.has_residuals else (0.0, 1.0)

    @cached_property
    def is_series(self) -> bool:
        """True time always is, because a short series hides its dependence."""
        if not (self.order and self.timeline and self.has_residuals):
            return False
        is_own_time = self.order.is_x or self.is_derived or self.timeline.rows_per_time == 1
        if self.structure.order and is_own_time:
            return True
        curve = self._curve_if_independent
        curve = curve if curve and curve.is_real(self.alpha) else None
        if len(self.timeline) < FEWEST_TIMES_TO_TEST or (curve and curve.share > ALL_CURVE):
            return bool(self.season)
        r, p = self._neighbours(None)
        is_left = not curve or self._neighbours(curve)[0] > 0.1
        # A series that is none costs several times the width, so it takes more evidence.
        return bool(self.season) or (p < self.alpha / 2.5 and r >= LEAST_CORRELATION and is_left)

    @cached_property
    def misfit(self) -> dict[str, float] | None:
        is_clustered = self.is_series or self.subjects is not None
        return lack_of_fit(self.examined) if self.has_residuals and not is_clustered else None

    @property
    def levels_miss(self) -> bool:
        """The replicates' means miss the line, and no curve accounts for that."""
        found = None if self.curve else self.misfit
        return bool(found and found["p"] < self.alpha and found["share"] >= LEAST_SHARE)

    @cached_property
    def scatter(self) -> Scatter | None:
        """None where nearly all rows share one x."""
        if not self.has_residuals or self.is_all_curve:
            return None
        rows = self.examined
        x = rows.sample.x
        shape = self.curve.shape if self.curve else Shape(rows.line)
        if np.count_nonzero(x != np.median(x)) < 3 or len(x) - len(shape.terms) < FEWEST_ROWS:
            return None
        return fit_scatter(rows, shape.columns(x))

    @cached_property
    def scatter_p(self) -> float:
        """Dependent residuals say less about their own spread than their number suggests."""
        r = max(self.neighbours[0], 0.0) if self.is_series else 0.0
        redundancy = (1 + 3 * r * r) / (1 - r * r)
        if self.misfit and self.levels_miss:  # Each level's replicates repeat one miss.
            levels = self.misfit["df"] + self.examined.line.terms
            redundancy += self.misfit["df_pure"] / levels * self.misfit["share"] ** 2
        return self.scatter.p(redundancy) if self.scatter else 1.0


def decides_slope(rows: Rows, rest: Rows) -> bool:
    """Does leaving rows out change the slope by an amount that is both clear and of use?"""
    line, other = rows.line, rest.line
    change = abs(line.slope - other.slope)
    error = min(line.sigma / line.x_norm, other.sigma / other.x_norm)
    # A tenth of the scatter per standard deviation of x: with many rows, trifles are clear too.
    noticeable = error * max(1.5, 0.1 * math.sqrt(line.n))
    return change > max(noticeable, SLOPE_SHARE * max(abs(line.slope), abs(other.slope)))
