"""The charts behind the report card. With groups, each row is held against its own line."""

import numpy as np
from scipy import special

from slrreport.charts.builders.axes import Axis
from slrreport.charts.builders.parts import axis_of, rule
from slrreport.charts.builders.placing import with_names
from slrreport.charts.builders.scatter import DENSITY_NOTE, is_dense, scatter
from slrreport.charts.chart import Chart, Size
from slrreport.charts.marks import Curve, Picture, Points
from slrreport.charts.style.roles import ALARM, INK, MUTED
from slrreport.stats.model import Fit
from slrreport.stats.residuals import Residuals
from slrreport.stats.rows import largest
from slrreport.stats.sample import Sample
from slrreport.text.card import card
from slrreport.text.names import joined
from slrreport.text.units import unit_of_differences


def residual_plot(model: Fit, size: Size = Picture.size) -> Chart:
    """Residuals against x. A curve or a fan in them is a fault of the line."""
    sample, residual = Residuals(model).sample, Residuals(model).weighted
    unit = "log scale" if model.y.log else unit_of_differences(model.y)
    name = (
        "weighted residual" if model.weights_name else f"residual ({unit})" if unit else "residual"
    )
    x = axis_of(model.x, None, [sample.x])
    picture = Picture(
        marks=[scatter(sample, sample.x, residual), rule(x)],
        x=x,
        y=Axis.around(name, residual, np.zeros(1)),
        alt=f"Residuals against {model.x.label}. {card(model)['linearity'].words}",
        caption=_caption(model, sample),
        size=size,
    )
    if is_dense(sample) and residual.any():
        at = largest(np.abs(residual), 3)
        picture = with_names(picture, sample.x[at], residual[at], sample.names(at))
    return Chart(picture)


def qq_plot(model: Fit, size: Size = Picture.size) -> Chart:
    """Standardised residuals against the values that a normal distribution expects."""
    sample, residual = Residuals(model).sample, Residuals(model).standardised
    n = len(residual)
    if is_dense(sample):
        # Even steps along the axis keep every row in the tails, and thin the crowded middle.
        limit = -special.ndtri(0.5 / n)
        shares = special.ndtr(np.linspace(-limit, limit, 400))
        ranks = np.unique((shares * n).astype(np.intp).clip(0, n - 1))
        observed, labels = np.sort(residual)[ranks], []
    else:
        ranks, order = np.arange(n), np.argsort(residual, kind="stable")
        observed, labels = residual[order], sample.names(order)
    offset = 3 / 8 if n <= 10 else 1 / 2  # R's plotting positions.
    expected = special.ndtri((ranks + 1 - offset) / (n + 1 - 2 * offset))
    ends = expected[[0, -1]]
    points = Points(expected, observed, labels=labels)
    picture = Picture(
        marks=[Curve(ends, ends, MUTED, dashed=True), points],
        x=Axis.around("expected if normal", expected),
        y=Axis.around("standardised residual", observed, ends),
        alt=f"Normal Q-Q plot of the residuals. {card(model)['normality'].words}",
        caption=_caption(model, sample, f"{len(ranks)} quantiles of {n:,} rows"),
        size=size,
    )
    return Chart(picture)


def influence_plot(model: Fit, size: Size = Picture.size) -> Chart:
    """Residual against leverage, with the rows of greatest Cook's distance named."""
    rows = Residuals(model)
    sample, leverage, residual, at = rows.sample, rows.leverage, rows.standardised, rows.notable
    x = Axis.around("leverage", leverage, np.zeros(1))
    picture = Picture(
        marks=[scatter(sample, leverage, residual), rule(x)],
        x=x,
        y=Axis.around("standardised residual", residual, np.array([-2.0, 2.0])),
        alt=f"Residuals against leverage. {card(model)['influence'].words}",
        caption=_caption(model, sample),
        size=size,
    )
    color = ALARM if len(rows.decisive) else INK
    return Chart(with_names(picture, leverage[at], residual[at], sample.names(at), color))


def _caption(model: Fit, sample: Sample, if_dense: str = "") -> str:
    drawn = if_dense or f"{len(sample.x):,} rows; {DENSITY_NOTE}"
    whose = "From each group’s own line" if model.groups else ""
    return joined(whose, drawn if is_dense(sample) else "", by="; ")
