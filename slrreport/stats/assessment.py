"""What the data show, decided once. Every sentence, table, chart and record only shows this."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from slrreport.stats.checks import Checks
from slrreport.stats.comparison import Comparison
from slrreport.stats.equal_slopes import EqualSlopes
from slrreport.stats.estimates import Estimate
from slrreport.stats.inspection import REAL
from slrreport.stats.intervals.usual import Way
from slrreport.stats.line import fit_line
from slrreport.stats.lurking import Lurking, find_lurking, groups_reverse
from slrreport.stats.remedies import Change, Remedy, changed, curable, find_remedy, odd_places
from slrreport.stats.sample import Sample

if TYPE_CHECKING:
    from slrreport.stats.model import Fit

Direction = Literal["positive", "negative", "unclear"]
Finding = Literal[
    "constant",  # y never varies.
    "misses_origin",  # The line was forced through a point that the data do not head for.
    "rests_on_rows",
    "odd_rows",  # They blur the line, and leave its slope much as it is.
    "hidden_reversal",  # Within the groups of another column, the slope has the other sign.
    "reversal",  # Likewise, with the groups that were asked for.
    "comparison_rests_on_rows",  # Without them, the test of equal slopes goes the other way.
    "slopes_differ",
    "gap",  # The groups' lines run alike, at different heights.
    "groups_alike",
    "curve",  # With groups: in most of them.
    "fragile",  # The slope would be clear, but for a few far rows that scatter widely.
    "trend",
    "unsettled",
]


@dataclass(frozen=True, eq=False)
class Assessment:
    """`slope` is the one to quote: the line's, or the groups' common one. None if they differ.

    `way` says how the intervals are made, and `column` which other column called for it.
    `uneven_groups` allow for unequal scatter in their own intervals, where `way` is the usual one.
    `rival` is the fit that the finding sets beside this one: with an intercept, or without the
    rows that it rests on. `rival_groups` is its like where the groups' comparison rests on rows.
    `needs_remedy` with no `remedy` means that nothing tried would do.
    """

    finding: Finding
    slope: Estimate | None
    direction: Direction
    r_squared: float
    checks: Checks
    way: Way
    column: str
    uneven_groups: tuple[str, ...]
    comparison: Comparison | None
    rival: Fit | None
    rival_groups: Fit | None
    lurking: Lurking | None
    needs_remedy: bool
    remedy: Remedy | None


def assess(model: Fit) -> Assessment:
    checks, comparison = model.checks, model.comparison
    slope: Estimate | None = comparison.slopes.common if comparison else model.guarded_slope
    if comparison and comparison.slopes.differ:
        slope = None
    is_asked = model.role == "asked"
    lurking = find_lurking(model) if is_asked and not model.grouping else None
    finding, rival = _of_groups(model, comparison) if comparison else _of_one_line(model, lurking)

    is_binary = model.y.kind == "boolean" or checks.normality.reason == "binary"
    needs_remedy = is_asked and bool(curable(checks)) and not is_binary
    remedy = None
    if lurking and finding == "hidden_reversal":
        needs_remedy, remedy = True, Remedy(Change(group=lurking.category), lurking.model)
    elif finding == "misses_origin":
        needs_remedy = False
    elif needs_remedy:
        remedy = find_remedy(model, lurking.category if lurking else None)
    way = comparison.way if comparison else model.judgement.intervals.way
    lines = model.named_lines.items()
    uneven = (name for name, line in lines if line.judgement.intervals.way == "spread")
    return Assessment(
        finding=finding,
        slope=slope,
        direction=direction(slope) if slope else _shared_direction(model),
        r_squared=_r_squared(model),
        checks=checks,
        way=way,
        column=_column(model),
        uneven_groups=tuple(uneven) if way == "usual" else (),
        comparison=comparison,
        rival=None if comparison else rival,
        rival_groups=rival if comparison else None,
        lurking=lurking,
        needs_remedy=needs_remedy,
        remedy=remedy,
    )


def direction(slope: Estimate) -> Direction:
    if not slope.excludes_zero:
        return "unclear"
    return "positive" if slope.estimate > 0 else "negative"


def _shared_direction(model: Fit) -> Direction:
    directions = {direction(line.guarded_slope) for line in model.lines}
    return directions.pop() if len(directions) == 1 else "unclear"


def _of_one_line(model: Fit, lurking: Lurking | None) -> tuple[Finding, Fit | None]:
    checks = model.checks
    if model.line.y_norm == 0:
        return "constant", None
    if model.misses_origin:
        return "misses_origin", model.with_intercept
    if checks.influence.status == "concern":
        rest = _without_named_rows(model)
        return "odd_rows" if checks.influence.reason == "odd" else "rests_on_rows", rest
    if lurking and lurking.reverses:
        return "hidden_reversal", None
    if model.checks.is_curved:
        return "curve", None
    if model.guarded_slope.excludes_zero:
        return "trend", None
    is_fan = checks.equal_spread.status == "concern" and checks.influence.status == "unsure"
    return "fragile" if is_fan and model.slope_estimate.excludes_zero else "unsettled", None


def _of_groups(model: Fit, comparison: Comparison) -> tuple[Finding, Fit | None]:
    if model.line.y_norm == 0:
        return "constant", None
    if groups_reverse(model):
        return "reversal", None
    rest = _without_named_rows(model) if model.checks.influence.status == "concern" else None
    if rest and rest.comparison and _overturns(rest.comparison.slopes, comparison.slopes):
        return "comparison_rests_on_rows", rest
    if comparison.slopes.differ:
        return "slopes_differ", None
    if model.checks.is_curved and 2 * len(model.checks.linearity.groups) > len(model.groups):
        return "curve", None
    widest = comparison.widest
    return "gap" if widest and widest.size.excludes_zero else "groups_alike", None


def _overturns(without: EqualSlopes, whole: EqualSlopes) -> bool:
    """Leaving out picked rows narrows the scatter, so a difference that it shows must be plain."""
    return not without.differ if whole.differ else without.differ and without.p < REAL


def _without_named_rows(model: Fit) -> Fit | None:
    return changed(model, Change(exclude=odd_places(model)))


def _r_squared(model: Fit) -> float:
    """Of the lines that are shown, together."""
    if not model.comparison:
        return model.r_squared
    total, lines = model.line.y_norm, model.lines
    if sum(line.n for line in lines) < model.n:  # Some groups are too small for a line.
        shown = Sample.joined([line.sample for line in lines])
        total = fit_line(shown.x, shown.y, shown.weights, model.line.has_intercept).y_norm
    left = math.hypot(*(line.line.residual_norm for line in lines))
    return 1 - (left / total) ** 2 if total else math.nan


def _column(model: Fit) -> str:
    for line in model.lines:
        seen = line.judgement.seen
        if seen.subjects is not None and seen.structure.subjects:
            return seen.structure.subjects.name
        if seen.order and not seen.order.is_x:
            return seen.order.name
    return ""
