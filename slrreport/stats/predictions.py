"""y from x, in the columns' own units."""

import numpy as np
import pandas as pd

from slrreport.stats.intervals.usual import Intervals
from slrreport.stats.line import Floats, Line
from slrreport.stats.variables import Variable


def margins(line: Line, x: Floats, level: float, weight: Floats | float = 1.0) -> dict[str, Floats]:
    """Half the width of each usual interval, on the scale of the fit."""
    usual = Intervals(line, level)
    found = {"confidence": usual.height(x), "prediction": usual.new_row(x, weight)}
    return {name: uncertainty.margin(level) for name, uncertainty in found.items()}


def predictions(
    intervals: Intervals, x: Variable, y: Variable, at: Floats, weight: Floats
) -> pd.DataFrame:
    fitted, height = intervals.line.at(at), intervals.height(at)
    table = {"x": x.to_column(at), "fitted": y.to_numbers(fitted), "std_error": height.std_error}
    for name, each in (("confidence", height), ("prediction", intervals.new_row(at, weight))):
        margin = each.margin(intervals.level)
        table[f"{name}_lower"] = y.to_numbers(fitted - margin)
        table[f"{name}_upper"] = y.to_numbers(fitted + margin)
    return pd.DataFrame(table | {"extrapolation": intervals.line.is_beyond(at)})


def total(intervals: Intervals, y: Variable, at: Floats, weight: Floats) -> pd.Series:
    """On a log scale, the total's relative error is the rows' own, weighted by their shares."""
    fitted = y.to_numbers(intervals.line.at(at))
    amount = float(fitted.sum())
    shares = fitted / amount if y.log else np.ones(len(at))
    margin = float(np.ravel(intervals.new_sum(at, weight, shares).margin(intervals.level))[0])
    ends = np.array([-margin, margin])
    lower, upper = amount * y.to_numbers(ends) if y.log else amount + ends
    return pd.Series({"total": amount, "lower": lower, "upper": upper})
