"""Parts that most charts of a fit have: its axes and its line."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from slrreport.charts.builders.axes import Axis, period_shown, scale_of
from slrreport.charts.marks import Curve
from slrreport.charts.style.roles import INK, MUTED
from slrreport.errors import SlrError
from slrreport.stats.line import Floats
from slrreport.stats.model import Fit
from slrreport.stats.variables import Variable, on_fit_scale
from slrreport.text.units import title


def axis_of(
    variable: Variable,
    own_title: str | None,
    values: Sequence[Floats],
    limits: Sequence[Any] | None = None,
) -> Axis:
    text = title(variable) if own_title is None else own_title
    if limits is None:
        return Axis.around(text, *values, scale=scale_of(variable), period=period_shown(variable))
    ends = on_fit_scale(limits, variable).tolist()
    if len(ends) != 2 or ends[0] >= ends[1]:
        raise SlrError(f"A range is a lowest and a highest value, and this one is {limits}.")
    return Axis(text, ends[0], ends[1], scale_of(variable), period_shown(variable))


def span(model: Fit) -> Floats:
    return np.linspace(*model.line.x_range, 60)


def line_of(model: Fit, color: str = INK, **looks: Any) -> Curve:
    x = span(model)
    return Curve(x, model.line.at(x), color, **looks)


def rule(across: Axis, height: float = 0.0) -> Curve:
    """A dashed line from side to side."""
    return Curve(np.array([across.low, across.high]), np.full(2, height), MUTED, dashed=True)
