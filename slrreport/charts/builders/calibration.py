"""Charts of a calibration, on which the low standards can be told apart."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from slrreport.charts.builders.axes import Axis
from slrreport.charts.builders.parts import rule
from slrreport.charts.builders.placing import with_names
from slrreport.charts.builders.scatter import MOST_POINTS
from slrreport.charts.chart import Chart, Size
from slrreport.charts.marks import Boxes, Curve, Labels, Mark, Picture, Points, Segments
from slrreport.charts.style.roles import ACCENT, GOOD, INK, MUTED
from slrreport.stats.asked import Unknown
from slrreport.stats.calibration import Calibration
from slrreport.stats.line import Floats
from slrreport.text.numbers import number
from slrreport.text.units import title

WIDE_RANGE = 15
MOST_NAMED = 8


def is_wide(calibration: Calibration) -> bool:
    """Then the axes are logarithmic, and blanks cannot be drawn."""
    standards = calibration.standards
    used = standards[standards.x != 0]
    return bool(used.x.min() > 0 and used.y.min() > 0 and used.x.max() >= WIDE_RANGE * used.x.min())


def _axis(text: str, is_log: bool, *values: Floats) -> Axis:
    return Axis.around(text, *values, scale="log" if is_log else "linear")


def calibration_plot(calibration: Calibration, unknowns: Sequence[Unknown], size: Size) -> Chart:
    model, is_log = calibration.model, is_wide(calibration)

    def placed(x: Floats, y: Floats) -> tuple[Floats, Floats, np.ndarray]:
        fits = np.isfinite(x) & (((x > 0) & (y > 0)) | (not is_log))
        return (np.log(x[fits]), np.log(y[fits]), fits) if is_log else (x[fits], y[fits], fits)

    standards = calibration.standards[:: len(calibration.standards) // MOST_POINTS + 1]
    x, y, _ = placed(standards.x.to_numpy(), standards.y.to_numpy())
    read = [each for each in unknowns if each.has_result][:MOST_POINTS]
    found_x, found_y, fits = placed(
        *np.array([(each.answer.x, each.answer.y) for each in read]).reshape(-1, 2).T
    )
    names = [
        each.name or number(each.answer.x) for each, fit in zip(read, fits, strict=True) if fit
    ]
    across, up = (
        _axis(title(model.x), is_log, np.r_[x, found_x]),
        _axis(title(model.y), is_log, np.r_[y, found_y]),
    )

    every = np.r_[x, found_x]
    along = across.shown(np.linspace(every.min(), every.max(), 120))
    heights = model.y.to_numbers(
        model.line.at(np.log(along.clip(1e-300)) if model.x.log else along)
    )
    marks: list[Mark] = [
        Curve(*placed(along, heights)[:2], INK),
        Points(x, y, ACCENT, name="standards"),
    ]
    if len(found_x) > 3 * MOST_NAMED:  # A crowd would hide the line and the standards.
        marks.insert(0, Points(found_x, found_y, GOOD, names, shape=3, scale=0.8, name="unknowns"))
        marks[-1] = Points(x, y, ACCENT, scale=1.4, name="standards")
    elif len(found_x):
        drops = Segments(found_x, found_y, found_x, np.full(len(found_x), up.low), GOOD, 0.3)
        found = Points(found_x, found_y, GOOD, names, shape=3, scale=1.15, name="unknowns")
        marks = [drops, *marks, found]
    alt = f"{model.y.label} against {model.x.label}: the standards, their line and the unknowns."
    picture = Picture(marks, across, up, alt, size=size, legend_title="" if len(found_x) else None)
    if 0 < len(names) <= MOST_NAMED:
        named = with_names(picture, found_x, found_y, names, GOOD).marks[len(marks) :]
        picture = replace(picture, marks=[*marks, *(m for m in named if not isinstance(m, Points))])
    return Chart(picture)


def range_plot(calibration: Calibration, size: Size) -> Chart:
    """The levels on one axis, with the limits and the stretch that can be reported."""
    is_log, (low, high) = is_wide(calibration), calibration.reportable

    def placed(*values: float) -> Floats:
        found = np.array(
            [value for value in values if value > 0 or (not is_log and math.isfinite(value))]
        )
        return np.log(found) if is_log else found

    levels, limits = (
        placed(*calibration.levels.x[:MOST_POINTS]),
        placed(calibration.lod, calibration.loq),
    )
    marks: list[Mark] = [Points(levels, np.zeros(len(levels)), INK)]
    if low < high:
        marks.insert(
            0, Boxes(placed(low), np.array([-0.35]), placed(high), np.array([0.35]), ACCENT, 0.25)
        )
    if len(limits):
        tops = np.array([-0.5, 0.5])
        marks += [
            Segments(limits, np.zeros(2), limits, tops, MUTED),
            Labels(limits, 1.5 * tops, ["LOD", "LOQ"], MUTED),
        ]
    across = _axis(title(calibration.model.x), is_log, np.r_[levels, limits])
    alt = "The standards' levels, the limits, and shaded the range that can be reported."
    return Chart(Picture(marks, across, Axis("", -1, 1), alt, size=size, is_bare=True))


def recovery_plots(calibration: Calibration, weightings: Sequence[str], size: Size) -> list[Chart]:
    """One for each weighting, on the same axes."""
    found = [calibration.recoveries(each) for each in weightings]
    is_log, every = is_wide(calibration), len(found[0][0]) // MOST_POINTS + 1
    x = (np.log(found[0][0]) if is_log else found[0][0])[::every]
    across = _axis(title(calibration.model.x), is_log, x)
    up = Axis.around(
        "recovery (%)", np.array([98.0, 102.0]), *(y[np.isfinite(y)] for _, y in found)
    )
    full = rule(across, 100.0)
    colors = [MUTED, ACCENT][-len(found) :]
    alt = (
        f"Each standard's back-calculated {calibration.model.x.label}, as a percentage of its own."
    )
    return [
        Chart(Picture([full, Points(x, y[::every], color)], across, up, alt, size=size))
        for (_, y), color in zip(found, colors, strict=True)
    ]
