"""The assessment's finding in words. They state association, and never cause."""

import math

from slrreport.stats.comparison import Lead
from slrreport.stats.equal_slopes import EqualSlopes
from slrreport.stats.intervals.series import Series
from slrreport.stats.model import Fit
from slrreport.text.names import capitalised, joined, listed
from slrreport.text.numbers import p_value, percent
from slrreport.text.phrases import (
    change,
    does,
    group_column,
    group_phrase,
    is_over_time,
    named_groups,
    spoken,
    statement,
    than,
)
from slrreport.text.units import value

GROUP_TESTS = {
    "f": "F test",
    "welch": "Welch’s test",
    "alexander_govern": "Alexander–Govern test",
    "hotelling": "HTZ test",
    "paired": "paired test",
}
CLEARLY_NARROWER = 0.75


def extremes(model: Fit) -> tuple[str, str]:
    order = sorted(model.groups, key=lambda group: model.groups[group].slope)
    return order[0], order[-1]


def headline(model: Fit) -> str:
    if model.assessment.comparison:
        return joined(groups(model), intervals(model), caveats(model))
    return joined(slope(model), intervals(model), caveats(model), lurking(model))


def slope(model: Fit) -> str:
    """The slope with its interval, and the rival fit where the finding has one."""
    return joined(_slope(model), without_rows(model))


def _slope(model: Fit) -> str:
    seen = model.assessment
    if seen.finding == "constant":
        return f"Every row has the same {spoken(model.y.label)}, so the line is flat."
    if not seen.slope:
        low, high = (
            f"{group_phrase(model, group)}, {statement(model, model.groups[group].guarded_slope)}"
            for group in extremes(model)
        )
        return f"{capitalised(high)}; {low}."
    own = statement(model, seen.slope)
    other = statement(model, seen.rival.guarded_slope) if seen.rival else "there is no line"
    if seen.finding == "misses_origin":
        return f"The data miss the origin. With an intercept, {other}. Forced through it, {own}."
    if seen.finding in ("rests_on_rows", "odd_rows"):
        return (
            f"Without {listed(seen.checks.influence.rows, most=5)}, {other}. With all rows, {own}."
        )
    if not seen.slope.std_error:
        return f"In these rows, without exception, {own}."
    sentence = f"{'Within a group' if seen.comparison else 'On average'}, {own}."
    if seen.direction == "unclear":
        return (
            f"{sentence} The data fit a rise, a fall or neither, so the direction is not settled."
        )
    return sentence


def groups(model: Fit) -> str:
    if not (comparison := model.assessment.comparison):
        return ""
    test, among = comparison.slopes, f"the {len(model.groups)} groups by {group_column(model)}"
    verdict = "differ" if test.differ else "do not clearly differ"
    is_reversed = model.assessment.finding == "reversal"
    return joined(
        f"The slopes of {among} {verdict}{_chance(test)}.",
        slope(model),
        "" if model.assessment.rival_groups else gap(model),
        "One line for all rows reverses the direction." if is_reversed else "",
    )


def without_rows(model: Fit) -> str:
    """The comparison without the rows that it rests on."""
    rest = model.assessment.rival_groups
    if not (rest and rest.comparison):
        return ""
    test, rows = rest.comparison.slopes, listed(model.checks.influence.rows, most=5)
    if test.differ:
        return f"Without {rows}, the slopes do differ{_chance(test)}."
    return (
        f"Without {rows}, the slopes do not clearly differ{_chance(test)}, and "
        f"{statement(rest, test.common)}."
    )


def _chance(test: EqualSlopes) -> str:
    return "" if math.isnan(test.p) else f" ({GROUP_TESTS[test.test]}, {p_value(test.p)})"


def groups_test(model: Fit) -> str:
    if not ((test := model.guarded_equal_slopes) and test.p >= 0):
        return ""
    words = f"{GROUP_TESTS[test.test]} of equal slopes, {p_value(test.p)}"
    if test.test == "paired":  # Or overlapping bars would seem to contradict it.
        words += "; unlike the bars, it leaves out any drift that the groups share"
    return words


def gap(model: Fit) -> str:
    comparison = model.assessment.comparison
    if comparison and comparison.lead:
        return _lead(model, comparison.lead)
    if not (comparison and (widest := comparison.widest)):
        return ""
    same = "At the same time" if is_over_time(model) else f"At the same {spoken(model.x.label)}"
    found = change(model.y, widest.size).sentence_part(than(model, widest.group, widest.other))
    sentence = f"{same}, {does(model.y, 'be')} {found}"
    if not widest.size.excludes_zero:
        return f"{sentence}, so no group is clearly the highest."
    return f"{sentence}, the widest gap." if len(model.groups) > 2 else f"{sentence}."


def _lead(model: Fit, lead: Lead) -> str:
    ends = [(change(model.y, size), value(model.x, x)) for x, size in lead.at_ends.items()]
    first, last = (
        f"{found.size} at {x}" + (f" ({found.interval})" if found.limits else "")
        for found, x in ends
    )
    return (
        f"At every {'time' if is_over_time(model) else spoken(model.x.label)} that both cover, "
        f"{does(model.y, 'be')} higher {than(model, lead.group, lead.other)}: by {first}, and "
        f"by {last}."
    )


def intervals(model: Fit) -> str:
    """Why the intervals are not the usual ones."""
    seen, x = model.assessment, spoken(model.x.label)
    column = spoken(model.sample.source.label_of(seen.column))
    match seen.way:
        case "spread" if seen.comparison:
            return "The intervals allow for unequal scatter."
        case "spread":
            return f"The intervals allow for scatter that changes with {x}."
        case "series" if column:
            return joined(
                f"The rows are in order of {column}, and the intervals allow for dependence over "
                "time.",
                _narrower(model),
            )
        case "series":
            return joined(
                "The intervals allow for dependence between neighbouring times.", _narrower(model)
            )
        case "subjects":
            return (
                f"Rows with the same {column} are repeated measurements, and the intervals allow "
                "for that."
            )
        case "levels":
            return f"The intervals count the replicates at each {x} as one measurement."
    return ""


def _narrower(model: Fit) -> str:
    """A reader expects that allowing for dependence widens an interval."""
    series = model.judgement.intervals
    if model.assessment.comparison or not isinstance(series, Series):
        return ""
    patterns = {"the curve": series.curve, "the season": series.season}
    known = " and ".join(words for words, found in patterns.items() if found)
    if not known or model.guarded_slope.width >= CLEARLY_NARROWER * model.slope_estimate.width:
        return ""
    return f"The slope’s interval is narrower than the usual one, which counts {known} as noise."


def caveats(model: Fit) -> str:
    checks = model.assessment.checks
    found, curved = [], checks.linearity.groups
    if checks.is_curved:
        where = f"For {named_groups(model, curved)}, the" if curved else "The"
        found.append(f"{where} points follow a curve, so the slope is only an average.")
    if checks.influence.status == "concern" and checks.influence.groups:
        rows = listed(checks.influence.rows)
        whose = named_groups(model, checks.influence.groups)
        found.append(f"For {whose}, the line depends on {rows}.")
    if checks.independence.reason.startswith("season"):
        found.append("The values follow a seasonal cycle, which the line leaves out.")
    if checks.equal_spread.reason == "one_sided" and checks.influence.status != "concern":
        found.append("Very few rows differ in x from the rest, so the slope rests on those.")
    return joined(*found)


def lurking(model: Fit) -> str:
    if not (found := model.assessment.lurking):
        return ""
    column = group_column(found.model)
    if found.reverses:
        within = statement(found.model, found.common_slope)
        return (
            f"Within the groups by {column}, the slope has the opposite sign: on average, {within}."
        )
    return (
        f"The groups by {column} account for {percent(found.share, 2)} of the scatter around the "
        "line."
    )


def both_ways(model: Fit) -> str:
    """The result with the rows that the user left out."""
    if not (model.with_excluded and model.excluded and len(model.excluded.x)):
        return ""
    count = len(model.excluded.x)
    rows = "the excluded row" if count == 1 else f"the {count} excluded rows"
    if not (whole := model.with_excluded.assessment.slope):
        return f"With {rows}, the groups’ slopes differ."
    return f"With {rows}, {statement(model, whole)}."
