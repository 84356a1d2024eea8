"""The chart of the data with their line, or with a line for each group."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from slrreport.charts.builders import lines
from slrreport.charts.builders.axes import Axis
from slrreport.charts.builders.parts import axis_of, line_of, span
from slrreport.charts.builders.placing import with_end_labels, with_names
from slrreport.charts.builders.scatter import DENSITY_NOTE, is_dense, row_labels, scatter
from slrreport.charts.chart import Chart, Size
from slrreport.charts.marks import Band, Curve, Mark, Picture, Points
from slrreport.charts.style.roles import ACCENT, ALARM, INK, MOST_SERIES, MUTED, series
from slrreport.errors import SlrError, quoted
from slrreport.stats.groups import Grouping
from slrreport.stats.line import Floats
from slrreport.stats.model import Fit
from slrreport.text.equations import equation
from slrreport.text.names import shortened
from slrreport.text.notes import quality, without_label
from slrreport.text.numbers import percent
from slrreport.text.phrases import group_label
from slrreport.text.units import clock

BANDS = {
    None: [],
    "confidence": ["confidence"],
    "prediction": ["prediction"],
    "both": ["prediction", "confidence"],
}
MOST_PANELS = 20


@dataclass(frozen=True)
class Drawing:
    """The marks, before they have axes. `named` are the lines that get a label at their end."""

    marks: list[Mark]
    named: list[tuple[Curve, str]]
    panels: dict[str, list[Mark]] | None = None


def fit_plot(
    model: Fit,
    band: str | None = "confidence",
    *,
    color_by: Any = None,
    pooled: bool = False,
    intervals: str = "guarded",
    point_color: str = ACCENT,
    line_color: str = INK,
    line_width: float | None = None,
    x_title: str | None = None,
    y_title: str | None = None,
    x_range: Sequence[Any] | None = None,
    y_range: Sequence[float] | None = None,
    axis_font: str | None = None,
    caption: str | None = None,
    mark_odd: bool = True,
    size: Size = Picture.size,
) -> Chart:
    """The data, the line and a band: "confidence", "prediction", "both" or None.

    The band is the one that holds for these data, unless `intervals` is "usual". A fit with groups
    gets a line for each, unless `pooled`. `color_by` colours the points by another column. The
    ranges zoom without dropping rows; the line goes on dashed past the data.
    """
    if band not in list(BANDS):
        raise SlrError(f'band is "{band}". Choose {quoted(filter(None, BANDS))} or None.')
    if intervals not in ("guarded", "usual"):
        raise SlrError(f'intervals is "{intervals}". Choose "guarded" or "usual".')
    model = model.pooled if pooled or color_by is not None else model
    sample, kinds, is_usual = model.sample, BANDS[band], intervals == "usual"
    left_out = lines.excluded(model)
    x = axis_of(model.x, x_title, [sample.x, *(rows.x for rows in left_out)], x_range)
    grouping = None
    if color_by is not None:
        grouping = Grouping.of(sample.of_source(sample.source.column(color_by, "color_by")))

    if model.comparison:
        drawing = by_group(model, kinds, is_usual, line_width)
    else:
        plain = scatter(sample, sample.x, sample.y, point_color, "data")
        rows = _colored(model, grouping) if grouping else [plain]
        line = line_of(model, line_color, width=line_width, name="" if grouping else "fitted")
        reach = np.linspace(x.low, x.high, 60) if x_range else span(model)
        bands = [_named_band(model, kind, reach, is_usual) for kind in kinds if model.sigma]
        marks = [*rows, *bands] if is_dense(sample) else [*bands, *rows]
        if x_range:
            ends = reach[[0, -1]]
            marks.append(Curve(ends, model.line.at(ends), line_color, dashed=True))
        other = lines.without_odd_rows(model) if mark_odd else None
        named = [(line, "all rows"), (other, without_label(model))] if other else []
        drawing = Drawing([*marks, line, *filter(None, [other])], named)
    drawing = replace(drawing, marks=[*drawing.marks, *([] if drawing.panels else left_out)])
    default, legend = _caption(model, kinds), None
    caption = default if caption is None else caption
    if caption and is_dense(sample) and not model.comparison:
        caption += f"; {DENSITY_NOTE}"
    if grouping and len(grouping.names) <= 2 * MOST_SERIES and not is_dense(sample):
        legend = shortened(sample.source.label_of(grouping.name), 24)
    picture = Picture(
        marks=drawing.marks,
        x=x,
        y=axis_of(model.y, y_title, heights(drawing, sample.y), y_range),
        alt=f"Scatter plot of {model.y.label} against {model.x.label}. {default}.",
        caption=caption,
        legend_title=legend,
        axis_font=axis_font,
        size=size,
        panels=drawing.panels,
        is_small=bool(drawing.panels),
    )
    picture = with_end_labels(picture, drawing.named)
    if mark_odd and model.checks.influence.rows and not drawing.panels:
        picture = lines.with_odd_rows(picture, model)
    elif is_dense(sample) and not model.comparison:
        at = model.rows.most_influential[:3]
        picture = with_names(picture, sample.x[at], sample.y[at], sample.names(at))
    return Chart(picture)


def _named_band(model: Fit, kind: str, x: Floats, is_usual: bool) -> Band:
    band = lines.band(model, kind, x, MUTED if kind == "confidence" else ACCENT, is_usual)
    return replace(band, name=f"{percent(model.level, 6)} {kind} band")


def _caption(model: Fit, kinds: list[str]) -> str:
    if not model.comparison:
        since = f" ({time})" if (time := clock(model)) else ""
        return f"{equation(model).plain}{since}; {quality(model)}"
    has_bands = kinds and len(model.groups) <= MOST_PANELS
    banded = f", with {percent(model.level, 6)} {' and '.join(kinds)} bands" if has_bands else ""
    return f"Lines by group{banded}; {quality(model)}"


def heights(drawing: Drawing, y: Floats) -> list[Floats]:
    """What the y axis must hold. A vast band runs off the panel, or the data would vanish."""
    marks = [*drawing.marks, *(mark for panel in (drawing.panels or {}).values() for mark in panel)]
    found = [y, *(mark.y for mark in marks if isinstance(mark, Curve | Points))]
    data = Axis.around("", *found)
    room = data.high - data.low
    bands = (mark for mark in marks if isinstance(mark, Band))
    return found + [np.clip([b.lower, b.upper], data.low - room, data.high + room) for b in bands]


def by_group(
    model: Fit, kinds: list[str], is_usual: bool = False, width: float | None = None
) -> Drawing:
    """In colours for a few groups, in small panels for more, and as a bundle for many."""
    count, share = len(model.groups), 1 / len(model.groups)

    def bands(fit: Fit, color: str) -> list[Mark]:
        found = (lines.band(fit, kind, span(fit), color, is_usual) for kind in kinds if fit.sigma)
        return [replace(band, opacity=0.14) for band in found]

    if count > MOST_PANELS:
        order = sorted(model.groups, key=lambda name: model.groups[name].slope)
        thin = [
            Curve(span(fit)[[0, -1]], fit.line.at(span(fit)[[0, -1]]), MUTED, 0.5)
            for fit in model.lines
        ]
        named = [
            (line_of(model.groups[order[i]], series(-i)), group_label(model, order[i]))
            for i in (0, -1)
        ]
        rows = replace(lines.points(model, MUTED, 0.5), scale=0.7)
        return Drawing([rows, *thin, *(curve for curve, _ in named)], named)
    if count > MOST_SERIES:
        panels = {}
        for name, fit in model.groups.items():
            odd = list(fit.checks.influence.positions)
            marked = [Points(fit.sample.x[odd], fit.sample.y[odd], ALARM, scale=0.8)] if odd else []
            rows = replace(lines.points(fit, ACCENT, share), scale=0.55)
            panels[group_label(model, name, 200)] = [
                *bands(fit, MUTED),
                rows,
                line_of(fit),
                *marked,
            ]
        return Drawing([], [], panels)
    colored = [(name, fit, series(i)) for i, (name, fit) in enumerate(model.groups.items())]
    named = [
        (line_of(fit, color, name=name, width=width), group_label(model, name))
        for name, fit, color in colored
    ]
    marks = [band for _, fit, color in colored for band in bands(fit, color)]
    marks += [lines.points(fit, color, share, i) for i, (_, fit, color) in enumerate(colored)]
    if model.assessment.finding == "reversal":
        named.append((line_of(model, MUTED, dashed=True), "all rows"))
    return Drawing([*marks, *(curve for curve, _ in named)], named)


def _colored(model: Fit, grouping: Grouping) -> list[Mark]:
    x, y = model.sample.x, model.sample.y
    if is_dense(model.sample):
        return [scatter(model.sample, x, y, MUTED)]
    labels = np.array(row_labels(model.sample), dtype=object)
    members = ((name, grouping.codes == code) for code, name in enumerate(grouping.names))
    return [
        Points(x[rows], y[rows], series(i), list(labels[rows]), i, name=name)
        for i, (name, rows) in enumerate(members)
    ]
