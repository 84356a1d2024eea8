"""Drag the line, and watch the squares and Q."""

from dataclasses import replace
from functools import partial

import numpy as np

from slrreport.charts.builders.axes import Axis
from slrreport.charts.builders.parts import axis_of
from slrreport.charts.builders.teaching import offset_plot
from slrreport.charts.widgets.widget import Panel, Widget, names_shown
from slrreport.stats.model import Fit
from slrreport.text.units import clock, slope_factor

RINGS = 7


def drag_the_line(model: Fit) -> Widget:
    """A line to drag, its residuals as squares, and its place on the contours of Q."""
    sample, best = model.sample, model.line
    ends = best.at(np.array(best.x_range))
    panel = Panel(axis_of(model.x, None, [sample.x]), axis_of(model.y, None, [sample.y, ends]))
    # Q is a bowl around the line with an intercept, also where ours is held to the origin.
    free = model.with_intercept.line
    spread = free.x_norm / free.total_weight**0.5

    # Seen from a distant origin the contours would close into a single streak.
    zero = time.start if (time := clock(model)) else 0.0
    is_near = abs(free.x_centre.value - zero) < 5 * spread
    pivot = zero if is_near else free.x_centre.value
    slope_reach = max(
        1.3 * abs(best.slope), abs(best.slope - free.slope) * 1.3, 0.6 * panel.slope_unit
    )
    turn = np.linspace(0, 2 * np.pi, 73)
    rings = []
    for reach in slope_reach * np.arange(1, RINGS + 1) / (RINGS - 1):
        slopes, lift = reach * np.cos(turn), reach * spread * np.sin(turn)
        heights = free.at(np.array([pivot])) + lift + slopes * (pivot - free.x_centre.value)
        rings.append((heights, (free.slope + slopes) * slope_factor(model)))
    name = "intercept" if is_near else "height at the mean of x"
    data = panel.data(model)
    bowl = Panel(Axis.around(name, rings[-2][0]), Axis.around(data["slopeName"], rings[-2][1]))

    first_guess = replace(best, slope=0.0 if best.has_intercept else best.slope / 2)
    spec = data | {
        "sums": panel.sums(free),
        "names": names_shown(model),
        "guess": panel.line(first_guess),
        "origin": None if best.has_intercept else panel.sums(best),
        "pivot": panel.x.fraction(np.array([pivot])).item(),
        "yRange": [panel.y.low, panel.y.high],
        "bowl": {
            "axes": bowl.axes(),
            "ranges": [[axis.low, axis.high] for axis in (bowl.x, bowl.y)],
            "rings": [bowl.path(*ring) for ring in rings],
        },
    }
    alt = f"A movable line on {model.y.label} against {model.x.label}, with its squared residuals."
    return Widget("line", spec, alt, partial(offset_plot, model))
