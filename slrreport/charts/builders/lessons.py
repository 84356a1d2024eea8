"""Charts that show what a line says, and how far it holds."""

from dataclasses import replace

import numpy as np

from slrreport.charts.builders import lines
from slrreport.charts.builders.axes import Axis
from slrreport.charts.builders.parts import axis_of, span
from slrreport.charts.builders.placing import with_end_labels, with_names
from slrreport.charts.builders.scatter import scatter
from slrreport.charts.builders.teaching import offsets, shown_rows, sketch, straight
from slrreport.charts.chart import Chart, Size
from slrreport.charts.marks import Band, Curve, Labels, Mark, Picture, Points, Segments
from slrreport.charts.style.roles import ACCENT, CONTRAST, GOOD, INK, MUTED
from slrreport.stats.line import Floats
from slrreport.stats.model import Fit
from slrreport.stats.source import Positions
from slrreport.text.phrases import step


def _alt(model: Fit, what: str) -> str:
    return f"{model.y.label} against {model.x.label}, {what}."


def data_plot(model: Fit, size: Size) -> Chart:
    """Every row, and no line yet."""
    x, y = model.sample.x, model.sample.y
    axes = axis_of(model.x, None, [x]), axis_of(model.y, None, [y])
    alt = _alt(model, "with no line")
    return Chart(Picture([scatter(model.sample, x, y, ACCENT)], *axes, alt, size=size))


def steps_drawn(model: Fit) -> int:
    """How many steps in x make a triangle that the back row can see."""
    low, high = model.line.x_range
    room = max((high - low) / 2.6 / step(model).size, 1)
    power = 10 ** int(np.log10(room))
    return max(n * power for n in (1, 2, 5) if n * power <= room)


def example_row(model: Fit) -> Positions:
    """One whose residual is easy to see, but not the worst."""
    at = shown_rows(model)
    order = np.argsort(np.abs(model.rows.residual[at]), kind="stable")
    return at[order[[int(0.9 * (len(at) - 1))]]]


def _clear_start(model: Fit, ends: Floats, width: float) -> float:
    """Where a step of this width leaves the fewest rows under the labels of its rise and run."""
    at, reach = shown_rows(model), ends[1] - ends[0]
    starts = ends[0] + np.linspace(0.08 * reach, max(0.75 * reach - width, 0.08 * reach), 20)
    x, y = model.sample.x[at, None], model.sample.y[at, None]

    def near(across: Floats, up: Floats) -> Floats:
        return ((abs(x - across) < 0.1 * reach) & (abs(y - up) < 0.05 * np.ptp(y))).sum(axis=0)

    middles, aside = starts + width / 2, -0.05 * np.sign(model.slope) * np.ptp(y)
    hidden = near(starts + width + 0.1 * reach, model.line.at(middles))
    return float(starts[(hidden + near(middles, model.line.at(starts) + aside)).argmin()])


def terms_plot(
    model: Fit,
    intercept: str = "",
    slope: str = "",
    error: str = "",
    run: str = "",
    size: Size = Picture.size,
) -> Chart:
    """The line with the terms that are given a name: intercept green, slope blue and error red.

    The slope is the rise over a round step in x, which `run` names.
    """
    (low, high), line = model.line.x_range, model.line
    ends = np.array([min(low, 0), max(high, 0)] if intercept else [low, high])
    marks: list[Mark] = [Curve(ends, line.at(ends), INK)]
    named = []
    if intercept:
        zero = np.zeros(1)
        marks.append(Segments(zero, zero, zero, line.at(zero), GOOD, 1.6))
        named.append((zero, line.at(zero) / 2, intercept, GOOD))
    if slope:
        width = steps_drawn(model) * step(model).size
        x = _clear_start(model, ends, width) + np.array([0, width, width])
        y = line.at(x[[0, 0, 1]])
        marks.append(Segments(x[:2], y[:2], x[1:], y[1:], ACCENT, 1.6))
        # Beside the middle of the rise, or clear of a line that is nearly flat.
        drop = max(abs(y[2] - y[1]) / 2, 0.04 * np.ptp(model.sample.y[shown_rows(model)]))
        named.append((x[2:], y[2:] - np.copysign(drop, line.slope), slope, ACCENT))
    if error:
        right = shown_rows(model)[model.sample.x[shown_rows(model)] >= model.x_mean]
        side = offsets(model, right[[np.abs(model.rows.residual[right]).argmax()]])
        marks += [replace(side, weight=1.6), Points(side.x, side.y, CONTRAST)]
        named.append((side.x, (side.y + side.y_end) / 2, error, CONTRAST))
    picture = sketch(model, marks, _alt(model, "with the terms of the line marked"), size)
    # The rows step back, so that the terms can be read over them.
    marks = [
        replace(m, scale=0.6) if named and isinstance(m, Points) and m.color == MUTED else m
        for m in picture.marks
    ]
    gap = 0.015 * (picture.x.high - picture.x.low)
    for at, height, text, color in named:
        is_left = picture.x.fraction(at)[0] > 0.85 and len(text) > 1
        place = at - gap if is_left else at + gap
        marks.append(Labels(place, height, [text], color, "right" if is_left else "left"))
    if slope and run:
        lift = (0.045 if line.slope < 0 else -0.045) * (picture.y.high - picture.y.low)
        marks.append(Labels(x[:2].mean(keepdims=True), y[:1] + lift, [run], ACCENT))
    return Chart(replace(picture, marks=marks))


def residual_example(model: Fit, size: Size) -> Chart:
    at = example_row(model)
    side = replace(offsets(model, at), weight=1.6)
    marks: list[Mark] = [straight(model), side, Points(side.x, side.y_end, ACCENT, scale=1.2)]
    picture = sketch(model, marks, _alt(model, "with one residual marked"), size)
    return Chart(with_names(picture, side.x, side.y, model.sample.names(at)))


def misses_plot(model: Fit, from_mean: bool, size: Size) -> Chart:
    """The offsets from the mean in green, or from the line in red, on the same axes."""
    slope, at = 0.0 if from_mean else None, shown_rows(model)
    sides = replace(offsets(model, at, slope), color=GOOD if from_mean else CONTRAST)
    alt = _alt(model, f"with the offsets from the {'mean' if from_mean else 'line'}")
    axes = sketch(model, [straight(model)], alt, size)
    picture = sketch(model, [sides, straight(model, slope, INK)], alt, size)
    return Chart(replace(picture, y=axes.y, is_small=True))


def precision_plot(model: Fit, size: Size) -> Chart:
    """What sets the standard error: the scatter in red, and the spread of x in blue."""
    at = shown_rows(model)
    marks: list[Mark] = [offsets(model, at), straight(model, color=INK)]
    alt = _alt(model, "with the residuals and the spread of x")
    y = sketch(model, marks, alt, size).y
    x, floor = model.sample.x[at], np.full(len(at), y.low)
    marks.append(Segments(x, floor, x, floor - 0.06 * (y.high - y.low), ACCENT, 0.6))
    return Chart(sketch(model, marks, alt, size))


def interval_plot(model: Fit, size: Size) -> Chart:
    """Every slope within the interval that holds, against a flat line."""
    x = np.array([model.line.x_range[0], model.x_mean, model.line.x_range[1]])
    edges = [replace(model.line, slope=end).at(x) for end in model.guarded_slope.ci]
    flat = replace(straight(model, 0.0, CONTRAST), dashed=True)
    fan = Band(x, np.minimum(*edges), np.maximum(*edges), ACCENT)
    alt = _alt(model, "with the slopes within the interval and a flat line")
    picture = sketch(model, [fan, flat, straight(model)], alt, size)
    return Chart(with_end_labels(picture, [(flat, "no slope")]))


def bands_plot(model: Fit, at: float, size: Size) -> Chart:
    """The confidence band in blue and the prediction band in red, with their intervals at one x."""
    marks: list[Mark] = []
    x = np.array([at])
    for kind, color, weight in (("prediction", CONTRAST, 0.9), ("confidence", ACCENT, 2.6)):
        ends = lines.band(model, kind, x, color)
        marks.append(lines.band(model, kind, span(model), color))
        marks.append(Segments(x, ends.lower, x, ends.upper, color, weight))
    alt = _alt(model, "with the confidence band inside the prediction band")
    return Chart(sketch(model, [*marks, straight(model, color=INK)], alt, size))


def beyond_plot(model: Fit, at: float, size: Size) -> Chart:
    """The line, drawn on to an x past the data."""
    low, high = model.line.x_range
    band = lines.band(model, "confidence", np.linspace(low, at, 60), MUTED)
    x = np.array([high, at])
    onward = Curve(x, model.line.at(x), CONTRAST, dashed=True)
    marks: list[Mark] = [band, straight(model), onward, Points(x[1:], onward.y[1:], CONTRAST)]
    return Chart(sketch(model, marks, _alt(model, "with the line drawn past the data"), size))


def quartet_plot(model: Fit, size: Size) -> Chart:
    """One of Anscombe's sets, on the axes that suit all four."""
    x = np.array([3.0, 20.0])
    marks: list[Mark] = [
        Curve(x, model.line.at(x), INK),
        Points(model.sample.x, model.sample.y, ACCENT),
    ]
    axes = Axis("", 2.5, 20.5), Axis("", 2, 14)
    return Chart(Picture(marks, *axes, _alt(model, "with their line"), size=size, is_small=True))
