"""A column that was not asked for, and that reverses the slope or explains much of the scatter."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from slrreport.stats.estimates import Estimate
from slrreport.stats.inspection import REAL, Inspection
from slrreport.stats.patterns.categories import likeness
from slrreport.stats.patterns.curves import PLAIN_SHARE, straightened
from slrreport.stats.remedies import Change, changed
from slrreport.stats.structure import Category

if TYPE_CHECKING:
    from slrreport.stats.model import Fit

MOST_GROUPS, FEWEST_ROWS_EACH = 12, 4
LEAST_SHARE = 0.25


@dataclass(frozen=True, eq=False)
class Lurking:
    """`share` of the scatter lies between its groups. `model` is the fit by them, numbered."""

    category: Category
    share: float
    reverses: bool
    model: Fit

    @property
    def name(self) -> str:
        return self.category.name

    @property
    def common_slope(self) -> Estimate:
        assert self.model.comparison
        return self.model.comparison.slopes.common


def find_lurking(model: Fit) -> Lurking | None:
    found = []
    for category, share in _suspects(model.judgement.seen)[:3]:
        if not (grouped := changed(model, Change(group=category))) or not grouped.groups:
            continue
        usual = grouped.equal_slopes  # Far cheaper than the guarded test, so it goes first.
        is_opposite = usual is not None and usual.common.estimate * model.slope < 0
        reverses = is_opposite and groups_reverse(grouped)
        if reverses or (share >= LEAST_SHARE and category is not model.structure.subjects):
            found.append(Lurking(category, share, reverses, grouped))
    return max(found, key=lambda each: each.reverses, default=None)


def groups_reverse(model: Fit) -> bool:
    """Is the slope within the groups clear, and of the other sign than that of all rows?"""
    if not (comparison := model.comparison):
        return False
    common = comparison.slopes.common
    if common.estimate * model.slope >= 0 or not common.excludes_zero:
        return False
    return not comparison.slopes.differ or all(g.slope * model.slope < 0 for g in model.lines)


def _suspects(seen: Inspection) -> list[tuple[Category, float]]:
    """The columns worth a fit by group, each with its share, the most telling first."""
    if not seen.has_residuals:
        return []
    rows = seen.rows.without(seen.odd) if len(seen.odd) else seen.rows
    rows = rows and rows.thinned()
    if not (rows and rows.line.residual_norm):
        return []
    if seen.curve and seen.curve.share > PLAIN_SHARE:  # Or any cut of x would explain it.
        rows = straightened(rows, seen.curve)
    found, categories = [], seen.structure.categories
    for category in categories:
        sizes = np.bincount(codes := rows.sample.of_source(category.codes))
        count = np.count_nonzero(sizes)
        if not 2 <= count <= MOST_GROUPS or np.median(sizes[sizes > 0]) < FEWEST_ROWS_EACH:
            continue
        tests = likeness(rows, codes), likeness(rows, codes, own_slopes=True)
        share, p = min(tests, key=lambda test: test.p)
        if 2 * p * len(categories) < REAL and share >= LEAST_SHARE / 2:
            found.append((category, share))
    return sorted(found, key=lambda suspect: -suspect[1])
