"""The report card in words: what each check saw, and what to do about a concern."""

from typing import NamedTuple

from slrreport.stats.checks import FEWEST_ROWS, Check, spread_fold
from slrreport.stats.estimates import REAL
from slrreport.stats.model import Fit
from slrreport.stats.serial import FEWEST_TIMES
from slrreport.text.markup import Text
from slrreport.text.names import listed
from slrreport.text.numbers import counted, fixed, number, p_value, percent

TITLES = {
    "linearity": "Straight line",
    "equal_spread": "Equal spread",
    "normality": "Normal residuals",
    "influence": "No decisive row",
    "independence": "Independent rows",
}
VERDICTS = {"ok": "OK", "concern": "Concern", "unknown": "Unknown"}
REASONS = {
    "exact": "The points lie exactly on the line, which leaves no residuals to check.",
    "few_rows": f"The check needs at least {FEWEST_ROWS} rows.",
    "two_values": "There are too few different x values to show a curve.",
    "one_sided": "Nearly all rows share one x, so spreads cannot be compared.",
    "no_order": "x is not time, so only the way the data were collected can tell.",
    "few_times": f"The check needs at least {FEWEST_TIMES} different times.",
}


class Entry(NamedTuple):
    status: str
    words: Text
    advice: Text


def card(model: Fit) -> dict[str, Entry]:
    """By the name of the check. With groups, each group's own line is judged."""
    entries = {}
    for name in TITLES:
        named = model.groups or {"": model}
        by_status = {
            status: [g for g in named if named[g].checks[name].status == status]
            for status in VERDICTS
        }
        status = next(status for status in ("concern", "ok", "unknown") if by_status[status])
        which = by_status[status]
        line = named[which[0]]
        words, remedy = evidence(line.checks[name]), ""
        if status == "concern":
            remedy = advice(line, line.checks[name])
        if model.groups and status == "concern":
            others = f" Also in {listed(which[1:])}." if which[1:] else ""
            words = Text(f"Group {listed(which[:1])}: {words}{others}")
            remedy = f"{'Groups' if which[1:] else 'Group'} {listed(which)}: {remedy}"
        elif model.groups and status == "ok":
            rest = "; the others cannot be checked" if by_status["unknown"] else ""
            words = Text(f"No concern in {counted(len(which), 'group')}{rest}.")
        elif model.groups:
            words = Text(f"No group can be checked. {words}")
        entries[name] = Entry(status, words, Text(remedy))
    return entries


def evidence(check: Check) -> Text:
    """One sentence on what the check measured."""
    if check.status == "unknown":
        return Text(REASONS[check.reason])
    seen = check.evidence
    chance = f" ({p_value(seen['p'])})" if "p" in seen else ""
    match check.name:
        case "linearity":
            share = percent(seen["share"], 2) if seen["share"] >= 0.01 else "under 1%"
            cure = "A curve" if seen["degree"] else "An intercept"
            found = f"{cure} would explain {share} of the scatter around the line"
        case "equal_spread":
            places = (
                ["in the middle", "at the ends"] if seen["at_ends"] else ["at low x", "at high x"]
            )
            narrow, wide = places if seen["ratio"] >= 1 else places[::-1]
            fold = spread_fold(seen)
            times = number(fold, 2) if fold < 1000 else "over 1000"
            found = f"Residuals spread {times} times as widely {wide} as {narrow}"
        case "normality":
            skewness, kurtosis = (fixed(seen[key], 1) for key in ("skewness", "excess_kurtosis"))
            found = f"Skewness is {skewness} and excess kurtosis {kurtosis}; 0 is normal"
        case "influence":
            return Text(_influence(check))
        case _:
            found = f"Neighbouring residuals have a correlation of {fixed(seen['correlation'], 2)}"
    if check.status == "ok" and "p" in seen:
        chance += ", too little to matter" if seen["p"] < REAL else ", which could be chance"
    return Text(f"{found}{chance}.")


def _influence(check: Check) -> str:
    seen, row = check.evidence, listed(check.rows[:1]) or "the most influential row"
    if "shift" not in seen:
        return f"The slope rests on {row}, whose leverage is {fixed(seen['leverage'], 2)} out of 1."
    if seen["shift"] > 1e6:
        return f"All rows but {row} lie exactly on one line."
    shift = fixed(seen["shift"], 1) if seen["shift"] >= 0.05 else "under 0.1"
    return f"Leaving out {row} moves the slope by {shift} standard errors."


def advice(model: Fit, check: Check) -> Text:
    """A concern, and what to do next."""
    can_log = not model.y.log and model.y.kind == "number" and model.sample.y.min() > 0
    match check.name:
        case "linearity" if check.evidence["degree"] == 0:
            words = "The points do not head for the origin. Fit the line with an intercept."
        case "normality" if model.y.kind == "boolean":
            words = "Residuals of a true-or-false y cannot be normal. Use logistic regression."
        case "linearity":
            words = "The points follow a curve, so the line misses in a pattern. "
            words += "Try a log scale" if can_log else "Try a model that can bend"
            words += " or a narrower range of x before you predict from it."
        case "equal_spread":
            words = "The scatter is wider in some places than in others, so the bands mislead. "
            words += "Quote the robust interval, and try weights"
            words += " or the log of y." if can_log else "."
        case "normality":
            words = "The residuals are far from normal, so prediction intervals are unreliable. "
            words += (
                f"Check {listed(check.rows)} for errors."
                if check.rows
                else ("Look for subgroups, or a better scale for y.")
            )
        case "influence":
            words = f"The slope depends on {listed(check.rows)}. Check the values, collect more "
            words += "data near that x, and report the result both ways."
        case _:
            words = "Neighbouring times have similar residuals, so the rows hold less information "
            words += "than their number suggests. Quote the wider interval, and use a "
            words += "time-series model to forecast."
    return Text(words)
