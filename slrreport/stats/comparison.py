"""The groups' lines against each other: whether their slopes agree, and how far apart they lie.

The common slope and the gaps are those of parallel least-squares lines. Each is a weighted sum of
the groups' own heights and slopes, so only its uncertainty depends on how the rows are related.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import special

from slrreport.stats.equal_slopes import EqualSlopes, equal_slopes, of_own_errors
from slrreport.stats.estimates import Estimate
from slrreport.stats.inspection import Inspection
from slrreport.stats.intervals.sandwich import basis
from slrreport.stats.intervals.series import Series
from slrreport.stats.intervals.subjects import Clusters, cluster_sums
from slrreport.stats.intervals.usual import Uncertainty, Way, summed
from slrreport.stats.judgement import Judgement
from slrreport.stats.line import Floats
from slrreport.stats.paired import Paired
from slrreport.stats.rows import Rows
from slrreport.stats.sample import Sample

MOST_JOINT_GROUPS, MOST_JOINT_CELLS = 12, 5e6


@dataclass(frozen=True)
class Gap:
    """How much higher one group lies than another at the same x."""

    group: str
    other: str
    size: Estimate


@dataclass(frozen=True)
class Lead:
    """One of two unequal slopes' lines lies higher at both ends of the x that they share."""

    group: str
    other: str
    at_ends: dict[float, Estimate]


@dataclass(frozen=True)
class Comparison:
    """`gaps` hold each later group against the first. `widest` is between the two extremes.

    The intervals hold for all pairs at once (Bonferroni), since the extremes are picked.
    Lines through the origin have no gaps.
    """

    slopes: EqualSlopes
    way: Way
    gaps: tuple[Gap, ...]
    widest: Gap | None
    lead: Lead | None = None


def compare(groups: Mapping[str, Judgement], level: float) -> Comparison:
    lines, names = _Lines(list(groups.values()), level), list(groups)
    slopes = replace(lines.test(), common=lines.estimate(lines.common_slope()))
    if not lines.lines[0].has_intercept:
        return Comparison(slopes, lines.way, (), None)
    if slopes.differ:
        return Comparison(slopes, lines.way, (), None, _lead(lines, names))

    def gap(group: int, other: int) -> Gap:
        size, pairs = lines.estimate(lines.gap(group, other)), math.comb(len(names), 2)
        return Gap(names[group], names[other], replace(size, tries=pairs))

    # With many groups a table of gaps is not shown, and each would cost a fit.
    gaps = tuple(gap(i, 0) for i in range(1, len(names))) if len(names) <= MOST_JOINT_GROUPS else ()
    heights = [(lines.gap(i, 0) * lines.values).sum() for i in range(len(names))]
    order = np.argsort(heights, kind="stable")
    return Comparison(slopes, lines.way, gaps, gap(int(order[-1]), int(order[0])))


def _lead(lines: _Lines, names: list[str]) -> Lead | None:
    """Straight lines that are clearly apart at both ends are apart everywhere between."""
    lows, highs = zip(*(line.x_range for line in lines.lines), strict=True)
    doubts = [c.status for g in lines.groups for c in (g.checks.linearity, g.checks.influence)]
    if len(names) != 2 or max(lows) >= min(highs) or "concern" in doubts:
        return None
    ends = max(lows), min(highs)
    group, other = (0, 1) if (lines.gap_at(ends[0], 0, 1) * lines.values).sum() > 0 else (1, 0)
    at_ends = {x: lines.between_own_lines(lines.gap_at(x, group, other)) for x in ends}
    is_apart = all(size.ci[0] > 0 for size in at_ends.values())
    return Lead(names[group], names[other], at_ends) if is_apart else None


class _Lines:
    """A contrast has a row per group: its weights on that line's centre height and its slope."""

    def __init__(self, groups: list[Judgement], level: float) -> None:
        self.groups, self.level = groups, level
        self.lines = [group.intervals.line for group in groups]
        self.values = np.array([(line.y_centre.value, line.slope) for line in self.lines])
        # From a contrast to weights on each line's orthonormal columns.
        self.scales = np.array(
            [(math.sqrt(line.centre_variance), 1 / line.x_norm) for line in self.lines]
        )
        self.usual = equal_slopes(self.lines, level)
        self._paired = Paired.of(groups, level) if self.way == "series" else None

    def common_slope(self) -> Floats:
        shares = (self.scales[:, 1].min() / self.scales[:, 1]) ** 2
        return np.column_stack([np.zeros(len(shares)), shares / shares.sum()])

    def gap(self, group: int, other: int) -> Floats:
        contrast = self.common_slope()
        contrast *= self.lines[other].x_centre.value - self.lines[group].x_centre.value
        contrast[group, 0] += 1
        contrast[other, 0] -= 1
        return contrast

    def gap_at(self, x: float, group: int, other: int) -> Floats:
        contrast = np.zeros((len(self.lines), 2))
        for i, sign in ((group, 1), (other, -1)):
            contrast[i] = sign, sign * (x - self.lines[i].x_centre.value)
        return contrast

    @cached_property
    def way(self) -> Way:
        ways = {group.intervals.way for group in self.groups}
        for way in ("subjects", "series", "levels"):
            if way in ways:
                return way
        if not all(line.sigma for line in self.lines):
            return "usual"
        # Fisher's sum of the groups' own tests, and Bartlett's test between the groups.
        within = -2 * sum(math.log(max(group.seen.scatter_p, 1e-300)) for group in self.groups)
        dfs, sigmas = np.array([(line.df, line.sigma) for line in self.lines]).T
        variances = (sigmas / sigmas.max()) ** 2
        between = dfs @ np.log(np.average(variances, weights=dfs) / variances)
        between /= 1 + ((1 / dfs).sum() - 1 / dfs.sum()) / (3 * (len(dfs) - 1))
        p = min(special.chdtrc(2 * len(dfs), within), special.chdtrc(len(dfs) - 1, between))
        return "spread" if p < 0.05 else "usual"

    def test(self) -> EqualSlopes:
        slopes = [group.intervals.slope_estimate for group in self.groups]
        if self.way == "usual" or not all(slope.std_error for slope in slopes):
            return self.usual
        if self._paired and (paired := self._paired.equal_slopes()):
            return paired
        if self._clusters:
            count = len(self.lines)
            contrasts = np.zeros((count - 1, count, 2))
            contrasts[:, 0, 1], contrasts[:, 1:, 1] = -1, np.eye(count - 1)
            weights = (contrasts * self.scales).reshape(count - 1, -1)
            if found := self._clusters.hotelling(weights, (contrasts * self.values).sum((1, 2))):
                f, df, p = found
                return replace(self.usual, f=f, p=p, df_denominator=df, test="hotelling")
        return of_own_errors(slopes)

    def estimate(self, contrast: Floats) -> Estimate:
        is_slope = not contrast[:, 0].any()
        value = self.usual.common.estimate if is_slope else float((contrast * self.values).sum())
        found = None
        if self.way == "usual":
            found = self._classical(contrast)
        elif self.way == "series":
            found = self._over_time(contrast)
        if not (found or is_slope) and self._paired:
            found = self._paired.gap(contrast[:, 0])
        return (found or self._of_own_lines(contrast)).around(value, self.level)

    def between_own_lines(self, contrast: Floats) -> Estimate:
        """Where the slopes differ, so that nothing from the parallel lines holds."""
        value = float((contrast * self.values).sum())
        return self._of_own_lines(contrast).around(value, self.level)

    def _of_own_lines(self, contrast: Floats) -> Uncertainty:
        if self.way == "subjects" and self._clusters:
            return self._clusters.of((contrast * self.scales).reshape(1, -1))
        return self._independent(contrast)

    def _classical(self, contrast: Floats) -> Uncertainty:
        common = self.usual.common
        sigma = common.std_error * math.hypot(*(line.x_norm for line in self.lines))
        return Uncertainty(sigma * math.hypot(*(contrast * self.scales).ravel()), common.df)

    def _independent(self, contrast: Floats) -> Uncertainty:
        parts = []
        for group, line, (height, slope) in zip(self.groups, self.lines, contrast, strict=True):
            if height:
                at = line.x_centre.value + slope / height
                parts.append(group.intervals.height(np.array([at])))
            else:
                parts.append(group.intervals.slope().times(slope))
        return summed(*parts)

    @cached_property
    def _clusters(self) -> Clusters | None:
        """One design for all groups, since a subject may be in several."""
        subjects, size = self.groups[0].seen.structure.subjects, 2 * len(self.groups)
        if not subjects or len(self.groups) > MOST_JOINT_GROUPS:
            return None
        count = int(subjects.codes.max()) + 1
        if count * size**2 > MOST_JOINT_CELLS or any(g.seen.subjects is None for g in self.groups):
            return None
        grams, scores = np.zeros((count, size, size)), np.zeros((count, size))
        for i, group in enumerate(self.groups):
            rows, own = group.seen.rows, slice(2 * i, 2 * i + 2)
            codes = rows.sample.of_source(subjects.codes)
            grams[:, own, own], scores[:, own] = cluster_sums(
                basis(rows), rows.weighted_residual, codes, count
            )
        return Clusters(grams, scores)

    def _over_time(self, contrast: Floats) -> Uncertainty | None:
        """Groups share the drifts of their times, so the contrast is made the slope of one line."""
        first = next((g for g in self.groups if isinstance(g.intervals, Series)), None)
        if first is None or not (order := first.seen.structure.order):
            return None
        parts = [group.seen.rows for group in self.groups]
        sample = Sample.joined([rows.sample for rows in parts])
        times = sample.of_source(order.times)
        is_slope = not contrast[:, 0].any()
        if not (is_slope and order.is_x) and len(np.unique(times)) < 0.9 * len(times):
            return None
        pulls = [
            (basis(rows) @ (own * scale)) / rows.root_weights
            for rows, own, scale in zip(parts, contrast, self.scales, strict=True)
        ]
        common = self.usual.common.estimate
        misses = [
            r.residual + (r.line.slope - common) * r.line.x_centre.offsets(r.sample.x)
            for r in parts
        ]
        sample = replace(sample, x=np.concatenate(pulls), y=np.concatenate(misses))
        if not (rows := Rows.of(sample, intercept=True)):
            return None
        structure = replace(first.seen.structure, chosen_order=replace(order, is_x=False))
        seen = Inspection(rows, structure, is_derived=True)
        if not seen.has_residuals:
            return None
        is_dependent = seen.neighbours[1] < seen.alpha
        series = Series(
            rows.line, self.level, rows, None, seen.curve, times, None, seen.season, is_dependent
        )
        return series.slope().times(rows.line.x_norm**2)
