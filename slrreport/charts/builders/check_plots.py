"""A small picture for each check, of the very residuals that it judged."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from scipy import special

from slrreport.charts.builders.axes import Axis
from slrreport.charts.builders.parts import axis_of, rule
from slrreport.charts.chart import Chart, Size
from slrreport.charts.marks import Curve, Mark, Picture, Points
from slrreport.charts.style.roles import ACCENT, ALARM, MUTED
from slrreport.stats.checks.check import Check
from slrreport.stats.checks.normality import judged
from slrreport.stats.inspection import Inspection
from slrreport.stats.line import Floats
from slrreport.stats.model import Fit
from slrreport.stats.residuals import Residuals
from slrreport.stats.rows import largest, spaced
from slrreport.text.card import TITLES, card
from slrreport.text.names import shortened
from slrreport.text.phrases import group_label

MOST_POINTS = 500


@dataclass(frozen=True)
class Sketch:
    x: Floats
    y: Floats
    y_title: str
    x_title: str | None = None  # None is the fit's own x.
    extra: tuple[Mark, ...] = ()
    has_zero: bool = True


def check_plot(model: Fit, check: Check, size: Size) -> Chart:
    found = SKETCHES.get(check.name, _residuals)(model, check)
    x, y = found.x, found.y
    if len(x) > MOST_POINTS:
        at = np.unique(
            np.r_[spaced(len(x), MOST_POINTS), largest(np.abs(y)), x.argmin(), x.argmax()]
        )
        x, y = x[at], y[at]
    across = axis_of(model.x, None, [x]) if found.x_title is None else Axis.around(found.x_title, x)
    marks = [
        *([rule(across)] if found.has_zero else []),
        Points(x, y, ACCENT, scale=0.7),
        *found.extra,
    ]
    alt = (
        f"{TITLES[check.name]}: {found.y_title} against {across.title}. "
        f"{card(model)[check.name].words}"
    )
    up = Axis.around(
        found.y_title, y, np.zeros(1), *(m.y for m in found.extra if isinstance(m, Curve))
    )
    return Chart(Picture(marks, across, up, alt, size=size, is_small=True))


def _joined(model: Fit, values: Callable[[Inspection], Floats]) -> Floats:
    return np.concatenate([values(line.judgement.seen) for line in model.lines])


def _x(model: Fit) -> Floats:
    return _joined(model, lambda seen: seen.kept.sample.x)


def _scores(seen: Inspection) -> Floats:
    """About the curve, if there is one, and in units of their own spread."""
    if not seen.has_residuals:
        return np.zeros(seen.kept.line.n)
    residual = seen.residual * seen.kept.root_weights
    return residual / (residual.std() or 1)


def _at_fault(model: Fit, check: Check) -> tuple[Fit, str]:
    """A curve belongs to one group, so only that group's rows may stand behind it."""
    if not (check.groups and check.status == "concern"):
        return model, ""
    return model.groups[check.group], f", {shortened(group_label(model, check.group), 20)}"


def _residuals(model: Fit, _: Check) -> Sketch:
    """For a check without a picture of its own."""
    return Sketch(_x(model), _joined(model, lambda seen: seen.kept.weighted_residual), "residual")


def _linearity(model: Fit, check: Check) -> Sketch:
    model, whose = _at_fault(model, check)
    seen, extra = model.lines[0].judgement.seen, []
    if seen.curve and not (model.weights_name or model.comparison):
        x = np.linspace(*seen.kept.line.x_range, 50)
        extra.append(Curve(x, seen.curve.departure(x), ALARM))
    title = "residual, season removed" if seen.season and not whose else f"residual{whose}"
    return replace(_residuals(model, check), y_title=title, extra=tuple(extra))


def _equal_spread(model: Fit, check: Check) -> Sketch:
    model, whose = _at_fault(model, check)
    seen, x = model.lines[0].judgement.seen, _x(model)
    along = np.linspace(x.min(), x.max(), 50)
    typical = Curve(along, np.full(50, 0.8), MUTED, dashed=True)  # The mean of |z|.
    if check.status == "concern" and seen.scatter:
        drawn, own = (
            seen.scatter.sd(at) / seen.scatter.sigma for at in (along, seen.examined.sample.x)
        )
        typical = Curve(along, 0.8 * drawn / np.sqrt(np.mean(own**2)), ALARM)
    sizes = np.abs(_joined(model, _scores))
    return Sketch(x, sizes, f"size of residual{whose}", extra=(typical,), has_zero=False)


def _normality(model: Fit, _: Check) -> Sketch:
    observed = np.sort(
        _joined(model, lambda seen: judged(seen)[0] if seen.has_residuals else _scores(seen))
    )
    expected = special.ndtri((np.arange(len(observed)) + 0.5) / len(observed))
    ends = expected[[0, -1]]
    line = Curve(ends, ends, MUTED, dashed=True)
    return Sketch(expected, observed, "scaled residual", "expected if normal", (line,), False)


def _influence(model: Fit, _: Check) -> Sketch:
    rows = Residuals(model)
    at, x, y = rows.decisive, rows.leverage, rows.standardised
    marked = (Points(x[at], y[at], ALARM, rows.sample.names(at)),) if len(at) else ()
    return Sketch(x, y, "scaled residual", "leverage", marked)


def _independence(model: Fit, check: Check) -> Sketch:
    seen = model.named_lines[check.group].judgement.seen
    residual = seen.rows.weighted_residual
    title = "residual"
    if model.comparison and check.groups:
        title += f", {shortened(group_label(model, check.group), 20)}"
    if seen.subjects is not None:
        means = np.bincount(seen.subjects, residual) / np.bincount(seen.subjects)
        ranks = means.argsort().argsort() + 1.0
        return Sketch(ranks[seen.subjects], residual, title, "subjects, from lowest to highest")
    rows = seen.rows
    if not seen.season and seen.has_residuals:
        rows = seen.kept
        residual = seen.residual * rows.root_weights * rows.line.residual_norm
    if seen.order and not seen.order.is_x:  # By rank, since the times were not asked for.
        order = np.argsort(rows.sample.of_source(seen.order.times), kind="stable")
        return Sketch(np.arange(1.0, len(order) + 1), residual[order], title, "rows in time order")
    order = np.argsort(rows.sample.x, kind="stable")
    x, y = rows.sample.x[order], residual[order]
    path = (Curve(x, y, ALARM if check.status == "concern" else MUTED, 0.8),)
    return Sketch(x, y, title, extra=path if len(x) <= MOST_POINTS else ())


SKETCHES: dict[str, Callable[[Fit, Check], Sketch]] = {
    "linearity": _linearity,
    "equal_spread": _equal_spread,
    "normality": _normality,
    "influence": _influence,
    "independence": _independence,
}
