"""The charts behind the report card."""

import numpy as np
from scipy import special

from slrreport.charts.axes import Axis
from slrreport.charts.chart import Chart, Size
from slrreport.charts.marks import Curve, Picture, Points
from slrreport.charts.palette import MUTED
from slrreport.charts.parts import axis_of
from slrreport.charts.placing import with_names
from slrreport.charts.scatter import DENSITY_NOTE, is_dense, scatter
from slrreport.stats.line import Floats
from slrreport.stats.model import Fit
from slrreport.stats.rows import largest
from slrreport.text.card import evidence


def residual_plot(model: Fit, size: Size = Picture.size) -> Chart:
    """Residuals against x. A curve or a fan in them is a fault of the line."""
    residual = model.rows.residual * model.rows.root_weights
    unit = "log scale" if model.y.log else model.y.unit
    name = "weighted residual" if model.weights_name else "residual"
    x = axis_of(model.x, None, [model.sample.x])
    picture = Picture(
        marks=[scatter(model, model.sample.x, residual), _zero(x)],
        x=x,
        y=Axis.around(f"{name} ({unit})" if unit else name, residual, np.zeros(1)),
        alt=f"Residuals against {model.x.label}. {evidence(model.checks.linearity)}",
        caption=_note(model),
        size=size,
    )
    if is_dense(model) and model.sigma:
        at = largest(np.abs(residual), 3)
        picture = with_names(picture, model.sample.x[at], residual[at], model.sample.names(at))
    return Chart(picture)


def qq_plot(model: Fit, size: Size = Picture.size) -> Chart:
    """Standardised residuals against the values that a normal distribution expects."""
    residual, labels = _scaled_residuals(model), []
    ranks = np.arange(model.n)
    if is_dense(model):
        # Even steps along the axis keep every row in the tails, and thin the crowded middle.
        limit = -special.ndtri(0.5 / model.n)
        shares = special.ndtr(np.linspace(-limit, limit, 400))
        ranks = np.unique((shares * model.n).astype(np.intp).clip(0, model.n - 1))
        observed = np.sort(residual)[ranks]
    else:
        order = np.argsort(residual, kind="stable")
        observed, labels = residual[order], model.sample.names(order)
    offset = 3 / 8 if model.n <= 10 else 1 / 2  # R's plotting positions.
    expected = special.ndtri((ranks + 1 - offset) / (model.n + 1 - 2 * offset))
    ends = expected[[0, -1]]
    picture = Picture(
        marks=[
            Curve(ends, ends, MUTED, "", dashed=True),
            Points(expected, observed, name="", labels=labels),
        ],
        x=Axis.around("expected if normal", expected),
        y=Axis.around("standardised residual", observed, ends),
        alt=f"Normal Q-Q plot of the residuals. {evidence(model.checks.normality)}",
        caption=f"{len(ranks)} quantiles of {model.n:,} rows" if is_dense(model) else "",
        size=size,
    )
    return Chart(picture)


def influence_plot(model: Fit, size: Size = Picture.size) -> Chart:
    """Residual against leverage, with the rows of greatest Cook's distance named."""
    leverage, residual = model.rows.leverage, _scaled_residuals(model)
    named = [*model.checks.influence.positions, *model.rows.most_influential[:3]]
    at = np.array(list(dict.fromkeys(named)), dtype=np.intp)[:5]
    x = Axis.around("leverage", leverage, np.zeros(1))
    picture = Picture(
        marks=[scatter(model, leverage, residual), _zero(x)],
        x=x,
        y=Axis.around("standardised residual", residual, np.array([-2.0, 2.0])),
        alt=f"Residuals against leverage. {evidence(model.checks.influence)}",
        caption=_note(model),
        size=size,
    )
    return Chart(with_names(picture, leverage[at], residual[at], model.sample.names(at)))


def _scaled_residuals(model: Fit) -> Floats:
    """A row that the line must pass through has no scaled residual, and is drawn at zero."""
    values = model.rows.standardised
    return np.nan_to_num(values) if np.isnan(values).any() else values


def _zero(x: Axis) -> Curve:
    return Curve(np.array([x.low, x.high]), np.zeros(2), MUTED, "", dashed=True)


def _note(model: Fit) -> str:
    return f"{model.n:,} rows; {DENSITY_NOTE}" if is_dense(model) else ""
