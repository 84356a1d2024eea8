"""The remedy that was tried, in words and as options."""

from typing import Any

import numpy as np

from slrreport.shell import flag, shell_word
from slrreport.stats.model import Fit
from slrreport.stats.remedies import Change, odd_places
from slrreport.text.names import capitalised, joined, listed
from slrreport.text.numbers import counted
from slrreport.text.phrases import does, spoken, statement


def options(model: Fit, change: Change) -> dict[str, Any]:
    """The arguments of `fit` that adopt a change."""
    rows = model.sample.source.row_names(np.array(change.exclude, dtype=np.intp))
    found = {
        "log_x": change.log_x,
        "log_y": change.log_y,
        "weights": change.weights,
        "group": change.group and change.group.name,
        "exclude": rows,
    }
    return {key: value for key, value in found.items() if value}


def flags(model: Fit, change: Change) -> str:
    words = []
    for key, value in options(model, change).items():
        values = [] if value is True else value if isinstance(value, list) else [value]
        words += [flag(key), *map(shell_word, values)]
    return " ".join(words)


def with_weights(rule: str) -> str:
    return "without weights" if rule == "none" else f"with weights of {rule.replace('^2', '²')}"


def manner(model: Fit, change: Change) -> str:
    """Such as "with a log scale for weight", to follow a verb or to open a sentence."""
    logged = [
        spoken(v.label) for v, log in ((model.x, change.log_x), (model.y, change.log_y)) if log
    ]
    rows = model.sample.distinct_names(np.flatnonzero(np.isin(model.sample.places, change.exclude)))
    # The report card judges rows on the scale that was asked for, and may name others.
    why = ""
    if set(change.exclude) - set(odd_places(model)):
        why = f", which then {'stands' if len(rows) == 1 else 'stand'} apart"
    column = change.group and spoken(model.sample.source.label_of(change.group.name))
    return joined(
        f"with a log scale for {logged[0]}" if len(logged) == 1 else "",
        "on log scales" if len(logged) == 2 else "",
        with_weights(change.weights) if change.weights else "",
        f"within the groups by {column}" if change.group else "",
        f"without {listed(rows, most=5)}{why}" if rows else "",
        by=" and ",
    )


def brief_manner(change: Change) -> str:
    """As `manner`, without the names of columns or rows."""
    return joined(
        ("", "on a log scale", "on log scales")[change.log_x + change.log_y],
        "with weights" if change.weights else "",
        "within groups" if change.group else "",
        "without the odd rows" if change.exclude else "",
        by=" and ",
    )


def _varying(model: Fit) -> str:
    if (direction := model.assessment.direction) == "unclear":
        return "the slope differs from group to group"
    moves = does(model.y, "rise" if direction == "positive" else "fall")
    return f"{moves} in every group, at different rates"


def result(model: Fit) -> str:
    """What the remedy's own fit shows. It names no group, since their column was not asked for."""
    if not (slope := model.assessment.slope):
        return _varying(model)
    return statement(model, slope)


def title(model: Fit) -> str:
    found = model.assessment.remedy
    assert found
    how, tried = manner(model, found.change), found.model
    slope = tried.assessment.slope
    shows = _varying(tried)
    if slope and slope.excludes_zero:
        shows = statement(tried, slope, has_interval=False)
    elif slope:
        shows = "no clear slope is left"
    says_fit = model.assessment.finding != "hidden_reversal" and len(how + shows) <= 95
    fits = " the line fits:" if says_fit else ""
    return f"{capitalised(how)},{fits} {shows}"


def loss(model: Fit) -> str:
    found = model.assessment.remedy
    assert found
    before, after = (sum(line.n for line in fit.lines) for fit in (model, found.model))
    lost = before - after - len(found.change.exclude)
    return f"That leaves {counted(lost, 'row')} without a group’s line" if lost > 0 else ""


def remedy(model: Fit) -> str:
    seen = model.assessment
    if not seen.needs_remedy:
        return ""
    if not seen.remedy and model.weights_name:
        return "With weights, no remedy that was tried clears the checks. Try the fit without them."
    if not seen.remedy:
        return (
            "Logs, weights, the other columns’ groups and leaving out odd rows were tried where "
            "they apply. None of them clears the checks."
        )
    change, how = seen.remedy.change, manner(model, seen.remedy.change)
    cleared = "" if seen.finding == "hidden_reversal" else " the line fits:"
    left = "Its residuals are not normal, so single predictions are less sure. "
    arguments = ", ".join(f"{key}={value!r}" for key, value in options(model, change).items())
    return (
        f"{capitalised(how)},{cleared} {result(seen.remedy.model)}. "
        f"{left if seen.remedy.is_partial else ''}"
        f"To adopt it, add {flags(model, change)} ({arguments} in Python)."
        + (f" {lost}." if (lost := loss(model)) else "")
    )
