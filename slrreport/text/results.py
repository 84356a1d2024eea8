"""A fit's results as tables for readers, in the units of its equation."""

from collections.abc import Mapping
from dataclasses import replace

from slrreport.stats.estimates import Estimate
from slrreport.stats.model import Fit
from slrreport.text.card import TITLES, VERDICTS, card
from slrreport.text.equations import equation, shown_line
from slrreport.text.markup import Markdown, bullets, paragraphs
from slrreport.text.notes import quality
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
from slrreport.text.units import clock, slope_factor, slope_name, title, value


def coefficients(model: Fit) -> Table:
    """Intercept and slope with their intervals, and the wider interval that a check calls for."""
    time, terms = clock(model), {}
    if time:
        terms[f"Value at {date(time.start)}"] = model.height_at(time.start)
    elif model.line.has_intercept:
        terms["Intercept"] = model.intercept_estimate
    slope = slope_name(model).capitalize()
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


def _as_shown(model: Fit, slope: Estimate) -> Estimate:
    days = slope_factor(model)
    return replace(slope, estimate=slope.estimate * days, std_error=slope.std_error * days)


def _r_squared(model: Fit) -> str:
    return fraction(model.r_squared) + ("" if model.line.has_intercept else " uncentred")


def _interval(term: Estimate) -> str:
    return " to ".join(alike(term.ci)) if term.std_error else UNDEFINED


def statistics(model: Fit) -> str:
    """The measures of the whole fit, on one line."""
    return (
        f"{quality(model)}; adjusted R² {fraction(model.adj_r_squared)}; "
        f"residual SD {number(model.sigma)}; "
        f"F(1, {model.line.df}) {number(model.f)}; "
        f"AIC {number(model.aic, 4)}; BIC {number(model.bic, 4)}"
    )


def report_card(model: Fit) -> Table:
    """The five checks, each with its verdict and its evidence."""
    rows = [(TITLES[name], VERDICTS[seen.status], seen.words) for name, seen in card(model).items()]
    return Table(["Check", "Verdict", "Evidence"], rows, "lll")


def comparison(models: Mapping[str, Fit]) -> Table:
    """Several fits side by side, with the verdicts of their report cards."""
    columns = [
        [*map(number, shown_line(model)[:2]), _r_squared(model)]
        + [VERDICTS[check.status] for check in model.checks]
        for model in models.values()
    ]
    rows = zip(["Intercept", "Slope", "R²", *TITLES.values()], *columns, strict=True)
    return Table(["Fit", *map(str, models)], list(rows), "l" + "r" * len(models))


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
    groups = list(model.groups.items())
    if len(groups) > 8:  # Too many to take in, unless in order.
        groups.sort(key=lambda named: -named[1].slope)
    for name, group in groups:
        slope = _as_shown(model, group.guarded_slope)
        concerns = ", ".join(check.name.replace("_", " ") for check in group.checks.concerns)
        unchecked = all(check.status == "unknown" for check in group.checks)
        verdict = concerns or ("not checked" if unchecked else "none")
        results = number(slope.estimate), _interval(slope), _r_squared(group)
        rows.append((name, f"{group.n:,}", *results, verdict))
    header = [
        "Group",
        "Rows",
        slope_name(model).capitalize(),
        f"{percent(model.level)} CI",
        "R²",
        "Concerns",
    ]
    return Table(header, rows, "lrrrrl")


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
