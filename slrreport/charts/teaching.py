"""Charts that show how least squares works."""

from dataclasses import replace

import numpy as np

from slrreport.charts.chart import Chart, Size
from slrreport.charts.marks import Curve, Mark, Picture, Segments
from slrreport.charts.palette import BLUE, GREEN, INK, MUTED, RED
from slrreport.charts.parts import axis_of, span
from slrreport.charts.placing import with_names
from slrreport.charts.scatter import scatter
from slrreport.stats.model import Fit
from slrreport.stats.source import Positions
from slrreport.text.numbers import number

MOST_SHOWN = 150


def shown_rows(model: Fit) -> Positions:
    """Every row or, of many, a seeded sample that includes the most influential ones."""
    if model.n <= MOST_SHOWN:
        return np.arange(model.n)
    sample = np.random.default_rng(0).choice(model.n, MOST_SHOWN, replace=False)
    wanted = dict.fromkeys([*model.rows.most_influential[:2], *sample])
    return np.sort(list(wanted)[:MOST_SHOWN])


def sample_note(model: Fit) -> str:
    return f"{MOST_SHOWN} of {model.n:,} rows" if model.n > MOST_SHOWN else ""


def _picture(model: Fit, marks: list[Mark], alt: str, caption: str, size: Size) -> Picture:
    x, y = model.sample.x, model.sample.y
    heights = [y, *(mark.y for mark in marks if isinstance(mark, Curve))]
    axes = axis_of(model.x, None, [x]), axis_of(model.y, None, heights)
    return Picture([scatter(model.sample, x, y, INK, ""), *marks], *axes, alt, caption, size=size)


def offset_plot(model: Fit, from_mean: bool = False, size: Size = Picture.size) -> Chart:
    """Each row's vertical offset from the line, or from the mean of y, and their sum of squares."""
    at = shown_rows(model)
    x, y, line = model.sample.x[at], model.sample.y[at], model.line
    if from_mean:
        free = model.with_intercept.line
        line = replace(free, slope=0.0, residual_norm=free.y_norm)
    name = "the mean" if from_mean else "the pooled line" if model.groups else "the line"
    marks: list[Mark] = [
        Segments(x, y, x, line.at(x), RED, weight=0.7),
        Curve(span(model), line.at(span(model)), BLUE, ""),
    ]
    squares = "Weighted squared" if model.weights_name else "Squared"
    total = number(line.residual_norm * line.residual_norm, 4)
    caption = f"{squares} offsets from {name} sum to {total}"
    caption += f"; offsets drawn for {note}" if (note := sample_note(model)) else ""
    alt = f"{model.y.label} against {model.x.label}, each point joined vertically to {name}."
    return Chart(_picture(model, marks, alt, caption, size))


def rival_plot(model: Fit, size: Size = Picture.size) -> Chart:
    """The least-squares line and two others through the means, each with its Q."""
    model, curves = model.with_intercept, []
    for factor, color in ((0.0, RED), (1.0, BLUE), (1.5, GREEN)):
        line = replace(model.line, slope=factor * model.slope)
        q = model.q + (factor - 1) ** 2 * model.slope * model.sxy
        curves.append(Curve(span(model), line.at(span(model)), color, f"Q = {number(q)}"))
    alt = f"Three lines through the means, with {', '.join(curve.name for curve in curves)}."
    return Chart(replace(_picture(model, [*curves], alt, "", size), legend_title=""))


def deviation_plot(model: Fit, size: Size = Picture.size) -> Chart:
    """The means as a cross, and one row's distance from them: blue in x, red in y."""
    x, y, line = model.sample.x, model.sample.y, model.with_intercept.line
    x_mean, y_mean = np.array([line.x_centre.value]), np.array([line.y_centre.value])
    at = np.abs(y - y_mean).argmax(keepdims=True)
    marks: list[Mark] = [
        Curve(np.array(line.x_range), y_mean.repeat(2), MUTED, "", dashed=True),
        Curve(x_mean.repeat(2), np.array([y.min(), y.max()]), MUTED, "", dashed=True),
        Segments(x_mean, y_mean, x[at], y_mean, BLUE, weight=1.6),
        Segments(x[at], y_mean, x[at], y[at], RED, weight=1.6),
    ]
    names = model.sample.names(at)
    alt = f"The means of x and y as dashed lines, and the distance of {names[0]} from each."
    return Chart(with_names(_picture(model, marks, alt, "", size), x[at], y[at], names))
