"""The point of each section of the findings, as its heading: a sentence with no full stop."""

from slrreport.stats.assessment import direction
from slrreport.stats.model import Fit
from slrreport.text.card import card
from slrreport.text.finding import extremes
from slrreport.text.names import listed
from slrreport.text.numbers import counted
from slrreport.text.phrases import (
    agreeing,
    change,
    does,
    group_column,
    group_phrase,
    is_over_time,
    name,
    opening,
    spoken,
    statement,
    step,
    than,
)

COUNTS = ("no", "one", "two", "three", "four", "five", "six")


def of_finding(model: Fit) -> str:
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
            if deciding := _deciding_rows(model):
                return f"The groups’ slopes differ, but one depends on {listed(deciding, most=2)}"
            return opening(_fastest(model))
        case "gap" if seen.comparison and (gap := seen.comparison.widest):
            apart = f"{change(model.y, gap.size).words} {than(model, gap.group, gap.other)}"
            if seen.direction == "unclear":
                return opening(f"{does(model.y, 'be')} {apart}")
            if step(model).is_rate:  # A rise per month needs a new verb before "higher".
                apart = f"{agreeing(model.y, 'be')} {apart}"
            return opening(f"{statement(model, seen.comparison.slopes.common, False)}, and {apart}")
        case "groups_alike":
            return f"Within the groups by {group_column(model)}, {_trend(model)}"
    return opening(_trend(model))


def _deciding_rows(model: Fit) -> list[str]:
    """Those that decide the highest or the lowest of the groups' slopes."""
    own = (model.groups[group].assessment for group in extremes(model))
    return [
        row for seen in own if seen.finding == "rests_on_rows" for row in seen.checks.influence.rows
    ]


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
        return f"{rises} {most}, and {agreeing(model.y, 'fall')} {least}"
    if len(model.groups) == 2 and signs[0] == signs[1] != "unclear":
        moves = does(model.y, "rise" if signs[0] == "positive" else "fall")
        return f"{moves} faster{along} {than(model, *leading(model))}"
    slowest = "not clearly" if "unclear" in signs else "most slowly"
    if signs[1] == "positive":
        return f"{rises} fastest {most}, and {slowest} {least}"
    if signs[0] == "negative":
        return f"{falls} fastest {least}, and {slowest} {most}"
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


def leading(model: Fit) -> tuple[str, str]:
    """The extremes in the order of the heading: a rise first, or else the steeper fall."""
    low, high = extremes(model)
    least, most = (direction(model.groups[group].guarded_slope) for group in (low, high))
    return (low, high) if least == "negative" and most != "positive" else (high, low)


def of_groups(model: Fit) -> str:
    comparison = model.assessment.comparison
    assert comparison
    among = f"the {len(model.groups)} groups by {group_column(model)}"
    if model.assessment.rival_groups:
        only = "only with" if comparison.slopes.differ else "only without"
        return f"The slopes of {among} differ {only} {listed(model.checks.influence.rows, most=2)}"
    if comparison.slopes.differ:
        return f"The slopes of {among} differ by more than chance would explain"
    return f"The slopes of {among} agree, as far as these data can tell"


def of_checks(model: Fit) -> str:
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


def of_takeaway(model: Fit) -> str:
    seen = model.assessment
    if seen.finding in ("rests_on_rows", "odd_rows"):
        return f"Check {listed(seen.checks.influence.rows)} before you rely on this slope"
    if seen.finding == "comparison_rests_on_rows":
        return f"Check {listed(seen.checks.influence.rows)} before you compare these slopes"
    if seen.finding == "slopes_differ" and (rows := _deciding_rows(model)):
        return f"Check {listed(rows)} before you compare these slopes"
    if seen.finding in ("hidden_reversal", "reversal"):
        return "Compare within the groups, since the overall slope has the wrong sign"
    titles = {
        "constant": "There is nothing here for a line to explain",
        "misses_origin": "Let the line have an intercept before you use it",
        "slopes_differ": "Use each group’s own slope, since no single one fits all",
        "gap": "One slope serves all groups, each at its own level",
        "fragile": "On this scale the data cannot settle the slope",
        "curve": "Quote the slope as an average, and do not predict from the line",
    }
    if seen.finding in titles:
        return titles[seen.finding]
    if seen.direction == "unclear":
        return "The interval includes zero, so the direction is still open"
    if seen.direction == "positive":
        return "The rise is clear: its whole interval lies above zero"
    return "The fall is clear: its whole interval lies below zero"
