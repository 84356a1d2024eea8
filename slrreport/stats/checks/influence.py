"""Do a few rows decide the line? Odd rows that matter, or one far row that carries the slope."""

import math

import numpy as np

from slrreport.stats.checks.check import Check, Status
from slrreport.stats.estimates import Estimate
from slrreport.stats.inspection import (
    FEWEST_ROWS,
    SLOPE_SHARE,
    Inspection,
    decides_slope,
)
from slrreport.stats.line import Floats
from slrreport.stats.patterns.curves import PLAIN_SHARE
from slrreport.stats.rows import Rows, largest
from slrreport.stats.source import Positions

FAR_LEVERAGE, SOLE_LEVERAGE = 0.5, 0.9
TAIL_SDS = 4


def check(seen: Inspection) -> Check:
    rows = seen.rows

    def naming(status: Status, reason: str, at: Positions, **evidence: float) -> Check:
        names = tuple(rows.sample.distinct_names(at))
        return Check(status, reason, evidence, names, positions=tuple(at.tolist()))

    lever = np.array([rows.leverage.argmax()])
    leverage = float(rows.leverage[lever[0]])
    if leverage == 1:
        return naming("concern", "leverage", lever, leverage=leverage)
    if not seen.can_judge:
        return Check("unknown", "few_rows" if rows.line.residual_norm else "exact")
    if len(seen.odd) and (rest := rows.without(seen.odd)):
        reason = "decisive" if decides_slope(rows, rest) else "odd"
        widening = rows.line.sigma / rest.line.sigma if rest.line.sigma else math.inf
        return naming("concern", reason, seen.odd, p=seen.adjusted(seen.odd_p), widening=widening)
    # Along a plain curve the line is at fault, not the row.
    is_bent = seen.curve and seen.curve.share > PLAIN_SHARE
    if leverage > FAR_LEVERAGE and not is_bent:
        status = _of_far_row(rows, lever, seen.lines)
        if status != "ok":
            return naming(status, "leverage", lever, leverage=leverage)

    pulls = np.abs(rows.unit_x * rows.deleted_residual)
    puller = largest(pulls, 1)
    shift = float(pulls[puller[0]]) * math.sqrt(rows.line.df)  # In standard errors.
    change = shift * rows.line.sigma / rows.line.x_norm / (abs(rows.line.slope) or math.nan)
    if change < SLOPE_SHARE:
        return Check("ok", "share", {"change": change})
    if shift < 1.5:
        return Check("ok", "errors", {"shift": shift})
    return naming("unsure", "errors", puller, shift=shift, t=float(rows.studentised(puller)[0]))


def _of_far_row(rows: Rows, lever: Positions, lines: int) -> Status:
    """Without this row, is the slope another one altogether, or no longer clear of zero?"""
    line = rows.line
    if not (rest := rows.without(lever)) or line.n <= FEWEST_ROWS:
        return "ok"
    with_it, without = (
        Estimate(each.slope, each.sigma / each.x_norm, each.df, 0.95) for each in (line, rest.line)
    )
    change = abs(with_it.estimate - without.estimate)
    is_another = change > max(abs(with_it.estimate), abs(without.estimate)) / 2
    # Small groups often have one far row by chance.
    strictness = 1 + math.log(lines)
    # The others may just be too close together to give a slope, and not disagree with this row.
    disagrees = abs(rows.studentised(lever)[0]) > 1.5
    if is_another and disagrees and change > 4 * strictness * with_it.std_error:
        return "concern"
    is_sole = 1 - rows.leverage[lever[0]] < (1 - SOLE_LEVERAGE) / strictness**2
    if not (is_sole and line.n >= 8 and with_it.excludes_zero and not without.excludes_zero):
        return "ok"
    is_expected = not disagrees and _is_in_a_long_tail(rows.sample.x[lever[0]], rest.sample.x)
    return "unsure" if is_expected else "concern"


def _is_in_a_long_tail(far: float, others: Floats) -> bool:
    """Where x spreads over powers of ten, its largest value is far out and yet no surprise."""
    if min(far, others.min()) <= 0:
        return False
    logs = np.log(others)
    return bool(abs(math.log(far) - logs.mean()) < TAIL_SDS * logs.std(ddof=1))
