"""The weights of the rows, and the weight to expect of a new one."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from slrreport.columns import WEIGHT_RULES
from slrreport.errors import SlrError
from slrreport.stats.line import Floats, fit_line
from slrreport.stats.sample import Sample
from slrreport.stats.source import Source
from slrreport.stats.variables import refuse_any

WeightRule = Callable[[Floats], Floats]


def weights_of(source: Source, wanted: Any, **axes: pd.Series) -> tuple[Floats, str]:
    """From a column, an array, or a rule such as "1/x^2"; with a name for them."""
    if isinstance(wanted, str) and wanted in WEIGHT_RULES and wanted not in source.frame:
        axis, power = WEIGHT_RULES[wanted]
        values = source.numbers(axes[axis])[0]
        problem = f"is negative, so it has no weight of {wanted}. Leave that row out."
        refuse_any(values < 0, partial(source.cell, axes[axis]), problem)
        values = np.where(values == 0, np.inf, values)  # A blank gets no weight, and is left out.
        wanted = pd.Series(values**-power, index=source.frame.index, name=wanted)
    column = source.column(wanted, "weights")
    weights, kind, _ = source.numbers(column)
    if kind == "date":
        raise SlrError(f'Column "{column.name}" holds dates. Weights must be numbers.')
    where = partial(source.cell, column)
    refuse_any(weights < 0, where, "is a negative weight. Weights must be zero or more.")
    extreme = (weights > 1e30) | ((weights > 0) & (weights < 1e-30))
    refuse_any(extreme, where, "is a weight beyond 1e-30 to 1e30. Multiply all by one number.")
    return weights, str(column.name)


def weight_rule(sample: Sample, weight: float | None = None) -> WeightRule:
    """The weight of a new row at each x: the one given, or else that of the rows near it.

    That is the trend of the log weights along x, held within the data: exact for a power of x.
    """
    if weight is not None and (np.ndim(weight) or not weight > 0):
        raise SlrError(f"A new observation's weight is one number above zero, not {weight}.")
    if weight is not None or sample.weights is None:
        return lambda x: np.full(len(x), weight or 1.0)
    low, high = sample.x.min(), sample.x.max()
    scale = np.log if 0 < low < high / 1.01 else np.asarray
    trend = fit_line(scale(sample.x), np.log(sample.weights), None, intercept=True)
    return lambda x: np.exp(trend.at(scale(np.clip(x, low, high))))
