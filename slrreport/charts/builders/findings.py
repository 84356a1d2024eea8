"""The charts that prove a document's points: the finding, the slopes, the remedy, the answers."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from slrreport.charts.builders import lines
from slrreport.charts.builders.axes import Axis
from slrreport.charts.builders.fitted import MOST_PANELS, Drawing, by_group, fit_plot, heights
from slrreport.charts.builders.parts import axis_of, line_of, span
from slrreport.charts.builders.placing import with_end_labels, with_names
from slrreport.charts.builders.scatter import scatter
from slrreport.charts.chart import Chart, Size
from slrreport.charts.marks import Band, Curve, EndLabel, Mark, Picture, Points, Segments
from slrreport.charts.style.roles import ACCENT, ALARM, INK, MOST_SERIES, MUTED, series
from slrreport.stats.doubts import Answers
from slrreport.stats.estimates import Estimate
from slrreport.stats.model import Fit
from slrreport.stats.variables import on_fit_scale
from slrreport.text import points
from slrreport.text.names import shortened
from slrreport.text.phrases import in_own_terms, per_step, step
from slrreport.text.predictions import shown


def finding_plot(model: Fit, size: Size) -> Chart:
    """The main chart, with nothing on it that the text beside it says."""
    lurking = model.assessment.lurking
    if lurking and model.assessment.finding == "hidden_reversal":
        return _unnamed_groups(lurking.model, size)
    picture = _bare(model, size=size)
    curve = None if model.comparison else model.judgement.seen.curve
    if curve and model.assessment.finding == "curve":
        bend = Curve(span(model), curve.at(span(model)), ALARM, dashed=True)
        picture = replace(picture, marks=[*picture.marks, bend])
        picture = with_end_labels(picture, [(line_of(model), "line"), (bend, "curve")])
    return Chart(replace(picture, alt=f"{points.of_finding(model)}. {picture.alt}"))


def _bare(model: Fit, **options: Any) -> Picture:
    """Without caption and legend."""
    picture = fit_plot(model, caption="", **options).picture
    marks = [replace(mark, name="") if isinstance(mark, Band) else mark for mark in picture.marks]
    return replace(picture, marks=marks)


def _unnamed_groups(model: Fit, size: Size) -> Chart:
    """The groups of a column that was not asked for, so without their names."""
    marks: list[Mark] = []
    for i, fit in enumerate(model.lines):
        rows = lines.points(fit, series(i), 1 / len(model.lines), i)
        marks += [rows, line_of(fit, series(i))]
    overall = line_of(model, MUTED, dashed=True)
    drawing = Drawing([*marks, overall], [(overall, "all rows")])
    return Chart(_framed(model, drawing, "The rows, with a line for each group.", size))


def _framed(model: Fit, drawing: Drawing, alt: str, size: Size, *more_x: np.ndarray) -> Picture:
    x = axis_of(model.x, None, [model.sample.x, *more_x])
    y = axis_of(model.y, None, heights(drawing, model.sample.y))
    picture = Picture(
        drawing.marks, x, y, alt, size=size, panels=drawing.panels, is_small=bool(drawing.panels)
    )
    return with_end_labels(picture, drawing.named)


def remedy_plots(model: Fit, size: Size) -> tuple[Chart, Chart]:
    """As asked, and as tried. The second keeps the first's axes unless they hide the data."""
    assert model.assessment.remedy
    change, tried = model.assessment.remedy.change, model.assessment.remedy.model
    looks = {"band": "prediction" if change.weights else None, "point_color": MUTED, "size": size}
    asked = _bare(model, intervals="usual", line_color=MUTED, **looks)
    if change.group:
        return Chart(asked), _unnamed_groups(tried, size)
    own = _bare(tried, line_color=ACCENT, **looks)
    axes = (tried.sample.x, change.log_x), (tried.sample.y, change.log_y)
    reach = [np.ptp(values) for values, is_log in axes if is_log]
    if reach and max(reach) < np.log(50) and not (model.comparison or change.exclude):
        x, y = span(tried), tried.line.at(span(tried))
        curve = Curve(np.exp(x) if change.log_x else x, np.exp(y) if change.log_y else y, ACCENT)
        rows = scatter(model.sample, model.sample.x, model.sample.y, MUTED)
        own = replace(asked, marks=[rows, curve], alt=own.alt, end_labels=())
    return Chart(asked), Chart(own)


def slopes_plot(model: Fit, slopes: Sequence[tuple[str, Estimate, str]], size: Size) -> Chart:
    """Named slopes with their intervals and colours, against zero."""
    found = [in_own_terms(model.y, slope, step(model).size) for _, slope, _ in slopes]
    values, unit = np.array([each for each, _ in found]), found[0][1]
    values = np.where(np.isfinite(values), values, values[:, :1])
    title = f"Change in {model.y.label}{f' ({unit})' if unit else ''} {step(model).per}"
    x = Axis.around(title, values, np.zeros(1))
    rows = -np.arange(len(slopes), dtype=float)
    y = Axis("", rows[-1] - 0.6, 0.6)
    marks: list[Mark] = [Curve(np.zeros(2), np.array([y.low, y.high]), INK, dashed=True)]
    for color in dict.fromkeys(color for *_, color in slopes):
        at = [i for i, each in enumerate(slopes) if each[2] == color]
        weight = 1.4 if len(slopes) <= MOST_PANELS else 0.4
        marks += [
            Segments(values[at, 1], rows[at], values[at, 2], rows[at], color, weight),
            Points(values[at, 0], rows[at], color, [slopes[i][0] for i in at], scale=weight**0.7),
        ]
    labels = []
    for (name, slope, color), row in zip(slopes, rows, strict=True):
        own = per_step(model, slope).signed if len(slopes) <= 2 else ""
        labels.append(EndLabel(row, ": ".join(filter(None, [shortened(name, 24), own])), color))
    alt = f"{x.title}, with its interval, set against zero."
    picture = Picture(marks, x, y, alt, size=size, is_small=len(slopes) > 10, is_bare=True)
    return Chart(replace(picture, end_labels=labels if len(slopes) <= MOST_PANELS else ()))


def prediction_plot(model: Fit, answers: Sequence[Answers], size: Size) -> Chart:
    """Each prediction with its interval for one new row, in a fan where the line is extended."""
    asked = on_fit_scale(answers[0].table.x.to_numpy(), model.x)
    drawing = by_group(model, []) if model.comparison else _plain(model)
    marks, named, panels = list(drawing.marks), [], drawing.panels
    for i, each in enumerate(answers if len(answers) <= MOST_PANELS else []):
        color = series(i) if 1 < len(answers) <= MOST_SERIES else ACCENT
        own = _predicted(each.line, asked, color, (i - (len(answers) - 1) / 2) * (not panels))
        if panels:
            small = (replace(m, scale=0.5) if isinstance(m, Points) else m for m in own)
            list(panels.values())[i].extend(small)
            continue
        behind = [mark for mark in own if isinstance(mark, Band)]
        marks = [*behind, *marks, *(mark for mark in own if not isinstance(mark, Band))]
        if model.comparison:
            end = np.array([max(asked.max(), each.line.line.x_range[1])])
            named.append((Curve(end, each.line.line.at(end), color), drawing.named[i][1]))
    alt = f"{model.y.label} against {model.x.label}, with each prediction and its interval."
    picture = _framed(model, Drawing(marks, named or drawing.named, panels), alt, size, asked)
    has_room = np.diff(np.sort(picture.x.fraction(asked)), prepend=-1).min() > 0.08
    if not model.comparison and has_room:
        names = [row[0] for row in shown(model.y, answers[0].values)]
        picture = with_names(picture, asked, model.line.at(asked), names, ACCENT)
    return Chart(picture)


def _plain(model: Fit) -> Drawing:
    rows = scatter(model.sample, model.sample.x, model.sample.y, MUTED)
    return Drawing([rows, line_of(model)], [])


def _predicted(line: Fit, asked: np.ndarray, color: str, shift: float) -> list[Mark]:
    """`shift` sets the bars of several groups side by side."""
    (low, high), marks = line.line.x_range, list[Mark]()
    for edge, beyond in ((low, asked[asked < low]), (high, asked[asked > high])):
        if len(beyond):
            x = np.linspace(edge, beyond[np.abs(beyond - edge).argmax()], 24)
            marks.append(Curve(x, line.line.at(x), color, dashed=True))
            if line.sigma:
                marks.append(lines.band(line, "prediction", x[1:], color))
    at = asked + 0.006 * shift * np.ptp(np.r_[asked, low, high])
    if line.sigma:
        ends = lines.band(line, "prediction", asked, color)
        marks.append(Segments(at, ends.lower, at, ends.upper, color, 0.7))
    return [*marks, Points(at, line.line.at(asked), color, scale=1.2 if not shift else 0.9)]
