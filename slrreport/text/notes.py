"""What a reader must know about how the data were read and used."""

import numpy as np

from slrreport.columns import WEIGHT_RULES
from slrreport.stats.model import Fit
from slrreport.text.markup import Text
from slrreport.text.names import listed
from slrreport.text.numbers import counted, fraction, percent
from slrreport.text.phrases import group_label
from slrreport.text.units import clock, value


def excluded_names(model: Fit) -> list[str]:
    if not (excluded := model.excluded):
        return []
    names = excluded.distinct_names(np.arange(len(excluded.x)))
    if model.x.is_time and excluded.labels is None:
        return [f"{value(model.x, x)} ({name})" for name, x in zip(names, excluded.x, strict=True)]
    return names


def rows_used(model: Fit, link: str = ";") -> str:
    """Such as "116 rows; 37 left out", for wherever the fit is reported."""
    left_out = model.n_missing + model.n_zero_weight + len(excluded_names(model))
    return counted(model.n, "row") + (f"{link} {left_out:,} left out" if left_out else "")


def without_label(model: Fit) -> str:
    """For the line that leaves the odd rows out."""
    rows = model.checks.influence.rows
    if len(rows) != 1:
        return "without them"
    return f"without {rows[0]}" if len(rows[0]) < 10 else "without it"


def chart_key(model: Fit) -> list[str]:
    """What the main chart shows beside rows and lines."""
    is_banded = (
        model.sigma and len(model.groups) <= 20 and model.assessment.finding != "hidden_reversal"
    )
    return [
        *([f"shaded: the {percent(model.level, 6)} confidence band"] if is_banded else []),
        *([f"hollow: {listed(names)}, left out"] if (names := excluded_names(model)) else []),
    ]


def quality(model: Fit) -> str:
    uncentred = "" if model.line.has_intercept else "uncentred "
    r_squared = model.assessment.r_squared if model.comparison else model.r_squared
    return f"{uncentred}R² = {fraction(r_squared)}; {rows_used(model)}"


def notes(model: Fit) -> tuple[Text, ...]:
    source = model.sample.source
    found = list(source.notes)
    if model.n_missing:
        rows = listed(source.row_names(model.missing[:10]), model.n_missing, most=10)
        found.append(f"Left out for a missing value: {counted(model.n_missing, 'row')} ({rows}).")
    if model.n_zero_weight:
        rule = WEIGHT_RULES.get(model.weights_name)
        cause = f"a zero in {rule[0]}, which has no weight" if rule else "a weight of zero"
        found.append(f"Left out for {cause}: {counted(model.n_zero_weight, 'row')}.")
    if source.conditions:
        found.insert(0, f"Only rows with {' and '.join(map(str, source.conditions))} are used.")
    if names := [*excluded_names(model), *model.excluded_unknowns]:
        found.append(f"Left out on request: {listed(names, most=20, length=60)}.")
    if model.weights_name:
        found.append(
            f"Rows are weighted by {model.weights_name}. "
            "A new observation is taken to have the weight of the rows near its x."
        )
    time = clock(model)
    if time and time.days > 1 and getattr(model.x.period, "unit", "") != time.unit:
        found.append(f"A {time.unit} counts as {time.days:g} days.")
    if logged := [variable.label for variable in (model.x, model.y) if variable.log]:
        found.append(f"The line is fitted to the natural logarithm of {' and of '.join(logged)}.")
    for variable in (model.x, model.y):
        if variable.kind == "boolean":
            found.append(f"In {variable.label}, true counts as 1 and false as 0.")
    if model.y.kind == "boolean":
        found.append("A line can put a share below 0 or above 1. Logistic regression cannot.")
    if not model.line.has_intercept:
        found.append(
            "The line is forced through the origin, so its R² is uncentred and cannot be "
            "compared with that of a line with an intercept."
        )
    if model.grouping and (lost := [g for g in model.grouping.names if g not in model.groups]):
        names = [group_label(model, group) for group in lost]
        found.append(f"Too few rows or x values for a line of their own: {listed(names, most=10)}.")
    return tuple(map(Text, found + _not_computable(model)))


def _not_computable(model: Fit) -> list[str]:
    if model.line.y_norm == 0:
        return [f"As {model.y.label} never varies, R², tests and intervals cannot be computed."]
    if model.line.residual_norm == 0:
        return ["The fit is exact, so tests, intervals, AIC and BIC cannot be computed."]
    influence = model.checks.influence
    if influence.evidence.get("leverage") == 1 and not influence.groups:
        return [
            f"The line must pass through {listed(influence.rows)}, whose leverage is one. Its "
            "scaled residuals, its Cook’s distance and the HC3 errors cannot be computed."
        ]
    return []
