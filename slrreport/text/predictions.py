"""Predictions as a table and a heading, each from its group's own line where there are groups."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from slrreport.periods import DAYS_IN
from slrreport.stats.asked import Asked
from slrreport.stats.doubts import Answers, Doubt
from slrreport.stats.model import Fit
from slrreport.stats.variables import Variable, days_of, on_fit_scale
from slrreport.text.names import listed, shortened
from slrreport.text.numbers import UNDEFINED, counted, date, in_one_precision, number, percent
from slrreport.text.phrases import adds_up, amount, does, group_heading, grouped, is_over_time, name
from slrreport.text.remedy import brief_manner, manner
from slrreport.text.tables import Table
from slrreport.text.units import title as axis_title
from slrreport.text.units import value

YEAR = re.compile(r"\b(year|yr|jahr|année|año|ano|anno)\b", re.IGNORECASE)
SEASON = "The line leaves the season out, so single periods will lie above or below it."


def predicted(model: Fit, x: Any = (), ahead: int | None = None) -> Table:
    """y at each x and in the periods `ahead`, with intervals for the mean and for one new row."""
    return prediction_table(Asked(model, x, ahead=ahead))


def prediction_table(asked: Asked) -> Table:
    model, rows = asked.model, []
    places = _places(model, asked.predictions[0]) if asked.predictions else []
    for answers in asked.predictions:
        numbers = answers.table.drop(columns=["x", "std_error", "extrapolation"]).to_numpy()
        for at, row, note in zip(
            places, shown(model.y, numbers), remarks(model, answers), strict=True
        ):
            spans = [
                " to ".join(pair) if answers.line.sigma else UNDEFINED
                for pair in (row[1:3], row[3:])
            ]
            rows.append((answers.group, at, row[0], *spans, note))
        if _has_total(asked):
            rows.append(_total_row(asked, answers.group))
    if _has_total(asked) and None in asked.totals:
        rows.append(_total_row(asked, None))
    level, mean = percent(model.level, 6), "typical value" if model.y.log else "mean"
    intervals = f"{level} CI for the {mean}", f"{level} for one new row"
    return by_group(
        model, [axis_title(model.x), axis_title(model.y), *intervals, "Note"], rows, "rrrrl"
    )


def _has_total(asked: Asked) -> bool:
    return len(asked.times_ahead) > 1 and adds_up(asked.model.y)


def _is_doubted(asked: Asked, group: str | None) -> bool:
    """Is one of the periods in this total, for more than the season?"""
    own = (each for each in asked.predictions if group in (None, each.group))
    doubts = (doubt for each in own for doubt in each.doubts[-len(asked.times_ahead) :])
    return any(doubt and doubt.cause != "season" for doubt in doubts)


def _by_season(asked: Asked, group: str | None) -> tuple[str, str] | None:
    """Which way the season makes a total wrong, and the total with it."""
    if (better := asked.with_season(group)) is None:
        return None
    total, *ends = asked.totals[group]
    side = "low" if better > total else "high"
    return side, shown(asked.model.y, np.array([[better, *ends]]))[0][0]


def _total_row(asked: Asked, group: str | None) -> tuple[str, ...]:
    total, *ends = shown(asked.model.y, asked.totals[group].to_numpy()[None])[0]
    count = counted(len(asked.times_ahead), "period")
    note = (
        f"sum of {count}" if _has_one_row_a_period(asked.model) else f"one row in each of {count}"
    )
    if _is_doubted(asked, group):
        note += "; not to be relied on"
    elif wrong := _by_season(asked, group):
        note += f"; too {wrong[0]}, because of the season: {wrong[1]} with it"
    return "All groups" if group is None else group, "Total", total, "", " to ".join(ends), note


def _has_one_row_a_period(model: Fit) -> bool:
    return all(len(np.unique(line.sample.x)) > 0.9 * line.n for line in model.lines)


def by_group(model: Fit, header: list[str], rows: Sequence[tuple[str, ...]], align: str) -> Table:
    """Each row starts with its group, which is dropped where there are none."""
    if len(model.groups) > 1:
        return Table(
            [group_heading(model), *header],
            [(shortened(row[0], 60), *row[1:]) for row in rows],
            "l" + align,
        )
    return Table(header, [row[1:] for row in rows], align)


def _places(model: Fit, answers: Answers) -> list[str]:
    return [value(model.x, at, 12) for at in on_fit_scale(answers.table.x.to_numpy(), model.x)]


def title(asked: Asked) -> str:
    """The total of the periods ahead, or else the furthest prediction."""
    model, predictions = asked.model, asked.predictions
    y, unit, count = name(model.y), model.y.unit, len(asked.times_ahead)
    places = _places(model, predictions[0])
    if (
        _has_total(asked)
        and _has_one_row_a_period(model)
        and (len(predictions) == 1 or None in asked.totals)
    ):
        total, low, high = shown(model.y, list(asked.totals.values())[-1].to_numpy()[None])[0]
        whole = " over all groups" if None in asked.totals else ""
        if _is_doubted(asked, None):
            return (
                f"From {places[-count]} to {places[-1]}, {y} would total {amount(total, unit)}"
                f"{whole}, but {'not every line fits' if whole else 'the line does not fit'}"
            )
        if wrong := _by_season(asked, list(asked.totals)[-1]):
            return (
                f"From {places[-count]} to {places[-1]}, {y} would total {amount(total, unit)}"
                f"{whole}, which is too {wrong[0]}: {amount(wrong[1], unit)} with the season"
            )
        return (
            f"From {places[-count]} to {places[-1]}, expect {y} to total "
            f"{amount(total, unit)}{whole} ({grouped(low)} to {grouped(high)})"
        )
    last = int(predictions[0].table.x.to_numpy().argmax())
    is_time = is_over_time(model)
    where = (
        f"For {places[last]}"
        if is_time
        else f"Where {does(model.x, 'be')} {amount(places[last], model.x.unit)}"
    )
    columns = [
        "fitted",
        "confidence_lower",
        "confidence_upper",
        "prediction_lower",
        "prediction_upper",
    ]
    rows = [
        (each.table.fitted[last], shown(model.y, each.table[columns].to_numpy())[last])
        for each in predictions
    ]
    (_, lowest), (_, highest) = min(rows), max(rows)
    doubts = [doubt for each in predictions if (doubt := each.doubts[last])]
    if len(rows) > 1:
        lacks = ", but leave out the season" if any(each.has_season for each in doubts) else ""
        return (
            f"{where}, the groups’ lines put {y} between {amount(lowest[0], unit)} and "
            f"{amount(highest[0], unit)}{lacks}"
        )
    if doubt := predictions[0].doubts[last]:
        verdict = (
            "cannot be trusted"
            if math.isnan(doubt.value)
            else f"is too {'low' if doubt.is_too_low else 'high'}"
        )
        if doubt.cause == "season":
            better = _better(predictions[0], last, doubt)
            verdict += f": {amount(better, unit)} with the season"
        return f"{where}, the line puts {y} at {amount(lowest[0], unit)}, which {verdict}"
    spread = (
        f", and probably between {grouped(lowest[3])} and {grouped(lowest[4])}"
        if model.sigma
        else ""
    )
    return f"{where}, expect {y} near {amount(lowest[0], unit)}{spread}"


def season(asked: Asked) -> str:
    is_seasonal = any(line.judgement.seen.season for line in asked.model.lines)
    return SEASON if is_seasonal and asked.predictions else ""


def remarks(model: Fit, answers: Answers) -> Iterator[str]:
    """What a reader must know about each prediction."""
    pairs = zip(answers.table.extrapolation, answers.doubts, strict=True)
    for row, (is_beyond, doubt) in enumerate(pairs):
        place = "extrapolation" if is_beyond else "in range"
        if not doubt:
            yield place
            continue
        if doubt.cause == "season":
            side, better = "low" if doubt.is_too_low else "high", _better(answers, row, doubt)
            words = f"too {side}, because of the season: {better} with it"
        else:
            words = fault(model, answers.line, doubt, model.y)
        yield f"{place}; {words}" if is_beyond else words


def _better(answers: Answers, row: int, doubt: Doubt) -> str:
    """As precise as the prediction that it stands beside."""
    y, limits = answers.line.y, answers.table.filter(regex="lower|upper").iloc[row]
    if y.is_time:
        return value(y, doubt.value)
    return shown(y, np.array([[y.to_numbers(np.array(doubt.value)).item(), *limits]]))[0][0]


def fault(model: Fit, line: Fit, doubt: Doubt, found: Variable) -> str:
    """Why an answer, which is a value of `found`, is wrong, and what is nearer the truth."""
    odd = listed(line.checks.influence.rows)
    causes = {"curve": "the data curve", "rows": f"of {odd}", "both": f"of the curve and {odd}"}
    cause = causes[doubt.cause]
    if math.isnan(doubt.value):
        return f"not to be used, because {cause}"
    remedy = model.assessment.remedy
    how = {"curve": "along the curve", "rest": f"without {odd}"}.get(doubt.source)
    how = how or (manner(model, remedy.change) if remedy else "")
    own = found.to_numbers(np.array(doubt.value)).item()
    better = value(found, doubt.value) if found.is_time else number(own)
    if len(how) > 32:  # It would be repeated in row after row.
        rest = "without it" if len(line.checks.influence.rows) == 1 else "without them"
        how = brief_manner(remedy.change) if remedy and doubt.source == "remedy" else rest
    if doubt.has_season:
        cause, how = f"{cause}, and of the season", f"{how}, with the season"
    sides = ("late", "early") if found.is_time else ("high", "low")
    return f"too {sides[doubt.is_too_low]}, because {cause}: {better} {how}"


def shown(variable: Variable, rows: Any) -> list[list[str]]:
    """Rows of a value and its limits, as the column writes them and to one precision."""
    if variable.kind == "time":
        return [[value(variable, one) for one in row] for row in rows]
    if variable.kind == "date":
        return [_dates(list(row)) for row in rows]
    is_year = YEAR.search(variable.label) and all(1500 < row[0] < 2200 for row in rows)
    return [row if is_year else list(map(grouped, row)) for row in in_one_precision(rows)]


def _dates(moments: list[pd.Timestamp]) -> list[str]:
    """A date and its limits, rounded to the largest unit that still tells them apart."""
    days = days_of(pd.Series(moments, dtype="datetime64[ms]"))
    units = (DAYS_IN[unit] for unit in ("day", "minute"))
    unit = next((size for size in units if not days[2] - days[1] < 4 * size), DAYS_IN["second"])
    return [date(day) for day in np.round(days / unit) * unit]
