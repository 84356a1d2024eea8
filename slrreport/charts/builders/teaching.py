"""Charts that show how least squares works."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from slrreport.charts.builders.axes import Axis
from slrreport.charts.builders.parts import axis_of, span
from slrreport.charts.builders.placing import with_end_labels, with_names
from slrreport.charts.builders.scatter import scatter
from slrreport.charts.chart import Chart, Size
from slrreport.charts.marks import Boxes, Curve, Labels, Mark, Picture, Points, Segments
from slrreport.charts.style.roles import ACCENT, CONTRAST, GOOD, INK, MUTED
from slrreport.stats.line import Floats
from slrreport.stats.model import Fit
from slrreport.stats.source import Positions
from slrreport.text.names import shortened
from slrreport.text.numbers import number

MOST_SHOWN = 150
MOST_SQUARES = 12
AXES_INCHES = (0.95, 1.3)  # What ticks and titles take of a chart's width and height.


def shown_rows(model: Fit) -> Positions:
    """Every row or, of many, a seeded sample that includes the most influential ones."""
    if model.n <= MOST_SHOWN:
        return np.arange(model.n)
    sample = np.random.default_rng(0).choice(model.n, MOST_SHOWN, replace=False)
    wanted = dict.fromkeys([*model.rows.most_influential[:2], *sample])
    return np.sort(list(wanted)[:MOST_SHOWN])


def sample_note(model: Fit) -> str:
    return f"{MOST_SHOWN} of {model.n:,} rows" if model.n > MOST_SHOWN else ""


def offset_plot(model: Fit, from_mean: bool = False, size: Size = Picture.size) -> Chart:
    """Each row's vertical offset from the line, or from the mean of y, and their sum of squares."""
    at = shown_rows(model)
    x, y, line = model.sample.x[at], model.sample.y[at], model.line
    if from_mean:
        free = model.with_intercept.line
        line = replace(free, slope=0.0, residual_norm=free.y_norm)
    name = "the mean" if from_mean else "the pooled line" if model.groups else "the line"
    marks: list[Mark] = [
        Segments(x, y, x, line.at(x), CONTRAST, weight=0.7),
        Curve(span(model), line.at(span(model)), ACCENT),
    ]
    squares = "Weighted squared" if model.weights_name else "Squared"
    total = number(line.residual_norm * line.residual_norm, 4)
    caption = f"{squares} offsets from {name} sum to {total}"
    caption += f"; offsets drawn for {note}" if (note := sample_note(model)) else ""
    alt = f"{model.y.label} against {model.x.label}, each point joined vertically to {name}."
    rows = scatter(model.sample, model.sample.x, model.sample.y, INK)
    across = axis_of(model.x, None, [model.sample.x])
    up = axis_of(model.y, None, [model.sample.y, line.at(span(model))])
    return Chart(Picture([rows, *marks], across, up, alt, caption, size=size))


def sketch(
    model: Fit,
    marks: Sequence[Mark],
    alt: str,
    size: Size,
    rows: Positions | None = None,
    color: str = MUTED,
) -> Picture:
    """Marks with a few rows to stand for all, on axes that hold them both."""
    at = shown_rows(model) if rows is None else rows
    names = [shortened(name, 80) for name in model.sample.names(at)]
    points = Points(model.sample.x[at], model.sample.y[at], color, names)
    on_top = [mark for mark in marks if isinstance(mark, Points | Labels)]
    below = [mark for mark in marks if not isinstance(mark, Points | Labels)]

    def reach(*fields: str) -> list[Floats]:
        return [vars(m)[field] for m in (points, *marks) for field in fields if field in vars(m)]

    x = axis_of(model.x, None, reach("x", "x_end"))
    y = axis_of(model.y, None, reach("y", "y_end", "lower", "upper"))
    return Picture([*below, points, *on_top], x, y, alt, size=size)


def straight(model: Fit, slope: float | None = None, color: str = ACCENT) -> Curve:
    """The fitted line, or another through the means."""
    line, x = model.line, np.array(model.line.x_range)
    return Curve(x, (line if slope is None else replace(line, slope=slope)).at(x), color)


def offsets(model: Fit, at: Positions, slope: float | None = None) -> Segments:
    x, line = model.sample.x[at], model.line
    ends = (line if slope is None else replace(line, slope=slope)).at(x)
    return Segments(x, model.sample.y[at], x, ends, CONTRAST, weight=0.7 if len(at) < 60 else 0.35)


def squared_rows(model: Fit) -> Positions:
    """Few enough for their squares to be told apart: a plain miss from each stretch of x."""
    at = shown_rows(model)
    if len(at) <= MOST_SQUARES:
        return at
    at = at[np.argsort(np.abs(model.rows.residual[at]), kind="stable")]
    stretch = (Axis.around("", model.sample.x[at]).fraction(model.sample.x[at]) * MOST_SQUARES) // 1
    members = (at[stretch == each] for each in np.unique(stretch))
    return np.array([rows[int(0.7 * len(rows))] for rows in members])


def squares_plot(model: Fit, size: Size = Picture.size) -> Chart:
    """The residuals of up to a dozen rows, each with its square."""
    at = squared_rows(model)
    sides = offsets(model, at)
    alt = f"{model.y.label} against {model.x.label}, with a square on each residual."
    picture = sketch(model, [sides, straight(model)], alt, size, at, INK)
    x, y, (width, height) = picture.x, picture.y, np.subtract(size, AXES_INCHES)
    across = np.abs(sides.y_end - sides.y) / (y.high - y.low) * height / width * (x.high - x.low)
    inwards = np.where(x.fraction(sides.x) > 0.5, -across, across)
    squares = Boxes(sides.x, sides.y, sides.x + inwards, sides.y_end, CONTRAST)
    return Chart(replace(picture, marks=[squares, *picture.marks]))


def rival_plot(model: Fit, size: Size = Picture.size) -> Chart:
    """The least-squares line and two others through the means, each with its Q."""
    model, named = model.with_intercept, []
    turn = 0.5 * model.line.y_norm / model.line.x_norm
    for change, color in ((-turn, CONTRAST), (0.0, ACCENT), (0.7 * turn, GOOD)):
        q = model.q + change**2 * model.sxx
        named.append((straight(model, model.slope + change, color), f"Q = {_short(q)}"))
    alt = f"Three lines through the means, with {', '.join(name for _, name in named)}."
    picture = sketch(model, [*(curve for curve, _ in named), centre(model)], alt, size)
    return Chart(with_end_labels(picture, named))


def _short(q: float) -> str:
    for size, word in ((1e12, "trillion"), (1e9, "billion"), (1e6, "million")):
        if size <= q < 1e15:
            return f"{number(q / size)} {word}"
    return number(q)


def centre(model: Fit, color: str = INK) -> Points:
    x, y = np.array([[model.x_mean], [model.y_mean]])
    return Points(x, y, color, ["the means"], shape=3, scale=1.5)


def _cross(model: Fit, color: str) -> list[Mark]:
    y, middle = model.sample.y[shown_rows(model)], centre(model)
    return [
        Curve(np.array(model.line.x_range), middle.y.repeat(2), color, dashed=True),
        Curve(middle.x.repeat(2), np.array([y.min(), y.max()]), color, dashed=True),
    ]


def means_plot(model: Fit, size: Size = Picture.size) -> Chart:
    """The line, its residuals in red, and the point of the means in green."""
    marks: list[Mark] = [offsets(model, shown_rows(model)), straight(model), centre(model, GOOD)]
    alt = f"The line through the means of {model.x.label} and {model.y.label}."
    return Chart(sketch(model, [*_cross(model, GOOD), *marks], alt, size))


def deviation_plot(model: Fit, size: Size = Picture.size) -> Chart:
    """The means as a cross, and one row's distance from them: blue in x, red in y."""
    x, y, middle, shown = model.sample.x, model.sample.y, centre(model), shown_rows(model)
    at = shown[[np.abs((x[shown] - middle.x) * (y[shown] - middle.y)).argmax()]]
    marks: list[Mark] = [
        *_cross(model, MUTED),
        Segments(middle.x, middle.y, x[at], middle.y, ACCENT, weight=1.6),
        Segments(x[at], middle.y, x[at], y[at], CONTRAST, weight=1.6),
    ]
    names = model.sample.names(at)
    alt = f"The means of x and y as dashed lines, and the distance of {names[0]} from each."
    return Chart(with_names(sketch(model, marks, alt, size), x[at], y[at], names))
