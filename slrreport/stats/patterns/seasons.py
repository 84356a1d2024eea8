"""A cycle that the residuals follow over time."""

import math
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from slrreport.stats.line import Floats
from slrreport.stats.patterns.timeline import Timeline
from slrreport.stats.rows import MOST_EXAMINED

CYCLES_IN_DAYS = {"day": 1.0, "week": 7.0, "year": 365.25}
CYCLES_IN_STEPS = (4, 7, 12, 24)
LEAST_SEASONAL_SHARE = 0.25


@dataclass(frozen=True, eq=False)
class Season:
    """What each phase of a cycle adds. `cycle` is a day, week or year, or empty for plain steps."""

    cycle: str
    period: float  # In steps.
    start: float
    step: float
    effects: Floats
    share: float
    p: float
    size: tuple[float, float] = (1.0, 0.0)  # Of the swing at the start, and its growth per step.

    def at(self, times: Floats) -> Floats:
        size = self.size[0] + self.size[1] * (times - self.start) / self.step
        return self.effects[self.phases(times)] * size.clip(0)

    def phases(self, times: Floats) -> np.ndarray:
        return _phases((times - self.start) / self.step, self.period)


def _phases(steps: Floats, period: float) -> np.ndarray:
    """Long cycles are cut into twelve parts."""
    parts = round(period) if period < 25 else 12
    return ((np.round(steps) + 0.5) % period / period * parts).astype(np.intp).clip(0, parts - 1)


def find_season(
    timeline: Timeline, columns: Floats, residual: Floats, day: float | None, alpha: float
) -> Season | None:
    """The cycle that explains most of what `columns` leave. `day` is its length on the timeline."""
    times = timeline.times[:MOST_EXAMINED]
    columns, residual = columns[:MOST_EXAMINED], residual[:MOST_EXAMINED]
    steps, found = (times - times[0]) / timeline.step, []
    periods = [("", float(period)) for period in CYCLES_IN_STEPS]
    if day:
        periods = [(name, days * day / timeline.step) for name, days in CYCLES_IN_DAYS.items()]
    periods = [(name, round(exact) if exact < 25 else exact) for name, exact in periods]
    periods = [(name, period) for name, period in periods if 3 <= period <= (steps[-1] + 1.5) / 2]
    for cycle, period in periods:
        phases = _phases(steps, period)
        seen = np.unique(phases)[1:]
        if not 0 < len(seen) <= len(times) - columns.shape[1] - 4:
            continue
        fits = timeline.fits(np.column_stack([columns, phases[:, None] == seen]), residual)
        effects = np.zeros(_phases(np.arange(math.ceil(period) * 1.0), period).max() + 1)
        each = np.eye(columns.shape[1] + len(seen))[:, -len(seen) :]
        effects[seen] = fits.shares @ fits.combination(each)[0]
        effects -= effects[phases].mean()
        explained = float((fits.gains[0, -len(seen) :] ** 2).sum())
        total = explained + fits.variance[0] * fits.df
        share = 1 - fits.variance[0] * (fits.df + len(seen)) / total
        p = fits.p_of_last(len(seen))
        if period >= 6:  # A smooth wave takes two terms, and shows in fewer cycles.
            angles = 2 * np.pi * steps / period
            wave = np.column_stack([columns, np.sin(angles), np.cos(angles)])
            p = 2 * min(p, timeline.fits(wave, residual).p_of_last(2))
        p = min(len(periods) * p, 1.0)
        swing = effects[phases]
        if swing[1:] @ swing[:-1] < -0.75 * swing @ swing:  # Up and down in turn is no season.
            continue
        if p < alpha / 2 and share >= LEAST_SEASONAL_SHARE:
            found.append(Season(cycle, period, times[0], timeline.step, effects, share, p))
    # Twice the true period fits as well, so the shorter one is favoured.
    best = max(found, key=lambda season: season.share - 0.004 * len(season.effects), default=None)
    if not best or not 3 * best.period <= len(timeline) <= MOST_EXAMINED:
        return best
    # One wrong value would shift its phase's effect, and make the phase's other rows look odd.
    phases = best.phases(times)
    counts = np.bincount(phases, minlength=len(best.effects))
    left = residual - best.at(times)
    left = pd.Series(left - columns @ np.linalg.lstsq(columns, left)[0])
    off = (left - left.groupby(phases).transform("median")).to_numpy()
    off = off * ((np.abs(off) > 5 * np.quantile(np.abs(off), 0.8)) & (counts[phases] > 2))
    shifts = np.bincount(phases, off, len(counts)) / counts.clip(1) - off.mean()
    best, residual = replace(best, effects=best.effects - shifts), residual - off

    swing = best.at(times)  # It often grows with the level, as that of sales does.
    fits = timeline.fits(np.column_stack([columns, swing, swing * steps / steps[-1]]), residual)
    first, growth = fits.shares @ fits.combination(np.eye(columns.shape[1] + 2)[:, -2:])[0]
    return replace(best, size=(first, growth / steps[-1])) if fits.p_of_last(1) < alpha else best
