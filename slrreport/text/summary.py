"""The short words of a findings deck: its title, its large figures, and what to take away."""

import math
from typing import Literal, NamedTuple

from slrreport.stats.estimates import Estimate
from slrreport.stats.model import Fit
from slrreport.text import finding
from slrreport.text.card import card
from slrreport.text.names import listed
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
)
from slrreport.text.units import unit_of_differences, value

COUNTS = ("no", "one", "two", "three", "four", "five", "six")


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


def _key(found: Change, *words: str, tone: Literal["", "accent", "concern"] = "") -> Key:
    """A long unit goes with the small words."""
    number_, space, unit = found.signed.partition(" ")
    if len(found.signed) > 14 and space and "× 10" not in found.signed[: len(number_) + 5]:
        return Key(number_, (" ".join([unit, *words]), found.signed_interval), tone)
    return Key(found.signed, (" ".join(words), found.signed_interval), tone)


def keys(model: Fit) -> list[Key]:
    """Two or three, the most telling first."""
    seen, per = model.assessment, step(model).per

    def slope(
        estimate: Estimate, where: str = "", tone: Literal["", "accent", "concern"] = ""
    ) -> Key:
        tone = "" if seen.comparison else tone  # The accent is also the first group's colour.
        return _key(per_step(model, estimate), f"{per}, {where}" if where else per, tone=tone)

    found = []
    if (rest := seen.rival_groups) and (common := rest.assessment.slope):
        rows = listed(seen.checks.influence.rows, most=2)
        found.append(slope(common, f"in every group without {rows}"))
        for group in finding.leading(model):
            own = model.groups[group].guarded_slope
            found.append(slope(own, f"{group_phrase(model, group)}, with all rows"))
    elif not seen.slope:
        for group in finding.leading(model):
            found.append(slope(model.groups[group].guarded_slope, group_phrase(model, group)))
    elif seen.rival:
        rows = listed(seen.checks.influence.rows, most=2)
        ways = ("with an intercept", "through the origin")
        ways = ways if seen.finding == "misses_origin" else (f"without {rows}", "with all rows")
        found += [
            slope(seen.rival.guarded_slope, ways[0], "accent"),
            slope(seen.slope, ways[1]),
        ]
    elif (
        seen.finding == "hidden_reversal"
        and seen.lurking
        and (within := seen.lurking.model.comparison)
    ):
        found += [
            slope(within.slopes.common, "within a group, on average", "accent"),
            slope(seen.slope, "over all rows"),
        ]
    else:
        where = (
            "within a group" if seen.comparison else "on average" if seen.finding == "curve" else ""
        )
        found.append(slope(seen.slope, where, "accent"))
    if seen.comparison and (gap := seen.comparison.widest) and gap.size.excludes_zero:
        between = finding.between(model, gap.group, gap.other)
        found.append(_key(change(model.y, gap.size), between))
    if model.with_excluded and (whole := model.with_excluded.assessment.slope):
        found.append(slope(whole, "with nothing excluded"))
    if seen.rival or seen.finding == "hidden_reversal":  # Then the line's own fit says little.
        return found[:3]
    if not math.isnan(seen.r_squared) and model.line.has_intercept:
        share = percent(seen.r_squared, 2) if seen.r_squared >= 0.01 else "< 1%"
        found.append(
            Key(
                share,
                (
                    "of the variation is accounted for by the "
                    f"{'lines' if seen.comparison else 'line'}",
                ),
            )
        )
    is_even = seen.checks.equal_spread.status != "concern"
    if model.sigma and is_even and not (seen.comparison or model.weights_name or model.y.log):
        miss = amount(
            number(model.sigma),
            unit_of_differences(model.y) if len(model.y.unit) < 8 and model.y.unit != "%" else "",
        )
        found.append(Key(f"±{miss}", ("is how far a row typically lies from the line",)))
    if len(found) < 2:
        found.append(Key(f"{model.n:,}", ("rows were used",)))
    return found[:3]


def checks_title(model: Fit) -> str:
    entries = card(model).values()
    passed, unsure = (
        sum(entry.status == status for entry in entries) for status in ("ok", "unsure")
    )
    faults = [entry.clause for entry in entries if entry.status == "concern"]
    passes = f"{COUNTS[passed].capitalize()} {'check passes' if passed == 1 else 'checks pass'}"
    if faults:
        clauses = listed(faults, most=5, length=200)
        return (
            f"{passes}, but {clauses}"
            if passed and len(faults) < 3
            else f"The checks find that {clauses}"
        )
    if unsure:
        verb = "has" if unsure == 1 else "have"
        return f"No check raises a concern, but {COUNTS[unsure]} {verb} too little evidence to tell"
    if passed > 2 and (lurking := model.assessment.lurking):
        return (
            f"All {COUNTS[passed]} checks pass, but one line leaves out the groups by "
            f"{group_column(lurking.model)}"
        )
    if passed > 2:
        return f"All {COUNTS[passed]} checks pass, so a straight line suits these data"
    return "These data are too few or too exact for most checks"


def takeaway_title(model: Fit) -> str:
    seen = model.assessment
    if seen.finding in ("rests_on_rows", "odd_rows"):
        return f"Check {listed(seen.checks.influence.rows)} before you rely on this slope"
    if seen.finding == "comparison_rests_on_rows":
        return f"Check {listed(seen.checks.influence.rows)} before you compare these slopes"
    if seen.finding == "slopes_differ" and (rows := finding.deciding_rows(model)):
        return f"Check {listed(rows)} before you compare these slopes"
    titles = {
        "constant": "There is nothing here for a line to explain",
        "misses_origin": "Let the line have an intercept before you use it",
        "hidden_reversal": "Compare within the groups, since the overall slope has the wrong sign",
        "reversal": "Compare within the groups, since the overall slope has the wrong sign",
        "slopes_differ": "Use each group’s own slope, since no single one fits all",
        "gap": "One slope serves all groups, each at its own level",
        "fragile": "On this scale the data cannot settle the slope",
        "curve": "Quote the slope as an average, and do not predict from the line",
    }
    if seen.finding in titles:
        return titles[seen.finding]
    if seen.direction == "unclear":
        return "The interval includes zero, so the direction is still open"
    return (
        f"The {'rise' if seen.direction == 'positive' else 'fall'} is clear: its whole interval "
        f"lies {'above' if seen.direction == 'positive' else 'below'} zero"
    )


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
    if model.assessment.direction == "unclear" and model.assessment.finding in (
        "unsettled",
        "groups_alike",
        "gap",
    ):
        found.insert(0, "That there is no link: one can go unnoticed in such data.")
    return found
