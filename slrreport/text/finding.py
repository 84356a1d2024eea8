"""The assessment's finding in words. They state association, and never cause."""

import math

from slrreport.stats.assessment import direction
from slrreport.stats.comparison import Lead
from slrreport.stats.equal_slopes import EqualSlopes
from slrreport.stats.intervals.series import Series
from slrreport.stats.model import Fit
from slrreport.text.names import listed, shortened
from slrreport.text.numbers import counted, p_value, percent
from slrreport.text.phrases import (
    change,
    does,
    group_column,
    group_phrase,
    is_over_time,
    is_plural,
    name,
    named_groups,
    opening,
    spoken,
    statement,
    step,
)
from slrreport.text.units import value

GROUP_TESTS = {"f": "F test", "welch": "Welch’s test", "hotelling": "HTZ test"}
CLEARLY_NARROWER = 0.75


def joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def title(model: Fit) -> str:
    """The point in one sentence, without a full stop."""
    seen, x, y = model.assessment, spoken(model.x.label), name(model.y)
    odd = len(seen.checks.influence.rows)
    rows = "one row" if odd == 1 else counted(odd, "row")
    match seen.finding:
        case "constant":
            return opening(f"{does(model.y, 'be')} the same in every row")
        case "misses_origin":
            return f"A line through the origin does not fit {y} against {x}"
        case "rests_on_rows":
            return f"The slope of {y} on {x} depends on {rows}"
        case "fragile":
            return f"A few far rows leave the slope of {y} on {x} unsettled"
        case "odd_rows" if seen.rival:
            return f"Apart from {rows}, {_trend(seen.rival)}"
        case "hidden_reversal" if seen.lurking:
            return _reversal(seen.lurking.model)
        case "reversal":
            return _reversal(model)
        case "comparison_rests_on_rows":
            check = seen.checks.influence
            return (
                f"The groups’ slopes would {'differ' if seen.slope else 'agree'}, but "
                f"{'one depends' if len(check.groups) == 1 else 'some depend'} on "
                f"{listed(check.rows, most=2)}"
            )
        case "slopes_differ":
            if deciding := deciding_rows(model):
                return f"The groups’ slopes differ, but one depends on {listed(deciding, most=2)}"
            return opening(_fastest(model))
        case "gap" if seen.comparison and (gap := seen.comparison.widest):
            apart = f"{change(model.y, gap.size).words} {between(model, gap.group, gap.other)}"
            if seen.direction == "unclear":
                return opening(f"{does(model.y, 'be')} {apart}")
            return opening(
                f"{statement(model, seen.comparison.slopes.common, False)}, and "
                f"{_again(model)}{apart}"
            )
        case "groups_alike":
            return f"Within the groups by {group_column(model)}, {_trend(model)}"
    return opening(_trend(model))


def deciding_rows(model: Fit) -> list[str]:
    """Those that decide the highest or the lowest of the groups' slopes."""
    own = (model.groups[group].assessment for group in extremes(model))
    return [
        row for seen in own if seen.finding == "rests_on_rows" for row in seen.checks.influence.rows
    ]


def _again(model: Fit) -> str:
    """A rise per month needs a new verb before "higher"."""
    return (
        f"{'are' if is_plural(name(model.y)) else 'is'} "
        if step(model).words.startswith("per ")
        else ""
    )


def _moves(model: Fit) -> str:
    moves = does(model.y, "rise" if model.assessment.direction == "positive" else "fall")
    return f"{moves} over time" if is_over_time(model) else f"{moves} with {spoken(model.x.label)}"


def _reversal(model: Fit) -> str:
    return (
        f"Within the groups by {group_column(model)}, {_moves(model)}: the reverse of the "
        "overall trend"
    )


def _fastest(model: Fit) -> str:
    low, high = (model.groups[group] for group in extremes(model))
    least, most = (group_phrase(model, group) for group in extremes(model))
    along = "" if is_over_time(model) else f" with {spoken(model.x.label)}"
    rises, falls = (f"{does(model.y, verb)}{along}" for verb in ("rise", "fall"))
    signs = [direction(fit.guarded_slope) for fit in (low, high)]
    if signs == ["negative", "positive"]:
        return f"{rises} {most}, and {falls.removeprefix(name(model.y)).split()[0]} {least}"
    if len(model.groups) == 2 and signs[0] == signs[1] != "unclear":
        moves = does(model.y, "rise" if signs[0] == "positive" else "fall")
        return f"{moves} faster{along} {between(model, *leading(model))}"
    if signs[1] == "positive":
        return (
            f"{rises} fastest {most}, and "
            f"{'most slowly' if signs[0] == 'positive' else 'not clearly'} {least}"
        )
    if signs[0] == "negative":
        return (
            f"{falls} fastest {least}, and "
            f"{'most slowly' if signs[1] == 'negative' else 'not clearly'} {most}"
        )
    return f"the slope of {name(model.y)} is highest {most}, and lowest {least}"


def _trend(model: Fit) -> str:
    seen = model.assessment
    over = "over time" if is_over_time(model) else f"with {spoken(model.x.label)}"
    if seen.finding == "curve":
        if seen.direction == "unclear":
            return f"{does(model.y, 'change')} {over} along a curve, not a line"
        return f"{_moves(model)}, along a curve"
    if seen.slope and seen.direction != "unclear":
        return statement(model, seen.slope, has_interval=False)
    if seen.slope and not seen.slope.std_error:
        return f"{does(model.y, 'do')} not change {over}"
    return f"{does(model.y, 'show')} no clear rise or fall {over}"


def extremes(model: Fit) -> tuple[str, str]:
    order = sorted(model.groups, key=lambda group: model.groups[group].slope)
    return order[0], order[-1]


def leading(model: Fit) -> tuple[str, str]:
    """The extremes in the order of the heading: a rise first, or else the steeper fall."""
    low, high = extremes(model)
    least, most = (direction(model.groups[group].guarded_slope) for group in (low, high))
    return (low, high) if least == "negative" and most != "positive" else (high, low)


def between(model: Fit, group: str, other: str) -> str:
    first, second = group_phrase(model, group), group_phrase(model, other)
    if first.startswith("where") and second.startswith("where"):
        second = (
            f"where {'they are' if is_plural(group_column(model)) else 'it is'} "
            f"{shortened(other, 30)}"
        )
    return f"{first} than {second}"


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
        return f"{high[0].upper()}{high[1:]}; {low}."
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


def groups_title(model: Fit) -> str:
    comparison = model.assessment.comparison
    assert comparison
    among = f"the {len(model.groups)} groups by {group_column(model)}"
    if model.assessment.rival_groups:
        only = "only with" if comparison.slopes.differ else "only without"
        return f"The slopes of {among} differ {only} {listed(model.checks.influence.rows, most=2)}"
    if comparison.slopes.differ:
        return f"The slopes of {among} differ by more than chance would explain"
    return f"The slopes of {among} agree, as far as these data can tell"


def groups_test(model: Fit) -> str:
    test = model.guarded_equal_slopes
    return (
        f"{GROUP_TESTS[test.test]} of equal slopes, {p_value(test.p)}"
        if test and test.p >= 0
        else ""
    )


def gap(model: Fit) -> str:
    comparison = model.assessment.comparison
    if comparison and comparison.lead:
        return _lead(model, comparison.lead)
    if not (comparison and (widest := comparison.widest)):
        return ""
    same = "At the same time" if is_over_time(model) else f"At the same {spoken(model.x.label)}"
    found = change(model.y, widest.size).sentence_part(between(model, widest.group, widest.other))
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
        f"{does(model.y, 'be')} higher {between(model, lead.group, lead.other)}: by {first}, and "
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
    guarded, usual = (
        each.ci[1] - each.ci[0] for each in (model.guarded_slope, model.slope_estimate)
    )
    patterns = {"the curve": series.curve, "the season": series.season}
    known = " and ".join(words for words, found in patterns.items() if found)
    if not known or guarded >= CLEARLY_NARROWER * usual:
        return ""
    return f"The slope’s is narrower than the usual one, which counts {known} as noise."


def caveats(model: Fit) -> str:
    checks = model.assessment.checks
    is_curved = checks.linearity.status == "concern" and checks.linearity.reason == "curve"
    curved = checks.linearity.groups
    where = f"For {named_groups(model, curved)}, the" if curved else "The"
    found = [
        f"{where} points follow a curve, so the slope is only an average." if is_curved else ""
    ]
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
        assert found.model.comparison
        within = statement(found.model, found.model.comparison.slopes.common)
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
