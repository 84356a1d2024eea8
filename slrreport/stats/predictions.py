"""y from x, and x from y, in the columns' own units."""

import numpy as np
import pandas as pd

from slrreport.errors import SlrError
from slrreport.stats.estimates import t_quantile
from slrreport.stats.line import Floats, Line
from slrreport.stats.sample import Sample
from slrreport.stats.variables import Variable

MOST_UNKNOWNS = 10_000


def averaged_by_label(unknowns: Sample | None) -> pd.DataFrame:
    """The "mean" and "size" of the readings of each name."""
    if unknowns is None or not len(unknowns.y):
        raise SlrError("No row has a y and no x. Give the readings to calibrate as numbers.")
    if len(unknowns.y) > MOST_UNKNOWNS:
        raise SlrError(
            f"{len(unknowns.y):,} rows have no x, and at most {MOST_UNKNOWNS:,} are read off."
        )
    names = np.array(unknowns.names(np.arange(len(unknowns.y))))
    return pd.Series(unknowns.y).groupby(names, sort=False).agg(["mean", "size"])


def margins(line: Line, x: Floats, level: float, weight: Floats | float = 1.0) -> dict[str, Floats]:
    """Half the width of each interval, on the scale of the fit."""
    t, std_error = t_quantile(level, line.df), line.std_error_at(x)
    scatter = line.sigma / np.sqrt(weight)
    return {"confidence": t * std_error, "prediction": t * np.hypot(std_error, scatter)}


def predictions(
    line: Line, x: Variable, y: Variable, at: Floats, level: float, weight: Floats
) -> pd.DataFrame:
    fitted = line.at(at)
    table = {"x": x.to_column(at), "fitted": y.to_numbers(fitted)}
    table["std_error"] = line.std_error_at(at)
    for name, margin in margins(line, at, level, weight).items():
        table[f"{name}_lower"] = y.to_numbers(fitted - margin)
        table[f"{name}_upper"] = y.to_numbers(fitted + margin)
    return pd.DataFrame(table | {"extrapolation": _outside(line, at)})


def calibrations(
    line: Line, x: Variable, y: Variable, observed: Floats, level: float, weight: Floats
) -> pd.DataFrame:
    """Fieller's interval: every x whose prediction interval holds the observed y."""
    offset = line.y_centre.offsets(observed) / line.slope
    reach = t_quantile(level, line.df) * line.sigma / abs(line.slope)
    # `doubt` reaches 1 when the slope's own interval reaches zero.
    doubt = (reach / line.x_norm) ** 2
    bounded = doubt < 1
    lower, upper = np.full_like(offset, -np.inf), np.full_like(offset, np.inf)
    if bounded:
        scatter = np.sqrt((1 - doubt) * (1 / weight + line.centre_variance))
        margin = reach * np.hypot(offset / line.x_norm, scatter)
        lower, upper = (offset - margin) / (1 - doubt), (offset + margin) / (1 - doubt)
    centre = line.x_centre.value
    found = line.x_for(observed)
    return pd.DataFrame(
        {
            "y": y.to_numbers(observed),
            "x": x.to_column(found),
            "lower": x.to_column(centre + lower),
            "upper": x.to_column(centre + upper),
            "bounded": bounded,
            "extrapolation": _outside(line, found),
        }
    )


def _outside(line: Line, x: Floats) -> np.ndarray:
    return (x < line.x_range[0]) | (x > line.x_range[1])
