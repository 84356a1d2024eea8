"""The total of the periods ahead: over groups that may move together, and with the season."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from slrreport.stats.doubts import SEASON_SDS, with_season
from slrreport.stats.model import Fit
from slrreport.stats.sample import at_shared_x
from slrreport.stats.variables import on_fit_scale

# A group with no row in this last share of the times may have closed.
RECENT = 0.25
# Over whole cycles a season cancels, unless it tilts the line or y is on a log scale.
WHOLE_CYCLES_SHARE = 0.1


def grand_total(model: Fit, ahead: list[Any], totals: list[pd.Series]) -> pd.Series | None:
    """The sum of the groups' `totals`. None unless each group is one series that still goes on."""
    lines = model.lines
    if len(lines) < 2 or any(len(np.unique(line.sample.x)) < line.n for line in lines):
        return None
    times = np.unique(np.concatenate([line.sample.x for line in lines]))
    if min(line.sample.x.max() for line in lines) < times[int((1 - RECENT) * (len(times) - 1))]:
        return None
    # The sum of the limits holds however closely the groups move together.
    added = pd.concat(totals, axis=1).sum(axis=1)
    if not (summed := _summed(model)):
        return added
    # With missing cells the shared times give another total, so the margin holds their interval.
    total, own = added["total"], summed.guarded_total(ahead)
    margin = max(total - own["lower"], own["upper"] - total)
    return pd.Series([total, total - margin, total + margin], added.index)


def _summed(model: Fit) -> Fit | None:
    """The line of the groups' sum, at the times that all of them have."""
    if model.y.log or not (parts := at_shared_x([line.sample for line in model.lines])):
        return None
    y = np.sum([part.y for part in parts], axis=0)
    return replace(model.lines[0], sample=parts[0].with_y(y), siblings=1).trial()


def seasonal_total(lines: list[Fit], ahead: list[Any]) -> float | None:
    """Of these lines with their seasons, in y's own unit. None unless that is another number."""
    own = total = least = 0.0
    for fit in lines:
        at, seen = on_fit_scale(ahead, fit.x), fit.judgement.seen
        plain = float(fit.y.to_numbers(fit.line.at(at)).sum())
        own, total = own + plain, total + float(fit.y.to_numbers(with_season(fit, at)).sum())
        if seen.season:
            sd = seen.kept.line.sigma * math.sqrt(len(at)) * (plain / len(at) if fit.y.log else 1)
            is_whole = len(at) % round(seen.season.period) == 0
            least += max(SEASON_SDS * sd, is_whole * WHOLE_CYCLES_SHARE * abs(plain))
    return total if abs(total - own) > least else None
