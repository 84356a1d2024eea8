"""Tables of y from x and of x from y, each from its group's own line where there are groups."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from slrreport.stats.answers import Answers, Doubt, calibrations_of, predictions_of
from slrreport.stats.model import Fit
from slrreport.stats.variables import Variable, days_of, on_fit_scale
from slrreport.text.names import listed
from slrreport.text.numbers import UNDEFINED, alike, counted, date, number, percent, trimmed
from slrreport.text.phrases import amount, does, grouped, name
from slrreport.text.remedy import manner
from slrreport.text.tables import Table
from slrreport.text.units import DAYS, value
from slrreport.text.units import title as axis_title


def predicted(model: Fit, x: Any) -> Table:
    """y at each x, with the interval for the mean and that for one new row."""
    return prediction_table(model, predictions_of(model, x))


def prediction_table(model: Fit, found: Sequence[Answers]) -> Table:
    rows, asked = [], _asked(model, found[0])
    for answers in found:
        table = answers.table
        notes = remarks(model, answers, model.y)
        for at, row, note in zip(asked, table.itertuples(), notes, strict=True):
            fitted, *ends = _shown(
                model.y, [row.fitted, row.confidence_lower, row.confidence_upper]
            )
            single = _shown(model.y, [row.fitted, row.prediction_lower, row.prediction_upper])[1:]
            spans = [
                " to ".join(pair) if answers.line.sigma else UNDEFINED for pair in (ends, single)
            ]
            rows.append((answers.group, at, fitted, *spans, note))
    level, mean = percent(model.level, 6), "typical value" if model.y.log else "mean"
    intervals = f"{level} CI for the {mean}", f"{level} for one new row"
    return _table(
        model, [axis_title(model.x), axis_title(model.y), *intervals, "Note"], rows, "rrrrl"
    )


def calibrated(model: Fit, y: Any = True) -> Table:
    """x for each y. True stands for the rows of the data that have a y and no x."""
    return calibration_table(model, calibrations_of(model, y))


def calibration_table(model: Fit, found: Sequence[Answers]) -> Table:
    rows, has_names = [], not isinstance(found[0].table.index, pd.RangeIndex)
    for answers in found:
        notes, sigma = remarks(model, answers, model.x), answers.line.sigma
        for row, note in zip(answers.table.itertuples(), notes, strict=True):
            limits = [row.x, row.lower, row.upper] if sigma else [row.x] * 3
            x, lower, upper = _shown(model.x, limits)
            interval = f"{lower} to {upper}" if row.bounded else "unbounded"
            reading = (
                trimmed(row.y)
                if row.readings == 1
                else f"{trimmed(row.y, 6)} (mean of {row.readings})"
            )
            sample = [row.Index] if has_names else []
            rows.append(
                (answers.group, *sample, reading, x, interval if sigma else UNDEFINED, note)
            )
    header = [
        axis_title(model.y),
        axis_title(model.x),
        f"{percent(model.level, 6)} interval",
        "Note",
    ]
    if has_names:
        return _table(model, ["Sample", *header], rows, "lrrrl")
    return _table(model, header, rows, "rrrl")


def _asked(model: Fit, answers: Answers) -> list[str]:
    return [value(model.x, at, 12) for at in on_fit_scale(answers.table.x.to_numpy(), model.x)]


def title(model: Fit, predictions: Sequence[Answers], calibrations: Sequence[Answers]) -> str:
    """The furthest prediction, or else the first reading."""
    if not predictions:
        return _reading_title(model, calibrations)
    last = int(predictions[0].table.x.to_numpy().argmax())
    at = _asked(model, predictions[0])[last]
    is_time = model.x.is_time or (
        model.structure.order and model.structure.order.is_x and not model.x.unit
    )
    where = f"For {at}" if is_time else f"Where {does(model.x, 'be')} {amount(at, model.x.unit)}"
    rows = sorted((each.table.iloc[last] for each in predictions), key=lambda row: row.fitted)
    y, unit = name(model.y), model.y.unit
    if len(rows) > 1:
        low, high = (
            amount(alike([r.fitted, r.confidence_lower, r.confidence_upper])[0], unit)
            for r in (rows[0], rows[-1])
        )
        return f"{where}, the groups’ lines put {y} between {low} and {high}"
    fitted = amount(
        alike([rows[0].fitted, rows[0].confidence_lower, rows[0].confidence_upper])[0], unit
    )
    if doubt := predictions[0].doubts[last]:
        verdict = (
            "cannot be trusted"
            if math.isnan(doubt.value)
            else f"is too {'low' if doubt.is_too_low else 'high'}"
        )
        return f"{where}, the line puts {y} at {fitted}, which {verdict}"
    _, *ends = alike([rows[0].fitted, rows[0].prediction_lower, rows[0].prediction_upper])
    spread = (
        f", and probably between {grouped(ends[0])} and {grouped(ends[1])}" if model.sigma else ""
    )
    return f"{where}, expect {y} near {fitted}{spread}"


def _reading_title(model: Fit, found: Sequence[Answers]) -> str:
    count = sum(len(each.table) for each in found)
    if count > 1 or model.x.is_time or found[0].doubts[0]:
        return f"The line gives {name(model.x)} for {counted(count, 'reading')}"
    row = found[0].table.iloc[0]
    x = amount(alike([row.x, row.lower, row.upper])[0], model.x.unit)
    return f"A reading of {amount(trimmed(row.y), model.y.unit)} puts {name(model.x)} at {x}"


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


def _shown(variable: Variable, values: list[Any]) -> list[str]:
    """A value and its limits, as the column writes them."""
    if variable.kind == "time":
        return [value(variable, one) for one in values]
    return _dates(values) if variable.kind == "date" else alike(values)


def _dates(moments: list[pd.Timestamp]) -> list[str]:
    """A date and its limits, rounded to the largest unit that still tells them apart."""
    days = days_of(pd.Series(moments, dtype="datetime64[ms]"))
    width = days[2] - days[1]
    unit = next((DAYS[u] for u in ("day", "minute") if not width < 4 * DAYS[u]), DAYS["second"])
    return [date(day) for day in np.round(days / unit) * unit]
