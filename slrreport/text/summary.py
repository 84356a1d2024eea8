"""The short words of a findings deck: its title, its large figures, and what to take away."""

import math
from typing import Literal, NamedTuple

from slrreport.stats.asked import Asked
from slrreport.stats.estimates import Estimate
from slrreport.stats.model import Fit
from slrreport.text import points
from slrreport.text.names import joined, listed
from slrreport.text.notes import without_label
from slrreport.text.numbers import counted, number, percent
from slrreport.text.phrases import (
    Change,
    amount,
    change,
    group_column,
    group_phrase,
    is_over_time,
    opening,
    per_step,
    spoken,
    step,
    than,
)
from slrreport.text.units import unit_of_differences, value


class Key(NamedTuple):
    value: str
    lines: tuple[str, ...]
    tone: Literal["", "accent", "concern"] = ""


def title(model: Fit, is_calibration: bool = False) -> str:
    y, x = spoken(model.y.label), spoken(model.x.label)
    if is_calibration:
        return f"Calibration of {y} against {x}"
    subject = f"{y} over time" if is_over_time(model) else f"{y} and {x}"
    return opening(f"{subject}, by {group_column(model)}" if model.comparison else subject)


def titles(asked: Asked) -> dict[str, str]:
    return {"title": title(asked.model, asked.is_calibration), "subtitle": subtitle(asked.model)}


def subtitle(model: Fit) -> str:
    span = f", {extent(model)}" if is_over_time(model) else ""
    if not (span or model.x.kind == "boolean") and len(model.x.label) < 30:
        span = f", {spoken(model.x.label)} from {extent(model)}"
    chosen = listed([str(each) for each in model.sample.source.conditions])
    return f"{counted(model.n, 'row')}{span}{f', with {chosen}' if chosen else ''}"


def extent(model: Fit) -> str:
    """From the lowest x to the highest."""
    low, high = (value(model.x, end, 6 if is_over_time(model) else 4) for end in model.line.x_range)
    if model.x.is_time or not model.x.unit:
        return f"{low} to {high}"
    sign = amount("1", model.x.unit)
    return (
        f"{amount(low, '' if sign.startswith('1') else model.x.unit)} to "
        f"{amount(high, model.x.unit)}"
    )


def _key(found: Change, words: str) -> Key:
    """A long unit goes with the small words."""
    number_, space, unit = found.signed.partition(" ")
    if len(found.signed) > 14 and space and "× 10" not in found.signed[: len(number_) + 5]:
        return Key(number_, (f"{unit} {words}", found.signed_interval))
    return Key(found.signed, (words, found.signed_interval))


def rival_slopes(model: Fit, is_brief: bool = False) -> dict[str, Estimate]:
    """Where the finding doubts the line: the slope to believe, and then the line's own."""
    seen = model.assessment
    if seen.slope and seen.rival and seen.finding == "misses_origin":
        return {"with an intercept": seen.rival.guarded_slope, "through the origin": seen.slope}
    if seen.slope and seen.rival:
        rows = listed(seen.checks.influence.rows, most=2)
        without = without_label(model) if is_brief else f"without {rows}"
        return {without: seen.rival.guarded_slope, "with all rows": seen.slope}
    if seen.slope and seen.lurking and seen.finding == "hidden_reversal":
        within = "within a group" if is_brief else "within a group, on average"
        return {within: seen.lurking.common_slope, "over all rows": seen.slope}
    return {}


def _named_slopes(model: Fit) -> list[tuple[str, Estimate]]:
    seen = model.assessment
    if (rest := seen.rival_groups) and (common := rest.assessment.slope):
        rows = listed(seen.checks.influence.rows, most=2)
        own = [(f"{where}, with all rows", slope) for where, slope in _leading_slopes(model)]
        return [(f"in every group without {rows}", common), *own]
    if not seen.slope:
        return _leading_slopes(model)
    where = "within a group" if seen.comparison else "on average" if seen.finding == "curve" else ""
    return list(rival_slopes(model).items()) or [(where, seen.slope)]


def _leading_slopes(model: Fit) -> list[tuple[str, Estimate]]:
    return [(group_phrase(model, g), model.groups[g].guarded_slope) for g in points.leading(model)]


def keys(model: Fit) -> list[Key]:
    """Two or three, the most telling first."""
    seen, per = model.assessment, step(model).per
    found = [
        _key(per_step(model, slope), joined(per, where, by=", "))
        for where, slope in _named_slopes(model)
    ]
    if not seen.comparison:  # There the accent is the first group's colour.
        found[0] = found[0]._replace(tone="accent")
    elif (gap := seen.comparison.widest) and gap.size.excludes_zero:
        found.append(_key(change(model.y, gap.size), than(model, gap.group, gap.other)))
    if model.with_excluded and (whole := model.with_excluded.assessment.slope):
        found.append(_key(per_step(model, whole), f"{per}, with nothing excluded"))
    if rival_slopes(model):  # Then the line's own fit says little.
        return found[:3]
    if not math.isnan(seen.r_squared) and model.line.has_intercept:
        share = percent(seen.r_squared, 2) if seen.r_squared >= 0.01 else "< 1%"
        lines = "lines" if seen.comparison else "line"
        found.append(Key(share, (f"of the variation is accounted for by the {lines}",)))
    is_even = seen.checks.equal_spread.status != "concern"
    if model.sigma and is_even and not (seen.comparison or model.weights_name or model.y.log):
        has_room = len(model.y.unit) < 8 and model.y.unit != "%"
        miss = amount(number(model.sigma), unit_of_differences(model.y) if has_room else "")
        found.append(Key(f"±{miss}", ("is how far a row typically lies from the line",)))
    if len(found) < 2:
        found.append(Key(f"{model.n:,}", ("rows were used",)))
    return found[:3]


def limits(model: Fit) -> list[str]:
    """What the analysis cannot show."""
    x, y = spoken(model.x.label), spoken(model.y.label)
    if is_over_time(model):
        found = [
            "Why it happened: a trend over time names no cause.",
            f"Whether it will last: the data end at {value(model.x, model.line.x_range[1])}.",
        ]
    else:
        found = [
            f"A cause: something else may drive both {x} and {y}.",
            f"Anything outside the range{f' of {x}' if len(x) <= 40 else ''} that was seen, "
            f"{extent(model)}.",
        ]
    seen = model.assessment
    if seen.direction == "unclear" and seen.finding in ("unsettled", "groups_alike", "gap"):
        found.insert(0, "That there is no link: one can go unnoticed in such data.")
    return found
