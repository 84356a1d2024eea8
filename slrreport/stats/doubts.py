"""Which predictions and readings the line gets wrong, and what a better fit gives for them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd

from slrreport.errors import SlrError
from slrreport.stats.inverse import readings_of, single_readings
from slrreport.stats.line import Floats
from slrreport.stats.model import Fit
from slrreport.stats.predictions import margins
from slrreport.stats.variables import on_fit_scale

Cause = Literal["curve", "rows", "both", "season"]
Basis = Literal["remedy", "curve", "rest"]

# A season matters where it moves a period by this share of the scatter that is left without it.
SEASON_SDS = 0.5


@dataclass(frozen=True)
class Doubt:
    """`value` is on the scale of the fit, and NaN where nothing better can be had.

    `has_season` says that the season is a cause, perhaps among others, and is in `value`.
    """

    cause: Cause
    source: Basis
    value: float
    is_too_low: bool
    has_season: bool = False


@dataclass(frozen=True, eq=False)
class Answers:
    """One line's guarded table, and for each of its rows what is wrong with it, if anything."""

    group: str
    line: Fit
    table: pd.DataFrame
    doubts: list[Doubt | None]

    @cached_property
    def values(self) -> Floats:
        """Each prediction, its limits for the mean, and its limits for one new row."""
        return self.table.drop(columns=["x", "std_error", "extrapolation"]).to_numpy()


def predictions_of(model: Fit, x: Any) -> list[Answers]:
    at, found = on_fit_scale(x, model.x), []
    for name, line in model.named_lines.items():
        doubts = _doubts(model, name, at, line.line.at(at), finds_x=False)
        found.append(Answers(name, line, line.guarded_predict(x), doubts))
    return found


def calibrations_of(model: Fit, y: Any) -> list[Answers]:
    """For True, only the lines that have unknowns with a reading."""
    found = []
    for name, line in model.named_lines.items():
        if y is True and not single_readings(line.unknowns).notna().any():
            continue
        try:
            table = line.guarded_calibrate(y)
        except SlrError as error:
            raise SlrError(f'In group "{name}": {error}' if name else str(error)) from None
        observed = readings_of(y, line.y, line.unknowns)["mean"].to_numpy()
        doubts = _doubts(model, name, line.line.x_for(observed), observed, finds_x=True)
        found.append(Answers(name, line, table, doubts))
    return found


def _doubts(model: Fit, group: str, x: Floats, y: Floats, finds_x: bool) -> list[Doubt | None]:
    """(x, y) are points on the line. One is wrong where the better fit lies far out in its band."""
    fit = model.named_lines[group]
    line, seen, remedy = fit.line, fit.judgement.seen, model.assessment.remedy
    seasonal = y if finds_x else with_season(fit, x)
    found: list[Doubt | None] = [
        Doubt("season", "rest", float(value), bool(value > shown), True)
        if abs(value - shown) > SEASON_SDS * seen.kept.line.sigma
        else None
        for value, shown in zip(seasonal, y, strict=True)
    ]
    if not (seen.curve or len(seen.odd)):
        return found
    within = np.clip(x, *line.x_range)
    truth = seen.curve.at if seen.curve else seen.kept.line.at
    band = margins(seen.kept.line, within, fit.level)["confidence"]
    is_off = (np.abs(truth(within) - line.at(within)) > 0.6 * band) | (x != within)

    # A remedy that keeps the odd rows would not show what they do to an answer.
    is_cure = remedy and not remedy.change.group and (seen.curve or remedy.change.exclude)
    better = remedy.model if remedy and is_cure else None
    better = better and better.named_lines.get(group)
    source: Basis = "remedy" if better else "curve" if seen.curve else "rest"
    if better:
        values = _by_remedy(fit, better, y if finds_x else x, finds_x)
    elif seen.curve and finds_x:
        grid = np.linspace(*line.x_range, 400)
        values = _inverse(grid, truth(grid), y)
    elif seen.curve:
        values = np.where(x == within, truth(x), np.nan)
    else:
        values = seen.kept.line.x_for(y) if finds_x and seen.kept.line.slope else truth(x)
    cause: Cause = "rows" if not seen.curve else "both" if len(seen.odd) else "curve"
    own = x if finds_x else y
    if not (better or finds_x):
        values = values + _swing(fit, x)
    has_season = not finds_x and bool(_swing(better or fit, x).any())
    return [
        Doubt(cause, source, float(value), bool(value > shown), has_season) if off else other
        for value, shown, off, other in zip(values, own, is_off, found, strict=True)
    ]


def _swing(fit: Fit, x: Floats) -> Floats:
    """What the season adds at each x. Nothing, unless x is the time."""
    seen = fit.judgement.seen
    is_known = seen.order and seen.order.is_x
    return seen.season.at(fit.x.to_numbers(x)) if seen.season and is_known else np.zeros(len(x))


def with_season(fit: Fit, x: Floats) -> Floats:
    """The trend as the season does not tilt it, and the season. Without one, the line itself."""
    swing = _swing(fit, x)
    return fit.judgement.seen.kept.line.at(x) + swing if swing.any() else fit.line.at(x)


def _by_remedy(fit: Fit, better: Fit, given: Floats, finds_x: bool) -> Floats:
    gains_log = better.x.log and not fit.x.log, better.y.log and not fit.y.log
    log_given, log_found = gains_log[::-1] if finds_x else gains_log
    with np.errstate(all="ignore"):
        at = np.log(given) if log_given else given
        found = better.line.x_for(at) if finds_x and better.slope else with_season(better, at)
        found = np.exp(found) if log_found else found
    return np.where(np.isfinite(found), found, np.nan)


def _inverse(x: Floats, y: Floats, observed: Floats) -> Floats:
    """NaN where the curve does not reach a reading, or reaches it twice."""
    crossings = np.diff(y > observed[:, None], axis=1)
    at = crossings.argmax(axis=1)
    with np.errstate(all="ignore"):
        found = x[at] + (observed - y[at]) / (y[at + 1] - y[at]) * (x[1] - x[0])
    return np.where(crossings.sum(axis=1) == 1, found, np.nan)
