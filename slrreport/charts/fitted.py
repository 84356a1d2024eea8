"""The chart of the data with their line."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from slrreport.charts.axes import Axis
from slrreport.charts.chart import Chart, Size
from slrreport.charts.marks import Band, Curve, Mark, Picture, Points
from slrreport.charts.palette import BLUE, INK, MUTED, SERIES
from slrreport.charts.parts import axis_of, line_of, span
from slrreport.charts.placing import with_names
from slrreport.charts.scatter import DENSITY_NOTE, is_dense, row_labels, scatter
from slrreport.errors import SlrError, quoted
from slrreport.stats.groups import Grouping
from slrreport.stats.intervals.usual import Intervals
from slrreport.stats.line import Floats
from slrreport.stats.model import Fit
from slrreport.stats.weights import weight_rule
from slrreport.text.equations import equation
from slrreport.text.names import shortened
from slrreport.text.notes import quality
from slrreport.text.numbers import percent
from slrreport.text.units import clock

BANDS = {
    None: [],
    "confidence": ["confidence"],
    "prediction": ["prediction"],
    "both": ["prediction", "confidence"],
}


def fit_plot(
    model: Fit,
    band: str | None = "confidence",
    *,
    color_by: Any = None,
    pooled: bool = False,
    intervals: str = "guarded",
    point_color: str = BLUE,
    line_color: str = INK,
    line_width: float | None = None,
    x_title: str | None = None,
    y_title: str | None = None,
    x_range: Sequence[Any] | None = None,
    y_range: Sequence[float] | None = None,
    axis_font: str | None = None,
    caption: str | None = None,
    size: Size = Picture.size,
) -> Chart:
    """The data, the line and a band: "confidence", "prediction", "both" or None.

    A fit with groups gets a line for each, unless `pooled`. `color_by` colours the points by
    another column. The ranges zoom without dropping rows; the line goes on dashed past the data.
    """
    if band not in list(BANDS):
        raise SlrError(f'band is "{band}". Choose {quoted(filter(None, BANDS))} or None.')
    if intervals not in ("guarded", "usual"):
        raise SlrError(f'intervals is "{intervals}". Choose "guarded" or "usual".')
    sample, is_usual = model.sample, intervals == "usual"
    model = model.pooled if pooled or color_by is not None else model
    by_group = bool(model.comparison)
    grouping = model.grouping if by_group else None
    if color_by is not None:
        grouping = Grouping.of(sample.used(sample.source.column(color_by, "color_by")))
    colors = _colors(grouping)
    x = axis_of(model.x, x_title, [sample.x], x_range)

    if by_group:
        shown = BANDS[band] if len(model.groups) <= len(SERIES) else []
        lines = [(fit, name, colors[name]) for name, fit in model.groups.items()]
        bands = [
            b for fit, _, color in lines for b in _bands(fit, shown, span(fit), color, is_usual)
        ]
        bands = [replace(b, name="", opacity=0.13) for b in bands]
        curves = [replace(line_of(fit, c), name=name, width=line_width) for fit, name, c in lines]
        kinds = " and ".join(shown)
        banded = f", with {percent(model.level)} {kinds} bands" if bands else ""
        default = f"Lines by group{banded}; {quality(model)}"
    else:
        reach = np.linspace(x.low, x.high, 60) if x_range else span(model)
        bands = _bands(model, BANDS[band], reach, MUTED, is_usual)
        named = "" if grouping else "fitted"
        curves = [replace(line_of(model, line_color), name=named, width=line_width)]
        if x_range:
            beyond = reach[[0, -1]]
            curves.insert(0, Curve(beyond, model.line.at(beyond), line_color, "", dashed=True))
        default = _caption(model)

    heights = [sample.y, *(curve.y for curve in curves)]
    data = Axis.around("", *heights)
    room = 2 * (data.high - data.low)  # A wider band runs off the panel, or the data would vanish.
    heights += [np.clip([b.lower, b.upper], data.low - room, data.high + room) for b in bands]
    marks = _points(model, grouping, colors, point_color)
    has_legend = (
        grouping and len(colors) <= len(SERIES) and (by_group or not is_dense(model.sample))
    )
    caption = default if caption is None else caption
    picture = Picture(
        marks=[*marks, *bands, *curves] if is_dense(model.sample) else [*bands, *marks, *curves],
        x=x,
        y=axis_of(model.y, y_title, heights, y_range),
        alt=f"Scatter plot of {model.y.label} against {model.x.label}. {default}.",
        caption="; ".join(filter(None, [caption, DENSITY_NOTE * is_dense(model.sample)])),
        legend_title=shortened(sample.source.label_of(grouping.name), 24)
        if grouping and has_legend
        else None,
        axis_font=axis_font,
        size=size,
    )
    if not has_legend and grouping:
        marks = [replace(m, name="") if isinstance(m, Points | Curve) else m for m in picture.marks]
        picture = replace(picture, marks=marks)
    if is_dense(model.sample):
        at = model.rows.most_influential[:3]
        picture = with_names(picture, sample.x[at], sample.y[at], sample.names(at))
    return Chart(picture)


def _bands(model: Fit, kinds: list[str], x: Floats, color: str, is_usual: bool) -> list[Band]:
    if model.sigma == 0:
        return []
    fitted, level = model.line.at(x), percent(model.level)
    way = Intervals(model.line, model.level) if is_usual else model.judgement.intervals
    errors = {
        kind: way.height(x)
        if kind == "confidence"
        else way.new_row(x, weight_rule(model.sample)(x))
        for kind in kinds
    }
    half = {kind: found.margin(model.level) for kind, found in errors.items()}
    looks = {
        "confidence": (color, f"{level} confidence band", 0.28),
        "prediction": (BLUE if color == MUTED else color, f"{level} prediction band", 0.14),
    }
    return [Band(x, fitted - half[kind], fitted + half[kind], *looks[kind]) for kind in kinds]


def _colors(grouping: Grouping | None) -> dict[str, str]:
    names = grouping.names if grouping else []
    return {name: SERIES[i % len(SERIES)] for i, name in enumerate(names)}


def _points(
    model: Fit, grouping: Grouping | None, colors: dict[str, str], color: str
) -> list[Mark]:
    x, y = model.sample.x, model.sample.y
    if grouping is None or is_dense(model.sample):
        return [scatter(model.sample, x, y, MUTED if grouping else color)]
    labels = np.array(row_labels(model.sample), dtype=object)
    members = (grouping.codes == code for code in range(len(colors)))
    return [
        Points(x[rows], y[rows], colors[name], name, list(labels[rows]), shape)
        for shape, (name, rows) in enumerate(zip(colors, members, strict=True))
    ]


def _caption(model: Fit) -> str:
    since = f" ({time})" if (time := clock(model)) else ""
    return f"{equation(model).plain}{since}; {quality(model)}"
