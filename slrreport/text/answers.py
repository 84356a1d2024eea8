"""Tables of y from x and of x from y, each from its group's own line where there are groups."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from slrreport.stats.answers import Answers, Doubt, calibrations_of, predictions_of
from slrreport.stats.model import Fit
from slrreport.stats.variables import Variable, days_of, on_fit_scale
from slrreport.text.names import listed
from slrreport.text.numbers import UNDEFINED, alike, date, number, percent, trimmed
from slrreport.text.remedy import manner
from slrreport.text.tables import Table
from slrreport.text.units import DAYS, title, value


def predicted(model: Fit, x: Any) -> Table:
    """y at each x, with the interval for the mean and that for one new row."""
    rows, asked = [], [value(model.x, at, 12) for at in on_fit_scale(x, model.x)]
    for answers in predictions_of(model, x):
        table = answers.table
        notes = remarks(model, answers, model.y)
        for at, row, note in zip(asked, table.itertuples(), notes, strict=True):
            fitted, *ends = alike(
                [row.fitted, row.confidence_lower, row.confidence_upper],
            )
            single = alike([row.fitted, row.prediction_lower, row.prediction_upper])[1:]
            spans = [
                " to ".join(pair) if answers.line.sigma else UNDEFINED for pair in (ends, single)
            ]
            rows.append((answers.group, at, fitted, *spans, note))
    level, mean = percent(model.level), "typical value" if model.y.log else "mean"
    intervals = f"{level} CI for the {mean}", f"{level} for one new row"
    return _table(model, [title(model.x), title(model.y), *intervals, "Note"], rows, "rrrrl")


def calibrated(model: Fit, y: Any = True) -> Table:
    """x for each y. True stands for the rows of the data that have a y and no x."""
    rows = []
    for answers in calibrations_of(model, y):
        notes, sigma = remarks(model, answers, model.x), answers.line.sigma
        for row, note in zip(answers.table.itertuples(), notes, strict=True):
            found = [row.x, row.lower, row.upper] if sigma else [row.x] * 3
            x, lower, upper = _dates(found) if model.x.kind == "date" else alike(found)
            interval = f"{lower} to {upper}" if row.bounded else "unbounded"
            reading = (
                trimmed(row.y)
                if row.readings == 1
                else f"{trimmed(row.y, 6)} (mean of {row.readings})"
            )
            name = [row.Index] if y is True else []
            rows.append((answers.group, *name, reading, x, interval if sigma else UNDEFINED, note))
    header = [title(model.y), title(model.x), f"{percent(model.level)} interval", "Note"]
    if y is True:
        return _table(model, ["Sample", *header], rows, "lrrrl")
    return _table(model, header, rows, "rrrl")


def _table(model: Fit, header: list[str], rows: list[tuple[str, ...]], align: str) -> Table:
    """Each row starts with its group, which is dropped where there are none."""
    if model.comparison:
        return Table(["Group", *header], rows, "l" + align)
    return Table(header, [row[1:] for row in rows], align)


def remarks(model: Fit, answers: Answers, found: Variable) -> Iterator[str]:
    """What a reader must know about each answer, which is a value of `found`."""
    for is_beyond, doubt in zip(answers.table.extrapolation, answers.doubts, strict=True):
        place = "extrapolation" if is_beyond else "in range"
        if not doubt:
            yield place
        else:
            fault = _fault(model, answers.line, doubt, found)
            yield f"{place}; {fault}" if is_beyond else fault


def _fault(model: Fit, line: Fit, doubt: Doubt, found: Variable) -> str:
    odd = listed(line.checks.influence.rows)
    causes = {"curve": "the data curve", "rows": f"of {odd}", "both": f"of the curve and {odd}"}
    cause = causes[doubt.cause]
    if math.isnan(doubt.value):
        return f"not to be used, because {cause}"
    remedy = model.assessment.remedy
    how = {"curve": "along the curve", "rest": f"without {odd}"}.get(doubt.source)
    how = how or (manner(model, remedy.change) if remedy else "")
    better = (
        value(found, doubt.value)
        if found.is_time
        else number(found.to_numbers(np.array(doubt.value)).item())
    )
    sides = ("late", "early") if found.is_time else ("high", "low")
    return f"too {sides[doubt.is_too_low]}, because {cause}: {better} {how}"


def _dates(moments: list[pd.Timestamp]) -> list[str]:
    """A date and its limits, rounded to the largest unit that still tells them apart."""
    days = days_of(pd.Series(moments, dtype="datetime64[ms]"))
    width = days[2] - days[1]
    unit = next((DAYS[u] for u in ("day", "minute") if not width < 4 * DAYS[u]), DAYS["second"])
    return [date(day) for day in np.round(days / unit) * unit]
