"""A column that was not asked for, and that reverses the slope or explains much of the scatter."""

from dataclasses import dataclass

import numpy as np

from slrreport.stats.inspection import PLAIN_SHARE, REAL, Inspection
from slrreport.stats.patterns.categories import likeness
from slrreport.stats.patterns.curves import straightened
from slrreport.stats.structure import Category

MOST_GROUPS, FEWEST_ROWS_EACH = 12, 4
LEAST_SHARE = 0.25


@dataclass(frozen=True)
class Suspect:
    """`share` is the part of the scatter around the line that lies between its groups."""

    category: Category
    share: float


def suspects(seen: Inspection) -> list[Suspect]:
    """The columns worth a fit by group, the most telling first."""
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
            found.append(Suspect(category, share))
    return sorted(found, key=lambda suspect: -suspect.share)
