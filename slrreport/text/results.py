"""A fit's results as tables for readers, in the units of its equation."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from slrreport.stats.estimates import Estimate
from slrreport.stats.model import Fit
from slrreport.stats.variables import MICROSECONDS_A_DAY
from slrreport.text.card import TITLES, VERDICTS, evidence
from slrreport.text.equations import equation, shown_line
from slrreport.text.markup import Markdown, bullets, paragraphs
from slrreport.text.notes import rows_used
from slrreport.text.numbers import (
    UNDEFINED,
    alike,
    date,
    fraction,
    number,
    p_cell,
    percent,
    trimmed,
)
from slrreport.text.sentences import describe
from slrreport.text.tables import Table
from slrreport.text.units import clock, title, value


def coefficients(model: Fit) -> Table:
    """Intercept and slope with their intervals, and the wider interval that a check calls for."""
    time, terms = clock(model), {}
    if time:
        terms[f"Value at {date(time.start)}"] = model.height_at(time.start)
    elif model.line.has_intercept:
        terms["Intercept"] = model.intercept_estimate
    slope = _slope_name(model)
    terms[slope] = _as_shown(model, model.slope_estimate)
    if model.guarded_slope != model.slope_estimate:
        is_serial = model.checks.independence.status == "concern"
        kind = "allowing for dependence" if is_serial else "robust (HC3)"
        terms[f"{slope}, {kind}"] = _as_shown(model, model.guarded_slope)
    digits = shown_line(model)[2]
    rows = [
        (name, trimmed(t.estimate, digits), number(t.std_error), _interval(t), p_cell(t.p))
        for name, t in terms.items()
    ]
    return Table(
        ["Term", "Estimate", "Std. error", f"{percent(model.level)} CI", "p"], rows, "lrrrr"
    )


def _slope_name(model: Fit) -> str:
    time = clock(model)
    return f"Slope per {time.unit}" if time else "Slope"


def _as_shown(model: Fit, slope: Estimate) -> Estimate:
    days = time.days if (time := clock(model)) else 1.0
    return replace(slope, estimate=slope.estimate * days, std_error=slope.std_error * days)


def _interval(term: Estimate) -> str:
    return " to ".join(alike(term.ci)) if term.std_error else UNDEFINED


def statistics(model: Fit) -> str:
    """The measures of the whole fit, on one line."""
    uncentred = "" if model.line.has_intercept else "uncentred "
    return (
        f"{rows_used(model)}; {uncentred}R² {fraction(model.r_squared)} "
        f"(adjusted {fraction(model.adj_r_squared)}); residual SD {number(model.sigma)}; "
        f"F(1, {model.line.df}) {number(model.f)}; "
        f"AIC {number(model.aic, 4)}; BIC {number(model.bic, 4)}"
    )


def report_card(model: Fit) -> Table:
    """The five checks, each with its verdict and its evidence."""
    rows = [(TITLES[c.name], VERDICTS[c.status], evidence(c)) for c in model.checks]
    return Table(["Check", "Verdict", "Evidence"], rows, "lll")


def comparison(models: Mapping[str, Fit]) -> Table:
    """Several fits side by side, with the verdicts of their report cards."""
    columns = [
        [number(model.intercept), number(model.slope, 2), number(model.r_squared, 2)]
        + [VERDICTS[check.status] for check in model.checks]
        for model in models.values()
    ]
    rows = zip(["Intercept", "Slope", "R²", *TITLES.values()], *columns, strict=True)
    return Table(["Fit", *models], list(rows), "l" + "r" * len(models))


def variables(model: Fit) -> Table:
    rows = []
    for role, variable, values in (("x", model.x, model.sample.x), ("y", model.y, model.sample.y)):
        digits = max(len(alike([values.min(), values.max()])[0]), 6)
        ends = (value(variable, end, min(digits, 15)) for end in (values.min(), values.max()))
        named = "" if variable.label == variable.name else f", column {variable.name}"
        rows.append((role, title(variable) + named, *ends))
    return Table(["Role", "Variable", "Lowest", "Highest"], rows, "llrr")


def group_slopes(model: Fit) -> Table:
    """Each group's slope, with the interval that its own checks call for."""
    rows = []
    for name, group in model.groups.items():
        slope = _as_shown(model, group.guarded_slope)
        concerns = ", ".join(check.name.replace("_", " ") for check in group.checks.concerns)
        unchecked = all(check.status == "unknown" for check in group.checks)
        verdict = concerns or ("not checked" if unchecked else "none")
        results = number(slope.estimate), _interval(slope), fraction(group.r_squared)
        rows.append((name, f"{group.n:,}", *results, verdict))
    header = ["Group", "Rows", _slope_name(model), f"{percent(model.level)} CI", "R²", "Concerns"]
    return Table(header, rows, "lrrrrl")


def predicted(model: Fit, x: Any) -> Table:
    """y at each x, from each group's own line where there are groups."""
    return _by_group(model, lambda fit: _predicted(fit, x))


def calibrated(model: Fit, y: Any) -> Table:
    """x for each y, from each group's own line where there are groups."""
    return _by_group(model, lambda fit: _calibrated(fit, y))


def _by_group(model: Fit, make: Callable[[Fit], Table]) -> Table:
    tables = {name: make(group) for name, group in model.groups.items()}
    if not tables:
        return make(model)
    first = next(iter(tables.values()))
    rows = [(name, *row) for name, table in tables.items() for row in table.rows]
    return Table(["Group", *first.header], rows, "l" + first.align)


def _predicted(model: Fit, x: Any) -> Table:
    rows = []
    for row in model.predict(x).itertuples():
        limits = row.confidence_lower, row.confidence_upper
        fitted, lower, upper = alike([row.fitted, *limits])
        single = " to ".join(alike([row.prediction_lower, row.prediction_upper]))
        intervals = (f"{lower} to {upper}", single) if model.sigma else (UNDEFINED, UNDEFINED)
        rows.append((_asked(row.x), fitted, *intervals, _remark(row)))
    level, mean = percent(model.level), "typical value" if model.y.log else "mean"
    intervals = f"{level} CI for the {mean}", f"{level} for one new row"
    return Table([title(model.x), title(model.y), *intervals, "Note"], rows, "rrrrl")


def _calibrated(model: Fit, y: Any) -> Table:
    rows = []
    for row in model.calibrate(y).itertuples():
        found = [row.x, row.lower, row.upper]
        x, lower, upper = _dates(model, found) if model.x.kind == "date" else alike(found)
        interval = f"{lower} to {upper}" if row.bounded else "unbounded: the slope could be zero"
        rows.append((_asked(row.y), x, interval if model.sigma else UNDEFINED, _remark(row)))
    header = [title(model.y), title(model.x), f"{percent(model.level)} interval", "Note"]
    return Table(header, rows, "rrrl")


def _dates(model: Fit, moments: list[pd.Timestamp]) -> list[str]:
    """To the day, or to the second where the data span less than a few days."""
    time = clock(model)
    unit = "D" if time and time.days >= 1 else "s"
    stamps = np.array([m.to_datetime64() for m in moments]).astype(f"datetime64[{unit}]")
    days = (stamps - np.datetime64(0, "us")) / np.timedelta64(1, "us") / MICROSECONDS_A_DAY
    return [date(day) for day in days]


def _asked(asked: float | pd.Timestamp) -> str:
    return date(asked.timestamp() / 86_400) if isinstance(asked, pd.Timestamp) else trimmed(asked)


def _remark(row: Any) -> str:
    return "extrapolation" if row.extrapolation else "in range"


def summary(model: Fit) -> Markdown:
    """How a Fit shows itself in a notebook or a document."""
    words = describe(model)
    return paragraphs(
        words.headline,
        equation(model),
        coefficients(model),
        statistics(model),
        group_slopes(model) if model.groups else "",
        report_card(model),
        bullets([*words.concerns, *words.notes]),
    )
