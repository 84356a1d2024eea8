"""How much of a line's scatter goes with the category that each row belongs to."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import special

from slrreport.stats.rows import Rows


class Likeness(NamedTuple):
    """`share` of the residual variance lies between categories. `p` is that of the F test."""

    share: float
    p: float


def likeness(rows: Rows, codes: np.ndarray, own_slopes: bool = False) -> Likeness:
    """Gives each category a height of its own and, where its rows allow, a slope."""
    root = np.broadcast_to(rows.root_weights, rows.line.n)
    weight = np.bincount(codes, root * root)
    present = weight > 0
    weight[~present] = 1

    def within(values: np.ndarray) -> np.ndarray:
        return values - root * (np.bincount(codes, root * values) / weight)[codes]

    residual, x = within(rows.unit_residual), within(rows.unit_x)
    xx, xy = np.bincount(codes, x * x), np.bincount(codes, x * residual)
    count = int(present.sum())
    if not own_slopes or rows.line.n < 3 * count:
        xx, xy = xx.sum(keepdims=True), xy.sum(keepdims=True)
    sloped = xx > 1e-14
    left = max(float(residual @ residual - (xy[sloped] ** 2 / xx[sloped]).sum()), 1e-300)
    df = rows.line.n - count - int(sloped.sum())
    added = rows.line.df - df
    if df < 1 or added < 1:
        return Likeness(0.0, 1.0)
    f = max(1 - left, 0) / added / (left / df)
    return Likeness(max(1 - left / df * rows.line.df, 0.0), float(special.fdtrc(added, df, f)))


def without_trend(rows: Rows, codes: np.ndarray, numbers: pd.Index) -> Rows:
    """Near values of a measure are alike, and those of an id are not. This takes that out."""
    ranks = np.append(numbers.argsort().argsort() / len(numbers), 0.5)
    trend = np.vander(ranks[np.minimum(codes, len(numbers))], 4)
    columns = np.column_stack([rows.weighted(trend), rows.unit_x])
    fitted = trend @ np.linalg.lstsq(columns, rows.unit_residual)[0][:-1] * rows.line.residual_norm
    return rows.with_y(rows.sample.y - fitted) or rows
