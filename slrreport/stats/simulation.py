"""New samples from a fitted model, at the same x values."""

import math
from dataclasses import replace

import numpy as np

from slrreport.stats.line import Centre, Floats, Line, fit_line
from slrreport.stats.model import Fit


def simulated_lines(model: Fit, count: int, rng: np.random.Generator) -> list[Line]:
    """The lines of `count` samples with normal errors.

    Height, slope and scatter are drawn from their exact, independent distributions, so the cost
    does not grow with the number of rows.
    """
    true = model.line
    heights = rng.normal(0, true.sigma * math.sqrt(true.centre_variance), count)
    slopes = rng.normal(true.slope, true.sigma / true.x_norm, count)
    norms = true.sigma * np.sqrt(rng.chisquare(true.df, count))
    return [
        replace(true, y_centre=Centre(true.y_centre.value, height), slope=slope, residual_norm=norm)
        for height, slope, norm in zip(heights, slopes, norms, strict=True)
    ]


def sample_behind(model: Fit, line: Line, rng: np.random.Generator) -> Floats:
    """Random y values whose least-squares line is exactly `line`."""
    sample, root_weights = model.sample, model.rows.root_weights
    noise = rng.normal(size=model.n) / root_weights
    own = fit_line(sample.x, noise, sample.weights, line.has_intercept)
    residuals = own.residuals(sample.x, noise) * (line.residual_norm / own.residual_norm)
    return line.at(sample.x) + residuals
