"""x from y: the readings, what they are worth, and the x that each stands for."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from slrreport.errors import SlrError
from slrreport.stats.estimates import t_quantile
from slrreport.stats.intervals.usual import Intervals
from slrreport.stats.line import Floats
from slrreport.stats.sample import Sample
from slrreport.stats.variables import Variable, on_fit_scale
from slrreport.stats.weights import WeightRule

MOST_UNKNOWNS = 10_000
NO_UNKNOWNS = "No row has a y and no x. Give the readings to calibrate as numbers."


def single_readings(unknowns: Sample | None) -> pd.Series:
    """By the name of their sample. NaN where a sample has a row and no reading."""
    if unknowns is None:
        return pd.Series([], dtype=float)
    if len(unknowns.y) > MOST_UNKNOWNS:
        raise SlrError(
            f"{len(unknowns.y):,} rows have no x, and at most {MOST_UNKNOWNS:,} are read off."
        )
    return pd.Series(unknowns.y, pd.Index(unknowns.names(np.arange(len(unknowns.y))), dtype=object))


def readings_of(asked: Any, y: Variable, unknowns: Sample | None) -> pd.DataFrame:
    """The "mean", "size" and "std" of the readings. True stands for the unknowns, by name."""
    if asked is not True:
        return pd.DataFrame({"mean": on_fit_scale(asked, y), "size": 1, "std": np.nan})
    single = single_readings(unknowns).dropna()
    if single.empty:
        raise SlrError(NO_UNKNOWNS)
    return single.groupby(level=0, sort=False).agg(["mean", "size", "std"])


def excess_scatter(intervals: Intervals, readings: pd.DataFrame, weight_at: WeightRule) -> Floats:
    """Each sample's variance over that of the standards, or 1 where chance explains it."""
    at, df = intervals.line.x_for(readings["mean"].to_numpy()), readings["size"].to_numpy() - 1
    own = intervals.own_scatter(at, weight_at(at))
    if not (df.any() and intervals.line.sigma):
        return np.ones(len(at))
    ratio = np.nan_to_num((readings["std"].to_numpy() / own.std_error) ** 2)
    return np.where(special.fdtrc(np.maximum(df, 1), own.df, ratio) < 0.01, ratio, 1.0)


def worth(intervals: Intervals, readings: pd.DataFrame, weight_at: WeightRule) -> Floats:
    """How many readings a mean is worth. Replicates that disagree rest on their own scatter."""
    size, excess = readings["size"].to_numpy(), excess_scatter(intervals, readings, weight_at)
    own = t_quantile(intervals.level, np.maximum(size - 1, 1))
    usual = t_quantile(intervals.level, intervals.line.df)
    return size / np.where(excess > 1, excess * np.maximum(own / usual, 1) ** 2, 1.0)


def calibrations(
    intervals: Intervals,
    x: Variable,
    y: Variable,
    readings: pd.DataFrame,
    weight_at: WeightRule,
    is_closed: bool,
) -> pd.DataFrame:
    """Every x whose prediction interval holds the reading. `is_closed` takes Fieller's form."""
    line = intervals.line
    observed, counts = readings["mean"].to_numpy(), readings["worth"].to_numpy()
    found = line.x_for(observed)
    limits = np.full_like(found, -np.inf), np.full_like(found, np.inf)
    if intervals.slope_estimate.excludes_zero and is_closed:
        limits = _fieller(intervals, observed, counts * weight_at(found))
    elif intervals.slope_estimate.excludes_zero:

        def reach(at: Floats) -> Floats:
            margin = intervals.new_row(at, counts * weight_at(at)).margin(intervals.level)
            return margin / abs(line.slope)

        limits = _limit(found, -1, reach), _limit(found, 1, reach)
    table = {
        "y": y.to_numbers(observed),
        "x": x.to_column(found),
        "lower": x.to_column(limits[0]),
        "upper": x.to_column(limits[1]),
        "bounded": np.isfinite(limits[0]) & np.isfinite(limits[1]),
        "extrapolation": line.is_beyond(found),
        "readings": readings["size"].to_numpy(),
    }
    return pd.DataFrame(table, index=readings.index)


def _fieller(intervals: Intervals, observed: Floats, weight: Floats) -> tuple[Floats, Floats]:
    line = intervals.line
    offset = line.y_centre.offsets(observed) / line.slope
    reach = intervals.slope().margin(intervals.level) * line.x_norm / abs(line.slope)
    doubt = (reach / line.x_norm) ** 2  # Reaches 1 when the slope's own interval reaches zero.
    scatter = np.sqrt((1 - doubt) * (1 / weight + line.centre_variance))
    margin = reach * np.hypot(offset / line.x_norm, scatter)
    centre = line.x_centre.value
    return centre + (offset - margin) / (1 - doubt), centre + (offset + margin) / (1 - doubt)


def _limit(found: Floats, side: int, reach: Callable[[Floats], Floats]) -> Floats:
    """The distance that equals the reach at its own end, since the scatter may differ there."""

    def excess(distance: Floats) -> Floats:
        return distance - reach(found + side * distance)

    near, near_excess = np.zeros_like(found), -reach(found)
    far = -1.5 * near_excess
    for _ in range(20):
        far_excess = excess(far)
        if not (is_short := far_excess < 0).any():
            break
        near = np.where(is_short, far, near)
        near_excess = np.where(is_short, far_excess, near_excess)
        far = np.where(is_short, 2 * far, far)
    for _ in range(30):  # The Illinois form of false position.
        gap = far_excess - near_excess
        step = np.divide(far_excess * (far - near), gap, out=np.zeros_like(gap), where=gap != 0)
        step[is_short] = 0
        if (np.abs(step) <= 1e-10 * far).all():
            break
        new_excess = excess(far - step)
        has_crossed = new_excess * far_excess < 0
        near = np.where(has_crossed, far, near)
        near_excess = np.where(has_crossed, far_excess, near_excess / 2)
        far, far_excess = far - step, new_excess
    return found + side * np.where(is_short, np.inf, far)
