"""Predictions as a table and a heading, each from its group's own line where there are groups."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from slrreport.periods import DAYS_IN
from slrreport.stats.asked import Asked
from slrreport.stats.doubts import Answers, Doubt
from slrreport.stats.model import Fit
from slrreport.stats.variables import Variable, days_of, on_fit_scale
from slrreport.text.names import joined, listed, shortened
from slrreport.text.numbers import UNDEFINED, counted, date, in_one_precision, number, percent
from slrreport.text.phrases import adds_up, amount, does, group_heading, grouped, is_over_time, name
from slrreport.text.remedy import brief_manner, manner
from slrreport.text.tables import Table
from slrreport.text.units import title as axis_title
from slrreport.text.units import value

YEAR = re.compile(r"\b(year|yr|jahr|année|año|ano|anno)\b", re.IGNORECASE)
SEASON = "The line leaves the season out, so single periods will lie above or below it."
DOUBT = "▲"


class Row(NamedTuple):
    group: str
    x: str
    y: str
    for_mean: str
    for_one: str
    note: str
    is_doubted: bool


def predicted(model: Fit, x: Any = (), ahead: int | None = None) -> Table:
    """y at each x and in the periods `ahead`, with intervals for the mean and for one new row."""
    return prediction_table(Asked(model, x, ahead=ahead))


def prediction_table(asked: Asked, is_brief: bool = False) -> Table:
    """A brief one has no interval for the mean, and notes only if one of them is a doubt."""
    model, rows = asked.model, _rows(asked)
    level, mean = percent(model.level, 6), "typical value" if model.y.log else "mean"
    header = {
        "x": axis_title(model.x),
        "y": axis_title(model.y),
        "for_mean": f"{level} CI for the {mean}",
        "for_one": f"{level} for one new row",
        "note": "Note",
    }
    if is_brief:
        del header["for_mean"]
        if not any(row.is_doubted for row in rows):
            del header["note"]
    cells = [(row.group, *(getattr(row, field) for field in header)) for row in rows]
    align = "".join("l" if field == "note" else "r" for field in header)
    return by_group(model, list(header.values()), cells, align)


def side_by_side(asked: Asked) -> tuple[Table, str] | None:
    """A row per group and a column per x, and its key. Of many x, the first and the last two."""
    rows = {(row.group, row.x): row for row in _rows(asked)}
    groups, places = (list(dict.fromkeys(each)) for each in zip(*rows, strict=True))
    if len(places) == 1:
        return None
    cells = {
        at: joined(DOUBT if row.is_doubted else "", f"{row.y} ({row.for_one})")
        for at, row in rows.items()
    }
    lacking = []
    if len(places) > 3 and (len(places) > 4 or 4 * max(map(len, cells.values())) > 100):
        places, lacking = [places[0], *places[-2:]], places[1:-2]
    body = [(shortened(g, 60), *(cells.get((g, x), "") for x in places)) for g in groups]
    corner = f"{axis_title(asked.model.y)}, by {group_heading(asked.model)}"
    is_marked = any(row.is_doubted and row.x in places for row in rows.values())
    key = f"{DOUBT} Not to be relied on, since a line behind it fails a check" if is_marked else ""
    more = f"The report also has {listed(lacking, most=2)}" if lacking else ""
    return Table([corner, *places], body, "l" + "r" * len(places)), joined(more, key, by=" · ")


def _rows(asked: Asked) -> list[Row]:
    model, rows = asked.model, []
    for each in asked.predictions:
        numbers, notes = shown(model.y, each.values), remarks(model, each)
        for x, cells, note, doubt in zip(_places(asked), numbers, notes, each.doubts, strict=True):
            spans = [" to ".join(ends) for ends in (cells[1:3], cells[3:])]
            for_mean, for_one = spans if each.line.sigma else (UNDEFINED, UNDEFINED)
            rows.append(Row(each.group, x, cells[0], for_mean, for_one, note, bool(doubt)))
        if _has_total(asked):
            rows.append(_total_row(asked, each.group))
    if _has_total(asked) and None in asked.totals:
        rows.append(_total_row(asked, None))
    return rows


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


def _total_row(asked: Asked, group: str | None) -> Row:
    total, *ends = shown(asked.model.y, asked.totals[group].to_numpy()[None])[0]
    count, doubt = counted(len(asked.times_ahead), "period"), ""
    if _is_doubted(asked, group):
        doubt = "not to be relied on"
    elif wrong := _by_season(asked, group):
        doubt = f"too {wrong[0]}, because of the season: {wrong[1]} with it"
    what = "sum of" if _has_one_row_a_period(asked.model) else "one row in each of"
    note, whose = (
        joined(f"{what} {count}", doubt, by="; "),
        "All groups" if group is None else group,
    )
    return Row(whose, "Total", total, "", " to ".join(ends), note, bool(doubt))


def _has_one_row_a_period(model: Fit) -> bool:
    return all(len(np.unique(line.sample.x)) > 0.9 * line.n for line in model.lines)


def by_group(model: Fit, header: list[str], rows: Sequence[tuple[str, ...]], align: str) -> Table:
    """Each row starts with its group, which is dropped where there are none."""
    if len(model.groups) > 1:
        named = [(shortened(row[0], 60), *row[1:]) for row in rows]
        return Table([group_heading(model), *header], named, "l" + align)
    return Table(header, [row[1:] for row in rows], align)


def _places(asked: Asked) -> list[str]:
    x, given = asked.model.x, asked.predictions[0].table.x.to_numpy()
    return [value(x, at, 12) for at in on_fit_scale(given, x)]


def title(asked: Asked) -> str:
    """The total of the periods ahead, or else the furthest prediction."""
    is_summed = len(asked.predictions) == 1 or None in asked.totals
    if is_summed and _has_total(asked) and _has_one_row_a_period(asked.model):
        return _total_title(asked)
    model, predictions = asked.model, asked.predictions
    y, unit = name(model.y), model.y.unit
    last = int(predictions[0].table.x.to_numpy().argmax())
    place = _places(asked)[last]
    where = f"Where {does(model.x, 'be')} {amount(place, model.x.unit)}"
    where = f"For {place}" if is_over_time(model) else where
    rows = [(each.table.fitted[last], shown(model.y, each.values)[last]) for each in predictions]
    (_, lowest), (_, highest) = min(rows), max(rows)
    found = amount(lowest[0], unit)
    doubts = [doubt for each in predictions if (doubt := each.doubts[last])]
    if len(rows) > 1:
        lacks = ", but leave out the season" if any(each.has_season for each in doubts) else ""
        if any(each.cause != "season" for each in doubts):
            lacks = ", but not every line fits"
        highest_found = amount(highest[0], unit)
        return f"{where}, the groups’ lines put {y} between {found} and {highest_found}{lacks}"
    if doubt := predictions[0].doubts[last]:
        verdict = f"is too {'low' if doubt.is_too_low else 'high'}"
        if math.isnan(doubt.value):
            verdict = "cannot be trusted"
        elif doubt.cause == "season":
            verdict += f": {amount(_better(predictions[0], last, doubt), unit)} with the season"
        return f"{where}, the line puts {y} at {found}, which {verdict}"
    spread = f", and probably between {grouped(lowest[3])} and {grouped(lowest[4])}"
    return f"{where}, expect {y} near {found}{spread if model.sigma else ''}"


def _total_title(asked: Asked) -> str:
    y, places, group = asked.model.y, _places(asked), list(asked.totals)[-1]
    total, low, high = shown(y, asked.totals[group].to_numpy()[None])[0]
    during = f"From {places[-len(asked.times_ahead)]} to {places[-1]}"
    found = amount(total, y.unit) + (" over all groups" if group is None else "")
    if _is_doubted(asked, None):
        misfit = "not every line fits" if group is None else "the line does not fit"
        return f"{during}, {name(y)} would total {found}, but {misfit}"
    if wrong := _by_season(asked, group):
        better = f"too {wrong[0]}: {amount(wrong[1], y.unit)} with the season"
        return f"{during}, {name(y)} would total {found}, which is {better}"
    return f"{during}, expect {name(y)} to total {found} ({grouped(low)} to {grouped(high)})"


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
    y, limits = answers.line.y, answers.values[row, 1:]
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
