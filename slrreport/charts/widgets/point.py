"""Move one observation, and watch the line follow."""

from dataclasses import replace

import numpy as np

from slrreport.charts.builders.axes import Axis
from slrreport.charts.builders.parts import axis_of, line_of, span
from slrreport.charts.builders.scatter import scatter
from slrreport.charts.builders.teaching import shown_rows
from slrreport.charts.chart import Chart
from slrreport.charts.marks import Curve, Picture, Points, Segments
from slrreport.charts.style.roles import ACCENT, CONTRAST, MUTED
from slrreport.charts.widgets.widget import Panel, Widget, names_shown
from slrreport.stats.line import fit_line
from slrreport.stats.model import Fit
from slrreport.text.numbers import number
from slrreport.text.units import slope_factor


def drag_a_point(model: Fit) -> Widget:
    """Points to drag, with the slope, R² and leverage set against the original fit."""
    sample, shown = model.sample, shown_rows(model)
    x, y = axis_of(model.x, None, [sample.x]), axis_of(model.y, None, [sample.y])
    panel = Panel(_widened(x), _widened(y))
    chosen = int(model.rows.leverage[shown].argmax())
    row = shown[[chosen]]
    # On paper the point has been moved to the far side of the data.
    moved_y = np.array([y.high if sample.y[row] < (y.low + y.high) / 2 else y.low])
    names = names_shown(model)

    def on_paper() -> Chart:
        changed = sample.y.copy()
        changed[row] = moved_y
        line = fit_line(sample.x, changed, sample.weights, model.line.has_intercept)
        before, after = (number(b * slope_factor(model)) for b in (model.slope, line.slope))
        marks = [
            scatter(model.sample, sample.x, sample.y, MUTED),
            line_of(model, ACCENT, name=f"before: slope {before}"),
            Curve(span(model), line.at(span(model)), CONTRAST, name=f"after: slope {after}"),
            Segments(sample.x[row], sample.y[row], sample.x[row], moved_y, CONTRAST),
            Points(sample.x[row], moved_y, CONTRAST),
        ]
        alt = f"Moving {names[chosen]} changes the slope from {before} to {after}."
        return Chart(Picture(marks, panel.x, panel.y, alt, alt, legend_title=""))

    spec = panel.data(model) | {
        "sums": panel.sums(model.line),
        "names": names,
        "chosen": chosen,
        "example": panel.y.fraction(moved_y).item(),
    }
    alt = f"Movable points of {model.y.label} against {model.x.label}, and the line they give."
    return Widget("point", spec, alt, on_paper)


def _widened(axis: Axis) -> Axis:
    room = 0.2 * (axis.high - axis.low)
    return replace(axis, low=axis.low - room, high=axis.high + room)
